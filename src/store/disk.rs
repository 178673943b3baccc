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
        draft.persist(path)?;
        // This carries the rename through a power cut, on systems where a folder can be opened.
        File::open(folder_of(path)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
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
