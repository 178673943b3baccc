//! What `gauntlet.json` says: the waves, their enemies, bosses and arenas, the relics and the score.
//!
//! It names creatures and spells by text, so that a mod which removes one simply takes it out of the Gauntlet.

use crate::content::Player;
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
    /// By the ids of their creatures. Null takes one out.
    pub escorts: BTreeMap<String, Escort>,
    /// By ids of their own. Null takes one out.
    pub bosses: BTreeMap<String, Boss>,
    pub finale: Finale,
    /// By ids of their own. Null takes one out.
    pub perils: BTreeMap<String, Peril>,
    /// By ids of their own. Null takes one out.
    pub relics: BTreeMap<String, Relic>,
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
    /// How many relics there are to choose from, when one is won.
    #[schemars(range(max = 4))]
    pub relic_offers: u8,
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
    /// A boss leads each wave whose number is a multiple of this; 0 is never.
    pub boss_every: u8,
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
    /// For a boss that is beaten.
    pub boss: Formula,
    /// For winning the finale.
    pub finale: Formula,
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

/// A creature that comes along with a horde of any other kinds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Escort {
    /// The level at which it first comes.
    #[schemars(range(min = 1, max = 99))]
    pub from: u8,
    /// What each takes from a wave's budget, and so what it scores.
    #[schemars(range(min = 1, max = 9999))]
    pub cost: u16,
    /// The percentage of the later waves that have it.
    #[schemars(range(max = 100))]
    pub chance: u8,
    /// How many come, up to 20.
    pub count: Formula,
    /// How many illusions of the horde's costliest kind each brings.
    #[serde(default)]
    #[schemars(range(max = 8))]
    pub illusions: u8,
    /// How to fight it, for the card that introduces it.
    #[serde(default)]
    #[schemars(length(max = 160))]
    pub advice: String,
}

/// A wizard who leads a wave. The horde goes when the boss does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Boss {
    #[schemars(length(min = 1, max = 24))]
    pub name: String,
    /// The first wave that it may lead.
    #[schemars(range(min = 1, max = 99))]
    pub from: u8,
    /// The id of its kind of wizard; the plain one, unless given.
    pub kind: Option<String>,
    #[schemars(range(min = 1, max = super::motion::MOST_FACES))]
    pub face: Option<u8>,
    /// The computer's level. With `human`, the adept plays it.
    pub seat: Player,
    /// Its hand, besides what its kind knows.
    #[schemars(length(max = 40))]
    pub spells: Vec<String>,
    /// Whether it starts in an orb.
    #[serde(default)]
    pub orb: bool,
    pub arena: Option<String>,
    /// The percentage of the usual budget that its horde has.
    #[schemars(range(min = 1, max = 999))]
    pub horde: u16,
    /// How many of each escort it brings, in place of the usual ones.
    #[serde(default)]
    pub escorts: BTreeMap<String, u8>,
    /// How to fight it.
    #[serde(default)]
    #[schemars(length(max = 160))]
    pub advice: String,
    /// What it says before the wave.
    #[serde(default)]
    #[schemars(length(max = 120))]
    pub greeting: String,
    /// What it says as the third round begins.
    #[serde(default)]
    #[schemars(length(max = 120))]
    pub taunt: String,
    /// What it says when it is beaten.
    #[serde(default)]
    #[schemars(length(max = 120))]
    pub parting: String,
}

/// The wave that wins a run. If it is not cleared, its boss leads the next one too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finale {
    #[schemars(range(min = 1, max = 99))]
    pub wave: u8,
    /// The id of the boss who leads it.
    pub boss: String,
    /// What the ending says.
    #[schemars(length(max = 400))]
    pub words: String,
}

/// A harder wave, which may be taken in place of the usual one for a prize.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Peril {
    #[schemars(length(min = 1, max = 24))]
    pub name: String,
    /// The first wave for which it is offered.
    #[schemars(range(min = 1, max = 99))]
    pub from: u8,
    /// The percentage of the usual budget that its horde has.
    #[schemars(range(min = 1, max = 999))]
    pub horde: u16,
    /// What is added to the attack and defence of every enemy, besides the wave's own might.
    #[serde(default)]
    #[schemars(range(max = 99))]
    pub might: u8,
    /// How many more of each escort come, at no cost to the budget.
    #[serde(default)]
    pub escorts: BTreeMap<String, u8>,
    /// Whether the wizard leaves its orb behind.
    #[serde(default)]
    pub no_orb: bool,
    /// What clearing it wins.
    pub prize: Option<Prize>,
    /// The percentage that clearing it adds to the wave's points.
    #[serde(default)]
    #[schemars(range(max = 999))]
    pub bonus: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    Relic,
    /// One more wizard.
    Life,
}

/// Something that changes every later wave of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Relic {
    #[schemars(length(min = 1, max = 24))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 120))]
    pub description: String,
    /// The id of its drawing.
    #[schemars(length(min = 1, max = 200))]
    pub sprite: String,
    /// A status that the wizard always has.
    pub status: Option<String>,
    /// Creatures that start each wave beside the wizard.
    #[serde(default)]
    #[schemars(length(max = 4))]
    pub army: Vec<String>,
    /// How many more companions may follow the wizard.
    #[serde(default)]
    #[schemars(range(max = 8))]
    pub companions: u8,
    /// Whether each companion starts with an illusion of itself.
    #[serde(default)]
    pub doubles: bool,
    /// What is added to the alignment that each wave starts with.
    #[serde(default)]
    #[schemars(range(min = -10, max = 10))]
    pub alignment: i8,
    /// The reserve that each wave starts with.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub reserve: u8,
    /// An escort of which one fewer comes in each wave.
    pub bars: Option<String>,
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
        self.arena_named(enemy.arena.as_ref()?)
    }

    pub fn arena_named(&self, id: &str) -> Option<&Arena> {
        self.arenas.get(&keyword(id))
    }

    /// The finale's boss with its id, unless a mod has taken it out.
    pub fn last_boss(&self) -> Option<(&String, &Boss)> {
        self.bosses.get_key_value(&keyword(&self.finale.boss))
    }

    /// What an enemy or an escort of the kind `id` costs, and the advice on it.
    pub fn cost_and_advice(&self, id: &str) -> Option<(u16, &str)> {
        let escort = || self.escorts.get(id).map(|escort| (escort.cost, escort.advice.as_str()));
        self.enemies.get(id).map(|enemy| (enemy.cost, enemy.advice.as_str())).or_else(escort)
    }
}
