//! Keeps one match saved, on a thread of its own so that play never waits for the disk.

use super::{Saves, Table};
use crate::content::Problem;
use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Make one for each match that is started or loaded. Dropping it writes whatever is still waiting.
pub struct Autosaver {
    desk: Arc<Desk>,
    /// Wakes the thread. Where there are no threads, as in a browser, there is none.
    bell: Option<SyncSender<()>>,
}

/// What the window and the thread share. Only `file` is held while the disk is busy.
struct Desk {
    waiting: Mutex<Option<Table>>,
    notice: Mutex<Option<Problem>>,
    file: Mutex<AutosaveFile>,
}

struct AutosaveFile {
    saves: Saves,
    path: PathBuf,
    written: Option<Vec<u8>>,
    is_failing: bool,
}

impl Autosaver {
    pub fn new(saves: &Saves) -> Autosaver {
        Autosaver::at(saves, saves.new_autosave())
    }

    /// For a match that has a place of its own, outside the list of saves.
    pub fn at(saves: &Saves, path: PathBuf) -> Autosaver {
        let file = AutosaveFile { saves: saves.clone(), path, written: None, is_failing: false };
        let desk =
            Arc::new(Desk { waiting: Mutex::default(), notice: Mutex::default(), file: Mutex::new(file) });
        let (bell, rings) = sync_channel(1);
        let shared = desk.clone();
        let work = move || rings.iter().for_each(|()| drop(shared.write_waiting()));
        let bell = thread::Builder::new().name("autosave".to_owned()).spawn(work).ok().map(|_| bell);
        Autosaver { desk, bell }
    }

    /// Has `table` saved soon, in place of any that is still waiting. Call it after every command and undo.
    pub fn save(&self, table: &Table) {
        *lock(&self.desk.waiting) = Some(table.clone());
        match &self.bell {
            // If the bell is ringing already, the thread will find this table when it answers.
            Some(bell) => drop(bell.try_send(())),
            None => drop(self.desk.write_waiting()),
        }
    }

    /// Why saving has started to fail. It is told once, and again only if a save has worked in between.
    pub fn take_notice(&self) -> Option<Problem> {
        lock(&self.desk.notice).take()
    }

    /// Returns when the last table that it was given is on the disk, or cannot be put there.
    pub fn flush(&self) -> Result<(), Problem> {
        self.desk.write_waiting()
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.flush().ok();
    }
}

impl Desk {
    fn write_waiting(&self) -> Result<(), Problem> {
        let mut file = lock(&self.file);
        let Some(table) = lock(&self.waiting).take() else { return Ok(()) };
        let outcome = file.write(&table);
        if let Err(problem) = &outcome {
            // It waits for the next try, unless a later one has come.
            lock(&self.waiting).get_or_insert(table);
            if !file.is_failing {
                *lock(&self.notice) = Some(problem.clone());
            }
        }
        file.is_failing = outcome.is_err();
        outcome
    }
}

impl AutosaveFile {
    fn write(&mut self, table: &Table) -> Result<(), Problem> {
        let bytes = table.to_snapshot();
        self.saves.write_over(&self.path, &bytes, self.written.as_deref())?;
        let is_first = self.written.replace(bytes).is_none();
        // The match is safe now. If tidying fails, the list only has a save too many.
        if let Some(origin) = table.origin.as_ref().filter(|_| is_first) {
            self.saves.succeed(origin, &self.path).ok();
        }
        if table.board().is_over() {
            self.saves.drop_oldest_finished(&self.path).ok();
        }
        Ok(())
    }
}

/// A panic elsewhere is the very moment to go on saving.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
