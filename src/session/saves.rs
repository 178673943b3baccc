//! The player's saved matches: listing, loading, naming and deleting them.

use super::{MatchState, SaveSummary};
use crate::content::{Problem, Problems};
use crate::host;
use crate::store::{self, Listed, Store};
use chrono::DateTime;
use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

/// How an autosave's file name starts. No typed name can give it, because of the dot.
const AUTOSAVE: &str = "autosave.";
/// Finished matches that are kept for replay. Unfinished ones and named saves are all kept.
pub(super) const MOST_FINISHED: usize = 20;

#[derive(Clone)]
pub struct Saves {
    store: Store,
}

#[derive(Clone, Debug)]
pub struct SaveEntry {
    pub path: PathBuf,
    /// As the player typed it. An autosave has none.
    pub name: Option<String>,
    pub written: SystemTime,
    pub summary: Result<SaveSummary, BadSave>,
}

impl SaveEntry {
    pub fn is_finished(&self) -> bool {
        self.summary.as_ref().is_ok_and(SaveSummary::is_finished)
    }

    /// When it was written, in local time: "7 Mar 2031, 21:04".
    pub fn date(&self) -> String {
        let seconds = self.written.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let date = DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default();
        host::local_time(date).format("%-d %b %Y, %H:%M").to_string()
    }
}

#[derive(Clone, Debug)]
pub struct BadSave {
    pub problems: Problems,
    /// The previous copy, if there is one that loads.
    pub previous: Option<PathBuf>,
}

/// The file that a match was loaded from, and what was in it then.
#[derive(Clone)]
pub(super) struct LoadedFrom {
    path: PathBuf,
    digest: u64,
}

impl Saves {
    pub fn new(store: Store) -> Saves {
        Saves { store }
    }

    pub fn per_user() -> Saves {
        Saves::new(Store::per_user())
    }

    /// Every save, the newest first.
    pub fn list(&self) -> Result<Vec<SaveEntry>, Problem> {
        Ok(self.files()?.into_iter().map(|file| self.entry(file)).collect())
    }

    /// The newest autosave of a match that is not over. If it is damaged, it has a previous copy to offer.
    pub fn latest_unfinished(&self) -> Option<SaveEntry> {
        // A match that was finished from a named save has left its older autosave behind.
        let mut finished: Vec<SaveSummary> = Vec::new();
        self.autosaves().find(|entry| match &entry.summary {
            Ok(summary) if summary.is_finished() => {
                finished.push(summary.clone());
                false
            }
            Ok(summary) => !finished.iter().any(|later| later.is_same_match(summary)),
            Err(bad) => bad
                .previous
                .as_ref()
                .is_some_and(|previous| self.summary(previous).is_ok_and(|summary| !summary.is_finished())),
        })
    }

    /// Opens a save, or a previous copy, from the list or from anywhere else. It changes no file.
    pub fn load(&self, path: &Path) -> Result<MatchState, BadSave> {
        self.read(path).map_err(|problems| self.refuse(path, problems))
    }

    /// Whether [`Saves::save_as`] would replace a save.
    pub fn is_taken(&self, name: &str) -> bool {
        self.path_for(name).is_ok_and(|path| self.store.exists(&path))
    }

    pub fn save_as(&self, name: &str, state: &MatchState) -> Result<(), Problem> {
        self.write(&self.path_for(name)?, state)
    }

    /// Saves to a path of the player's choosing.
    pub fn write(&self, path: &Path, state: &MatchState) -> Result<(), Problem> {
        self.write_over(path, &state.to_snapshot(), None)
    }

    /// The name and the bytes of a file to take elsewhere. It is the save as it is, sound or not.
    pub fn export(&self, entry: &SaveEntry) -> Result<(String, Vec<u8>), Problem> {
        let name = entry.name.clone().or_else(|| entry.summary.as_ref().ok().map(SaveSummary::name));
        let file = || entry.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        // A browser takes out of the name whatever its system does not allow.
        Ok((name.map_or_else(file, |name| name + ".json"), self.store.read(&entry.path)?))
    }

    /// Copies a sound save from elsewhere into the list, under a name that no other has, and returns that name.
    /// It reads `path` only if it is not given the `bytes`.
    pub fn import(&self, path: &Path, bytes: Option<Vec<u8>>) -> Result<String, Problems> {
        let bytes = bytes.map_or_else(|| self.store.read(path), Ok)?;
        let file = store::typed_name(&path.file_name().unwrap_or_default().to_string_lossy());
        store::check_size(file.as_ref(), &bytes)?;
        let usual = SaveSummary::of(&MatchState::from_snapshot(&file, &bytes)?).name();
        let name = name_of(path).filter(|name| self.path_for(name).is_ok()).unwrap_or(usual);
        let mut names = (1..).map(|copy| if copy == 1 { name.clone() } else { format!("{name} ({copy})") });
        let name = names.find(|name| !self.is_taken(name)).expect("the numbers do not run out");
        self.write_over(&self.path_for(&name)?, &bytes, None)?;
        Ok(name)
    }

    /// Deletes a save and its previous copy.
    pub fn delete(&self, entry: &SaveEntry) -> Result<(), Problem> {
        self.store.remove(&entry.path)
    }

    /// If the file holds `known`, that is taken to be a good save without loading it.
    pub(super) fn write_over(&self, path: &Path, bytes: &[u8], known: Option<&[u8]>) -> Result<(), Problem> {
        self.store
            .replace(path, bytes, |old| known == Some(old) || MatchState::from_snapshot("", old).is_ok())
    }

    /// A path that no other match, and no other copy of the game, will write to.
    pub(super) fn new_autosave(&self) -> PathBuf {
        self.folder().join(format!("{AUTOSAVE}{}.json", hex::encode(host::random_bytes::<8>())))
    }

    /// Makes the autosave that a match was loaded from the previous copy of its new one, at `path`. If another
    /// copy of the game has played on in it since, it is a match of its own and stays.
    pub(super) fn replace_old_autosave(&self, origin: &LoadedFrom, path: &Path) -> Result<(), Problem> {
        self.unchanged_autosave(origin).map_or(Ok(()), |old| self.store.keep_as_previous(&old, path))
    }

    /// Whether `bytes` are just the autosave that they were loaded from, which then needs no other.
    pub(super) fn has_autosave(&self, origin: &LoadedFrom, bytes: &[u8]) -> bool {
        digest(bytes) == origin.digest && self.unchanged_autosave(origin).is_some()
    }

    fn unchanged_autosave(&self, origin: &LoadedFrom) -> Option<PathBuf> {
        let old = self.folder().join(origin.path.file_name().unwrap_or_default());
        (is_autosave(&old) && self.store.read(&old).is_ok_and(|bytes| digest(&bytes) == origin.digest))
            .then_some(old)
    }

    /// The match at `latest` stays whatever its date, since the clock may have been put back.
    pub(super) fn drop_oldest_finished(&self, latest: &Path) -> Result<(), Problem> {
        let others = self.autosaves().filter(|entry| entry.is_finished() && entry.path != latest);
        others.skip(MOST_FINISHED - 1).try_for_each(|entry| self.delete(&entry))
    }

    pub fn folder(&self) -> PathBuf {
        self.store.home().join("saves")
    }

    fn path_for(&self, name: &str) -> Result<PathBuf, Problem> {
        let stem = store::file_stem(name).map_err(|reason| Problem::in_file("", reason))?;
        Ok(self.folder().join(stem + ".json"))
    }

    fn files(&self) -> Result<Vec<Listed>, Problem> {
        let mut files = self.store.list(&self.folder())?;
        files.retain(|file| is_json(&file.path));
        files.sort_by_cached_key(|file| (Reverse(file.written), file.path.clone()));
        Ok(files)
    }

    fn autosaves(&self) -> impl Iterator<Item = SaveEntry> {
        self.files().into_iter().flatten().filter(|file| is_autosave(&file.path)).map(|file| self.entry(file))
    }

    fn entry(&self, Listed { path, written }: Listed) -> SaveEntry {
        let summary = self.summary(&path).map_err(|problems| self.refuse(&path, problems));
        SaveEntry { name: name_of(&path), path, written, summary }
    }

    fn summary(&self, path: &Path) -> Result<SaveSummary, Problems> {
        SaveSummary::of_snapshot(&path.display().to_string(), &self.store.read(path)?)
    }

    fn read(&self, path: &Path) -> Result<MatchState, Problems> {
        let bytes = self.store.read(path)?;
        let origin = Some(LoadedFrom { path: path.to_owned(), digest: digest(&bytes) });
        Ok(MatchState { origin, ..MatchState::from_snapshot(&path.display().to_string(), &bytes)? })
    }

    fn refuse(&self, path: &Path, problems: Problems) -> BadSave {
        BadSave {
            problems,
            previous: Some(store::previous(path)).filter(|previous| self.read(previous).is_ok()),
        }
    }
}

fn name_of(path: &Path) -> Option<String> {
    Some(store::typed_name(&path.file_stem().filter(|_| !is_autosave(path))?.to_string_lossy()))
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}

/// A file that the player has called `autosave.json` is not one.
fn is_autosave(path: &Path) -> bool {
    is_json(path) && path.file_stem().is_some_and(|stem| stem.to_string_lossy().starts_with(AUTOSAVE))
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
