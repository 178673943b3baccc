//! New things, patches, `extends` and derived Calls.

use super::{NEWT, folder, load, shown};
use crate::content::{Content, Drawing};
use serde_json::{Value, json};

fn shipped(id: &str) -> Value {
    shown(&Content::load(&[]).unwrap().ruleset, id)
}

#[test]
fn one_creature_file_puts_a_creature_and_its_call_in_the_game() {
    let hound = r#"{"name": "Cinder Hound", "description": "Runs hot.", "attack": 4, "defence": 5, "moves": 3,
        "alignment": -1, "difficulty": 4, "traits": ["fireproof"], "resists": ["fire"],
        "missile": {"kind": "fireball", "attack": 3, "range": 4}, "spells": ["wildfire"]}"#;
    let ruleset = load(&[("monsters/cinder_hound.json", hound)]).ruleset;
    let hound = shown(&ruleset, "cinder_hound");
    assert_eq!(hound["missile"], json!({"kind": "fireball", "damage": "fire", "attack": 3, "range": 4}));
    assert_eq!(hound["spells"], json!(["wildfire"]));
    assert_eq!(
        shown(&ruleset, "call_cinder_hound"),
        json!({"id": "call_cinder_hound", "name": "Call Cinder Hound", "description": "Runs hot.",
               "difficulty": 4, "alignment": -1, "frequency": 10, "reusable": false,
               "target": {"kind": "beside"}, "effects": [{"do": "summon", "creature": "cinder_hound"}]})
    );
}

#[test]
fn the_id_defaults_to_the_files_name_alignment_to_0_and_difficulty_to_a_guess_from_strength() {
    let titan = r#"{"id": "titan", "name": "Titan", "attack": 20, "defence": 20, "moves": 5}"#;
    let ruleset = load(&[("monsters/Pond Newt.json", NEWT), ("monsters/big.json", titan)]).ruleset;
    let newt = shown(&ruleset, "pond_newt");
    assert_eq!([&newt["alignment"], &newt["difficulty"], &shown(&ruleset, "titan")["difficulty"]], [0, 1, 9]);
    assert_eq!(ruleset.creature_named("big"), None);
}

#[test]
fn a_creature_that_is_not_callable_has_no_call() {
    assert_eq!(
        load(&[("monsters/wolf.json", r#"{"callable": false}"#)]).ruleset.spell_named("call_wolf"),
        None
    );
}

#[test]
fn a_file_whose_id_exists_changes_only_the_fields_that_it_gives() {
    let content = load(&[
        ("monsters/archer.json", r#"{"attack": 50, "missile": {"range": 20}}"#),
        ("spells/smite.json", r#"{"target": {"range": 20}}"#),
        ("rules.json", r#"{"terrain": {"tree_defence": 50}}"#),
    ]);
    let (mut archer, mut smite) = (shipped("archer"), shipped("smite"));
    (archer["attack"], smite["target"]["range"]) = (json!(50), json!(20));
    archer["missile"]["range"] = json!(20);
    assert_eq!([shown(&content.ruleset, "archer"), shown(&content.ruleset, "smite")], [archer, smite]);
    let mut tuning = Content::load(&[]).unwrap().ruleset.tuning.clone();
    tuning.terrain.tree_defence = 50;
    assert_eq!(content.ruleset.tuning, tuning);
}

#[test]
fn a_patch_replaces_a_list_and_null_takes_a_field_away() {
    let ruleset = load(&[("monsters/phoenix.json", r#"{"traits": ["undead"], "missile": null}"#)]).ruleset;
    let phoenix = shown(&ruleset, "phoenix");
    assert_eq!((&phoenix["traits"], phoenix.get("missile")), (&json!(["undead"]), None));
}

#[test]
fn a_call_follows_its_creature_and_can_be_patched_itself() {
    let content = load(&[
        ("monsters/wolf.json", r#"{"name": "Warg", "difficulty": 7, "alignment": -3}"#),
        ("spells/call_wolf.json", r#"{"frequency": 99, "alignment": 1}"#),
    ]);
    let call = shown(&content.ruleset, "call_wolf");
    assert_eq!(call["name"], "Call Warg");
    assert_eq!([&call["difficulty"], &call["frequency"], &call["alignment"]], [7, 99, 1]);
}

#[test]
fn extends_starts_from_another_creature_as_patched_whatever_the_order_of_files() {
    let content = load(&[
        ("monsters/alpha.json", r#"{"extends": "warg", "name": "Alpha", "moves": 9}"#),
        ("monsters/warg.json", r#"{"id": "warg", "extends": "wolf", "name": "Warg", "attack": 40}"#),
        ("monsters/wolf.json", r#"{"defence": 30}"#),
    ]);
    let alpha = shown(&content.ruleset, "alpha");
    assert_eq!([&alpha["attack"], &alpha["defence"], &alpha["moves"]], [40, 30, 9]);
    assert_eq!([&alpha["id"], &shown(&content.ruleset, "call_alpha")["name"]], ["alpha", "Call Alpha"]);
    assert_eq!(shown(&content.ruleset, "wolf")["attack"], shipped("wolf")["attack"]);
}

#[test]
fn later_mods_lie_over_earlier_ones_and_may_be_named_by_them() {
    let first = folder(&[("monsters/wolf.json", r#"{"attack": 11, "defence": 11, "spells": "call_newt"}"#)]);
    let second = folder(&[("monsters/wolf.json", r#"{"attack": 22}"#), ("monsters/newt.json", NEWT)]);
    let wolf = shown(&Content::load(&[first.path().into(), second.path().into()]).unwrap().ruleset, "wolf");
    assert_eq!(
        [&wolf["attack"], &wolf["defence"], &wolf["spells"]],
        [&json!(22), &json!(11), &json!(["call_newt"])]
    );
}

#[test]
fn a_mod_may_be_one_file_which_is_known_by_its_fields_or_its_id() {
    let zap =
        r#"{"name": "Zap", "target": {"kind": "offensive"}, "effects": [{"do": "strike", "attack": 1}]}"#;
    let patch = r#"{"difficulty": 9}"#;
    let files = [("newt.json", NEWT), ("zap.json", zap), ("smite.json", patch), ("call_orc.json", patch)];
    let folder = folder(&files);
    let ruleset = Content::load(&files.map(|(name, _)| folder.path().join(name))).unwrap().ruleset;
    assert!(ruleset.creature_named("newt").is_some() && ruleset.spell_named("zap").is_some());
    assert_eq!([&shown(&ruleset, "smite")["difficulty"], &shown(&ruleset, "call_orc")["difficulty"]], [9, 9]);
}

#[test]
fn a_mods_scenarios_and_sprites_are_gathered_and_notes_and_editors_droppings_ignored() {
    let duel = r#"{"map": [".."], "sides": [{}, {"seat": "adept"}], "pieces": [{"creature": "newt", "side": 0, "at": [0, 0]}]}"#;
    let content = load(&[
        ("monsters/pond/newt.json", NEWT),
        ("scenarios/duel.json", duel),
        ("sprites/wolf.svg", "<svg/>"),
        ("README.md", "{"),
        ("monsters/.newt.json", "{"),
        ("monsters/newt.json~", "{"),
        ("__MACOSX/monsters/newt.json", "{"),
    ]);
    assert!(content.scenarios.iter().any(|(file, _)| file.ends_with("duel.json")));
    assert!(matches!(&content.drawings["wolf"], Drawing::Svg { text, .. } if text == "<svg/>"));
}

#[test]
fn an_area_of_another_shape_replaces_the_old_one_whole() {
    let area = |patch: &str| {
        let patch = format!(r#"{{"target": {{"area": {patch}}}}}"#);
        shown(&load(&[("spells/earthquake.json", patch)]).ruleset, "earthquake")["target"]["area"].take()
    };
    assert_eq!(area(r#"{"shape": "line"}"#), json!({"shape": "line"}));
    assert_eq!(area(r#"{"shape": "Circle"}"#), shipped("earthquake")["target"]["area"]);
}
