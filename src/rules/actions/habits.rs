//! What some creatures do by themselves as their turn begins: spawn a brood, and take on a status again.

use super::resolve::Resolver;
use super::spells::{effects, target};
use super::{durations, movement, statuses};
use crate::content::{Brood, Mark};
use crate::rules::state::space;
use crate::rules::{Board, Piece, Square, Who};
use enumset::EnumSet;

/// Where the next of a brood appears: beside its parent or any of its kin, as near to an enemy as can be.
fn nest(board: &Board, parent: &Piece, young: &Piece) -> Option<Square> {
    let kin = board.pieces_of(parent.side).filter(|piece| piece.creature == young.creature);
    let beside = |piece: &Piece| {
        let from = piece.at;
        let is_open = move |&at: &Square| {
            movement::obstacle(board, young, at).is_none() && !movement::is_squeeze(board, from, at)
        };
        board.space().neighbours(from).filter(is_open)
    };
    let nests = [parent].into_iter().chain(kin).flat_map(beside);
    nests.min_by_key(|&at| space::clearance(board, parent.side, at))
}

pub fn use_at_turn_start(resolver: &mut Resolver) {
    let board = resolver.board();
    let stirs = |piece: &&Piece| board.kind(piece).brood.is_some() || !board.kind(piece).renews.is_empty();
    for piece in board.pieces_of(board.active()).filter(stirs).copied().collect::<Vec<_>>() {
        let ruleset = resolver.board().ruleset().clone();
        let kind = &ruleset[piece.creature];
        for &status in &kind.renews {
            if statuses::of(resolver.board(), &piece).all(|had| had != status) {
                statuses::afflict(resolver, &piece, Mark { status: Some(status), ..Mark::default() });
            }
        }
        if let Some(brood) = kind.brood.filter(|_| !piece.is_uncontrollable()) {
            (0..brood.count).for_each(|_| spawn(resolver, &piece, brood));
        }
    }
}

/// The young of an illusion are illusions.
fn spawn(resolver: &mut Resolver, parent: &Piece, brood: Brood) {
    let board = resolver.board();
    let young = target::recruit(board, parent, brood.creature, EnumSet::new());
    let kin = board.pieces_of(parent.side).filter(|piece| piece.creature == brood.creature);
    if kin.count() < brood.most.into()
        && let Some(at) = nest(board, parent, &young)
    {
        effects::bring_in(
            resolver,
            Piece { at, proven: parent.proven, ..young },
            resolver.is_illusion(parent),
        );
    }
}

/// `parent` has gone. If it was the last of its kind on its side, a brood that is bound to it goes too.
pub fn dismiss_orphans(resolver: &mut Resolver, parent: Who) {
    let board = resolver.board();
    let Some(brood) = board.ruleset()[parent.creature].brood.filter(|brood| brood.bound) else { return };
    if board.pieces().iter().all(|piece| piece.who() != parent) {
        let young = board.pieces_of(parent.side).filter(|piece| piece.creature == brood.creature);
        young
            .map(|piece| piece.at)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|at| durations::dismiss(resolver, at, false));
    }
}
