//! How a place looks. No rule reads any of it.

use super::rgb::Rgb;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// How each kind of ground is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tiles {
    pub floor: Surface<FloorPattern>,
    pub wall: Surface<WallPattern>,
    pub grass: Surface<GrassPattern>,
    pub chasm: Surface<ChasmPattern>,
}

impl Tiles {
    /// Grey stone, for whatever is shown outside any place.
    pub const PLAIN: Tiles = Tiles {
        floor: Surface { pattern: FloorPattern::Flagstones, colour: Rgb(0x3b4054), accent: Rgb(0x4a4350) },
        wall: Surface { pattern: WallPattern::Masonry, colour: Rgb(0x7c7892), accent: Rgb(0x564f6b) },
        grass: Surface { pattern: GrassPattern::Tufts, colour: Rgb(0x5c9458), accent: Rgb(0xa8c062) },
        chasm: Surface { pattern: ChasmPattern::Pit, colour: Rgb(0x07050f), accent: Rgb(0xad72e8) },
    };
}

impl Default for Tiles {
    fn default() -> Tiles {
        Tiles::PLAIN
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Surface<Pattern> {
    pub pattern: Pattern,
    /// Its lights and shadows are made from this.
    pub colour: Rgb,
    /// The colour of its details, such as moss, flowers or a glow.
    pub accent: Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FloorPattern {
    Flagstones,
    Loam,
    Moor,
    Drifts,
    Cinders,
    Mosaic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WallPattern {
    Masonry,
    Boulders,
    Menhirs,
    Ice,
    Basalt,
    Columns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GrassPattern {
    Tufts,
    Flowers,
    Straw,
    Reeds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChasmPattern {
    Pit,
    Water,
    Crevasse,
    Lava,
}

/// What lies beyond the arena's edge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Surround {
    pub ground: Outskirts,
    /// Whether torches and the sides' banners stand along the far edge.
    pub torches: bool,
    /// What stands on the squares that touch the arena.
    #[schemars(length(max = 12))]
    pub edge: Vec<Prop>,
    /// What stands farther out.
    #[schemars(length(max = 12))]
    pub beyond: Vec<Prop>,
}

/// The kind of ground that a surround is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outskirts {
    #[default]
    Wall,
    Floor,
    Chasm,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Prop {
    #[schemars(length(min = 1, max = 200))]
    pub sprite: String,
    /// The percentage of squares that have one. A list's shares add up to at most 100.
    #[schemars(range(min = 1, max = 100))]
    pub share: u8,
    /// Its height, as a percentage of a square's.
    #[schemars(range(min = 25, max = 250))]
    pub size: u8,
    /// The colour of the light that it gives, if it gives any.
    pub glow: Option<Rgb>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Daylight {
    pub pattern: LightPattern,
    /// That of the light where it is strongest.
    pub colour: Rgb,
    /// What the surround fades into.
    pub haze: Rgb,
}

impl Default for Daylight {
    fn default() -> Daylight {
        Daylight { pattern: LightPattern::Steady, colour: Rgb(0xffa35c), haze: Rgb(0x000000) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LightPattern {
    Steady,
    Dappled,
    Clouds,
    Ripples,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Weather {
    pub pattern: WeatherPattern,
    pub colour: Rgb,
    /// How many flakes, drops or sparks there are for every hundred squares.
    #[schemars(range(min = 1, max = 60))]
    pub amount: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WeatherPattern {
    Motes,
    Leaves,
    Wind,
    Flakes,
    Embers,
    Drizzle,
}
