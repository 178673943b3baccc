//! The relics that a run is offered, and what those that it has do to its waves.

use super::{Choice, Lot, Run};
use crate::chance::Chance;
use crate::content::{CreatureId, Gauntlet, Relic, Ruleset, StatusId, keyword};

/// However many the reserves and the relics allow.
pub(super) const MOST_COMPANIONS: u8 = 8;

impl Run {
    /// Those of its relics that `gauntlet` has.
    pub fn relics<'a>(&self, gauntlet: &'a Gauntlet) -> impl Iterator<Item = &'a Relic> {
        self.relics.iter().filter_map(|id| gauntlet.relics.get(id))
    }

    /// The ids of the relics to choose from, if a choice is due.
    pub fn relic_offers(&self, gauntlet: &Gauntlet) -> Vec<String> {
        if self.due.contains(&Choice::Relic) { self.draw_relics(gauntlet, self.wave()) } else { Vec::new() }
    }

    /// Those that it does not have yet, for before `wave`.
    pub(super) fn draw_relics(&self, gauntlet: &Gauntlet, wave: u8) -> Vec<String> {
        let mut dice = Lot::Relics.dice(self.terms.seed, wave);
        let mut ranked: Vec<_> = gauntlet.relics.keys().map(|id| (dice.pick(1000), id)).collect();
        ranked.sort_unstable();
        let new = ranked.into_iter().map(|(_, id)| id).filter(|id| !self.relics.contains(id));
        new.take(gauntlet.book.relic_offers.into()).cloned().collect()
    }

    pub fn take_relic(&mut self, id: String) {
        if self.due.contains(&Choice::Relic) {
            self.answer(Choice::Relic);
            self.relics.push(id);
        }
    }

    /// How many creatures may follow its wizard from a cleared wave.
    pub fn most_companions(&self, gauntlet: &Gauntlet) -> u8 {
        let more = self.relics(gauntlet).map(|relic| relic.companions);
        more.fold(gauntlet.reserves.companions, u8::saturating_add).min(MOST_COMPANIONS)
    }
}

/// The status that `relic` gives, unless a mod has taken it out.
pub(super) fn status(ruleset: &Ruleset, relic: &Relic) -> Option<StatusId> {
    let wanted = keyword(relic.status.as_ref()?);
    ruleset.statuses().find(|(_, status)| status.id == wanted).map(|(id, _)| id)
}

/// Those of the army of `relic` that `ruleset` has.
pub(super) fn army(ruleset: &Ruleset, relic: &Relic) -> impl Iterator<Item = CreatureId> {
    relic.army.iter().filter_map(|id| ruleset.creature_named(id)).filter(|&kind| !ruleset[kind].wizard)
}
