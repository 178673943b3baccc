//! The codex: every creature, wizard, spell, status, item, kind of terrain and style of combat.

use crate::content::{Colour, Combat, Ruleset};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::book::{self, BookEntry, SMALL_PRINT};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt, Tone};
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
    /// Whether a lone page is turned from the list to the chosen entry.
    is_turned: bool,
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

    /// All the chapters as tabs, or on a short page only this one, between arrows.
    fn show_chapters(&mut self, ui: &mut Ui, page: &mut Rect) {
        let mut chapter = self.chapter;
        if ui.is_short() {
            let (all, name) = (CHAPTERS.map(|(chapter, _)| chapter), CHAPTERS[chapter as usize].1);
            let row = page.cut_top(46.).cut_top(40.);
            ui.rounded(row, 7., theme::PANEL[0]);
            chapter = kit::carousel(ui, row, name, &all, chapter).unwrap_or(chapter);
        } else {
            let per_row = if page.w < 370. { 3 } else { 4 };
            for tabs in CHAPTERS.chunks(per_row) {
                kit::choice(
                    ui,
                    page.cut_top(ui.target(31.) + 5.).cut_top(ui.target(31.)),
                    &mut chapter,
                    tabs,
                );
            }
            page.cut_top(6.);
        }
        let turn = [(Key::Right, 1), (Key::Tab, 1), (Key::Left, CHAPTERS.len() - 1)]
            .into_iter()
            .find(|&(key, _)| ui.pressed(key));
        chapter = CHAPTERS[(chapter as usize + turn.map_or(0, |(_, by)| by)) % CHAPTERS.len()].0;
        if chapter != self.chapter {
            *self = Codex { chapter, ..Codex::default() };
            ui.sound(Sound::Page);
        }
    }

    /// Says whether an entry was clicked.
    fn show_list(&mut self, ui: &mut Ui, mut page: Rect, ruleset: &Ruleset) -> bool {
        self.show_chapters(ui, &mut page);
        let (entries, mut is_clicked) = (self.entries(ruleset), false);
        self.scroll.steer(ui, &mut self.chosen, entries.len());
        for (index, area) in self.scroll.rows(ui, page, ui.target(38.), entries.len(), theme::SEPIA) {
            if ui.click(area).is_some() {
                (self.chosen, is_clicked) = (index, true);
                ui.sound(Sound::Page);
            }
            let entry = entries[index]();
            let note = match entry.difficulty {
                _ if page.w < 320. => String::new(),
                Some(difficulty) => format!("difficulty {difficulty}"),
                None if self.chapter == Chapter::Creatures => "has no Call".to_owned(),
                None => String::new(),
            };
            let tail =
                book::row(ui, area, &entry, index == self.chosen, true, ui.width(&note, SMALL_PRINT) + 4.);
            ui.text(tail, &note, SMALL_PRINT.right());
        }
        is_clicked
    }

    fn show_entry(&self, ui: &mut Ui, page: Rect, ruleset: &Ruleset) {
        self.entries(ruleset).get(self.chosen).into_iter().for_each(|entry| entry().read_by_keys(ui, page));
    }

    /// One page, which has either the list or an entry. Says whether it has been closed.
    fn show_leaf(&mut self, ui: &mut Ui, area: Rect, ruleset: &Ruleset) -> bool {
        let mut page = book::leaf(ui, area);
        let mut foot = book::footer(ui, &mut page);
        let turn = Control::new(if self.is_turned { "‹ List" } else { "Read ›" }).id("turn_page");
        let mut turns = kit::button(ui, foot.cut_left(110.), turn) || ui.pressed(Key::SPACE);
        match self.is_turned {
            true => self.show_entry(ui, page, ruleset),
            false => turns |= self.show_list(ui, page, ruleset),
        }
        self.is_turned ^= turns;
        ui.showing(self.is_turned);
        kit::way_out(ui, foot.cut_right(150.), Control::gold("Close").id("close"))
    }

    fn show_spread(&mut self, ui: &mut Ui, area: Rect, ruleset: &Ruleset) -> bool {
        let [mut left, mut right] = book::open(ui, area);
        if !ui.is_compact() {
            let foot = book::footer(ui, &mut left);
            book::legend(ui, foot, &[("↑↓", "Choose"), ("←→", "Chapter")]);
        }
        let close = right.cut_bottom(ui.target(36.) + 8.).inset(0., 4.).cut_right(150.);
        // An entry that is longer than its page is scrolled through before the arrows go on to the next.
        self.show_entry(ui, right, ruleset);
        self.show_list(ui, left, ruleset);
        kit::way_out(ui, close, Control::gold("Close").id("close"))
    }
}

impl Screen for Codex {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let (screen, ruleset) = (ui.screen(), &shared.content.ruleset);
        ui.set_navigable(false);
        ui.fill(screen, theme::NIGHT.faded(0.7));
        let closes = match book::has_two_pages(screen) {
            true => {
                let area = screen.centred((screen.w - 8.).min(920.), (screen.h - 8.).min(700.));
                self.show_spread(ui, area, ruleset)
            }
            false => self.show_leaf(ui, screen.inset(0., 6.), ruleset),
        };
        Go::back_if(closes || ui.pressed(Key::Enter))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
