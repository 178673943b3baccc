//! What released versions wrote and answered, which every later one must still read and answer. These files are
//! never recorded again: if a test here fails, it is the program that must change.

use crate::sandbox::{Sandbox, kept, parse_lines, read, save};
use crate::whole::assert_nothing_lost;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

const STYLES: [&str; 3] = ["classic", "wounds", "duel"];

fn present_version() -> u64 {
    let sandbox = Sandbox::new();
    sandbox.engine("", &[save("x.json")]);
    read(sandbox.path("x.json"))["version"].as_u64().unwrap()
}

/// A save for each format version and style of combat.
fn names() -> impl Iterator<Item = String> {
    (1..=present_version()).flat_map(|version| STYLES.map(|style| format!("version_{version}_{style}")))
}

/// A request and then its reply, over and over, from the save of that name.
fn transcript(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/protocol/{name}.jsonl"))
}

/// With that save as `x.json`.
fn holding(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::copy(kept(name), sandbox.path("x.json")).unwrap_or_else(|error| panic!("{name}: {error}"));
    sandbox
}

#[test]
fn a_save_of_every_format_version_opens_whole_and_plays_on() {
    for name in names() {
        let (sandbox, adept) = (holding(&name), json!({"do": "ai", "level": "adept"}));
        let replies = sandbox.engine("--load x.json", &[save("same.json"), adept, save("later.json")]);
        assert!(replies.iter().all(|reply| reply["ok"] == true), "{name}: {replies:?}");
        assert_nothing_lost(&read(kept(&name)), &read(sandbox.path("same.json")));
        sandbox.run("replay --verify later.json").ok();
    }
}

/// Its rules lack every number that has been added since it was saved.
#[test]
fn a_match_saved_with_older_content_replays_to_its_end() {
    holding("older_content").run("replay --verify x.json").ok();
}

/// It was played in the window, by version 2 of the rules.
#[test]
fn a_match_with_a_secret_seed_replays_to_its_end() {
    assert!(holding("secret_seed").run("replay --verify x.json").ok().contains("round 11. Morwen wins!"));
}

#[test]
fn the_engine_still_says_all_that_it_said() {
    for name in names() {
        let lines = parse_lines(&fs::read_to_string(transcript(&name)).unwrap());
        let requests: Vec<Value> = lines.iter().step_by(2).cloned().collect();
        let replies = holding(&name).engine("--load x.json", &requests);
        assert!(replies.len() > 50);
        for (said, says) in lines.iter().skip(1).step_by(2).zip(&replies) {
            assert_nothing_lost(said, says);
        }
    }
}

#[test]
#[should_panic = "/pieces/1/at was [2,3], and is now null"]
fn a_field_that_has_gone_is_noticed_and_a_new_one_is_not() {
    assert_nothing_lost(&json!({"pieces": [{}, {"at": [2, 3]}]}), &json!({"pieces": [{"age": 1}, {}]}));
}
