mod files;
mod mods;
mod road;
mod scoring;
mod waves;

use super::*;
use crate::content::{Content, Player, Problems};
use crate::session::MatchState;
use serde_json::{Value, json};
use std::sync::LazyLock;
use tempfile::TempDir;

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(&[]).unwrap());

fn run_from(first_wave: u8, seed: u64) -> Run {
    Run::new(&CONTENT, RunTerms { first_wave, seed, ..RunTerms::default() }, seed)
}

/// The shipped content under a mod of these files.
fn modded(files: &[(&str, Value)]) -> Result<Content, Problems> {
    let folder = TempDir::new().unwrap();
    for (name, json) in files {
        std::fs::write(folder.path().join(name), format!("{json:#}")).unwrap();
    }
    Content::load(&[folder.path().to_owned()])
}

fn patched(gauntlet: Value) -> Content {
    modded(&[("gauntlet.json", gauntlet)]).unwrap()
}

pub fn play_out(mut state: MatchState) -> MatchState {
    crate::session::tests::play(&mut state, Player::Apprentice, usize::MAX);
    state
}

/// A wave that ends with `outcome`, these points, and no change to the reserves but a lost wizard.
fn ending(outcome: WaveOutcome, total: i64) -> Tally {
    let wizards = -i8::from(outcome == WaveOutcome::Lost);
    Tally {
        wave: 1,
        outcome,
        share: 100,
        lines: Vec::new(),
        total,
        wizards,
        orbs: 0,
        companions: Vec::new(),
        prize: None,
        beaten: None,
        wins: false,
    }
}
