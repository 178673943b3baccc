//! Volatile crystals, which strike all their neighbours and set each other off.

use super::{Blow, Delivery};
use crate::content::{Damage, Terrain};
use crate::rules::actions::resolve::Resolver;
use crate::rules::actions::{combat, movement};
use crate::rules::{Board, Event, Square};
use std::collections::VecDeque;

/// The squares that the crystal on `at` strikes.
pub fn blast(board: &Board, at: Square) -> impl Iterator<Item = Square> {
    board.tiles().around(at, 1).filter(move |&to| to != at && !movement::is_squeeze(board, at, to))
}

/// The crystal on `first` and all that it would set off, in the order that they would go.
pub fn chain(board: &Board, first: Square) -> Vec<Square> {
    let (mut chain, mut lit) = (Vec::new(), board.tiles().like(false));
    let mut fuse = VecDeque::from([first]);
    while let Some(at) = fuse.pop_front() {
        if board.tiles()[at].has(Terrain::Crystal) && !std::mem::replace(&mut lit[at], true) {
            chain.push(at);
            fuse.extend(blast(board, at));
        }
    }
    chain
}

pub fn explode(resolver: &mut Resolver, first: Square) {
    let attack = resolver.board().ruleset().tuning.terrain.crystal_attack;
    for from in chain(resolver.board(), first) {
        resolver.emit(Event::Exploded { at: from });
        resolver.set_feature(from, None);
        for at in blast(resolver.board(), from).collect::<Vec<_>>() {
            if !resolver.board().tiles()[at].has(Terrain::Crystal) {
                combat::strike(
                    resolver,
                    Blow::by_nobody(from, at, attack, Damage::Physical, Delivery::Blast),
                );
            }
        }
    }
}
