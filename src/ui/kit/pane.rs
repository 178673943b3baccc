//! Content that scrolls when it is taller than its room.

use super::flow::pour;
use super::{Ui, scroll, swipes};
use crate::ui::input::Key;
use crate::ui::paint::{Rect, RectExt, Tone, Vec2};
use crate::ui::theme;
use std::hash::Hash;

/// How far a notch of the wheel or an arrow scrolls.
const STEP: f32 = 60.;
/// How far a pane shows beyond its area, for shadows and the focus ring.
const BLEED: f32 = 4.;

#[derive(Clone, Copy, Debug)]
pub struct Pane {
    name: u64,
    /// The part of the screen that it shows in.
    pub view: Rect,
    pub offset: f32,
    /// How far it can scroll.
    pub hidden: f32,
    #[cfg(test)]
    pub is_covered: bool,
}

#[derive(Default)]
pub(super) struct Panes {
    pub drawn: Vec<Pane>,
    /// Those of the last run. One that is not drawn again is forgotten.
    before: Vec<Pane>,
    /// The one that is being drawn, and its number in this run.
    pub open: Option<(usize, Pane)>,
    /// What must be brought into view.
    wanted: Option<Rect>,
    /// Whether one has scrolled since it was drawn.
    pub have_moved: bool,
}

impl Panes {
    pub fn begin_run(&mut self) {
        (self.before, self.have_moved) = (std::mem::take(&mut self.drawn), false);
    }

    /// The part of `area` that is not scrolled out of view.
    pub fn showing(&self, area: Rect) -> Option<Rect> {
        self.open.map_or(Some(area), |(_, pane)| pane.view.intersect(area).filter(|part| part.h > BLEED))
    }

    pub fn is_scrolling(&self) -> bool {
        self.open.is_some_and(|(_, pane)| pane.hidden > 0.)
    }
}

/// Scrolls the pane that is being drawn as little as will show `area`.
pub fn reveal(ui: &mut Ui, area: Rect) {
    if ui.panes.open.is_some() && !ui.covered {
        ui.panes.wanted = Some(area);
    }
}

/// Shows a flow in `area`, with a bar just right of it if there is more. Its place is kept under `name`.
pub fn scrolled<T>(
    ui: &mut Ui,
    name: impl Hash,
    area: Rect,
    content: impl FnOnce(&mut Ui, &mut Rect) -> T,
) -> T {
    if ui.is_measuring {
        return pour(ui, area, content).0;
    }
    let name = super::fingerprint(name);
    let known = ui.panes.before.iter().rfind(|pane| pane.name == name);
    let (offset, hidden) = known.map_or((0., 0.), |pane| (pane.offset, pane.hidden));
    let pane = Pane {
        name,
        view: ui.panes.showing(area.inset(-BLEED, -BLEED)).unwrap_or_default(),
        offset,
        hidden,
        #[cfg(test)]
        is_covered: ui.covered,
    };
    let number = ui.panes.drawn.len();
    ui.panes.drawn.push(pane);
    let (outer, clip) = (ui.panes.open.replace((number, pane)), ui.clip(pane.view));
    let (result, height) = pour(ui, area.offset(Vec2::NEG_Y * offset), content);
    ui.panes.open = outer;
    let hidden = Some(height - area.h).filter(|hidden| *hidden > BLEED).unwrap_or(0.);
    shade_ends(ui, Pane { hidden, ..pane });
    ui.unclip(clip);

    let wanted = ui.panes.wanted.take();
    let mut to = offset;
    if hidden > 0. {
        to += wanted.map_or(0., |wanted| shortfall(area, wanted)) + steer(ui, number, area, offset, hidden);
        let dragged = scroll::bar(ui, area, area.h / height, offset / hidden, theme::EDGE);
        to = dragged.map_or(to, |share| share * hidden);
    }
    let to = to.clamp(0., hidden);
    ui.panes.have_moved |= to != offset;
    ui.panes.drawn[number] = Pane { offset: to, hidden, ..pane };
    result
}

/// How far to scroll so that `area` shows `wanted`, with a little of what is next to it.
fn shortfall(area: Rect, wanted: Rect) -> f32 {
    let wanted = wanted.inset(0., -((area.h - wanted.h) / 2.).clamp(0., 36.));
    (wanted.bottom() - area.bottom()).max(0.).min(wanted.y - area.y)
}

/// How far the player's input scrolls it. An arrow does so only when it has no widget to go to.
fn steer(ui: &mut Ui, number: usize, area: Rect, offset: f32, hidden: f32) -> f32 {
    let mut by = -STEP * ui.wheel(area.inset(-12., 0.)).map_or(0., f32::from);
    if swipes(ui, area.inset(-12., 0.)) {
        by -= ui.motion.y;
    }
    for (way, arrow, page, has_more) in
        [(-1., Key::Up, Key::PageUp, offset > 0.), (1., Key::Down, Key::PageDown, offset < hidden)]
    {
        if has_more && ui.navigable {
            if ui.pressed(page) {
                by += way * area.h * 0.85;
            } else if ui.focus.is_at_end_of(number, area, way) && ui.pressed(arrow) {
                by += way * STEP;
            }
        }
    }
    by
}

/// A shadow at each end that has more beyond it.
fn shade_ends(ui: &mut Ui, Pane { mut view, offset, hidden, .. }: Pane) {
    let (dark, clear) = (theme::NIGHT.faded(0.7), theme::NIGHT.faded(0.));
    if offset > 0. {
        ui.fade_down(view.cut_top(14.), dark, clear);
    }
    if offset < hidden {
        ui.fade_down(view.cut_bottom(14.), clear, dark);
    }
}
