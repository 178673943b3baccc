mod files;
mod journeys;

use super::*;
use crate::content::{Campaign, Content, Mission, SpellId};
use crate::mods::tests::folder;
use std::path::Path;
use std::sync::LazyLock;

/// The files of the guide's three-mission story.
pub fn guides_story() -> Vec<(&'static str, &'static str)> {
    let mut files = crate::mods::tests::guides::named_examples(include_str!("../../../docs/modding.md"));
    files.retain(|(name, _)| {
        ["campaigns/", "missions/", "rivals/"].iter().any(|folder| name.starts_with(folder))
    });
    files
}

/// The released campaign that has a fork and every field, under a mod of `patches`.
fn fens(patches: &[(&str, &str)]) -> Content {
    let (released, patches) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mods/0.2/5_story"), folder(patches));
    crate::mods::load(&[released, patches.path().into()]).unwrap()
}

static FENS: LazyLock<Content> = LazyLock::new(|| fens(&[]));

fn campaign(content: &Content) -> &Campaign {
    content.campaign_named("fens").unwrap()
}

fn mission(id: &str) -> &'static Mission {
    campaign(&FENS).mission(id).unwrap()
}

fn begun(difficulty: &str) -> Journey {
    Journey::new(&FENS.ruleset, campaign(&FENS), campaign(&FENS).difficulty_named(difficulty).unwrap(), 7)
}

fn ids<'a>(content: &'a Content, spells: &[SpellId]) -> Vec<&'a str> {
    spells.iter().map(|&spell| content.ruleset[spell].id.as_str()).collect()
}
