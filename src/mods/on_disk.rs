//! Mods on the disk: which there are, and whether they have changed.

use crate::content::{Problem, entries, is_junk_file};
use crate::host;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The names of the mods in `folder`, sorted: its folders, packs and JSON files.
pub fn found_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    if let Some(files) = host::files_below(folder) {
        let names = files.iter().filter_map(|file| file.strip_prefix(folder).ok()?.iter().next());
        let names = names.filter(|name| !is_junk_file(Path::new(name)));
        return Ok(names.collect::<BTreeSet<_>>().into_iter().map(PathBuf::from).collect());
    }
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => {
            entries.map_err(|error| Problem::in_file(folder.display(), format!("cannot be read: {error}")))?
        }
    };

    let is_file = |path: &Path| {
        path.extension()
            .is_some_and(|kind| ["json", "jsonc", "zip"].iter().any(|known| kind.eq_ignore_ascii_case(known)))
    };
    let is_mod = |path: &Path| !is_junk_file(path) && (path.is_dir() || is_file(path));
    let mut names: Vec<PathBuf> = entries
        .flatten()
        .filter(|entry| is_mod(&entry.path()))
        .map(|entry| entry.file_name().into())
        .collect();
    names.sort_by_cached_key(|name| name.to_string_lossy().to_lowercase());
    Ok(names)
}

/// Differs when a file of the mods is saved, added, renamed or deleted. Taking one opens no file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(mods: &[PathBuf]) -> Stamp {
        let mut hasher = DefaultHasher::new();
        mods.hash(&mut hasher);
        host::revision().hash(&mut hasher);
        for entry in mods.iter().flat_map(|root| entries(root)).flatten() {
            // A folder's own time also moves for an editor's temporary files.
            let found = entry.path().metadata().ok().filter(|found| found.is_file());
            (entry.path(), found.map(|found| (found.len(), found.modified().ok()))).hash(&mut hasher);
        }
        Stamp(hasher.finish())
    }
}
