//! All that a [`Store`](super::Store) needs from the place where its files are.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Listed {
    pub path: PathBuf,
    pub written: SystemTime,
}

/// A disk, or anything else that can keep bytes under a path. A missing file is `ErrorKind::NotFound`.
pub trait Backend: Send + Sync {
    fn exists(&self, path: &Path) -> bool;

    /// Fails with `ErrorKind::FileTooLarge` if there are more than `most` bytes.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// Makes sure that `path` is a place for a file, creating its folder if `make_folder` allows.
    fn prepare(&self, path: &Path, make_folder: bool) -> io::Result<()>;

    /// Whatever happens meanwhile, a reader finds all of the old bytes or all of the new.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>>;
}
