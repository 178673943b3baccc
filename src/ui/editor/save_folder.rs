//! Where the editor's work is saved.

use crate::content::Problem;
use crate::store::{Store, file_stem};
use std::path::{Path, PathBuf};

/// The mod for whatever is not in one of the user's mods already.
const OWN_MOD: &str = "my_creations";

pub struct SaveFolder {
    pub store: Store,
    /// The user's mods folder. Nothing is written outside it.
    pub folder: PathBuf,
    /// The mods that are loaded, in order.
    pub loaded: Vec<PathBuf>,
}

impl SaveFolder {
    pub fn own_mod(&self) -> PathBuf {
        self.folder.join(OWN_MOD)
    }

    /// The user's mod that `path` is in, if it is in one.
    pub fn mod_of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.folder.join(path.strip_prefix(&self.folder).ok()?.iter().next()?))
    }

    /// What was there is kept beside it, as a `.bak`.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.store.replace(path, bytes, |_| true)
    }
}

/// An id for something called `name` that will do for a file on any system.
pub fn free_id(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name: String = name.to_lowercase().chars().take(40).collect();
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "unnamed".to_owned() } else { words.join("_") };
    let mut ids = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
    ids.find(|id| file_stem(id).as_ref() == Ok(id) && !is_taken(id)).expect("the numbers do not run out")
}
