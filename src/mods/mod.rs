//! Mods as a whole: loading them with every check, finding and making them, and noticing when they change.

mod on_disk;
mod starter;

#[cfg(test)]
pub mod tests;

pub use on_disk::{Stamp, found_in};
pub use starter::create;

use crate::content::{Content, Medium, Problem, Problems};
use crate::rules::Game;
use crate::{art, sound};
use std::path::PathBuf;

/// The shipped content with `mods` laid over it in order, if everything in them can be shown and played.
pub fn load(mods: &[PathBuf]) -> Result<Content, Problems> {
    let content = Content::load_judged(mods, |medium| match medium {
        Medium::Drawing(drawing) => art::check(&[(String::new(), drawing)].into()),
        Medium::Recording(recording) => Ok(sound::check(&recording)?),
    })?;
    let mut problems = Problems::default();
    for (file, scenario) in &content.scenarios {
        problems.take(
            Game::new(content.ruleset.clone(), &scenario.position)
                .map_err(|flaw| Problem::in_file(file, flaw)),
        );
    }
    problems.into_result().map(|()| content)
}
