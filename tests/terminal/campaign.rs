//! Campaigns from the command line.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

/// With the released campaign as the mod `fens`.
fn sandbox() -> Sandbox {
    let (sandbox, root) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mods/0.2/5_story"));
    for name in ["campaigns/fens", "rivals/reed", "missions/dyke", "missions/sluice", "missions/weir"] {
        sandbox.write(
            &format!("fens/{name}.json"),
            std::fs::read_to_string(format!("{root}/{name}.json")).unwrap(),
        );
    }
    sandbox
}

#[test]
fn each_mission_is_simulated_in_order_and_its_first_win_replays() {
    let sandbox = sandbox();
    let out =
        sandbox.run("simulate --mod fens --campaign fens --seats adept --games 4 --wins won --json").ok();
    let report: Value = serde_json::from_str(&out).unwrap();
    let missions = report["missions"].as_array().unwrap();
    assert_eq!(json!(Vec::from_iter(missions.iter().map(|it| &it["id"]))), json!(["dyke", "sluice", "weir"]));
    assert!(missions.iter().all(|it| it["games"] == 4 && it["stars"] == it["wins"].as_f64().unwrap() / 4.));
    assert!(sandbox.run("replay --verify won/weir.json").ok().contains("Aldric wins"));
    let one = sandbox
        .run("simulate --mod fens --campaign fens --seats adept --games 1 --mission weir --difficulty wet")
        .ok();
    assert!(one.starts_with("1 mission of fens (wet)") && !one.contains("dyke"), "{one}");
}

#[test]
fn what_there_is_is_listed_and_a_wrong_name_is_refused_with_advice() {
    let sandbox = sandbox();
    for (kind, id) in [("campaigns", "fens"), ("missions", "sluice"), ("rivals", "reed")] {
        assert!(sandbox.run(&format!("list {kind} --mod fens")).ok().lines().any(|line| line == id));
    }
    let maps = sandbox.run("list maps --mod fens").ok();
    assert!(!maps.is_empty() && maps == sandbox.run("list maps").ok());
    let simulate = |rest: &str| sandbox.run(&format!("simulate --mod fens --seats adept --campaign {rest}"));
    simulate("fen").fails(2, "did you mean \"fens\"?");
    simulate("fens --mission wier").fails(2, "did you mean \"weir\"?");
    simulate("fens --difficulty moist").fails(2, "expected one of: dry, wet");
    sandbox.run("--mod fens --mission wier").fails(2, "did you mean \"weir\"?");
}

#[test]
fn a_map_is_simulated_by_its_id_and_a_mods_comes_before_the_games() {
    let sandbox = Sandbox::new();
    let line = "simulate --map caldera --seats rush,rush,rush --games 1";
    sandbox.run(line).ok();
    sandbox.write("mine/scenarios/caldera.json", crate::sandbox::scenario());
    sandbox.run(&format!("{line} --mod mine")).fails(2, "cannot seat 3 players");
}
