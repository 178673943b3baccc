//! A computer wizard with a character. `docs/campaign.md` has the format.

use super::ruleset::{CreatureId, Ruleset, SpellId};
use crate::content::is_default;
use crate::content::loading::layers::LONGEST_ID;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rival {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    /// The id of its kind of wizard; the plain one, unless given.
    #[schemars(length(max = LONGEST_ID))]
    pub kind: Option<String>,
    #[schemars(range(min = 1, max = super::motion::MOST_FACES))]
    pub face: Option<u8>,
    /// A few words on what it casts.
    #[serde(default)]
    #[schemars(length(max = 80))]
    pub school: String,
    /// Its favourites.
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub spells: Vec<SpellId>,
    /// A hint at how it bluffs.
    #[serde(default)]
    #[schemars(length(max = 240))]
    pub habit: String,
    /// A file of weights, which is laid over the level of its seat.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(schema_with = "any_object")]
    pub weights: Value,
    #[serde(default)]
    pub lines: RivalLines,
}

impl Rival {
    pub fn wizard(&self, ruleset: &Ruleset) -> CreatureId {
        self.kind.as_ref().and_then(|kind| ruleset.wizard_named(kind).ok()).unwrap_or(ruleset.tuning.wizard)
    }
}

/// Only the computer knows what weights there are, so it is what checks them.
fn any_object(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "object", "format": "unchecked"})
}

/// What it may say at each moment of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RivalLines {
    #[schemars(length(max = 8), inner(length(min = 1, max = 200)))]
    pub greeting: Vec<String>,
    /// Its illusion is found out.
    #[schemars(length(max = 8), inner(length(min = 1, max = 200)))]
    pub bluff_called: Vec<String>,
    /// Its real creature is tested.
    #[schemars(length(max = 8), inner(length(min = 1, max = 200)))]
    pub test_wasted: Vec<String>,
    /// It finds out an illusion.
    #[schemars(length(max = 8), inner(length(min = 1, max = 200)))]
    pub calls_bluff: Vec<String>,
    #[schemars(length(max = 8), inner(length(min = 1, max = 200)))]
    pub victory: Vec<String>,
    #[schemars(length(max = 8), inner(length(min = 1, max = 200)))]
    pub defeat: Vec<String>,
}
