//! Many games at once, with a bar that shows how far they have got.

use crate::cli::failure::Failure;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::ops::Range;

/// Keeps the games of one seed apart from those of the next.
pub const MOST_GAMES: u32 = 1_000_000;

/// The seed of the game with this number, in a run with this seed.
pub fn seed_of(seed: u64, number: u32) -> u64 {
    seed.wrapping_mul(MOST_GAMES.into()).wrapping_add(number.into())
}

pub struct Workers {
    pool: ThreadPool,
    bar: ProgressBar,
}

impl Workers {
    /// For `count` games in all, which the bar calls `games`. With no `threads`, there is one for each core.
    pub fn new(threads: Option<u16>, count: u32, games: &str) -> Result<Workers, Failure> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
        let pool =
            pool.map_err(|error| Failure::because(format!("the threads cannot be started: {error}")))?;
        // It draws on standard error, and only if that is a terminal.
        let style =
            ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {games}, {{eta}} left"));
        let bar = ProgressBar::new(count.into()).with_style(style.expect("the template is sound"));
        Ok(Workers { pool, bar: bar.with_finish(ProgressFinish::AndClear) })
    }

    /// Lets `work` use the threads. It calls what it is given with how many more games it has played.
    pub fn run<T: Send>(&self, work: impl FnOnce(&dyn Fn(u32)) -> T + Send) -> T {
        self.pool.install(|| work(&|games| self.bar.inc(games.into())))
    }

    /// The results are in the order of `numbers`, however many threads there are.
    pub fn play<T: Send>(
        &self,
        numbers: Range<u32>,
        play: impl Fn(u32) -> Result<T, Failure> + Send + Sync,
    ) -> Result<Vec<T>, Failure> {
        let all = numbers.into_par_iter().with_max_len(1).map(play);
        self.pool.install(|| all.inspect(|_| self.bar.inc(1)).collect())
    }
}
