//! Whole matches that are kept in the repository, and recorded again when the game is changed on purpose.

use crate::sandbox::{Sandbox, feed, kept, read, save};
use serde_json::{Value, json};
use std::fs;

const ADVICE: &str = "if the change is meant, run: cargo test --test terminal -- --ignored record_again";

/// Each one's name, its options, and the levels that take turns to play it.
const MATCHES: [(&str, &str, &[&str]); 3] = [
    ("duel", "--seed 1", &["adept"]),
    ("three_with_no_orbs", "--seed 2 --players 3 --size small --no-orbs --equal", &["adept", "random"]),
    ("four_at_random", "--seed 3 --players 4 --size small", &["random"]),
];

#[test]
fn the_recorded_matches_replay_to_their_ends() {
    for (name, ..) in MATCHES {
        let run = feed(Sandbox::new().command("replay --verify").arg(kept(name)), b"");
        assert_eq!(run.status, 0, "{}A rule or the format has changed; {ADVICE}", run.err);
        assert_eq!(read(kept(name))["position"]["over"], true);
    }
}

#[test]
#[ignore = "rewrites the recorded matches"]
fn record_again() {
    let sandbox = Sandbox::new();
    let turn = |level: &&str| json!({"do": "ai", "level": level});
    for (name, options, levels) in MATCHES {
        let turns: Vec<Value> = levels.iter().cycle().take(200).map(turn).chain([save("x.json")]).collect();
        assert_eq!(sandbox.engine(options, &turns).last().unwrap()["ok"], true);
        fs::copy(sandbox.path("x.json"), kept(name)).unwrap();
    }
}
