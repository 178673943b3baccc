//! Floor, walls, grass and chasms, in the patterns and colours that a place chooses. Each comes in numbered variants,
//! so that no repeat shows.

mod chasms;
mod floors;
mod pen;
mod plants;
mod walls;

use crate::content::{Tiles, WallPattern};
use pen::Pen;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scenery {
    /// The variants join up, if they are laid as [`Scenery::floor`] has them.
    Floor(u8),
    /// `face` is for a wall whose front shows, because there is none below it.
    Wall {
        variant: u8,
        face: bool,
    },
    /// The green under grass.
    Turf(u8),
    Tufts(u8),
    /// The broken side of the floor, above the void.
    Cliff(u8),
    /// A hole in the floor. `brinks` says where there is floor beside it.
    Chasm {
        variant: u8,
        brinks: [bool; 4],
    },
    /// What a square about to fall is marked with.
    Cracks(u8),
}

impl Scenery {
    /// In squares.
    const OVERFLOW: f32 = 0.125;
    /// The way to each of a chasm's brinks.
    const BRINKS: [(i16, i16); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

    pub fn floor(x: i16, y: i16) -> Scenery {
        Scenery::Floor(pen::woven_variant(x, y, floors::PERIOD))
    }

    /// `is_brink` is asked of the way to each square beside it.
    pub fn chasm(x: i16, y: i16, is_brink: impl Fn((i16, i16)) -> bool) -> Scenery {
        Scenery::Chasm {
            variant: pen::woven_variant(x, y, chasms::PERIOD),
            brinks: Scenery::BRINKS.map(is_brink),
        }
    }

    /// How far it reaches past its square each way, in squares.
    pub fn overflow(self, tiles: &Tiles) -> f32 {
        match self {
            Scenery::Turf(_) | Scenery::Tufts(_) => Scenery::OVERFLOW,
            Scenery::Wall { .. } if !self.hides_floor(tiles) => Scenery::OVERFLOW,
            _ => 0.,
        }
    }

    /// Whether it covers its whole square, so that nothing need be drawn beneath.
    pub fn hides_floor(self, tiles: &Tiles) -> bool {
        match self {
            Scenery::Wall { .. } => tiles.wall.pattern == WallPattern::Masonry,
            Scenery::Turf(_) => true,
            Scenery::Chasm { brinks, .. } => brinks == [false; 4],
            _ => false,
        }
    }

    pub(super) fn svg(self, tiles: &Tiles) -> String {
        let (Scenery::Floor(variant)
        | Scenery::Wall { variant, .. }
        | Scenery::Turf(variant)
        | Scenery::Tufts(variant)
        | Scenery::Cliff(variant)
        | Scenery::Chasm { variant, .. }
        | Scenery::Cracks(variant)) = self;
        let pen = &mut Pen::new(variant);
        match self {
            Scenery::Floor(_) => floors::floor(pen, tiles.floor),
            Scenery::Wall { face, .. } => walls::wall(pen, tiles.wall, face),
            Scenery::Turf(_) => plants::turf(pen, tiles.grass),
            Scenery::Tufts(_) => plants::tufts(pen, tiles.grass),
            Scenery::Cliff(_) => chasms::cliff(pen, tiles.floor.colour),
            Scenery::Chasm { brinks, .. } => chasms::chasm(pen, tiles, brinks),
            Scenery::Cracks(_) => chasms::cracks(pen),
        }
        pen.finish(self.overflow(tiles))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::Picture;
    use crate::content::{Content, Drawings};

    /// The colour of its middle, from so far off that no detail shows, and whether it is opaque all over.
    fn glance(scenery: Scenery, tiles: &Tiles) -> ([i32; 3], bool) {
        let pixmap = Picture::Placed(scenery, tiles).render(&Drawings::new(), 24, 24).unwrap();
        let middle = (7..17).flat_map(|x| (7..17).map(move |y| (x, y))).map(|(x, y)| 4 * (24 * y + x));
        let mean = |channel: usize| {
            middle.clone().map(|at| i32::from(pixmap.data()[at + channel])).sum::<i32>() / 100
        };
        ([0, 1, 2].map(mean), pixmap.pixels().iter().all(|pixel| pixel.is_opaque()))
    }

    #[test]
    fn in_every_place_the_floor_has_no_holes_and_is_far_in_colour_from_walls_and_chasms() {
        for (_, place) in Content::load(&[]).unwrap().ruleset.places() {
            let (floor, is_opaque) = glance(Scenery::floor(0, 0), &place.tiles);
            assert!(is_opaque, "{}", place.id);
            for other in [Scenery::Wall { variant: 1, face: false }, Scenery::chasm(0, 0, |_| false)] {
                let (colour, is_opaque) = glance(other, &place.tiles);
                let distance: i32 = floor.iter().zip(colour).map(|(a, b)| (a - b).abs()).sum();
                assert!(distance > 70, "{other:?} of {} is {distance} from its floor", place.id);
                assert_eq!(is_opaque, other.hides_floor(&place.tiles), "{other:?} of {}", place.id);
            }
        }
    }
}
