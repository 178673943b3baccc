//! The Gauntlet's files: the run, the wave that is being played, and the scores.
//!
//! A wave's save is named after its run and its number, and is kept out of the list of saves. So once the run has
//! moved on, no copy of that wave can be played into it again.

use super::{Placing, Run, Scores};
use crate::content::Problem;
use crate::session::{Autosaver, MatchState, Saves};
use crate::store::{self, ReadError, Store, StoredFile};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

// How the names of files start.
const WAVE: &str = "wave.";
/// A run that has ended, but could not be put on its scoreboard.
const UNSCORED: &str = "unscored.";

#[derive(Clone)]
pub struct RunStore {
    store: Store,
    /// The run as it last knew it to be on the disk.
    known: Option<Run>,
    /// What the player should be told.
    pub notices: Vec<Problem>,
}

impl RunStore {
    pub fn new(store: Store) -> RunStore {
        RunStore { store, known: None, notices: Vec::new() }
    }

    /// When the saved run was last played, if there is one. It changes no file.
    pub fn last_played(&self) -> Option<SystemTime> {
        let files = self.store.list(&self.folder()).ok().filter(|_| self.store.exists(&self.run_path()))?;
        files.iter().map(|file| file.written).max()
    }

    /// The run that can be gone on with. Any that ended without reaching its scoreboard is put there now.
    pub fn open_run(&mut self) -> Option<Run> {
        let entered = self.files(UNSCORED).iter().try_for_each(|path| self.enter_unscored(path));
        self.note(entered);
        let run = self.read::<Run>(&self.run_path());
        self.known = self.note(run).flatten();
        if let Some(ended) = self.known.clone().filter(Run::is_over) {
            self.finish(&ended);
        }
        self.known.clone().filter(|run| !run.is_over())
    }

    /// Whether another copy of the game has played on in the run, or ended it, since this one last looked.
    pub fn is_overtaken(&self) -> bool {
        self.store.peek(&self.run_path()).is_ok_and(|saved| saved != self.known)
    }

    /// Saves `run` in place of any other, and drops the saves of waves that are behind it.
    pub fn save_run(&mut self, run: &Run) {
        let written = self.store.keep(&self.run_path(), run);
        if self.note(written).is_some() {
            self.known = Some(run.clone());
            self.drop_waves(WAVE, Some(self.wave_path(run)));
        }
    }

    /// Saves `run` after a wave, and puts it on its scoreboard if that was its last.
    pub fn save_after_wave(&mut self, run: &Run) -> Option<Placing> {
        self.save_run(run);
        if run.is_over() { self.finish(run) } else { None }
    }

    /// Puts a run that has ended, or is being retired, on its scoreboard, and then forgets it. One that has not
    /// finished a wave is only forgotten. If the scores cannot be written, it waits for another try.
    pub fn finish(&mut self, run: &Run) -> Option<Placing> {
        let entered = if run.waves.is_empty() { Ok(None) } else { self.enter(run) };
        let (placing, path) = (self.note(entered), self.run_path());
        let cleared = match (placing, self.store.peek::<Run>(&path)) {
            // Out of the way of the next run. A move needs no room on the disk.
            (None, Ok(Some(saved))) if saved == *run => {
                let waiting = self.folder().join(format!("{UNSCORED}{}.json", run.began));
                self.store.rename(&path, &waiting).and_then(|()| self.store.remove(&path))
            }
            (None, _) => return None,
            // This run never got into the file, which has another.
            (_, Ok(Some(saved))) if saved.began != run.began => Ok(()),
            (_, Err(ReadError::Closed(_))) => Ok(()),
            _ => self.store.remove(&path),
        };
        self.known.take_if(|_| cleared.is_ok());
        self.note(cleared);
        self.drop_waves(&waves_of(run), None);
        placing?
    }

    fn enter(&mut self, run: &Run) -> Result<Option<Placing>, Problem> {
        let mut scores = self.scores()?;
        let placing = scores.enter(run);
        self.store.keep(&self.scores_path(), &scores)?;
        Ok(placing)
    }

    fn enter_unscored(&mut self, path: &Path) -> Result<(), Problem> {
        if let Some(run) = self.read(path)? {
            self.enter(&run)?;
        }
        self.store.remove(path)
    }

    pub fn scores(&mut self) -> Result<Scores, Problem> {
        Ok(self.read(&self.scores_path())?.unwrap_or_default())
    }

    /// The wave that `run` was in the middle of: as it was left, or else as it was a command earlier.
    pub fn open_wave(&mut self, run: &Run) -> Option<MatchState> {
        let (path, saves) = (self.wave_path(run), Saves::new(self.store.clone()));
        let bad = match self.store.exists(&path).then(|| saves.load(&path))? {
            Ok(state) => return Some(state),
            Err(bad) => bad,
        };
        let state = saves.load(&store::previous(&path)).ok();
        let remedy = if state.is_some() { "using the copy from before it" } else { "the wave starts again" };
        let reason = bad.problems.0.first().map_or("", |problem| &problem.message);
        self.notices.push(Problem::in_file(path.display(), format!("{reason}; {remedy}")));
        state
    }

    pub fn autosaver(&self, run: &Run) -> Autosaver {
        Autosaver::at(&Saves::new(self.store.clone()), self.wave_path(run))
    }

    /// They can never be opened again, so one that cannot be deleted does no harm.
    fn drop_waves(&self, start: &str, kept: Option<PathBuf>) {
        for path in self.files(start).iter().filter(|&path| Some(path) != kept.as_ref()) {
            self.store.remove(path).ok();
        }
    }

    /// Those whose names begin with `start`, without their previous copies.
    fn files(&self, start: &str) -> Vec<PathBuf> {
        let paths = self.store.list(&self.folder()).unwrap_or_default().into_iter().map(|file| file.path);
        let is_wanted = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(start) && name.ends_with(".json")
        };
        paths.filter(is_wanted).collect()
    }

    fn note<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.notices.push(problem)).ok()
    }

    fn read<T: StoredFile>(&mut self, path: &Path) -> Result<Option<T>, Problem> {
        let (thing, notice) = self.store.recover(path)?;
        self.notices.extend(notice);
        Ok(thing)
    }

    fn folder(&self) -> PathBuf {
        self.store.home().join("gauntlet")
    }

    fn run_path(&self) -> PathBuf {
        self.folder().join("run.json")
    }

    fn wave_path(&self, run: &Run) -> PathBuf {
        self.folder().join(format!("{}{}.json", waves_of(run), run.wave()))
    }

    fn scores_path(&self) -> PathBuf {
        self.store.home().join("scores.json")
    }
}

/// How the names of the saves of a run's waves start.
fn waves_of(run: &Run) -> String {
    format!("{WAVE}{}.", run.began)
}
