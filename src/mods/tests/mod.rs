//! Mods from real folders, with every check.

mod campaigns;
mod damage;
pub mod guides;
mod layering;
mod media;
mod ordinary;
mod packs;
mod places;
mod released;
mod shipped_stories;

use super::{Stamp, create, found_in, load};
use crate::content::schemas;
use crate::content::{Content, Problems, is_shipped};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const REMOVE: &str = r#"{"remove": true}"#;

pub fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// A mod's folder that holds these files.
pub fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| write(folder.path(), name, bytes));
    folder
}

fn example() -> PathBuf {
    Path::new(ROOT).join("docs/example_mod")
}

/// The example mod with these files laid over it as a second mod. Mistakes have no folder in them, and the shipped
/// maps are left out.
fn over_example(files: &[(&str, &str)]) -> Result<Content, String> {
    let folder = folder(files);
    let root = |path: &Path| format!("{}{}", path.display(), std::path::MAIN_SEPARATOR);
    let plain = |problems: Problems| {
        problems
            .to_string()
            .replace(&root(folder.path()), "")
            .replace(&root(&example()), "")
            .replace('\\', "/")
    };
    let mut content = load(&[example(), folder.path().into()]).map_err(plain)?;
    content.scenarios.retain(|(file, _)| !is_shipped(file));
    Ok(content)
}

fn schema(name: &str) -> Value {
    serde_json::from_str(&schemas().iter().find(|(known, _)| *known == name).unwrap().1).unwrap()
}

#[track_caller]
fn refused(file: &str, text: &str, message: &str) {
    let found = over_example(&[(file, text)]).err().expect("the mod is refused");
    assert!(found.contains(message) && found.contains(file) && !found.contains('\n'), "{found}");
}

#[test]
fn a_new_mod_is_the_example_with_its_schemas_and_never_replaces_anything() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("Möd of mine");
    create(&folder).unwrap();
    let (made, example) = (load(std::slice::from_ref(&folder)).unwrap(), load(&[example()]).unwrap());
    assert!(made.ruleset == example.ruleset && made.ruleset.spell_named("call_bog_toad").is_some());
    let toad: Value =
        serde_json::from_slice(&fs::read(folder.join("monsters/bog_toad.json")).unwrap()).unwrap();
    assert!(folder.join("monsters").join(toad["$schema"].as_str().unwrap()).is_file());
    assert_eq!(create(&folder).unwrap_err().message, "exists already; choose another name");
    ["a.JSON", ".git/x", "list.txt"].into_iter().for_each(|name| write(home.path(), name, ""));
    assert_eq!(found_in(home.path()).unwrap(), ["a.JSON", "Möd of mine"].map(PathBuf::from));
}

#[test]
fn a_stamp_changes_with_a_mods_files_but_not_with_droppings() {
    let folder = TempDir::new().unwrap();
    let stamp_after = |name, text| {
        write(folder.path(), name, text);
        Stamp::of(&[folder.path().into()])
    };
    let first = stamp_after("monsters/a.json", "1");
    assert_eq!(stamp_after("monsters/.a.json.swp", "1"), first);
    assert_ne!(stamp_after("monsters/a.json", "12"), first);
}
