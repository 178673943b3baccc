//! What several of the Gauntlet's screens draw.

use super::ActiveRun;
use crate::content::{Colour, Ruleset};
use crate::gauntlet::{Pace, Run, WaveOutcome, grouped};
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, vec2};
use crate::ui::screens::backdrop;
use crate::ui::theme::{self, CAPTION, HEADING, LABEL};

pub const PLAYER: Colour = Colour::Azure;
pub const HORDE: Colour = Colour::Flame;
pub const VILLAGERS: Colour = Colour::Sun;

/// A titled sheet under the night sky. Returns the room inside, and a strip at its foot for buttons.
pub fn open_sheet(ui: &mut Ui, title: &str) -> (Rect, Rect) {
    backdrop::draw(ui);
    let screen = ui.screen();
    let mut area = kit::sheet(ui, screen.centred(980., (screen.h - 16.).min(660.)), title);
    let footer = area.cut_bottom(44.);
    area.cut_bottom(10.);
    (area, footer)
}

/// The button at the left of `footer` that Esc presses too.
pub fn way_out(ui: &mut Ui, footer: &mut Rect, label: &str) -> bool {
    kit::way_out(ui, footer.cut_left(130.), Control::new(label).id("leave"))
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

/// The wizards and orbs of `run`, taken from the left of `area`: one picture for each, or a number if they are many.
pub fn reserves(ui: &mut Ui, area: &mut Rect, ruleset: &Ruleset, run: &Run) {
    let wizard = Subject::creature(&ruleset[run.terms.wizard(ruleset)], PLAYER);
    for (subject, count) in [(wizard, run.wizards), (Subject::orb(1, false), run.orbs)] {
        let (side, shown) = (area.h, if (1..=5).contains(&count) { count } else { 1 });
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
pub fn score(ui: &mut Ui, area: &mut Rect, points: i64) {
    area.cut_right(ui.text(*area, &grouped(points), HEADING.colour(theme::GOLD).right()).w + 8.);
    area.cut_right(ui.text(*area, "SCORE", CAPTION.right()).w + 16.);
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
    const PITCH: f32 = 22.;
    let (across, down) = ((area.w / PITCH).max(1.) as usize, (area.h / PITCH).max(1.) as usize);
    for (index, outcome) in waves[waves.len().saturating_sub(across * down)..].iter().enumerate() {
        let centre = area.point() + (vec2((index % across) as f32, (index / across) as f32) + 0.5) * PITCH;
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
