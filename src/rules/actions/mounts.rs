//! Mounts: getting on and off, and what a rider has from one. Blows find the mount in `combat`.

use super::check::{self, require};
use super::resolve::Resolver;
use super::{items, movement, statuses};
use crate::content::{Condition, Stats, Trait};
use crate::rules::{Board, Command, Event, Gait, Piece, Refusal, Square};

/// `rider` with the pace and the ways of moving of its mount, and the better attack of the two.
pub(super) fn riding(rider: Stats, mount: Stats) -> Stats {
    let lent = mount.traits & (Trait::Flying | Trait::Fireproof | Trait::Webwalking);
    Stats { attack: rider.attack.max(mount.attack), moves: mount.moves, traits: rider.traits | lent, ..rider }
}

/// Whether `piece` is a wizard in the saddle, wherever it is supposed to have gone.
#[inline]
pub fn is_rider(board: &Board, piece: &Piece) -> bool {
    piece.wizard && board.piece(piece.serial).is_some_and(|wizard| board.mount_at(wizard.at).is_some())
}

fn check_step(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    require(!piece.is(Condition::Rooted), Refusal::Hindered(Condition::Rooted))?;
    require(!piece.held, Refusal::Held)?;
    check::inside(board, to)?;
    require(board.steps(piece.at, to) == 1, Refusal::NotAdjacent)?;
    require(!movement::is_squeeze(board, piece.at, to), Refusal::Squeeze)
}

pub fn check_ride(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    let is_fit = |mount: &Piece| {
        board.kind(mount).mount
            && mount.side == piece.side
            && mount.conditions.is_empty()
            && mount.turns.is_none()
    };
    require(
        piece.wizard && board.piece_at(to).is_some_and(is_fit) && !is_rider(board, piece),
        Refusal::NoMount,
    )?;
    check_step(board, piece, to)
}

pub fn check_dismount(board: &Board, piece: &Piece, to: Square) -> Result<(), Refusal> {
    require(is_rider(board, piece), Refusal::NotRiding)?;
    check_step(board, piece, to)?;
    // The stand-in is nobody's rider, and has only the wizard's own traits.
    let on_foot = Piece { serial: board.next_serial(), stats: piece.lasting, ..*piece };
    check::room(board, &on_foot, to)
}

/// Each way for `piece` to get on a mount, or off its own.
pub fn commands(board: &Board, piece: &Piece) -> Vec<Command> {
    let from = piece.at;
    let way = |to| match () {
        () if check_ride(board, piece, to).is_ok() => Some(Command::Ride { from, to }),
        () => check_dismount(board, piece, to).ok().map(|()| Command::Dismount { from, to }),
    };
    let has_mount = |wizard: &Piece| {
        is_rider(board, wizard) || board.pieces_of(wizard.side).any(|own| board.kind(own).mount)
    };
    if piece.wizard && has_mount(piece) {
        board.space().neighbours(from).filter_map(way).collect()
    } else {
        Vec::new()
    }
}

/// A mount is ridden bare, so that nothing on it has to be timed meanwhile.
pub(super) fn ride(resolver: &mut Resolver, wizard: &Piece, to: Square) {
    let Some(&mount) = resolver.board().piece_at(to) else { return };
    statuses::unmark(resolver, &mount, |_, _| true);
    items::drop_everything(resolver, &mount);
    resolver.emit(Event::Mounted { who: wizard.who(), mount: mount.who(), from: wizard.at, to });
    resolver.arrive(to, Gait::Step);
    items::pick_up(resolver, to, to);
}

pub(super) fn dismount(resolver: &mut Resolver, wizard: &Piece, to: Square) {
    let Some(mount) = resolver.board().mount_at(wizard.at).map(Piece::who) else { return };
    resolver.emit(Event::Dismounted { who: wizard.who(), mount, from: wizard.at, to });
    resolver.arrive(to, Gait::Step);
    movement::enter_square(resolver, to);
    items::pick_up(resolver, to, to);
}
