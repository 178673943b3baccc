//! Saves that are kept in the repository: one for each format version, and whole matches to replay.

use crate::sandbox::{Sandbox, feed, random_turn, save, scenario, view};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

const ADVICE: &str = "if the change is meant, run: cargo test --test terminal -- --ignored record_again";

/// Each one's name, its options, and the levels that take turns to play it.
const MATCHES: [(&str, &str, &[&str]); 3] = [
    ("duel", "--seed 1", &["adept"]),
    ("three_with_no_orbs", "--seed 2 --players 3 --size small --no-orbs --equal", &["adept", "random"]),
    ("four_at_random", "--seed 3 --players 4 --size small", &["random"]),
];

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saves/{name}.json"))
}

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn present_version() -> u64 {
    let sandbox = Sandbox::new();
    sandbox.engine("", &[save("x.json")]);
    read(sandbox.path("x.json"))["version"].as_u64().unwrap()
}

#[test]
fn a_save_of_every_format_version_opens_and_plays_on() {
    for version in 1..=present_version() {
        let (sandbox, fixture) = (Sandbox::new(), read(kept(&format!("version_{version}"))));
        assert_eq!(fixture["version"], version);
        let run = sandbox.write("x.json", &fixture).run("engine --load x.json");
        assert_eq!(run.status, 0, "{}Until this version is released, {ADVICE}", run.err);
        let adept = json!({"do": "ai", "level": "adept"});
        let replies = sandbox.engine("--load x.json", &[view(0), adept, random_turn(), save("y.json")]);
        assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
        for field in ["map", "sides", "features", "round", "active"] {
            assert_eq!(replies[0]["view"][field], fixture["position"][field]);
        }
        sandbox.run("check y.json").ok();
    }
}

#[test]
fn the_recorded_matches_replay_to_their_ends() {
    for (name, ..) in MATCHES {
        let run = feed(Sandbox::new().command("replay --verify").arg(kept(name)), b"");
        assert_eq!(run.status, 0, "{}A rule or the format has changed; {ADVICE}", run.err);
        assert_eq!(read(kept(name))["position"]["over"], true);
    }
}

/// It is never recorded again, so its rules lack every number that has been added since.
#[test]
fn a_match_saved_with_older_content_replays_to_its_end() {
    let run = feed(Sandbox::new().command("replay --verify").arg(kept("older_content")), b"");
    assert_eq!(run.status, 0, "{}", run.err);
}

#[test]
#[ignore = "rewrites the recorded matches and the present format version's save"]
fn record_again() {
    let sandbox = Sandbox::new();
    let record = |name: &str, options: &str, turns: Vec<Value>| {
        let replies = sandbox.engine(options, &[turns, vec![save("x.json")]].concat());
        assert_eq!(replies.last().unwrap()["ok"], true);
        fs::copy(sandbox.path("x.json"), kept(name)).unwrap();
    };
    let turn = |level: &&str| json!({"do": "ai", "level": level});
    for (name, options, levels) in MATCHES {
        record(name, options, levels.iter().cycle().take(200).map(turn).collect());
    }
    // Something in every part of the format: a mod with sprites, a bluff, and a turn in progress.
    let mut start = scenario();
    start["map"] = json!(vec!["..,,...#....M....^.."; 5]);
    start["pieces"][1]["at"] = json!([19, 4]);
    start["pieces"][2]["creature"] = "hound".into();
    sandbox.write("s.json", start).write("pack/hound.json", crate::sandbox::hound());
    sandbox.write(
        "pack/sprites/hound.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="3"/></svg>"#,
    );
    let bluff = json!({"do": "cast", "from": [0, 0], "spell": "call_wolf", "to": [1, 0], "illusion": true});
    let walk = json!({"do": "move", "from": [1, 0], "to": [1, 1]});
    let turns = vec![bluff, json!({"do": "end_turn"}), turn(&"adept"), walk];
    record(&format!("version_{}", present_version()), "--scenario s.json --mod pack", turns);
}
