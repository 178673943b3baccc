//! What lies on a run's road besides the usual waves: its bosses, its finale, and the perils that it may take.

use super::{Edition, Lot, Run};
use crate::chance::Chance;
use crate::content::{Boss, Gauntlet, Peril, Prize};
use serde::{Deserialize, Serialize};

/// What a player is asked between two waves, in this order, before the spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Whether to go on, now that the run is won.
    Ending,
    Relic,
    Road,
}

impl Run {
    /// Whether clearing its wave would win it. A run that began after the finale has none.
    pub fn is_at_finale(&self, gauntlet: &Gauntlet) -> bool {
        self.edition != Edition::First
            && self.won_at.is_none()
            && (self.terms.first_wave..=self.wave()).contains(&gauntlet.finale.wave)
    }

    /// Who leads its wave, with the id. One that the last boss's wave could not have had comes before the others.
    pub fn boss<'a>(&self, gauntlet: &'a Gauntlet) -> Option<(&'a String, &'a Boss)> {
        let (wave, every) = (self.wave(), gauntlet.waves.boss_every);
        if let Some(last) = gauntlet.last_boss().filter(|_| self.is_at_finale(gauntlet)) {
            return Some(last);
        }
        if self.edition == Edition::First || !wave.is_multiple_of(every) {
            return None;
        }
        let (new, old): (Vec<_>, Vec<_>) = (gauntlet.bosses.iter())
            .filter(|(_, boss)| boss.from <= wave)
            .partition(|(_, boss)| boss.from > wave - every);
        let pool = Some(if new.is_empty() { old } else { new }).filter(|pool| !pool.is_empty())?;
        Some(pool[Lot::Boss.dice(self.terms.seed, wave).pick(pool.len())])
    }

    /// The peril that it has taken for its wave.
    pub fn peril<'a>(&self, gauntlet: &'a Gauntlet) -> Option<&'a Peril> {
        gauntlet.perils.get(self.peril.as_ref()?)
    }

    /// The run as it would be on the perilous road, if that choice is due. There is no way round a boss.
    pub fn fork(&self, gauntlet: &Gauntlet) -> Option<Run> {
        if !self.due.contains(&Choice::Road) || self.boss(gauntlet).is_some() || self.is_at_finale(gauntlet) {
            return None;
        }
        let has_all = self.relics(gauntlet).count() == gauntlet.relics.len();
        let is_open = |peril: &Peril| {
            peril.from <= self.wave()
                && !(has_all && peril.prize == Some(Prize::Relic))
                && !(peril.no_orb && self.orbs == 0)
        };
        // In an order that the seed decides, so that friends are offered the same wherever they can be.
        let mut dice = Lot::Fork.dice(self.terms.seed, self.wave());
        let ranked = gauntlet.perils.iter().map(|entry| (dice.pick(1000), entry));
        let (_, (id, _)) = ranked.filter(|(_, (_, peril))| is_open(peril)).min_by_key(|&(rank, _)| rank)?;
        let mut perilous = Run { peril: Some(id.clone()), ..self.clone() };
        perilous.answer(Choice::Road);
        Some(perilous)
    }

    /// Takes `choice` as made. By itself, that goes on after the ending, or keeps to the usual road.
    pub fn answer(&mut self, choice: Choice) {
        self.due.retain(|&due| due != choice);
    }
}
