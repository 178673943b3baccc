//! What some creatures do by themselves as their turn begins: spawn a brood, and take on a status again.

use super::resolve::Resolver;
use super::{Board, Piece, Square, Who};
use crate::content::{Brood, Mark};
use enumset::EnumSet;

impl Board {
    /// Where the next of a brood appears: beside its parent or any of its kin, as near to an enemy as can be.
    fn nest(&self, parent: &Piece, young: &Piece) -> Option<Square> {
        let kin = self.pieces_of(parent.side).filter(|piece| piece.creature == young.creature);
        let beside = |piece: &Piece| {
            let from = piece.at;
            let is_open =
                move |&at: &Square| self.obstacle(young, at).is_none() && !self.is_squeeze(from, at);
            self.space().neighbours(from).filter(is_open)
        };
        let nests = [parent].into_iter().chain(kin).flat_map(beside);
        nests.min_by_key(|&at| self.clearance(parent.side, at))
    }
}

impl Resolver<'_> {
    pub(super) fn stir(&mut self) {
        let board = self.board();
        let stirs =
            |piece: &&Piece| board.kind(piece).brood.is_some() || !board.kind(piece).renews.is_empty();
        for piece in board.pieces_of(board.active).filter(stirs).copied().collect::<Vec<_>>() {
            let ruleset = self.board().ruleset.clone();
            let kind = &ruleset[piece.creature];
            for &status in &kind.renews {
                if self.board().statuses(&piece).all(|had| had != status) {
                    self.afflict(&piece, Mark { status: Some(status), ..Mark::default() });
                }
            }
            if let Some(brood) = kind.brood.filter(|_| !piece.is_out_of_hand()) {
                (0..brood.count).for_each(|_| self.spawn(&piece, brood));
            }
        }
    }

    /// The young of an illusion are illusions.
    fn spawn(&mut self, parent: &Piece, brood: Brood) {
        let board = self.board();
        let young = board.recruit(parent, brood.creature, EnumSet::new());
        let kin = board.pieces_of(parent.side).filter(|piece| piece.creature == brood.creature);
        if kin.count() < brood.most.into()
            && let Some(at) = board.nest(parent, &young)
        {
            self.bring_in(Piece { at, proven: parent.proven, ..young }, self.is_illusion(parent));
        }
    }

    /// `parent` has gone. If it was the last of its kind on its side, a brood that is bound to it goes too.
    pub(super) fn orphan(&mut self, parent: Who) {
        let board = self.board();
        let Some(brood) = board.ruleset[parent.creature].brood.filter(|brood| brood.bound) else { return };
        if board.pieces().iter().all(|piece| piece.who() != parent) {
            let young = board.pieces_of(parent.side).filter(|piece| piece.creature == brood.creature);
            young
                .map(|piece| piece.at)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|at| self.dismiss(at, false));
        }
    }
}
