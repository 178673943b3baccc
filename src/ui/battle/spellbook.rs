//! The spell book of the selected piece.

use crate::content::{Colour, Spell, SpellId};
use crate::orders::{self, ChosenSpell, Selected};
use crate::rules::Side;
use crate::rules::spells::{self, target};
use crate::sound::Sound;
use crate::text;
use crate::ui::book::{self, BookEntry, COLUMN, SMALL_PRINT};
use crate::ui::input::{Button, Input, Key};
use crate::ui::kit::{self, Emphasis, Scroll, Ui};
use crate::ui::paint::{Color, Face, Rect, RectExt, TextRun, TextStyle, Vec2};
use crate::ui::theme::{self, BODY, HEADING, LABEL, PROSE, SCRIPT, SEPIA};

#[derive(Default)]
pub struct SpellBook {
    chosen: usize,
    /// The spell to open at.
    bookmark: Option<SpellId>,
    scroll: Scroll,
    /// The spell that is to give, while the player picks what it gives.
    giving: Option<SpellId>,
}

/// What the player has done with the book.
pub enum BookOutcome {
    Chosen(ChosenSpell),
    Closed,
}

enum BookInput {
    Cast { illusion: bool },
    Close,
}

/// One line of the list.
struct BookRow<'a> {
    spell: SpellId,
    entry: BookEntry<'a>,
    /// Why it cannot be chosen just now.
    hindrance: Option<String>,
}

impl SpellBook {
    pub fn at(spell: SpellId) -> SpellBook {
        SpellBook { bookmark: Some(spell), ..SpellBook::default() }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        board: Rect,
        selected: Selected,
        team: Colour,
    ) -> Option<BookOutcome> {
        let rows = self.rows(selected, team);
        ui.showing(self.giving.is_some());
        let area = board.centred((board.w - 24.).min(900.), (board.h - 12.).min(640.));
        let [left, right] = book::open(ui, area);
        let listed = self.list(ui, left, selected, &rows);
        let explained = rows.get(self.chosen).and_then(|row| self.explain(ui, right, selected, row));
        let is_outside = !ui.hovers(area) && ui.click(board).is_some();
        match (listed.or(explained).or(is_outside.then_some(BookInput::Close))?, rows.get(self.chosen)) {
            (BookInput::Close, _) if self.giving.is_none() => return Some(BookOutcome::Closed),
            (BookInput::Close, _) => *self = SpellBook { bookmark: self.giving, ..SpellBook::default() },
            (BookInput::Cast { illusion }, Some(&BookRow { spell, hindrance: None, .. })) => {
                ui.sound(Sound::Page);
                let (ruleset, gift) = (selected.view.board.ruleset(), self.giving.map(|_| spell));
                let spell = self.giving.unwrap_or(spell);
                if gift.is_some() || !ruleset[spell].gives() {
                    let illusion = illusion && ruleset[spell].calls().is_some();
                    return Some(BookOutcome::Chosen(ChosenSpell { spell, illusion, gift, original: None }));
                }
                *self = SpellBook { giving: Some(spell), ..SpellBook::default() };
            }
            (_, Some(_)) => ui.sound(Sound::Refuse),
            (_, None) => {}
        }
        None
    }

    fn rows<'a>(&self, Selected { view, piece, .. }: Selected<'a>, team: Colour) -> Vec<BookRow<'a>> {
        let ruleset = view.board.ruleset();
        let can_give = |&gift: &SpellId| {
            self.giving.is_none_or(|giving| target::check_gift(view, piece, giving, gift).is_ok())
        };
        let row = |spell| {
            let mut entry = BookEntry::spell(ruleset, &ruleset[spell], team);
            entry.name = orders::name_in_hand(view, piece, spell);
            BookRow {
                spell,
                entry,
                hindrance: orders::hindrance(view, piece, spell).filter(|_| self.giving.is_none()),
            }
        };
        orders::hand(view, piece).into_iter().filter(can_give).map(row).collect()
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        mut page: Rect,
        selected: Selected,
        rows: &[BookRow],
    ) -> Option<BookInput> {
        let board = selected.view.board;
        self.draw_heading(ui, page.cut_top(52.), board.side(selected.view.side));
        let mut heads = page.cut_top(18.);
        let columns =
            [("CHANCE", 58., COLUMN.right()), ("AIM", 50., COLUMN.centre()), ("DIFF.", 36., COLUMN.centre())];
        for (head, width, style) in columns {
            ui.text(heads.cut_right(width), head, style.size(10.5));
        }
        ui.text(heads, "SPELL", COLUMN.size(10.5));
        book::rule(ui, page.cut_top(3.));
        book::legend(
            ui,
            page.cut_bottom(28.),
            &[("L", "Line of sight"), ("R", "Has a range"), ("S", "No target")],
        );
        book::rule(ui, page.cut_bottom(2.));

        let pitch = (page.h / rows.len() as f32).floor().clamp(30., 42.);
        self.scroll.steer(ui, &mut self.chosen, rows.len());
        let mut choice = None;
        for (index, area) in self.scroll.rows(ui, page, pitch, rows.len(), SEPIA) {
            let click = ui.click(area);
            if click.is_some() || (ui.hovers(area) && ui.motion() != Vec2::ZERO) {
                self.chosen = index;
            }
            let (row, spell) = (&rows[index], &board.ruleset()[rows[index].spell]);
            let cast = click.and_then(|button| self.cast_by(button, spell));
            choice = choice.or(cast.filter(|_| click == Some(Button::Right) || kit::confirms(ui, index)));
            ui.identify(&spell.id, area);
            let mut tail =
                book::row(ui, area, &row.entry, index == self.chosen, row.hindrance.is_none(), 144.);
            let percent = spells::spell_odds(board, selected.piece, spell).shown();
            let mut chance = tail.cut_right(58.).centred(58., 25.);
            let bar = chance.cut_bottom(5.);
            let colour = Color::from_hex(if percent >= 70 {
                0x3f7f48
            } else if percent >= 40 {
                0xb9801e
            } else {
                0xb23a30
            });
            ui.rounded(bar, 2., Color::from_hex(0xcdb888));
            ui.rounded(Rect { w: bar.w * f32::from(percent) / 100., ..bar }, 2., colour);
            ui.text(chance, &format!("{percent}%"), LABEL.colour(SCRIPT).right());
            ui.text(
                tail.cut_left(36.),
                &spells::difficulty(board, selected.piece, spell).to_string(),
                LABEL.colour(SEPIA).centre(),
            );
            let codes = text::spell_codes(spell);
            let mut stamps = tail.centred(codes.len() as f32 * 22. - 2., tail.h);
            codes.chars().for_each(|code| book::stamp(ui, &mut stamps, &code.to_string()));
        }
        if let Some(index) =
            self.bookmark.take().and_then(|spell| rows.iter().position(|row| row.spell == spell))
        {
            self.chosen = index;
            self.scroll.reveal(index);
        }
        choice.or(ui.take(|input| match input {
            Input::Key { key: Key::Enter | Key::SPACE, shift } => Some(BookInput::Cast { illusion: shift }),
            Input::Key { key: Key::Escape, .. } => Some(BookInput::Close),
            _ => None,
        }))
    }

    /// The right button, which is also a resting finger, asks for an illusion and for nothing else.
    fn cast_by(&self, button: Button, spell: &Spell) -> Option<BookInput> {
        let illusion = button == Button::Right;
        (!illusion || (spell.calls().is_some() && self.giving.is_none()))
            .then_some(BookInput::Cast { illusion })
    }

    fn draw_heading(&self, ui: &mut Ui, mut area: Rect, Side { alignment, reserve, .. }: Side) {
        kit::yin_yang(ui, area.cut_left(50.).cut_top(50.), alignment.into());
        area.cut_left(12.);
        let title = if self.giving.is_some() { "Give which spell?" } else { "Spell Book" };
        ui.text(area.cut_top(30.), title, HEADING.size(25.).colour(SCRIPT));
        let lean = text::alignment(alignment);
        let word = TextRun {
            text: lean.to_owned(),
            accent: Some((Face::Heading, theme::alignment_on_parchment(alignment))),
        };
        let runs = match alignment {
            _ if reserve > 0 => {
                vec![
                    TextRun::plain("You are "),
                    word,
                    TextRun::plain(format!(", with +{reserve}% in reserve.")),
                ]
            }
            0 => vec![TextRun::plain("You are "), word, TextRun::plain(": your spells will tilt you.")],
            _ => vec![
                TextRun::plain("You lean "),
                word,
                TextRun::plain(format!(": {lean} spells come easier.")),
            ],
        };
        ui.rich(area, &runs, PROSE.size(14.).colour(SEPIA));
    }

    fn explain(&self, ui: &mut Ui, mut page: Rect, selected: Selected, row: &BookRow) -> Option<BookInput> {
        let (board, mut footer) = (selected.view.board, page.cut_bottom(28.));
        book::legend(ui, footer, &[("↑↓", "Choose"), (kit::pad::Device::of(ui).back(), "Close")]);
        book::rule(ui, page.cut_bottom(2.));
        let closes = ui.click(footer.cut_right(80.)).map(|_| BookInput::Close);
        let spell = &board.ruleset()[row.spell];
        let chance = format!("{}%", spells::spell_odds(board, selected.piece, spell).shown());
        let mut buttons = page.cut_bottom(96.);
        row.entry.show(ui, page);
        let (face, notes) = (buttons.cut_top(54.), buttons.inset(0., 4.).offset(Vec2::Y * 2.));
        let is_call = spell.calls().is_some();
        let offers: &[(Emphasis, [&str; 4])] = match row.hindrance.as_deref() {
            Some(hindrance) => &[(Emphasis::Off, ["Cast", &chance, hindrance, ""])],
            None if self.giving.is_some() => {
                &[(Emphasis::Gold, ["Give", "", "Click, or Enter", "Then choose the piece that gets it."])]
            }
            None if !is_call => &[(Emphasis::Gold, ["Cast", &chance, "Click, or Enter", ""])],
            // One button, so that those watching cannot see which was chosen.
            None if selected.is_watched => &[(
                Emphasis::Gold,
                [
                    "Call",
                    &chance,
                    "Real: left click or Enter.  Illusion: right click or Shift+Enter.",
                    "An illusion always comes, but True Sight destroys it. Both look the same on screen.",
                ],
            )],
            None => &[
                (
                    Emphasis::Gold,
                    ["Real", &chance, "Left click, or Enter", "May fail, but it is flesh and blood."],
                ),
                (
                    Emphasis::Magic,
                    [
                        "Illusion",
                        "100%",
                        "Right click, Shift+Enter",
                        "Always comes, but True Sight destroys it.",
                    ],
                ),
            ],
        };
        let mut choice = closes;
        for ((area, note), &(emphasis, [label, odds, how, advice])) in
            face.columns(offers.len(), 10.).zip(notes.columns(offers.len(), 10.)).zip(offers)
        {
            let ink = if emphasis == Emphasis::Off { SEPIA } else { kit::button_face(ui, area, emphasis) };
            if emphasis == Emphasis::Off {
                ui.outline(area, 7., 1., theme::RULE);
            }
            ui.identify(if emphasis == Emphasis::Magic { "cast_illusion" } else { "cast" }, area);
            let mut inner = area.inset(12., 5.);
            let how = match emphasis {
                Emphasis::Off => how,
                Emphasis::Magic if ui.pad.is_in_use() => "Press X",
                _ if ui.pad.is_in_use() && is_call && selected.is_watched && self.giving.is_none() => {
                    "Real: A.  Illusion: X."
                }
                _ if ui.pad.is_in_use() => "Press A",
                _ if !ui.by_touch() => how,
                _ if is_call && selected.is_watched && self.giving.is_none() => {
                    "Real: tap.  Illusion: long press."
                }
                Emphasis::Magic => "Or long press the spell",
                _ => "Or tap the spell again",
            };
            ui.text(inner.cut_bottom(17.), how, BODY.size(12.).colour(ink));
            ui.text(inner.cut_right(52.), odds, LABEL.size(18.).colour(ink).right());
            ui.text(inner, label, TextStyle::new(Face::Heading, 20., ink));
            ui.paragraph(note, advice, SMALL_PRINT.centre());
            let click =
                ui.click(area).map(|button| if emphasis == Emphasis::Magic { Button::Right } else { button });
            let click = click.and_then(|button| self.cast_by(button, spell));
            choice = choice.or(click);
        }
        choice
    }
}
