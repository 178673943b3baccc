//! What an item file says, and one such item in play.

use super::ruleset::{ItemId, SpellId};
use super::status::{Boost, Wards};
use super::styles::Half;
use crate::content::loading::spelling::keyword;
use crate::content::{Ability, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// A kind of weapon, armour, ring or artifact.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 400))]
    pub description: String,
    /// Where it is worn. What is worn at the waist is a weapon.
    pub place: BodyPlace,
    #[serde(flatten)]
    pub boost: Boost,
    #[serde(flatten)]
    pub wards: Wards,
    /// A spell that its bearer can cast, for a charge.
    pub power: Option<SpellId>,
    /// It crumbles when the last is used; never, unless given.
    #[schemars(range(min = 1, max = 99))]
    pub charges: Option<u8>,
    /// Words by which a spell's components may ask for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 20), inner(length(min = 1, max = 40)))]
    pub tags: Vec<String>,
    /// What a weapon does in the log: "cuts".
    #[schemars(length(min = 1, max = 40))]
    pub verb: Option<String>,
    /// What its wearer does by itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = Ability::MOST))]
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BodyPlace {
    Head,
    Neck,
    Torso,
    Arms,
    Hands,
    Fingers,
    Waist,
    Legs,
    Feet,
}

impl BodyPlace {
    pub fn half(self) -> Half {
        if matches!(self, BodyPlace::Waist | BodyPlace::Legs | BodyPlace::Feet) {
            Half::Lower
        } else {
            Half::Upper
        }
    }

    /// How many items can be worn there.
    pub fn room(self) -> usize {
        if matches!(self, BodyPlace::Neck | BodyPlace::Fingers) { 2 } else { 1 }
    }
}

impl Item {
    pub fn is_weapon(&self) -> bool {
        self.place == BodyPlace::Waist
    }

    /// Each upgrade level is a point of attack on a weapon, and of defence on anything else.
    pub fn boost_at(&self, level: i8) -> Boost {
        match self.is_weapon() {
            true => Boost { attack: self.boost.attack.saturating_add(level), ..self.boost },
            false => Boost { defence: self.boost.defence.saturating_add(level), ..self.boost },
        }
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| keyword(own) == keyword(tag))
    }

    pub(in crate::content) fn contradiction(&self) -> Option<&'static str> {
        match self.is_weapon() {
            true if self.boost.defence > 0 => {
                Some("a weapon, worn at the \"waist\", cannot also give \"defence\"")
            }
            false if self.verb.is_some() => Some("only a weapon, worn at the \"waist\", has a \"verb\""),
            _ => None,
        }
    }
}

/// One item, worn or lying in the arena.
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Gear {
    pub item: ItemId,
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = -9, max = 9))]
    pub level: i8,
    /// Those of a new one, unless given.
    #[schemars(range(min = 1, max = 99))]
    pub charges: Option<u8>,
    /// How many more of its bearer's turns it lasts; for ever, unless given.
    #[schemars(range(min = 1))]
    pub turns: Option<u8>,
}

impl Gear {
    pub const MOST_LEVEL: i8 = 9;
    /// On the floor of one arena.
    pub const MOST_LYING: usize = 4096;
}

/// An item on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FloorItem {
    #[serde(flatten)]
    pub gear: Gear,
    pub at: [u8; 2],
}
