//! The tab for spells: a form, with the card and a small arena beside it.

use super::draft::SpellDraft;
use super::proving_ground::ProvingGround;
use crate::content::{Colour, Content, Drawing, Spell, schema_of};
use crate::ui::book::BookEntry;
use crate::ui::editor::creature::picture::Art;
use crate::ui::editor::dialogs::{Choice, Dialog};
use crate::ui::editor::history::Steps;
use crate::ui::editor::schema_form::SchemaForm;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme;

pub struct SpellTab {
    pub draft: SpellDraft,
    form: SchemaForm,
    proving_ground: ProvingGround,
}

impl SpellTab {
    pub fn new(content: &Content) -> SpellTab {
        let form = SchemaForm::new(schema_of::<Spell>(), "Add a field…");
        SpellTab { draft: SpellDraft::new(content), form, proving_ground: ProvingGround::default() }
    }

    pub fn wear(&mut self, drawing: Drawing) {
        self.draft.history.seal();
        self.draft.history.change(|work| work.picture = Some(drawing.into()));
    }

    /// Returns a dialog that it wants opened.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, content: &Content) -> Option<Dialog> {
        let mut right = area.cut_right((area.w * 0.38).round());
        area.cut_right(12.);
        let mut places = area.cut_top(46.).cut_top(36.).columns(4, 6.);
        let buttons = [
            ("Open or new…", "open"),
            ("Make a copy", "make_a_copy"),
            ("Drawing…", "choose_a_drawing"),
            ("PNG or SVG…", "use_a_png_or_svg"),
        ];
        let [opens, copies, draws, imports] = buttons.map(|(label, id)| {
            places.next().is_some_and(|place| kit::button(ui, place, Control::new(label).id(id)))
        });
        if copies {
            self.draft = self.draft.copy();
        }
        let (inner, mut offers) = (kit::panel(ui, area, "", theme::BORDER).inset(4., 4.), None);
        self.draft
            .history
            .change(|work| offers = self.form.show(ui, inner, &mut work.json, &content.ruleset));
        self.proving_ground.show(ui, right.cut_bottom((right.h * 0.42).round()), &self.draft, content);
        right.cut_bottom(8.);
        self.draw_card(ui, right, content);
        let wanted =
            [(opens, Choice::SpellToEdit.into()), (draws, Choice::Sprite.into()), (imports, Dialog::Browse)];
        wanted
            .into_iter()
            .find(|(pressed, _)| *pressed)
            .map(|(_, dialog)| dialog)
            .or(offers.map(|offers| Dialog::Offers(offers.into())))
    }

    fn draw_card(&self, ui: &mut Ui, area: Rect, content: &Content) {
        let Ok(spell) = self.draft.spell(&content.ruleset) else {
            let inner = kit::panel(ui, area, "", theme::BORDER);
            ui.text(inner, "Its card shows once it can be read.", theme::NOTE.centre());
            return;
        };
        let art = self.draft.history.now().picture.clone().map(Art::Imported);
        let spell = Spell { id: art.as_ref().map_or("/".to_owned(), Art::alias), ..spell };
        art.iter().for_each(|art| ui.lend_sprite(&spell.id, || art.drawing()));
        BookEntry::spell(&content.ruleset, &spell, Colour::Azure).show_as_card(ui, area);
    }
}
