//! Walking up to something and striking it. The window and each computer player rank these ways as they like.

use super::check;
use crate::rules::{Board, Command, Piece, Reach, Refusal, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlowKind {
    Hand,
    Dive,
    Shot,
}

impl BlowKind {
    pub const ALL: [BlowKind; 3] = [BlowKind::Hand, BlowKind::Dive, BlowKind::Shot];

    /// The command by which `piece` strikes `to` in this way from where it stands, or why it cannot.
    pub fn command(self, board: &Board, piece: &Piece, to: Square) -> Result<Command, Refusal> {
        let from = piece.at;
        match self {
            BlowKind::Hand => {
                check::attack(board, piece, to).map(|()| Command::Attack { from, to, aim: None })
            }
            BlowKind::Dive => check::fly(board, piece, to).map(|()| Command::Fly { from, to, aim: None }),
            BlowKind::Shot => check::fire(board, piece, to).map(|()| Command::Fire { from, to }),
        }
    }
}

impl Reach {
    /// `piece` on each square at which it could still act, the nearest first.
    pub fn arrivals(&self, piece: &Piece) -> impl Iterator<Item = Piece> + Clone {
        self.stops()
            .iter()
            .filter(|stop| stop.moves_left > 0)
            .map(|stop| piece.placed(stop.at, stop.moves_left))
    }
}
