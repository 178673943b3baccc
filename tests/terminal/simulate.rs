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
    sandbox.run("simulate --seats adept,human").fails(2, "random, apprentice, adept, archmage, rush");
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
