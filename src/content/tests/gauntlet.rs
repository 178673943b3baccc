//! `gauntlet.json`, as a patch.

use super::{load, refused};

#[test]
fn what_would_be_passed_over_or_fail_in_a_wave_is_refused() {
    for (marked, message) in [
        (
            r#"{"enemies": {→"goblim": null}}"#,
            r#"unknown enemy to take out "goblim"; did you mean "goblin"?"#,
        ),
        (r#"{"arenas": {→"cort": null}}"#, r#"unknown arena to take out "cort"; did you mean "court"?"#),
        (r#"{"enemies": {→"Druid": {"from": 1, "cost": 1}}}"#, r#""Druid" is a wizard"#),
        (r#"{"folk": →"wizard"}"#, "cannot be in a horde"),
        (r#"{"folk": →7}"#, r#"unknown creature "7""#),
        (r#"{"book": {"never": →7}}"#, r#"unknown spell "7""#),
        (r#"{"enemies": {"orc": {"arena": →7}}}"#, r#"unknown arena "7""#),
        (r#"{"arenas": {"court": {"shapes": {"map": →11, "every": 20}}}}"#, "a shape has '1'"),
        (r#"{"waves": {"budget": →"4*W"}}"#, "only L, the level, and no W"),
        (r#"{"escorts": {"seer": {"count": →"W"}}}"#, "and no W"),
        (r#"{"escorts": {→"sear": null}}"#, r#"unknown escort to take out "sear"; did you mean "seer"?"#),
        (r#"{"bosses": {"frost": {"kind": →"orc"}}}"#, "not a kind of wizard"),
        (r#"{"bosses": {"frost": {"spells": [→"firebal"]}}}"#, r#"did you mean "fireball"?"#),
        (r#"{"bosses": {"frost": {"arena": →"cort"}}}"#, r#"did you mean "court"?"#),
        (r#"{"perils": {"host": {"escorts": {→"orc": 1}}}}"#, r#"unknown escort "orc""#),
        (r#"{"finale": {"boss": →"frots"}}"#, r#"did you mean "frost"?"#),
        (r#"{"relics": {"die": {"status": →"furry"}}}"#, r#"did you mean "fury"?"#),
        (r#"{"relics": {"die": {"army": [→"druid"]}}}"#, "cannot be in an army"),
        (r#"{"score": {"kill": →"s"}}"#, "and no S"),
        (r#"{"book": {"hardest_call": →"L+H"}}"#, "and no H"),
        (
            r#"{→"name": "Mine", "waves": {"budget": 3}}"#,
            r#"unknown field "name"; expected one of: reserves"#,
        ),
    ] {
        refused("gauntlet.json", marked, message);
    }
}

#[test]
fn a_shape_that_shuts_a_square_in_is_refused_and_one_with_a_door_is_not() {
    let patch =
        |map: &str| format!(r#"{{"arenas": {{"court": {{"shapes": {{"every": 10, "map": {map}}}}}}}}}"#);
    refused("gauntlet.json", &patch(r####"→["###", "#.#", "###"]"####), "shuts in its square [1, 1]");
    refused("gauntlet.json", &patch(r##"→[".._", ".M,*", "..#"]"##), "shuts in its square [2, 1]");
    let content = load(&[("gauntlet.json", patch(r####"["###", "#.+", "###"]"####))]);
    assert_eq!(content.gauntlet.arenas["court"].shapes[0].map[1], "#.+".into());
}

#[test]
fn a_mod_may_make_a_shipped_enemy_a_wizard() {
    let content = load(&[("monsters/troll.json", r#"{"wizard": true, "callable": false}"#)]);
    assert!(content.gauntlet.enemies.contains_key("troll") && content.ruleset.wizard_named("troll").is_ok());
}

#[test]
fn a_patch_to_the_gauntlet_or_the_rules_is_known_by_its_fields_under_any_name() {
    let content = load(&[
        ("gauntlet (1).json", r#"{"reserves": {"wizards": 9}}"#),
        ("bare.json", r#"{"arenas": {"court": {"trees": 0}}}"#),
        ("more spells.json", r#"{"hand": {"other_spells": 9}}"#),
        ("roomy.json", r#"{"arenas": {"small": {"width": 20}}}"#),
        ("sneaky.json", r#"{"combat": {"surprise": 9}}"#),
    ]);
    let (gauntlet, rules) = (&content.gauntlet, content.ruleset.write(&content.ruleset.tuning));
    assert_eq!((gauntlet.reserves.wizards, gauntlet.arenas["court"].trees), (9, 0));
    let changed =
        [&rules["hand"]["other_spells"], &rules["arenas"]["small"]["width"], &rules["combat"]["surprise"]];
    assert_eq!(changed, [9, 20, 9]);
}
