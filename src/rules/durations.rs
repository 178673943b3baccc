//! The clocks on statuses, items, summons, terrain and lag. Each counts the ends of one side's turns.

use super::resolve::Resolver;
use super::{Board, Cause, Event, Loss, Piece, SideId, Square};
use crate::content::{Fading, Gear};

impl Board {
    pub fn fading(&self) -> &[Fading] {
        &self.fading
    }

    /// The count that gives `bearer` this many turns: one in which it has already finished is not among them.
    pub(super) fn count_for(&self, bearer: &Piece, turns: u8) -> u8 {
        turns + u8::from(bearer.side == self.active && bearer.is_done())
    }

    /// A side that is out has no turns, so what it left counts everybody's.
    fn is_ticking(&self, fading: &Fading) -> bool {
        fading.side == self.active.0 || self.side(SideId(fading.side)).out
    }

    /// The active side's turn is over. What was on its last turn has gone already.
    pub(super) fn count_down(&mut self) {
        let tick = |turns: &mut Option<u8>| *turns = turns.map(|turns| turns.saturating_sub(1).max(1));
        for piece in self.pieces.iter_mut().filter(|piece| piece.side == self.active) {
            (piece.lag, piece.age) = (piece.lag.saturating_sub(1), piece.age.saturating_add(1));
            tick(&mut piece.turns);
            let marks = self.marks.iter_mut().map(|(bearer, mark)| (bearer, &mut mark.turns));
            let worn = self.worn.iter_mut().map(|(bearer, gear)| (bearer, &mut gear.turns));
            marks
                .chain(worn)
                .filter(|(bearer, _)| **bearer == piece.serial)
                .for_each(|(_, turns)| tick(turns));
        }
        for index in 0..self.fading.len() {
            let fading = self.fading[index];
            self.fading[index].turns -= u8::from(self.is_ticking(&fading) && fading.turns > 1);
        }
    }

    /// Stops the clocks of terrain that is no longer on `at`.
    pub(super) fn forget_faded(&mut self, at: Square) {
        let tile = self.tiles[at];
        self.fading.retain(|fading| Square::from(fading.at) != at || tile.has(fading.terrain));
    }
}

impl Resolver<'_> {
    /// Ends what lasted until the end of the active side's turn.
    pub(super) fn wear_off(&mut self) {
        let board = self.board();
        let faded: Vec<Fading> = board
            .fading
            .iter()
            .copied()
            .filter(|fading| fading.turns == 1 && board.is_ticking(fading))
            .collect();
        let is_timed = |piece: &&Piece| piece.turns.is_some() || board.is_adorned(piece);
        for piece in board.pieces_of(board.active).filter(is_timed).copied().collect::<Vec<_>>() {
            self.unmark(&piece, |_, mark| mark.turns == Some(1));
            let spent: Vec<Gear> = self.board().worn(&piece).filter(|gear| gear.turns == Some(1)).collect();
            spent.into_iter().for_each(|gear| self.unequip(&piece, gear, Loss::Destroyed));
            if piece.turns == Some(1) {
                self.dismiss(piece.at, false);
            }
        }
        faded.into_iter().for_each(|fading| self.clear(fading.at.into(), fading.terrain));
        self.settle();
    }

    /// Takes a creature out of play with no shade, and no word of whether it was real.
    pub(super) fn dismiss(&mut self, at: Square, sacrificed: bool) {
        if let Some(who) = self.board().piece_at(at).map(Piece::who) {
            self.emit(Event::Dismissed { who, at, sacrificed });
            self.kill(at, Cause::Vanished);
        }
    }
}
