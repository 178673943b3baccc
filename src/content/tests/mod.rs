//! Loading the shipped content and mods, from real folders.

mod forms;
mod mistakes;
mod mods;
mod shipped;

use super::{Content, Problems, Ruleset};
use serde_json::Value;
use std::fs;
use tempfile::TempDir;

/// A mod's folder that holds these files.
fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn load(files: &[(&str, impl AsRef<[u8]>)]) -> Content {
    Content::load(&[folder(files).path().into()]).unwrap_or_else(|problems| panic!("{problems}"))
}

/// What is wrong with a mod, a line each, with paths counted from its folder.
fn problems(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<String> {
    let folder = folder(files);
    lines(Content::load(&[folder.path().into()]).err().expect("the mod is refused"), &folder)
}

fn lines(problems: Problems, folder: &TempDir) -> Vec<String> {
    let root = format!("{}/", folder.path().display()).replace('\\', "/");
    problems.0.iter().map(|problem| problem.to_string().replace('\\', "/").replace(&root, "")).collect()
}

/// A creature, or failing that a spell, as resolved JSON.
fn shown(ruleset: &Ruleset, id: &str) -> Value {
    match ruleset.creature_named(id) {
        Some(creature) => ruleset.write(&ruleset[creature]),
        None => ruleset.write(&ruleset[ruleset.spell_named(id).expect("there is such a thing")]),
    }
}

const NEWT: &str = r#"{"name": "Newt", "attack": 1, "defence": 2, "moves": 3}"#;
