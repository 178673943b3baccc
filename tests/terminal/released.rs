//! What released versions wrote and answered, which every later one must still read and answer. These files are
//! never recorded again: if a test here fails, it is the program that must change.

use crate::sandbox::{Sandbox, hound, kept, parse_lines, random_turn, read, save, view};
use crate::whole::assert_nothing_lost;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

/// Each with the seed that its save is played from. Between them they bring about nearly every kind of event.
const STYLES: [(&str, u64); 3] = [("classic", 2), ("wounds", 8), ("duel", 6)];

fn present_version() -> u64 {
    let sandbox = Sandbox::new();
    sandbox.engine("", &[save("x.json")]);
    read(sandbox.path("x.json"))["version"].as_u64().unwrap()
}

/// A save for each format version and style of combat.
fn names() -> impl Iterator<Item = String> {
    (1..=present_version()).flat_map(|version| STYLES.map(|(style, _)| format!("version_{version}_{style}")))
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

#[test]
#[ignore = "writes the saves and transcripts that a new format version lacks"]
fn record_a_new_version() {
    for (style, seed) in STYLES {
        let name = format!("version_{}_{style}", present_version());
        if !kept(&name).exists() {
            record_save(&name, &format!("--combat {style} --seed {seed}"));
            record_transcript(&name);
        }
    }
}

/// Something in every part of the format: a mod with sprites, a bluff, a clock, and a turn in progress.
fn record_save(name: &str, options: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("s.json", include_str!("everything.json")).write("pack/hound.json", hound());
    sandbox.write("pack/sprites/bear.json", json!({"remove": true})).write(
        "pack/sprites/hound.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="3"/></svg>"#,
    );
    let mut png = resvg::tiny_skia::Pixmap::new(8, 8).unwrap();
    png.fill(resvg::tiny_skia::Color::WHITE);
    png.save_png(sandbox.path("pack/sprites/wolf.png")).unwrap();
    let bluff = json!({"do": "cast", "from": [1, 1], "spell": "call_wolf", "to": [1, 2], "illusion": true});
    let walk = json!({"do": "move", "from": [1, 1], "to": [0, 0]});
    let requests =
        [vec![bluff, json!({"do": "end_turn"})], vec![random_turn(); 3], vec![walk, save("x.json")]];
    let replies = sandbox.engine(&format!("--scenario s.json --mod pack {options}"), &requests.concat());
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    // Only the window runs the clock.
    let text = fs::read_to_string(sandbox.path("x.json")).unwrap();
    fs::write(kept(name), text.replace("\"clock_used\": 0", "\"clock_used\": 12")).unwrap();
}

/// It has the computer's commands and not its requests, since a later computer may play otherwise.
fn record_transcript(name: &str) {
    let sandbox = holding(name);
    let turns = sandbox.engine("--load x.json", &vec![random_turn(); 32]);
    let commands = turns.iter().filter_map(|reply| reply["commands"].as_array()).flatten();
    let with_odds = commands.flat_map(|command| {
        let is_sure = command["do"] == "move" || command["do"] == "end_turn";
        (!is_sure).then(|| json!({"do": "odds", "command": command})).into_iter().chain([command.clone()])
    });
    let requests: Vec<Value> = [view(1)].into_iter().chain(with_odds).chain([view(0)]).collect();
    let replies = sandbox.engine("--load x.json", &requests);
    assert!(replies.iter().all(|reply| reply["ok"] == true));
    let lines = requests.iter().zip(replies).map(|(request, reply)| format!("{request}\n{reply}\n"));
    fs::write(transcript(name), lines.collect::<String>()).unwrap();
}
