//! The terms on which a spell is cast: its price, who may learn it, how it is resisted and how it is told.

use super::creature::{Creature, Damage};
use super::ruleset::{CreatureId, ItemId};
use crate::content::is_default;
use crate::formula::Formula;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// A saving throw, which each enemy that the spell touches makes with its defence.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SavingThrow {
    /// The attack that its defence is set against.
    #[schemars(range(min = 0, max = Creature::MOST_POWER))]
    pub against: Formula,
    #[serde(default)]
    pub effect: OnSave,
    /// The kind of damage whose resistance, vulnerability and immunity count.
    pub damage: Option<Damage>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnSave {
    #[default]
    Negates,
    /// Attacks, changes of numbers and durations are halved.
    Halves,
}

/// Something that a spell needs, or cannot abide.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Component {
    pub kind: ComponentKind,
    /// How much health.
    #[schemars(range(min = 1, max = 99))]
    pub amount: Option<Formula>,
    /// Which item.
    pub item: Option<ItemId>,
    /// An item with this tag.
    #[schemars(length(min = 1, max = 40))]
    pub tag: Option<String>,
    #[serde(default, rename = "use", skip_serializing_if = "is_default")]
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ComponentKind {
    Health,
    /// Any side's, beside the caster.
    Shade,
    /// Any side's, beside or around the caster.
    Tree,
    /// One of the caster's own, beside it.
    Creature,
    /// One that the caster wears.
    Item,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    #[default]
    Consumed,
    Kept,
    /// An item loses a charge.
    Drained,
    /// The spell is refused while it is there.
    Forbidden,
}

impl Component {
    pub(in crate::content) fn contradiction(&self) -> Option<&'static str> {
        let (is_health, is_item) = (self.kind == ComponentKind::Health, self.kind == ComponentKind::Item);
        if is_health != self.amount.is_some() {
            Some("a component has an \"amount\" if it is of kind \"health\", and only then")
        } else if !is_item && (self.item.is_some() || self.tag.is_some() || self.usage == Usage::Drained) {
            Some("only a component of kind \"item\" can have an \"item\" or a \"tag\", or be \"drained\"")
        } else {
            None
        }
    }
}

/// Who may learn and cast a spell.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Casters {
    /// The kinds of wizard that may be dealt it; all, unless given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100))]
    pub kinds: Vec<CreatureId>,
    /// The least level of its caster.
    #[schemars(range(min = 1, max = 99))]
    pub level: Option<u8>,
    /// The best percentage chance that it can have.
    #[schemars(range(min = 1, max = 100))]
    pub proficiency: Option<u8>,
}

/// Lines for the log, in which `{caster}` and `{target}` stand for the two pieces.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Messages {
    /// It takes hold.
    #[schemars(length(min = 1, max = 200))]
    pub hit: Option<String>,
    /// Its blow misses, or its target saves.
    #[schemars(length(min = 1, max = 200))]
    pub miss: Option<String>,
    #[schemars(length(min = 1, max = 200))]
    pub kill: Option<String>,
    #[schemars(length(min = 1, max = 200))]
    pub immune: Option<String>,
    /// Its status or its change of numbers ends.
    #[schemars(length(min = 1, max = 200))]
    pub wear_off: Option<String>,
}

impl Messages {
    pub(in crate::content) fn contradiction(&self) -> Option<&'static str> {
        let lines = [&self.hit, &self.miss, &self.kill, &self.immune, &self.wear_off];
        let is_odd =
            |line: &String| line.replace("{caster}", "").replace("{target}", "").contains(['{', '}']);
        lines.into_iter().flatten().any(is_odd).then_some("a message can name only {caster} and {target}")
    }
}
