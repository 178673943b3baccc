//! Immediate-mode widgets. A screen is run once for each input and once more to be shown, so that nothing a
//! quick player does is merged or lost.

mod brush;
mod buttons;
mod cards;
mod caret;
mod dialog;
mod fields;
mod flow;
mod focus;
mod frames;
mod gallery;
mod map_preview;
pub mod pad;
mod pane;
mod scroll;
mod spread;
mod text_field;
mod touch;

pub use brush::Brush;
pub use buttons::{
    Control, Emphasis, after, answers, button, button_face, carousel, choice, key_cap, key_width, link,
    switch, way_out,
};
pub use cards::{Stat, Subject, figure, portrait};
pub use dialog::Dialog;
pub use fields::{steady_button, stepper, swatch};
pub use flow::{
    GAP, boxed, button_line, buttons, columns, grid, heading, labelled, options, rich_words, row, words,
    wrapped,
};
pub use focus::{activated, points_at};
pub use frames::{
    alignment_disc, caption, footnote, list_row, panel, pip, sheet, tags, toast, well, yin_yang,
};
pub use gallery::{Gallery, Picked};
pub use map_preview::map_preview;
pub use pane::{reveal, scrolled};
pub use scroll::Scroll;
pub use spread::{ends, growing_box, illustrated, line, passage, spread, with_buttons};
pub use text_field::{text_box, text_field};
pub use touch::{Swipe, confirms, swipes};

use super::input::{Button, Input, Key};
use super::paint::{Canvas, Rect, Vec2};
use crate::content::Drawings;
use crate::sound::Sound;
use focus::{Focus, focus_on, offer_enter};
use pane::Panes;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Deref, DerefMut};
use text_field::Typing;
use touch::Touch;

pub struct Ui {
    canvas: Canvas,
    /// The input of this run, until something takes it.
    input: Option<Input>,
    pointer: Vec2,
    /// How far the pointer has moved since the last run.
    motion: Vec2,
    held: Option<Button>,
    /// Whether the latest press was the second of a double click.
    is_double_click: bool,
    /// Whether the pointer is a finger, which cannot point without pressing.
    by_touch: bool,
    touch: Touch,
    pub pad: pad::Pad,
    /// Seconds, for flicker and shimmer. It stands still when motion is reduced.
    clock: f32,
    /// The true length of this frame in seconds, which an animation may be given less of.
    elapsed: f32,
    /// Whether what is being drawn lies under something else, and so takes no input.
    covered: bool,
    /// Whether keys go to the widgets. On the board they give orders instead.
    navigable: bool,
    focus: Focus,
    panes: Panes,
    /// Whether what is being run is only being measured.
    is_measuring: bool,
    /// Whatever can be pressed in this run, and whether it is in a pane.
    #[cfg(test)]
    pub targets: Vec<(Rect, bool)>,
    /// Those of this run that have an id and are not covered.
    widgets: Vec<(String, Rect)>,
    /// All that has been said in this run about which stage it is.
    stage: DefaultHasher,
    /// How many seconds the player needs to notice a change that they did not ask for.
    ignoring: f32,
    sounds: Vec<Sound>,
    /// Set by anything that is moving, to ask for a full frame rate.
    lively: bool,
    /// Set while keys are wanted as they are, so that `!` and `Q` do not quit.
    wants_keys: bool,
    #[cfg(test)]
    pub written_beneath: Vec<String>,
    typing: Typing,
}

/// Stands for `thing` from one run to the next.
fn fingerprint(thing: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    thing.hash(&mut hasher);
    hasher.finish()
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
            is_double_click: false,
            by_touch: false,
            touch: Touch::default(),
            pad: pad::Pad::default(),
            clock: 0.,
            elapsed: 0.,
            covered: false,
            navigable: true,
            focus: Focus::default(),
            panes: Panes::default(),
            is_measuring: false,
            #[cfg(test)]
            targets: Vec::new(),
            widgets: Vec::new(),
            stage: DefaultHasher::new(),
            ignoring: 0.,
            sounds: Vec::new(),
            lively: false,
            wants_keys: false,
            #[cfg(test)]
            written_beneath: Vec::new(),
            typing: Typing::default(),
        }
    }

    pub fn begin_frame(&mut self, elapsed: f32) {
        (self.lively, self.elapsed) = (false, elapsed);
    }

    pub fn advance_animation(&mut self, seconds: f32) {
        // Starting again now and then keeps the clock's precision.
        self.clock = (self.clock + seconds) % 3600.;
    }

    pub fn move_pointer(&mut self, to: Vec2) {
        self.motion += to - std::mem::replace(&mut self.pointer, to);
    }

    pub fn begin_run(&mut self, input: Option<Input>) {
        self.focus.begin_run(!self.wants_keys && matches!(input, Some(Input::Key { key: Key::Enter, .. })));
        (self.input, self.navigable, self.wants_keys) = (input, true, false);
        self.typing.begin_run();
        self.panes.begin_run();
        self.widgets.clear();
        #[cfg(test)]
        self.targets.clear();
        #[cfg(test)]
        self.written_beneath.clear();
        self.stage = DefaultHasher::new();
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
        let (written, lettered) = (self.written.len(), self.lettering.len());
        draw(self);
        #[cfg(test)]
        self.lettering.truncate(lettered);
        #[cfg(test)]
        self.written_beneath.extend(self.canvas.written.drain(written..).map(|(_, text)| text));
        (self.covered, self.input, self.navigable) = (covered, input, true);
    }

    /// The height that `content` takes from a flow of `width`. It is given no input, and draws nothing.
    pub fn measure<T>(&mut self, width: f32, content: impl FnOnce(&mut Ui, &mut Rect) -> T) -> f32 {
        let before = (self.is_measuring, self.is_dry, self.navigable);
        #[cfg(test)]
        let written = self.written_beneath.len();
        (self.is_measuring, self.canvas.is_dry) = (true, true);
        let mut height = 0.;
        self.beneath(|ui| height = flow::pour(ui, Rect::new(0., 0., width, 0.), content).1);
        #[cfg(test)]
        self.written_beneath.truncate(written);
        (self.is_measuring, self.canvas.is_dry, self.navigable) = before;
        height
    }

    /// Draws something whose text and targets zoom with it, such as the board.
    pub fn pictorial<T>(&mut self, draw: impl FnOnce(&mut Ui) -> T) -> T {
        let before = std::mem::replace(&mut self.is_pictorial, true);
        let result = draw(self);
        self.is_pictorial = before;
        result
    }

    /// Whether a pane has scrolled since it was drawn, so that the screen must be run again.
    pub fn has_scrolled(&self) -> bool {
        self.panes.have_moved
    }

    #[cfg(test)]
    pub fn panes(&mut self) -> &mut [pane::Pane] {
        &mut self.panes.drawn
    }

    #[cfg(test)]
    fn note_target(&mut self, area: Rect) {
        if !self.covered && !self.is_pictorial {
            self.targets.push((area, self.panes.open.is_some()));
        }
    }

    pub fn input(&self) -> Option<Input> {
        self.input
    }

    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    pub fn held(&self) -> Option<Button> {
        self.held
    }

    pub fn by_touch(&self) -> bool {
        self.by_touch
    }

    pub fn animation_time(&self) -> f32 {
        self.clock
    }

    pub fn elapsed(&self) -> f32 {
        self.elapsed
    }

    pub fn is_lively(&self) -> bool {
        self.lively
    }

    pub fn wants_keys(&self) -> bool {
        self.wants_keys
    }

    /// The text that has the keyboard.
    pub fn typed(&self) -> Option<&str> {
        self.typing.text()
    }

    pub fn copy(&mut self, text: String) {
        self.typing.copied = Some(text);
    }

    /// What has been copied or cut since the last call.
    pub fn take_copied(&mut self) -> Option<String> {
        self.typing.copied.take()
    }

    pub fn set_double_click(&mut self, is_double_click: bool) {
        self.is_double_click = is_double_click;
    }

    pub fn set_by_touch(&mut self, by_touch: bool) {
        self.by_touch = by_touch;
    }

    pub fn set_navigable(&mut self, navigable: bool) {
        self.navigable = navigable;
    }

    pub fn set_wants_keys(&mut self, wants_keys: bool) {
        self.wants_keys = wants_keys;
    }

    pub fn keep_lively(&mut self, is_moving: bool) {
        self.lively |= is_moving;
    }

    pub fn drop_input(&mut self) {
        self.input = None;
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    /// Says that the widget with this id is on `area`.
    pub fn identify(&mut self, id: &str, area: Rect) {
        let showing = self.panes.showing(area).filter(|_| !self.covered);
        self.widgets.extend(showing.map(|area| (id.to_owned(), area)));
    }

    pub fn widgets(&self) -> &[(String, Rect)] {
        &self.widgets
    }

    /// Names a part of the stage. Once that changes, a doubled or held press is not let in.
    pub fn showing(&mut self, part: impl Hash) {
        part.hash(&mut self.stage);
    }

    pub fn stage(&self) -> u64 {
        self.stage.finish()
    }

    /// Says that the stage has changed by itself, so that presses in the next `seconds` were meant for the last one.
    pub fn ignore_presses(&mut self, seconds: f32) {
        self.ignoring = self.ignoring.max(seconds);
    }

    pub fn take_ignoring(&mut self) -> f32 {
        std::mem::take(&mut self.ignoring)
    }

    pub fn is_covered(&self) -> bool {
        self.covered
    }

    pub fn sound(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    pub fn hovers(&self, area: Rect) -> bool {
        !self.covered && self.panes.showing(area).is_some_and(|area| area.contains(self.pointer))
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
        #[cfg(test)]
        self.note_target(area);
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
