//! A series of matches summed up, for a script or for a reader.

use super::balance::Balance;
use super::ending::Ending;
use super::entrant::Entrant;
use super::one_match::PlayedMatch;
use super::sequential::SequentialTest;
use super::share::Share;
use crate::cli::options::MatchFactory;
use crate::content::Ruleset;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

#[derive(Serialize)]
pub struct Report<'a> {
    seats: Vec<String>,
    seed: u64,
    games: usize,
    draws: usize,
    /// The draws that were stopped at the round limit.
    cut_short: usize,
    /// The matches still going when the first ring fell.
    closing: usize,
    wins: Vec<usize>,
    wins_by_seat: Vec<usize>,
    rounds: Rounds,
    /// A match with no blow counts as one whose first comes after its last round.
    first_blow: Rounds,
    endings: BTreeMap<Ending, Share>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sequential: Option<SequentialTest>,
    commands: u64,
    listed: u64,
    seconds: f64,
    turn_ms: Vec<TurnTimes>,
    calls: u64,
    illusions: u64,
    casts: BTreeMap<&'a str, u64>,
    balance: Balance<'a>,
}

#[derive(Serialize)]
struct Rounds {
    median: u32,
    max: u32,
}

impl FromIterator<u32> for Rounds {
    fn from_iter<I: IntoIterator<Item = u32>>(rounds: I) -> Rounds {
        let [median, max] = percentiles(rounds.into_iter().collect(), [50, 100]);
        Rounds { median, max }
    }
}

#[derive(Serialize)]
struct TurnTimes {
    p50: f64,
    p95: f64,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        ruleset: &'a Ruleset,
        seats: &[Entrant],
        factory: &MatchFactory,
        played: &[PlayedMatch],
        sequential: Option<SequentialTest>,
        took: Duration,
    ) -> Report<'a> {
        let (mut wins, mut wins_by_seat) = (vec![0; seats.len()], vec![0; seats.len()]);
        let mut turns = vec![Vec::new(); seats.len()];
        let (seed, set) = (factory.seed, factory.spell_set());
        let dealt = ruleset
            .spells()
            .filter(|(_, spell)| spell.frequency > 0 && (spell.set.is_none() || spell.set.as_deref() == set));
        let mut casts: BTreeMap<&str, u64> = dealt.map(|(_, spell)| (spell.id.as_str(), 0)).collect();
        let (mut calls, mut illusions) = (0, 0);
        for game in played {
            for (seat, winner) in game.contenders.iter().enumerate().filter(|(_, side)| side.won) {
                wins[winner.entrant] += 1;
                wins_by_seat[seat] += 1;
            }
            for &(side, thinking) in &game.turns {
                turns[game.entrant(side)].push(thinking);
            }
            for &(spell, illusion) in &game.casts {
                *casts.entry(&ruleset[spell].id).or_default() += 1;
                calls += u64::from(ruleset[spell].calls().is_some());
                illusions += u64::from(illusion);
            }
        }
        let count = |wanted: fn(&PlayedMatch) -> bool| played.iter().filter(|game| wanted(game)).count();
        let ended_by = |ending| (ending, played.iter().map(|game| game.ending == ending).collect());
        let turn_times = |turns: Vec<Duration>| {
            let [p50, p95] = percentiles(turns, [50, 95]).map(|time| time.as_micros() as f64 / 1000.);
            TurnTimes { p50, p95 }
        };
        Report {
            seats: seats.iter().map(Entrant::to_string).collect(),
            seed,
            games: played.len(),
            draws: count(PlayedMatch::is_draw),
            cut_short: count(|game| game.ending == Ending::Unfinished),
            closing: count(|game| game.ring_fell),
            wins,
            wins_by_seat,
            rounds: played.iter().map(|game| game.rounds).collect(),
            first_blow: played.iter().map(|game| game.first_blow.unwrap_or(game.rounds + 1)).collect(),
            endings: Ending::ALL.map(ended_by).into(),
            sequential,
            commands: played.iter().map(|game| game.commands).sum(),
            listed: played.iter().map(|game| game.listed).sum(),
            seconds: took.as_micros() as f64 / 1e6,
            turn_ms: turns.into_iter().map(turn_times).collect(),
            calls,
            illusions,
            balance: Balance::new(ruleset, seats.len(), played, &casts),
            casts,
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.games == 1 { "" } else { "es" };
        writeln!(f, "{} match{plural} from seed {}, in {:.1} s", self.games, self.seed, self.seconds)?;
        writeln!(f, "Rounds: median {}, longest {}", self.rounds.median, self.rounds.max)?;
        writeln!(f, "First blow: median round {}, latest {}", self.first_blow.median, self.first_blow.max)?;
        if let Some(test) = &self.sequential {
            writeln!(f, "{test}")?;
        }
        if self.cut_short > 0 {
            writeln!(f, "Stopped at the round limit: {}", self.cut_short)?;
        }
        writeln!(f, "Commands: {}", self.commands)?;
        writeln!(f, "Calls: {}, of which illusions: {}\n", self.calls, self.illusions)?;
        writeln!(
            f,
            "{:<24}  count      of   share     95% interval   ms a turn: median, 95th percentile",
            ""
        )?;
        let entrants = self.seats.iter().zip(&self.balance.entrants).zip(&self.turn_ms);
        for ((name, wins), TurnTimes { p50, p95 }) in entrants {
            writeln!(f, "{:<24}{wins}   {p50:.2}, {p95:.2}", format!("Won by {name}"))?;
        }
        for (ending, share) in self.endings.iter().filter(|(_, share)| share.count > 0) {
            writeln!(f, "{:<24}{share}", format!("Ending: {}", crate::text::word(ending)))?;
        }
        write!(f, "{}", self.balance)
    }
}

/// The least values that these percentages of `values` do not exceed.
pub(super) fn percentiles<T: Copy + Default + Ord, const N: usize>(
    mut values: Vec<T>,
    percents: [usize; N],
) -> [T; N] {
    values.sort_unstable();
    percents.map(|percent| {
        let rank = (values.len() * percent).div_ceil(100);
        values.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        assert_eq!(percentiles((1..=20).rev().collect(), [50, 95]), [10, 19]);
        assert_eq!(percentiles(vec![9, 1, 5], [50, 100]), [5, 9]);
        assert_eq!(percentiles(Vec::<u32>::new(), [50, 100]), [0, 0]);
    }
}
