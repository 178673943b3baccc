//! A creature in play, as everyone sees it.

use crate::content::{Boost, Condition, Creature, CreatureId, ItemId, Origin, Stats, Trait, Wards};
use crate::rules::{Body, SideId, Square};
use enumset::EnumSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Ties a side's secrets to a piece as it moves. Nothing that can be seen depends on the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::rules) struct Serial(pub u32);

impl Stats {
    pub fn of(creature: &Creature) -> Stats {
        Stats {
            attack: creature.attack,
            defence: creature.defence,
            // One that is rooted still needs a move to act with.
            moves: creature.moves.max(1),
            traits: creature.traits,
        }
    }

    pub fn has(self, wanted: Trait) -> bool {
        self.traits.contains(wanted)
    }

    pub fn with(self, gains: Boost) -> Stats {
        Stats {
            attack: self.attack.saturating_add_signed(gains.attack).min(Creature::MOST_POWER),
            defence: self.defence.saturating_add_signed(gains.defence).min(Creature::MOST_POWER),
            moves: self.moves.saturating_add_signed(gains.moves).clamp(1, Creature::MOST_MOVES),
            traits: self.traits | gains.traits,
        }
    }
}

impl Creature {
    /// Those that a piece of this kind is always in.
    pub(in crate::rules) fn conditions(&self) -> EnumSet<Condition> {
        if self.moves == 0 { Condition::Rooted.into() } else { EnumSet::new() }
    }
}

/// Enough of a piece to speak of it, even after it has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Who {
    pub creature: CreatureId,
    pub side: SideId,
}

impl Origin {
    pub fn caster(self) -> Who {
        Who { creature: self.creature, side: SideId(self.side) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(in crate::rules) serial: Serial,
    pub creature: CreatureId,
    pub side: SideId,
    pub at: Square,
    /// With its statuses and items.
    pub stats: Stats,
    /// Without them.
    pub lasting: Stats,
    pub body: Body,
    pub wards: Wards,
    pub conditions: EnumSet<Condition>,
    pub weapon: Option<ItemId>,
    /// How many more of its side's turns end before it can cast, and before it vanishes.
    pub lag: u8,
    pub turns: Option<u8>,
    /// How many of its side's turns it has seen out.
    pub age: u16,
    /// None once it has acted, and none on the turn that it arrives or changes sides.
    pub moves_left: u8,
    /// Whether an enemy keeps it from leaving its square in this turn.
    pub held: bool,
    pub wizard: bool,
    /// Whether it holds a spell.
    pub magical: bool,
    /// Whether everyone knows it to be real.
    pub proven: bool,
}

impl Piece {
    pub fn who(&self) -> Who {
        Who { creature: self.creature, side: self.side }
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.stats.has(wanted)
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.conditions.contains(condition)
    }

    pub(in crate::rules) fn can_fly(&self) -> bool {
        self.has(Trait::Flying) && !self.is(Condition::Rooted) && !self.held
    }

    /// Whether a status keeps its owner from using it.
    pub fn is_uncontrollable(&self) -> bool {
        self.is(Condition::Helpless) || self.is(Condition::Fleeing)
    }

    pub fn is_done(&self) -> bool {
        self.moves_left == 0
    }

    pub(in crate::rules) fn has_moved(&self) -> bool {
        self.moves_left < self.stats.moves.saturating_sub(self.body.winded).max(1)
    }

    /// The piece as it will be when its side's next turn begins.
    pub fn rested(&self) -> Piece {
        let body = Body { guard: None, recovery: 0, winded: self.moves_to_lose(), ..self.body };
        let moves = self.stats.moves - body.winded;
        Piece { moves_left: if self.is_uncontrollable() { 0 } else { moves }, body, held: false, ..*self }
    }

    /// What recovery will cost it next turn. It keeps one move.
    pub fn moves_to_lose(&self) -> u8 {
        self.body.recovery.min(self.stats.moves.saturating_sub(1))
    }

    /// What it adds to its side's army when the last wizards die together.
    pub(in crate::rules) fn strength(&self) -> u32 {
        if self.wizard { 0 } else { u32::from(self.stats.attack) + u32::from(self.stats.defence) }
    }
}
