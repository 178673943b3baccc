//! Mods as a whole: loading them with every check, finding and making them, and noticing when they change.

mod on_disk;
mod playable;
mod sharing;
mod starter;

#[cfg(test)]
pub mod tests;

pub use on_disk::{Stamp, found_in};
pub use sharing::{copy, delete, export, import};
pub use starter::create;

use crate::content::{Changes, Content, Drawing, Medium, Problem, Problems, unknown};
use crate::{art, sound};
use std::path::PathBuf;

/// The shipped content with `mods` laid over it in order, if everything in them can be shown and played.
pub fn load(mods: &[PathBuf]) -> Result<Content, Problems> {
    load_after(mods, &Changes::default())
}

/// What [`load`] will give once `changes` are made.
pub fn load_after(mods: &[PathBuf], changes: &Changes) -> Result<Content, Problems> {
    let mut content = Content::load_judged(mods, changes, |medium| match medium {
        Medium::Drawing(drawing) => art::check(&[(String::new(), drawing)].into()),
        Medium::Recording(recording) => Ok(sound::check(&recording)?),
    })?;
    let mut problems = Problems::default();
    content.warnings.extend(content.drawings.values().filter_map(art::oddity));
    for drawing in content.drawings.values_mut().filter(|drawing| matches!(drawing, Drawing::Png { .. })) {
        *drawing = art::fitted(drawing.clone())?;
    }
    let pieces: Vec<&str> = content.ruleset.places().map(|(_, place)| place.music()).collect();
    for file in content.music.iter() {
        problems.take(sound::music::check(file, &pieces));
    }
    let mut known: Vec<&str> = content.music.iter().map(|file| file.id.as_str()).collect();
    known.extend(sound::music::for_places());
    for (_, place) in content.ruleset.places() {
        if let Some(piece) = place.music.as_deref().filter(|piece| !known.contains(piece)) {
            let named = format!("the place \"{}\"", place.id);
            problems.push(Problem::in_file(named, unknown("piece of music", piece, &known)));
        }
    }
    problems.take(playable::check(&mut content, !mods.is_empty()));
    problems.into_result().map(|()| content)
}
