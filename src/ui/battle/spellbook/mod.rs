//! The spell book of the selected piece. It lies open beside the board, on two pages if there is room and else on one.

mod buttons;
mod list;
mod shelf;

pub use shelf::Shelf;

use crate::content::{Colour, SpellId, TargetKind};
use crate::orders::{self, ChosenSpell, Selected};
use crate::rules::spells::target;
use crate::rules::{Square, legal};
use crate::sound::Sound;
use crate::text;
use crate::ui::book::{self, BookEntry};
use crate::ui::input::{Button, Input, Key};
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt};
use buttons::Offer;
use shelf::Contents;

/// On one page, the least room for a few rows and for what the highlighted spell does.
const ROWS_AND_GIST: f32 = 300.;
const GIST: f32 = 112.;

#[derive(Default)]
pub struct SpellBook {
    /// It has none until it is arranged.
    contents: Option<Contents>,
    chosen: usize,
    /// Whether the chosen row has still to be scrolled to.
    is_just_opened: bool,
    /// The spell to open at.
    bookmark: Option<SpellId>,
    /// The spell that is to give, while the player picks what it gives.
    giving: Option<SpellId>,
    /// Whether a lone page is turned from the list to the highlighted spell.
    is_turned: bool,
    from_board: Option<BookInput>,
}

/// What the player has done with the book.
pub enum BookOutcome {
    Chosen(ChosenSpell),
    Closed,
}

#[derive(Clone, Copy)]
enum BookInput {
    Cast { illusion: bool },
    Close,
}

/// One line of the list.
struct BookRow<'a> {
    spell: SpellId,
    entry: BookEntry<'a>,
    /// Whether it is still in the hand.
    is_held: bool,
    /// Why it cannot be chosen just now.
    hindrance: Option<String>,
}

impl SpellBook {
    pub fn at(spell: SpellId) -> SpellBook {
        SpellBook { bookmark: Some(spell), ..SpellBook::default() }
    }

    /// Opens it with its rows where they were last time, and keeps `shelf` up to date.
    pub fn arrange(&mut self, shelf: &mut Shelf, selected: Selected) {
        if let Some(contents) = &self.contents {
            return shelf.put_back(selected, contents);
        }
        let (mut contents, held) = (shelf.take_down(selected), selected.view.spells(selected.piece));
        let marked = contents.spells.iter().position(|&spell| Some(spell) == self.bookmark);
        if marked.is_none() {
            contents.scroll = Scroll::default();
        }
        self.chosen = marked.or(contents.spells.iter().position(|spell| held.contains(spell))).unwrap_or(0);
        (self.contents, self.is_just_opened) = (Some(contents), true);
    }

    /// The spell whose reach the board should show. It is never an illusion, so the board cannot give one away.
    pub fn highlighted(&self, selected: Selected) -> Option<ChosenSpell> {
        let spell = self.giving.or(self.contents.as_ref()?.spells.get(self.chosen).copied())?;
        let is_held = selected.view.spells(selected.piece).contains(&spell);
        is_held.then_some(ChosenSpell { spell, illusion: false, gift: None, original: None })
    }

    /// A click on a square that the spell can be aimed at takes the spell up, and says so. Any other closes the book.
    pub fn click_board(&mut self, selected: Selected, at: Option<Square>, button: Button) -> bool {
        let board = selected.view.board;
        let spell = self.highlighted(selected).map(|aim| &board.ruleset()[aim.spell]);
        let aimed = spell.filter(|spell| {
            spell.target.kind != TargetKind::Caster
                && legal::spell_targets(board, selected.piece, spell).any(|target| Some(target) == at)
        });
        self.from_board = match aimed {
            Some(spell) => cast_by(button, spell.calls().is_some()),
            None => Some(BookInput::Close).filter(|_| button == Button::Left),
        };
        aimed.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, area: Rect, selected: Selected, team: Colour) -> Option<BookOutcome> {
        let rows = self.rows(selected, team);
        ui.showing(self.giving.is_some());
        ui.identify("spell_book", area);
        let clicked = match book::has_two_pages(area) {
            true => self.show_spread(ui, area, selected, &rows),
            false => self.show_leaf(ui, area, selected, &rows),
        };
        let keyed = ui.take(|input| match input {
            Input::Key { key: Key::Enter | Key::SPACE, shift } => Some(BookInput::Cast { illusion: shift }),
            Input::Key { key: Key::Escape, .. } => Some(BookInput::Close),
            _ => None,
        });
        match (clicked.or(keyed).or(self.from_board.take())?, rows.get(self.chosen)) {
            (BookInput::Close, _) => {
                let Some(giving) = self.giving.take() else { return Some(BookOutcome::Closed) };
                self.turn_to(rows.iter().position(|row| row.spell == giving));
            }
            (BookInput::Cast { illusion }, Some(&BookRow { spell, hindrance: None, .. })) => {
                ui.sound(Sound::Page);
                let (ruleset, gift) = (selected.view.board.ruleset(), self.giving.map(|_| spell));
                let spell = self.giving.unwrap_or(spell);
                if gift.is_some() || !ruleset[spell].gives() {
                    let illusion = illusion && ruleset[spell].calls().is_some();
                    return Some(BookOutcome::Chosen(ChosenSpell { spell, illusion, gift, original: None }));
                }
                self.giving = Some(spell);
                self.turn_to(self.rows(selected, team).iter().position(|row| row.hindrance.is_none()));
            }
            (_, Some(_)) => ui.sound(Sound::Refuse),
            (_, None) => {}
        }
        None
    }

    fn turn_to(&mut self, row: Option<usize>) {
        (self.chosen, self.is_just_opened, self.is_turned) = (row.unwrap_or(self.chosen), true, false);
    }

    fn rows<'a>(&self, Selected { view, piece, .. }: Selected<'a>, team: Colour) -> Vec<BookRow<'a>> {
        let (ruleset, held) = (view.board.ruleset(), view.spells(piece));
        let row = |&spell: &SpellId| {
            let (mut entry, is_held) =
                (BookEntry::spell(ruleset, &ruleset[spell], team), held.contains(&spell));
            entry.name = if is_held { orders::name_in_hand(view, piece, spell) } else { entry.name };
            let hindrance = match self.giving {
                _ if !is_held => Some("It is no longer in your hand.".to_owned()),
                Some(giving) => target::check_gift(view, piece, giving, spell)
                    .err()
                    .map(|_| "It cannot be given.".to_owned()),
                None => orders::hindrance(view, piece, spell),
            };
            BookRow { spell, entry, is_held, hindrance }
        };
        self.contents.iter().flat_map(|contents| &contents.spells).map(row).collect()
    }

    fn title(&self) -> &'static str {
        if self.giving.is_some() { "Give which spell?" } else { "Spell Book" }
    }

    fn show_list(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        selected: Selected,
        rows: &[BookRow],
    ) -> Option<BookInput> {
        let scroll = &mut self.contents.as_mut()?.scroll;
        let reveal = std::mem::take(&mut self.is_just_opened);
        let button = list::show(ui, area, selected, rows, (scroll, &mut self.chosen), reveal)?;
        cast_by(button, self.offer(selected, &rows[self.chosen]).can_bluff())
    }

    fn offer<'a>(&self, selected: Selected<'a>, row: &'a BookRow) -> Offer<'a> {
        Offer::new(selected, row.spell, row.hindrance.as_deref(), self.giving.is_some())
    }

    /// The list on the left, and the highlighted spell on the right.
    fn show_spread(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        selected: Selected,
        rows: &[BookRow],
    ) -> Option<BookInput> {
        let ([mut left, mut right], board) = (book::open(ui, area), selected.view.board);
        list::draw_heading(ui, &mut left, self.title(), board.side(selected.view.side));
        let [codes, mut keys] = [&mut left, &mut right].map(|page| book::footer(ui, page));
        let listed = self.show_list(ui, left, selected, rows);

        let closes = match ui.is_compact() {
            true => {
                kit::button(ui, keys.cut_right(110.), Control::new("Close").id("close_book").key(Key::Escape))
            }
            false => {
                book::legend(ui, keys, &[("↑↓", "Choose"), (kit::pad::Device::of(ui).back(), "Close")]);
                ui.identify("close_book", { keys }.cut_right(80.));
                ui.click(keys.cut_right(80.)).is_some()
            }
        };
        let cast = rows.get(self.chosen).and_then(|row| {
            draw_codes(ui, codes, &text::spell_codes(&board.ruleset()[row.spell]));
            let offer = self.offer(selected, row);
            offer.draw_advice(ui, &mut right);
            let cast = offer.show(ui, &mut right);
            row.entry.read(ui, right);
            cast
        });
        listed.or(cast).or(closes.then_some(BookInput::Close))
    }

    /// The list over the gist of the highlighted spell, or on a short page one or the other.
    fn show_leaf(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        selected: Selected,
        rows: &[BookRow],
    ) -> Option<BookInput> {
        let mut page = book::leaf(ui, area);
        let mut heading = page.cut_top(40.);
        book::rule(ui, page.cut_top(6.).cut_bottom(3.));
        let mut foot = page.cut_bottom(buttons::HEIGHT);
        let has_gist = page.h >= ROWS_AND_GIST;
        let closes =
            kit::button(ui, heading.cut_right(40.), Control::new("").id("close_book").icon("icon_cross"));
        heading.cut_right(5.);
        if has_gist {
            let alignment = selected.view.board.side(selected.view.side).alignment;
            kit::yin_yang(ui, heading.cut_left(46.).cut_left(38.).centred(38., 38.), alignment.into());
        } else {
            let turn = Control::new(if self.is_turned { "‹ List" } else { "About ›" }).id("turn_page");
            let key = if self.is_turned { Key::Left } else { Key::Right };
            if kit::button(ui, heading.cut_right(76.), turn) || ui.pressed(key) {
                self.is_turned = !self.is_turned;
                ui.sound(Sound::Page);
            }
        }
        ui.text(heading.inset(2., 0.), self.title(), list::TITLE.size(21.));

        let mut listed = None;
        if has_gist {
            let list = page.cut_top(((page.h - GIST) / ui.target(30.)).floor() * ui.target(30.));
            listed = self.show_list(ui, list, selected, rows);
            book::rule(ui, page.cut_top(9.).cut_bottom(6.));
            rows.get(self.chosen).into_iter().for_each(|row| row.entry.read_gist(ui, page));
        } else if self.is_turned {
            rows.get(self.chosen).into_iter().for_each(|row| row.entry.read_by_keys(ui, page));
        } else {
            listed = self.show_list(ui, page, selected, rows);
        }
        let cast = rows.get(self.chosen).and_then(|row| self.offer(selected, row).show(ui, &mut foot));
        listed.or(cast).or(closes.then_some(BookInput::Close))
    }
}

/// The right button, which is also a resting finger, asks for an illusion and for nothing else.
fn cast_by(button: Button, can_bluff: bool) -> Option<BookInput> {
    let illusion = button == Button::Right;
    (!illusion || can_bluff).then_some(BookInput::Cast { illusion })
}

/// How the highlighted spell is aimed.
fn draw_codes(ui: &mut Ui, area: Rect, codes: &str) {
    let all = [("L", "Line of sight"), ("R", "Has a range"), ("S", "No target")];
    book::legend(ui, area, &all.into_iter().filter(|(code, _)| codes.contains(code)).collect::<Vec<_>>());
}
