//! Where a piece can stand, and where it can walk.

use super::resolve::Resolver;
use super::spells::effects;
use super::{combat, items, mounts, terrain};
use crate::content::{Condition, Terrain, Trait};

use crate::rules::{Board, Feature, Gait, Ground, Obstacle, Piece, Square, SquareSet, Tile};

/// What keeps `piece` off the square `at`, however it gets there.
#[inline]
pub fn obstacle(board: &Board, piece: &Piece, at: Square) -> Option<Obstacle> {
    board.tiles().get(at).map_or(Some(Obstacle::Edge), |tile| obstacle_on(board, piece, tile))
}

/// What keeps `piece` from walking into `at`. One that devours eats its way through most things.
#[inline]
pub(in crate::rules) fn barrier(board: &Board, piece: &Piece, at: Square) -> Option<Obstacle> {
    match board.tiles().get(at) {
        Some(&tile) if piece.has(Trait::Devouring) => obstacle_on(
            board,
            piece,
            &thing_to_devour(board, piece, tile).into_iter().fold(tile, Tile::without),
        ),
        _ => obstacle(board, piece, at),
    }
}

/// What a devouring `piece` would have to eat to enter `tile`.
fn thing_to_devour(board: &Board, piece: &Piece, tile: Tile) -> Vec<Terrain> {
    let edible: &[Terrain] = match tile.feature {
        Some(Feature::Tree { side }) if !board.friendly(side, piece.side) => &[Terrain::Tree, Terrain::Shade],
        _ => &[Terrain::Wall, Terrain::Mirkwood, Terrain::Shade],
    };
    edible.iter().copied().filter(|&terrain| tile.has(terrain)).collect()
}

#[inline]
fn obstacle_on(board: &Board, piece: &Piece, tile: &Tile) -> Option<Obstacle> {
    Some(match (tile.ground, tile.feature) {
        _ if tile.is_occupied() => Obstacle::Piece,
        _ if tile.shade.is_some() => Obstacle::Shade,
        (Ground::Floor | Ground::Grass, None) => return None,
        (Ground::Void, _) => Obstacle::Edge,
        (Ground::Wall, _) => Obstacle::Wall,
        (Ground::Chasm, _) => Obstacle::Chasm,
        (_, Some(Feature::Mirkwood { .. })) => Obstacle::Mirkwood,
        (_, Some(Feature::Crystal)) => Obstacle::Crystal,
        (_, Some(Feature::Tree { side })) if !board.friendly(side, piece.side) => Obstacle::Tree,
        (_, Some(Feature::Orb { .. })) if !piece.wizard || mounts::is_rider(board, piece) => Obstacle::Orb,
        (_, Some(Feature::Patch(patch))) if !terrain::admits(board, patch, piece) => {
            Obstacle::Patch(patch.terrain)
        }
        (Ground::Fire { .. }, _) if !piece.has(Trait::Fireproof) => Obstacle::Fire,
        _ => return None,
    })
}

/// Whether the way between two adjacent squares passes diagonally between two walls.
#[inline]
pub fn is_squeeze(board: &Board, from: Square, to: Square) -> bool {
    let is_wall = |x, y| board.tiles()[Square::new(x, y)].ground == Ground::Wall;
    from.x != to.x && from.y != to.y && is_wall(from.x, to.y) && is_wall(to.x, from.y)
}

/// The moves that it takes `piece` to walk into `at`.
#[inline]
pub fn cost(board: &Board, piece: &Piece, at: Square) -> u8 {
    let tile = &board.tiles()[at];
    if let Some(cost) = tile.patch().and_then(|patch| board.ruleset()[patch.terrain].cost) {
        return cost;
    }
    match tile.ground {
        Ground::Grass => board.ruleset().tuning.terrain.grass_cost,
        Ground::Web if !piece.has(Trait::Webwalking) => board.ruleset().tuning.terrain.web_cost,
        _ => 1,
    }
}

#[inline]
fn ends_a_walk(board: &Board, at: Square) -> bool {
    board.tiles()[at].patch().is_some_and(|patch| board.ruleset()[patch.terrain].ends_a_walk())
}

/// Everywhere that `piece` can walk with the moves it has left.
pub fn reach(board: &Board, piece: &Piece) -> Reach {
    let mut stops = Vec::with_capacity((2 * usize::from(piece.moves_left) + 1).pow(2));
    stops.push(Stop { at: piece.at, moves_left: piece.moves_left, traps: 0, previous: 0 });
    if piece.is(Condition::Rooted) || piece.held {
        return Reach { stops };
    }
    let mut unseen = SquareSet::all(board.space());
    unseen.remove(piece.at);
    // A step's cost depends only on where it ends, so the first way found to a square is the cheapest.
    let (mut most_traps, mut done) = (0, 0);
    for moves in (1..=piece.moves_left).rev() {
        let found = stops.len();
        done += stops[done..].iter().take_while(|stop| stop.moves_left > moves).count();
        // Of ways that are as cheap, those over fewer traps go first.
        for traps in 0..most_traps + 1 {
            for previous in done..found {
                let from = stops[previous];
                if (from.moves_left, from.traps) != (moves, traps)
                    || (previous > 0 && ends_a_walk(board, from.at))
                {
                    continue;
                }
                let first_step = previous == 0 && !piece.has_moved();
                for at in unseen.neighbours(from.at).filter(|&at| !is_squeeze(board, from.at, at)) {
                    unseen.remove(at);
                    let (tile, cost) = (&board.tiles()[at], cost(board, piece, at));
                    if (cost <= moves || first_step)
                        && (tile.is_free_ground() || barrier(board, piece, at).is_none())
                    {
                        let traps = traps + u8::from(tile.ground == Ground::Trap);
                        most_traps = most_traps.max(traps);
                        stops.push(Stop {
                            at,
                            moves_left: moves.saturating_sub(cost),
                            traps,
                            previous: previous as u16,
                        });
                    }
                }
            }
        }
    }
    Reach { stops }
}

/// The squares that `piece` could fly to or at, whatever is on them.
pub fn flight<'a>(board: &'a Board, piece: &Piece) -> impl Iterator<Item = Square> + use<'a> {
    let (from, range) = (piece.at, if piece.can_fly() { piece.moves_left } else { 0 });
    board.tiles().around(from, range).filter(move |&to| to != from && board.within(from, range, to))
}

/// Takes `piece` by the cheapest way to `to`. It picks up what it has passed over.
pub fn take_steps(resolver: &mut Resolver, piece: &Piece, to: Square) {
    let path = reach(resolver.board(), piece).path(to);
    let (mut at, mut steps) = (piece.at, 0);
    for stop in &path {
        if piece.has(Trait::Devouring) {
            let thing_to_devour = thing_to_devour(resolver.board(), piece, resolver.board().tiles()[stop.at]);
            thing_to_devour.into_iter().for_each(|terrain| effects::clear(resolver, stop.at, terrain));
        }
        resolver.relocate(at, stop.at, Gait::Step, stop.moves_left);
        (at, steps) = (stop.at, steps + 1);
        if !enter_square(resolver, at) {
            break;
        }
    }
    path[..steps].iter().for_each(|stop| items::pick_up(resolver, at, stop.at));
    // It is laid last, so that a trail of walls or traps does not change the way that was planned.
    if let Some(trail) = resolver.board().kind(piece).trail {
        for left in [piece.at].into_iter().chain(path.iter().map(|stop| stop.at)).take(steps) {
            if resolver.board().tiles()[left].is_free_ground() {
                effects::put(resolver, piece.side, left, trail);
            }
        }
    }
}

/// The piece that has come to `at` on foot springs a trap or tears a web there. Says whether it can go on.
pub fn enter_square(resolver: &mut Resolver, at: Square) -> bool {
    let walks_webs = |piece: &Piece| piece.has(Trait::Webwalking);
    match resolver.board().tiles()[at].ground {
        Ground::Trap => combat::strike(resolver, combat::trap_blow(resolver.board(), at)),
        Ground::Web if !resolver.board().piece_at(at).is_some_and(walks_webs) => {}
        _ => return !ends_a_walk(resolver.board(), at),
    }
    resolver.set_ground(at, Ground::Floor);
    resolver.board().piece_at(at).is_some_and(|piece| piece.body.dying.is_none())
}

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
        let mut path: Vec<Stop> = back.take_while(|stop| stop.at != self.stops[0].at).collect();
        path.reverse();
        path
    }
}
