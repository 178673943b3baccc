//! A sequential probability ratio test, which stops as soon as the matches can tell two win rates apart.

use serde::Serialize;
use std::fmt;
use std::str::FromStr;

/// The evidence at which it stops: the logarithm of 19, so that either verdict is wrong one time in twenty.
const ENOUGH: f64 = 2.944;

/// The two win rates of the first entrant that are to be told apart.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rates {
    low: f64,
    high: f64,
}

impl FromStr for Rates {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Rates, &'static str> {
        let rate = |percent: &str| {
            percent.trim().trim_end_matches('%').parse().ok().map(|percent: f64| percent / 100.)
        };
        match text.split_once(',').and_then(|(low, high)| rate(low).zip(rate(high))) {
            Some((low, high)) if 0. < low && low < high && high < 1. => Ok(Rates { low, high }),
            _ => Err("it takes two percentages between 0 and 100, the lower first, such as 50,55"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TestResult {
    Low,
    High,
    Undecided,
}

#[derive(Serialize)]
pub struct SequentialTest {
    #[serde(flatten)]
    rates: Rates,
    pairs: u32,
    /// The first entrant's, with luck taken out, and its standard error.
    score: f64,
    error: f64,
    /// The log-likelihood ratio: above 0 for the high rate.
    evidence: f64,
    verdict: TestResult,
    #[serde(skip)]
    sum: f64,
    #[serde(skip)]
    squares: f64,
}

impl SequentialTest {
    pub fn new(rates: Rates) -> SequentialTest {
        SequentialTest {
            rates,
            pairs: 0,
            score: 0.,
            error: 0.,
            evidence: 0.,
            verdict: TestResult::Undecided,
            sum: 0.,
            squares: 0.,
        }
    }

    /// Counts the first entrant's mean score in the two matches of one seed. They are not independent,
    /// so the spread is taken from the pairs.
    pub fn count(&mut self, score: f64) {
        (self.pairs, self.sum, self.squares) =
            (self.pairs + 1, self.sum + score, self.squares + score * score);
        let (pairs, Rates { low, high }) = (f64::from(self.pairs), self.rates);
        let mean = self.sum / pairs;
        // Two pairs of the widest spread are added, or the first few that were alike would settle it.
        let variance = (self.squares - pairs * mean * mean + 0.5) / (pairs + 2.);
        (self.score, self.error) = (mean, (variance / pairs).sqrt());
        self.evidence = pairs * (high - low) * (2. * mean - low - high) / (2. * variance);
        self.verdict = match self.evidence {
            ENOUGH.. => TestResult::High,
            evidence if evidence <= -ENOUGH => TestResult::Low,
            _ => TestResult::Undecided,
        };
    }

    pub fn is_decided(&self) -> bool {
        self.verdict != TestResult::Undecided
    }
}

impl fmt::Display for SequentialTest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [low, high] = [self.rates.low, self.rates.high].map(|rate| format!("{:.1}%", 100. * rate));
        let verdict = match self.verdict {
            TestResult::Low => format!("the first entrant wins {low} rather than {high}"),
            TestResult::High => format!("the first entrant wins {high} rather than {low}"),
            TestResult::Undecided => format!("undecided between {low} and {high}"),
        };
        writeln!(f, "Sequential test: {verdict} (evidence {:+.2} of ±{ENOUGH:.2})", self.evidence)?;
        write!(f, "With luck taken out it scores {:.1}% ± {:.1}", 100. * self.score, 196. * self.error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{Chance, Dice, Stream};

    /// Of 400 tests of 50% against 60%, how many say 60% of a player that truly wins `percent`.
    fn high_verdicts(percent: usize) -> usize {
        let mut dice = Dice::new(1, Stream::Play);
        let says_high = |_: &u32| {
            let mut test = SequentialTest::new("50,60".parse().unwrap());
            while !test.is_decided() {
                test.count((0..2).filter(|_| dice.pick(100) < percent).count() as f64 / 2.);
            }
            test.verdict == TestResult::High
        };
        (0..400).filter(says_high).count()
    }

    #[test]
    fn each_verdict_is_wrong_about_one_time_in_twenty() {
        assert!((5..=30).contains(&high_verdicts(50)) && (370..=395).contains(&high_verdicts(60)));
        assert_eq!([high_verdicts(30), high_verdicts(85)], [0, 400]);
    }
}
