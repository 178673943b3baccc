//! What a file in `places/` says: how an arena there is laid out, and how it looks and sounds.

use super::gauntlet::Shape;
use super::map_cell::MapRow;
use super::scenery::{Daylight, Surround, Tiles, Weather};
use crate::content::loading::layers::LONGEST_ID;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// Somewhere to fight. Only its layout bears on the rules.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    #[schemars(length(min = 1, max = 24))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 120))]
    pub description: String,
    /// Where it comes in lists; last, unless given. A match that names no place is played in the first.
    pub order: Option<u8>,
    /// The id of its piece of music; its own id, unless given.
    #[schemars(length(min = 1, max = LONGEST_ID))]
    pub music: Option<String>,
    #[serde(default)]
    pub layout: Layout,
    #[serde(default)]
    pub tiles: Tiles,
    /// The id of the sprite of its trees; "tree", unless given.
    #[schemars(length(min = 1, max = 200))]
    pub tree: Option<String>,
    #[serde(default)]
    pub surround: Surround,
    #[serde(default)]
    pub light: Daylight,
    pub weather: Option<Weather>,
}

impl Place {
    /// What the options say in place of an id, to have the seed choose.
    pub const ANY: &str = "any";

    pub fn music(&self) -> &str {
        self.music.as_ref().unwrap_or(&self.id)
    }

    pub(super) fn rank(&self) -> u16 {
        self.order.map_or(u16::MAX, u16::from)
    }

    pub fn tree(&self) -> &str {
        self.tree.as_deref().unwrap_or("tree")
    }
}

/// What a generated arena has in it, in the order that it is put down. Each thing is mirrored for every side, and
/// left out if it would cut a square off.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Layout {
    /// How many more trees each side has than is usual for the arena's size.
    #[schemars(range(min = -8, max = 8))]
    pub trees: i8,
    /// One of these is drawn by lot for the middle.
    #[schemars(length(max = 20))]
    pub landmarks: Vec<Landmark>,
    pub rifts: Option<Rifts>,
    #[schemars(length(max = 20))]
    pub shapes: Vec<Shape>,
    /// Short walls are added until about one square in this many is wall.
    #[schemars(range(min = 6, max = 4096))]
    pub walls: Option<u16>,
    /// The percentage of it that is grass.
    #[schemars(range(max = 80))]
    pub grass: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Landmark {
    /// Rows of a scenario's map letters.
    #[schemars(length(min = 1, max = Shape::WIDEST), inner(length(min = 1, max = Shape::WIDEST)))]
    pub map: Vec<MapRow>,
}

/// Long, winding chasms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rifts {
    /// There is one for about this many squares of the arena, if there is room.
    #[schemars(range(min = 10, max = 4096))]
    pub every: u16,
    /// In squares. The shortest is half as long.
    #[schemars(range(min = 2, max = 20))]
    pub longest: u8,
    /// Whether they run in from the arena's edge, so that there is only one way round.
    #[serde(default)]
    pub from_edge: bool,
}
