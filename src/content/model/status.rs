//! What a status file says, and what a spell leaves on a piece for a while.

use super::creature::{Creature, Damage, Trait};
use super::ruleset::{CreatureId, SpellId, StatusId};
use crate::content::{Ability, is_default};
use enumset::{EnumSet, EnumSetType};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// A bundle of changes that a piece is under for a while.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Status {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    /// What a piece is said to be: "Poisoned".
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 400))]
    pub description: String,
    /// Whether healing cures it.
    pub harmful: bool,
    #[serde(flatten)]
    pub boost: Boost,
    #[serde(flatten)]
    pub wards: Wards,
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Condition>")]
    pub conditions: EnumSet<Condition>,
    /// A blow at the end of each of the piece's turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blow: Option<Affliction>,
    /// What its piece does by itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = Ability::MOST))]
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Affliction {
    #[schemars(range(max = Creature::MOST_POWER))]
    pub attack: u8,
    pub damage: Damage,
}

/// What a status can do besides changing numbers.
#[derive(Debug, EnumSetType, Serialize, Deserialize, JsonSchema)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// It cannot act, and every blow at it is a surprise.
    Helpless,
    /// Its turn is spent running from where the spell was cast.
    Fleeing,
    /// It cannot fire or aim past adjacent squares.
    Blind,
    /// It cannot be aimed at from a distance. Its next blow is a surprise and ends the status.
    Invisible,
    /// It cannot walk or fly.
    Rooted,
}

/// What is added to a piece's numbers and traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Boost {
    #[serde(skip_serializing_if = "is_default")]
    pub attack: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub defence: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub moves: i8,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Trait>")]
    pub traits: EnumSet<Trait>,
}

/// How a piece takes each kind of damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Wards {
    #[schemars(with = "Vec<Damage>")]
    pub resists: EnumSet<Damage>,
    #[schemars(with = "Vec<Damage>")]
    pub vulnerable: EnumSet<Damage>,
    #[schemars(with = "Vec<Damage>")]
    pub immune: EnumSet<Damage>,
}

impl Wards {
    pub fn and(self, other: Wards) -> Wards {
        Wards {
            resists: self.resists | other.resists,
            vulnerable: self.vulnerable | other.vulnerable,
            immune: self.immune | other.immune,
        }
    }
}

/// A status, or a passing change of numbers, on one piece.
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Mark {
    pub status: Option<StatusId>,
    #[serde(flatten)]
    pub boost: Boost,
    /// How many more of its side's turns end before it wears off; never, unless given.
    #[schemars(range(min = 1))]
    pub turns: Option<u8>,
    pub source: Option<Origin>,
}

impl Mark {
    /// On one piece.
    pub const MOST: usize = 32;
}

/// The casting that left a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Origin {
    pub spell: SpellId,
    pub creature: CreatureId,
    #[schemars(range(max = 3))]
    pub side: u8,
    pub at: [u8; 2],
}
