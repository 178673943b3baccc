//! Wizard Arena.

// Much that the terminal commands use goes unused in a browser.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod ai;
mod art;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod bench;
mod campaign;
mod chance;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod content;
mod formula;
#[cfg(test)]
mod fuzz;
mod gauntlet;
mod host;
mod mods;
mod orders;
mod puzzles;
mod record;
mod rules;
#[cfg(not(target_arch = "wasm32"))]
mod server;
mod session;
mod sound;
mod store;
mod text;
mod together;
mod ui;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
#[cfg(target_arch = "wasm32")]
pub use web::run;
