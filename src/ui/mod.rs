//! The window. Only `window`, `events` and `gpu` touch the screen; the rest makes a list of triangles and sounds.

mod app;
mod battle;
mod book;
mod campaign;
mod editor;
mod events;
mod gauntlet;
mod gpu;
mod input;
mod keys;
mod kit;
mod local_match;
mod modding;
mod paint;
mod puzzles;
mod record;
mod scene;
mod screens;
mod settings;
mod soundtrack;
#[cfg(test)]
mod tests;
mod theme;
mod together;
mod window;

pub use modding::mods_in_play;
pub use window::{open, open_with};

use crate::campaign::Journey;
use crate::session::{MatchState, Replay};
use crate::together::Link;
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
    Match(Box<MatchState>),
    Replay(Box<Replay>),
    Join(Link),
    /// The briefing of one mission, for a journey that is not kept.
    Trial {
        campaign: String,
        mission: String,
        journey: Box<Journey>,
    },
}

/// Seconds since some fixed time. Unlike `Instant`, it works in a browser.
fn clock() -> f64 {
    macroquad::miniquad::date::now()
}
