//! An arena being laid out at random, for a match or for a wave of the Gauntlet. Whatever is put on one square is
//! put on its images too, so that it is fair and looks built rather than strewn.

use crate::chance::{Chance, Dice};
use crate::content::{MapCell, MapRow, map_cells};
use crate::rules::{Grid, Square};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    HalfTurn,
    TopToBottom,
    /// Top to bottom and side to side.
    FourWay,
}

pub struct SymmetricMap {
    pub cells: Grid<MapCell>,
    pub symmetry: Symmetry,
    pub dice: Dice,
}

impl SymmetricMap {
    pub fn new(width: i16, height: i16, symmetry: Symmetry, dice: Dice) -> SymmetricMap {
        SymmetricMap { cells: Grid::new(width, height, MapCell::Floor), symmetry, dice }
    }

    pub fn rows(&self) -> Vec<MapRow> {
        self.cells.to_map(|cell| cell)
    }

    /// `at`, and then its images clockwise.
    pub fn images(&self, at: Square) -> Vec<Square> {
        let far = Square::new(self.cells.width() - 1 - at.x, self.cells.height() - 1 - at.y);
        match self.symmetry {
            Symmetry::HalfTurn => vec![at, far],
            Symmetry::TopToBottom => vec![at, Square::new(at.x, far.y)],
            Symmetry::FourWay => vec![at, Square::new(far.x, at.y), far, Square::new(at.x, far.y)],
        }
    }

    pub fn anywhere(&mut self) -> Square {
        self.cells.anywhere(&mut self.dice)
    }

    /// How many things, not counting their images, make about one for `every` squares. It is never none.
    pub fn one_in(&self, every: u16) -> usize {
        let each = usize::from(every) * self.images(Square::new(0, 0)).len();
        ((self.cells.squares().count() + each / 2) / each).max(1)
    }

    /// Where `shape` would lie if it were dropped anywhere, turned and mirrored at random.
    pub fn throw(&mut self, shape: &[MapRow]) -> Vec<(Square, MapCell)> {
        let (corner, turn) = (self.anywhere(), self.dice.pick(8));
        let place = |x: i16, y: i16| {
            let (x, y) = if turn & 1 == 0 { (x, y) } else { (y, x) };
            corner.offset(if turn & 2 == 0 { x } else { -x }, if turn & 4 == 0 { y } else { -y })
        };
        map_cells(shape).map(|(x, y, cell)| (place(x, y), cell)).collect()
    }

    pub fn is_floor(&self, at: Square) -> bool {
        self.cells.get(at) == Some(&MapCell::Floor)
    }

    /// Puts down `cells` and their images, unless a square could then not be walked to from `start`.
    pub fn try_to_put(
        &mut self,
        cells: &[(Square, MapCell)],
        start: Square,
        is_tree: impl Fn(Square) -> bool,
    ) -> bool {
        let before = self.cells.clone();
        cells.iter().for_each(|&(at, cell)| self.put(at, cell));
        let is_connected = self.cells.is_connected(start, |at| !self.cells[at].is_solid() && !is_tree(at));
        if !is_connected {
            self.cells = before;
        }
        is_connected
    }

    /// Patches of a size in `sizes`, until the squares of grass are in the `wanted` range. One that lands on a wall
    /// or a square that is not `allowed` comes to little.
    pub fn sow_grass(&mut self, wanted: Range<usize>, sizes: Range<usize>, allowed: impl Fn(Square) -> bool) {
        for _ in 0..wanted.start {
            if self.cells.count(MapCell::Grass) >= wanted.start {
                break;
            }
            let mut patch = vec![self.anywhere()];
            for _ in 0..sizes.start + self.dice.pick(sizes.len()) {
                let from = patch[self.dice.pick(patch.len())];
                patch.extend(from.neighbours().nth(self.dice.pick(4)));
            }
            for at in patch {
                if self.is_floor(at) && allowed(at) && self.cells.count(MapCell::Grass) < wanted.end {
                    self.put(at, MapCell::Grass);
                }
            }
        }
    }

    fn put(&mut self, at: Square, cell: MapCell) {
        self.images(at).into_iter().for_each(|image| self.cells[image] = cell);
    }
}
