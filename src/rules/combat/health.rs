//! What health means. One hit kills, so a piece's lasting defence stands in for it.

use crate::rules::resolve::Resolver;
use crate::rules::{Board, Piece, Square, Stats};

impl Board {
    /// What a formula reads as `H`, and the most that `piece` can pay.
    pub(in crate::rules) fn health(&self, piece: &Piece) -> u8 {
        piece.lasting.defence
    }
}

impl Resolver<'_> {
    /// Cures harmful statuses, and gives back up to `amount` of the defence that the piece was born with.
    pub(in crate::rules) fn heal(&mut self, piece: &Piece, amount: u32) {
        self.unmark(piece, |ruleset, mark| mark.status.is_some_and(|status| ruleset[status].harmful));
        let lost = self.board().kind(piece).defence.saturating_sub(piece.lasting.defence);
        let defence = piece.lasting.defence + amount.min(lost.into()) as u8;
        self.change(piece.at, Stats { defence, ..piece.lasting });
    }

    pub(in crate::rules) fn pay_health(&mut self, at: Square, amount: u32) {
        let Some(&Piece { lasting, .. }) = self.board().piece_at(at) else { return };
        let defence = u32::from(lasting.defence).saturating_sub(amount) as u8;
        self.change(at, Stats { defence, ..lasting });
    }
}
