//! Ways of bluffing. All but the usual one go by what everyone can see, so that a person can learn them.

use crate::chance::Odds;
use crate::content::{Spell, Trait};
use crate::rules::{Board, Piece, spells};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The least difficulty of a hard Call.
const HARD: u8 = 5;

/// Which Calls are cast as illusions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bluffs {
    /// Of those that could fail, the ones that seem worth it, give or take a whim.
    #[default]
    Mixed,
    /// All that could fail.
    Always,
    Never,
    /// Those of creatures that fly.
    Flyers,
    /// Those of difficulty 5 or more.
    Hard,
    /// Those that are cast in rounds 2, 4, 6 and so on.
    EvenRounds,
    /// Those that are cast while its side has fewer creatures than some enemy's.
    Behind,
}

impl Bluffs {
    /// Whether `caster` is to cast `spell` as an illusion, unless that is left to its judgement.
    pub(super) fn dictates(self, board: &Board, caster: &Piece, spell: &Spell) -> Option<bool> {
        let Some(creature) = spell.calls() else { return Some(false) };
        let could_fail = || spells::spell_odds(board, caster, spell) < Odds::CERTAIN;
        let creatures = |side| board.pieces_of(side).filter(|piece| !piece.wizard).count();
        Some(match self {
            Bluffs::Mixed if could_fail() => return None,
            Bluffs::Mixed | Bluffs::Never => false,
            Bluffs::Always => could_fail(),
            Bluffs::Flyers => board.ruleset()[creature].traits.contains(Trait::Flying),
            Bluffs::Hard => spells::difficulty(board, caster, spell) >= HARD,
            Bluffs::EvenRounds => board.round().is_multiple_of(2),
            Bluffs::Behind => board
                .sides()
                .any(|side| !board.friendly(side, caster.side) && creatures(side) > creatures(caster.side)),
        })
    }
}
