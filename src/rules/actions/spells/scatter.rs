//! Sending the pieces that a spell touches somewhere else.

use super::casting::{self, Casting, Force};
use super::thrust;
use crate::content::Destination;
use crate::formula::Formula;
use crate::rules::actions::movement;
use crate::rules::actions::resolve::Resolver;
use crate::rules::{Gait, Square};

/// What cannot be pushed stays where it is.
pub(super) fn scatter(
    resolver: &mut Resolver,
    casting: &mut Casting,
    area: &[Square],
    to: Destination,
    within: &Option<Formula>,
) {
    for piece in casting.subjects(resolver.board(), area) {
        let is_home = to == Destination::Caster && piece.serial == casting.caster.serial;
        casting.turn_to(resolver.board(), piece.at);
        if is_home
            || thrust::is_anchored(resolver.board(), &piece)
            || casting::saving_throw(resolver, casting, &piece) != Some(Force::Full)
        {
            continue;
        }
        let most = within
            .as_ref()
            .map_or(99, |within| casting::roll(resolver, casting, within, Force::Full).clamp(0, 99) as u8);
        let board = resolver.board();
        let is_open = |&at: &Square| {
            board.within(piece.at, most, at) && movement::obstacle(board, &piece, at).is_none()
        };
        let mut places: Vec<Square> = board.tiles().around(piece.at, most).filter(is_open).collect();
        if to == Destination::Caster {
            let gap = |at: Square| board.distance_squared(casting.caster.at, at);
            let nearest = places.iter().copied().filter(|&at| gap(at) < gap(piece.at));
            places = nearest
                .min_by_key(|&at| (gap(at), board.distance_squared(piece.at, at)))
                .into_iter()
                .collect();
        }
        if let Some(&place) = places.get(resolver.chance.pick(places.len())) {
            resolver.relocate(piece.at, place, Gait::Magic, piece.moves_left);
        }
    }
}
