//! Keeps one match saved, on a thread of its own so that play never waits for the disk.

use super::{MatchState, Saves};
use crate::content::Problem;
use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Make one for each match that is started or loaded. Dropping it writes whatever is still waiting.
pub struct Autosaver {
    mailbox: Arc<Mailbox>,
    /// Wakes the thread. Where there are no threads, as in a browser, there is none.
    waker: Option<SyncSender<()>>,
}

/// What the window and the thread share. Only `file` is held while the disk is busy.
struct Mailbox {
    waiting: Mutex<Option<MatchState>>,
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
        let mailbox =
            Arc::new(Mailbox { waiting: Mutex::default(), notice: Mutex::default(), file: Mutex::new(file) });
        let (waker, wakes) = sync_channel(1);
        let shared = mailbox.clone();
        let work = move || wakes.iter().for_each(|()| drop(shared.write_waiting()));
        let waker = thread::Builder::new().name("autosave".to_owned()).spawn(work).ok().map(|_| waker);
        Autosaver { mailbox, waker }
    }

    /// Has `state` saved soon, in place of any that is still waiting. Call it after every command and undo.
    pub fn save(&self, state: &MatchState) {
        *lock(&self.mailbox.waiting) = Some(state.clone());
        match &self.waker {
            // If the thread has been woken already, it will find this match.
            Some(waker) => drop(waker.try_send(())),
            None => drop(self.mailbox.write_waiting()),
        }
    }

    /// Why saving has started to fail. It is told once, and again only if a save has worked in between.
    pub fn take_notice(&self) -> Option<Problem> {
        lock(&self.mailbox.notice).take()
    }

    /// Returns when the last match that it was given is on the disk, or cannot be put there.
    pub fn flush(&self) -> Result<(), Problem> {
        self.mailbox.write_waiting()
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.flush().ok();
    }
}

impl Mailbox {
    fn write_waiting(&self) -> Result<(), Problem> {
        let mut file = lock(&self.file);
        let Some(state) = lock(&self.waiting).take() else { return Ok(()) };
        let outcome = file.write(&state);
        if let Err(problem) = &outcome {
            // It waits for the next try, unless a later one has come.
            lock(&self.waiting).get_or_insert(state);
            if !file.is_failing {
                *lock(&self.notice) = Some(problem.clone());
            }
        }
        file.is_failing = outcome.is_err();
        outcome
    }
}

impl AutosaveFile {
    fn write(&mut self, state: &MatchState) -> Result<(), Problem> {
        let bytes = state.to_snapshot();
        if state
            .origin
            .as_ref()
            .is_some_and(|origin| self.written.is_none() && self.saves.has_autosave(origin, &bytes))
        {
            return Ok(());
        }
        self.saves.write_over(&self.path, &bytes, self.written.as_deref())?;
        let is_first = self.written.replace(bytes).is_none();
        // The match is safe now. If tidying fails, the list only has a save too many.
        if let Some(origin) = state.origin.as_ref().filter(|_| is_first) {
            self.saves.replace_old_autosave(origin, &self.path).ok();
        }
        if state.board().is_over() {
            self.saves.drop_oldest_finished(&self.path).ok();
        }
        Ok(())
    }
}

/// A panic elsewhere is the very moment to go on saving.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
