//! Volatile crystals, which strike all their neighbours and set each other off.

use super::{Blow, Delivery};
use crate::content::{Damage, Terrain};
use crate::rules::resolve::Resolver;
use crate::rules::{Board, Event, Square};
use std::collections::VecDeque;

impl Board {
    /// The squares that the crystal on `at` strikes.
    pub fn blast(&self, at: Square) -> impl Iterator<Item = Square> {
        self.tiles.around(at, 1).filter(move |&to| to != at && !self.is_squeeze(at, to))
    }

    /// The crystal on `first` and all that it would set off, in the order that they would go.
    pub fn chain(&self, first: Square) -> Vec<Square> {
        let (mut chain, mut lit) = (Vec::new(), self.tiles.like(false));
        let mut fuse = VecDeque::from([first]);
        while let Some(at) = fuse.pop_front() {
            if self.tiles[at].has(Terrain::Crystal) && !std::mem::replace(&mut lit[at], true) {
                chain.push(at);
                fuse.extend(self.blast(at));
            }
        }
        chain
    }
}

impl Resolver<'_> {
    pub(in crate::rules) fn explode(&mut self, first: Square) {
        let attack = self.board().ruleset.tuning.terrain.crystal_attack;
        for from in self.board().chain(first) {
            self.emit(Event::Exploded { at: from });
            self.set_feature(from, None);
            for at in self.board().blast(from).collect::<Vec<_>>() {
                if !self.board().tiles[at].has(Terrain::Crystal) {
                    self.strike(Blow::by_nobody(from, at, attack, Damage::Physical, Delivery::Blast));
                }
            }
        }
    }
}
