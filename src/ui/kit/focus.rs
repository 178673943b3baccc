//! Which widget the keyboard is on. Arrows go to the nearest in that direction, and Tab goes through them all.

use super::Ui;
use crate::ui::input::{Button, Input, Key};
use crate::ui::paint::{Rect, RectExt, Vec2, vec2};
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

/// Makes `area` a stop for the keyboard, and says whether the focus is on it.
pub fn focus_on(ui: &mut Ui, area: Rect, first: bool) -> bool {
    if ui.covered || !ui.navigable {
        return false;
    }
    let index = ui.focus.stops.len();
    ui.focus.stops.push(area);
    if first {
        ui.focus.first.get_or_insert(index);
    }
    if ui.hovers(area) && matches!(ui.input, Some(Input::Press(_))) {
        ui.focus.chosen = Some(index);
    }
    let focused = ui.focus.chosen == Some(index);
    if focused && ui.focus.shown {
        ui.outline(area.inset(-3., -3.), 10., 2., theme::WHITE);
    }
    focused
}

/// Says that the next stop shows Enter as its key.
pub fn offer_enter(ui: &mut Ui) {
    if !ui.covered && ui.navigable {
        ui.focus.entered = Some(ui.focus.stops.len());
    }
}

/// Whether `area` was clicked, or chosen from the keyboard. Space needs the ring to show what it would press.
pub fn activated(ui: &mut Ui, area: Rect, first: bool) -> bool {
    let focused = focus_on(ui, area, first);
    let chosen = ui.click(area) == Some(Button::Left)
        || (focused && (ui.pressed(Key::Enter) || (ui.focus.shown && ui.pressed(Key::SPACE))));
    if chosen {
        ui.sound(crate::sound::Sound::Click);
    }
    chosen
}
