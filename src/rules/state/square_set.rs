//! A set of squares that needs no heap, for finding paths.

use crate::content::Position;
use crate::rules::{Space, Square};

const ROWS: usize = u64::BITS as usize;
const _: () = assert!(Position::WIDEST <= ROWS);

/// For each pattern of three rows of three squares, a bit for each of the directions from its middle that it has.
const WAYS: [u8; 1 << 9] = {
    let (mut ways, mut bit) = ([0; 1 << 9], 0);
    while bit < 8 * ways.len() {
        let (pattern, (dx, dy)) = (bit / 8, Square::DIRECTIONS[bit % 8]);
        ways[pattern] |= ((pattern >> (3 * dy + dx + 4) & 1) << (bit % 8)) as u8;
        bit += 1;
    }
    ways
};

pub struct SquareSet {
    space: Space,
    /// A bit for each square.
    rows: [u64; ROWS],
}

impl SquareSet {
    #[inline]
    pub fn all(space: Space) -> SquareSet {
        let mut rows = [0; ROWS];
        rows[..space.height as usize].fill(u64::MAX >> (ROWS - space.width as usize));
        SquareSet { space, rows }
    }

    #[inline]
    pub fn remove(&mut self, at: Square) {
        self.rows[at.y as usize] &= !(1 << at.x);
    }

    /// Those beside `of` that are in the set now, in the order of [`Space::neighbours`].
    #[inline(always)]
    pub fn neighbours(&self, of: Square) -> impl Iterator<Item = Square> + use<> {
        let space = self.space;
        // Most are not, in no pattern that a processor could foresee, so they are sorted out with no branch.
        let mut ways = if space.wraps {
            let has = |Square { x, y }| (self.rows[y as usize] >> x & 1) as u8;
            space.neighbours(of).enumerate().map(|(way, at)| has(at) << way).sum()
        } else {
            let three = |y: i16| {
                self.rows.get(y as usize).map_or(0, |&row| (u128::from(row) << 1 >> of.x) as usize & 7)
            };
            WAYS[three(of.y - 1) | three(of.y) << 3 | three(of.y + 1) << 6]
        };
        std::iter::from_fn(move || {
            let step = Square::DIRECTIONS.get(ways.trailing_zeros() as usize)?;
            ways &= ways - 1;
            Some(space.go(of, *step))
        })
    }
}
