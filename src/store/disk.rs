//! Files on a disk, written by way of a draft that is renamed into place.

use super::{Backend, Listed, Store};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const DRAFT: &str = ".arena-draft-";
/// A draft this old was left by a game that was killed, and belongs to no running one.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);

impl Store {
    /// At `ARENA_HOME`, or else where the system keeps a user's data. Nothing is created until it is needed.
    pub fn per_user() -> Store {
        let chosen = std::env::var_os("ARENA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "wizard-arena")?.data_dir().to_owned());
        Store::new(chosen.or_else(usual).unwrap_or_else(|| ".wizard-arena".into()), Disk)
    }
}

/// On Windows a virus scanner or an indexer holds a new file for a moment, and nothing can move it meanwhile.
const RETRIES: u32 = if cfg!(windows) { 8 } else { 0 };

/// Tries again while access is denied, waiting twice as long each time.
fn patiently(retries: u32, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    for retry in 0..retries {
        match attempt() {
            Err(error)
                if error.kind() == ErrorKind::PermissionDenied
                    || error.raw_os_error() == Some(SHARING_VIOLATION) =>
            {
                std::thread::sleep(Duration::from_millis(4 << retry))
            }
            outcome => return outcome,
        }
    }
    attempt()
}

pub struct Disk;

impl Backend for Disk {
    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > most { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn prepare(&self, path: &Path, make_folder: bool) -> io::Result<()> {
        // A rename would replace a device or a read-only file without complaint.
        match path.metadata() {
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
            Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Err(_) if make_folder => fs::create_dir_all(folder_of(path)),
            _ => Ok(()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // A link is written through, not replaced.
        let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
        // Made and written as a plain file, for the usual permissions and for errors that do not name the draft.
        let mut draft =
            tempfile::Builder::new().prefix(DRAFT).make_in(folder_of(path), |name| File::create_new(name))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        let mut draft = draft.into_temp_path();
        patiently(RETRIES, || fs::rename(&draft, path))?;
        draft.disable_cleanup(true);
        // This carries the rename through a power cut, on systems where a folder can be opened.
        File::open(folder_of(path)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        patiently(RETRIES, || fs::rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        patiently(RETRIES, || fs::remove_file(path))
    }

    /// Clears away abandoned drafts as it goes.
    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)?.flatten() {
            let path = entry.path();
            // Another copy of the game may have removed it since the folder was read.
            let Some(found) = path.metadata().ok().filter(|found| found.is_file()) else { continue };
            let written = found.modified()?;
            if !entry.file_name().to_string_lossy().starts_with(DRAFT) {
                files.push(Listed { path, written });
            } else if written.elapsed().is_ok_and(|age| age > ABANDONED) {
                fs::remove_file(path).ok();
            }
        }
        Ok(files)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_held_is_tried_again_but_not_for_ever_and_no_other_failure_is() {
        let outcome = |kind: ErrorKind, failures: u32| {
            let mut tries = 0;
            let attempt = || {
                tries += 1;
                if tries > failures { Ok(()) } else { Err(kind.into()) }
            };
            (patiently(3, attempt).is_ok(), tries)
        };
        assert_eq!(outcome(ErrorKind::PermissionDenied, 2), (true, 3));
        assert_eq!(outcome(ErrorKind::PermissionDenied, 9), (false, 4));
        assert_eq!(outcome(ErrorKind::NotFound, 1), (false, 1));
    }
}
