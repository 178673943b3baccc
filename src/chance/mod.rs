//! Exact odds, and the dice that roll them.

mod dice;

pub use dice::{Dice, SecretSeed, Seed, Stream};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Ordering;

/// A probability, as a fraction in its lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    wins: u32,
    of: u32,
}

impl Odds {
    pub const NEVER: Odds = Odds { wins: 0, of: 1 };
    pub const CERTAIN: Odds = Odds { wins: 1, of: 1 };

    /// `wins` chances in `of`. A fraction too fine to store is rounded, but never to 0 or 1.
    pub fn new(wins: u64, of: u64) -> Odds {
        if wins == 0 {
            return Odds::NEVER;
        }
        if wins >= of {
            return Odds::CERTAIN;
        }
        let common = gcd(wins, of);
        let excess = 32u32.saturating_sub((of / common).leading_zeros());
        let (wins, of) = ((wins / common) >> excess, (of / common) >> excess);
        Odds { wins: wins.clamp(1, of - 1) as u32, of: of as u32 }
    }

    pub fn percent(percent: u8) -> Odds {
        Odds::new(percent.into(), 100)
    }

    /// The odds that this and an independent `other` both happen.
    pub fn and(self, other: Odds) -> Odds {
        Odds::new(u64::from(self.wins) * u64::from(other.wins), u64::from(self.of) * u64::from(other.of))
    }

    /// The odds of something that has the odds `then` if this happens, and `otherwise` if not.
    pub fn either(self, then: Odds, otherwise: Odds) -> Odds {
        let (a, b) = (self.and(then), self.against().and(otherwise));
        let (a_of, b_of) = (u64::from(a.of), u64::from(b.of));
        Odds::new((u64::from(a.wins) * b_of).saturating_add(u64::from(b.wins) * a_of), a_of * b_of)
    }

    pub fn against(self) -> Odds {
        Odds { wins: self.of - self.wins, of: self.of }
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.wins) / f64::from(self.of)
    }

    /// The nearest whole percentage, but 0 and 100 only when they are exact.
    pub fn shown(self) -> u8 {
        let nearest = ((u64::from(self.wins) * 200 + u64::from(self.of)) / (u64::from(self.of) * 2)) as u8;
        if self.of == 1 { nearest } else { nearest.clamp(1, 99) }
    }
}

impl Ord for Odds {
    fn cmp(&self, other: &Odds) -> Ordering {
        (u64::from(self.wins) * u64::from(other.of)).cmp(&(u64::from(other.wins) * u64::from(self.of)))
    }
}

impl PartialOrd for Odds {
    fn partial_cmp(&self, other: &Odds) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.fraction())
    }
}

/// It is exact if the fraction's denominator has only small factors, and otherwise near enough to show.
impl<'de> Deserialize<'de> for Odds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Odds, D::Error> {
        const ROUND: u64 = 3_603_600_000;
        f64::deserialize(deserializer)
            .map(|fraction| Odds::new((fraction * ROUND as f64).round() as u64, ROUND))
    }
}

impl Default for Odds {
    fn default() -> Odds {
        Odds::NEVER
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Where the true share lies 19 times in 20, given so many `hits` in `tries`. This is Wilson's interval, which
/// stays honest near 0 and 1.
pub fn confidence_interval(hits: f64, tries: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (middle, spread) = (hits + Z * Z / 2., Z * (hits * (1. - hits / tries.max(1.)) + Z * Z / 4.).sqrt());
    [middle - spread, middle + spread].map(|bound| (bound / (tries + Z * Z)).clamp(0., 1.))
}

/// What a roll decides, so that a forecast can tell the rolls that matter from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// Whether a spell works.
    Spell,
    /// Whether a blow hits, or a victim fails to resist.
    Blow,
    /// Whether grass grows, fire catches, a wall topples or a hit is softened.
    Scenery,
    /// Whether an enemy keeps a piece from leaving its side.
    Hold,
    /// Whether an ability goes off. All the rolls that follow it in a command are those of abilities.
    Ability,
}

/// Where the rules get their luck: seeded dice in play, a script in tests and forecasts.
pub trait Chance {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool;
    /// A number below `count`, or 0 if there is none.
    fn pick(&mut self, count: usize) -> usize;
    /// The index of one of several things, each as likely as its `tickets`; none, if nothing has any.
    fn raffle(&mut self, tickets: &[usize]) -> Option<usize> {
        let mut drawn = self.pick(tickets.iter().sum());
        tickets.iter().position(|&held| {
            let wins = drawn < held;
            drawn = drawn.saturating_sub(held);
            wins
        })
    }
    /// How hard a hit is: a number below `count`, and the higher the harder.
    fn force(&mut self, count: usize) -> usize {
        self.pick(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_are_shown_as_0_or_100_only_when_they_are() {
        let shown = |wins, of| Odds::new(wins, of).shown();
        assert_eq!(
            [shown(0, 9), shown(1, 9999), shown(5, 8), shown(9998, 9999), shown(9, 9)],
            [0, 1, 63, 99, 100]
        );
    }

    #[test]
    fn a_long_product_stays_close_and_possible() {
        let product = |count| (0..count).fold(Odds::CERTAIN, |odds, _| odds.and(Odds::new(12, 13)));
        assert!((product(20).fraction() - (12f64 / 13.).powi(20)).abs() < 1e-8);
        assert!(product(900) > Odds::NEVER);
    }
}
