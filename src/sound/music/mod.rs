//! Music: the scores in `music/`, synthesised as they are played, and mods' files in their place.

mod file;
mod hall;
mod instruments;
#[cfg(not(target_arch = "wasm32"))]
pub mod measure;
mod notation;
mod performance;
mod player;
mod score;
#[cfg(test)]
mod tests;
mod voice;

pub use file::check;
pub(super) use player::{Player, Programme};

use score::Score;

/// What there is to be heard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Music {
    Title,
    Place {
        id: String,
        is_in_danger: bool,
    },
    Victory,
    Defeat,
    /// The end of a match that nobody at this screen has won or lost.
    Draw,
}

macro_rules! scores {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/music/", $name, ".score")))),*]
    };
}

/// Names and scores. A place that has no piece of its own gets the first of the places'.
const THEMES: [(&str, &str); 4] = scores!["title", "victory", "defeat", "draw"];
const PLACES: [(&str, &str); 6] = scores!["dungeon", "glade", "heath", "snow", "volcano", "temple"];

/// The names of the shipped pieces that a place can have.
pub fn for_places() -> [&'static str; PLACES.len()] {
    PLACES.map(|(name, _)| name)
}

impl Music {
    /// What its score, or a mod's file, is called.
    fn name(&self) -> &str {
        match self {
            Music::Title => "title",
            Music::Place { id, .. } => id,
            Music::Victory => "victory",
            Music::Defeat => "defeat",
            Music::Draw => "draw",
        }
    }

    /// An ending is played once, and the rest go round.
    fn is_ending(&self) -> bool {
        matches!(self, Music::Victory | Music::Defeat | Music::Draw)
    }

    fn is_in_danger(&self) -> bool {
        matches!(self, Music::Place { is_in_danger: true, .. })
    }

    fn score(&self) -> Score {
        let shelf: &[_] = if matches!(self, Music::Place { .. }) { &PLACES } else { &THEMES };
        let (name, text) = shelf.iter().find(|(name, _)| *name == self.name()).unwrap_or(&shelf[0]);
        notation::read(text).unwrap_or_else(|mistake| panic!("music/{name}.score, {mistake}"))
    }
}
