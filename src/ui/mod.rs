//! The window. Only `window`, `events` and `gpu` touch the screen; the rest makes a list of triangles and sounds.

mod app;
mod battle;
mod book;
mod editor;
mod events;
mod gauntlet;
mod gpu;
mod input;
mod keys;
mod kit;
mod modding;
mod paint;
mod scene;
mod screens;
mod settings;
#[cfg(test)]
mod tests;
mod theme;
mod touch;
mod window;

pub use modding::mods_in_play;
pub use window::{open, open_with};

use crate::table::{Replay, Table};
use std::path::PathBuf;

/// What the command line asks of the window.
pub struct Launch {
    /// Those of `--mod`.
    pub mods: Vec<PathBuf>,
    pub opening: Opening,
    pub centre_on_look: bool,
}

pub enum Opening {
    Title,
    SetUp(Vec<String>),
    Match(Box<Table>),
    Replay(Box<Replay>),
}

/// Seconds since some fixed time. Unlike `Instant`, it works in a browser.
fn clock() -> f64 {
    macroquad::miniquad::date::now()
}

/// A seed for a new match, short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    // Stirred, since a browser's clock has no digits below the millisecond.
    (clock().to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24) % 1_000_000_000
}
