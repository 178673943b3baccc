//! What a scenario asks of its sides, and what it makes happen. `docs/stories.md` has the format.

use super::ruleset::{CreatureId, SpellId};
use super::terrain::Terrain;
use crate::content::is_default;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::ops::Not;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Story {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = Story::MOST_OBJECTIVES))]
    pub objectives: Vec<Objective>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64))]
    pub script: Vec<ScriptEntry>,
}

impl Story {
    pub const NONE: Story = Story { objectives: Vec::new(), script: Vec::new() };
    pub const MOST_OBJECTIVES: usize = 12;
    pub const LONGEST_TAG: usize = 32;

    pub fn is_empty(&self) -> bool {
        self.objectives.is_empty() && self.script.is_empty()
    }

    pub fn step(&self, entry: u8, step: u8) -> Option<&ScriptStep> {
        self.script.get(usize::from(entry))?.steps.get(usize::from(step))
    }

    /// Every step of the script, with the number of its entry and its number in that.
    pub fn steps_mut(&mut self) -> impl Iterator<Item = ([u8; 2], &mut ScriptStep)> {
        let entries = (0..).zip(&mut self.script);
        entries.flat_map(|(entry, ScriptEntry { steps, .. })| {
            (0..).zip(steps).map(move |(index, step)| ([entry, index], step))
        })
    }

    /// What the script does about the objectives that go, goes with them.
    pub fn retain_objectives(&mut self, keeps: impl FnMut(&Objective) -> bool) {
        let kept: Vec<bool> = self.objectives.iter().map(keeps).collect();
        let mut verdicts = kept.iter();
        self.objectives.retain(|_| verdicts.next() == Some(&true));
        self.script
            .retain(|entry| entry.objective.is_none_or(|index| kept.get(usize::from(index)) == Some(&true)));
        for index in self.script.iter_mut().filter_map(|entry| entry.objective.as_mut()) {
            *index = kept[..usize::from(*index)].iter().filter(|&&is_kept| is_kept).count() as u8;
        }
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Objective {
    pub side: u8,
    pub goal: Task,
    /// The pieces that it is about.
    #[schemars(length(min = 1, max = Story::LONGEST_TAG))]
    pub tag: Option<String>,
    /// The middle of the squares to reach or to hold.
    pub at: Option<[u8; 2]>,
    /// How many steps those squares go out from `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 8))]
    pub radius: u8,
    /// How many rounds to survive or to hold for. For `defeat` and `reach`, the last round in which it counts.
    #[schemars(range(min = 1, max = 999))]
    pub rounds: Option<u32>,
    /// How many of the tagged pieces must be protected; all of them, unless given.
    #[schemars(range(min = 1, max = 4096))]
    pub count: Option<u16>,
    /// Whether the match can be won without it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub optional: bool,
    /// What the player is told, in place of the usual words.
    #[schemars(length(min = 1, max = 80))]
    pub words: Option<String>,
    /// For how many rounds in a row the squares have been held so far.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 999))]
    pub held: u32,
    /// How it has turned out, once it has.
    pub result: Option<Verdict>,
}

impl Objective {
    pub fn new(side: u8, goal: Task) -> Objective {
        let (tag, at, rounds, count, words, result) = Default::default();
        Objective { side, goal, tag, at, radius: 0, rounds, count, optional: false, words, held: 0, result }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Be rid of the enemies with the tag, or else of every enemy side.
    Defeat,
    /// Be in the match when the last of the rounds ends.
    Survive,
    /// Bring a piece with the tag, or else the wizard, to the squares.
    Reach,
    /// Keep the friends with the tag alive until the match is won.
    Protect,
    /// End the rounds, one after another, with a friend and no enemy on the squares.
    Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Met,
    Failed,
}

/// Things that happen once, when their moment comes.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScriptEntry {
    pub when: Occasion,
    #[schemars(range(min = 1))]
    pub round: Option<u32>,
    /// Its place in `objectives`, counting from 0.
    pub objective: Option<u8>,
    #[schemars(length(min = 1, max = Story::LONGEST_TAG))]
    pub tag: Option<String>,
    pub side: Option<u8>,
    pub at: Option<[u8; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 64))]
    pub radius: u8,
    #[serde(rename = "do")]
    #[schemars(length(min = 1, max = 32))]
    pub steps: Vec<ScriptStep>,
    /// Whether it has happened.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub done: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    /// `round` begins.
    Round,
    /// `objective` is met.
    Met,
    /// `objective` fails.
    Failed,
    /// No piece with `tag` is left, or is still to come.
    Death,
    /// A piece comes within `radius` steps of `at`. It must be of `side` and have `tag`, if they are given.
    Enter,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ScriptStep {
    Say {
        /// The tag of the speaker, who says nothing once it has gone. With none, the words are narration.
        #[schemars(length(min = 1, max = Story::LONGEST_TAG))]
        who: Option<String>,
        #[schemars(length(min = 1, max = 200))]
        words: String,
    },
    /// Brings a creature in on `at`, or on the nearest free square.
    Place {
        creature: CreatureId,
        side: u8,
        at: [u8; 2],
        #[schemars(length(min = 1, max = Story::LONGEST_TAG))]
        tag: Option<String>,
        #[serde(default, skip_serializing_if = "Not::not")]
        illusion: bool,
    },
    /// Takes `clear` away from the squares within `radius` steps of `at`, and then fills the free ones with `put`.
    Terrain {
        at: [u8; 2],
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(max = 8))]
        radius: u8,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[schemars(length(max = 16))]
        clear: Vec<Terrain>,
        put: Option<Terrain>,
        /// Whose a tree, an orb or the like is.
        #[serde(default, skip_serializing_if = "is_default")]
        side: u8,
    },
    /// Adds a spell to the hand of a side's wizard.
    Give { spell: SpellId, side: u8 },
}

impl ScriptStep {
    /// The side that it acts for, if any.
    pub fn side(&self) -> Option<u8> {
        match *self {
            ScriptStep::Say { .. } => None,
            ScriptStep::Place { side, .. }
            | ScriptStep::Terrain { side, .. }
            | ScriptStep::Give { side, .. } => Some(side),
        }
    }
}
