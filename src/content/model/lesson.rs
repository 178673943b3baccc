//! The steps of a scenario that teaches.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LessonStep {
    /// What to tell the player. An action in braces, such as `{book}`, is shown as its key.
    #[schemars(length(min = 1, max = 260))]
    pub say: String,
    #[serde(default)]
    pub until: Goal,
    /// The square to point at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[u8; 2]>,
}

/// What the player must do to finish a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Press Continue.
    #[default]
    Read,
    /// Have a piece on the step's square.
    Reach,
    /// Rid the step's square of an enemy or a mirkwood.
    Clear,
    Cast,
    Bluff,
    Fire,
    Fly,
    /// Strike by hand.
    Attack,
    Guard,
    Help,
    EndTurn,
    Win,
}
