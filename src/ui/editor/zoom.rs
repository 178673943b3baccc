//! A closer look at a part of a grid: a map, or a painting.

use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};

/// The fewest squares across that it shows.
const CLOSEST: u8 = 9;

#[derive(Default)]
pub struct Zoom {
    /// How many times it has been brought closer.
    level: u8,
    /// The square in the middle.
    centre: [u8; 2],
}

impl Zoom {
    fn size(level: u8, whole: [u8; 2]) -> [u8; 2] {
        let across = (0..level).fold(whole[0].max(whole[1]), |across, _| (across * 2 / 3).max(CLOSEST));
        whole.map(|length| length.min(across))
    }

    /// How many squares show, across and down.
    pub fn shown(&self, whole: [u8; 2]) -> [u8; 2] {
        Zoom::size(self.level, whole)
    }

    /// The top left square that shows.
    pub fn corner(&self, whole: [u8; 2]) -> [u8; 2] {
        let size = self.shown(whole);
        [0, 1].map(|axis| self.centre[axis].saturating_sub(size[axis] / 2).min(whole[axis] - size[axis]))
    }

    /// The width that its buttons need.
    pub fn width(ui: &Ui) -> f32 {
        6. * ui.target(31.) + 20.
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, strip: Rect, whole: [u8; 2]) {
        let (corner, size) = (self.corner(whole), self.shown(whole));
        self.centre = [0, 1].map(|axis| corner[axis] + size[axis] / 2);
        let mut places = strip.columns(6, 4.);
        let mut button = |label, id, enabled| {
            places
                .next()
                .is_some_and(|place| kit::steady_button(ui, place, Control::new(label).id(id), enabled))
        };
        for (label, id, axis, way) in
            [("←", "left", 0, -1), ("↑", "up", 1, -1), ("↓", "down", 1, 1), ("→", "right", 0, 1)]
        {
            let has_more = if way < 0 { corner[axis] > 0 } else { corner[axis] + size[axis] < whole[axis] };
            if button(label, id, has_more) {
                self.centre[axis] =
                    self.centre[axis].saturating_add_signed(way * (size[axis] / 3).max(1) as i8);
            }
        }
        let out = button("−", "zoom_out", self.level > 0);
        let closer = button("+", "zoom_in", self.can_close_in(whole));
        self.level = self.level + u8::from(closer) - u8::from(out);
    }

    /// The wheel or a pinch on `area` zooms too, towards the square that it is `over`.
    pub fn take_wheel(&mut self, ui: &mut Ui, area: Rect, whole: [u8; 2], over: Option<[u8; 2]>) {
        match ui.wheel(area).map(i8::signum) {
            Some(-1) => self.level = self.level.saturating_sub(1),
            Some(1) if self.can_close_in(whole) => {
                (self.level, self.centre) = (self.level + 1, over.unwrap_or(self.centre))
            }
            _ => {}
        }
    }

    fn can_close_in(&self, whole: [u8; 2]) -> bool {
        Zoom::size(self.level + 1, whole) != self.shown(whole)
    }
}
