//! The strip over the board that shows the wave, the reserves and the score.

use super::{ActiveRun, parts};
use crate::content::Gauntlet;
use crate::gauntlet::{Run, Tally};
use crate::rules::Board;
use crate::session::MatchState;
use crate::text::counted;
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{Color, Rect, RectExt};
use crate::ui::theme::{self, HEADING, NOTE};

pub struct Banner {
    /// As it was when the wave began.
    run: Run,
    badges: Vec<(String, Color)>,
    par: u32,
    /// For the kills of this wave.
    points: i64,
}

impl Banner {
    /// Any more, and the largest arena would not show whole in the smallest window.
    const HEIGHT: f32 = 39.;

    pub(super) fn new(active: &ActiveRun, par: u32) -> Banner {
        Banner { run: active.run.clone(), badges: parts::badges(active), par, points: 0 }
    }

    pub(super) fn count_kills(&mut self, tuning: &Gauntlet, state: &MatchState) {
        self.points = Tally::so_far(tuning, &self.run, state);
    }

    /// Takes its room from the top of `view`.
    pub fn draw(&self, ui: &mut Ui, view: &mut Rect, board: &Board) {
        let strip = view.cut_top(Banner::HEIGHT).cut_top(34.);
        ui.plate(strip, 7., theme::PANEL, theme::BORDER);
        let (mut area, style) = match strip.w < 480. {
            true => (strip.inset(8., 5.), HEADING.size(16.)),
            false => (strip.inset(12., 2.), HEADING),
        };
        area.cut_left(ui.text(area, &format!("Wave {}", self.run.wave()), style).w + style.size * 0.6);
        parts::reserves(ui, &mut area, parts::SCORE_WIDTH, board.ruleset(), &self.run);
        parts::score(ui, &mut area, i64::from(self.run.score) + self.points, style);
        let speed = match self.par.saturating_sub(board.round()) {
            0 => String::new(),
            spare => format!("Speed bonus: {}", counted(spare as usize, "round")),
        };
        let style = NOTE.size(13.).right();
        if ui.width(&speed, style) <= area.w {
            area.cut_right(ui.text(area, &speed, style).w + 8.);
        }
        kit::tags(ui, area, &self.badges);
    }
}
