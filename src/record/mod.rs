//! The player's record: matches by opponent, and bluffs made and called.
//!
//! A finished match of one person against computers gives an [`Outcome`], which the [`Record`] counts once.

mod outcome;
mod tallies;

#[cfg(test)]
mod tests;

pub use outcome::{Opponent, Outcome};
pub use tallies::{Record, Tally};
