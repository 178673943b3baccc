//! `arena scores` and `arena simulate --gauntlet`.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

#[test]
fn the_scoreboards_are_printed_or_said_to_be_empty() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("scores").ok(), "The Gauntlet scoreboard is empty.\n");
    assert!(!sandbox.path("home").exists());
    let out = sandbox.write("home/scores.json", include_str!("../gauntlet/scores_1.json")).run("scores").ok();
    let rows: Vec<String> =
        out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        [&rows[0], &rows[2]],
        ["Standard runs, by the old rules", "1 31,250 14 8 20261224 2026-12-24 Morwen (necromancer)"]
    );
    assert_eq!(
        [&rows[5], &rows[7]],
        ["Custom runs, by the old rules", "1 2,040 20–27 3 404 2026-12-22 Tamsin (druid, gentle, mods)"]
    );
}

#[test]
fn todays_boards_come_first_and_mark_the_runs_that_won() {
    let out = Sandbox::new()
        .write("home/scores.json", include_str!("../gauntlet/scores_2.json"))
        .run("scores")
        .ok();
    assert!(
        out.starts_with("Standard runs\n") && out.contains("Tamsin (won)\n\nStandard runs, by the old"),
        "{out}"
    );
}

#[test]
fn a_simulation_reports_bosses_perils_escorts_and_relics() {
    let sandbox = Sandbox::new();
    let simulate = |options| -> Value {
        let line =
            format!("simulate --gauntlet --seats random --games 2 --wave 5 --until 6 --json {options}");
        serde_json::from_str(&sandbox.run(&line).ok()).unwrap()
    };
    let played = |report: &Value| {
        let shares = |table: &str| report[table].as_object().unwrap().values();
        ["bosses", "perils"].map(|table| shares(table).map(|it| it["played"].as_u64().unwrap()).sum::<u64>())
    };
    let daring = simulate("--perils always --relics halo,die");
    assert_eq!((played(&daring), &daring["escorts"]["trickster"]["played"]), ([2, 2], &json!(2)));
    assert!(daring["relics"]["p10"].as_u64() >= Some(2) && daring["won"] == 0);
    assert_eq!([played(&simulate("--perils never")), played(&simulate("--old-rules"))], [[2, 0], [0, 0]]);
}

#[test]
fn damaged_scores_are_set_aside_with_a_warning() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("home/scores.json", "{").run("scores");
    assert!(run.err.contains("kept as scores.json.aside1"), "{}", run.err);
    assert!(run.ok().contains("empty"));
    assert_eq!(std::fs::read_to_string(sandbox.path("home/scores.json.aside1")).unwrap(), "{");
}

#[test]
fn whole_runs_are_simulated_alike_on_any_number_of_threads_and_under_a_mod() {
    let sandbox = Sandbox::new();
    sandbox.write("gauntlet.json", json!({"reserves": {"wizards": 2}}));
    let simulate = |threads| {
        let line = format!(
            "simulate --gauntlet --seats random --games 3 --wave 30 --json --mod gauntlet.json --threads {threads}"
        );
        let report: Value = serde_json::from_str(&sandbox.run(&line).ok()).unwrap();
        (report["last_wave"]["max"].clone(), report["waves"][0]["played"].clone(), report["score"].clone())
    };
    let (last_wave, played, score) = simulate(1);
    assert_eq!((&last_wave, &played), (&json!(31), &json!(3)));
    assert_eq!(simulate(2), (last_wave, played, score));
    assert!(!sandbox.path("home").exists());
}

#[test]
fn options_that_do_not_suit_the_gauntlet_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate --gauntlet --seats adept,adept").fails(2, "one level");
    for option in
        ["--size huge", "--combat duel", "--equal", "--no-orbs", "--wrap", "--crystals", "--scenario s"]
    {
        sandbox.run(&format!("simulate --gauntlet --seats adept {option}")).fails(2, "cannot be used with");
    }
    sandbox.run("simulate --gauntlet --seats adept --kinds druud").fails(2, "did you mean \"druid\"");
    sandbox.run("simulate --gauntlet --seats adept --relics hallo").fails(2, "did you mean \"halo\"");
    sandbox.run("simulate --gauntlet --seats adept --wave 9 --until 8").fails(2, "--until");
    sandbox.run("simulate --gauntlet --seats adept --wave 100").fails(2, "1..=99");
    sandbox.run("simulate --seats adept,adept --gentle").fails(2, "--gauntlet");
}
