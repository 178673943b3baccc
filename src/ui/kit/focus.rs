//! Which widget the keyboard is on. Arrows go to the nearest in that direction, and Tab goes through them all.

use super::Ui;
use crate::ui::input::{Button, Input, Key};
use crate::ui::paint::{Rect, RectExt, Vec2, vec2};
use crate::ui::theme;

#[derive(Clone, Copy)]
struct Stop {
    area: Rect,
    /// The number of the pane that it scrolls in.
    pane: Option<usize>,
    /// The part of it that is not scrolled out of view.
    showing: Option<Rect>,
}

#[derive(Default)]
pub(super) struct Focus {
    /// The widgets of this run, in the order that they were drawn.
    stops: Vec<Stop>,
    /// The one that the screen starts on.
    first: Option<usize>,
    chosen: Option<usize>,
    /// The one that shows Enter as its key.
    entered: Option<usize>,
    /// Where it was when the last run ended, and how many stops there were.
    last: Option<(Stop, usize)>,
    /// Whether a key has just moved it, so that its pane must follow.
    has_moved: bool,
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
        // When other widgets come or go, it stays with the one that is in its place.
        let in_place = self.last.filter(|&(_, count)| count != stops.len()).and_then(|(was, _)| {
            stops.iter().position(|stop| stop.pane == was.pane && stop.area.contains(was.area.center()))
        });
        let current = in_place.or(self.chosen).or(first).unwrap_or(0).min(last);
        let next = match key {
            Some((Key::Tab, false)) => Some((current + 1) % stops.len()),
            Some((Key::Tab, true)) => Some((current + last) % stops.len()),
            Some((key, _)) => {
                key.direction().map(|(x, y)| nearest(&stops, current, vec2(x.into(), y.into())))
            }
            None => None,
        };
        self.shown |= next.is_some();
        self.has_moved = next.is_some() || (self.chosen.is_none() && self.shown);
        self.chosen = next.or(Some(current));
        self.last = self.chosen.map(|index| (stops[index], stops.len()));
    }

    /// Whether there is nowhere for it to go in this pane, up (−1) or down (1), within a page of what `view` shows.
    pub fn is_at_end_of(&self, pane: usize, view: Rect, way: f32) -> bool {
        let mut inside = self.stops.iter().filter(|stop| stop.pane == Some(pane));
        let reach = view.inset(0., -view.h * 0.7);
        match self.chosen.and_then(|index| self.stops.get(index)).filter(|here| here.pane == Some(pane)) {
            Some(here) => !inside
                .any(|stop| stop.area.overlaps(&reach) && is_ahead(here.area, stop.area, Vec2::Y * way)),
            None => !inside.any(|stop| stop.showing.is_some()),
        }
    }
}

fn is_ahead(here: Rect, there: Rect, way: Vec2) -> bool {
    (there.center() - here.center()).dot(way) >= ((there.size() + here.size()) / 2.).dot(way.abs()) - 2.
}

/// It goes through all of a pane before it leaves, and along a footer before it enters one, by what is in view.
fn nearest(stops: &[Stop], from: usize, way: Vec2) -> usize {
    let Stop { area: here, pane, .. } = stops[from];
    let cost = |stop: &Stop| {
        let there = if stop.pane == pane { stop.area } else { stop.showing? };
        let gap =
            ((there.center() - here.center()).abs() - (there.size() + here.size()) / 2.).max(Vec2::ZERO);
        let strays = stop.pane != pane && (pane.is_some() || (way.y == 0. && gap.y > 0.));
        is_ahead(here, there, way).then(|| {
            gap.dot(way.abs())
                + 3. * gap.dot(way.perp().abs())
                + 0.01 * there.center().distance(here.center())
                + if strays { 10_000. } else { 0. }
        })
    };
    let costs = stops.iter().enumerate().filter_map(|(index, stop)| Some((cost(stop)?, index)));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(from, |(_, index)| index)
}

/// Makes `area` a stop for the keyboard, and says whether the focus is on it.
pub fn focus_on(ui: &mut Ui, area: Rect, first: bool) -> bool {
    #[cfg(test)]
    ui.note_target(area);
    if ui.covered || !ui.navigable {
        return false;
    }
    let index = ui.focus.stops.len();
    let (pane, showing) = (ui.panes.open.map(|(number, _)| number), ui.panes.showing(area));
    ui.focus.stops.push(Stop { area, pane, showing });
    if first {
        ui.focus.first.get_or_insert(index);
    }
    if ui.hovers(area) && matches!(ui.input, Some(Input::Press(_))) {
        (ui.focus.chosen, ui.focus.last) = (Some(index), None);
    }
    let focused = ui.focus.chosen == Some(index);
    if focused && ui.focus.has_moved {
        super::reveal(ui, area);
    }
    if focused && ui.focus.shown {
        ui.identify("focus", area);
        ui.outline(area.inset(-3., -3.), 10., 2., theme::WHITE);
    }
    focused
}

/// Whether the ring is on `area`, or the pointer while there is no ring.
pub fn points_at(ui: &Ui, area: Rect) -> bool {
    match ui.focus.last.filter(|_| ui.focus.shown && !ui.covered) {
        Some((stop, _)) => area.contains(stop.area.center()),
        None => ui.hovers(area),
    }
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
