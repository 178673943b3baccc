//! Whole mods in the player's own folder: taken in, handed on, copied and deleted.

use crate::content::{self, Problem, Problems};
use crate::host;
use crate::store::{Store, file_stem, typed_name};
use std::path::{Path, PathBuf};

/// `stem`, or `stem_2` and so on: the first place in `folder` that `will_do`.
fn place_for(folder: &Path, stem: &str, ending: &str, will_do: impl Fn(&Path) -> bool) -> PathBuf {
    let stems = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}_{number}")));
    let mut places = stems.map(|stem| folder.join(stem + ending));
    places.find(|place| will_do(place)).expect("the numbers do not run out")
}

/// Stores a pack in `folder`, named after `path`. It replaces no other, and is kept only once.
fn keep(store: &Store, folder: &Path, path: &Path, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let will_do =
        |place: &Path| !content::mod_exists(place) || store.read(place).is_ok_and(|kept| kept == bytes);
    let place = place_for(folder, &stem_of(path), ".zip", will_do);
    store.replace(&place, bytes, |_| true).map(|()| place)
}

fn stem_of(path: &Path) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let name: String =
        typed_name(&name.unwrap_or_default().to_string_lossy()).replace('.', "_").chars().take(40).collect();
    file_stem(&name).unwrap_or_else(|_| "pack".to_owned())
}

/// Keeps the pack at `path`, which is read unless its `bytes` are  at hand.
pub fn import(store: &Store, path: &Path, bytes: Option<Vec<u8>>) -> Result<PathBuf, Problem> {
    if !content::is_pack(path) {
        return Err(Problem::in_file(path.display(), "a pack is a file that ends in \".zip\""));
    }
    let bytes = bytes.map_or_else(|| store.read(path), Ok)?;
    if content::unpack(path, &bytes)?.is_empty() {
        return Err(Problem::in_file(path.display(), "has no files in it"));
    }
    keep(store, &store.mods_folder(), path, &bytes)
}

/// Makes a pack of the mod at `root`. A browser downloads it, and a desktop has it where this says.
pub fn export(store: &Store, root: &Path) -> Result<Option<PathBuf>, Problems> {
    let (name, bytes) = (stem_of(root) + ".zip", content::pack(root)?);
    if host::IN_BROWSER {
        host::offer_file(&name, &bytes);
        return Ok(None);
    }
    Ok(Some(keep(store, &store.home().join("packs"), root, &bytes)?))
}

/// The copy is a folder even if the mod is a pack, so that it can be edited.
pub fn copy(store: &Store, root: &Path) -> Result<PathBuf, Problems> {
    let files = content::whole_mod(root)?;
    let folder = place_for(&store.mods_folder(), &stem_of(root), "", |place| !content::mod_exists(place));
    files.iter().try_for_each(|(inner, bytes)| store.replace(&folder.join(inner), bytes, |_| true))?;
    Ok(folder)
}

pub fn delete(store: &Store, root: &Path) -> Result<(), Problem> {
    match host::files_below(root) {
        Some(files) => files.iter().try_for_each(|file| store.remove(file)),
        // A link goes, and not what it leads to.
        None if root.is_dir() => std::fs::remove_dir_all(root)
            .map_err(|error| Problem::in_file(root.display(), format!("cannot be deleted: {error}"))),
        None => store.remove(root),
    }
}
