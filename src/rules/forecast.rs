//! Odds before the roll, taken from the very code that rolls them.

use super::{Command, Event, Refusal, Strike, View};
use crate::chance::{Chance, Odds, Stake};

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// That the spell works, if one is cast.
    pub works: Odds,
    /// That some blow then hits, if any is struck.
    pub hits: Option<Odds>,
    pub strikes: Vec<Strike>,
}

impl Forecast {
    /// That the blow hits, or that the spell works and any blow of its hits.
    pub fn odds(&self) -> Odds {
        self.works.and(self.hits.unwrap_or(Odds::CERTAIN))
    }
}

/// Lets the spell work and every blow miss, noting the odds. The chance of that one path is the chance that
/// nothing hits, so one run is enough however many blows there are.
struct AllMiss {
    works: Odds,
    misses: Option<Odds>,
}

impl Chance for AllMiss {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool {
        match stake {
            Stake::Spell => self.works = odds,
            Stake::Blow => self.misses = Some(self.misses.unwrap_or(Odds::CERTAIN).and(odds.against())),
            Stake::Scenery => {}
        }
        stake == Stake::Spell
    }

    fn pick(&mut self, _: usize) -> usize {
        0
    }
}

impl View<'_> {
    /// The odds of `command`, taking other sides' creatures to be real.
    pub fn forecast(self, command: Command) -> Result<Forecast, Refusal> {
        self.check(command)?;
        let mut chance = AllMiss { works: Odds::CERTAIN, misses: None };
        let events = self.imagine(|_| false).play(command, &mut chance)?;
        let is_illusion = matches!(command, Command::Cast(cast) if cast.illusion);
        let strike = |event| if let Event::Struck { strike, .. } = event { Some(strike) } else { None };
        Ok(Forecast {
            works: if is_illusion { Odds::CERTAIN } else { chance.works },
            hits: chance.misses.map(Odds::against),
            strikes: events.into_iter().filter_map(strike).collect(),
        })
    }
}
