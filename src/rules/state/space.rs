//! Distance and direction, in an arena whose opposite edges may join.

use crate::rules::{Board, SideId, Square};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    pub width: i16,
    pub height: i16,
    pub wraps: bool,
}

impl Space {
    /// On a narrower arena that wraps, a square would be its own neighbour, or another's twice over.
    pub const NARROWEST_WRAP: i16 = 3;

    /// The shortest way from one square to another. Of two that are as short, it is the one that crosses no edge,
    /// so that the way back is the same.
    #[inline]
    pub fn way(self, from: Square, to: Square) -> (i16, i16) {
        let (dx, dy) = (to.x.saturating_sub(from.x), to.y.saturating_sub(from.y));
        if !self.wraps {
            return (dx, dy);
        }
        let shorter = |span: i16, size: i16| match span {
            _ if span > size / 2 => span - size,
            _ if span < -(size / 2) => span + size,
            _ => span,
        };
        (shorter(dx, self.width), shorter(dy, self.height))
    }

    /// The nearest of the eight directions to the way from one square to another.
    pub(in crate::rules) fn heading(self, from: Square, to: Square) -> (i16, i16) {
        let (dx, dy) = self.way(from, to);
        let part = |this: i16, other: i16| if 2 * this.abs() > other.abs() { this.signum() } else { 0 };
        (part(dx, dy), part(dy, dx))
    }

    /// Where a way leads. Only if the arena wraps is that sure to be inside it.
    #[inline]
    pub fn go(self, from: Square, (dx, dy): (i16, i16)) -> Square {
        let to = from.offset(dx, dy);
        if self.wraps { Square::new(to.x.rem_euclid(self.width), to.y.rem_euclid(self.height)) } else { to }
    }

    #[inline]
    pub fn neighbours(self, of: Square) -> impl Iterator<Item = Square> {
        Square::DIRECTIONS.into_iter().map(move |way| self.go(of, way))
    }

    /// The number of steps between the two on open floor.
    #[inline]
    pub fn steps(self, a: Square, b: Square) -> u16 {
        let (dx, dy) = self.way(a, b);
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    #[inline]
    pub fn distance_squared(self, a: Square, b: Square) -> u32 {
        let (dx, dy) = self.way(a, b);
        u32::from(dx.unsigned_abs()).pow(2) + u32::from(dy.unsigned_abs()).pow(2)
    }

    /// The columns and rows that are at most `steps` from `centre`. Those past the far edge stand for the first ones.
    #[inline]
    pub(in crate::rules) fn spans(self, centre: Square, steps: u8) -> (Range<i16>, Range<i16>) {
        let steps = i16::from(steps);
        let span = move |middle: i16, size: i16| match self.wraps {
            false => (middle - steps).max(0)..(middle + steps + 1).min(size),
            true if 2 * steps >= size => 0..size,
            true => {
                let first = (middle - steps).rem_euclid(size);
                first..first + 2 * steps + 1
            }
        };
        (span(centre.x, self.width), span(centre.y, self.height))
    }

    /// The squares at most `steps` from `centre`, each once, row by row.
    #[inline]
    pub fn around(self, centre: Square, steps: u8) -> impl Iterator<Item = Square> {
        let (columns, rows) = self.spans(centre, steps);
        let (mut x, mut y) = (columns.start, if columns.is_empty() { rows.end } else { rows.start });
        let inside = |place: i16, size: i16| if place < size { place } else { place - size };
        // Two counters are much quicker than nested iterators.
        std::iter::from_fn(move || {
            let at = (y < rows.end).then(|| Square::new(inside(x, self.width), inside(y, self.height)))?;
            (x, y) = if x + 1 < columns.end { (x + 1, y) } else { (columns.start, y + 1) };
            Some(at)
        })
    }
}

/// Where the enemy of `side` stands that is nearest to `at`.
pub fn nearest_enemy(board: &Board, side: SideId, at: Square) -> Option<Square> {
    board.enemies_of(side).map(|enemy| enemy.at).min_by_key(|&enemy| board.distance_squared(enemy, at))
}

/// The square of the distance from `at` to that enemy.
pub fn clearance(board: &Board, side: SideId, at: Square) -> Option<u32> {
    board.enemies_of(side).map(|enemy| board.distance_squared(enemy.at, at)).min()
}
