//! Where a piece can stand, and where it can walk.

use super::resolve::Resolver;
use super::{Board, Feature, Gait, Ground, Obstacle, Piece, Square, Tile};
use crate::content::{Condition, Terrain, Trait};
use enumset::EnumSet;

impl Board {
    /// What keeps `piece` off the square `at`, however it gets there.
    #[inline]
    pub fn obstacle(&self, piece: &Piece, at: Square) -> Option<Obstacle> {
        self.tiles.get(at).map_or(Some(Obstacle::Edge), |tile| self.obstacle_on(piece, tile))
    }

    /// What keeps `piece` from walking into `at`. One that devours eats its way through most things.
    #[inline]
    pub(super) fn barrier(&self, piece: &Piece, at: Square) -> Option<Obstacle> {
        match self.tiles.get(at) {
            Some(&tile) if piece.has(Trait::Devouring) => {
                self.obstacle_on(piece, &self.meal(piece, tile).iter().fold(tile, Tile::without))
            }
            _ => self.obstacle(piece, at),
        }
    }

    /// What a devouring `piece` would have to eat to enter `tile`.
    fn meal(&self, piece: &Piece, tile: Tile) -> EnumSet<Terrain> {
        let edible = match tile.feature {
            Some(Feature::Tree { side }) if !self.friendly(side, piece.side) => Terrain::Tree.into(),
            _ => Terrain::Wall | Terrain::Mirkwood,
        };
        (edible | Terrain::Shade).iter().filter(|&terrain| tile.has(terrain)).collect()
    }

    #[inline]
    fn obstacle_on(&self, piece: &Piece, tile: &Tile) -> Option<Obstacle> {
        Some(match (tile.ground, tile.feature) {
            _ if tile.is_occupied() => Obstacle::Piece,
            _ if tile.shade.is_some() => Obstacle::Shade,
            (Ground::Floor | Ground::Grass, None) => return None,
            (Ground::Void, _) => Obstacle::Edge,
            (Ground::Wall, _) => Obstacle::Wall,
            (Ground::Chasm, _) => Obstacle::Chasm,
            (_, Some(Feature::Mirkwood { .. })) => Obstacle::Mirkwood,
            (_, Some(Feature::Crystal)) => Obstacle::Crystal,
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

    /// The moves that it takes `piece` to walk into `at`.
    #[inline]
    pub fn cost(&self, piece: &Piece, at: Square) -> u8 {
        match self.tiles[at].ground {
            Ground::Grass => self.ruleset.tuning.terrain.grass_cost,
            Ground::Web if !piece.has(Trait::Webwalking) => self.ruleset.tuning.terrain.web_cost,
            _ => 1,
        }
    }

    /// Everywhere that `piece` can walk with the moves it has left.
    pub fn reach(&self, piece: &Piece) -> Reach {
        let mut stops = Vec::with_capacity((2 * usize::from(piece.moves_left) + 1).pow(2));
        stops.push(Stop { at: piece.at, moves_left: piece.moves_left, traps: 0, previous: 0 });
        if piece.is(Condition::Rooted) {
            return Reach { stops };
        }
        let mut seen = self.tiles.like(false);
        seen[piece.at] = true;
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
                for at in self.space().neighbours(from.at) {
                    if seen.get(at) != Some(&false) || self.is_squeeze(from.at, at) {
                        continue;
                    }
                    seen[at] = true;
                    let (tile, cost) = (&self.tiles[at], self.cost(piece, at));
                    if (cost <= moves || first_step)
                        && (tile.is_free_ground() || self.barrier(piece, at).is_none())
                    {
                        let traps = traps + u8::from(tile.ground == Ground::Trap);
                        most_traps = most_traps.max(traps);
                        stops.push(Stop { at, moves_left: moves.saturating_sub(cost), traps, previous });
                    }
                }
            }
        }
        Reach { stops }
    }

    /// The squares that `piece` could fly to or at, whatever is on them.
    pub fn flight(&self, piece: &Piece) -> impl Iterator<Item = Square> + use<'_> {
        let (from, range) = (piece.at, if piece.can_fly() { piece.moves_left } else { 0 });
        self.tiles.around(from, range).filter(move |&to| to != from && self.within(from, range, to))
    }
}

impl Resolver<'_> {
    /// Takes `piece` by the cheapest way to `to`. It picks up what it has passed over.
    pub(super) fn walk(&mut self, piece: &Piece, to: Square) {
        let path = self.board().reach(piece).path(to);
        let (mut at, mut steps) = (piece.at, 0);
        for stop in &path {
            if piece.has(Trait::Devouring) {
                let meal = self.board().meal(piece, self.board().tiles[stop.at]);
                meal.iter().for_each(|terrain| self.clear(stop.at, terrain));
            }
            self.relocate(at, stop.at, Gait::Step, stop.moves_left);
            (at, steps) = (stop.at, steps + 1);
            if !self.tread(at) {
                break;
            }
        }
        path[..steps].iter().for_each(|stop| self.pick_up(at, stop.at));
        // It is laid last, so that a trail of walls or traps does not change the way that was planned.
        if let Some(trail) = self.board().kind(piece).trail {
            for left in [piece.at].into_iter().chain(path.iter().map(|stop| stop.at)).take(steps) {
                if self.board().tiles[left].is_free_ground() {
                    self.put(piece, left, trail);
                }
            }
        }
    }

    /// The piece that has come to `at` on foot springs a trap or tears a web there. Says whether it can go on.
    pub(super) fn tread(&mut self, at: Square) -> bool {
        let walks_webs = |piece: &Piece| piece.has(Trait::Webwalking);
        match self.board().tiles[at].ground {
            Ground::Trap => self.strike(self.board().trap_blow(at)),
            Ground::Web if !self.board().piece_at(at).is_some_and(walks_webs) => {}
            _ => return true,
        }
        self.set_ground(at, Ground::Floor);
        self.board().piece_at(at).is_some_and(|piece| piece.body.dying.is_none())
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
