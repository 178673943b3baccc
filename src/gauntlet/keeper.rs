//! The Gauntlet's files: the run, the wave that is being played, and the scores.
//!
//! A wave's save is named after its run and its number, and is kept out of the list of saves. So once the run has
//! moved on, no copy of that wave can be played into it again.

use super::format::Kept;
use super::{Placing, Run, Scores};
use crate::content::Problem;
use crate::store::{self, Store};
use crate::table::{Autosaver, Saves, Table};
use std::path::PathBuf;
use std::time::SystemTime;

const WAVE: &str = "wave.";

#[derive(Clone)]
pub struct Keeper {
    store: Store,
    /// The run as it last knew it to be on the disk.
    known: Option<Run>,
    /// What the player should be told.
    pub notices: Vec<Problem>,
}

impl Keeper {
    pub fn new(store: Store) -> Keeper {
        Keeper { store, known: None, notices: Vec::new() }
    }

    /// When the saved run was last played, if there is one. It changes no file.
    pub fn last_played(&self) -> Option<SystemTime> {
        let files = self.store.list(&self.folder()).ok().filter(|_| self.store.exists(&self.run_path()))?;
        files.iter().map(|file| file.written).max()
    }

    /// The run that can be gone on with. One that ended without reaching its scoreboard is put there now.
    pub fn open_run(&mut self) -> Option<Run> {
        let run = self.read::<Run>(self.run_path());
        self.known = self.note(run).flatten();
        if let Some(ended) = self.known.clone().filter(Run::is_over) {
            self.finish(&ended);
        }
        self.known.clone().filter(|run| !run.is_over())
    }

    /// Whether another copy of the game has played on in the run, or ended it, since this one last looked.
    pub fn is_overtaken(&self) -> bool {
        match self.store.read(&self.run_path()).map(|bytes| Run::from_bytes(&bytes)) {
            Ok(Ok(run)) => Some(run) != self.known,
            _ => self.known.is_some() && !self.store.exists(&self.run_path()),
        }
    }

    /// Saves `run` in place of any other, and drops the saves of waves that are behind it.
    pub fn save_run(&mut self, run: &Run) {
        let written = self.write(self.run_path(), run);
        if self.note(written).is_some() {
            self.known = Some(run.clone());
            self.drop_waves(Some(self.wave_path(run)));
        }
    }

    /// Puts a run that has ended, or is being retired, on its scoreboard, and then forgets it. One that has not
    /// finished a wave is only forgotten. If the scores cannot be written, its file stays for another try.
    pub fn finish(&mut self, run: &Run) -> Option<Placing> {
        let entered = if run.waves.is_empty() { Ok(None) } else { self.enter(run) };
        let placing = self.note(entered)?;
        let removed = self.store.remove(&self.run_path());
        self.known.take_if(|_| removed.is_ok());
        self.note(removed);
        self.drop_waves(None);
        placing
    }

    fn enter(&mut self, run: &Run) -> Result<Option<Placing>, Problem> {
        let mut scores = self.scores()?;
        let placing = scores.enter(run);
        self.write(self.scores_path(), &scores)?;
        Ok(placing)
    }

    pub fn scores(&mut self) -> Result<Scores, Problem> {
        Ok(self.read(self.scores_path())?.unwrap_or_default())
    }

    /// The wave that `run` was in the middle of: as it was left, or else as it was a command earlier.
    pub fn open_wave(&mut self, run: &Run) -> Option<Table> {
        let (path, saves) = (self.wave_path(run), Saves::new(self.store.clone()));
        let bad = match self.store.exists(&path).then(|| saves.load(&path))? {
            Ok(table) => return Some(table),
            Err(bad) => bad,
        };
        let table = saves.load(&store::previous(&path)).ok();
        let remedy = if table.is_some() { "using the copy from before it" } else { "the wave starts again" };
        let reason = bad.problems.0.first().map_or("", |problem| &problem.message);
        self.notices.push(Problem::in_file(path.display(), format!("{reason}; {remedy}")));
        table
    }

    pub fn autosaver(&self, run: &Run) -> Autosaver {
        Autosaver::at(&Saves::new(self.store.clone()), self.wave_path(run))
    }

    /// They can never be opened again, so one that cannot be deleted does no harm.
    fn drop_waves(&self, kept: Option<PathBuf>) {
        for file in self.store.list(&self.folder()).unwrap_or_default() {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(WAVE) && name.ends_with(".json") && Some(&file.path) != kept.as_ref() {
                self.store.remove(&file.path).ok();
            }
        }
    }

    fn note<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.notices.push(problem)).ok()
    }

    fn read<T: Kept>(&mut self, path: PathBuf) -> Result<Option<T>, Problem> {
        let (thing, notice) = self.store.recover(&path, T::from_bytes)?;
        self.notices.extend(notice);
        Ok(thing)
    }

    fn write<T: Kept>(&self, path: PathBuf, thing: &T) -> Result<(), Problem> {
        self.store.replace(&path, &thing.to_bytes(), |old| T::from_bytes(old).is_ok())
    }

    fn folder(&self) -> PathBuf {
        self.store.home().join("gauntlet")
    }

    fn run_path(&self) -> PathBuf {
        self.folder().join("run.json")
    }

    fn wave_path(&self, run: &Run) -> PathBuf {
        self.folder().join(format!("{WAVE}{}.{}.json", run.began, run.wave()))
    }

    fn scores_path(&self) -> PathBuf {
        self.store.home().join("scores.json")
    }
}
