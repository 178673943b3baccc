//! The tab for creatures: the pages of its form, and its card.

use super::draft::{CreatureDraft, CreatureEdit};
use super::form;
use super::picture::Art;
use super::pixel_painter::PixelPainter;
use super::recolouring::{self, Recolouring};
use crate::content::{Ability, Ruleset, schema_of};
use crate::content::{Colour, Content, Creature, Drawing};
use crate::ui::book::BookEntry;
use crate::ui::editor::dialogs::{Choice, Dialog};
use crate::ui::editor::history::Steps;
use crate::ui::editor::schema_form::{Offer, SchemaForm};
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
enum CreaturePage {
    Basics,
    Powers,
    Combat,
    Spells,
    Abilities,
    Drawing,
    Paint,
}

const PAGES: [(CreaturePage, &str); 7] = [
    (CreaturePage::Basics, "Basics"),
    (CreaturePage::Powers, "Powers"),
    (CreaturePage::Combat, "Combat"),
    (CreaturePage::Spells, "Spells"),
    (CreaturePage::Abilities, "Abilities"),
    (CreaturePage::Drawing, "Drawing"),
    (CreaturePage::Paint, "Paint"),
];

pub struct CreatureTab {
    pub draft: CreatureDraft,
    page: CreaturePage,
    numbers: Scroll,
    spells: Scroll,
    abilities: SchemaForm,
    recolouring: Recolouring,
    painter: PixelPainter,
}

impl CreatureTab {
    pub fn new(content: &Content) -> CreatureTab {
        let first = content.ruleset.creatures().next().map_or(content.ruleset.tuning.wizard, |(id, _)| id);
        CreatureTab {
            draft: CreatureDraft::open(content, first),
            page: CreaturePage::Basics,
            numbers: Scroll::default(),
            spells: Scroll::default(),
            abilities: SchemaForm::new(
                schema_of::<Creature>()["properties"]["abilities"].take(),
                "Add an ability",
            ),
            recolouring: Recolouring::default(),
            painter: PixelPainter::default(),
        }
    }

    /// Gives the creature a picture from a file.
    pub fn wear(&mut self, drawing: Drawing) {
        self.draft.history.seal();
        self.draft.history.change(|work| work.wear(Art::Imported(drawing.into())));
        self.page = CreaturePage::Drawing;
    }

    pub fn accept(&mut self, offer: &Offer) {
        let CreatureDraft { ruleset, history, .. } = &mut self.draft;
        history.change(|work| change_abilities(work, ruleset, |json| offer.accept(json)));
    }

    /// Returns a dialog that it wants opened.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, content: &Content) -> Option<Dialog> {
        let mut right = area.cut_right((area.w * 0.35).round());
        area.cut_right(12.);
        let mut wanted = None;
        let mut choices = right.cut_top(46.).cut_top(36.);
        if kit::button(
            ui,
            choices.cut_left(choices.w / 2. - 4.),
            Control::new("Open…").id("open").icon("icon_book"),
        ) {
            wanted = Some(Choice::Creature.into());
        }
        if kit::button(
            ui,
            choices.cut_right(choices.w - 8.),
            Control::new("Make a copy").id("make_a_copy").icon("icon_star"),
        ) {
            // What is unsaved goes along into the copy, so there is nothing to ask.
            (self.draft, self.page) = (self.draft.copy(content), CreaturePage::Basics);
        }
        kit::choice(ui, area.cut_top(46.).cut_top(36.), &mut self.page, &PAGES);

        let inner = kit::panel(ui, area, "", theme::BORDER).inset(4., 4.);
        let CreatureDraft { ruleset, history, .. } = &mut self.draft;
        history.change(|work| match self.page {
            CreaturePage::Basics => form::basics(ui, inner, &mut work.creature, &mut self.numbers),
            CreaturePage::Powers => form::powers(ui, inner, &mut work.creature),
            CreaturePage::Combat => form::combat(ui, inner, &mut work.creature, ruleset),
            CreaturePage::Spells => {
                let (mut page, spells) = (inner, (&mut work.creature.spells, Creature::MOST_SPELLS));
                kit::caption(ui, page.cut_top(24.), "The spells that it arrives with");
                let none = "None. A creature with spells casts them as a wizard does.";
                if form::spells(ui, page, spells, none, ruleset, &mut self.spells) {
                    wanted = Some(Choice::Spell.into());
                }
            }
            CreaturePage::Abilities => {
                let mut page = inner;
                let mount = Control::new("Its wizard can ride it").id("mount").icon("icon_ride");
                let mount = mount.chosen(work.creature.mount).enabled(!work.creature.wizard);
                work.creature.mount ^= kit::button(ui, page.cut_top(46.).cut_top(36.).cut_left(260.), mount);
                kit::caption(ui, page.cut_top(26.), "What it does by itself");
                change_abilities(work, ruleset, |json| {
                    wanted = self
                        .abilities
                        .show(ui, page, json, ruleset)
                        .map(|offers| Dialog::Offers(offers.into()))
                        .or(wanted.take());
                });
            }
            CreaturePage::Drawing => {
                let mut page = inner;
                kit::caption(ui, page.cut_top(24.), "Drawing");
                let mut row = page.cut_top(40.);
                if kit::button(
                    ui,
                    row.cut_left(row.w / 2. - 4.),
                    Control::new("Choose a drawing…").id("choose_a_drawing"),
                ) {
                    wanted = Some(Choice::Sprite.into());
                }
                if kit::button(
                    ui,
                    row.cut_right(row.w - 8.),
                    Control::new("Use a PNG or SVG…").id("use_a_png_or_svg"),
                ) {
                    wanted = Some(Dialog::Browse);
                }
                ui.text(
                    page.cut_top(34.),
                    "You can also paint one, or try dropping a picture on the window.",
                    theme::NOTE,
                );
                if page.h > 340. {
                    let shown = with_sprite(ui, work);
                    recolouring::draw_line_up(ui, page.cut_bottom(100.), &shown);
                }
                self.recolouring.show(ui, page, work, content);
            }
            CreaturePage::Paint => self.painter.show(ui, inner, work, content),
        });
        self.draw_card(ui, right);
        wanted
    }

    fn draw_card(&self, ui: &mut Ui, area: Rect) {
        let shown = with_sprite(ui, self.draft.history.now());
        BookEntry::creature(&self.draft.ruleset, &shown, Colour::Azure).show_as_card(ui, area);
    }
}

/// While the form holds something that cannot be read, the creature keeps the last abilities that could be.
fn change_abilities(work: &mut CreatureEdit, ruleset: &Ruleset, change: impl FnOnce(&mut Value)) {
    let was = work.unread.clone().unwrap_or_else(|| ruleset.write(&work.creature.abilities));
    let mut json = was.clone();
    change(&mut json);
    if json != was {
        let read = ruleset.read::<Vec<Ability>>("the abilities", &json).ok();
        // What is typed stays as it is typed, and a field that is 0 for now stays in the form.
        work.unread = read.as_ref().is_none_or(|read| ruleset.write(read) != json).then_some(json);
        work.creature.abilities = read.unwrap_or(std::mem::take(&mut work.creature.abilities));
    }
}

/// The creature in the picture that it has been given, which the canvas is lent.
fn with_sprite(ui: &mut Ui, work: &CreatureEdit) -> Creature {
    let mut creature = work.creature.clone();
    if let Some(art) = &work.art {
        ui.lend_sprite(creature.sprite.insert(art.alias()), || art.drawing());
    }
    creature
}
