//! What a side can ask to do. The JSON form is the engine protocol's.

use super::{Aim, Board, Square};
use crate::content::{Half, ItemId, SpellId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    /// Walk by the cheapest path.
    Move {
        from: Square,
        to: Square,
    },
    /// Strike an adjacent square, hand to hand.
    Attack {
        from: Square,
        to: Square,
        #[serde(skip_serializing_if = "Option::is_none")]
        aim: Option<Aim>,
    },
    Fire {
        from: Square,
        to: Square,
    },
    Fly {
        from: Square,
        to: Square,
        #[serde(skip_serializing_if = "Option::is_none")]
        aim: Option<Aim>,
    },
    Cast(Cast),
    /// Spend the action guarding one half of the body until the next turn.
    Guard {
        from: Square,
        #[serde(default)]
        half: Half,
    },
    /// Save an adjacent friend that is dying.
    Help {
        from: Square,
        to: Square,
    },
    /// A wizard gets on an adjacent mount of its own, for a move.
    Ride {
        from: Square,
        to: Square,
    },
    /// A rider steps off on to an adjacent square, for a move.
    Dismount {
        from: Square,
        to: Square,
    },
    EndTurn,
    /// Give the match up.
    Resign,
}

#[skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cast {
    pub from: Square,
    pub spell: SpellId,
    /// Left out for a spell that works where the caster stands.
    pub to: Option<Square>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub illusion: bool,
    /// The spell to hand over, for one that gives.
    pub gift: Option<SpellId>,
    /// Where a copy should stand; the game picks, unless given.
    pub place: Option<Square>,
    /// Which of the target's items a spell is aimed at; the first, unless given.
    pub item: Option<ItemId>,
}

impl Cast {
    pub fn new(from: Square, spell: SpellId, to: Option<Square>) -> Cast {
        Cast { from, spell, to, illusion: false, gift: None, place: None, item: None }
    }
}

impl Command {
    /// The same command with this aim, if it is one that takes an aim.
    pub fn aimed(self, aim: Option<Aim>) -> Command {
        match self {
            Command::Attack { from, to, .. } => Command::Attack { from, to, aim },
            Command::Fly { from, to, .. } => Command::Fly { from, to, aim },
            _ => self,
        }
    }

    /// Whether it only takes a piece somewhere, as a flight does that is not at anything.
    pub fn is_walk(self, board: &Board) -> bool {
        match self {
            Command::Move { .. } => true,
            Command::Fly { to, .. } => board.tiles()[to].is_free_ground(),
            _ => false,
        }
    }

    /// The square of the piece that acts.
    pub fn actor(self) -> Option<Square> {
        match self {
            Command::Move { from, .. }
            | Command::Attack { from, .. }
            | Command::Fire { from, .. }
            | Command::Fly { from, .. }
            | Command::Guard { from, .. }
            | Command::Help { from, .. }
            | Command::Ride { from, .. }
            | Command::Dismount { from, .. }
            | Command::Cast(Cast { from, .. }) => Some(from),
            Command::EndTurn | Command::Resign => None,
        }
    }

    pub fn target(self) -> Option<Square> {
        match self {
            Command::Move { to, .. }
            | Command::Attack { to, .. }
            | Command::Fire { to, .. }
            | Command::Fly { to, .. }
            | Command::Help { to, .. }
            | Command::Ride { to, .. }
            | Command::Dismount { to, .. } => Some(to),
            Command::Cast(cast) => cast.to,
            Command::Guard { .. } | Command::EndTurn | Command::Resign => None,
        }
    }
}
