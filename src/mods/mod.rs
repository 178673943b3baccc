//! Mods as a whole: loading them with every check, finding them, and noticing when they change.

mod shelf;

pub use shelf::Stamp;

use crate::art;
use crate::content::{Content, Problem, Problems};
use crate::rules::Game;
use std::path::PathBuf;

/// The shipped content with `mods` laid over it in order, if everything in them can be shown and played.
pub fn load(mods: &[PathBuf]) -> Result<Content, Problems> {
    let content = Content::load(mods)?;
    let mut problems = Problems::default();
    problems.take(art::check(&content.mod_drawings()));
    for (file, scenario) in &content.scenarios {
        problems
            .take(Game::new(content.ruleset.clone(), scenario).map_err(|flaw| Problem::in_file(file, flaw)));
    }
    problems.into_result().map(|()| content)
}
