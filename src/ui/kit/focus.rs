//! Which widget the keyboard is on. Arrows go to the nearest in that direction, and Tab goes through them all.

use super::Ui;
use crate::ui::input::{Button, Input, Key};
use crate::ui::paint::{Area, Rect, Vec2, vec2};
use crate::ui::theme;

#[derive(Default)]
pub(super) struct Focus {
    /// The widgets of this run, in the order that they were drawn.
    stops: Vec<Rect>,
    /// The one that the screen starts on.
    first: Option<usize>,
    chosen: Option<usize>,
    /// The one that shows Enter as its key.
    entered: Option<usize>,
    /// The ring is hidden from those who use the mouse.
    pub shown: bool,
}

impl Focus {
    pub fn reset(&mut self) {
        *self = Focus { shown: self.shown, ..Focus::default() };
    }

    /// With no ring to say otherwise, Enter goes to the button that shows it, not to whatever was last clicked.
    pub fn begin_run(&mut self, is_enter: bool) {
        self.chosen = self.entered.take().filter(|_| is_enter && !self.shown).or(self.chosen);
    }

    pub fn end_run(&mut self, key: Option<(Key, bool)>) {
        let (stops, first) = (std::mem::take(&mut self.stops), self.first.take());
        let Some(last) = stops.len().checked_sub(1) else { return };
        let current = self.chosen.or(first).unwrap_or(0).min(last);
        let next = match key {
            Some((Key::Tab, false)) => Some((current + 1) % stops.len()),
            Some((Key::Tab, true)) => Some((current + last) % stops.len()),
            Some((key, _)) => {
                key.direction().map(|(x, y)| nearest(&stops, current, vec2(x.into(), y.into())))
            }
            None => None,
        };
        self.shown |= next.is_some();
        self.chosen = next.or(Some(current));
    }
}

fn nearest(stops: &[Rect], from: usize, way: Vec2) -> usize {
    let here = stops[from];
    let cost = |there: &Rect| {
        let gap =
            ((there.center() - here.center()).abs() - (there.size() + here.size()) / 2.).max(Vec2::ZERO);
        let ahead = (there.center() - here.center()).dot(way)
            >= ((there.size() + here.size()) / 2.).dot(way.abs()) - 2.;
        ahead.then(|| {
            gap.dot(way.abs())
                + 3. * gap.dot(way.perp().abs())
                + 0.01 * there.center().distance(here.center())
        })
    };
    let costs = stops.iter().enumerate().filter_map(|(index, stop)| Some((cost(stop)?, index)));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(from, |(_, index)| index)
}

impl Ui {
    /// Makes `area` a stop for the keyboard, and says whether the focus is on it.
    pub(super) fn focus_on(&mut self, area: Rect, first: bool) -> bool {
        if self.covered || !self.navigable {
            return false;
        }
        let index = self.focus.stops.len();
        self.focus.stops.push(area);
        if first {
            self.focus.first.get_or_insert(index);
        }
        if self.hovers(area) && matches!(self.input, Some(Input::Press(_))) {
            self.focus.chosen = Some(index);
        }
        let focused = self.focus.chosen == Some(index);
        if focused && self.focus.shown {
            self.outline(area.inset(-3., -3.), 10., 2., theme::WHITE);
        }
        focused
    }

    /// Says that the next stop shows Enter as its key.
    pub(super) fn offer_enter(&mut self) {
        if !self.covered && self.navigable {
            self.focus.entered = Some(self.focus.stops.len());
        }
    }

    /// Whether `area` was clicked, or chosen from the keyboard.
    pub fn activated(&mut self, area: Rect, first: bool) -> bool {
        let focused = self.focus_on(area, first);
        let chosen = self.click(area) == Some(Button::Left)
            || (focused && (self.pressed(Key::Enter) || self.pressed(Key::SPACE)));
        if chosen {
            self.sound(crate::sound::Sound::Click);
        }
        chosen
    }
}
