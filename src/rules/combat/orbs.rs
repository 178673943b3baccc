//! A siege: each blow that an orb turns aside strains it, and it mends in each round that it is left alone.

use crate::content::{Combat, OrbTuning, Wear};
use crate::rules::{Board, Event, Feature, Square};

impl Board {
    pub fn orbs(&self) -> OrbTuning {
        self.ruleset.tuning.orbs(self.sides.len())
    }

    /// Where blows wound, a siege builds by the wounds, so orbs take no strain.
    pub fn most_strain(&self) -> u8 {
        if self.combat == Combat::Classic { self.orbs().most_strain } else { 0 }
    }

    /// What comes of a blow that the orb on `at` has turned aside. At its limit, it is still kept from mending.
    pub(super) fn straining(&self, at: Square) -> Option<Event> {
        let Some(Feature::Orb { side, wear }) = self.tiles[at].feature else { return None };
        let now = self.most_strain().min(wear.strain + 1);
        (now > 0).then_some(Event::Strained { side, at, was: wear.strain, now })
    }

    /// What comes of the end of this round, for the strained orbs that nothing has struck in it.
    pub(in crate::rules) fn mending_orbs(&self) -> Vec<Event> {
        let mending = |at| match self.tiles[at].feature? {
            Feature::Orb { side, wear: Wear { strain: was @ 1.., struck: false } } => {
                Some(Event::Strained { side, at, was, now: was - 1 })
            }
            _ => None,
        };
        self.tiles.squares().filter_map(mending).collect()
    }
}
