//! A series of matches summed up, for a script or for a reader.

use super::Played;
use crate::content::{Player, Ruleset};
use crate::text::word;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

const LINE_WIDTH: usize = 100;

#[derive(Serialize)]
pub struct Report<'a> {
    seats: &'a [Player],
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
    commands: u64,
    listed: u64,
    seconds: f64,
    turn_ms: Vec<TurnTimes>,
    calls: u64,
    illusions: u64,
    casts: BTreeMap<&'a str, u64>,
}

#[derive(Serialize)]
struct Rounds {
    median: u32,
    max: u32,
}

#[derive(Serialize)]
struct TurnTimes {
    p50: f64,
    p95: f64,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        ruleset: &'a Ruleset,
        seats: &'a [Player],
        seed: u64,
        played: &[Played],
        took: Duration,
    ) -> Report<'a> {
        let (mut wins, mut wins_by_seat) = (vec![0; seats.len()], vec![0; seats.len()]);
        let mut turns = vec![Vec::new(); seats.len()];
        let dealt = ruleset.spells().filter(|(_, spell)| spell.frequency > 0);
        let mut casts: BTreeMap<&str, u64> = dealt.map(|(_, spell)| (spell.id.as_str(), 0)).collect();
        let (mut calls, mut illusions) = (0, 0);
        for game in played {
            for &winner in &game.winners {
                wins[game.entrant(winner, seats.len())] += 1;
                wins_by_seat[winner.index()] += 1;
            }
            for &(side, thinking) in &game.turns {
                turns[game.entrant(side, seats.len())].push(thinking);
            }
            for &(spell, illusion) in &game.casts {
                *casts.entry(&ruleset[spell].id).or_default() += 1;
                calls += u64::from(ruleset[spell].calls().is_some());
                illusions += u64::from(illusion);
            }
        }
        let count = |wanted: fn(&Played) -> bool| played.iter().filter(|game| wanted(game)).count();
        let [median, max] = percentiles(played.iter().map(|game| game.rounds).collect(), [50, 100]);
        let turn_times = |turns: Vec<Duration>| {
            let [p50, p95] = percentiles(turns, [50, 95]).map(|time| time.as_micros() as f64 / 1000.);
            TurnTimes { p50, p95 }
        };
        Report {
            seats,
            seed,
            games: played.len(),
            draws: count(|game| game.winners.is_empty()),
            cut_short: count(|game| game.cut_short),
            closing: count(|game| game.ring_fell),
            wins,
            wins_by_seat,
            rounds: Rounds { median, max },
            commands: played.iter().map(|game| game.commands).sum(),
            listed: played.iter().map(|game| game.listed).sum(),
            seconds: took.as_micros() as f64 / 1e6,
            turn_ms: turns.into_iter().map(turn_times).collect(),
            calls,
            illusions,
            casts,
        }
    }

    /// A count, its share of the games, and the interval that holds the true share 19 times in 20.
    fn share(&self, count: usize) -> String {
        let (low, high) = wilson(count, self.games);
        let percent = 100. * count as f64 / self.games as f64;
        format!("{count:>7} {percent:>6.1}%  {:>5.1} to {:>5.1}%", 100. * low, 100. * high)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.games == 1 { "" } else { "es" };
        writeln!(f, "{} match{plural} from seed {}, in {:.1} s\n", self.games, self.seed, self.seconds)?;
        writeln!(f, "{:<22}matches   share     95% interval   ms a turn: median, 95th percentile", "")?;
        for ((level, &wins), TurnTimes { p50, p95 }) in self.seats.iter().zip(&self.wins).zip(&self.turn_ms) {
            writeln!(
                f,
                "{:<22}{}   {p50:.2}, {p95:.2}",
                format!("Won by {}", word(level)),
                self.share(wins)
            )?;
        }
        let seats =
            (1..).zip(&self.wins_by_seat).map(|(seat, &wins)| (format!("Won from seat {seat}"), wins));
        let endings = [("Drawn", self.draws), ("Reached the closing", self.closing)].into_iter();
        let limit = (self.cut_short > 0).then_some(("Hit the round limit", self.cut_short));
        for (label, count) in
            seats.chain(endings.chain(limit).map(|(label, count)| (label.to_owned(), count)))
        {
            writeln!(f, "{label:<22}{}", self.share(count))?;
        }
        writeln!(f, "\nRounds: median {}, longest {}", self.rounds.median, self.rounds.max)?;
        writeln!(f, "Commands: {}", self.commands)?;
        writeln!(f, "Calls: {}, of which illusions: {}\n\nSpells cast", self.calls, self.illusions)?;

        let mut casts: Vec<(&str, u64)> = self.casts.iter().map(|(&id, &count)| (id, count)).collect();
        casts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let width = casts.iter().map(|(id, _)| id.chars().count()).max().unwrap_or(0);
        for row in casts.chunks((LINE_WIDTH / (width + 8)).max(1)) {
            let line: String = row.iter().map(|(id, count)| format!("{count:>7} {id:<width$}")).collect();
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// The least values that these percentages of `values` do not exceed.
fn percentiles<T: Copy + Default + Ord>(mut values: Vec<T>, percents: [usize; 2]) -> [T; 2] {
    values.sort_unstable();
    percents.map(|percent| {
        let rank = (values.len() * percent).div_ceil(100);
        values.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    })
}

/// Wilson's 95% interval, which stays honest near 0 and 1.
fn wilson(count: usize, of: usize) -> (f64, f64) {
    const Z: f64 = 1.96;
    let (count, of) = (count as f64, of as f64);
    let (middle, spread) = (count + Z * Z / 2., Z * (count * (of - count) / of + Z * Z / 4.).sqrt());
    (((middle - spread) / (of + Z * Z)).max(0.), ((middle + spread) / (of + Z * Z)).min(1.))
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

    #[test]
    fn the_interval_is_wilsons() {
        let per_mille = |(low, high): (f64, f64)| ((low * 1000.).round(), (high * 1000.).round());
        assert_eq!(per_mille(wilson(50, 100)), (404., 596.));
        assert_eq!(per_mille(wilson(0, 10)), (0., 278.));
    }
}
