//! What a spell file says: a target and a list of effects.

use super::creature::{Creature, Damage, MissileKind, Trait};
use super::ruleset::{CreatureId, ItemId, SpellId, StatusId};
use super::spell_terms::{Casters, Component, Messages, SavingThrow};
use super::terrain::Terrain;
use crate::content::is_default;
use crate::formula::{Formula, Variables};
use enumset::{EnumSet, EnumSetType};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A spell: a target and what happens there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spell {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    #[schemars(length(min = 1, max = 70))]
    pub name: String,
    /// A line of advice or flavour. What the spell does is explained from its effects.
    #[serde(default)]
    #[schemars(length(max = 400))]
    pub description: String,
    /// 0 always works.
    #[serde(default)]
    #[schemars(range(min = 0, max = Spell::HARDEST))]
    pub difficulty: Formula,
    /// From -3, evil, to 3, good.
    #[serde(default)]
    #[schemars(range(min = -3, max = 3))]
    pub alignment: i8,
    /// How often it is dealt: 10 is usual, and 0 is never.
    #[serde(default = "usual_frequency")]
    pub frequency: u8,
    /// The spell set that it belongs to. It is then dealt only in a match with that set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 24))]
    pub set: Option<String>,
    /// Whether it stays in the hand when cast. Such a spell cannot be given away.
    #[serde(default)]
    pub reusable: bool,
    pub target: Target,
    #[schemars(length(min = 1, max = 32))]
    pub effects: Vec<Effect>,
    /// Effects on the caster, after the others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub backlash: Vec<Effect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save: Option<SavingThrow>,
    /// The turns for which the caster cannot cast again.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 99))]
    pub lag: Formula,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub components: Vec<Component>,
    /// How many of the side's other magical pieces must stand near and give up their turns.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 24))]
    pub participants: Formula,
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Casters,
    #[serde(default, skip_serializing_if = "is_default")]
    pub messages: Messages,
}

fn usual_frequency() -> u8 {
    10
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Target {
    pub kind: TargetKind,
    /// The straight-line distance; the whole arena, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 99))]
    pub range: Option<Formula>,
    /// Whether the caster must see the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sight: bool,
    /// What a piece must be for the spell to touch it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Filter>")]
    pub only: EnumSet<Filter>,
    /// The squares around the target that the spell also touches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    /// An enemy piece.
    Offensive,
    /// A friendly piece, the caster included.
    Defensive,
    /// Any piece.
    Piece,
    /// No target: the spell works where the caster stands.
    #[serde(rename = "self")]
    Caster,
    Square,
    /// One of the eight squares around the caster.
    Beside,
    Shade,
    /// An item that a piece wears.
    Item,
}

#[derive(Debug, EnumSetType, Serialize, Deserialize, JsonSchema)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    /// Anything but a wizard.
    Creature,
    Living,
    Undead,
    Good,
    Evil,
    Wizard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Area {
    /// A disc; radius 1 is three squares by three.
    Circle {
        #[schemars(range(min = 1, max = 99))]
        radius: Formula,
    },
    /// A row that faces the caster; radius 1 is three squares long.
    Across {
        #[schemars(range(min = 1, max = 99))]
        radius: Formula,
    },
    /// Every square from the caster to the target.
    Line,
    /// The whole arena.
    Everything,
    /// Every piece of the target's side.
    Side,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Effect {
    /// Brings a piece to the caster's side. With no `creature` it raises the target shade, or puts a copy of
    /// the target creature beside the caster.
    Summon {
        #[serde(skip_serializing_if = "Option::is_none")]
        creature: Option<CreatureId>,
        /// Traits that it has besides its own.
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(with = "Vec<Trait>")]
        traits: EnumSet<Trait>,
        /// How many come, on the free squares nearest to the target; one on each square, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1, max = 24))]
        count: Option<Formula>,
        /// The turns for which it stays; for good, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1, max = 99))]
        duration: Option<Formula>,
    },
    /// A blow. As a `missile` it strikes a sheltering tree; otherwise it goes straight to the piece.
    Strike {
        #[schemars(range(min = 0, max = Creature::MOST_POWER))]
        attack: Formula,
        #[serde(skip_serializing_if = "Option::is_none")]
        damage: Option<Damage>,
        #[serde(skip_serializing_if = "Option::is_none")]
        missile: Option<MissileKind>,
    },
    /// Cures a piece's harmful statuses, and gives it back health.
    Heal {
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(min = 0, max = 999))]
        amount: Formula,
    },
    /// Changes to a piece, or to the target item.
    Modify(Box<StatChanges>),
    /// Puts a piece under a status.
    Status {
        status: StatusId,
        /// In turns of the piece; until it is cured or dispelled, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1, max = 99))]
        duration: Option<Formula>,
    },
    /// Takes away the terrain in `clear`, then puts `put` on free ground.
    Terrain {
        #[serde(skip_serializing_if = "Option::is_none")]
        put: Option<Terrain>,
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(with = "Vec<Terrain>")]
        clear: BTreeSet<Terrain>,
        /// The percentage chance on each square; certain, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 0, max = 100))]
        chance: Option<Formula>,
        /// The turns of the caster for which what is put stays; for good, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1, max = 99))]
        duration: Option<Formula>,
    },
    /// Moves the caster to the target square, or with `to` moves the pieces that the spell touches.
    Relocate {
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<Destination>,
        /// How far a piece goes at most; any distance, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1, max = 99))]
        within: Option<Formula>,
    },
    /// Moves pieces straight away from the caster, or towards it if `squares` is below 0.
    Push {
        #[schemars(range(min = -99, max = 99))]
        squares: Formula,
    },
    /// Turns a creature to the caster's side, if `attack` beats its defence.
    Convert {
        #[schemars(range(min = 0, max = Creature::MOST_POWER))]
        attack: Formula,
    },
    /// Strips a piece of what spells have given it, or destroys the target item.
    Dispel,
    /// Destroys an illusion, or proves a creature real.
    Reveal,
    /// Hands spells or an item to a piece.
    Grant {
        /// This spell.
        #[serde(skip_serializing_if = "Option::is_none")]
        spell: Option<SpellId>,
        /// One that the caster picks from its own hand.
        #[serde(default, skip_serializing_if = "is_default")]
        chosen: bool,
        /// This many, drawn at random.
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(min = 0, max = 20))]
        draw: Formula,
        #[serde(skip_serializing_if = "Option::is_none")]
        item: Option<ItemId>,
        /// The item's upgrade level.
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(min = -9, max = 9))]
        level: Formula,
        /// The turns for which the item lasts; for good, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1, max = 99))]
        duration: Option<Formula>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StatChanges {
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -128, max = 127))]
    pub attack: Formula,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -128, max = 127))]
    pub defence: Formula,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -128, max = 127))]
    pub moves: Formula,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Trait>")]
    pub traits: EnumSet<Trait>,
    /// Moves the alignment of the piece's side.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -128, max = 127))]
    pub alignment: Formula,
    /// Upgrades the target item.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -18, max = 18))]
    pub level: Formula,
    /// The turns for which the piece's own changes last; for good, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 99))]
    pub duration: Option<Formula>,
}

/// Where `relocate` sends the pieces that a spell touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    /// Any square where each can stand.
    Random,
    /// As near to the caster as there is room.
    Caster,
}

impl Target {
    pub(super) fn caster() -> Target {
        Target { kind: TargetKind::Caster, range: None, sight: false, only: EnumSet::new(), area: None }
    }
}

impl TargetKind {
    #[inline]
    pub fn is_piece(self) -> bool {
        matches!(self, TargetKind::Offensive | TargetKind::Defensive | TargetKind::Piece)
    }
}

impl Effect {
    /// Whether it can do anything where no piece stands.
    pub fn needs_no_piece(&self) -> bool {
        matches!(self, Effect::Summon { .. } | Effect::Terrain { .. } | Effect::Relocate { to: None, .. })
    }
}

impl Spell {
    pub const HARDEST: u8 = 9;

    /// One with no name, difficulty or price.
    pub(super) fn plain(target: Target, effects: Vec<Effect>) -> Spell {
        Spell {
            id: String::new(),
            name: String::new(),
            description: String::new(),
            difficulty: 0.into(),
            alignment: 0,
            frequency: 0,
            set: None,
            reusable: true,
            target,
            effects,
            backlash: Vec::new(),
            save: None,
            lag: 0.into(),
            components: Vec::new(),
            participants: 0.into(),
            who: Casters::default(),
            messages: Messages::default(),
        }
    }

    /// For a caster whose every variable is 10, by which it is dealt and listed.
    pub fn usual_difficulty(&self) -> u8 {
        self.difficulty.middling(&Variables::usual()).clamp(0, Spell::HARDEST.into()) as u8
    }

    /// The creature that this spell calls, if it is a Call. Only a Call can be cast as an illusion.
    pub fn calls(&self) -> Option<CreatureId> {
        match self.effects[..] {
            [Effect::Summon { creature, count: None, duration: None, .. }] if self.is_free() => creature,
            _ => None,
        }
    }

    /// Whether it costs nothing but itself and the caster's action.
    pub fn is_free(&self) -> bool {
        self.components.is_empty()
            && self.participants.number() == Some(0)
            && self.backlash.is_empty()
            && self.lag.number() == Some(0)
    }

    /// Whether the caster must pick one of its own spells to give away.
    pub fn gives(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Grant { chosen: true, .. }))
    }

    /// Whether it puts a copy of its target beside the caster.
    pub fn copies(&self) -> bool {
        self.target.kind != TargetKind::Shade
            && self.effects.iter().any(|effect| matches!(effect, Effect::Summon { creature: None, .. }))
    }
}
