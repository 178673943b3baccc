//! How the turn clock is seen and heard.

use super::selection::Situation;
use crate::sound::Sound;
use crate::ui::kit::Ui;
use crate::ui::paint::{Rect, RectExt, Tone, vec2};
use crate::ui::scene::Layout;
use crate::ui::theme::{self, TITLE};

/// The last seconds of a turn, which are counted aloud.
const COUNTDOWN: f32 = 5.;

pub fn is_urgent(time_left: Option<f32>) -> bool {
    time_left.is_some_and(|left| left <= COUNTDOWN + 1.)
}

pub fn count_aloud(ui: &mut Ui, before: Option<f32>, now: Option<f32>) {
    if before.zip(now).is_some_and(|(before, now)| now <= COUNTDOWN && now.ceil() < before.ceil()) {
        ui.sound(Sound::Tick);
    }
}

/// A fuse that burns down under the top strip, and at the last a count in the corner of the board.
pub fn draw(ui: &mut Ui, Layout { top, board, .. }: Layout, now: Situation) {
    let Some((left, whole)) = now.time_left().zip(now.known.turn_seconds) else { return };
    let colour = if left <= 2. * COUNTDOWN { theme::BLOOD } else { theme::GOLD };
    let fuse = Rect { y: top.bottom() - 2., w: top.w * left / f32::from(whole), h: 3., ..top };
    ui.fade_across(fuse, colour.faded(0.45), colour);
    ui.glow(vec2(fuse.right(), fuse.center().y), 14., colour);
    if left <= COUNTDOWN {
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
