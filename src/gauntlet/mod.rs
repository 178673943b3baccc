//! The Gauntlet: one wizard against wave after wave, for a score.
//!
//! A [`Run`] is all that lasts from one wave to the next. Its seed and its wave's number give a [`Wave`], which is
//! an ordinary scenario and is played as an ordinary match. That gives a [`Tally`], which moves the run on.

mod book;
pub mod boss;
mod enemies;
mod escorts;
mod relics;
mod road;
mod run;
mod run_store;
mod scores;
mod tally;
mod wave;
mod wave_arena;
mod words;

#[cfg(test)]
pub mod tests;

pub use enemies::{Troop, roster};
pub use road::Choice;
pub use run::{Edition, LAST_WAVE, Pace, Run, RunTerms, WaveOutcome};
pub use run_store::RunStore;
pub use scores::{Placing, Score, ScoreTable, Scores, daily_seed, date, grouped};
pub use tally::{ScoreItem, ScoreLine, Tally};
pub use wave::{Wave, WaveError};
pub use words::{explain_peril, explain_relic, peril_reward};

use crate::chance::{Dice, Stream};
use crate::formula::{Formula, Variables};

/// How hard a wave is: its number, or less at the gentle pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct WaveLevel(u8);

impl WaveLevel {
    /// A formula of `gauntlet.json` at this level. It is never below 0.
    fn of(self, formula: &Formula) -> u32 {
        let mut variables = Variables::usual();
        variables.0[Variables::place("L").expect("the level is a variable")] = self.0.into();
        formula.middling(&variables).max(0) as u32
    }
}

/// The seed of one wave of a run. It owes nothing to how the waves before it went, so friends meet the same ones.
fn wave_seed(seed: u64, wave: u8) -> u64 {
    seed.wrapping_mul(100).wrapping_add(wave.into())
}

fn dice(seed: u64, wave: u8, stream: Stream) -> Dice {
    Dice::new(wave_seed(seed, wave), stream)
}

/// Things that are drawn with dice of their own, so that none of them moves the usual wave or another of them.
#[derive(Clone, Copy)]
enum Lot {
    Boss = 1,
    Fork,
    Peril,
    Escorts,
    PerilsEscorts,
    Illusions,
    Relics,
}

impl Lot {
    fn dice(self, seed: u64, wave: u8) -> Dice {
        Dice::new(wave_seed(seed, wave) ^ ((self as u64) << 56), Stream::Deal).fork()
    }
}
