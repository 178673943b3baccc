//! Wizard Arena.
#![allow(dead_code, unused_imports)]

mod ai;
#[doc(hidden)]
pub mod bench;
mod chance;
mod cli;
mod content;
mod rules;
mod sound;
mod store;
mod table;
mod text;
mod ui;

pub use cli::run;
