//! Pushing and pulling pieces, and how the heavier knocks the lighter aside.

use super::casting::{self, Casting};
use crate::content::{Condition, Terrain, Trait};
use crate::formula::Formula;
use crate::rules::actions::combat::blast;
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::{ending, movement};
use crate::rules::{Board, Cause, Gait, Ground, Obstacle, Piece, Square};

/// Whether an orb or a status holds `piece` where it is.
pub(super) fn is_anchored(board: &Board, piece: &Piece) -> bool {
    piece.is(Condition::Rooted) || board.tiles()[piece.at].has(Terrain::Orb)
}

/// Where `piece` goes when something heavier comes through it along `(dx, dy)`: to one side, or failing that
/// to one side and onward.
fn square_aside(board: &Board, piece: &Piece, (dx, dy): (i16, i16)) -> Option<Square> {
    let slants = [((dx - dy).signum(), (dy + dx).signum()), ((dx + dy).signum(), (dy - dx).signum())];
    let mut places =
        [(-dy, dx), (dy, -dx)].into_iter().chain(slants).map(|way| board.space().go(piece.at, way));
    places.find(|&at| {
        movement::obstacle(board, piece, at).is_none() && !movement::is_squeeze(board, piece.at, at)
    })
}

/// Moves each piece in `area` away from the caster, or towards it if `squares` is below 0.
pub(super) fn thrust_all(resolver: &mut Resolver, casting: &mut Casting, area: &[Square], squares: &Formula) {
    let (board, caster) = (resolver.board(), casting.caster);
    let mut pieces = casting.subjects(board, area);
    pieces.retain(|piece| piece.at != caster.at);
    // The one in front goes first, and so is not in the way of the rest.
    let sign = i64::from(squares.middling(&casting.variables).signum());
    pieces.sort_by_cached_key(|piece| -sign * i64::from(board.distance_squared(caster.at, piece.at)));
    for piece in pieces {
        let Some(&piece) = resolver.board().piece(piece.serial) else { continue };
        casting.turn_to(resolver.board(), piece.at);
        let Some(force) = casting::saving_throw(resolver, casting, &piece) else { continue };
        let squares = casting::roll(resolver, casting, squares, force).clamp(-99, 99) as i16;
        thrust(resolver, piece, caster.at, squares);
    }
}

fn thrust(resolver: &mut Resolver, mut piece: Piece, source: Square, squares: i16) {
    let space = resolver.board().space();
    let away = space.heading(source, piece.at);
    for _ in 0..squares.abs() {
        let way = if squares > 0 { away } else { space.heading(piece.at, source) };
        let to = space.go(piece.at, way);
        if to == source || !make_way(resolver, &piece, to, way) {
            return;
        }
        let ground = resolver.board().tiles()[to].ground;
        resolver.relocate(piece.at, to, Gait::Thrust, piece.moves_left);
        if matches!(ground, Ground::Chasm | Ground::Void) {
            return ending::kill(resolver, to, Cause::Fell);
        }
        let is_caught = ground.is_fire() || (ground == Ground::Web && !piece.has(Trait::Webwalking));
        if !movement::enter_square(resolver, to) || is_caught {
            return;
        }
        piece = resolver.board().piece_at(to).copied().unwrap_or(piece);
    }
}

/// Says whether `piece` can be thrust into `to`, once it has done what it does to whatever is there.
fn make_way(resolver: &mut Resolver, piece: &Piece, to: Square, way: (i16, i16)) -> bool {
    let board = resolver.board();
    if !board.tiles().contains(to) || movement::is_squeeze(board, piece.at, to) || is_anchored(board, piece) {
        return false;
    }
    if let Some(&other) = board.piece_at(to)
        && board.kind(piece).weight() > board.kind(&other).weight()
        && let Some(square_aside) = square_aside(board, &other, way).filter(|_| !is_anchored(board, &other))
    {
        resolver.relocate(to, square_aside, Gait::Thrust, other.moves_left);
        movement::enter_square(resolver, square_aside);
    }
    match movement::obstacle(resolver.board(), piece, to) {
        None | Some(Obstacle::Fire) => true,
        Some(Obstacle::Chasm | Obstacle::Edge) => !piece.can_fly(),
        Some(Obstacle::Crystal) => {
            blast::explode(resolver, to);
            false
        }
        Some(_) => false,
    }
}
