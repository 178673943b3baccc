//! Which puzzles have been solved.

use crate::content::{Content, Problem, file_id};
use crate::store::{Store, StoredFile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Default, Serialize, Deserialize)]
pub struct Solved {
    /// Their ids. One whose mod has gone is kept.
    solved: BTreeSet<String>,
}

impl StoredFile for Solved {
    const FORMAT: &str = "wizard-arena-puzzles";
    const VERSION: u64 = 1;
}

impl Solved {
    /// With what the player should be told, if the file was damaged or cannot be used.
    pub fn read(store: &Store) -> (Solved, Option<Problem>) {
        let (solved, notice) = store.recover(&path(store)).unwrap_or_else(|problem| (None, Some(problem)));
        (solved.unwrap_or_default(), notice)
    }

    /// The file is read afresh, since another copy of the game may have added to it.
    pub fn add(store: &Store, id: &str) -> Option<Problem> {
        let (mut all, notice) = Solved::read(store);
        all.solved.insert(id.to_owned());
        store.keep(&path(store), &all).err().or(notice)
    }

    /// How many of the puzzles of `content` are solved, and how many there are.
    pub fn count(&self, content: &Content) -> [usize; 2] {
        let solved = content.puzzles.iter().filter(|(file, _)| self.has(&file_id(file.as_ref())));
        [solved.count(), content.puzzles.len()]
    }

    pub fn has(&self, id: &str) -> bool {
        self.solved.contains(id)
    }
}

fn path(store: &Store) -> PathBuf {
    store.home().join("puzzles.json")
}
