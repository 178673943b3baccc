//! Arguments, `check`, `list` and `show`.

use crate::sandbox::{Sandbox, hound, scenario};
use serde_json::{Value, json};
use std::io::Write;

fn show(sandbox: &Sandbox, line: &str) -> Value {
    serde_json::from_str(&sandbox.run(line).ok()).unwrap()
}

#[test]
fn help_has_examples_and_the_version_is_the_packages() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("--help").ok().contains("arena Ada Bo Cy"));
    assert!(sandbox.run("engine --help").ok().contains("--mod <PATH>"));
    assert_eq!(sandbox.run("--version").ok(), format!("arena {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_listed_id_is_on_a_line_of_its_own() {
    let sandbox = Sandbox::new();
    for (kind, id) in [("creatures", "red_dragon"), ("spells", "call_wolf"), ("spells", "true_sight")] {
        assert!(sandbox.run(&format!("list {kind}")).ok().lines().any(|line| line == id));
        assert_eq!(show(&sandbox, &format!("show {id}"))["id"], id);
    }
}

#[test]
fn a_status_that_shares_its_id_with_a_spell_can_be_shown() {
    let sandbox = Sandbox::new();
    let [first, spell, status] =
        ["", "--from spells", "--from statuses"].map(|from| show(&sandbox, &format!("show Poison {from}")));
    assert!(first == spell && status != spell && status["id"] == "poison");
    sandbox.run("show wolf --from items").fails(1, "unknown id \"wolf\"");
}

#[test]
fn mods_apply_in_order_on_either_side_of_the_command() {
    let sandbox = Sandbox::new();
    sandbox.write("a/monsters/hound.json", hound()).write("b.json", json!({"id": "hound", "attack": 9}));
    for line in ["--mod a show hound --mod b.json", "show --mod a --mod b.json hound"] {
        let hound = show(&sandbox, line);
        assert_eq!([&hound["attack"], &hound["defence"]], [9, 5]);
    }
    assert!(sandbox.run("list spells --mod a").ok().contains("call_hound\n"));
}

#[test]
fn check_takes_a_scenario_that_needs_a_mod() {
    let (sandbox, mut scenario) = (Sandbox::new(), scenario());
    scenario["pieces"][2]["creature"] = "hound".into();
    sandbox.write("pack/monsters/hound.json", hound()).write("hunt.json", scenario);
    assert!(sandbox.run("check").ok().starts_with("ok: "));
    assert!(sandbox.run("check pack hunt.json").ok().contains("1 scenario"));
    sandbox.run("check hunt.json").fails(1, "unknown creature \"hound\"");
}

#[test]
fn a_position_that_cannot_be_played_is_refused_with_its_file() {
    let (sandbox, mut scenario) = (Sandbox::new(), scenario());
    scenario["pieces"][1]["at"] = json!([2, 1]);
    sandbox.write("pack/scenarios/walled.json", scenario);
    for line in ["check pack", "check pack/scenarios/walled.json", "--scenario pack/scenarios/walled.json"] {
        sandbox.run(line).fails(1, "walled.json: the piece at [2, 1] cannot share its square with a wall");
    }
}

#[test]
fn a_bad_file_or_id_is_status_1() {
    let sandbox = Sandbox::new();
    sandbox.write("hound.json", "{\n  \"name\": \"Hound\", \"atack\": 1, \"defence\": 1, \"moves\": 1}");
    for line in ["check hound.json", "list spells --mod hound.json", "engine --mod hound.json"] {
        sandbox.run(line).fails(1, "hound.json:2:20: unknown field \"atack\"");
    }
    sandbox.run("check nowhere").fails(1, "nowhere");
    sandbox.run("engine --scenario nowhere.json").fails(1, "nowhere.json");
    sandbox.run("show wolff").fails(1, "did you mean \"wolf\"?");
}

#[test]
fn bad_usage_is_status_2_and_names_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("s.json", scenario());
    for (line, words) in [
        ("--bogus", "--bogus"),
        ("list", "<KIND>"),
        ("list wands", "creatures, spells"),
        ("engine --size vast", "small, medium, large, huge"),
        ("engine --seed soon", "--seed"),
        ("engine --players 5", "2..=4"),
        ("engine --scenario s.json --size small", "its own map"),
        ("engine --scenario s.json --players 3", "has 2 sides"),
        ("--scenario s.json engine", "go after it"),
        ("Ada Bo --scenario s.json", "cannot be used with"),
        ("Ada Bo Cy Di Ed", "at most 4 seats"),
        ("s.json", "--scenario"),
        ("engin", "did you mean 'engine'?"),
        ("engin --seed 3", "did you mean 'engine'?"),
        ("--mod a lsit spells", "did you mean 'list'?"),
        ("CHECK", "did you mean 'check'?"),
        ("frobnicate", "the commands are check"),
    ] {
        sandbox.run(line).fails(2, words);
    }
}

/// The missing scenario stops it only after the arguments have been accepted.
#[test]
fn nocentre_takes_one_dash_or_two() {
    for flag in ["-nocentre", "--nocentre"] {
        Sandbox::new().run(&format!("{flag} --scenario nowhere.json")).fails(1, "nowhere.json");
    }
}

#[test]
fn a_name_near_a_command_is_still_a_name() {
    for first in ["Lisa", "-- lisa", "ada"] {
        Sandbox::new().run(&format!("{first} Bo Cy Di Ed")).fails(2, "5 were named");
    }
}

#[test]
fn a_closed_output_ends_a_command_quietly() {
    for line in ["--help", "check", "list spells", "show wolf", "engine"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(line).stdout(writer).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"{\"do\":\"legal\"}\n").ok();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr)),
            (Some(0), "".into()),
            "{line}"
        );
    }
}

#[test]
fn new_makes_a_working_mod_and_every_command_refuses_it_once_a_sprite_is_corrupt() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("new pond").ok().contains("arena --mod pond"));
    assert!(sandbox.run("list creatures --mod pond").ok().lines().any(|id| id == "bog_toad"));
    sandbox.run("new pond").fails(1, "exists already");
    sandbox.write("pond/sprites/bog_toad.svg", "<svg");
    for line in ["check", "list spells", "show wolf", "engine", "simulate --seats random,random"] {
        sandbox.run(&format!("{line} --mod pond")).fails(1, "bog_toad.svg: not a valid SVG");
    }
}

#[test]
#[cfg(unix)]
fn text_from_a_file_cannot_steer_the_terminal() {
    let (sandbox, mut creature) = (Sandbox::new(), hound());
    creature["name"] = json!("Ho\u{202e}und");
    sandbox.write("turned/hound.json", &creature);
    let shown = sandbox.run("show hound --mod turned").ok();
    assert!(shown.contains(r"Ho\u202eund"), "{shown}");
    assert_eq!(serde_json::from_str::<Value>(&shown).unwrap()["name"], creature["name"]);

    creature["\u{1b}]0;title\u{7}"] = json!(1);
    let run = sandbox.write("steering/\u{1b}[31m.json", &creature).run("check steering");
    run.fails(1, r"\u001b[31m.json");
    assert!(!run.err.contains(['\u{1b}', '\u{7}']), "{:?}", run.err);
}

#[test]
fn a_packed_mod_plays_as_its_folder_and_one_with_mistakes_is_not_packed() {
    let sandbox = Sandbox::new();
    sandbox.run("new bog.v2").ok();
    assert!(sandbox.run("pack bog.v2/").ok().starts_with("Wrote bog.v2.zip."));
    assert_eq!(
        sandbox.run("show bog_toad --mod bog.v2.zip").ok(),
        sandbox.run("show bog_toad --mod bog.v2").ok()
    );
    sandbox.write("bad/wolf.json", json!({"attack": 100})).run("pack bad").fails(1, "from 0 to 99");
    sandbox.run("pack absent").fails(1, "is not a folder");
    assert!(!sandbox.path("bad.zip").exists());
}
