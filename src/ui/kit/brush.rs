//! Painting on a grid of squares, by pointer or by keyboard.

use super::Ui;
use crate::rules::Square;
use crate::ui::input::{Button, Input, Key};
use crate::ui::paint::{Rect, RectExt, Vec2, vec2};
use crate::ui::{kit, theme};

#[derive(Default)]
pub struct Brush {
    /// Where it last was.
    at: Vec2,
    /// The button of the stroke being made. One that was pressed elsewhere makes none.
    stroke: Option<Button>,
    /// The square that the pointer or the keyboard is on.
    pub over: Option<Square>,
}

impl Brush {
    /// Marks its square in `area`, and returns the squares just touched. The right button and Backspace rub out.
    pub fn show(&mut self, ui: &mut Ui, area: Rect, side: f32) -> Option<(Button, Vec<Square>)> {
        let (focused, last) = (kit::focus_on(ui, area, false), (area.size() / side).round() - 1.);
        let pointed = ((ui.pointer - area.point()) / side).floor().min(last).max(Vec2::ZERO);
        let square = |at: Vec2| Square::new(at.x as i16, at.y as i16);
        let is_swipe = ui.input == Some(Input::Swipe) && ui.hovers(area);
        let pressed = ui.click(area).or(is_swipe.then_some(Button::Left));
        self.stroke = pressed.or(self.stroke.filter(|_| ui.held.is_some()));
        let from = if pressed.is_some() { pointed } else { self.at };
        if ui.hovers(area) && (pressed.is_some() || ui.motion != Vec2::ZERO) {
            self.at = pointed;
        }
        // A quick stroke passes over squares that the pointer was never seen on.
        let steps = (self.at - from).abs().max_element().max(1.);
        let path = (1..=steps as u16).map(|step| square(from.lerp(self.at, f32::from(step) / steps).round()));
        let mut touched = self
            .stroke
            .filter(|_| pressed.is_some() || from != self.at)
            .map(|button| (button, path.collect()));
        if focused && let Some(Input::Key { key, shift }) = ui.input {
            let (dx, dy) = key.direction().unwrap_or_default();
            self.at = (self.at + vec2(dx.into(), dy.into())).min(last).max(Vec2::ZERO);
            let button = match key {
                Key::SPACE | Key::Enter => Some(Button::Left),
                Key::Backspace => Some(Button::Right),
                _ => key.direction().filter(|_| shift).map(|_| Button::Left),
            };
            touched = button.map(|button| (button, vec![square(self.at)]));
            ui.input.take_if(|_| button.or(key.direction().map(|_| Button::Left)).is_some());
        }
        self.at = self.at.min(last);
        self.over = (ui.hovers(area) || (focused && ui.focus.shown)).then(|| square(self.at));
        if self.over.is_some() {
            let cell = Rect::around(area.point() + (self.at + 0.5) * side, side, side);
            ui.outline(cell.inset(-2., -2.), 3., 2., theme::GOLD);
        }
        touched
    }
}
