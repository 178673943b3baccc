//! Odds before the roll, taken from the very code that rolls them.

use super::check;
use crate::chance::{Chance, Odds, Stake};
use crate::rules::{Command, Delivery, Event, Gait, Refusal, Square, Strike, Victim, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// That the spell works, if one is cast.
    pub works: Odds,
    /// That no enemy holds the piece back.
    pub leaves: Odds,
    /// That some blow then hits, if any is struck; or else that somebody fails to resist, if anybody may.
    pub hits: Option<Odds>,
    /// All but a backlash, and the blow that sets a crystal off, which is sure to.
    pub strikes: Vec<Strike>,
    /// The crystals that explode.
    pub blasts: Vec<Square>,
    /// Each step by which a piece is pushed or pulled, from one square to the next.
    pub thrusts: Vec<(Square, Square)>,
}

impl Forecast {
    /// That the command is carried out and, if it has any blows, that one hits.
    pub fn odds(&self) -> Odds {
        self.works.and(self.leaves).and(self.hits.unwrap_or(Odds::CERTAIN))
    }

    /// The least and the most that any one of its hits does, in a style that has damage.
    pub fn damage(&self) -> Option<(u16, u16)> {
        let harms =
            self.strikes.iter().filter(|strike| strike.odds > Odds::NEVER).filter_map(|strike| strike.harm);
        harms.map(|harm| (harm.least, harm.most)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// That some piece is killed or left dying, counting each blow by itself. There is none unless it has damage.
    pub fn kills(&self) -> Option<Odds> {
        let spared =
            self.strikes.iter().filter(|strike| strike.harm.is_some()).map(|strike| strike.kills().against());
        spared.reduce(Odds::and).map(|spared| self.works.and(self.leaves).and(spared.against()))
    }
}

/// Lets the spell work and every blow miss, noting the odds. The chance of that one path is the chance that
/// nothing hits, so one run is enough however many blows there are.
struct AllMiss {
    works: Odds,
    leaves: Odds,
    hits: Vec<Odds>,
}

impl Chance for AllMiss {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool {
        match stake {
            Stake::Spell => self.works = odds,
            Stake::Blow => self.hits.push(odds),
            Stake::Hold => self.leaves = odds.against(),
            // No ability goes off, so the odds are those of the command alone.
            Stake::Scenery | Stake::Ability => {}
        }
        stake == Stake::Spell
    }

    fn pick(&mut self, _: usize) -> usize {
        0
    }
}

/// The odds of `command`, taking other sides' creatures to be real.
pub fn of(view: View, command: Command) -> Result<Forecast, Refusal> {
    check::command(view, command)?;
    let mut chance = AllMiss { works: Odds::CERTAIN, leaves: Odds::CERTAIN, hits: Vec::new() };
    let events = view.imagine(|_| false).play(command, &mut chance)?;
    let is_illusion = matches!(command, Command::Cast(cast) if cast.illusion);
    let (mut strikes, mut blasts, mut thrusts, mut backlash) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for event in events {
        match event {
            Event::Struck { strike, .. } if strike.blow.delivery == Delivery::Backlash => backlash += 1,
            Event::Struck { strike, .. } if strike.victim != Victim::Crystal => strikes.push(strike),
            Event::Exploded { at } => blasts.push(at),
            Event::Moved { from, to, gait: Gait::Thrust, .. } => thrusts.push((from, to)),
            _ => {}
        }
    }
    // A backlash is rolled last.
    chance.hits.truncate(chance.hits.len() - backlash);
    let hits =
        if strikes.is_empty() { chance.hits } else { strikes.iter().map(|strike| strike.odds).collect() };
    Ok(Forecast {
        works: if is_illusion { Odds::CERTAIN } else { chance.works },
        leaves: chance.leaves,
        hits: hits.into_iter().map(Odds::against).reduce(Odds::and).map(Odds::against),
        strikes,
        blasts,
        thrusts,
    })
}
