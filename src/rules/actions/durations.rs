//! The clocks on statuses, items, summons, terrain and lag. Each counts the ends of one side's turns.

use super::resolve::Resolver;
use super::spells::effects;
use super::{ending, items, statuses};
use crate::content::{Fading, Gear};
use crate::rules::{Board, Cause, Event, Loss, Piece, SideId, Square};

/// The count that gives `bearer` this many turns: one in which it has already finished is not among them.
pub(in crate::rules) fn count_for(resolver: &Resolver, bearer: &Piece, turns: u8) -> u8 {
    turns
        + u8::from(
            bearer.side == resolver.board().active() && (bearer.is_done() || resolver.is_between_turns),
        )
}

/// A side that is out has no turns, so what it left counts everybody's.
pub(in crate::rules) fn is_ticking(board: &Board, fading: &Fading) -> bool {
    fading.side == board.active().0 || board.side(SideId(fading.side)).out
}

/// Ends what lasted until the end of the active side's turn.
pub fn wear_off(resolver: &mut Resolver) {
    let board = resolver.board();
    let faded: Vec<Fading> = board
        .fading()
        .iter()
        .copied()
        .filter(|fading| fading.turns == 1 && is_ticking(board, fading))
        .collect();
    let is_timed = |piece: &&Piece| piece.turns.is_some() || statuses::has_statuses_or_items(board, piece);
    for piece in board.pieces_of(board.active()).filter(is_timed).copied().collect::<Vec<_>>() {
        statuses::unmark(resolver, &piece, |_, mark| mark.turns == Some(1));
        let spent: Vec<Gear> = resolver.board().worn(&piece).filter(|gear| gear.turns == Some(1)).collect();
        spent.into_iter().for_each(|gear| items::unequip(resolver, &piece, gear, Loss::Destroyed));
        if piece.turns == Some(1) {
            dismiss(resolver, piece.at, false);
        }
    }
    faded.into_iter().for_each(|fading| effects::clear(resolver, fading.at.into(), fading.terrain));
    ending::settle(resolver);
}

/// Takes a creature out of play with no shade, and no word of whether it was real.
pub fn dismiss(resolver: &mut Resolver, at: Square, sacrificed: bool) {
    if let Some(who) = resolver.board().piece_at(at).map(Piece::who) {
        resolver.emit(Event::Dismissed { who, at, sacrificed });
        ending::kill(resolver, at, Cause::Vanished);
    }
}
