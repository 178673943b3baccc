//! Wizard Arena.

mod ai;
mod art;
#[doc(hidden)]
pub mod bench;
mod chance;
mod cli;
mod content;
mod formula;
mod gauntlet;
mod mods;
mod rules;
mod sound;
mod store;
mod table;
mod text;
mod ui;

pub use cli::run;
