//! Patching, extending and removing what another mod has added.

use super::*;
use crate::content::Combat;

#[test]
fn a_removed_creature_takes_its_call_and_a_later_mod_may_remove_it_again() {
    let gone =
        ["monsters/bog_toad.json", "spells/leap.json", "scenarios/toad_pond.json", "monsters/bat.json"];
    let Content { ruleset, scenarios, .. } = over_example(&gone.map(|file| (file, REMOVE))).unwrap();
    assert_eq!(["leap", "call_bog_toad", "call_bat"].map(|id| ruleset.spell_named(id)), [None; 3]);
    assert!(!scenarios.iter().any(|(_, scenario)| scenario.name == "Toad pond"));

    let folder = folder(&[("monsters/bat.json", REMOVE)]);
    assert_eq!(load(&vec![folder.path().into(); 2]).unwrap().ruleset.creature_named("bat"), None);
}

#[test]
fn a_removal_that_cannot_be_made_says_why() {
    let used = r#"monsters/bog_toad.json:10:14: "spells": the spell "leap" is still used here, but spells/leap.json"#;
    refused("spells/leap.json", REMOVE, used);
    refused("monsters/baat.json", REMOVE, r#"did you mean "bat"?"#);
    refused("scenarios/toad_pon.json", REMOVE, r#"did you mean "toad_pond"?"#);
    refused("spells/call_bat.json", REMOVE, r#"give it "callable": false"#);
    refused(
        "monsters/bat.json",
        r#"{"remove": true, "attack": 1}"#,
        "1:18: a thing that is removed has no other",
    );
    refused("monsters/bat.json", r#"{"remove": "yes"}"#, "must be true or false");
    refused("rules.json", REMOVE, r#"unknown field "remove""#);
}

#[test]
fn a_scenario_with_no_map_patches_the_one_of_its_name() {
    let scenarios = over_example(&[("scenarios/toad_pond.json", r#"{"seed": 9}"#)]).unwrap().scenarios;
    let ponds = scenarios.iter().filter(|(_, scenario)| scenario.name == "Toad pond");
    assert_eq!(ponds.map(|(_, pond)| pond.settings.seed).collect::<Vec<_>>(), [Some(9)]);
}

#[test]
fn a_scenario_may_extend_another_and_one_in_a_list_is_patched_by_its_id() {
    let list = r#"[{"id": "a", "extends": "Toad pond", "seed": 1}, {"name": "B", "extends": "a", "combat": "duel"}]"#;
    let files = [("scenarios/1.json", list), ("scenarios/a.json", r#"{"seed": 2}"#)];
    let content = over_example(&files).unwrap();
    let [(_, pond), (_, a), (_, b)] = &content.scenarios[..] else { panic!("there are three") };
    assert_eq!((a.name.as_str(), a.settings.seed, &a.position.pieces), ("", Some(2), &pond.position.pieces));
    assert_eq!((b.name.as_str(), b.settings.seed, b.position.combat), ("B", Some(2), Combat::Duel));
    refused("scenarios/a.json", r#"{"extends": "toad_pon"}"#, r#"did you mean "toad_pond"?"#);
    refused("scenarios/a.json", r#"{"extends": "a"}"#, "goes round in a loop");
    refused("scenarios/toad_pon.json", r#"{"seed": 1}"#, r#"did you mean "toad_pond"?"#);

    let outside = folder(&[("c.json", r#"{"extends": "toad_pond", "seed": 3}"#)]);
    let opened = content.open_scenario(&outside.path().join("c.json")).unwrap();
    assert_eq!((opened.settings.seed, &opened.position.pieces), (Some(3), &pond.position.pieces));
}

#[test]
fn a_scenarios_map_can_be_patched() {
    let rows = vec![".".repeat(30); 20];
    let scenarios =
        over_example(&[("scenarios/toad_pond.json", &json!({"map": rows}).to_string())]).unwrap().scenarios;
    assert!(
        matches!(&scenarios[..], [(_, pond)] if pond.position.map.iter().cloned().map(String::from).eq(rows) && pond.name == "Toad pond")
    );
}

#[test]
fn statuses_and_items_are_patched_extended_and_removed_in_one_loose_file() {
    let things = r#"[{"id": "helm", "description": "Dented."}, {"id": "crown", "name": "Crown", "extends": "helm"},
        {"id": "chilled", "description": "Brr."}, {"id": "frozen", "name": "Frozen", "extends": "chilled"},
        {"id": "bound", "name": "Bound", "extends": "leap"}]"#;
    let listed = |files: &[(&str, &str)]| {
        let ruleset = over_example(files).unwrap().ruleset;
        assert!(ruleset.spell_named("bound").is_some());
        let items =
            ruleset.items().filter(|(_, item)| item.description == "Dented.").map(|(_, item)| &item.id);
        let statuses = ruleset.statuses().filter(|(_, it)| it.description == "Brr.").map(|(_, it)| &it.id);
        items.chain(statuses).cloned().collect::<Vec<_>>()
    };
    assert_eq!(listed(&[("a.json", things)]), ["crown", "helm", "chilled", "frozen"]);
    let folders = [things, r#"[{"id": "crown", "remove": true}, {"id": "frozen", "remove": true}]"#]
        .map(|text| folder(&[("a.json", text)]));
    let ruleset = load(&[example(), folders[0].path().into(), folders[1].path().into()]).unwrap().ruleset;
    assert!(
        ruleset.items().all(|(_, it)| it.id != "crown")
            && ruleset.statuses().all(|(_, it)| it.id != "frozen")
    );
}

#[test]
fn a_spell_may_extend_another() {
    let bound = r#"{"extends": "Leap", "name": "Bound", "target": {"range": 9}}"#;
    let ruleset = over_example(&[("spells/bound.json", bound)]).unwrap().ruleset;
    let [bound, leap] = ["bound", "leap"].map(|id| ruleset.write(&ruleset[ruleset.spell_named(id).unwrap()]));
    assert_eq!([&bound["effects"], &bound["target"]["range"]], [&leap["effects"], &json!(9)]);
    refused("spells/bound.json", r#"{"extends": "laep"}"#, r#"did you mean "leap"?"#);
    refused("spells/bound.json", r#"{"extends": "bound"}"#, "goes round in a loop: bound → bound");
}

#[test]
fn a_spell_may_extend_a_call() {
    let rite = r#"{"extends": "call_bog_toad", "name": "Toad Rite", "lag": 2}"#;
    let ruleset = over_example(&[("spells/rite.json", rite)]).unwrap().ruleset;
    let [rite, call] = ["rite", "call_bog_toad"].map(|id| &ruleset[ruleset.spell_named(id).unwrap()]);
    assert_eq!((&rite.effects, rite.lag.number()), (&call.effects, Some(2)));
}

#[test]
fn whatever_extends_a_removed_thing_is_told_who_removed_it() {
    for (folder, parent) in [("monsters", "bat"), ("spells", "rain"), ("statuses", "fury"), ("items", "helm")]
    {
        let (gone, child) = (format!("{folder}/{parent}.json"), format!(r#"{{"extends": "{parent}"}}"#));
        let found =
            over_example(&[(&gone, REMOVE), (&format!("{folder}/child.json"), &child)]).err().unwrap();
        let told = format!("\"{parent}\" is still used here, but {gone} removes it");
        assert!(found.lines().any(|line| line.contains("child.json") && line.contains(&told)), "{found}");
    }
}
