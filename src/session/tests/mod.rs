//! Sessions, undo, saves and replays.

mod autosave;
mod credit;
mod driving;
mod lessons;
mod mutation;
mod replay;
mod review;
mod rivals;
mod saves;
mod seats;
mod snapshot;
mod undo;

use super::*;
use crate::content::{ArenaSize, Combat, Content, Options, Scenario, SideEntry};
use crate::rules::Cause;
use crate::rules::tests::kit::shipped;
use crate::store::{Disk, Store};
use serde_json::Value;
use std::sync::Arc;
use tempfile::TempDir;

/// The seed also chooses the style of combat.
fn small_match(sides: usize, seed: u64) -> MatchState {
    let combat = Combat::ALL[seed as usize % Combat::ALL.len()];
    let options = Options { size: ArenaSize::Small, combat, ..Options::default() };
    MatchState::new(shipped(), options.generate(&shipped(), vec![SideEntry::default(); sides], seed)).unwrap()
}

/// Has `level` give that many commands, or as many as the match has left. Returns the events of each.
pub fn play(state: &mut MatchState, level: Player, commands: usize) -> Vec<Vec<Event>> {
    let next =
        || (!state.board().is_over()).then(|| state.play_decision(state.think(level).finish()).unwrap());
    std::iter::from_fn(next).take(commands).collect()
}

/// Plays one command with no session, for a test that only wants the match to have come so far.
pub fn command(state: &mut MatchState, command: Command) -> Result<Vec<Event>, Refusal> {
    state.play(command)
}

/// A small match between two, that many random commands in.
fn played(seed: u64, commands: usize) -> MatchState {
    let mut state = small_match(2, seed);
    play(&mut state, Player::Random, commands);
    state
}

fn finished(seed: u64) -> MatchState {
    played(seed, usize::MAX)
}

fn json(state: &MatchState) -> Value {
    serde_json::from_slice(&state.to_snapshot()).unwrap()
}

/// The match as it loads after its save has been edited.
fn edited(state: &MatchState, edit: impl FnOnce(&mut Value)) -> Result<MatchState, String> {
    let mut save = json(state);
    edit(&mut save);
    MatchState::from_snapshot("x.json", save.to_string().as_bytes()).map_err(|problems| problems.to_string())
}

fn reloaded(state: &MatchState) -> MatchState {
    MatchState::from_snapshot("x.json", &state.to_snapshot()).unwrap_or_else(|problems| panic!("{problems}"))
}

#[track_caller]
fn assert_same(a: &MatchState, b: &MatchState) {
    assert!(a.to_snapshot() == b.to_snapshot(), "the matches differ");
}

fn home() -> (TempDir, Saves) {
    let home = TempDir::new().unwrap();
    let saves = Saves::new(Store::new(home.path(), Disk));
    (home, saves)
}

/// A match between two on a row of floor, with `changes` laid over it.
fn on_a_row(changes: Value) -> MatchState {
    let mut scenario = serde_json::json!({"map": ["....."], "sides": [{}, {}]});
    changes.as_object().into_iter().flatten().for_each(|(key, value)| scenario[key] = value.clone());
    MatchState::new(shipped(), shipped().read("the scenario", &scenario).unwrap()).unwrap()
}
