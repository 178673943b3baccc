//! What `gauntlet.json` says: the waves, their enemies and arenas, the reserves and the score.
//!
//! It names creatures and spells by text, so that a mod which removes one simply takes it out of the Gauntlet.

use crate::content::loading::spelling::keyword;
use crate::formula::Formula;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The Gauntlet. Its formulas have one variable, the level `L`: the wave's number, or less at the gentle pace.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gauntlet {
    pub reserves: Reserves,
    pub book: BookTuning,
    pub waves: WaveTuning,
    pub gentle: GentleTuning,
    pub score: ScoreTuning,
    /// The creature that the villagers are.
    pub folk: String,
    /// By the ids of their creatures. Null takes one out.
    pub enemies: BTreeMap<String, Enemy>,
    /// By ids of their own. Null takes one out.
    pub arenas: BTreeMap<String, Arena>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reserves {
    #[schemars(range(min = 1, max = 99))]
    pub wizards: u8,
    #[schemars(range(max = 99))]
    pub orbs: u8,
    /// How many cleared waves earn a wizard; 0 is never.
    pub wizard_every: u8,
    /// How many cleared waves earn an orb; 0 is never.
    pub orb_every: u8,
    /// How many real creatures may follow the wizard from a cleared wave to the next.
    #[schemars(range(max = 8))]
    pub companions: u8,
    /// How many spent spells the orb brings back in a wave.
    #[schemars(range(max = 99))]
    pub restores: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BookTuning {
    /// The Calls that a run starts with.
    #[schemars(range(max = 30))]
    pub calls: u8,
    #[schemars(range(max = 30))]
    pub other_spells: u8,
    /// The greatest difficulty of a Call that is dealt or offered.
    pub hardest_call: Formula,
    /// How many spells there are to choose from between waves.
    #[schemars(range(max = 4))]
    pub offers: u8,
    /// The most spells that a run is given for the waves that it skips.
    #[schemars(range(max = 99))]
    pub head_start: u8,
    /// Spells that are never dealt or offered.
    pub never: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WaveTuning {
    /// What its enemies may cost in all.
    pub budget: Formula,
    /// The most enemies. A budget that would buy more buys stronger kinds.
    pub most_enemies: Formula,
    /// The most kinds of enemy.
    pub kinds: Formula,
    /// What is added to the attack and defence of every enemy.
    pub might: Formula,
    /// Kept within 9 to 63, and made odd.
    pub width: Formula,
    /// Kept within 9 to 63, and made odd.
    pub height: Formula,
    /// The rounds within which there is a bonus for speed.
    pub par: Formula,
    /// The round at whose end the first ring falls.
    pub closes_at: Formula,
}

/// The gentle pace, in percentages of the usual one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GentleTuning {
    /// How fast the level rises.
    #[schemars(range(max = 100))]
    pub rise: u8,
    #[schemars(range(max = 100))]
    pub score: u8,
}

/// The points for each of a thing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScoreTuning {
    /// For each point of a slain enemy's cost.
    pub kill: Formula,
    pub tree: Formula,
    pub villager: Formula,
    pub wizard: Formula,
    pub orb: Formula,
    /// For each round under par.
    pub speed: Formula,
    /// Taken off for a villager that dies.
    pub villager_killed: Formula,
    /// Taken off for giving a wave up.
    pub giving_up: Formula,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Enemy {
    /// The level at which it first comes.
    #[schemars(range(min = 1, max = 99))]
    pub from: u8,
    /// What it takes from a wave's budget, and so what it scores.
    #[schemars(range(min = 1, max = 9999))]
    pub cost: u16,
    /// The most of it in one wave.
    #[schemars(range(min = 1))]
    pub most: Option<u8>,
    /// The arena in which it is first met.
    pub arena: Option<String>,
    /// How to fight it, for the card that introduces it.
    #[serde(default)]
    #[schemars(length(max = 160))]
    pub advice: String,
}

/// A kind of arena, which each wave lays out afresh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Arena {
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 120))]
    pub description: String,
    /// The id of the place that it looks and sounds like.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The level from which it is used.
    #[schemars(range(min = 1, max = 99))]
    pub from: u8,
    /// Whether the wizard starts in the middle, with enemies on both sides.
    #[serde(default)]
    pub surrounded: bool,
    /// Whether opposite edges join.
    #[serde(default)]
    pub wrap: bool,
    /// The percentage of the horde that stays away, to make up for ground that is hard to hold.
    #[serde(default)]
    #[schemars(range(max = 90))]
    pub relief: u8,
    #[serde(default)]
    #[schemars(range(max = 20))]
    pub villagers: u8,
    /// The wizard's trees.
    #[serde(default)]
    #[schemars(range(max = 20))]
    pub trees: u8,
    /// The percentage of it that is grass.
    #[serde(default)]
    #[schemars(range(max = 80))]
    pub grass: u8,
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub shapes: Vec<Shape>,
}

/// A piece of scenery, which is turned and mirrored at random.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shape {
    /// Rows of a scenario's map letters.
    #[schemars(length(min = 1, max = Shape::WIDEST), inner(length(min = 1, max = Shape::WIDEST)))]
    pub map: Vec<crate::content::MapRow>,
    /// There is one for about this many squares of the arena, if there is room.
    #[schemars(range(min = 10, max = 4096))]
    pub every: u16,
}

impl Shape {
    pub(in crate::content) const WIDEST: usize = 9;
}

impl Gauntlet {
    /// The arena in which `enemy` is first met, unless it has none or a mod has taken that out.
    pub fn home_of(&self, enemy: &Enemy) -> Option<&Arena> {
        self.arenas.get(&keyword(enemy.arena.as_ref()?))
    }
}
