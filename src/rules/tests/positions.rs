//! Scenarios on the way in, and views on the way out.

use super::kit::{drawn, pinned};
use crate::content::{ArenaSize, Scenario};
use crate::rules::Game;
use serde_json::{Value, json};

/// Two wizards on `. . # M .`, with `changes` to the scenario and `more` pieces.
fn start(changes: Value, more: Value) -> Result<Game, String> {
    let mut scenario = json!({
        "map": ["..#M."],
        "sides": [{}, {}],
        "pieces": [{"creature": "wizard", "side": 0, "at": [0, 0]}, {"creature": "wizard", "side": 1, "at": [4, 0]}],
    });
    scenario.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    scenario["pieces"].as_array_mut().unwrap().extend(more.as_array().unwrap().clone());
    let scenario: Scenario = pinned().read("the scenario", &scenario).unwrap();
    Game::new(pinned(), &scenario.position).map_err(|flaw| flaw.to_string())
}

#[test]
fn a_scenarios_pieces_start_ready_and_hold_the_listed_spells_besides_what_their_kind_knows() {
    let game = drawn("0 A b 1", "0: +wall +true_sight; A: witch +rain; b: grunt");
    assert_eq!([game.hand('0'), game.hand('A')], [["true_sight", "wall"], ["lightning", "rain"]]);
    assert_eq!(game.hand('1'), ["true_sight"]);
    assert!(game.board().pieces().iter().all(|piece| !piece.has_moved()));
}

#[test]
fn a_scenarios_arena_closes_only_if_it_says_so() {
    let closes_at = |changes| start(changes, json!([])).unwrap().board().closes_at();
    assert_eq!(closes_at(json!({})), None);
    assert_eq!(closes_at(json!({"closes_at": 3})), Some(3));
    let usual = pinned().tuning.arena(ArenaSize::Small, 2).closes_at;
    assert_eq!(closes_at(json!({"closes": true})), Some(usual.into()));
}

#[test]
fn a_flawed_scenario_is_refused_with_the_cause() {
    let feature = |kind, x| json!({"kind": kind, "side": 0, "at": [x, 0]});
    for (changes, cause) in [
        (json!({"map": [".....", "..."]}), "row 1 of the map has 3 squares, but the first has 5"),
        (json!({"map": [".é..."]}), "the map has 'é' at [1, 0]"),
        (json!({"map": ["...."]}), "the piece at [4, 0] is outside the map"),
        (json!({"fallen": 1}), "the piece at [0, 0] is outside the map"),
        (json!({"active": 2}), "there is no side 2"),
        (json!({"over": true, "winners": [7]}), "there is no side 7"),
        (json!({"sides": [{}, {}, {}]}), "side 2 has 0 wizards"),
        (json!({"sides": [{}, {"out": true}]}), "side 1 is out"),
        (json!({"sides": [{"team": 1}, {"team": 1}]}), "all the sides are on one team"),
        (json!({"features": [feature("tree", 9)]}), "the tree at [9, 0] is outside the map"),
        (json!({"features": [feature("tree", 2)]}), "the tree at [2, 0] cannot share its square with a wall"),
        (
            json!({"features": [feature("orb", 3)]}),
            "the orb at [3, 0] cannot share its square with a mirkwood",
        ),
        (json!({"features": [feature("tree", 1), feature("orb", 1)]}), "cannot share its square with a tree"),
        (
            json!({"features": [{"kind": "shade", "side": 0, "at": [0, 0], "creature": "grunt"}]}),
            "with a shade",
        ),
        (
            json!({"features": [{"kind": "shade", "side": 0, "at": [1, 0], "creature": "wizard"}]}),
            "or a shade",
        ),
    ] {
        let flaw = start(changes, json!([])).map(drop).unwrap_err();
        assert!(flaw.contains(cause), "{flaw}");
    }
}

#[test]
fn a_misplaced_piece_is_refused_with_the_cause() {
    for (piece, cause) in [
        (json!({"creature": "grunt", "side": 0, "at": [0, 0]}), "with another piece"),
        (json!({"creature": "grunt", "side": 0, "at": [2, 0]}), "with a wall"),
        (json!({"creature": "grunt", "side": 0, "at": [3, 0]}), "with a mirkwood"),
        (json!({"creature": "grunt", "side": 2, "at": [1, 0]}), "there is no side 2"),
        (json!({"creature": "grunt", "side": 0, "at": [1, 0]}), "an orb, which only a wizard can enter"),
        (json!({"creature": "wizard", "side": 0, "at": [1, 0]}), "side 0 has 2 wizards"),
        (json!({"creature": "wizard", "side": 0, "at": [1, 0], "illusion": true}), "cannot be an illusion"),
    ] {
        let orb = json!({"features": [{"kind": "orb", "side": 0, "at": [1, 0]}]});
        let flaw = start(orb, json!([piece])).map(drop).unwrap_err();
        assert!(flaw.contains(cause), "{flaw}");
    }
}

#[test]
fn a_view_has_a_scenarios_shape_with_present_numbers_and_only_its_own_secrets() {
    let mut game = drawn("0 x , b 1", "0: orb +wall; b: hawk illusion +rain");
    game.play("0 walks to x");
    let view = pinned().write(&game.view(0).position());
    assert_eq!([&view["round"], &view["active"]], [1, 0]);
    assert_eq!(
        [&view["map"], &view["over"], &view["winners"]],
        [&json!(["..,.."]), &json!(false), &json!([])]
    );
    assert_eq!(view["features"], json!([{"kind": "orb", "side": 0, "at": [0, 0]}]));
    assert_eq!(view.get("seed"), None);
    let (own, other) = (&view["pieces"][0], &view["pieces"][1]);
    assert_eq!([&own["spells"], &own["illusion"]], [&json!(["true_sight", "wall"]), &json!(false)]);
    assert_eq!(own["moves"], 1);
    assert_eq!(
        *other,
        json!({"creature": "hawk", "side": 1, "at": [3, 0], "attack": 3, "defence": 3, "moves": 4,
               "full_moves": 4, "traits": ["flying"], "magical": true})
    );
}

#[test]
fn commands_have_the_protocols_shapes() {
    let game = drawn("0 x 1", "");
    for (order, shape) in [
        ("0 walks to x", json!({"do": "move", "from": [0, 0], "to": [1, 0]})),
        ("0 flies to x", json!({"do": "fly", "from": [0, 0], "to": [1, 0]})),
        ("0 casts virtue", json!({"do": "cast", "from": [0, 0], "spell": "virtue"})),
        (
            "0 casts gift at 1 as illusion giving clone placing x",
            json!({"do": "cast", "from": [0, 0], "spell": "gift", "to": [2, 0], "illusion": true,
                   "gift": "clone", "place": [1, 0]}),
        ),
        ("end turn", json!({"do": "end_turn"})),
    ] {
        assert_eq!(pinned().write(&game.command(order)), shape);
        assert_eq!(pinned().read("the command", &shape), Ok(game.command(order)));
    }
}
