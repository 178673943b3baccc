//! `simulate`: its rotation, its report and its limits.

use crate::sandbox::{Sandbox, scenario};
use serde_json::{Value, json};

fn report(sandbox: &Sandbox, options: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("simulate --json {options}")).ok()).unwrap()
}

fn untimed(mut report: Value) -> Value {
    (report["seconds"], report["turn_ms"]) = (Value::Null, Value::Null);
    report
}

#[test]
fn the_adept_beats_random_from_either_seat_before_the_arena_closes() {
    let report = report(&Sandbox::new(), "--seats random,adept --games 20 --seed 3");
    assert_eq!([&report["wins"], &report["wins_by_seat"]], [&json!([0, 20]), &json!([10, 10])]);
    assert_eq!([&report["games"], &report["draws"], &report["closing"]], [20, 0, 0]);
    assert!(report["listed"].as_u64() > report["commands"].as_u64());
    assert!(report["turn_ms"][1]["p95"].is_number() && report["seconds"].is_number());
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let sandbox = Sandbox::new();
    let run =
        |options| untimed(report(&sandbox, &format!("--seats adept,random,random --games 4 {options}")));
    let alone = run("--seed 5 --threads 1");
    assert_eq!(alone, run("--seed 5 --threads 3"));
    assert_ne!(alone["casts"], run("--seed 6")["casts"]);
}

#[test]
fn a_match_that_cannot_end_is_a_draw_at_the_round_limit() {
    let (sandbox, mut apart) = (Sandbox::new(), scenario());
    apart["map"] = json!(["..#....", "..#....", "..#...."]);
    apart["pieces"][0]["spells"] = json!([]);
    sandbox.write("apart.json", apart);
    let report = report(&sandbox, "--seats adept,adept --games 2 --scenario apart.json --max-rounds 30");
    assert_eq!([&report["draws"], &report["cut_short"], &report["rounds"]["max"]], [2, 2, 30]);
    assert_eq!([&report["listed"], &report["casts"]["call_wolf"]], [0, 0]);
}

#[test]
fn the_plain_report_names_the_levels_and_draws_no_bar_into_a_pipe() {
    let run = Sandbox::new().run("simulate --seats adept,random --games 2");
    assert_eq!(run.err, "");
    assert!(run.ok().lines().any(|line| line.starts_with("Won by adept") && line.contains("100.0%")));
}

#[test]
fn the_balance_report_accounts_for_every_side() {
    let report =
        report(&Sandbox::new(), "--seats rush,illusionist,turtle --games 6 --seed 2 --max-rounds 12");
    let balance = &report["balance"];
    assert_eq!(report["seats"], json!(["rush", "illusionist", "turtle"]));
    for seat in 0..3 {
        assert_eq!(balance["seats"][seat]["count"], report["wins_by_seat"][seat]);
        assert_eq!(balance["entrants"][seat]["count"], report["wins"][seat]);
    }
    let kinds = balance["kinds"].as_object().unwrap().values();
    assert_eq!(kinds.map(|kind| kind["of"].as_u64().unwrap()).sum::<u64>(), 18);
    let wolf = &balance["spells"]["call_wolf"];
    assert_eq!(wolf["casts"], report["casts"]["call_wolf"]);
    assert!(wolf["effect"]["low"].as_f64() < wolf["effect"]["high"].as_f64());
}

#[test]
fn bad_options_are_named() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --seats adept").fails(2, "2 to 4 levels");
    sandbox.run("simulate --seats adept,adept,adept,adept,adept").fails(2, "not 5");
    sandbox
        .run("simulate --seats adept,human")
        .fails(2, "random, apprentice, adept, archmage, grandmaster, rush");
    sandbox.run("simulate --seats adept,random --games 0").fails(2, "--games");
    sandbox.run("simulate --seats adept,random --threads 0").fails(2, "--threads");
}

#[test]
fn every_kind_of_wizard_gets_the_same_number_of_matches_even_when_they_outnumber_the_seats() {
    let sandbox = Sandbox::new();
    let report =
        report(&sandbox, "--seats rush,rush --kinds wizard,druid,crusader --games 12 --max-rounds 1");
    assert_eq!(["wizard", "druid", "crusader"].map(|kind| &report["balance"]["kinds"][kind]["of"]), [8; 3]);
    sandbox.run("simulate --seats rush,rush --kinds druid").fails(2, "a kind for each of the 2 sides");
    sandbox.run("engine --kinds wizard,druid,crusader").fails(2, "more kinds than the 2 sides");
}

#[test]
fn the_report_says_how_matches_end_and_when_the_first_blow_falls() {
    let sandbox = Sandbox::new();
    // The wolf needs a round to arrive and another to strike, and it cannot miss.
    let hunt = json!({"map": ["........."], "sides": [{}, {}], "pieces": [
        {"creature": "wizard", "side": 0, "at": [0, 0]}, {"creature": "wolf", "side": 0, "at": [1, 0]},
        {"creature": "wizard", "side": 1, "at": [8, 0], "defence": 0, "whole_hand": true}]});
    sandbox.write("rules.json", json!({"combat": {"most_chance": 100}})).write("hunt.json", &hunt);
    let hunted =
        report(&sandbox, "--seats illusionist,turtle --games 1 --scenario hunt.json --mod rules.json");
    assert_eq!([&hunted["first_blow"]["median"], &hunted["endings"]["blow"]["count"]], [2, 1]);

    // Two wizards wait behind a wall, with no room for a Call.
    let wait = json!({"map": [".#."], "closes_at": 3, "sides": [{}, {}], "pieces": [
        {"creature": "wizard", "side": 0, "at": [0, 0]}, {"creature": "wizard", "side": 1, "at": [2, 0]}]});
    let fallen =
        report(sandbox.write("wait.json", wait), "--seats turtle,turtle --games 2 --scenario wait.json");
    assert_eq!([&fallen["first_blow"]["median"], &fallen["endings"]["fall"]["count"]], [4, 2]);
}

#[test]
fn paired_matches_deal_each_entrant_the_same_hands() {
    let report = report(&Sandbox::new(), "--seats rush,rush --games 9 --paired");
    assert_eq!([&report["games"], &report["wins"]], [&json!(10), &json!([5, 5])]);
}

#[test]
fn a_sequential_test_stops_when_it_is_sure_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let run = |options| untimed(report(&sandbox, &format!("--sequential 50,70 --games 1000 {options}")));
    let better = run("--seats rush,random --threads 1");
    assert!(better["sequential"]["verdict"] == "high" && better["games"].as_u64() < Some(60), "{better}");
    assert_eq!(better, run("--seats rush,random --threads 3"));
    assert_eq!(run("--seats random,rush")["sequential"]["verdict"], "low");
    sandbox.run("simulate --seats rush,rush,rush --sequential 50,55").fails(2, "just two");
    sandbox.run("simulate --seats rush,rush --sequential 55,50").fails(2, "the lower first");
}

/// The matches are seeded, so this cannot fail by luck; it fails when a change to the game closes a gap.
#[test]
fn each_level_beats_the_one_below() {
    for seats in ["apprentice,random", "adept,apprentice", "archmage,adept", "grandmaster,archmage"] {
        let report =
            report(&Sandbox::new(), &format!("--seats {seats} --sequential 50,56 --games 1000 --seed 4"));
        assert_eq!(report["sequential"]["verdict"], "high", "{seats}: {}", report["sequential"]);
    }
}

#[test]
fn a_file_of_weights_plays_as_its_numbers_say_and_its_mistakes_are_named() {
    let sandbox = Sandbox::new();
    sandbox
        .write("same.json", "{}")
        .write("honest.json", json!({"bluffs": "never", "classic": {"suspicion": 0}}));
    let run = |seats| report(&sandbox, &format!("--seats {seats} --games 2"));
    assert_eq!(run("same.json,adept")["casts"], run("adept,adept")["casts"]);
    let honest = run("honest.json,honest.json");
    assert!(honest["calls"].as_u64() > Some(0) && honest["illusions"] == 0);
    assert!(honest["casts"]["true_sight"].is_null() && run("adept,adept")["casts"]["true_sight"].is_number());
    for (classic, words) in
        [(json!({"cuation": 1}), "did you mean \"caution\""), (json!({"oversight": 2}), "from 0 to 1")]
    {
        sandbox
            .write("bad.json", json!({"classic": classic}))
            .run("simulate --seats bad.json,adept")
            .fails(1, words);
    }
    sandbox.run("simulate --seats none.json,adept").fails(1, "none.json: cannot be read");
}

#[test]
fn tuning_mends_a_bad_weight_and_leaves_those_that_are_held_or_off() {
    let sandbox = Sandbox::new();
    sandbox.write("absent.json", json!({"classic": {"oversight": 0.7}}));
    let start: Value = serde_json::from_str(include_str!("../../src/ai/levels/adept.json")).unwrap();
    let names = start["classic"].as_object().unwrap().keys().map(String::as_str);
    let held = names.filter(|name| !["oversight", "look_ahead"].contains(name)).collect::<Vec<_>>().join(",");
    let text =
        sandbox.run(&format!("tune absent.json --games 128 --step 30 --size small --hold {held}")).ok();
    let tuned: Value = serde_json::from_str(&text).unwrap();
    assert!(tuned["classic"]["oversight"].as_f64() < Some(0.5), "{text}");
    assert_eq!(
        [&tuned["classic"]["caution"], &tuned["classic"]["look_ahead"]],
        [&start["classic"]["caution"], &json!(0.)]
    );
    sandbox.write("tuned.json", text).run("simulate --seats tuned.json,random --games 1").ok();
    sandbox.run("tune rush").fails(2, "no weights");
    sandbox.run("tune adept --hold cuation").fails(2, "did you mean \"caution\"");
}

#[test]
fn training_gives_the_same_network_on_any_threads_and_it_can_play() {
    let sandbox = Sandbox::new();
    let train = |file: &str, options: &str| {
        sandbox.run(&format!("train {file} --against apprentice --games 3 --rate 10000 {options}")).ok();
        std::fs::read(sandbox.path(file)).unwrap()
    };
    let first = train("one.net", "--threads 1");
    assert!(first == train("three.net", "--threads 3") && first != train("more.net", "--from one.net"));
    sandbox.run("simulate --seats one.net,random --games 1 --max-rounds 2").ok();
    sandbox.run("train one.net").fails(1, "one.net: cannot be written");
    sandbox.run("train new.net --against rush").fails(2, "no weights");
    sandbox.write("cut.net", "").run("simulate --seats cut.net,adept").fails(1, "cut.net: not a network");
}
