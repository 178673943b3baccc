//! Where a piece can stand, and what a walk does.

use super::resolve::Resolver;
use super::spells::effects;
use super::{combat, items, mounts, terrain};
use crate::content::{Terrain, Trait};
use crate::rules::{Board, Feature, Gait, Ground, Obstacle, Piece, Square, Thing, Tile};

pub use super::reach::{Reach, Stop, reach};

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
    let is_wall = |x, y| board.tiles().row(y).with(Thing::Wall) >> x & 1 == 1;
    is_wall(from.x, to.y) & is_wall(to.x, from.y) && from.x != to.x && from.y != to.y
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
pub(super) fn ends_a_walk(board: &Board, at: Square) -> bool {
    board.tiles()[at].patch().is_some_and(|patch| board.ruleset()[patch.terrain].ends_a_walk())
}

/// The squares that `piece` could fly to or at, whatever is on them.
pub fn flight<'a>(board: &'a Board, piece: &Piece) -> impl Iterator<Item = Square> + use<'a> {
    let (from, range) = (piece.at, if piece.can_fly() { piece.moves_left } else { 0 });
    board.tiles().around(from, range).filter(move |&to| to != from && board.within(from, range, to))
}

/// Takes `piece` along a `path`. It picks up what it has passed over.
pub fn take_steps(resolver: &mut Resolver, piece: &Piece, path: &[Stop]) {
    let (mut at, mut steps) = (piece.at, 0);
    for stop in path {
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
