//! The terms on which a new match is made.

use super::styles::Combat;
use super::tuning::{ArenaSize, ArenaTuning, Tuning};
use crate::content::is_default;
use crate::content::loading::layers::LONGEST_ID;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// How an arena is generated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Options {
    pub size: ArenaSize,
    /// The id of a place, or "any" for one that the seed draws; the first that is listed, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = LONGEST_ID))]
    pub place: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub combat: Combat,
    /// Whether each wizard starts in an orb.
    pub orbs: bool,
    /// Whether all are dealt the same hand.
    pub equal: bool,
    /// Whether the hands that are dealt give way to those of a draft, before the match begins.
    #[serde(skip_serializing_if = "Not::not")]
    pub draft: bool,
    pub closes: bool,
    /// Whether opposite edges join.
    #[serde(skip_serializing_if = "Not::not")]
    pub wrap: bool,
    /// Whether volatile crystals grow in it.
    #[serde(skip_serializing_if = "Not::not")]
    pub crystals: bool,
    /// Whether a piece that starts beside an enemy may be held there.
    #[serde(skip_serializing_if = "Not::not")]
    pub engagement: bool,
    /// The set whose spells are dealt besides the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 24))]
    pub spell_set: Option<String>,
    /// The seconds that a person has for each turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = Options::SHORTEST_CLOCK, max = Options::LONGEST_CLOCK))]
    pub clock: Option<u16>,
}

impl Options {
    pub const SHORTEST_CLOCK: u16 = 5;
    pub const LONGEST_CLOCK: u16 = 3600;

    /// The arena that these options make for so many sides.
    pub fn arena(&self, tuning: &Tuning, sides: usize) -> ArenaTuning {
        let arena = tuning.arena(self.size, sides);
        if self.wrap { tuning.wrapped.enlarge(arena, sides) } else { arena }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            size: ArenaSize::Medium,
            place: None,
            combat: Combat::default(),
            orbs: true,
            equal: false,
            draft: false,
            closes: true,
            wrap: false,
            crystals: false,
            engagement: false,
            spell_set: None,
            clock: None,
        }
    }
}
