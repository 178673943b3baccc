//! The tab for creatures: the pages of its form, and its card.

use super::browser::Browser;
use super::dialogs::{Choice, Dialog};
use super::draft::{Draft, Work};
use super::easel::Easel;
use super::form;
use super::history::Steps;
use super::painting::Art;
use super::wardrobe::{self, Wardrobe};
use crate::art;
use crate::content::{Colour, Content, Creature, Drawing, Problem};
use crate::ui::book::Entry;
use crate::ui::kit::{Control, Scroll, Ui};
use crate::ui::paint::{Area, Color, Rect, Tone};
use crate::ui::theme;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Basics,
    Powers,
    Combat,
    Spells,
    Drawing,
    Paint,
}

const PAGES: [(Page, &str); 6] = [
    (Page::Basics, "Basics"),
    (Page::Powers, "Powers"),
    (Page::Combat, "Combat"),
    (Page::Spells, "Spells"),
    (Page::Drawing, "Drawing"),
    (Page::Paint, "Paint"),
];

pub struct CreatureTab {
    pub draft: Draft,
    page: Page,
    numbers: Scroll,
    spells: Scroll,
    wardrobe: Wardrobe,
    easel: Easel,
}

impl CreatureTab {
    pub fn new(content: &Content) -> CreatureTab {
        let first = content.ruleset.creatures().next().map_or(content.ruleset.tuning.wizard, |(id, _)| id);
        CreatureTab {
            draft: Draft::open(&content.ruleset, first),
            page: Page::Basics,
            numbers: Scroll::default(),
            spells: Scroll::default(),
            wardrobe: Wardrobe::default(),
            easel: Easel::default(),
        }
    }

    /// Gives the creature a picture from a file, if it can be drawn.
    pub fn wear(&mut self, drawing: Drawing) -> Result<(), Problem> {
        art::try_out(&drawing)?;
        self.draft.history.seal();
        self.draft.history.change(|work| work.wear(Art::Imported(drawing.into())));
        self.page = Page::Drawing;
        Ok(())
    }

    /// Returns a dialog that it wants opened.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, content: &Content) -> Option<Dialog> {
        let mut right = area.cut_right((area.w * 0.35).round());
        area.cut_right(12.);
        let mut wanted = None;
        let mut choices = right.cut_top(46.).cut_top(36.);
        if ui.button(choices.cut_left(choices.w / 2. - 4.), Control::new("Open…").icon("icon_book")) {
            wanted = Some(Choice::Creature.into());
        }
        if ui.button(choices.cut_right(choices.w - 8.), Control::new("Make a copy").icon("icon_star")) {
            // What is unsaved goes along into the copy, so there is nothing to ask.
            (self.draft, self.page) = (self.draft.copy(content), Page::Basics);
        }
        ui.choice(area.cut_top(46.).cut_top(36.), &mut self.page, &PAGES);

        let inner = ui.panel(area, "", theme::BORDER).inset(4., 4.);
        let Draft { ruleset, history, .. } = &mut self.draft;
        history.change(|work| match self.page {
            Page::Basics => form::basics(ui, inner, &mut work.creature, &mut self.numbers),
            Page::Powers => form::powers(ui, inner, &mut work.creature),
            Page::Combat => form::combat(ui, inner, &mut work.creature, ruleset),
            Page::Spells => {
                let (mut page, spells) = (inner, (&mut work.creature.spells, Creature::MOST_SPELLS));
                ui.caption(page.cut_top(24.), "The spells that it arrives with");
                let none = "None. A creature with spells casts them as a wizard does.";
                if form::spells(ui, page, spells, none, ruleset, &mut self.spells) {
                    wanted = Some(Choice::Spell.into());
                }
            }
            Page::Drawing => {
                let mut page = inner;
                ui.caption(page.cut_top(24.), "Drawing");
                let mut row = page.cut_top(40.);
                if ui.button(row.cut_left(row.w / 2. - 4.), "Choose a drawing…") {
                    wanted = Some(Choice::Sprite.into());
                }
                if ui.button(row.cut_right(row.w - 8.), "Use a PNG or SVG…") {
                    wanted = Some(Dialog::Browse(Browser::at_home()));
                }
                ui.text(
                    page.cut_top(34.),
                    "You can also paint one, or try dropping a picture on the window.",
                    theme::NOTE,
                );
                if page.h > 340. {
                    let shown = dressed(ui, work);
                    wardrobe::draw_line_up(ui, page.cut_bottom(100.), &shown);
                }
                self.wardrobe.show(ui, page, work, content);
            }
            Page::Paint => self.easel.show(ui, inner, work, content),
        });
        self.draw_card(ui, right);
        wanted
    }

    fn draw_card(&self, ui: &mut Ui, area: Rect) {
        ui.plate(area, 12., [0x5c2a48, 0x38182f].map(Color::from_hex), theme::INK);
        ui.outline(area.inset(4., 4.), 9., 1., theme::BRASS.faded(0.6));
        ui.plate(area.inset(9., 9.), 5., [theme::PARCHMENT, Color::from_hex(0xe8d6ab)], theme::RULE);
        let shown = dressed(ui, self.draft.history.now());
        Entry::creature(&self.draft.ruleset, &shown, Colour::Azure).show(ui, area.inset(24., 20.));
    }
}

/// The creature in the picture that it has been given, which the canvas is lent.
fn dressed(ui: &mut Ui, work: &Work) -> Creature {
    let mut creature = work.creature.clone();
    if let Some(art) = &work.art {
        ui.lend_sprite(creature.sprite.insert(art.alias()), || art.drawing());
    }
    creature
}
