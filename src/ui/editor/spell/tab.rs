//! The tab for spells: a form, with the card and a small arena beside it.

use super::draft::SpellDraft;
use super::proving_ground::ProvingGround;
use crate::content::{Colour, Content, Drawing, Spell, schema_of};
use crate::ui::book::BookEntry;
use crate::ui::editor::creature::picture::Art;
use crate::ui::editor::dialogs::{Choice, Dialog};
use crate::ui::editor::history::Steps;
use crate::ui::editor::page::{self, GUTTER, Help};
use crate::ui::editor::schema_form::SchemaForm;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme;

/// What shows, where there is room for only one at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
enum SpellPane {
    Form,
    Card,
    Cast,
}

const PANES: [(SpellPane, &str); 3] =
    [(SpellPane::Form, "Form"), (SpellPane::Card, "Card"), (SpellPane::Cast, "Cast it")];

pub struct SpellTab {
    pub draft: SpellDraft,
    pane: SpellPane,
    form: SchemaForm,
    help: Help,
    proving_ground: ProvingGround,
}

impl SpellTab {
    pub fn new(content: &Content) -> SpellTab {
        let form = SchemaForm::new(schema_of::<Spell>(), "Add a field…");
        SpellTab {
            draft: SpellDraft::new(content),
            pane: SpellPane::Form,
            form,
            help: Help::default(),
            proving_ground: ProvingGround::default(),
        }
    }

    pub fn wear(&mut self, drawing: Drawing) {
        self.draft.history.seal();
        self.draft.history.change(|work| work.picture = Some(drawing.into()));
    }

    /// Returns a dialog that it wants opened.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, content: &Content) -> Option<Dialog> {
        if page::has_two_panes(ui) {
            let mut right = area.cut_right((area.w * 0.38).round());
            area.cut_right(GUTTER);
            let wanted = show_sources(ui, &mut area, &mut self.draft).or(self.show_form(ui, area, content));
            let ground = right.cut_bottom((right.h * 0.42).round());
            self.proving_ground.show(ui, ground, &self.draft, content);
            right.cut_bottom(kit::GAP);
            self.draw_card(ui, right, content);
            return wanted;
        }
        kit::options(ui, &mut area, &mut self.pane, &PANES);
        match self.pane {
            SpellPane::Form => return self.show_form(ui, area, content),
            SpellPane::Card => self.draw_card(ui, area, content),
            SpellPane::Cast => self.proving_ground.show(ui, area, &self.draft, content),
        }
        None
    }

    fn show_form(&mut self, ui: &mut Ui, area: Rect, content: &Content) -> Option<Dialog> {
        let (inner, is_alone) = (page::panel(ui, area), !page::has_two_panes(ui));
        self.help.under(ui, "spell", inner, |ui, flow, help| {
            let wanted = is_alone.then(|| show_sources(ui, flow, &mut self.draft)).flatten();
            let mut offers = None;
            let ruleset = &content.ruleset;
            self.draft
                .history
                .change(|work| offers = self.form.show(ui, flow, help, &mut work.json, ruleset));
            wanted.or(offers.map(Dialog::Offers))
        })
    }

    fn draw_card(&self, ui: &mut Ui, area: Rect, content: &Content) {
        let Ok(spell) = self.draft.spell(&content.ruleset) else {
            let inner = kit::panel(ui, area, "", theme::BORDER);
            kit::passage(ui, inner, "Its card shows once it can be read.", theme::NOTE.centre());
            return;
        };
        let art = self.draft.history.now().picture.clone().map(Art::Imported);
        let spell = Spell { id: art.as_ref().map_or("/".to_owned(), Art::alias), ..spell };
        art.iter().for_each(|art| ui.lend_sprite(&spell.id, || art.drawing()));
        page::card(ui, area, &BookEntry::spell(&content.ruleset, &spell, Colour::Azure));
    }
}

/// The buttons for where a spell and its picture come from.
fn show_sources(ui: &mut Ui, flow: &mut Rect, draft: &mut SpellDraft) -> Option<Dialog> {
    let buttons = [
        ("Open or new…", "open"),
        ("Make a copy", "make_a_copy"),
        ("Drawing…", "choose_a_drawing"),
        ("PNG or SVG…", "use_a_png_or_svg"),
    ];
    match kit::buttons(ui, flow, &buttons.map(|(label, id)| Control::new(label).id(id)))? {
        "open" => Some(Choice::SpellToEdit.into()),
        "choose_a_drawing" => Some(Choice::Sprite.into()),
        "use_a_png_or_svg" => Some(Dialog::Browse),
        _ => {
            *draft = draft.copy();
            None
        }
    }
}
