//! Kinds of terrain: those that the rules know, and what a file in `terrain/` says.

use super::ability::{Ability, Trigger};
use super::creature::Creature;
use super::map_cell::MapCell;
use super::ruleset::TerrainId;
use crate::content::is_default;
use enumset::{EnumSet, EnumSetType};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    Grass,
    Fire,
    Wall,
    Tree,
    Mirkwood,
    Orb,
    Shade,
    Door,
    Chasm,
    Trap,
    Web,
    Crystal,
    /// One that a file describes.
    #[serde(untagged)]
    Described(TerrainId),
}

impl Terrain {
    pub const BUILT_IN: [Terrain; 12] = {
        use Terrain::*;
        [Grass, Fire, Wall, Tree, Mirkwood, Orb, Shade, Door, Chasm, Trap, Web, Crystal]
    };

    /// Those of the kinds that are built in.
    pub(in crate::content) fn words() -> impl Iterator<Item = String> {
        Terrain::BUILT_IN.iter().filter_map(|terrain| serde_json::json!(terrain).as_str().map(String::from))
    }
}

impl JsonSchema for Terrain {
    fn schema_name() -> Cow<'static, str> {
        "any terrain".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "any terrain", "examples": Terrain::BUILT_IN})
    }
}

/// A kind of terrain.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TerrainKind {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 400))]
    pub description: String,
    /// What stands for it in a map's rows.
    pub letter: Option<char>,
    /// The id of its drawing; its own id, unless given.
    #[schemars(length(min = 1, max = 200))]
    pub sprite: Option<String>,
    /// The moves spent on entering it; one, unless given.
    #[schemars(range(min = 1, max = Creature::MOST_MOVES))]
    pub cost: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Blocked>")]
    pub blocks: EnumSet<Blocked>,
    /// Who may stand in it whatever it blocks, and have it take their blows.
    pub shelters: Option<Guests>,
    /// It cannot be struck, unless this is given.
    #[schemars(range(max = Creature::MOST_POWER))]
    pub defence: Option<u8>,
    /// Whether fire spreads to it, and a fireball always destroys it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub burns: bool,
    pub spreads: Option<Spread>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = Ability::MOST))]
    pub abilities: Vec<Ability>,
}

#[derive(Debug, EnumSetType, Serialize, Deserialize, JsonSchema)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Blocked {
    Walking,
    Sight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Guests {
    /// Any side's.
    Wizards,
    /// The pieces of its owner and its owner's allies.
    Friends,
    FriendlyWizards,
}

/// How terrain takes the squares beside it as each round ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spread {
    /// The percentage chance that each square of it takes one more.
    #[schemars(range(min = 1, max = 100))]
    pub chance: u8,
    /// It stops while its owner has this many squares of it.
    #[schemars(range(min = 1, max = 4096))]
    pub most: u16,
    /// Whether it grows towards its owner's enemies, and over them.
    #[serde(default)]
    pub engulfs: bool,
}

impl TerrainKind {
    pub fn sprite(&self) -> &str {
        self.sprite.as_ref().unwrap_or(&self.id)
    }

    /// Whether a walk cannot go on through it, since something happens there.
    #[inline]
    pub fn ends_a_walk(&self) -> bool {
        self.abilities.iter().any(|ability| ability.when == Trigger::Enter)
    }

    pub(in crate::content) fn contradiction(&self) -> Option<&'static str> {
        if Terrain::words().any(|word| word == self.id) {
            Some("this kind of terrain is built in; change its numbers in rules.json, or choose another id")
        } else if self
            .letter
            .is_some_and(|letter| MapCell::of(letter) != MapCell::Unknown(letter) || letter.is_whitespace())
        {
            Some("its \"letter\" cannot be blank, or one that built-in terrain has: . # , ^ M + _ ! % *")
        } else if self.shelters.is_some() && self.defence.is_none() {
            Some("terrain that \"shelters\" takes blows, so it needs a \"defence\"")
        } else if self.defence.is_none()
            && self.abilities.iter().any(|ability| ability.when == Trigger::Struck)
        {
            Some("terrain needs a \"defence\" to be \"struck\"")
        } else {
            None
        }
    }
}
