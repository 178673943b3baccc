//! The steps of a scenario that teaches.

use crate::content::{CreatureId, SpellId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LessonStep {
    /// What to tell the player. An action in braces, such as `{book}`, is shown as its key, and
    /// `{click|tap}` as its first part to a mouse and its second to a finger. A third part is for a gamepad.
    #[schemars(length(min = 1, max = 400))]
    pub say: String,
    #[serde(default)]
    pub until: Goal,
    /// The square to point at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[u8; 2]>,
    /// Whether a deed counts only if it is aimed at that square.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
    /// The kind of piece that the step is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<CreatureId>,
    /// The spell that the step is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spell: Option<SpellId>,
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
