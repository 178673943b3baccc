//! Engagement, in a match that has it: a piece that starts its turn beside an enemy may be held there.

use super::combat::odds;
use super::resolve::Resolver;
use super::{check, movement};
use crate::chance::{Odds, Stake};
use crate::rules::{Board, Command, Event, Piece};

/// The enemy that would try to keep `piece` from leaving its square, and the odds that it does. It is the strongest
/// of those that could strike it by hand.
pub fn grip<'a>(board: &'a Board, piece: &Piece) -> Option<(&'a Piece, Odds)> {
    if !board.has_engagement() || piece.has_moved() || piece.held {
        return None;
    }
    let near = board.space().neighbours(piece.at).filter_map(|at| board.piece_at(at));
    let holders =
        near.filter(|enemy| !enemy.is_uncontrollable() && check::attack(board, enemy, piece.at).is_ok());
    let holder = holders.max_by_key(|enemy| enemy.stats.attack)?;
    let speed = u64::from(piece.stats.moves) * u64::from(board.ruleset().tuning.combat.escape_per_move);
    Some((holder, odds::contest(board, holder.stats.attack.into(), speed)))
}

/// Whether `command` takes `piece` away. A dive at something beside it does not.
pub fn leaves(board: &Board, piece: &Piece, command: Command) -> bool {
    match command {
        Command::Move { .. } | Command::Ride { .. } | Command::Dismount { .. } => true,
        Command::Fly { to, .. } => {
            board.steps(piece.at, to) > 1 || movement::obstacle(board, piece, to).is_none()
        }
        _ => false,
    }
}

/// Says whether `piece` is kept from `command`. It can then still strike, fire or cast.
pub(super) fn holds(resolver: &mut Resolver, piece: &Piece, command: Command) -> bool {
    let board = resolver.board();
    let Some((by, odds)) = grip(board, piece).filter(|_| leaves(board, piece, command)) else { return false };
    let by = by.who();
    let held = resolver.chance.roll(Stake::Hold, odds);
    resolver.emit(Event::Held { who: piece.who(), at: piece.at, by, odds, held });
    held
}
