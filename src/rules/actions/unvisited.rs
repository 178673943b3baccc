//! The squares that a search for paths has yet to come to.

use super::movement::is_squeeze;
use crate::content::Position;
use crate::rules::state::tiling::{Row, first_columns};
use crate::rules::{Board, Square, Thing};

/// For each pattern of three rows of three squares, the steps from its middle to those that it has, and how many.
/// They are in the order of [`Square::DIRECTIONS`].
static STEPS: [([(i8, i8); 8], u8); 1 << 9] = {
    let (mut steps, mut bit) = ([([(0, 0); 8], 0); 1 << 9], 0);
    while bit < 8 * steps.len() {
        let (pattern, (dx, dy)) = (bit / 8, Square::DIRECTIONS[bit % 8]);
        let (list, count) = &mut steps[pattern];
        if pattern >> (3 * dy + dx + 4) & 1 == 1 {
            list[*count as usize] = (dx as i8, dy as i8);
            *count += 1;
        }
        bit += 1;
    }
    steps
};

pub struct Unvisited<'a> {
    board: &'a Board,
    /// A bit for each square, with an empty row at each end.
    rows: [u64; Position::WIDEST + 2],
    /// The columns from which a step may be a squeeze or cross an edge, or have no spare column for what is outside.
    awkward: u64,
}

impl<'a> Unvisited<'a> {
    /// All that have ground to stand on.
    pub fn open_ground(board: &'a Board, start: Square) -> Unvisited<'a> {
        Unvisited::all_but(board, start, |row| row.with(Thing::Wall) | row.with(Thing::Gap))
    }

    /// All but the `start`, and the columns of each row that are `closed`.
    #[inline(always)]
    pub(super) fn all_but(board: &'a Board, start: Square, closed: impl Fn(&Row) -> u64) -> Unvisited<'a> {
        let (space, mut rows) = (board.space(), [0; Position::WIDEST + 2]);
        let (mut squeezes, mut walls_above, mut solid_above) = (0, 0, 0);
        for (open, row) in rows[1..].iter_mut().zip(board.tiles().rows()) {
            *open = first_columns(space.width) & !closed(row);
            let (walls, solid) = (row.with(Thing::Wall), row.with(Thing::Wall) & !*open);
            squeezes |= (walls & !solid_above) << 1 & walls_above & !solid;
            squeezes |= (walls & !solid_above) >> 1 & walls_above & !solid;
            (walls_above, solid_above) = (walls, solid);
        }
        rows[start.y as usize + 1] &= !(1 << start.x);
        let is_plain = !space.wraps && space.width < u64::BITS as i16;
        Unvisited {
            board,
            rows,
            awkward: if is_plain { squeezes << 1 | squeezes | squeezes >> 1 } else { u64::MAX },
        }
    }

    /// Takes out those that are a step from `from`, unless it is to `skip` them. They are the first so many of the
    /// eight. Which they are follows no pattern that a processor could foresee, so they are found with no branch.
    #[inline(always)]
    pub fn take_neighbours(&mut self, from: Square, skip: bool) -> ([Square; 8], usize) {
        if self.awkward >> from.x & 1 == 1 {
            return if skip { ([from; 8], 0) } else { self.take_one_by_one(from) };
        }
        let (left, mut pattern) = ((from.x - 1) as u32, 0);
        let three = (7 * u64::from(!skip)).rotate_left(left);
        for (index, row) in self.rows[from.y as usize..][..3].iter_mut().enumerate() {
            pattern |= (*row & three).rotate_right(left) << (3 * index);
            *row &= !three;
        }
        let (steps, count) = &STEPS[pattern as usize % STEPS.len()];
        (
            std::array::from_fn(|way| from.offset(steps[way].0.into(), steps[way].1.into())),
            usize::from(*count),
        )
    }

    #[inline(never)]
    fn take_one_by_one(&mut self, from: Square) -> ([Square; 8], usize) {
        let (mut taken, mut count) = ([from; 8], 0);
        for at in self.board.space().neighbours(from).filter(|&at| self.board.tiles().contains(at)) {
            let row = &mut self.rows[at.y as usize + 1];
            if *row >> at.x & 1 == 1 && !is_squeeze(self.board, from, at) {
                *row &= !(1 << at.x);
                taken[count] = at;
                count += 1;
            }
        }
        (taken, count)
    }
}
