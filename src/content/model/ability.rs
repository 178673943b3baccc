//! Abilities: a spell's effects, which run by themselves when something happens to their bearer.

use super::ruleset::{CreatureId, ItemId, Ruleset, StatusId, TerrainId};
use super::spell::{Effect, Spell, Target, TargetKind};
use super::spell_terms::SavingThrow;
use crate::chance::Odds;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use std::ops::Index;

/// Something that a creature, a status, an item or terrain does by itself.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ability {
    /// What its card and the log call it.
    #[schemars(length(min = 1, max = 60))]
    pub name: Option<String>,
    pub when: Trigger,
    /// The percentage chance each time; certain, unless given.
    #[schemars(range(min = 1, max = 100))]
    pub chance: Option<u8>,
    /// The bearer itself, unless given.
    #[serde(default = "Target::caster")]
    pub target: Target,
    #[schemars(length(min = 1, max = 32))]
    pub effects: Vec<Effect>,
    pub save: Option<SavingThrow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// It is summoned, given or put.
    Arrival,
    TurnStart,
    TurnEnd,
    /// Its blow hits a piece.
    Hit,
    /// A piece strikes at it, and it lives.
    Struck,
    Kill,
    /// It is killed or felled.
    Death,
    /// A piece comes into the terrain, or the terrain spreads over one.
    Enter,
}

impl Ability {
    /// Of one bearer.
    pub const MOST: usize = 8;

    pub fn odds(&self) -> Odds {
        self.chance.map_or(Odds::CERTAIN, Odds::percent)
    }

    /// The spell that does the same.
    pub fn spell(&self) -> Spell {
        Spell { save: self.save.clone(), ..Spell::plain(self.target.clone(), self.effects.clone()) }
    }

    /// Whether it is centred on its bearer, rather than aimed at something that it picks.
    pub fn is_centred(&self) -> bool {
        use super::spell::Area::{Circle, Everything};
        self.target.kind == TargetKind::Caster
            || (self.target.kind.is_piece() && matches!(self.target.area, Some(Circle { .. } | Everything)))
    }
}

/// A kind of thing that has abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bearer {
    Creature(CreatureId),
    Status(StatusId),
    Item(ItemId),
    Terrain(TerrainId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AbilityId {
    #[serde(flatten)]
    pub bearer: Bearer,
    pub index: u8,
}

impl Ruleset {
    #[inline]
    fn abilities_of(&self, bearer: Bearer) -> &[Ability] {
        match bearer {
            Bearer::Creature(id) => &self[id].abilities,
            Bearer::Status(id) => &self[id].abilities,
            Bearer::Item(id) => &self[id].abilities,
            Bearer::Terrain(id) => &self[id].abilities,
        }
    }

    #[inline]
    pub fn abilities(&self, bearer: Bearer) -> impl Iterator<Item = (AbilityId, &Ability)> {
        (0..).map(move |index| AbilityId { bearer, index }).zip(self.abilities_of(bearer))
    }
}

impl Index<AbilityId> for Ruleset {
    type Output = Ability;

    fn index(&self, id: AbilityId) -> &Ability {
        &self.abilities_of(id.bearer)[usize::from(id.index)]
    }
}
