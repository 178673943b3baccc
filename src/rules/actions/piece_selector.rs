//! Which piece is selected, and what it is about to do.

use super::check::{self, require};
use super::combat::wounds;
use crate::content::Trait;
use crate::rules::{Piece, Refusal, Square, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    Moving,
    Casting,
    Firing,
    Flying,
    #[default]
    Done,
}

/// Nothing here touches the game, so entering and leaving a phase costs nothing.
#[derive(Clone, Debug, Default)]
pub struct PieceSelector {
    selected: Option<Square>,
    phase: Phase,
    /// Pieces that could still act, but that the player has finished with.
    rested: Vec<Square>,
}

impl PieceSelector {
    /// Starts a turn with the wizard selected.
    pub fn begin(view: View) -> PieceSelector {
        let mut selector = PieceSelector::default();
        selector.next(view);
        selector
    }

    pub fn selected<'a>(&self, view: View<'a>) -> Option<&'a Piece> {
        view.board.piece_at(self.selected?).filter(|piece| piece.side == view.side)
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether `piece` can act and has not been set aside.
    pub fn is_waiting(&self, piece: &Piece) -> bool {
        !piece.is_done() && !self.rested.contains(&piece.at)
    }

    pub fn select(&mut self, view: View, at: Square) {
        self.rested.retain(|&rested| rested != at);
        self.selected = Some(at);
        self.phase = if self.allows(view, Phase::Moving).is_ok() { Phase::Moving } else { Phase::Done };
    }

    /// Whether the selected piece could go into `phase`.
    pub fn allows(&self, view: View, phase: Phase) -> Result<(), Refusal> {
        check::turn(view)?;
        let piece = check::actor(view, self.selected.ok_or(Refusal::Finished)?)?;
        match phase {
            Phase::Casting => require(!view.spells(piece).is_empty(), Refusal::NoSpells),
            Phase::Firing => {
                require(view.board.kind(piece).missile.is_some(), Refusal::NoMissile)?;
                require(wounds::missile(view.board, piece).is_some(), Refusal::NoAmmunition)
            }
            Phase::Flying => require(piece.has(Trait::Flying), Refusal::CannotFly),
            Phase::Moving | Phase::Done => Ok(()),
        }
    }

    pub fn enter(&mut self, view: View, phase: Phase) -> Result<(), Refusal> {
        self.allows(view, phase)?;
        self.phase = phase;
        Ok(())
    }

    /// Sets the selected piece aside and takes up the next. Selecting it again brings it back.
    pub fn finish(&mut self, view: View) {
        self.rested.extend(self.selected);
        self.next(view);
    }

    /// Takes up the next waiting piece, in the order that they entered play.
    pub fn next(&mut self, view: View) {
        let mut pieces: Vec<&Piece> = view.board.pieces_of(view.side).collect();
        pieces.sort_by_cached_key(|piece| !piece.wizard);
        let start =
            pieces.iter().position(|piece| Some(piece.at) == self.selected).map_or(0, |index| index + 1);
        pieces.rotate_left(start);
        match pieces.iter().find(|piece| self.is_waiting(piece)) {
            Some(piece) => self.select(view, piece.at),
            None => {
                (self.selected, self.phase) =
                    (self.selected.or(pieces.first().map(|piece| piece.at)), Phase::Done)
            }
        }
    }

    /// Follows the selected piece to `at` after a command, and moves on if that finished it.
    pub fn keep_to(&mut self, view: View, at: Square) {
        self.select(view, at);
        if self.phase == Phase::Done {
            self.next(view);
        }
    }
}
