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
    let (mut across, mut down) = (Track::new(dx, steps), Track::new(dy, steps));
    // The squares through which the line has come. They are the same one unless it had a choice.
    let mut open = [from; 2];
    for _ in 0..steps {
        let ([left, right], [top, bottom]) = (across.step(), down.step());
        let (low, high) = (board.space().go(from, (left, top)), board.space().go(from, (right, bottom)));
        let first = in_the_way(board, side, open, low, to);
        open = match (first, if high == low { first } else { in_the_way(board, side, open, high, to) }) {
            (None, None) => [low, high],
            (None, Some(_)) => [low; 2],
            (Some(_), None) => [high; 2],
            (Some(_), Some(_)) => return first,
        };
    }
    None
}

/// What stops a line to `to` at `at`, when it has come through either of the `last` squares.
#[inline(always)]
fn in_the_way(board: &Board, side: SideId, last: [Square; 2], at: Square, to: Square) -> Option<Obstacle> {
    match at {
        _ if movement::is_squeeze(board, last[0], at) && movement::is_squeeze(board, last[1], at) => {
            Some(Obstacle::Wall)
        }
        _ if at == to || board.tiles().row(at.y).taken >> at.x & 1 == 0 => None,
        _ => first_in_the_way(board, side, at),
    }
}

/// How far a line has come along one axis: so many whole squares, and `part` out of `square` of another.
struct Track {
    whole: i16,
    part: i16,
    stride: i16,
    square: i16,
}

impl Track {
    /// It starts in the middle of a square, and covers `span` squares in so many `steps`.
    fn new(span: i16, steps: i16) -> Track {
        Track { whole: 0, part: steps, stride: 2 * span, square: 2 * steps }
    }

    /// The square that the next step ends in, twice, or the two that it ends between.
    #[inline]
    fn step(&mut self) -> [i16; 2] {
        self.part += self.stride;
        let carry = i16::from(self.part >= self.square) - i16::from(self.part < 0);
        (self.whole, self.part) = (self.whole + carry, self.part - carry * self.square);
        [self.whole - i16::from(self.part == 0), self.whole]
    }
}

/// What keeps the missile of `piece` from reaching `to`. One that homes in needs no line of sight.
pub fn missile_obstacle(board: &Board, piece: &Piece, to: Square) -> Option<Obstacle> {
    if piece.has(Trait::Homing) { None } else { obstacle(board, piece.side, piece.at, to) }
}

/// What on this square `side` cannot see through.
#[inline]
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
