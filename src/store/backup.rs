//! Everything in the per-user folder as one file, for a browser that may forget it, or for another machine.

use super::stored_file::{self, ReadError, StoredFile};
use super::{Store, check_size, problem};
use crate::content::Problem;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
struct Packed {
    files: Vec<PackedFile>,
}

#[derive(Serialize, Deserialize)]
struct PackedFile {
    /// From the per-user folder, with `/` between its parts.
    path: String,
    base64: String,
}

impl StoredFile for Packed {
    const FORMAT: &str = "wizard-arena-backup";
    const VERSION: u64 = 1;
}

/// A backup that has been checked, and is ready to be put in place.
#[derive(Clone)]
pub struct Backup {
    /// The files that the store lacks, each with its place there.
    pub new: Vec<(PathBuf, Vec<u8>)>,
    /// Those that it has otherwise.
    pub differing: Vec<(PathBuf, Vec<u8>)>,
}

impl Backup {
    /// Whether the bytes mean to be a backup, sound or not.
    pub fn is_one(bytes: &[u8]) -> bool {
        crate::content::decode(&bytes[..bytes.len().min(200)]).contains(Packed::FORMAT)
    }
}

impl Store {
    /// One file that holds all of `paths`, but for previous copies.
    pub fn back_up(&self, paths: &[PathBuf]) -> Result<Vec<u8>, Problem> {
        let pack = |path: &PathBuf| {
            let parts =
                path.strip_prefix(&self.home).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            Ok(PackedFile {
                path: parts.collect::<Vec<_>>().join("/"),
                base64: BASE64_STANDARD.encode(self.read(path)?),
            })
        };
        let current = paths.iter().filter(|path| path.extension().is_none_or(|extension| extension != "bak"));
        let packed = Packed { files: current.map(pack).collect::<Result<_, Problem>>()? };
        let text = stored_file::text(&packed).map_err(|error| Problem::in_file("the backup", error))?;
        check_size(Path::new("the backup"), text.as_bytes()).map(|()| text.into_bytes())
    }

    /// Reads a backup that messages call `name`. It changes no file.
    pub fn open_backup(&self, name: &Path, bytes: &[u8]) -> Result<Backup, Problem> {
        check_size(name, bytes)?;
        let wrong = |reason: String| Problem::in_file(name.display(), reason);
        let packed: Packed = stored_file::parse(bytes).map_err(|error| match error {
            ReadError::Damaged(reason) => wrong(format!("damaged: {reason}")),
            ReadError::Closed(reason) => wrong(reason),
        })?;
        let mut backup = Backup { new: Vec::new(), differing: Vec::new() };
        for PackedFile { path, base64 } in packed.files {
            if path.split('/').any(|part| ["", ".", ".."].contains(&part) || part.contains(['\\', ':'])) {
                return Err(wrong(format!("\"{path}\" is outside the game's own folder")));
            }
            let bytes = BASE64_STANDARD
                .decode(base64)
                .map_err(|error| wrong(format!("\"{path}\" is damaged: {error}")))?;
            let place = self.home.join(path);
            if !self.exists(&place) {
                backup.new.push((place, bytes));
            } else if self.read(&place).ok().as_ref() != Some(&bytes) {
                backup.differing.push((place, bytes));
            }
        }
        Ok(backup)
    }

    /// Writes a file of a backup. One that is in its way is set aside.
    pub fn restore(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.try_replace(path, bytes, |_| false).map_err(|error| problem(path, "written", error))
    }
}
