//! Saves through the program itself, with processes that are killed, starved or run side by side.

use crate::sandbox::{Sandbox, hound, parse_lines, random_turn, save, scenario, view};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::thread;
use std::time::SystemTime;

/// With `x.json`, a save of a match that will go on for as long as both sides pass.
fn saved() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.json", scenario()).engine("--scenario s.json", &[save("x.json")]);
    sandbox
}

fn pass_and_save() -> [Value; 2] {
    [json!({"do": "end_turn"}), save("x.json")]
}

/// How many turns of a match between two have been played, by the reply to a view.
fn turns_played(reply: &Value) -> u64 {
    (reply["view"]["round"].as_u64().unwrap() - 1) * 2 + reply["view"]["active"].as_u64().unwrap()
}

/// The name, size and date of each file in the sandbox.
fn files(sandbox: &Sandbox) -> BTreeSet<(OsString, u64, SystemTime)> {
    let describe = |entry: fs::DirEntry| {
        let found = entry.metadata().ok()?;
        Some((entry.file_name(), found.len(), found.modified().ok()?))
    };
    fs::read_dir(sandbox.path("")).unwrap().flatten().filter_map(describe).collect()
}

#[test]
fn a_match_goes_on_the_same_after_its_mod_is_deleted() {
    let (sandbox, mut scenario) = (Sandbox::new(), scenario());
    scenario["pieces"][2]["creature"] = "hound".into();
    sandbox.write("hound.json", hound()).write("s.json", scenario);
    let rest = [vec![random_turn(); 12], vec![view(0), view(1)]].concat();
    let requests = [&[random_turn(), save("x.json")], &rest[..]].concat();
    let replies = sandbox.engine("--scenario s.json --mod hound.json", &requests);
    assert_eq!(replies[1], json!({"ok": true}));
    fs::remove_file(sandbox.path("hound.json")).unwrap();
    assert_eq!(sandbox.engine("--load x.json", &rest), replies[2..]);
}

#[test]
fn a_hundred_kills_lose_nothing_that_was_saved() {
    let sandbox = Sandbox::new();
    // A large sprite makes each write long enough to be caught half done.
    let sprite =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"/>{}"#, " ".repeat(1 << 18));
    sandbox.write("pack/sprites/wolf.svg", sprite).write("s.json", scenario());
    sandbox.engine("--scenario s.json --mod pack", &[save("x.json")]);
    let requests = pass_and_save().map(|request| format!("{request}\n")).concat();
    let mut promised = 0;
    for kill in 0..=100 {
        let mut child = sandbox.command("engine --load x.json").spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        write!(input, "{}\n{}", view(0), requests.repeat(100)).unwrap();
        let found = turns_played(&parse_lines(&replies.next().expect("the save loads"))[0]);
        assert!(found >= promised, "kill {kill} lost a turn");
        drop(input);
        // Most of a save is spent before it touches a file, so the kill waits for some changes to the folder.
        let (mut seen, mut changes) = (files(&sandbox), 0);
        while changes <= kill % 7 && child.try_wait().unwrap().is_none() {
            let now = files(&sandbox);
            changes += usize::from(now != seen);
            seen = now;
        }
        child.kill().unwrap();
        child.wait().unwrap();
        promised = found + replies.count() as u64 / 2;
    }
    assert!(promised > 0, "no save was ever finished");
    sandbox.run("replay x.json --verify").ok();
    sandbox.run("replay x.json.bak --verify").ok();
}

#[test]
fn two_games_writing_one_file_never_leave_it_damaged() {
    let sandbox = saved();
    thread::scope(|scope| {
        let games = ["--seed 1", "--seed 2 --size huge"].map(|options| {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.engine(options, &vec![pass_and_save(); 40].concat()))
        });
        while !games.iter().all(|game| game.is_finished()) {
            serde_json::from_slice::<Value>(&fs::read(sandbox.path("x.json")).unwrap()).unwrap();
        }
        assert!(games.into_iter().flat_map(|game| game.join().unwrap()).all(|reply| reply["ok"] == true));
    });
    assert!(sandbox.run("check x.json x.json.bak").ok().contains("2 saves"));
    assert_eq!(files(&sandbox).len(), 3);
}

#[test]
fn a_save_that_cannot_be_written_is_an_error_and_play_goes_on() {
    let sandbox = saved();
    sandbox.write("folder/note", "");
    let requests = ["nowhere/x.json", "folder", "s.json/x.json", "", "a\0b"].map(save);
    let replies = sandbox.engine("--load x.json", &[&requests[..], &[random_turn()]].concat());
    assert!(replies[0]["error"].as_str().unwrap().starts_with("nowhere/x.json: cannot be written"));
    assert_eq!(
        replies.iter().map(|reply| &reply["ok"]).collect::<Vec<_>>(),
        [false, false, false, false, false, true]
    );
}

/// Runs `engine`, whose save must fail with `words`, play on, and leave the folder as it was.
#[cfg(unix)]
fn cannot_save(sandbox: &Sandbox, engine: &mut std::process::Command, words: &str) {
    let [pass, save] = pass_and_save();
    let before = files(sandbox);
    let replies =
        parse_lines(&crate::sandbox::feed(engine, format!("{pass}\n{save}\n{pass}\n").as_bytes()).ok());
    assert!(replies[1]["error"].as_str().unwrap().contains(words), "{}", replies[1]);
    assert_eq!(replies[2]["ok"], true);
    assert_eq!(files(sandbox), before);
}

/// A limit on the size of files stops a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_disk_that_fills_during_a_save_keeps_the_last_one() {
    let sandbox = saved();
    let mut shell = sandbox.program("sh");
    shell.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" engine --load x.json",
        env!("CARGO_BIN_EXE_arena"),
    ]);
    cannot_save(&sandbox, &mut shell, "x.json: cannot be written");
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_keeps_the_last_save() {
    use std::os::unix::{fs::MetadataExt, fs::PermissionsExt, process::CommandExt};
    let sandbox = saved();
    let mut engine = sandbox.command("engine --load x.json");
    if sandbox.path("x.json").metadata().unwrap().uid() == 0 {
        // No folder is read-only to root, so an ordinary user runs a copy that it can reach.
        assert!(sandbox.program("cp").args([env!("CARGO_BIN_EXE_arena"), "."]).status().unwrap().success());
        engine = sandbox.program(sandbox.path("arena"));
        engine.args(["engine", "--load", "x.json"]).uid(65534);
    }
    let permit = |mode| fs::set_permissions(sandbox.path(""), PermissionsExt::from_mode(mode)).unwrap();
    permit(0o555);
    cannot_save(&sandbox, &mut engine, "x.json: cannot be written: Permission denied");
    permit(0o700);
}

#[test]
fn every_command_refuses_a_bad_save_and_offers_its_previous_copy() {
    let sandbox = saved();
    sandbox.engine("--load x.json", &pass_and_save());
    sandbox.write("x.json", &fs::read_to_string(sandbox.path("x.json")).unwrap()[..999]);
    for line in
        ["check x.json", "engine --load x.json", "--load x.json", "replay x.json", "replay x.json --verify"]
    {
        let run = sandbox.run(line);
        run.fails(1, "x.json: the file is cut short");
        run.fails(1, "--load x.json.bak");
    }
    assert_eq!(turns_played(&sandbox.engine("--load x.json.bak", &[view(0)])[0]), 0);
}

#[test]
fn saves_and_scenarios_are_told_apart() {
    let sandbox = saved();
    sandbox.write("hound.json", hound());
    assert!(sandbox.run("check x.json hound.json s.json").ok().ends_with("1 scenario, 1 save\n"));
    sandbox.run("engine --scenario x.json").fails(1, "open it with --load");
    sandbox.run("engine --load s.json").fails(1, "open it with --scenario");
    sandbox.run("engine --load hound.json").fails(1, "not a saved match");
    for options in ["--seed 1", "--players 2", "--scenario s.json", "--no-orbs"] {
        sandbox.run(&format!("engine --load x.json {options}")).fails(2, "cannot be used with");
    }
}

#[test]
fn verify_names_the_first_turn_that_differs() {
    let sandbox = saved();
    sandbox.engine("--load x.json", &vec![pass_and_save(); 6].concat());
    assert_eq!(
        sandbox.run("replay x.json --verify").ok(),
        "ok: 6 commands replayed, to round 4. Unfinished.\n"
    );
    let mut save: Value = serde_json::from_slice(&fs::read(sandbox.path("x.json")).unwrap()).unwrap();
    save["turns"][3]["commands"] = json!([{"do": "move", "from": [6, 2], "to": [5, 2]}, {"do": "end_turn"}]);
    sandbox
        .write("x.json", save)
        .run("replay x.json --verify")
        .fails(1, "x.json: turn 4 (round 2, Bo) differs");
    let check = sandbox.run("check x.json");
    assert!(check.status == 0 && check.err.contains("played on, but not replayed"));
}
