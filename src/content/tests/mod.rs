//! Loading the shipped content and mods, from real folders.

mod forms;
mod gauntlet;
mod mistakes;
mod mods;
mod shipped;

use super::{Content, Problems, Ruleset};
use crate::mods::tests::folder;
use serde_json::Value;
use tempfile::TempDir;

fn load(files: &[(&str, impl AsRef<[u8]>)]) -> Content {
    Content::load(&[folder(files).path().into()]).unwrap_or_else(|problems| panic!("{problems}"))
}

/// What is wrong with a mod, a line each, with paths counted from its folder.
fn problems(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<String> {
    let folder = folder(files);
    lines(Content::load(&[folder.path().into()]).err().expect("the mod is refused"), &folder)
}

/// Asserts that the file has just one problem, which is at the `→` in its text and contains `message`.
#[track_caller]
fn refused(file: &str, marked: &str, message: &str) {
    let (before, _) = marked.split_once('→').expect("the place is marked");
    let (line, column) =
        (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let found = problems(&[(file, marked.replace('→', ""))]);
    let place = format!("{file}:{line}:{column}: ");
    assert!(
        matches!(&found[..], [one] if one.starts_with(&place) && one.contains(message)),
        "{marked}: {found:#?}"
    );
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
