//! Teaches a network by play: it plays matches, learns from them, and plays more with what it has learned.
//!
//! The same [`Course`] gives the same network, on any number of threads.

mod learner;
mod practice;
mod self_play;

#[cfg(test)]
mod tests;

use super::features::Features;
use super::network::SIGNS;
use super::{Level, Network};
use crate::chance::{Chance, Dice, Stream};
use crate::content::Ruleset;
use crate::rules::Flaw;
use learner::Learner;
use practice::Practice;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::Arc;

/// How many matches are played with one network.
const MATCHES_AT_ONCE: u32 = 128;
/// How many of the latest examples are kept, how often each is learned from, and how many at a time.
const MEMORY: usize = 600_000;
const REPEATS: usize = 6;
const BATCH: usize = 256;
/// What is left of the rate of learning by the end.
const LAST_RATE: f32 = 0.1;

/// Something that the network is told, and the chance that it should give.
enum Example {
    Position { features: Features, wins: f32 },
    Call { signs: [i16; SIGNS], is_bluff: bool },
}

pub struct Course {
    /// With none, it starts from the evaluator's estimate.
    pub start: Option<Network>,
    /// Its opponent in most matches. In the rest it plays itself.
    pub rival: Level,
    /// The matches use the seeds from this one upwards.
    pub first_seed: u64,
    pub matches: u32,
    /// About how far a weight moves in one step, at first.
    pub rate: f32,
}

impl Course {
    /// `report` is told from time to time how many more matches have been played.
    pub fn take(&self, ruleset: &Arc<Ruleset>, mut report: impl FnMut(u32)) -> Result<Network, Flaw> {
        let mut dice = Dice::new(self.first_seed, Stream::Bot);
        let mut learner = match &self.start {
            Some(network) => Learner::of(network, &mut dice),
            None => Learner::untaught(&mut dice),
        };
        let (mut examples, rival) = (VecDeque::new(), self.rival.hurried());
        for first in (0..self.matches).step_by(MATCHES_AT_ONCE as usize) {
            let (numbers, network) = (first..self.matches.min(first + MATCHES_AT_ONCE), learner.network());
            let pupil = Level::pupil(network.clone());
            let play = |number: u32| {
                let practice = Practice::new(ruleset, self.first_seed, number, &rival)?;
                Ok(self_play::examples(practice, &pupil, &network))
            };
            let fresh: Vec<Vec<Example>> =
                numbers.clone().into_par_iter().with_max_len(1).map(play).collect::<Result<_, _>>()?;
            let steps = (REPEATS * fresh.iter().map(Vec::len).sum::<usize>()).div_ceil(BATCH);
            examples.extend(fresh.into_iter().flatten());
            examples.drain(..examples.len().saturating_sub(MEMORY));
            let rate = self.rate * (1. - (1. - LAST_RATE) * first as f32 / self.matches as f32);
            for _ in 0..steps {
                let batch: Vec<&Example> = (0..BATCH).map(|_| &examples[dice.pick(examples.len())]).collect();
                learner.learn(&batch, rate);
            }
            report(numbers.len() as u32);
        }
        Ok(learner.network())
    }
}
