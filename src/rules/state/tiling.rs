//! An arena's tiles, with a bit for each square that has each sort of thing. Searches go by the bits, a row at a time,
//! and look at few whole tiles.

use crate::content::Position;
use crate::rules::{Grid, Ground, Space, Square, Tile};
use enumset::{EnumSet, EnumSetType};
use std::ops::Deref;

const _: () = assert!(Position::WIDEST <= u64::BITS as usize);

/// What can be on a square, besides bare floor.
#[derive(Debug, EnumSetType)]
pub enum Thing {
    Grass,
    Piece,
    Feature,
    Shade,
    Fire,
    /// A door, a trap or a web.
    Fixture,
    Wall,
    /// A chasm, or a square that has fallen.
    Gap,
}

fn things_on(tile: &Tile) -> EnumSet<Thing> {
    let some = |thing: Thing, is_there| if is_there { thing.into() } else { EnumSet::new() };
    let ground = match tile.ground {
        Ground::Floor => EnumSet::new(),
        Ground::Grass => Thing::Grass.into(),
        Ground::Fire { .. } => Thing::Fire.into(),
        Ground::Door | Ground::Trap | Ground::Web => Thing::Fixture.into(),
        Ground::Wall => Thing::Wall.into(),
        Ground::Chasm | Ground::Void => Thing::Gap.into(),
    };
    ground
        | some(Thing::Piece, tile.is_occupied())
        | some(Thing::Feature, tile.feature.is_some())
        | some(Thing::Shade, tile.shade.is_some())
}

/// For each [`Thing`], the columns of one row that have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    things: [u64; 8],
    /// The columns that are not [free ground](Tile::is_free_ground).
    pub taken: u64,
}

impl Row {
    #[inline(always)]
    pub fn with(&self, thing: Thing) -> u64 {
        self.things[thing as usize]
    }
}

/// What a search knows beforehand, which spares most squares its test.
#[derive(Clone, Copy)]
pub enum Shortcut {
    None,
    /// Only a square that has this can pass.
    Needs(Thing),
    NeedsPieceOrFeature,
    /// If one square of free ground passes, they all do, and so with walls. That is not so of the middle square.
    EmptySquaresAreAlike,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiling {
    tiles: Grid<Tile>,
    rows: Vec<Row>,
}

impl Deref for Tiling {
    type Target = Grid<Tile>;

    #[inline]
    fn deref(&self) -> &Grid<Tile> {
        &self.tiles
    }
}

impl Tiling {
    pub(in crate::rules) fn new(tiles: Grid<Tile>) -> Tiling {
        let mut tiling = Tiling { rows: vec![Row::default(); tiles.height() as usize], tiles };
        tiling.tiles.squares().for_each(|at| tiling.flip(at, things_on(&tiling.tiles[at])));
        tiling
    }

    #[inline]
    fn flip(&mut self, at: Square, things: EnumSet<Thing>) {
        let row = &mut self.rows[at.y as usize];
        things.iter().for_each(|thing| row.things[thing as usize] ^= 1 << at.x);
        row.taken = row.things[Thing::Grass as usize + 1..].iter().fold(0, |taken, columns| taken | columns);
    }

    #[inline]
    pub(super) fn change<T>(&mut self, at: Square, change: impl FnOnce(&mut Tile) -> T) -> T {
        let tile = &mut self.tiles[at];
        let (before, result) = (things_on(tile), change(tile));
        let changes = before ^ things_on(tile);
        self.flip(at, changes);
        result
    }

    pub(super) fn change_each(&mut self, with: Thing, mut change: impl FnMut(&mut Tile)) {
        for y in 0..self.height() {
            squares(self.row(y).with(with), y).for_each(|at| self.change(at, &mut change));
        }
    }

    pub(super) fn part_edges(&mut self) {
        self.tiles.space.wraps = false;
    }

    #[inline(always)]
    pub(in crate::rules) fn row(&self, y: i16) -> &Row {
        &self.rows[y as usize]
    }

    pub(in crate::rules) fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The squares that have `thing`, row by row.
    pub fn with(&self, thing: Thing) -> impl Iterator<Item = Square> {
        self.rows.iter().zip(0..).flat_map(move |(row, y)| squares(row.with(thing), y))
    }

    #[inline]
    pub(in crate::rules) fn has_piece_or_feature_beside(&self, at: Square) -> bool {
        let (columns, height) = (columns_near(self.space(), at.x, 1), self.height());
        let others = |y: i16| {
            let row = self.row(if y < height { y } else { y - height });
            (row.with(Thing::Piece) | row.with(Thing::Feature))
                & columns
                & !(u64::from(y == at.y || y == at.y + height) << at.x)
        };
        self.space().spans(at, 1).1.fold(0, |all, y| all | others(y)) != 0
    }

    /// The squares that are a step from a `thing`, other than by a squeeze, row by row.
    pub(in crate::rules) fn beside(&self, thing: Thing) -> impl Iterator<Item = Square> {
        let (Space { width, height, wraps }, none) = (self.space(), Row::default());
        let round = move |columns: u64| if wraps { columns } else { 0 };
        let right = move |columns: u64| (columns << 1 | round(columns >> (width - 1))) & first_columns(width);
        let left = move |columns: u64| columns >> 1 | round((columns & 1) << (width - 1));
        (0..height).flat_map(move |y| {
            let walls = self.row(y).with(Thing::Wall);
            let from = |y: i16| {
                let row =
                    self.rows.get(if wraps { y.rem_euclid(height) } else { y } as usize).unwrap_or(&none);
                let (things, other_walls) = (row.with(thing), row.with(Thing::Wall));
                things
                    | right(things) & !(right(walls) & other_walls)
                    | left(things) & !(left(walls) & other_walls)
            };
            let things = self.row(y).with(thing);
            squares(from(y - 1) | left(things) | right(things) | from(y + 1), y)
        })
    }

    /// Shows `found` each square that `passes`, of those at most `steps` from `centre` that are also within `range`
    /// in a straight line. They come in the order of [`Grid::around`].
    #[inline]
    pub(in crate::rules) fn find(
        &self,
        (centre, steps, range): (Square, u8, u8),
        shortcut: Shortcut,
        passes: &dyn Fn(Square) -> bool,
        mut found: impl FnMut(Square),
    ) {
        let (space, mut verdicts) = (self.space(), [None; 2]);
        let (columns, rows) = space.spans(centre, steps);
        for y in rows.map(|y| if y < space.height { y } else { y - space.height }) {
            let row = self.row(y);
            let likely = match shortcut {
                Shortcut::Needs(thing) => row.with(thing),
                Shortcut::NeedsPieceOrFeature => row.with(Thing::Piece) | row.with(Thing::Feature),
                Shortcut::None | Shortcut::EmptySquaresAreAlike => u64::MAX,
            };
            if likely == 0 {
                continue;
            }
            let down = space.way(centre, Square::new(centre.x, y)).1.unsigned_abs();
            let mut untested = likely & columns_near(space, centre.x, half_width(range, down).min(steps));
            let mut chosen = 0;
            if matches!(shortcut, Shortcut::EmptySquaresAreAlike) {
                let things = row.with(Thing::Piece) | row.with(Thing::Feature) | row.with(Thing::Shade);
                let empty = !(things | u64::from(y == centre.y) << centre.x);
                for (sort, verdict) in [!row.taken, row.with(Thing::Wall)].into_iter().zip(&mut verdicts) {
                    let alike = untested & empty & sort;
                    *verdict = verdict.or_else(|| squares(alike, y).next().map(passes));
                    chosen |= if *verdict == Some(true) { alike } else { 0 };
                    untested &= !alike;
                }
            }
            squares(untested, y).for_each(|at| chosen |= u64::from(passes(at)) << at.x);
            squares(chosen & u64::MAX << columns.start, y).for_each(&mut found);
            if space.wraps {
                squares(chosen & first_columns(columns.start), y).for_each(&mut found);
            }
        }
    }
}

/// How far a circle of this `radius` goes to either side, so far `down` from its middle.
#[inline(always)]
fn half_width(radius: u8, down: u16) -> u8 {
    (u16::from(radius).pow(2) - down.pow(2)).isqrt() as u8
}

/// The columns that are at most `steps` from the `middle` one.
#[inline(always)]
fn columns_near(space: Space, middle: i16, steps: u8) -> u64 {
    let span = space.spans(Square::new(middle, 0), steps).0;
    match span.end - space.width {
        past @ 1.. => first_columns(space.width) & u64::MAX << span.start | first_columns(past),
        _ => first_columns(span.end) & u64::MAX << span.start,
    }
}

/// The first so many columns.
#[inline(always)]
pub(in crate::rules) fn first_columns(count: i16) -> u64 {
    if count > 0 { u64::MAX >> (u64::BITS - count as u32) } else { 0 }
}

/// These `columns` of the row `y`.
#[inline(always)]
fn squares(mut columns: u64, y: i16) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let x = (columns != 0).then_some(columns.trailing_zeros() as i16)?;
        columns &= columns - 1;
        Some(Square::new(x, y))
    })
}
