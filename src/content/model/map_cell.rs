//! The squares of a map, and the one legend of their letters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapCell {
    Floor,
    Wall,
    Grass,
    Fire,
    Mirkwood,
    Door,
    Chasm,
    Trap,
    Web,
    Crystal,
    /// It is kept as it was written, so that whoever checks the map can say where it is.
    Unknown(char),
}

const LEGEND: [(char, MapCell, &str); 10] = [
    ('.', MapCell::Floor, "floor"),
    ('#', MapCell::Wall, "wall"),
    (',', MapCell::Grass, "grass"),
    ('^', MapCell::Fire, "fire"),
    ('M', MapCell::Mirkwood, "mirkwood"),
    ('+', MapCell::Door, "door"),
    ('_', MapCell::Chasm, "chasm"),
    ('!', MapCell::Trap, "trap"),
    ('%', MapCell::Web, "web"),
    ('*', MapCell::Crystal, "crystal"),
];

impl MapCell {
    pub fn of(letter: char) -> MapCell {
        let known = LEGEND.iter().find(|(known, ..)| known.eq_ignore_ascii_case(&letter));
        known.map_or(MapCell::Unknown(letter), |&(_, cell, _)| cell)
    }

    fn letter(self) -> char {
        let MapCell::Unknown(letter) = self else {
            return LEGEND.iter().find(|&&(_, cell, _)| cell == self).map_or('?', |&(letter, ..)| letter);
        };
        letter
    }

    /// For a message: ". floor, # wall" and so on.
    pub fn legend() -> String {
        LEGEND.map(|(letter, _, name)| format!("{letter} {name}")).join(", ")
    }

    /// Whether nothing can stand on it.
    pub fn is_solid(self) -> bool {
        matches!(self, MapCell::Wall | MapCell::Chasm | MapCell::Mirkwood | MapCell::Crystal)
    }
}

/// A letter for each square.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String", into = "String")]
pub struct MapRow(pub Vec<MapCell>);

impl<T: AsRef<str>> From<T> for MapRow {
    fn from(letters: T) -> MapRow {
        MapRow(letters.as_ref().chars().map(MapCell::of).collect())
    }
}

impl From<MapRow> for String {
    fn from(row: MapRow) -> String {
        row.0.into_iter().map(MapCell::letter).collect()
    }
}

/// Every square of `rows` as its x, its y and what is there, row by row.
pub fn map_cells(rows: &[MapRow]) -> impl Iterator<Item = (i16, i16, MapCell)> {
    (0..).zip(rows).flat_map(|(y, row)| (0..).zip(&row.0).map(move |(x, &cell)| (x, y, cell)))
}
