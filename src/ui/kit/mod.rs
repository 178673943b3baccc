//! Immediate-mode widgets. A screen is run once for each input and once more to be shown, so that nothing a
//! quick player does is merged or lost.

mod brush;
mod buttons;
mod cards;
mod fields;
mod focus;
mod frames;
mod gallery;
mod plan;
mod scroll;
mod touch;

pub use brush::Brush;
pub use buttons::{Control, Emphasis, after};
pub use cards::{Stat, Subject};
pub use gallery::{Gallery, Picked};
pub use scroll::Scroll;
pub use touch::Swipe;

use super::input::{Button, Input, Key};
use super::paint::{Canvas, Rect, Vec2};
use crate::content::Drawings;
use crate::sound::Sound;
use focus::Focus;
use std::ops::{Deref, DerefMut};
use touch::Touch;

pub struct Ui {
    canvas: Canvas,
    /// The input of this run, until something takes it.
    pub input: Option<Input>,
    pub pointer: Vec2,
    /// How far the pointer has moved since the last run.
    pub motion: Vec2,
    pub held: Option<Button>,
    /// Whether the pointer is a finger, which cannot point without pressing.
    pub by_touch: bool,
    touch: Touch,
    /// Seconds, for flicker and shimmer. It stands still when motion is reduced.
    pub clock: f32,
    /// The true length of this frame in seconds, which an animation may be given less of.
    pub elapsed: f32,
    /// Whether what is being drawn lies under something else, and so takes no input.
    covered: bool,
    /// Whether keys go to the widgets. On the board they give orders instead.
    pub navigable: bool,
    focus: Focus,
    pub sounds: Vec<Sound>,
    /// Set by anything that is moving, to ask for a full frame rate.
    pub lively: bool,
    /// Set while keys are wanted as they are, so that `!` and `Q` do not quit.
    pub typing: bool,
}

impl Deref for Ui {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Ui {
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}

impl Ui {
    pub fn new(drawings: Drawings) -> Ui {
        Ui {
            canvas: Canvas::new(drawings),
            input: None,
            pointer: Vec2::splat(-1.),
            motion: Vec2::ZERO,
            held: None,
            by_touch: false,
            touch: Touch::default(),
            clock: 0.,
            elapsed: 0.,
            covered: false,
            navigable: true,
            focus: Focus::default(),
            sounds: Vec::new(),
            lively: false,
            typing: false,
        }
    }

    pub fn begin_run(&mut self, input: Option<Input>) {
        self.focus.begin_run(!self.typing && matches!(input, Some(Input::Key { key: Key::Enter, .. })));
        (self.input, self.navigable, self.typing) = (input, true, false);
        self.touch.begin_run(input, self.pointer);
        match input {
            Some(Input::Swipe) => self.held = Some(Button::Left),
            Some(Input::Press(button)) => (self.held, self.focus.shown) = (Some(button), false),
            Some(Input::Release) => self.held = None,
            _ => {}
        }
    }

    /// A key that nothing took moves the focus.
    pub fn end_run(&mut self) {
        let key =
            if let Some(Input::Key { key, shift }) = self.input.take() { Some((key, shift)) } else { None };
        self.focus.end_run(key);
        self.motion = Vec2::ZERO;
    }

    /// Lets a new screen start from its own first choice.
    pub fn reset_focus(&mut self) {
        self.focus.reset();
    }

    /// Draws something that another thing will be drawn over.
    pub fn beneath(&mut self, draw: impl FnOnce(&mut Ui)) {
        let (covered, input) = (std::mem::replace(&mut self.covered, true), self.input.take());
        #[cfg(test)]
        let written = self.written.len();
        draw(self);
        #[cfg(test)]
        self.written.truncate(written);
        (self.covered, self.input, self.navigable) = (covered, input, true);
    }

    pub fn is_covered(&self) -> bool {
        self.covered
    }

    pub fn sound(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    pub fn hovers(&self, area: Rect) -> bool {
        !self.covered && area.contains(self.pointer)
    }

    /// Takes the input if `pick` makes something of it.
    pub fn take<T>(&mut self, pick: impl FnOnce(Input) -> Option<T>) -> Option<T> {
        let picked = pick(self.input?)?;
        self.input = None;
        Some(picked)
    }

    pub fn pressed(&mut self, wanted: Key) -> bool {
        self.take(|input| matches!(input, Input::Key { key, .. } if key.lower_case() == wanted).then_some(()))
            .is_some()
    }

    pub fn click(&mut self, area: Rect) -> Option<Button> {
        let inside = self.hovers(area);
        self.take(
            |input| if let (Input::Press(button), true) = (input, inside) { Some(button) } else { None },
        )
    }

    pub fn wheel(&mut self, area: Rect) -> Option<i8> {
        let inside = self.hovers(area);
        self.take(|input| if let (Input::Wheel(turn), true) = (input, inside) { Some(turn) } else { None })
    }
}
