//! A new match on somebody's map.

use super::{Space, deal};
use crate::chance::{Dice, Stream};
use crate::content::{FeatureEntry, Options, Ruleset, Scenario, SideEntry};

impl Options {
    /// `map` with `seats` as its first sides, and the rest taken off. A wizard that it gives no spells is dealt a hand.
    pub fn seat(self, ruleset: &Ruleset, map: &Scenario, seats: Vec<SideEntry>, seed: u64) -> Scenario {
        let mut start = Scenario { seed: Some(seed), generated: None, lesson: Vec::new(), ..map.clone() };
        (start.combat, start.clock) = (self.combat, self.clock);
        start.wrap |=
            self.wrap && map.size().into_iter().all(|size| i16::from(size) >= Space::NARROWEST_WRAP);
        start.set_sides(seats.len() as u8);
        for (side, seat) in start.sides.iter_mut().zip(seats) {
            *side =
                SideEntry { alignment: side.alignment, horde: side.horde, restores: side.restores, ..seat };
        }
        start.features.retain(|feature| self.orbs || !matches!(feature, FeatureEntry::Orb { .. }));
        (start.closes, start.closes_at) = (self.closes, start.closes_at.filter(|_| self.closes));

        let mut dice = Dice::new(seed, Stream::Deal);
        let common = self.equal.then(|| deal::hand(ruleset, ruleset.tuning.wizard, &mut dice));
        for wizard in start.pieces.iter_mut().filter(|piece| ruleset[piece.creature].wizard) {
            // A map has no room set aside for an army, so a kind trades no spells for one.
            let Some(side) = start.sides.get_mut(usize::from(wizard.side)) else { continue };
            let kind = side.kind.take().and_then(|id| ruleset.wizard_named(&id).ok());
            wizard.creature =
                kind.filter(|_| wizard.creature == ruleset.tuning.wizard).unwrap_or(wizard.creature);
            let hand = common.clone().unwrap_or_else(|| deal::hand(ruleset, wizard.creature, &mut dice));
            if wizard.spells.as_ref().is_none_or(Vec::is_empty) {
                wizard.spells = Some(hand);
            }
        }
        start
    }
}
