//! Shares and differences between them, each with the interval that holds the truth 19 times in 20.

use crate::chance::confidence_interval;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    pub count: usize,
    pub of: usize,
    share: f64,
    low: f64,
    high: f64,
}

impl Share {
    pub fn new(count: usize, of: usize) -> Share {
        let [low, high] = confidence_interval(count as f64, of as f64).map(rounded);
        Share { count, of, share: rounded(count as f64 / of.max(1) as f64), low, high }
    }

    /// How much more this is than `other`, with Newcombe's interval. There is none if either has no cases.
    pub fn over(self, other: Share) -> Option<Difference> {
        let change = self.share - other.share;
        (self.of > 0 && other.of > 0).then(|| Difference {
            change: rounded(change),
            low: rounded(change - (self.share - self.low).hypot(other.high - other.share)),
            high: rounded(change + (self.high - self.share).hypot(other.share - other.low)),
        })
    }
}

/// The share that are true.
impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(cases: I) -> Share {
        let (count, of) =
            cases.into_iter().fold((0, 0), |(count, of), case| (count + usize::from(case), of + 1));
        Share::new(count, of)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub change: f64,
    low: f64,
    high: f64,
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(|value| 100. * value);
        write!(f, "{:>7} {:>7} {share:>6.1}%  {low:>5.1} to {high:>5.1}%", self.count, self.of)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [change, low, high] = [self.change, self.low, self.high].map(|value| 100. * value);
        write!(f, "{change:>+7.1}  {low:>+6.1} to {high:>+6.1}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shares_interval_is_wilsons() {
        let bounds = |share: Share| (share.low, share.high);
        assert_eq!(bounds(Share::new(50, 100)), (0.4038, 0.5962));
        assert_eq!(bounds(Share::new(0, 10)), (0., 0.2775));
        assert_eq!(bounds(Share::new(0, 0)), (0., 1.));
    }

    #[test]
    fn a_differences_interval_is_newcombes() {
        let effect = Share::new(56, 70).over(Share::new(48, 80)).unwrap();
        assert_eq!(effect.to_string(), "  +20.0    +5.2 to  +33.4");
        assert_eq!(Share::new(1, 2).over(Share::new(0, 0)), None);
    }
}
