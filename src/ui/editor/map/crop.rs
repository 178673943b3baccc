//! The part of a map that a zoom shows.

use crate::content::{FeatureEntry, MapRow, Position, Scenario};
use crate::ui::editor::zoom::Zoom;

/// The part of `map` that shows, as a map of its own.
pub fn crop(zoom: &Zoom, map: &Scenario) -> Scenario {
    let whole = map.position.size();
    let ([left, top], [width, height]) = (zoom.corner(whole), zoom.shown(whole));
    let shift = |at: &mut [u8; 2]| {
        *at = [at[0].wrapping_sub(left), at[1].wrapping_sub(top)];
        at[0] < width && at[1] < height
    };
    let part = |row: &MapRow| MapRow(row.0.iter().skip(left.into()).take(width.into()).copied().collect());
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
