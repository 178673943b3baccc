//! The turn clock: when it runs, how it warns, and what happens when it runs out.

use super::{Battle, Task};
use crate::rules::Command;
use crate::sound::Sound;
use crate::ui::app::Shared;
use crate::ui::kit::Ui;
use crate::ui::paint::{Area, Rect, Tone, vec2};
use crate::ui::scene::Layout;
use crate::ui::theme::{self, TITLE};

/// The last seconds of a turn, which are counted aloud.
const COUNTDOWN: f32 = 5.;
/// The autosave is never further behind the clock than this many seconds.
const SAVED_EVERY: f32 = 5.;

impl Battle {
    fn time_left(&self) -> Option<f32> {
        self.table.time_left().filter(|_| self.awaits_orders())
    }

    /// The menu, the help and the curtain need no mention, since no time passes here under them.
    pub(super) fn run_clock(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let is_asking = self.has_news() || !self.doubts.is_empty() || matches!(self.task, Task::Picking(_));
        if let Some(before) = self.time_left().filter(|_| !is_asking) {
            self.table.let_pass(ui.elapsed);
            let left = self.time_left().unwrap_or(before);
            let has_passed = |every: f32| (left / every).ceil() < (before / every).ceil();
            ui.lively |= left <= COUNTDOWN + 1.;
            if left <= 0. {
                shared
                    .notify(format!("{}’s time ran out.", self.table.seat(self.table.board().active()).name));
                ui.sound(Sound::Warning);
                self.give(&[Command::EndTurn]);
            } else if left <= COUNTDOWN && has_passed(1.) {
                ui.sound(Sound::Tick);
            } else if has_passed(SAVED_EVERY) {
                self.autosave();
            }
        }
        self.scene.time_left = self.time_left();
    }

    /// A fuse that burns down under the top strip, and at the last a count in the corner of the board.
    pub(super) fn draw_clock(&self, ui: &mut Ui, Layout { top, board, .. }: Layout) {
        let Some((left, whole)) = self.time_left().zip(self.table.start().clock) else { return };
        let colour = if left <= 2. * COUNTDOWN { theme::BLOOD } else { theme::GOLD };
        let fuse = Rect { y: top.bottom() - 2., w: top.w * left / f32::from(whole), h: 3., ..top };
        ui.fade_across(fuse, colour.faded(0.45), colour);
        ui.glow(vec2(fuse.right(), fuse.center().y), 14., colour);
        if left <= COUNTDOWN && !matches!(self.task, Task::Choosing(_)) {
            let centre = vec2(board.right() - 44., board.y + 44.);
            ui.glow(centre, 70., colour.faded(0.7 * left.fract()));
            ui.disc(centre, 32., colour);
            ui.disc(centre, 29., theme::NIGHT);
            ui.text(
                Rect::around(centre, 50., 50.),
                &left.ceil().to_string(),
                TITLE.size(40.).colour(theme::WHITE).centre(),
            );
        }
    }
}
