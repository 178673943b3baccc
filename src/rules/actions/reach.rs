//! Finds the cheapest ways for a piece to walk. This is the rules' busiest code.

use super::movement::{barrier, cost, ends_a_walk};
use super::unvisited::Unvisited;
use crate::content::{Condition, Trait};
use crate::rules::{Board, Ground, Piece, Square, Thing};

/// Room for most lists of stops, which spares them from growing.
const USUAL_STOPS: usize = 128;
/// How many stops have their neighbours gathered before those are looked at.
const BATCH: usize = 16;

/// A square that a piece can walk to.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub at: Square,
    pub moves_left: u8,
    /// How many traps the way here springs.
    pub traps: u8,
    previous: u16,
}

#[derive(Clone, Debug)]
pub struct Reach {
    stops: Vec<Stop>,
}

impl Reach {
    /// Every stop, starting with the square that the piece is on.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    pub fn stop(&self, at: Square) -> Option<Stop> {
        self.stops.iter().find(|stop| stop.at == at).copied()
    }

    /// The steps of the cheapest way to `to`: none if it cannot be reached, or the piece is there already.
    pub fn path(&self, to: Square) -> Vec<Stop> {
        let back = std::iter::successors(self.stop(to), |stop| Some(self.stops[usize::from(stop.previous)]));
        let mut path = Vec::with_capacity(self.stops[0].moves_left.into());
        path.extend(back.take_while(|stop| stop.at != self.stops[0].at));
        path.reverse();
        path
    }
}

/// Everywhere that `piece` can walk with the moves it has left.
pub fn reach(board: &Board, piece: &Piece) -> Reach {
    search(board, piece, None)
}

/// The same as [`Reach::path`], without looking for ways to anywhere else.
pub(in crate::rules) fn path(board: &Board, piece: &Piece, to: Square) -> Vec<Stop> {
    search(board, piece, Some(to)).path(to)
}

#[inline(always)]
fn search(board: &Board, piece: &Piece, goal: Option<Square>) -> Reach {
    let mut stops = Vec::with_capacity(USUAL_STOPS);
    stops.push(Stop { at: piece.at, moves_left: piece.moves_left, traps: 0, previous: 0 });
    if piece.is(Condition::Rooted) || piece.held {
        return Reach { stops };
    }
    let inedible = if piece.has(Trait::Devouring) { 0 } else { u64::MAX };
    let mut unvisited = Unvisited::all_but(board, piece.at, |row| {
        row.with(Thing::Piece)
            | row.with(Thing::Gap)
            | inedible & (row.with(Thing::Wall) | row.with(Thing::Shade))
    });
    let mut search = Search { board, piece, stops, dead_ends: Vec::new(), most_traps: 0 };
    let (mut squares, mut origins) = ([piece.at; 8 * BATCH], [0; 8 * BATCH]);
    // A step's cost depends only on where it ends, so the first way found to a square is the cheapest.
    let (mut start, mut next_start) = (0, 0);
    for moves in (1..=piece.moves_left).rev() {
        let end = search.stops.len();
        // Of ways that are as cheap, those over fewer traps go first.
        for traps in 0..search.most_traps + 1 {
            for batch in (start..end).step_by(BATCH) {
                let mut count = 0;
                for (from, index) in search.stops[batch..end].iter().take(BATCH).zip(batch as u16..) {
                    let is_astray = goal.is_some_and(|goal| board.steps(from.at, goal) > moves.into());
                    let skip = (from.moves_left != moves) | (from.traps != traps) | is_astray;
                    let (neighbours, more) =
                        unvisited.take_neighbours(from.at, skip | search.dead_ends.contains(&from.at));
                    squares[count..count + 8].copy_from_slice(&neighbours);
                    origins[count..count + 8].fill(index);
                    count += more;
                    next_start +=
                        usize::from((next_start == usize::from(index)) & (from.moves_left >= moves));
                }
                search.enter(&squares[..count], &origins, moves, traps);
            }
        }
        start = next_start;
    }
    Reach { stops: search.stops }
}

struct Search<'a> {
    board: &'a Board,
    piece: &'a Piece,
    stops: Vec<Stop>,
    /// The stops whose terrain ends a walk.
    dead_ends: Vec<Square>,
    most_traps: u8,
}

impl Search<'_> {
    /// Adds those of `squares` that the piece can step to from their `origins`, where it has so many `moves` left and
    /// has sprung so many `traps`.
    #[inline(always)]
    fn enter(&mut self, squares: &[Square], origins: &[u16], moves: u8, traps: u8) {
        let (tiles, grass_cost) = (self.board.tiles(), self.board.ruleset().tuning.terrain.grass_cost);
        let most = if moves == self.piece.moves_left && !self.piece.has_moved() { u8::MAX } else { moves };
        for (&at, &previous) in squares.iter().zip(origins) {
            let row = tiles.row(at.y);
            let (cost, traps) = match row.taken >> at.x & 1 {
                0 => (1 + (row.with(Thing::Grass) >> at.x & 1) as u8 * (grass_cost - 1), traps),
                _ if barrier(self.board, self.piece, at).is_some() => continue,
                _ => self.look_closer(at, traps),
            };
            // This is quicker than asking first.
            self.stops.push(Stop { at, moves_left: moves.saturating_sub(cost), traps, previous });
            self.stops.truncate(self.stops.len() - usize::from(cost > most));
        }
    }

    /// The cost of a square that is not free ground, and the traps that have been sprung once it is entered.
    #[cold]
    fn look_closer(&mut self, at: Square, traps: u8) -> (u8, u8) {
        let traps = traps + u8::from(self.board.tiles()[at].ground == Ground::Trap);
        self.most_traps = self.most_traps.max(traps);
        self.dead_ends.extend(ends_a_walk(self.board, at).then_some(at));
        (cost(self.board, self.piece, at), traps)
    }
}
