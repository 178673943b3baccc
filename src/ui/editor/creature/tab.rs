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
use crate::ui::editor::offers::Offer;
use crate::ui::editor::page::{self, GUTTER, Help};
use crate::ui::editor::schema_form::SchemaForm;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme;
use serde_json::Value;

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum CreaturePage {
    Basics,
    Powers,
    Combat,
    Spells,
    Abilities,
    Drawing,
    Paint,
    /// Only where there is no room for it beside the others.
    Card,
}

const PAGES: [(CreaturePage, &str); 8] = [
    (CreaturePage::Basics, "Basics"),
    (CreaturePage::Powers, "Powers"),
    (CreaturePage::Combat, "Combat"),
    (CreaturePage::Spells, "Spells"),
    (CreaturePage::Abilities, "Abilities"),
    (CreaturePage::Drawing, "Drawing"),
    (CreaturePage::Paint, "Paint"),
    (CreaturePage::Card, "Card"),
];

pub struct CreatureTab {
    pub draft: CreatureDraft,
    page: CreaturePage,
    help: Help,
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
            help: Help::default(),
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
        let (is_alone, mut wanted) = (!page::has_two_panes(ui), None);
        let mut right = area.cut_right(if is_alone { 0. } else { (area.w * 0.35).max(300.).round() });
        if !is_alone {
            area.cut_right(GUTTER);
            wanted = show_sources(ui, &mut right, &mut self.draft, &mut self.page, content);
            self.page = if self.page == CreaturePage::Card { CreaturePage::Basics } else { self.page };
        }
        if kit::options(ui, &mut area, &mut self.page, &PAGES[..PAGES.len() - usize::from(!is_alone)]) {
            self.help = Help::default();
        }
        match self.page {
            CreaturePage::Card => self.draw_card(ui, area),
            CreaturePage::Paint => {
                let inner = page::panel(ui, area);
                self.draft.history.change(|work| self.painter.show(ui, inner, work, content));
            }
            _ => wanted = self.show_form(ui, area, content).or(wanted),
        }
        if !is_alone {
            self.draw_card(ui, right);
        }
        wanted
    }

    fn show_form(&mut self, ui: &mut Ui, area: Rect, content: &Content) -> Option<Dialog> {
        let (inner, mut wanted) = (page::panel(ui, area), None);
        self.help.under(ui, self.page, inner, |ui, flow, help| {
            if self.page == CreaturePage::Basics && !page::has_two_panes(ui) {
                wanted = show_sources(ui, flow, &mut self.draft, &mut self.page, content);
            }
            let CreatureDraft { ruleset, history, .. } = &mut self.draft;
            history.change(|work| match self.page {
                CreaturePage::Basics => form::basics(ui, flow, help, &mut work.creature),
                CreaturePage::Powers => form::powers(ui, flow, help, &mut work.creature),
                CreaturePage::Combat => form::combat(ui, flow, &mut work.creature, ruleset),
                CreaturePage::Spells => {
                    kit::heading(ui, flow, "The spells that it arrives with");
                    let none = "None. A creature with spells casts them as a wizard does.";
                    let spells = (&mut work.creature.spells, Creature::MOST_SPELLS);
                    wanted = form::spells(ui, flow, spells, none, ruleset).then(|| Choice::Spell.into());
                }
                CreaturePage::Abilities => {
                    let mount = Control::new("Its wizard can ride it").id("mount").icon("icon_ride");
                    let mount = mount.chosen(work.creature.mount).enabled(!work.creature.wizard);
                    work.creature.mount ^= kit::button(ui, kit::row(ui, flow, 36.).cut_left(260.), mount);
                    kit::heading(ui, flow, "What it does by itself");
                    change_abilities(work, ruleset, |json| {
                        wanted = self.abilities.show(ui, flow, help, json, ruleset).map(Dialog::Offers);
                    });
                }
                CreaturePage::Drawing => {
                    wanted = show_drawings(ui, flow);
                    self.recolouring.show(ui, flow, work, content);
                    let shown = with_sprite(ui, work);
                    recolouring::draw_line_up(ui, flow, &shown);
                }
                CreaturePage::Paint | CreaturePage::Card => {}
            });
        });
        wanted
    }

    fn draw_card(&self, ui: &mut Ui, area: Rect) {
        let shown = with_sprite(ui, self.draft.history.now());
        page::card(ui, area, &BookEntry::creature(&self.draft.ruleset, &shown, Colour::Azure));
    }
}

/// The buttons for where a creature comes from.
fn show_sources(
    ui: &mut Ui,
    flow: &mut Rect,
    draft: &mut CreatureDraft,
    page: &mut CreaturePage,
    content: &Content,
) -> Option<Dialog> {
    let open = Control::new("Open…").id("open").icon("icon_book");
    let copy = Control::new("Make a copy").id("make_a_copy").icon("icon_star");
    let [opens, copies] = page::steady_buttons(ui, flow, [(open, true), (copy, true)]);
    if copies {
        // What is unsaved goes along into the copy, so there is nothing to ask.
        (*draft, *page) = (draft.copy(content), CreaturePage::Basics);
    }
    opens.then(|| Choice::Creature.into())
}

/// The buttons for where its drawing comes from.
fn show_drawings(ui: &mut Ui, flow: &mut Rect) -> Option<Dialog> {
    kit::heading(ui, flow, "Drawing");
    let controls = [
        Control::new("Choose a drawing…").id("choose_a_drawing"),
        Control::new("Use a PNG or SVG…").id("use_a_png_or_svg"),
    ];
    let pressed = kit::buttons(ui, flow, &controls);
    kit::words(ui, flow, "You can also paint one, or try dropping a picture on the window.", theme::NOTE);
    pressed.map(|id| if id == "choose_a_drawing" { Choice::Sprite.into() } else { Dialog::Browse })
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
