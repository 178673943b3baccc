//! A siege: each blow that an orb turns aside strains it, and it mends in each round that it is left alone.

use crate::content::{Combat, OrbWear};
use crate::rules::{Board, Event, Feature, Square, Thing};

/// How many sides began with a wizard. Hordes make no crowd.
pub fn wizards(board: &Board) -> usize {
    board.sides().filter(|&side| !board.side(side).horde).count()
}

/// What an orb under this much strain multiplies its wizard's defence by.
pub fn factor(board: &Board, strain: u8) -> u8 {
    board.ruleset().tuning.orb_factor(wizards(board), strain)
}

/// Where blows wound, a siege builds by the wounds, so orbs take no strain.
pub fn most_strain(board: &Board) -> u8 {
    if board.combat() == Combat::Classic { board.ruleset().tuning.combat.orb_most_strain } else { 0 }
}

/// What comes of a blow that the orb on `at` has turned aside. At its limit, it is still kept from mending.
pub(super) fn straining(board: &Board, at: Square) -> Option<Event> {
    let Some(Feature::Orb { side, wear }) = board.tiles()[at].feature else { return None };
    let now = most_strain(board).min(wear.strain + 1);
    (now > 0).then_some(Event::Strained { side, at, was: wear.strain, now })
}

/// What comes of the end of this round, for the strained orbs that nothing has struck in it.
pub(in crate::rules) fn mending_orbs(board: &Board) -> Vec<Event> {
    let mending = |at| match board.tiles()[at].feature? {
        Feature::Orb { side, wear: OrbWear { strain: was @ 1.., struck: false } } => {
            Some(Event::Strained { side, at, was, now: was - 1 })
        }
        _ => None,
    };
    board.tiles().with(Thing::Feature).filter_map(mending).collect()
}
