//! The engine protocol and the match options.

use crate::sandbox::{Sandbox, parse_lines, random_turn, scenario, view};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};

fn play(scenario: Value, options: &str, requests: &[Value]) -> Vec<Value> {
    Sandbox::new().write("s.json", scenario).engine(&format!("--scenario s.json {options}"), requests)
}

fn first_view(options: &str, side: usize) -> Value {
    Sandbox::new().engine(options, &[view(side)]).remove(0)["view"].take()
}

fn has_orbs(view: &Value) -> bool {
    view["features"].as_array().unwrap().iter().any(|feature| feature["kind"] == "orb")
}

#[test]
fn a_reply_comes_before_the_input_ends() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("engine").spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{}", view(0)).unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.starts_with(r#"{"ok":true,"view":"#));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_view_has_the_seats_and_only_its_own_secrets() {
    let replies = play(scenario(), "", &[view(0), view(1), json!({"do": "view"})]);
    let (ada, bo) = (&replies[0]["view"], &replies[1]["view"]);
    assert_eq!(ada["sides"][1], json!({"name": "Bo", "seat": "adept", "colour": "flame", "alignment": 0}));
    assert_eq!(json!([ada["round"], ada["active"], ada["over"], ada["winners"]]), json!([1, 0, false, []]));
    assert_eq!(ada["pieces"][0]["spells"], json!(["true_sight", "fireball", "call_wolf"]));
    assert_eq!(bo["pieces"][2]["illusion"], true);
    assert_eq!([ada.get("seed"), ada["pieces"][2].get("illusion"), bo["pieces"][0].get("spells")], [None; 3]);
    assert_eq!(replies[2], replies[0]);
}

#[test]
fn another_sides_secrets_and_the_seed_change_no_reply() {
    let mut other = scenario();
    other["seed"] = 8.into();
    other["pieces"][1]["spells"] = json!(["lightning"]);
    other["pieces"][2]["illusion"] = false.into();
    let true_sight = json!({"do": "cast", "from": [0, 0], "spell": "true_sight", "to": [4, 1]});
    let requests = [view(0), json!({"do": "legal"}), json!({"do": "odds", "command": true_sight})];
    let replies = play(scenario(), "", &requests);
    assert!(replies.iter().all(|reply| reply["ok"] == true));
    assert_eq!(replies, play(other, "", &requests));
}

#[test]
fn commands_act_for_the_side_whose_turn_it_is() {
    let replies = play(
        scenario(),
        "",
        &[
            json!({"do": "cast", "from": [0, 0], "spell": "call_wolf", "to": [1, 1], "illusion": true}),
            json!({"do": "end_turn"}),
            json!({"do": "move", "from": [6, 2], "to": [5, 2]}),
            view(0),
        ],
    );
    assert_eq!(replies[1]["events"], json!([{"event": "turn", "side": 1, "round": 1}]));
    let pieces = &replies[3]["view"]["pieces"];
    assert_eq!(
        json!([pieces[1]["at"], pieces[3]["creature"], pieces[3]["illusion"]]),
        json!([[5, 2], "wolf", true])
    );
}

#[test]
fn odds_are_attack_against_defence() {
    let mut scenario = scenario();
    scenario["pieces"][0]["attack"] = 3.into();
    scenario["pieces"][1] = json!({"creature": "wizard", "side": 1, "at": [1, 0], "defence": 9});
    let odds = json!({"do": "odds", "command": {"do": "attack", "from": [0, 0], "to": [1, 0]}});
    assert_eq!(play(scenario, "", &[odds]), [json!({"ok": true, "chance": 0.25})]);
}

#[test]
fn every_listed_command_is_understood() {
    let listed = play(scenario(), "", &[json!({"do": "legal"})]).remove(0);
    let commands = listed["commands"].as_array().unwrap();
    let odds: Vec<Value> = commands.iter().map(|command| json!({"do": "odds", "command": command})).collect();
    assert!(commands.len() > 10);
    assert!(play(scenario(), "", &odds).iter().all(|reply| reply["chance"].is_number()));
}

#[test]
fn a_bad_line_gets_one_reply_and_changes_nothing() {
    let (long, deep) = (vec![b'x'; 3 << 20], vec![b'['; 5000]);
    let lines: [(&[u8], &str); 16] = [
        (b"", "empty"),
        (b"end_turn", "not valid JSON"),
        (br#"{"do":"end_turn",}"#, "not valid JSON"),
        (br#"{"do":"end_turn"} {"do":"end_turn"}"#, "not valid JSON"),
        (b"\xff\xfe\0", "UTF-8"),
        (&long, "longer than 1 MB"),
        (&deep, "not valid JSON"),
        (b"[1]", "an object with \"do\""),
        (br#"{"do":"legl"}"#, "did you mean \"legal\"?"),
        (br#"{"do":"move","from":[0,0]}"#, "needs the field \"to\""),
        (br#"{"do":"move","from":[0,0],"to":[-32768,32767]}"#, "outside the arena"),
        (br#"{"do":"move","from":[0,0],"to":[1e99,0]}"#, "whole number"),
        (br#"{"do":"move","from":[6,2],"to":[5,2]}"#, "another side's"),
        (br#"{"do":"cast","from":[0,0],"spell":"firebal"}"#, "did you mean \"fireball\"?"),
        (br#"{"do":"view","side":2}"#, "no side 2"),
        (br#"{"do":"ai","level":"human"}"#, "computer level"),
    ];
    let turn = format!("{}\r\n{}", random_turn(), view(0));
    let input = lines.iter().map(|(line, _)| *line).chain([turn.as_bytes()]).collect::<Vec<_>>().join(&b'\n');
    let replies = parse_lines(
        &Sandbox::new().write("s.json", scenario()).feed("engine --scenario s.json", &input).ok(),
    );
    for ((_, words), reply) in lines.iter().zip(&replies) {
        assert!(reply["ok"] == false && reply["error"].as_str().unwrap().contains(words), "{words}: {reply}");
    }
    assert_eq!(replies[lines.len()..], play(scenario(), "", &[random_turn(), view(0)]));
}

#[test]
fn the_computers_commands_replay_to_the_same_end() {
    let sandbox = Sandbox::new();
    let requests = [vec![random_turn(); 90], vec![view(0)]].concat();
    let replies = sandbox.engine("--size small --seed 3", &requests);
    assert_eq!(replies[89], json!({"ok": false, "error": "the match is over"}));
    assert_eq!(replies[90]["view"]["over"], true);
    let commands = replies.iter().filter_map(|reply| reply["commands"].as_array()).flatten().cloned();
    let again = sandbox.engine("--size small --seed 3", &commands.chain([view(0)]).collect::<Vec<_>>());
    assert_eq!(again.last(), replies.last());
}

#[test]
fn options_shape_a_generated_match() {
    let usual = first_view("", 0);
    assert_eq!(usual, first_view("--seed 0 --size medium --players 2 --combat classic", 0));
    assert_ne!(usual["map"], first_view("--seed 1", 0)["map"]);
    assert!(
        first_view("--size huge", 0)["map"].as_array().unwrap().len()
            > usual["map"].as_array().unwrap().len()
    );
    assert_eq!(first_view("--players 4", 3)["sides"].as_array().unwrap().len(), 4);
    assert!(has_orbs(&usual) && !has_orbs(&first_view("--no-orbs", 0)));
    assert_ne!(usual["pieces"][0]["spells"], first_view("", 1)["pieces"][1]["spells"]);
    assert_eq!(usual["pieces"][0]["spells"], first_view("--equal", 1)["pieces"][1]["spells"]);
}

#[test]
fn a_place_lays_out_a_generated_arena_and_only_dresses_a_scenario() {
    let (usual, snow) = (first_view("", 0), first_view("--place Snow", 0));
    assert_eq!((&usual["place"], &snow["place"]), (&Value::Null, &json!("snow")));
    assert_ne!(usual["map"], snow["map"]);
    assert!(first_view("--place any", 0)["place"].is_string());
    let dressed = &play(scenario(), "--place snow", &[view(0)])[0]["view"];
    assert_eq!((&dressed["place"], &dressed["map"]), (&json!("snow"), &scenario()["map"]));
    let sandbox = Sandbox::new();
    sandbox.run("engine --place snoe").fails(2, "did you mean \"snow\"?");
    assert_eq!(sandbox.run("list places").ok(), "dungeon\nglade\nheath\nsnow\ntemple\nvolcano\n");
}

#[test]
fn a_flag_overrides_the_scenario() {
    let bo = &play(scenario(), "--no-orbs --equal", &[view(1)])[0]["view"];
    assert!(!has_orbs(bo));
    assert_eq!(bo["pieces"][1]["spells"], json!(["true_sight", "fireball", "call_wolf"]));
    let turns = |options| play(scenario(), options, &vec![random_turn(); 4]);
    assert_eq!(turns(""), turns("--seed 7"));
    assert_ne!(turns(""), turns("--seed 8"));
}

#[test]
fn the_flag_chooses_the_style_and_a_duel_takes_aims_and_guards() {
    let mut scenario = scenario();
    scenario["combat"] = "wounds".into();
    scenario["pieces"][1] = json!({"creature": "wizard", "side": 1, "at": [1, 0], "health": 9});
    let blow = json!({"do": "attack", "from": [0, 0], "to": [1, 0], "aim": {"at": "lower"}});
    let requests = [json!({"do": "odds", "command": blow}), json!({"do": "guard", "from": [0, 0]}), view(1)];
    let replies = play(scenario.clone(), "--combat duel", &requests);
    assert_eq!([&replies[0]["chance"], &replies[0]["kills"]], [1., 1.]);
    let seen = &replies[2]["view"];
    assert_eq!([&seen["combat"], &seen["pieces"][0]["guard"]], ["duel", "upper"]);
    assert_eq!(play(scenario, "", &requests)[1]["error"], "this style of combat has no aiming or guarding");
}
