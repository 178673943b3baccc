//! Puzzles: one turn in which to strike a wizard down. The plan is marked, and not the roll.

mod attempt;
#[cfg(not(target_arch = "wasm32"))]
pub mod mining;
mod outcomes;
mod solved;
mod solver;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Mark, Unplayable};
pub use solved::Solved;

/// Which of `count` puzzles is that of the day with this number. Each comes once before any comes again, and the
/// grades are mixed.
pub fn of_the_day(day: u64, count: usize) -> Option<usize> {
    // A prime that is more than any count has no factor in common with it.
    const STRIDE: u64 = 1_000_003;
    (day * STRIDE).checked_rem(count as u64).map(|index| index as usize)
}
