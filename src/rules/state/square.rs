//! Squares, and things kept for each square.

use crate::chance::Chance;
use crate::content::{MapCell, MapRow};
use crate::rules::Space;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Index, IndexMut};

/// A place counted from the top left. It may lie outside the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Square {
    pub x: i16,
    pub y: i16,
}

impl Square {
    /// Straight before diagonal, so that of two equally cheap paths the straighter is found.
    pub(in crate::rules) const DIRECTIONS: [(i16, i16); 8] =
        [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

    #[inline]
    pub const fn new(x: i16, y: i16) -> Square {
        Square { x, y }
    }

    #[inline]
    pub fn offset(self, dx: i16, dy: i16) -> Square {
        Square::new(self.x + dx, self.y + dy)
    }

    /// As a file has it. The square must be inside the arena.
    pub fn entry(self) -> [u8; 2] {
        [self.x as u8, self.y as u8]
    }

    /// On an endless plain. [`Space::neighbours`] knows about edges.
    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Square> {
        Square::DIRECTIONS.into_iter().map(move |(dx, dy)| self.offset(dx, dy))
    }
}

impl From<[i16; 2]> for Square {
    fn from([x, y]: [i16; 2]) -> Square {
        Square { x, y }
    }
}

impl From<[u8; 2]> for Square {
    fn from([x, y]: [u8; 2]) -> Square {
        Square::new(x.into(), y.into())
    }
}

impl From<Square> for [i16; 2] {
    fn from(square: Square) -> [i16; 2] {
        [square.x, square.y]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    pub(in crate::rules) space: Space,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn new(width: i16, height: i16, fill: T) -> Grid<T>
    where
        T: Clone,
    {
        let space = Space { width, height, wraps: false };
        Grid { space, cells: vec![fill; width as usize * height as usize] }
    }

    /// A grid of the same shape that holds something else.
    pub fn like<U: Clone>(&self, fill: U) -> Grid<U> {
        Grid { space: self.space, cells: vec![fill; self.cells.len()] }
    }

    #[inline]
    pub fn space(&self) -> Space {
        self.space
    }

    pub fn width(&self) -> i16 {
        self.space.width
    }

    pub fn height(&self) -> i16 {
        self.space.height
    }

    #[inline]
    pub fn contains(&self, at: Square) -> bool {
        (at.x as u16) < self.width() as u16 && (at.y as u16) < self.height() as u16
    }

    #[inline]
    pub fn get(&self, at: Square) -> Option<&T> {
        self.contains(at).then(|| &self[at])
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<T> {
        let width = self.width();
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// The squares at most `steps` from `centre`, row by row.
    #[inline]
    pub fn around(&self, centre: Square, steps: u8) -> impl Iterator<Item = Square> + use<T> {
        self.space.around(centre, steps)
    }

    /// How many squares lie between `at` and the edge.
    pub fn ring(&self, at: Square) -> i16 {
        at.x.min(at.y).min(self.width() - 1 - at.x).min(self.height() - 1 - at.y)
    }

    /// How many squares hold `thing`.
    pub fn count(&self, thing: T) -> usize
    where
        T: PartialEq,
    {
        self.cells.iter().filter(|&cell| *cell == thing).count()
    }

    pub fn anywhere(&self, chance: &mut impl Chance) -> Square {
        let mut along = |size: i16| chance.pick(size as usize) as i16;
        Square::new(along(self.width()), along(self.height()))
    }

    /// Whether every open square can be walked to from `start`. The steps are straight, since nothing slips
    /// diagonally between two walls, and cross no edge.
    pub fn is_connected(&self, start: Square, is_open: impl Fn(Square) -> bool) -> bool {
        let open =
            |y| (0..self.width()).fold(0u64, |open, x| open | u64::from(is_open(Square::new(x, y))) << x);
        let mut unreached: Vec<u64> = (0..self.height()).map(open).collect();
        // Each is some columns of a row that have been come to. A row is flooded at a time.
        let mut edge = vec![(start.y as usize, 1 << start.x)];
        while let Some((y, seeds)) = edge.pop() {
            let Some(row) = unreached.get_mut(y) else { continue };
            let (mut flood, mut front) = (0, seeds & *row);
            while front != 0 {
                (flood, *row) = (flood | front, *row & !front);
                front = (front << 1 | front >> 1) & *row;
            }
            if flood != 0 {
                edge.extend([(y.wrapping_sub(1), flood), (y + 1, flood)]);
            }
        }
        unreached.iter().all(|&row| row == 0)
    }

    pub fn to_map(&self, cell: impl Fn(T) -> MapCell) -> Vec<MapRow>
    where
        T: Copy,
    {
        let rows = self.cells.chunks(self.width().max(1) as usize);
        rows.map(|row| MapRow(row.iter().copied().map(&cell).collect())).collect()
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    #[inline]
    fn slot(&self, at: Square) -> usize {
        debug_assert!(self.contains(at), "{at} is outside the grid");
        at.y as usize * self.width() as usize + at.x as usize
    }
}

impl<T> Index<Square> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: Square) -> &T {
        &self.cells[self.slot(at)]
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: Square) -> &mut T {
        let slot = self.slot(at);
        &mut self.cells[slot]
    }
}
