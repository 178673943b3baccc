//! The codex: every creature, wizard, spell, status, item, kind of terrain and style of combat.

use crate::content::{Colour, Combat, Ruleset};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::book::{self, BookEntry, SMALL_PRINT};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{RectExt, Tone};
use crate::ui::theme;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Chapter {
    #[default]
    Creatures,
    Wizards,
    Spells,
    Statuses,
    Items,
    Terrain,
    Combat,
}

const CHAPTERS: [(Chapter, &str); 7] = [
    (Chapter::Creatures, "Creatures"),
    (Chapter::Wizards, "Wizards"),
    (Chapter::Spells, "Spells"),
    (Chapter::Statuses, "Statuses"),
    (Chapter::Items, "Items"),
    (Chapter::Terrain, "Terrain"),
    (Chapter::Combat, "Combat"),
];

#[derive(Default)]
pub struct Codex {
    chapter: Chapter,
    chosen: usize,
    scroll: Scroll,
}

impl Codex {
    /// A way to make each entry of the chapter, since only a few are ever on the page.
    fn entries<'a>(&self, ruleset: &'a Ruleset) -> Vec<Box<dyn Fn() -> BookEntry<'a> + 'a>> {
        fn later<'a>(make: impl Fn() -> BookEntry<'a> + 'a) -> Box<dyn Fn() -> BookEntry<'a> + 'a> {
            Box::new(make)
        }
        let spells = ruleset.spells().filter(|(_, spell)| spell.calls().is_none());
        match self.chapter {
            Chapter::Creatures => ruleset
                .creatures()
                .filter(|(_, kind)| !kind.wizard)
                .map(|(_, kind)| later(|| BookEntry::creature(ruleset, kind, Colour::Azure)))
                .collect(),
            Chapter::Spells => {
                spells.map(|(_, spell)| later(|| BookEntry::spell(ruleset, spell, Colour::Azure))).collect()
            }
            Chapter::Wizards => ruleset
                .wizard_kinds()
                .map(|kind| later(move || BookEntry::creature(ruleset, &ruleset[kind], Colour::Azure)))
                .collect(),
            Chapter::Statuses => {
                ruleset.statuses().map(|(_, status)| later(|| BookEntry::status(ruleset, status))).collect()
            }
            Chapter::Items => {
                ruleset.items().map(|(_, item)| later(|| BookEntry::item(ruleset, item))).collect()
            }
            Chapter::Combat => Combat::ALL
                .into_iter()
                .map(|style| later(move || BookEntry::combat(ruleset, style)))
                .collect(),
            Chapter::Terrain => ruleset
                .all_terrain()
                .map(|terrain| later(move || BookEntry::terrain(ruleset, terrain)))
                .collect(),
        }
    }
}

impl Screen for Codex {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let screen = ui.screen();
        ui.set_navigable(false);
        ui.fill(screen, theme::NIGHT.faded(0.7));
        let [mut left, mut right] = book::open(ui, screen.centred(920., (screen.h - 20.).min(660.)));
        let mut chapter = self.chapter;
        for tabs in CHAPTERS.chunks(4) {
            kit::choice(ui, left.cut_top(36.).cut_top(31.), &mut chapter, tabs);
        }
        left.cut_top(6.);
        let turn = [(Key::Right, 1), (Key::Tab, 1), (Key::Left, CHAPTERS.len() - 1)]
            .into_iter()
            .find(|&(key, _)| ui.pressed(key));
        chapter = CHAPTERS[(chapter as usize + turn.map_or(0, |(_, by)| by)) % CHAPTERS.len()].0;
        if chapter != self.chapter {
            *self = Codex { chapter, ..Codex::default() };
            ui.sound(Sound::Page);
        }
        book::legend(ui, left.cut_bottom(28.), &[("↑↓", "Choose"), ("←→", "Chapter")]);
        book::rule(ui, left.cut_bottom(2.));

        let entries = self.entries(&shared.content.ruleset);
        self.scroll.steer(ui, &mut self.chosen, entries.len());
        for (index, area) in self.scroll.rows(ui, left, 38., entries.len(), theme::SEPIA) {
            if ui.click(area).is_some() {
                self.chosen = index;
                ui.sound(Sound::Page);
            }
            let entry = entries[index]();
            let tail = book::row(ui, area, &entry, index == self.chosen, true, 80.);
            let note = match entry.difficulty {
                Some(difficulty) => format!("difficulty {difficulty}"),
                None if self.chapter == Chapter::Creatures => "has no Call".to_owned(),
                None => String::new(),
            };
            ui.text(tail, &note, SMALL_PRINT.right());
        }
        let closes = kit::way_out(
            ui,
            right.cut_bottom(44.).cut_top(36.).cut_right(150.),
            Control::gold("Close").id("close"),
        );
        entries.get(self.chosen).into_iter().for_each(|entry| entry().show(ui, right));
        Go::back_if(closes || ui.pressed(Key::Enter))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
