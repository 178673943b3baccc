//! What several of the Gauntlet's screens draw.

use super::ActiveRun;
use crate::content::{Colour, Ruleset};
use crate::gauntlet::{Pace, Run, WaveOutcome, grouped};
use crate::ui::book::BookEntry;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, TextStyle, Tone, vec2};
use crate::ui::screens::backdrop;
use crate::ui::theme::{self, CAPTION, LABEL, NOTE};

pub const PLAYER: Colour = Colour::Azure;
pub const HORDE: Colour = Colour::Flame;
pub const VILLAGERS: Colour = Colour::Sun;

/// That of a sheet, where there is room.
pub const WIDTH: f32 = 980.;
/// The least widths of a sheet's two halves.
pub const HALVES: [f32; 2] = [280.; 2];
/// What a [`score`] may need.
pub const SCORE_WIDTH: f32 = 130.;
/// From one mark of a [`road`] to the next.
pub const STRIDE: f32 = 22.;

/// A titled sheet under the night sky. Gives the room inside, and the id of the button that was pressed.
///
/// A compact screen has no room for `note` by the buttons, so there its words belong in the body.
pub fn open_sheet<'a>(
    ui: &mut Ui,
    title: &'a str,
    footer: &'a [Control],
    note: &'a str,
) -> (Rect, Option<&'a str>) {
    backdrop::draw(ui);
    let sheet = Dialog::new(title, WIDTH).undimmed().tall(if ui.is_upright() { 900. } else { 660. });
    sheet.footer(footer).note(if ui.is_compact() { "" } else { note }, NOTE.size(13.)).frame(ui)
}

/// The words that [`open_sheet`] had no room for.
pub fn note(ui: &mut Ui, flow: &mut Rect, note: &str) {
    if ui.is_compact() {
        kit::words(ui, flow, note, NOTE.centre());
    }
}

/// The button that Esc presses too.
pub fn way_out(label: &str) -> Control<'_> {
    Control::new(label).id("leave").key(Key::Escape)
}

/// A leaf for a page of the book to be shown on. Returns the room on it.
pub fn leaf(ui: &mut Ui, area: Rect, is_lit: bool) -> Rect {
    if is_lit {
        ui.outline(area.inset(-3., -3.), 12., 3., theme::GOLD);
    }
    ui.plate(area, 10., [theme::PARCHMENT, Color::from_hex(0xe6d2a4)], theme::RULE);
    ui.outline(area.inset(4., 4.), 7., 1., theme::RULE.faded(0.35));
    area.inset(14., 8.)
}

/// A page of the book on a leaf of its own, which is `spare` taller than it must be.
pub fn card(ui: &mut Ui, flow: &mut Rect, entry: &BookEntry, spare: f32) {
    // Where it scrolls anyway, it may as well have its picture.
    let picture = if ui.is_compact() { 96. } else { 0. };
    let area = kit::row(ui, flow, entry.height(ui, flow.w - 28.) + 16. + picture + spare);
    let page = leaf(ui, area, false);
    entry.show(ui, page);
}

/// The wizards and orbs of `run`, taken from the left of `area`: one picture for each, if that leaves `kept`.
pub fn reserves(ui: &mut Ui, area: &mut Rect, kept: f32, ruleset: &Ruleset, run: &Run) {
    let wizard = Subject::creature(&ruleset[run.terms.wizard(ruleset)], PLAYER);
    let most = if area.w - kept < area.h * 6.8 + 66. { 1 } else { 5 };
    for (subject, count) in [(wizard, run.wizards), (Subject::orb(1, false), run.orbs)] {
        let (side, shown) = (area.h, if (1..=most).contains(&count) { count } else { 1 });
        let row = area.cut_left(side * (0.4 + 0.6 * f32::from(shown)));
        for place in 0..shown {
            let square = Rect { x: row.x + side * 0.6 * f32::from(place), w: side, ..row };
            kit::figure(ui, subject, square, Pose::STILL.faded(if count == 0 { 0.3 } else { 1. }));
        }
        let style = LABEL.colour(if count == 0 { theme::MUTED } else { theme::CREAM });
        area.cut_left(ui.text(*area, &format!("×{count}"), style).w + 12.);
    }
}

/// The score, taken from the right of `area`.
pub fn score(ui: &mut Ui, area: &mut Rect, points: i64, style: TextStyle) {
    area.cut_right(ui.text(*area, &grouped(points), style.colour(theme::GOLD).right()).w + 8.);
    if ui.width("SCORE", CAPTION) <= area.w {
        area.cut_right(ui.text(*area, "SCORE", CAPTION.right()).w + 16.);
    }
}

/// What sets a run apart from the usual.
pub fn badges(active: &ActiveRun) -> Vec<(String, Color)> {
    let all = [
        (active.run_store.is_none(), "Practice", theme::VENOM),
        (active.run.terms.pace == Pace::Gentle, "Gentle", theme::GOOD),
        (active.run.modded, "Mods", theme::MAGIC),
    ];
    all.into_iter().filter(|&(is_so, ..)| is_so).map(|(_, word, colour)| (word.to_owned(), colour)).collect()
}

/// A mark for each of the last waves that fit: a gem if it was cleared, a skull if lost, and a ring if given up.
pub fn road(ui: &mut Ui, area: Rect, waves: &[WaveOutcome]) {
    let (across, down) = ((area.w / STRIDE).max(1.) as usize, (area.h / STRIDE).max(1.) as usize);
    for (index, outcome) in waves[waves.len().saturating_sub(across * down)..].iter().enumerate() {
        let centre = area.point() + (vec2((index % across) as f32, (index / across) as f32) + 0.5) * STRIDE;
        match outcome {
            WaveOutcome::Cleared => {
                ui.diamond(centre, vec2(8., 10.), theme::INK);
                ui.diamond(centre, vec2(6., 8.), theme::GOLD);
                ui.diamond(centre - vec2(0., 2.), vec2(2.5, 3.5), theme::CREAM);
            }
            WaveOutcome::Lost => ui.picture("icon_skull", Rect::around(centre, 20., 20.)),
            WaveOutcome::GivenUp => ui.ring(centre, vec2(6., 6.), 2., theme::MUTED),
        }
    }
}
