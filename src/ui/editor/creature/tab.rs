//! The tab for creatures: the pages of its form, and its card.

use super::draft::{CreatureDraft, CreatureEdit};
use super::form;
use super::picture::Art;
use super::pixel_painter::PixelPainter;
use super::recolouring::{self, Recolouring};
use crate::art;
use crate::content::{Colour, Content, Creature, Drawing, Problem};
use crate::ui::book::BookEntry;
use crate::ui::editor::dialogs::{Choice, Dialog};
use crate::ui::editor::file_browser::FileBrowser;
use crate::ui::editor::history::Steps;
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Color, Rect, RectExt, Tone};
use crate::ui::theme;

#[derive(Clone, Copy, Debug, PartialEq)]
enum CreaturePage {
    Basics,
    Powers,
    Combat,
    Spells,
    Drawing,
    Paint,
}

const PAGES: [(CreaturePage, &str); 6] = [
    (CreaturePage::Basics, "Basics"),
    (CreaturePage::Powers, "Powers"),
    (CreaturePage::Combat, "Combat"),
    (CreaturePage::Spells, "Spells"),
    (CreaturePage::Drawing, "Drawing"),
    (CreaturePage::Paint, "Paint"),
];

pub struct CreatureTab {
    pub draft: CreatureDraft,
    page: CreaturePage,
    numbers: Scroll,
    spells: Scroll,
    recolouring: Recolouring,
    painter: PixelPainter,
}

impl CreatureTab {
    pub fn new(content: &Content) -> CreatureTab {
        let first = content.ruleset.creatures().next().map_or(content.ruleset.tuning.wizard, |(id, _)| id);
        CreatureTab {
            draft: CreatureDraft::open(&content.ruleset, first),
            page: CreaturePage::Basics,
            numbers: Scroll::default(),
            spells: Scroll::default(),
            recolouring: Recolouring::default(),
            painter: PixelPainter::default(),
        }
    }

    /// Gives the creature a picture from a file, if it can be drawn.
    pub fn wear(&mut self, drawing: Drawing) -> Result<(), Problem> {
        art::try_out(&drawing)?;
        self.draft.history.seal();
        self.draft.history.change(|work| work.wear(Art::Imported(drawing.into())));
        self.page = CreaturePage::Drawing;
        Ok(())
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
                    wanted = Some(Dialog::Browse(FileBrowser::at_home()));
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
        ui.plate(area, 12., [0x5c2a48, 0x38182f].map(Color::from_hex), theme::INK);
        ui.outline(area.inset(4., 4.), 9., 1., theme::BRASS.faded(0.6));
        ui.plate(area.inset(9., 9.), 5., [theme::PARCHMENT, Color::from_hex(0xe8d6ab)], theme::RULE);
        let shown = with_sprite(ui, self.draft.history.now());
        BookEntry::creature(&self.draft.ruleset, &shown, Colour::Azure).show(ui, area.inset(24., 20.));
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
