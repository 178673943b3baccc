//! What a blow lands on: a piece, its mount, or the terrain that covers it.

use super::harm::Harm;
use super::{Blow, odds};
use crate::chance::Odds;
use crate::content::Trait;
use crate::rules::actions::check::require;
use crate::rules::actions::terrain;
use crate::rules::{Board, Feature, Patch, Piece, Refusal, SideId, Who};
use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Victim {
    Piece(Who),
    Tree {
        side: SideId,
    },
    Mirkwood,
    Crystal,
    #[serde(rename = "terrain")]
    Patch(Patch),
}

/// Why a blow's odds are not simply attack against defence.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// A tree takes the blow that was aimed at the piece in it.
    Sheltered,
    /// A fireball destroys a tree or mirkwood outright.
    Kindling,
    Immune,
    Resistant,
    Vulnerable,
    Orb,
    /// The striker is invisible, or the victim helpless.
    Surprise,
    /// The attack is a roll, and the odds count every way that it can fall.
    Dice,
    /// The odds count the victim's saving throw.
    Save,
    /// A mount takes the blow that was aimed at its rider.
    Mount,
}

/// A blow that has found its victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strike {
    #[serde(flatten)]
    pub blow: Blow,
    pub victim: Victim,
    /// Before `reasons` are counted.
    pub defence: u8,
    pub odds: Odds,
    pub reasons: EnumSet<Reason>,
    /// What the victim's orb multiplies its defence by, where one roll decides all.
    #[serde(skip)]
    pub orb_factor: u8,
    /// There is none where one hit kills or fells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub harm: Option<Harm>,
}

/// What `blow` would land on and its odds, or why it cannot be struck.
pub fn strike_for(board: &Board, blow: &Blow) -> Result<Strike, Refusal> {
    Ok(match recipient(board, blow)? {
        Recipient::Terrain(Victim::Crystal, defence) => Strike {
            odds: Odds::CERTAIN,
            reasons: EnumSet::new(),
            ..odds::strike_on_wood(board, blow, Victim::Crystal, defence)
        },
        Recipient::Terrain(victim, defence) => odds::strike_on_wood(board, blow, victim, defence),
        Recipient::Piece(piece) => odds::strike_on_piece(board, blow, piece),
        Recipient::Mount(mount) => {
            let strike = odds::strike_on_piece(board, blow, mount);
            Strike { reasons: strike.reasons | Reason::Mount, ..strike }
        }
    })
}

/// What a blow falls on.
enum Recipient<'a> {
    /// With its defence.
    Terrain(Victim, u8),
    Piece(&'a Piece),
    Mount(&'a Piece),
}

#[inline]
fn recipient<'a>(board: &'a Board, blow: &Blow) -> Result<Recipient<'a>, Refusal> {
    let piece = board.piece_at(blow.at);
    let is_friend = |side| blow.by.is_some_and(|by| board.friendly(by.side, side));
    require(!piece.is_some_and(|piece| is_friend(piece.side)), Refusal::Friendly)?;
    let terrain = &board.ruleset().tuning.terrain;
    match (board.tiles()[blow.at].feature, piece) {
        (Some(Feature::Tree { side }), _) if piece.is_none() || blow.delivery.is_stopped_by_trees() => {
            require(piece.is_some() || !is_friend(side) || blow.delivery.burns(), Refusal::Friendly)?;
            Ok(Recipient::Terrain(Victim::Tree { side }, terrain.tree_defence))
        }
        (Some(Feature::Mirkwood { .. }), _) => {
            Ok(Recipient::Terrain(Victim::Mirkwood, terrain.mirkwood_defence))
        }
        (Some(Feature::Patch(patch)), _) if takes_the_blow(board, blow, patch, piece) => {
            let kind = &board.ruleset()[patch.terrain];
            require(
                piece.is_some() || kind.shelters.is_none() || !patch.side.is_some_and(is_friend),
                Refusal::Friendly,
            )?;
            Ok(Recipient::Terrain(Victim::Patch(patch), kind.defence.unwrap_or(0)))
        }
        (Some(Feature::Crystal), _) => Ok(Recipient::Terrain(Victim::Crystal, 0)),
        (_, Some(piece)) => {
            let mount = board.mount_at(blow.at).filter(|_| blow.delivery.finds_a_mount());
            let victim = mount.unwrap_or(piece);
            require(!(blow.mortal && victim.has(Trait::Undead)), Refusal::Undead)?;
            Ok(mount.map_or(Recipient::Piece(piece), Recipient::Mount))
        }
        (_, None) => Err(Refusal::NothingToStrike),
    }
}

/// Whether `blow` lands on `patch`, and not on the `piece` in it.
fn takes_the_blow(board: &Board, blow: &Blow, patch: Patch, piece: Option<&Piece>) -> bool {
    let kind = &board.ruleset()[patch.terrain];
    match piece {
        Some(piece) => blow.delivery.is_stopped_by_trees() && terrain::shelters(board, patch, piece),
        None => kind.defence.is_some() || (kind.burns && blow.delivery.burns()),
    }
}

impl Strike {
    /// The piece that it is aimed at, which may be a mount.
    pub fn piece<'a>(&self, board: &'a Board) -> Option<&'a Piece> {
        if let Victim::Piece(who) = self.victim { board.named_at(self.blow.at, who) } else { None }
    }
}

pub(in crate::rules) fn check_blow(board: &Board, blow: &Blow) -> Result<(), Refusal> {
    match recipient(board, blow) {
        Err(Refusal::NothingToStrike) if blow.delivery.burns() => Ok(()),
        aimed => aimed.map(drop),
    }
}
