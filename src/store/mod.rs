//! What outlasts a run of the game: settings and saves. Nothing that is written here destroys what was there.

mod backend;
mod backup;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod names;
mod settings;
mod stored_file;

#[cfg(test)]
mod tests;
#[cfg(test)]
#[path = "../../tests/terminal/whole.rs"]
pub mod whole;

pub use backend::{Backend, Listed};
pub use backup::Backup;
#[cfg(not(target_arch = "wasm32"))]
pub use disk::Disk;
pub use names::{file_stem, typed_name};
pub use stored_file::{ReadError, StoredFile, too_new};

use crate::content::Problem;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In bytes, for reading and so for writing too.
pub const LARGEST_FILE: usize = 32 << 20;

/// The per-user folder, and the means to read and write there or at any path that the player names.
#[derive(Clone)]
pub struct Store {
    home: PathBuf,
    backend: Arc<dyn Backend>,
}

impl Store {
    pub fn new(home: impl Into<PathBuf>, backend: impl Backend + 'static) -> Store {
        Store { home: home.into(), backend: Arc::new(backend) }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn mods_folder(&self) -> PathBuf {
        self.home.join("mods")
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.backend.exists(path)
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        self.backend.read(path, LARGEST_FILE).map_err(|error| problem(path, "read", error))
    }

    /// The files in `folder`; none, if it does not exist.
    pub fn list(&self, folder: &Path) -> Result<Vec<Listed>, Problem> {
        or_default_if_missing(self.backend.list(folder)).map_err(|error| problem(folder, "read", error))
    }

    /// Writes `path` in one step. What was there becomes the [`previous`] copy if it `is_good`, and is
    /// otherwise set aside, so that it neither is lost nor takes the place of a good copy.
    pub fn replace(&self, path: &Path, bytes: &[u8], is_good: impl Fn(&[u8]) -> bool) -> Result<(), Problem> {
        check_size(path, bytes)?;
        self.try_replace(path, bytes, is_good).map_err(|error| problem(path, "written", error))
    }

    fn try_replace(&self, path: &Path, bytes: &[u8], is_good: impl Fn(&[u8]) -> bool) -> io::Result<()> {
        self.backend.prepare(path, path.starts_with(&self.home))?;
        match or_default_if_missing(self.backend.read(path, LARGEST_FILE)) {
            Ok(old) if old == bytes => return Ok(()),
            Ok(old) if old.is_empty() => {}
            // A copy, not a move: at no moment is there nothing at `path`.
            Ok(old) if is_good(&old) => self.backend.write(&previous(path), &old)?,
            Err(error) if error.kind() != ErrorKind::FileTooLarge => return Err(error),
            _ => drop(self.set_aside(path)?),
        }
        self.backend.write(path, bytes)
    }

    pub fn rename(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        self.backend.rename(from, to).map_err(|error| problem(from, "moved", error))
    }

    /// Makes the file at `old` the previous copy of `new`.
    pub fn keep_as_previous(&self, old: &Path, new: &Path) -> Result<(), Problem> {
        self.rename(old, &previous(new))?;
        self.remove_file(&previous(old))
    }

    /// Removes a file and its previous copy.
    pub fn remove(&self, path: &Path) -> Result<(), Problem> {
        self.remove_file(&previous(path))?;
        self.remove_file(path)
    }

    fn remove_file(&self, path: &Path) -> Result<(), Problem> {
        or_default_if_missing(self.backend.remove(path)).map_err(|error| problem(path, "deleted", error))
    }

    /// Moves a file to a name that nothing else has or will be given.
    fn set_aside(&self, path: &Path) -> io::Result<PathBuf> {
        let mut names = (1..).map(|number| suffixed(path, &format!(".aside{number}")));
        let aside = names.find(|name| !self.exists(name)).expect("the numbers do not run out");
        self.backend.rename(path, &aside)?;
        Ok(aside)
    }
}

/// Refuses what could not be read again.
pub fn check_size(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    if bytes.len() > LARGEST_FILE {
        return Err(problem(path, "written", ErrorKind::FileTooLarge.into()));
    }
    Ok(())
}

/// Where the last good copy of `path` is kept.
pub fn previous(path: &Path) -> PathBuf {
    suffixed(path, ".bak")
}

fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn or_default_if_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(T::default()) } else { Err(error) })
}

fn problem(path: &Path, verb: &str, error: io::Error) -> Problem {
    Problem::in_file(path.display(), format!("cannot be {verb}: {}", cause(&error)))
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::StorageFull => "the disk is full".to_owned(),
        ErrorKind::FileTooLarge if error.raw_os_error().is_none() => {
            format!("it is larger than the limit of {} MB", LARGEST_FILE >> 20)
        }
        _ => error.to_string(),
    }
}
