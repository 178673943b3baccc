//! Squares, and things kept for each square.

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
    const DIRECTIONS: [(i16, i16); 8] =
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

    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Square> {
        Square::DIRECTIONS.into_iter().map(move |(dx, dy)| self.offset(dx, dy))
    }

    /// The neighbours that pass `test`. It asks of all eight at once, which is quicker when the answers vary.
    #[inline(always)]
    pub fn neighbours_that(self, test: &dyn Fn(Square) -> bool) -> impl Iterator<Item = Square> + use<> {
        let step = move |direction: usize| {
            let (dx, dy) = Square::DIRECTIONS[direction];
            self.offset(dx, dy)
        };
        let mut passed =
            (0..8).fold(0u8, |bits, direction| bits | u8::from(test(step(direction))) << direction);
        std::iter::from_fn(move || {
            let direction = (passed != 0).then_some(passed.trailing_zeros())?;
            passed &= passed - 1;
            Some(step(direction as usize))
        })
    }

    /// The number of steps between the two on open floor.
    #[inline]
    pub fn steps(self, other: Square) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    #[inline]
    pub fn distance_squared(self, other: Square) -> u32 {
        u32::from(self.x.abs_diff(other.x)).pow(2) + u32::from(self.y.abs_diff(other.y)).pow(2)
    }

    /// Whether the straight line between the two is at most `range` long.
    #[inline]
    pub fn within(self, range: u8, other: Square) -> bool {
        self.distance_squared(other) <= u32::from(range).pow(2)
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
    width: i16,
    height: i16,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn new(width: i16, height: i16, fill: T) -> Grid<T>
    where
        T: Clone,
    {
        Grid { width, height, cells: vec![fill; width as usize * height as usize] }
    }

    /// A grid of the same size that holds something else.
    pub fn like<U: Clone>(&self, fill: U) -> Grid<U> {
        Grid::new(self.width, self.height, fill)
    }

    pub fn width(&self) -> i16 {
        self.width
    }

    pub fn height(&self) -> i16 {
        self.height
    }

    #[inline]
    pub fn contains(&self, at: Square) -> bool {
        (0..self.width).contains(&at.x) && (0..self.height).contains(&at.y)
    }

    #[inline]
    pub fn get(&self, at: Square) -> Option<&T> {
        self.contains(at).then(|| &self[at])
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<T> {
        self.around(Square::new(0, 0), u8::MAX)
    }

    /// The squares at most `steps` from `centre`, row by row.
    pub fn around(&self, centre: Square, steps: u8) -> impl Iterator<Item = Square> + use<T> {
        let steps = i16::from(steps);
        let span = |middle: i16, size: i16| (middle - steps).max(0)..(middle + steps + 1).min(size);
        let columns = span(centre.x, self.width);
        span(centre.y, self.height).flat_map(move |y| columns.clone().map(move |x| Square::new(x, y)))
    }

    /// How many squares lie between `at` and the edge.
    pub fn ring(&self, at: Square) -> i16 {
        at.x.min(at.y).min(self.width - 1 - at.x).min(self.height - 1 - at.y)
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    #[inline]
    fn slot(&self, at: Square) -> usize {
        debug_assert!(self.contains(at), "{at} is outside the grid");
        at.y as usize * self.width as usize + at.x as usize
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
