//! A closer look at a part of a large map.

use crate::content::{FeatureEntry, MapRow, Position, Scenario};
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

    /// The top left square that shows.
    pub fn corner(&self, whole: [u8; 2]) -> [u8; 2] {
        let size = Zoom::size(self.level, whole);
        [0, 1].map(|axis| self.centre[axis].saturating_sub(size[axis] / 2).min(whole[axis] - size[axis]))
    }

    /// The part of `map` that shows, as a map of its own.
    pub fn crop(&self, map: &Scenario) -> Scenario {
        let whole = map.position.size();
        let ([left, top], [width, height]) = (self.corner(whole), Zoom::size(self.level, whole));
        let shift = |at: &mut [u8; 2]| {
            *at = [at[0].wrapping_sub(left), at[1].wrapping_sub(top)];
            at[0] < width && at[1] < height
        };
        let part =
            |row: &MapRow| MapRow(row.0.iter().skip(left.into()).take(width.into()).copied().collect());
        let rows = map.position.map.iter().skip(top.into()).take(height.into()).map(part).collect();
        let mut position = Position { map: rows, ..map.position.clone() };
        position.pieces.retain_mut(|piece| shift(&mut piece.at));
        position.items.retain_mut(|lying| shift(&mut lying.at));
        position.features.retain_mut(|feature| {
            use FeatureEntry::{Fire, Mirkwood, Orb, Shade, Terrain, Tree};
            let (Tree { at, .. }
            | Orb { at, .. }
            | Shade { at, .. }
            | Mirkwood { at, .. }
            | Fire { at, .. }
            | Terrain { at, .. }) = feature;
            shift(at)
        });
        position.into()
    }

    /// Its buttons, in `strip`. The wheel over `plan` zooms too, towards the square that it is `over`.
    pub fn steer(&mut self, ui: &mut Ui, strip: Rect, plan: Rect, whole: [u8; 2], over: Option<[u8; 2]>) {
        let (corner, size) = (self.corner(whole), Zoom::size(self.level, whole));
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
        let can_close_in = Zoom::size(self.level + 1, whole) != size;
        let (out, closer) = (button("−", "zoom_out", self.level > 0), button("+", "zoom_in", can_close_in));
        let turn = ui.wheel(plan).unwrap_or(0);
        if out || turn < 0 {
            self.level = self.level.saturating_sub(1);
        } else if can_close_in && (closer || turn > 0) {
            self.level += 1;
            self.centre = over.filter(|_| turn > 0).unwrap_or(self.centre);
        }
    }
}
