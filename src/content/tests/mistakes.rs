//! Each kind of mistake gets one message, with its place and its cure.

use super::{NEWT, folder, lines, problems, refused};
use crate::content::Content;

#[test]
fn broken_json() {
    refused("monsters/wolf.json", "{\n  \"attack\": 1→\n  \"moves\": 2\n}", "not valid JSON: Expected comma");
    refused("monsters/wolf.json", "→{\"attack\": 1", "not valid JSON: Unterminated object");
    refused("monsters/wolf.json", "{\"name\": →“Wolf”}", "at “Wolf”}; use straight quotes");
    refused("monsters/wolf.json", "→```json\n{}\n```", "at ```json; delete the lines");
    refused("monsters/wolf.json", "{\"name\": →Wolf}", "at Wolf}; text goes in quotes");
    refused("monsters/wolf.json", r#"{"description": →"a\u001b"}"#, "u001b; delete it");
    refused("monsters/wolf.json", r#"{"name": →"a\nb"}"#, "cannot have a line break");
    refused("monsters/wolf.json", "{\"attack\": 1,\r\n→\"Attack\": 2}", "duplicate key \"Attack\"");
    refused("monsters/wolf.json", "→7", "expected an object in { }, not 7");
    assert_eq!(problems(&[("monsters/wolf.json", " // later\n")]), ["monsters/wolf.json: the file is empty"]);
}

#[test]
fn bottomless_nesting() {
    for depth in [40, 200_000] {
        let found = problems(&[("monsters/wolf.json", "[".repeat(depth) + &"]".repeat(depth))]);
        assert!(
            matches!(&found[..], [one] if one.starts_with("monsters/wolf.json:1:") && one.contains("nest"))
        );
    }
}

#[test]
fn a_wrong_field_or_value_in_a_creature() {
    for (marked, message) in [
        (r#"{"name": "Wölf", →"atack": 1}"#, r#"unknown field "atack"; did you mean "attack"?"#),
        (r#"{→"smell": 1}"#, r#"unknown field "smell"; expected one of: id, extends, name"#),
        (r#"{"attack": →100}"#, r#""attack" must be a whole number from 0 to 99, not 100"#),
        (r#"{"attack": →1e400}"#, "not 1e400"),
        (r#"{"attack": →2.5}"#, "not 2.5"),
        (r#"{"attack": →"lots"}"#, r#"not "lots""#),
        (r#"{"moves": →31}"#, "from 0 to 30, not 31"),
        (r#"{"alignment": →-4}"#, "from -3 to 3, not -4"),
        (r#"{"difficulty": →10}"#, "from 0 to 9, not 10"),
        (r#"{"name": →" "}"#, r#""name" is empty"#),
        (r#"{"name": →["Wolf"]}"#, "must be text in quotes, not a list of 1"),
        (r#"{"callable": →1}"#, "must be true or false, not 1"),
        (r#"{"traits": ["undead", →"fliing"]}"#, r#"unknown value "fliing"; did you mean "flying"?"#),
        (r#"{"resists": →{}}"#, "must be one of: physical, fire"),
        (r#"{"spells": [→"firebal"]}"#, r#"unknown spell "firebal"; did you mean "fireball"?"#),
        (r#"{"extends": →"baer"}"#, r#"unknown creature "baer"; did you mean "bear"?"#),
        (r#"{"missile": →"arrow"}"#, r#""missile" must be an object"#),
        (r#"{"missile": →{"kind": "arrow", "attack": 1}}"#, r#""missile" needs the field "range""#),
        (r#"{"attack": →null}"#, r#"the creature "wolf" needs the field "attack", so it cannot be null"#),
        (r#"{"extends": →["bear", "bat"]}"#, "must be one id in quotes, not a list of 2"),
        (r#"{"brood": →{"creature": "bat"}}"#, r#""brood" needs the field "most""#),
        (r#"{"brood": {"creature": "bat", "most": →0}}"#, "from 1 to 99, not 0"),
        (r#"{"renews": →"poisn"}"#, r#"unknown status "poisn"; did you mean "poison"?"#),
        (r#"{"hunts": →"vilager"}"#, r#"did you mean "villager"?"#),
        (r#"→{"wizard": true}"#, r#""wolf" is a wizard and cannot be summoned"#),
    ] {
        refused("monsters/wolf.json", marked, message);
    }
}

#[test]
fn a_missing_field_is_reported_once_even_if_it_was_misspelt() {
    refused(
        "monsters/newt.json",
        r#"→{"name": "Newt", "attack": 1, "moves": 1}"#,
        r#"needs the field "defence""#,
    );
    refused(
        "monsters/newt.json",
        r#"{"name": "Newt", "attack": 1, "moves": 1, →"defens": 1}"#,
        "did you mean",
    );
}

#[test]
fn a_wrong_target_or_effect() {
    for (marked, message) in [
        (r#"{"target": {"kind": →"enemy"}}"#, "expected one of: "),
        (
            r#"{"target": {"area": →{"radius": 1}}}"#,
            r#"must be an object with "shape": one of circle, across"#,
        ),
        (r#"{"effects": →[]}"#, "must be a list of 1 to 32, not a list of 0"),
        (r#"{"effects": [{"do": →"strik"}]}"#, r#"did you mean "strike"?"#),
        (r#"{"effects": [→{"do": "strike"}]}"#, r#""strike" needs the field "attack""#),
        (r#"{"effects": [{"do": "dispel", →"attack": 1}]}"#, r#"unknown field "attack""#),
        (r#"{"effects": [{"do": "modify", "attack": →200}]}"#, "from -128 to 127"),
        (r#"{"effects": [{"do": "strike", "attack": →"(500)"}]}"#, r#"from 0 to 99, not "(500)""#),
        (r#"{"lag": →"- 1"}"#, "from 0 to 99"),
        (r#"→{"target": {"range": "d6"}}"#, "cannot have dice, M or"),
        (r#"→{"target": {"range": "m+1"}}"#, "cannot have dice, M or"),
        (r#"→{"target": {"range": "TL"}}"#, "or the target's numbers"),
    ] {
        refused("spells/smite.json", marked, message);
    }
}

#[test]
fn a_target_and_effects_that_make_no_sense_together() {
    for (kind, effect, message) in [
        ("offensive", r#""summon", "creature": "wolf""#, r#"the target must be "beside" or "square""#),
        ("square", r#""summon""#, r#""summon" needs a "creature""#),
        ("piece", r#""relocate""#, r#""relocate" needs a target"#),
        ("defensive", r#""strike", "attack": 1"#, "allies cannot attack each other"),
        ("square", r#""terrain", "put": "shade""#, "a shade can be cleared, but not put"),
        ("square", r#""terrain""#, r#""terrain" needs "put" or "clear""#),
        ("self", r#""grant""#, r#""grant" needs"#),
        ("self", r#""grant", "chosen": true"#, "cannot give a spell to itself"),
        ("self", r#""modify""#, r#""modify" needs"#),
        ("offensive", r#""push", "squares": 1}, {"do": "dispel""#, r#"put "push" last"#),
    ] {
        let marked =
            format!(r#"{{"name": "Odd", "target": {{"kind": "{kind}"}}, "effects": →[{{"do": {effect}}}]}}"#);
        refused("spells/odd.json", &marked, message);
    }
}

#[test]
fn a_patch_that_contradicts_what_it_patches_is_blamed_in_its_own_file() {
    refused("spells/smite.json", r#"→{"target": {"kind": "defensive"}}"#, "allies cannot attack each other");
    refused("spells/call_wolf.json", r#"→{"target": {"kind": "self"}}"#, "the target must be");
}

#[test]
fn wrong_rules() {
    refused("rules.json", r#"{"combat": {"resistance": →0}}"#, "from 1 to 99");
    refused("rules.json", r#"{"arenas": {"small": {"width": →3}}}"#, "from 9 to 64");
    refused("rules.json", r#"→{"wizard": "wolf"}"#, r#""wolf" leads a side, so it needs "wizard": true"#);
}

#[test]
fn a_leader_that_stops_being_a_wizard_is_blamed_in_its_own_file() {
    refused("monsters/wizard.json", r#"{"wizard": →false}"#, "leads a side");
}

#[test]
fn a_wrong_scenario() {
    let scenario = |piece: &str| format!(r#"{{"map": [".."], "sides": [{{}}, {{}}], "pieces": [{piece}]}}"#);
    refused("scenarios/a.json", &scenario(r#"{"creature": →"wlof", "side": 0, "at": [0, 0]}"#), r#""wolf"?"#);
    refused("scenarios/a.json", &scenario(r#"{"creature": "wolf", "side": 0, "at": →[0]}"#), "a list of 2");
    refused("scenarios/a.json", &scenario(r#"{"creature": "wolf", "side": 0, "at": [0, →-1]}"#), "not -1");
    refused("scenarios/a.json", r#"{"map": [".."], "sides": →[{}], "pieces": []}"#, "a list of 2 to 4");
}

#[test]
fn a_loop_of_extends() {
    refused("monsters/wolf.json", r#"{"extends": →"wolf"}"#, "goes round in a loop: wolf → wolf");
    let found =
        problems(&[("monsters/a.json", r#"{"extends": "b"}"#), ("monsters/b.json", r#"{"extends": "a"}"#)]);
    assert!(found.iter().all(|problem| problem.contains("loop")), "{found:#?}");
}

#[test]
fn a_misspelt_parent_is_not_followed_by_complaints_about_what_it_would_have_given() {
    refused("monsters/warg.json", r#"{"extends": →"wlof", "name": "Warg"}"#, r#"did you mean "wolf"?"#);
    for folder in ["monsters", "spells", "statuses", "items"] {
        refused(
            &format!("{folder}/odd.json"),
            r#"{→"extend": "x", "name": "Odd"}"#,
            r#"did you mean "extends"?"#,
        );
    }
}

#[test]
fn one_mistake_is_not_repeated_for_what_is_built_on_it() {
    let found = problems(&[
        ("monsters/wolf.json", r#"{"moves": 31}"#),
        ("monsters/warg.json", r#"{"extends": "wolf"}"#),
        ("spells/call_wolf.json", r#"{"frequency": 1}"#),
    ]);
    assert_eq!(found, [r#"monsters/wolf.json:1:11: "moves" must be a whole number from 0 to 30, not 31"#]);
}

#[test]
fn every_mistake_is_reported_at_once_in_reading_order() {
    let found = problems(&[
        ("spells/smite.json", "{\"difficulty\": 77}"),
        ("monsters/wolf.json", "{\"moves\": 31,\n\"attack\": -1}"),
        ("monsters/bear.json", "{"),
    ]);
    let places: Vec<&str> = found.iter().map(|problem| problem.split(": ").next().unwrap()).collect();
    assert_eq!(
        places,
        [
            "monsters/bear.json:1:1",
            "monsters/wolf.json:1:11",
            "monsters/wolf.json:2:11",
            "spells/smite.json:1:16"
        ]
    );
}

#[test]
fn a_missing_overlong_or_repeated_id() {
    refused("monsters/ .json", &format!("→{NEWT}"), r#"a thing in a file with no name needs an "id""#);
    refused("monsters/a.json", &format!(r#"→{{"id": "{}"}}"#, "a".repeat(101)), "at most 100 letters");
    refused("monsters/pack.json", r#"[→{"attack": 1}]"#, r#"each thing in a list needs an "id""#);
    assert_eq!(
        problems(&[("monsters/a.json", r#"{"id": "wolf"}"#), ("monsters/wolf.json", "{}")]),
        [r#"monsters/wolf.json:1:1: the id "wolf" is also given in monsters/a.json"#]
    );
}

#[test]
fn a_file_in_the_wrong_place_or_of_the_wrong_kind() {
    for (file, message) in [
        ("monster/newt.json", r#"in an unknown folder; did you mean "monsters"?"#),
        ("monsters/newt.json.txt", r#"the name ends in ".txt"; make it end in ".json""#),
        ("monsters/newt.png", r#"a picture belongs in the folder "sprites""#),
        ("sprites/newt.jpg", "a sprite must be an SVG or a PNG"),
    ] {
        assert_eq!(problems(&[(file, NEWT)]), [format!("{file}: {message}")]);
    }
}

#[test]
fn a_mod_that_is_missing_or_too_large() {
    let folder = folder(&[("huge.json", vec![b' '; 9 << 20])]);
    let found = Content::load(&["gone", "huge.json"].map(|name| folder.path().join(name))).err().unwrap();
    let found = lines(found, &folder);
    assert!(found[0].starts_with("gone: cannot be read: "), "{found:?}");
    assert_eq!(found[1], "huge.json: larger than the limit of 8 MB");
}

#[test]
fn a_huge_value_is_quoted_briefly() {
    let long = "é".repeat(10_000);
    let found = problems(&[(
        "monsters/wolf.json",
        format!(r#"{{"name": "{long}", "{long}": 1, "spells": "{long}"}}"#),
    )]);
    assert!(found.len() == 3 && found.iter().all(|problem| problem.chars().count() < 400));
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_out_of_the_mod() {
    let (outside, inside) = (folder(&[("newt.json", NEWT)]), folder(&[("notes.md", "")]));
    std::os::unix::fs::symlink(outside.path().join("newt.json"), inside.path().join("newt.json")).unwrap();
    let found = lines(Content::load(&[inside.path().into()]).err().unwrap(), &inside);
    assert_eq!(found, ["newt.json: this link leads outside the mod's folder; copy the file in"]);
}

#[test]
fn a_flood_of_mistakes_is_cut_short_and_says_so() {
    let newts: Vec<String> =
        (0..2000).map(|n| format!(r#"{{"id": "n{n}", "extends": "orc", "moves": 31}}"#)).collect();
    let found = problems(&[("monsters/newts.json", format!("[{}]", newts.join(",")))]);
    assert_eq!((found.len(), found[0].starts_with("there may be more mistakes")), (501, true));
}

#[test]
fn fields_of_a_creature_that_would_do_nothing_or_cannot_be() {
    for (fields, message) in [
        (r#""shot": "piercing""#, r#"only a creature with a "missile""#),
        (r#""ammunition": 3"#, r#"only a creature with a "missile""#),
        (r#""trail": "shade""#, r#"cannot be a "trail""#),
        (r#""brood": {"creature": "wizard", "most": 2}"#, "a side has one wizard"),
        (r#""army": "wolf""#, r#"only a "wizard" has an "army""#),
        (r#""items": ["helm", "helm"]"#, "than can be worn there"),
    ] {
        refused("monsters/wolf.json", &format!("→{{{fields}}}"), message);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_told_before_what_misses_it() {
    let found = problems(&[("monsters/wolf.json", r#"{"spells": ["zap"]}"#), ("spells/zap.json", "{")]);
    assert!(found[0].starts_with("spells/zap.json") && found[1].contains("unknown spell"), "{found:?}");
}
