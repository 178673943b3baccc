//! The page that lists the spells, each with its chance.

use super::BookRow;
use crate::orders::Selected;
use crate::rules::{Side, spells};
use crate::text;
use crate::ui::book::{self, SMALL_PRINT};
use crate::ui::input::Button;
use crate::ui::kit::{self, Scroll, Ui};
use crate::ui::paint::{Color, Face, Rect, RectExt, TextRun, TextStyle, Tone, Vec2};
use crate::ui::theme::{self, HEADING, LABEL, PROSE, SCRIPT, SEPIA};

pub const TITLE: TextStyle = HEADING.size(24.).colour(SCRIPT);
/// The rows are spaced for a full hand, however few are left.
const FULL_HAND: f32 = 15.;
const CHANCE: f32 = 48.;

/// Takes the same room from the top of `page`, whatever it says.
pub fn draw_heading(ui: &mut Ui, page: &mut Rect, title: &str, Side { alignment, reserve, .. }: Side) {
    let prose = PROSE.size(13.).colour(SEPIA);
    let mut area = page.cut_top(30. + 2. * ui.line_height(prose));
    book::rule(ui, page.cut_top(7.).cut_bottom(4.));
    kit::yin_yang(ui, area.cut_left(60.).cut_left(52.).centred(52., 52.), alignment.into());
    ui.text(area.cut_top(30.), title, TITLE);
    let lean = text::alignment(alignment);
    let word = TextRun {
        text: lean.to_owned(),
        accent: Some((Face::Heading, theme::alignment_on_parchment(alignment))),
    };
    let (before, after) = match alignment {
        _ if reserve > 0 => ("You are ", format!(", with +{reserve}% in reserve.")),
        0 => ("You are ", ": your spells will tilt you.".to_owned()),
        _ => ("You lean ", format!(": {lean} spells come easier.")),
    };
    ui.rich(area, &[TextRun::plain(before), word, TextRun::plain(after)], prose);
}

/// Moves the highlight, and gives the button with which its row has been picked. With `reveal`, it scrolls to it.
pub fn show(
    ui: &mut Ui,
    page: Rect,
    selected: Selected,
    rows: &[BookRow],
    (scroll, chosen): (&mut Scroll, &mut usize),
    reveal: bool,
) -> Option<Button> {
    let pitch = ui.target((page.h / FULL_HAND).floor().clamp(30., 42.));
    if steer(ui, *scroll, rows, chosen) || reveal {
        // A list knows how many rows show only once it has been laid out.
        scroll.rows(ui, page, pitch, rows.len(), SEPIA.faded(0.));
        scroll.reveal(*chosen);
    }
    let (shown, mut picked) = (scroll.rows(ui, page, pitch, rows.len(), SEPIA), None);
    for &(index, area) in shown.iter().filter(|&&(index, _)| rows[index].is_held) {
        ui.identify(&selected.view.board.ruleset()[rows[index].spell].id, area);
        let click = ui.click(area);
        if click.is_some() || (ui.hovers(area) && ui.motion() != Vec2::ZERO && !kit::swipes(ui, page)) {
            *chosen = index;
        }
        picked = picked.or(click.filter(|&button| button == Button::Right || kit::confirms(ui, index)));
    }
    for (index, area) in shown {
        draw_row(ui, area, selected, &rows[index], index == *chosen);
    }
    picked
}

/// The keys pass over what has been spent. Says whether they moved the highlight.
fn steer(ui: &mut Ui, mut scroll: Scroll, rows: &[BookRow], chosen: &mut usize) -> bool {
    let held: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].is_held).collect();
    let mut place = held.partition_point(|index| index < chosen);
    let has_moved = scroll.steer(ui, &mut place, held.len());
    *chosen = held.get(place).copied().unwrap_or(*chosen);
    has_moved
}

fn draw_row(ui: &mut Ui, area: Rect, selected: Selected, row: &BookRow, is_chosen: bool) {
    let tail = book::row(ui, area, &row.entry, is_chosen, row.hindrance.is_none(), CHANCE);
    if !row.is_held {
        ui.text(tail, "spent", SMALL_PRINT.colour(SEPIA.faded(0.6)).right());
        return;
    }
    let board = selected.view.board;
    let percent = spells::spell_odds(board, selected.piece, &board.ruleset()[row.spell]).shown();
    let mut chance = tail.centred(tail.w, 23.);
    let bar = chance.cut_bottom(4.);
    let colour = Color::from_hex(match percent {
        70.. => 0x3f7f48,
        40.. => 0xb9801e,
        _ => 0xb23a30,
    });
    ui.rounded(bar, 2., Color::from_hex(0xcdb888));
    ui.rounded(Rect { w: bar.w * f32::from(percent) / 100., ..bar }, 2., colour);
    ui.text(chance, &format!("{percent}%"), LABEL.size(14.).colour(SCRIPT).right());
}
