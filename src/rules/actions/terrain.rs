//! Terrain that files describe: whom it lets in, and how it burns and spreads.

use super::resolve::Resolver;
use super::{abilities, movement};
use crate::chance::{Odds, Stake};
use crate::content::{Blocked, Fading, Guests, Spread, Terrain, Trigger};
use crate::rules::{Blow, Board, Delivery, Event, Feature, Ground, Patch, Piece, SideId, Square, Thing};

pub fn patches(board: &Board) -> impl Iterator<Item = (Square, Patch)> {
    board.tiles().with(Thing::Feature).filter_map(|at| Some((at, board.tiles()[at].patch()?)))
}

/// What a side leaves when it goes out is nobody's.
pub fn owner(board: &Board, patch: Patch) -> Option<SideId> {
    patch.side.filter(|&side| !board.side(side).out)
}

pub fn shelters(board: &Board, patch: Patch, piece: &Piece) -> bool {
    let is_friend = || owner(board, patch).is_none_or(|side| board.friendly(side, piece.side));
    board.ruleset()[patch.terrain].shelters.is_some_and(|guests| match guests {
        Guests::Wizards => piece.wizard,
        Guests::Friends => is_friend(),
        Guests::FriendlyWizards => piece.wizard && is_friend(),
    })
}

pub fn admits(board: &Board, patch: Patch, piece: &Piece) -> bool {
    !board.ruleset()[patch.terrain].blocks.contains(Blocked::Walking) || shelters(board, patch, piece)
}

/// `blow` as a blow of the terrain's own.
pub(super) fn blow(patch: Patch, blow: Blow) -> Blow {
    Blow::by_nobody(blow.from, blow.at, blow.attack, blow.damage, Delivery::Terrain(patch.terrain))
}

/// Puts `patch` on `at`, which is bare or has only a piece on it.
pub(super) fn plant(resolver: &mut Resolver, at: Square, patch: Patch) {
    resolver.set_ground(at, Ground::Floor);
    resolver.set_feature(at, Some(Feature::Patch(patch)));
    abilities::stir(resolver, Trigger::Arrival, at, None);
    if let Some(&piece) = resolver.board().piece_at(at) {
        abilities::stir(resolver, Trigger::Enter, at, Some(&piece));
    }
}

/// The squares that burn and have fire beside them each catch with these `odds`.
pub(super) fn catching_fire(resolver: &mut Resolver, odds: Odds) -> Vec<Square> {
    let board = resolver.board();
    let is_exposed = |&(at, patch): &(Square, Patch)| {
        board.ruleset()[patch.terrain].burns
            && board
                .tiles()
                .around(at, 1)
                .any(|from| board.tiles()[from].ground.is_fire() && !movement::is_squeeze(board, from, at))
    };
    let mut caught: Vec<Square> = patches(board).filter(is_exposed).map(|(at, _)| at).collect();
    caught.retain(|_| resolver.chance.roll(Stake::Scenery, odds));
    caught
}

pub(super) fn burn(resolver: &mut Resolver, at: Square) {
    abilities::stir(resolver, Trigger::Death, at, None);
    resolver.set_feature(at, None);
    resolver.light(at);
}

/// Each square of terrain that spreads may take one more.
pub(super) fn spread(resolver: &mut Resolver) {
    let board = resolver.board();
    let spreading =
        patches(board).filter_map(|(at, patch)| Some((at, patch, board.ruleset()[patch.terrain].spreads?)));
    let spreading: Vec<(Square, Patch, Spread)> = spreading.collect();
    let mut sizes: Vec<(Patch, u16)> = Vec::new();
    for &(_, patch, _) in &spreading {
        match sizes.iter_mut().find(|(other, _)| *other == patch) {
            Some((_, size)) => *size += 1,
            None => sizes.push((patch, 1)),
        }
    }
    for (from, patch, spread) in spreading {
        let Some((_, size)) = sizes.iter_mut().find(|(other, size)| *other == patch && *size < spread.most)
        else {
            continue;
        };
        let ways = ways_out(resolver.board(), from, patch, spread);
        if !ways.is_empty() && resolver.chance.roll(Stake::Scenery, Odds::percent(spread.chance)) {
            let to = ways[resolver.chance.pick(ways.len())];
            plant(resolver, to, patch);
            // What spreads from a square that will fade goes with it.
            let clock = resolver.board().fading().iter().copied().find(|fading| {
                fading.at == from.entry() && fading.terrain == Terrain::Described(patch.terrain)
            });
            clock
                .into_iter()
                .for_each(|clock| resolver.emit(Event::Fading(Fading { at: to.entry(), ..clock })));
            *size += 1;
        }
    }
}

/// The squares that it would take next. What engulfs takes those nearest to its prey.
fn ways_out(board: &Board, from: Square, patch: Patch, spread: Spread) -> Vec<Square> {
    let is_prey = |piece: &Piece| {
        spread.engulfs && owner(board, patch).is_none_or(|side| !board.friendly(side, piece.side))
    };
    let is_open = |&at: &Square| {
        board.tiles()[at].is_plain()
            && board.piece_at(at).is_none_or(is_prey)
            && !movement::is_squeeze(board, from, at)
    };
    let gap = |at: Square| {
        board.pieces().iter().filter(|piece| is_prey(piece)).map(|prey| board.steps(prey.at, at)).min()
    };
    let mut ways: Vec<Square> = board.tiles().around(from, 1).filter(is_open).collect();
    let least = ways.iter().map(|&at| gap(at)).min();
    ways.retain(|&at| Some(gap(at)) == least);
    ways
}
