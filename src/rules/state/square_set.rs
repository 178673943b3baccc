//! A set of squares that needs no heap, for finding paths.

use crate::content::Position;
use crate::rules::{Space, Square};

const ROWS: usize = u64::BITS as usize;
const _: () = assert!(Position::WIDEST <= ROWS);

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
        let mut ways = 0;
        for (way, &step) in Square::DIRECTIONS.iter().enumerate() {
            let Square { x, y } = space.go(of, step);
            let (x, y) = (x as usize, y as usize);
            ways |= (self.rows[y % ROWS] >> (x % ROWS) & u64::from((x | y) < ROWS)) << way;
        }
        std::iter::from_fn(move || {
            let step = Square::DIRECTIONS.get(ways.trailing_zeros() as usize)?;
            ways &= ways - 1;
            Some(space.go(of, *step))
        })
    }
}
