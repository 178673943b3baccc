//! The record's counts, and its file.

use super::Outcome;
use crate::content::Problem;
use crate::store::{Store, StoredFile};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;

/// How many matches are remembered, so that finishing one again from an earlier save does not count.
const REMEMBERED: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    /// The player's tests of an enemy that found an illusion.
    pub right_calls: u32,
    /// Those that found a real creature.
    pub wrong_calls: u32,
}

impl Tally {
    pub(super) fn add(&mut self, more: Tally) {
        add(&mut self.wins, more.wins);
        add(&mut self.losses, more.losses);
        add(&mut self.draws, more.draws);
        add(&mut self.right_calls, more.right_calls);
        add(&mut self.wrong_calls, more.wrong_calls);
    }

    pub fn matches(self) -> u64 {
        [self.wins, self.losses, self.draws].into_iter().map(u64::from).sum()
    }
}

fn add(count: &mut u32, more: u32) {
    *count = count.saturating_add(more);
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Each match counts once here, however many opponents it had.
    pub all: Tally,
    /// By [`Opponent::key`](super::Opponent::key).
    pub opponents: BTreeMap<String, Entry>,
    /// Wins in a row, up to the last match and at best.
    pub streak: u32,
    pub best_streak: u32,
    /// The player's illusions, and how many of them were seen through.
    pub bluffs: u32,
    pub exposed: u32,
    /// The marks of the latest matches.
    counted: VecDeque<String>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// As it last was, for a rival whose mod has gone.
    pub name: String,
    pub tally: Tally,
}

impl StoredFile for Record {
    const FORMAT: &str = "wizard-arena-record";
    const VERSION: u64 = 1;

    fn makes_sense(&self) -> bool {
        self.exposed <= self.bluffs && self.streak <= self.best_streak
    }
}

impl Record {
    /// The record as it is on the disk now, and what the player should be told about its file.
    pub fn open(store: &Store) -> (Record, Option<Problem>) {
        match store.recover(&path(store)) {
            Ok((record, notice)) => (record.unwrap_or_default(), notice),
            Err(problem) => (Record::default(), Some(problem)),
        }
    }

    /// Adds a match to the record on the disk, which another window may have added to. Gives what the player should be told.
    pub fn enter(store: &Store, outcome: &Outcome) -> Option<Problem> {
        let (mut record, notice) = Record::open(store);
        let written = if record.count(outcome) { store.keep(&path(store), &record) } else { Ok(()) };
        written.err().or(notice)
    }

    /// Says whether it was new.
    fn count(&mut self, outcome: &Outcome) -> bool {
        if outcome.mark.as_ref().is_some_and(|mark| self.counted.contains(mark)) {
            return false;
        }
        self.counted.extend(outcome.mark.clone());
        self.counted.drain(..self.counted.len().saturating_sub(REMEMBERED));
        self.all.add(outcome.whole);
        for (key, name, tally) in &outcome.opponents {
            let entry = self.opponents.entry(key.clone()).or_default();
            entry.name.clone_from(name);
            entry.tally.add(*tally);
        }
        self.streak = if outcome.whole.wins > 0 { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        add(&mut self.bluffs, outcome.bluffs);
        add(&mut self.exposed, outcome.exposed);
        true
    }
}

fn path(store: &Store) -> PathBuf {
    store.home().join("record.json")
}
