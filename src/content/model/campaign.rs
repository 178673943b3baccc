//! A road of missions, with its words, rewards and endings. `docs/campaign.md` has the format.

use super::position::PieceEntry;
use super::ruleset::SpellId;
use super::scenario::Scenario;
use crate::content::loading::layers::LONGEST_ID;
use crate::content::{keyword, unknown};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Campaign {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 400))]
    pub description: String,
    /// The spells that the wizard starts with.
    #[schemars(length(max = 60))]
    pub book: Vec<SpellId>,
    /// How many spells of the book are taken into a mission.
    #[schemars(range(max = 30))]
    pub hand: u8,
    /// Easiest first. The middle one is the usual one.
    #[serde(default)]
    #[schemars(length(max = 3))]
    pub difficulties: Vec<Difficulty>,
    #[schemars(length(min = 1, max = 9))]
    pub acts: Vec<Act>,
    /// The first that suits the drift is shown, or else the last.
    #[schemars(length(min = 1, max = 9))]
    pub endings: Vec<Ending>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Difficulty {
    #[schemars(length(min = 1, max = LONGEST_ID))]
    pub id: String,
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 240))]
    pub description: String,
    /// Moves each enemy's seat this far along apprentice, adept and archmage.
    #[serde(default)]
    #[schemars(range(min = -2, max = 2))]
    pub levels: i8,
    /// Is added to the player's reserve at the start of each mission.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub reserve: u8,
    /// Is added to the size of the hand, in missions that have one.
    #[serde(default)]
    #[schemars(range(min = -10, max = 10))]
    pub hand: i8,
}

/// One page of the road map.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Act {
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = 240))]
    pub words: String,
    #[schemars(length(min = 1, max = 12))]
    pub missions: Vec<Mission>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Mission {
    /// That of its scenario, in `missions`.
    #[schemars(length(min = 1, max = LONGEST_ID))]
    pub id: String,
    /// Where it is on its act's page, in hundredths across and down.
    #[schemars(inner(range(max = 100)))]
    pub at: [u8; 2],
    /// The later missions that a win leads to; the next in the file, unless given. With none, the campaign ends.
    #[schemars(length(max = 4))]
    pub next: Option<Vec<String>>,
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub briefing: Vec<Speech>,
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub closing: Vec<Speech>,
    /// In place of the campaign's. With 0, the wizard has only what the scenario gives it.
    #[schemars(range(max = 30))]
    pub hand: Option<u8>,
    #[serde(default)]
    pub allows: Allowed,
    /// Spells of the book that may not be taken.
    #[serde(default)]
    pub never: Vec<SpellId>,
    /// By a difficulty's id, pieces that are added to the scenario.
    #[serde(default)]
    pub extra_pieces: BTreeMap<String, Vec<PieceEntry>>,
    /// What the first win adds to the drift.
    #[serde(default)]
    #[schemars(range(min = -10, max = 10))]
    pub drift: i8,
    pub choice: Option<Choice>,
    /// The first three that suit the drift are offered.
    #[serde(default)]
    #[schemars(length(max = 30))]
    pub rewards: Vec<Reward>,
    #[serde(skip)]
    pub scenario: Scenario,
    /// What messages call the scenario's file.
    #[serde(skip)]
    pub file: String,
}

/// Which spells of the book may be taken into a mission.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Allowed {
    #[default]
    Any,
    Calls,
    Others,
}

/// The least and the most, from -10 for evil to 10 for good.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct DriftRange(#[schemars(inner(range(min = -10, max = 10)))] [i8; 2]);

impl DriftRange {
    pub const MOST: i8 = 10;

    /// Its ends may be written either way round.
    pub fn has(self, drift: i8) -> bool {
        let [one, other] = self.0;
        (one.min(other)..=one.max(other)).contains(&drift)
    }
}

impl Default for DriftRange {
    fn default() -> DriftRange {
        DriftRange([-DriftRange::MOST, DriftRange::MOST])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Speech {
    /// The id of a rival or of a creature. With none, the words are narration.
    pub who: Option<String>,
    /// In place of the speaker's own.
    #[schemars(length(min = 1, max = 40))]
    pub name: Option<String>,
    #[schemars(length(min = 1, max = 400))]
    pub words: String,
    /// It is said only to such a wizard.
    #[serde(default)]
    pub drift: DriftRange,
}

/// A question after the first win.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    #[schemars(length(min = 1, max = 400))]
    pub words: String,
    #[schemars(length(min = 2, max = 3))]
    pub answers: Vec<Answer>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    #[schemars(length(min = 1, max = 80))]
    pub words: String,
    #[serde(default)]
    #[schemars(range(min = -10, max = 10))]
    pub drift: i8,
    /// They go in the book.
    #[serde(default)]
    #[schemars(length(max = 4))]
    pub spells: Vec<SpellId>,
    #[serde(default)]
    #[schemars(length(max = 400))]
    pub reply: String,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Reward {
    pub spell: SpellId,
    /// It is offered only to such a wizard.
    #[serde(default)]
    pub drift: DriftRange,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Ending {
    #[schemars(length(min = 1, max = 40))]
    pub name: String,
    #[serde(default)]
    pub drift: DriftRange,
    #[schemars(length(max = 12))]
    pub lines: Vec<Speech>,
}

impl Campaign {
    /// In the order of the file, in which every road leads forward.
    pub fn missions(&self) -> impl Iterator<Item = &Mission> {
        self.acts.iter().flat_map(|act| &act.missions)
    }

    pub fn mission(&self, id: &str) -> Option<&Mission> {
        self.missions().find(|mission| mission.id == id)
    }

    /// The mission that somebody has typed the id of, or why there is none.
    pub fn mission_named(&self, id: &str) -> Result<&Mission, String> {
        let ids = || Vec::from_iter(self.missions().map(|mission| &mission.id));
        self.mission(&keyword(id)).ok_or_else(|| unknown("mission", id, &ids()))
    }

    /// The missions that a win in `mission` leads to.
    pub fn after(&self, mission: &Mission) -> Vec<&Mission> {
        match &mission.next {
            Some(ids) => ids.iter().filter_map(|id| self.mission(id)).collect(),
            None => self.missions().skip_while(|it| it.id != mission.id).skip(1).take(1).collect(),
        }
    }

    /// Whether some road from `start` comes to `goal`.
    pub fn leads(&self, start: &Mission, goal: &Mission) -> bool {
        let mut reached = vec![&start.id];
        for mission in self.missions() {
            if reached.contains(&&mission.id) {
                reached.extend(self.after(mission).into_iter().map(|next| &next.id));
            }
        }
        reached.contains(&&goal.id)
    }

    /// The number of the act that `mission` is in, from 0.
    pub fn act_of(&self, mission: &Mission) -> usize {
        self.acts.iter().position(|act| act.missions.iter().any(|it| it.id == mission.id)).unwrap_or(0)
    }

    /// A campaign that has been loaded has at least one.
    pub fn usual_difficulty(&self) -> &Difficulty {
        &self.difficulties[(self.difficulties.len() - 1) / 2]
    }

    /// The difficulty called `id`, or why there is none.
    pub fn difficulty_named(&self, id: &str) -> Result<&Difficulty, String> {
        let ids = || Vec::from_iter(self.difficulties.iter().map(|difficulty| &difficulty.id));
        let found = self.difficulties.iter().find(|difficulty| difficulty.id == keyword(id));
        found.ok_or_else(|| unknown("difficulty", id, &ids()))
    }

    /// A campaign that has been loaded has at least one.
    pub fn ending(&self, drift: i8) -> &Ending {
        let last = &self.endings[self.endings.len() - 1];
        self.endings.iter().find(|ending| ending.drift.has(drift)).unwrap_or(last)
    }
}

impl Mission {
    pub fn name(&self) -> String {
        self.scenario.title(&self.id)
    }
}
