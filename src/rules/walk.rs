//! Where a piece can stand, and where it can walk.

use super::{Board, Feature, Ground, Obstacle, Piece, Square};
use crate::content::{Condition, Trait};

impl Board {
    /// What keeps `piece` off the square `at`, however it gets there.
    #[inline]
    pub fn obstacle(&self, piece: &Piece, at: Square) -> Option<Obstacle> {
        let Some(tile) = self.tiles.get(at) else { return Some(Obstacle::Edge) };
        Some(match (tile.ground, tile.feature) {
            _ if tile.is_occupied() => Obstacle::Piece,
            _ if tile.shade.is_some() => Obstacle::Shade,
            (Ground::Void, _) => Obstacle::Edge,
            (Ground::Wall, _) => Obstacle::Wall,
            (Ground::Chasm, _) => Obstacle::Chasm,
            (_, Some(Feature::Mirkwood { .. })) => Obstacle::Mirkwood,
            (_, Some(Feature::Tree { side })) if !self.friendly(side, piece.side) => Obstacle::Tree,
            (_, Some(Feature::Orb { .. })) if !piece.wizard => Obstacle::Orb,
            (Ground::Fire { .. }, _) if !piece.has(Trait::Fireproof) => Obstacle::Fire,
            _ => return None,
        })
    }

    /// Whether the way between two adjacent squares passes diagonally between two walls.
    #[inline]
    pub fn is_squeeze(&self, from: Square, to: Square) -> bool {
        let is_wall = |x, y| self.tiles[Square::new(x, y)].ground == Ground::Wall;
        from.x != to.x && from.y != to.y && is_wall(from.x, to.y) && is_wall(to.x, from.y)
    }

    /// The moves that it takes to walk into `at`.
    #[inline]
    pub fn cost(&self, at: Square) -> u8 {
        if self.tiles[at].ground == Ground::Grass { self.ruleset.tuning.terrain.grass_cost } else { 1 }
    }

    /// Everywhere that `piece` can walk with the moves it has left.
    pub fn reach(&self, piece: &Piece) -> Reach {
        let mut stops = vec![Stop { at: piece.at, moves_left: piece.moves_left, traps: 0, previous: 0 }];
        if piece.is(Condition::Rooted) {
            return Reach { stops };
        }
        let mut seen = self.tiles.like(false);
        seen[piece.at] = true;
        stops.reserve((2 * usize::from(piece.moves_left) + 1).pow(2));
        // A step's cost depends only on where it ends, so the first way found to a square is the cheapest.
        let mut most_traps = 0;
        for moves in (1..=piece.moves_left).rev() {
            // Of ways that are as cheap, those over fewer traps go first.
            let found = stops.len();
            for (traps, previous) in (0..=most_traps).flat_map(|traps| (0..found).map(move |n| (traps, n))) {
                let from = stops[previous];
                if (from.moves_left, from.traps) != (moves, traps) {
                    continue;
                }
                let first_step = previous == 0 && !piece.has_moved();
                for at in from.at.neighbours_that(&|at| seen.get(at) == Some(&false)) {
                    if self.is_squeeze(from.at, at) {
                        continue;
                    }
                    seen[at] = true;
                    if self.obstacle(piece, at).is_none() && (self.cost(at) <= moves || first_step) {
                        let traps = traps + u8::from(self.tiles[at].ground == Ground::Trap);
                        most_traps = most_traps.max(traps);
                        stops.push(Stop {
                            at,
                            moves_left: moves.saturating_sub(self.cost(at)),
                            traps,
                            previous,
                        });
                    }
                }
            }
        }
        Reach { stops }
    }

    /// The squares that `piece` could fly to or at, whatever is on them.
    pub fn flight(&self, piece: &Piece) -> impl Iterator<Item = Square> + use<> {
        let (from, range) = (piece.at, if piece.can_fly() { piece.moves_left } else { 0 });
        self.tiles.around(from, range).filter(move |&to| to != from && from.within(range, to))
    }
}

/// A square that a piece can walk to.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub at: Square,
    pub moves_left: u8,
    /// How many traps the way here springs.
    pub traps: u8,
    previous: usize,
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
        let back = std::iter::successors(self.stop(to), |stop| Some(self.stops[stop.previous]));
        let mut path: Vec<Stop> = back.take_while(|stop| stop.at != self.stops[0].at).collect();
        path.reverse();
        path
    }
}
