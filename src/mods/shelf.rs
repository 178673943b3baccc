//! Mods on the disk: which there are, and whether they have changed.

use crate::content::entries;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

/// Differs when a file of the mods is saved, added, renamed or deleted. Taking one opens no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(mods: &[PathBuf]) -> Stamp {
        let mut hasher = DefaultHasher::new();
        mods.hash(&mut hasher);
        for entry in mods.iter().flat_map(|root| entries(root)).flatten() {
            // A folder's own time also moves for an editor's droppings.
            let found = entry.path().metadata().ok().filter(|found| found.is_file());
            (entry.path(), found.map(|found| (found.len(), found.modified().ok()))).hash(&mut hasher);
        }
        Stamp(hasher.finish())
    }
}
