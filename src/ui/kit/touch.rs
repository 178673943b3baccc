//! What widgets ask about fingers: whether a tap is the second, and how far a swipe has gone.

use super::Ui;
use crate::ui::input::Input;
use crate::ui::paint::{Rect, Vec2};
use std::hash::Hash;

#[derive(Default)]
pub(super) struct Touch {
    /// What the latest tap previewed, and what the one before it did.
    previewed: Option<u64>,
    previewed_before: Option<u64>,
    swipe_start: Option<Vec2>,
}

impl Touch {
    pub fn begin_run(&mut self, input: Option<Input>, pointer: Vec2) {
        match input {
            Some(Input::Press(_)) => self.previewed_before = self.previewed.take(),
            Some(Input::Swipe) => (self.swipe_start, self.previewed) = (Some(pointer), None),
            Some(Input::Release) => self.swipe_start = None,
            _ => {}
        }
    }
}

/// The part of a row by which a finger has dragged a list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swipe(f32);

impl Swipe {
    /// The whole rows by which a finger has just dragged `area` down, or up if below zero.
    pub fn rows_down(&mut self, ui: &Ui, area: Rect, pitch: f32) -> isize {
        let dragged = self.0 + if swipes(ui, area) { ui.motion.y / pitch } else { 0. };
        self.0 = dragged.fract();
        dragged as isize
    }
}

/// Whether the click on `thing` is meant to act. A mouse has pointed first; a finger must tap it twice.
pub fn confirms(ui: &mut Ui, thing: impl Hash) -> bool {
    let thing = Some(super::fingerprint(thing));
    let is_meant = !ui.by_touch || ui.touch.previewed_before == thing;
    ui.touch.previewed = thing.filter(|_| !is_meant);
    is_meant
}

/// Whether a finger that came down in `area` is dragging.
pub fn swipes(ui: &Ui, area: Rect) -> bool {
    !ui.covered && ui.touch.swipe_start.is_some_and(|start| area.contains(start))
}
