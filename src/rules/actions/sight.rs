//! Who can see what.

use super::movement;
use crate::content::{Blocked, Trait};
use crate::rules::{Board, Ground, Obstacle, Patch, Piece, SideId, Square};

/// What blocks the sight of `side` from one square to another. What is on the two ends does not.
///
/// The line passes through the nearest square of each row or column that it crosses. Where two are equally
/// near, either will do, which makes sight the same in both directions.
pub(in crate::rules) fn obstacle(board: &Board, side: SideId, from: Square, to: Square) -> Option<Obstacle> {
    let (steps, (dx, dy)) = (board.steps(from, to) as i16, board.space().way(from, to));
    let mut open = [Some(from), None];
    for step in 1..=steps {
        // Halves round down for one square and up for the other.
        let nearest = |bias: i16| {
            let along = |span: i16| (2 * span * step + steps - bias).div_euclid(2 * steps);
            board.space().go(from, (along(dx), along(dy)))
        };
        let (low, high) = (nearest(1), nearest(0));
        let mut blocker = None;
        open = [Some(low), (high != low).then_some(high)].map(|at| {
            let at = at?;
            let entered = open
                .iter()
                .flatten()
                .any(|&last| board.steps(last, at) == 1 && !movement::is_squeeze(board, last, at));
            let obstacle = match entered {
                false => Some(Obstacle::Wall),
                true if at == to => None,
                true => first_in_the_way(board, side, at),
            };
            blocker = blocker.or(obstacle);
            obstacle.is_none().then_some(at)
        });
        if open == [None, None] {
            return blocker;
        }
    }
    None
}

/// What keeps the missile of `piece` from reaching `to`. One that homes in needs no line of sight.
pub fn missile_obstacle(board: &Board, piece: &Piece, to: Square) -> Option<Obstacle> {
    if piece.has(Trait::Homing) { None } else { obstacle(board, piece.side, piece.at, to) }
}

/// What on this square `side` cannot see through.
fn first_in_the_way(board: &Board, side: SideId, at: Square) -> Option<Obstacle> {
    let tile = &board.tiles()[at];
    let is_clear = |patch: Patch| !board.ruleset()[patch.terrain].blocks.contains(Blocked::Sight);
    match tile.feature.filter(|_| !tile.patch().is_some_and(is_clear)) {
        Some(feature) => Some(feature.obstacle()),
        None if tile.is_occupied() => Some(Obstacle::Piece),
        None if tile.ground == Ground::Wall => Some(Obstacle::Wall),
        None if tile.is_shut_door() => Some(Obstacle::Door),
        None => tile.shade.filter(|shade| !board.friendly(side, shade.side)).map(|_| Obstacle::Shade),
    }
}
