//! A scenario: a position, the settings that it is played with, and any lesson. In JSON the parts are one flat object,
//! which also serves for a side's view and in saves.

use super::lesson::LessonStep;
use super::options::Options;
use super::position::Position;
use crate::chance::{SecretSeed, Seed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::path::Path;

/// A position: a map, sides, pieces and features.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scenario {
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub name: String,
    #[schemars(length(max = 1000))]
    pub description: Option<String>,
    #[serde(flatten)]
    pub settings: MatchSettings,
    #[serde(flatten)]
    pub position: Position,
    /// Steps that teach. The first side is the learner's, and the others stand still.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 50))]
    pub lesson: Vec<LessonStep>,
    /// Makes it a puzzle of this grade, from 1 for easy to 3 for hard, in place of a map.
    #[schemars(range(min = 1, max = 3))]
    pub puzzle: Option<u8>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MatchSettings {
    pub seed: Option<u64>,
    /// With this, `seed` decides only the arena. A save keeps it apart, and no position is written with it.
    #[serde(skip)]
    pub secret_seed: Option<SecretSeed>,
    /// The seconds that a person has for each turn; no limit, unless given.
    #[schemars(range(min = Options::SHORTEST_CLOCK, max = Options::LONGEST_CLOCK))]
    pub clock: Option<u16>,
    /// The options that it was generated with, if it was, so that a rematch can have a new arena.
    pub generated: Option<Options>,
}

impl From<Position> for Scenario {
    fn from(position: Position) -> Scenario {
        Scenario { position, ..Scenario::default() }
    }
}

impl Scenario {
    /// With no seed, the dice start from 0.
    pub fn whole_seed(&self) -> Seed {
        Seed { number: self.settings.seed.unwrap_or(0), secret: self.settings.secret_seed }
    }

    pub fn seeded(self, seed: Seed) -> Scenario {
        let settings = MatchSettings { seed: Some(seed.number), secret_seed: seed.secret, ..self.settings };
        Scenario { settings, ..self }
    }

    /// Its name, or else that of its `file`.
    pub fn title(&self, file: &str) -> String {
        let stem = || Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if self.name.trim().is_empty() { stem() } else { self.name.clone() }
    }
}
