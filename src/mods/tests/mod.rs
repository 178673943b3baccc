//! Mods from real folders, with every check; the guides' examples; and the schemas.

mod damage;

use super::{Stamp, create, found_in, load};
use crate::content::{Combat, Content, Problems, SavedContent, schemas};
use proptest::prelude::*;

use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const REMOVE: &str = r#"{"remove": true}"#;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn example() -> PathBuf {
    Path::new(ROOT).join("docs/example_mod")
}

/// The example mod with these files laid over it as a second mod. Mistakes have no folder in them.
fn over_example(files: &[(&str, &str)]) -> Result<Content, String> {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| write(folder.path(), name, text));
    let root = |path: &Path| format!("{}{}", path.display(), std::path::MAIN_SEPARATOR);
    let plain = |problems: Problems| {
        problems
            .to_string()
            .replace(&root(folder.path()), "")
            .replace(&root(&example()), "")
            .replace('\\', "/")
    };
    load(&[example(), folder.path().into()]).map_err(plain)
}

#[track_caller]
fn refused(file: &str, text: &str, message: &str) {
    let found = over_example(&[(file, text)]).err().expect("the mod is refused");
    assert!(found.contains(message) && found.contains(file) && !found.contains('\n'), "{found}");
}

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{body}</svg>"#)
}

#[test]
fn a_new_mod_is_the_example_with_its_schemas_and_never_replaces_anything() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("Möd of mine");
    create(&folder).unwrap();
    let (made, example) = (load(std::slice::from_ref(&folder)).unwrap(), load(&[example()]).unwrap());
    assert!(made.ruleset == example.ruleset && made.ruleset.spell_named("call_bog_toad").is_some());
    let toad: Value =
        serde_json::from_slice(&fs::read(folder.join("monsters/bog_toad.json")).unwrap()).unwrap();
    assert!(folder.join("monsters").join(toad["$schema"].as_str().unwrap()).is_file());
    assert_eq!(create(&folder).unwrap_err().message, "exists already; choose another name");
    ["a.JSON", ".git/x", "list.txt"].into_iter().for_each(|name| write(home.path(), name, ""));
    assert_eq!(found_in(home.path()).unwrap(), ["a.JSON", "Möd of mine"].map(PathBuf::from));
}

#[test]
fn the_guides_examples_load_as_the_files_that_it_names() {
    let pieces: Vec<&str> = include_str!("../../../docs/modding.md").split("```").collect();
    let mut files: Vec<(&str, &str)> = Vec::new();
    for pair in pieces.chunks_exact(2) {
        let mut quoted = pair[0].rsplit('`');
        let name = quoted.find(|word| word.ends_with(".json") && !word.contains(' ')).unwrap();
        files.push((name, pair[1].strip_prefix("json").unwrap()));
    }
    let drawing = include_str!("../../../docs/art.md").split("```").nth(1).unwrap();
    files.push(("sprites/cinder_hound.svg", drawing.strip_prefix("svg").unwrap().trim()));
    let Content { ruleset, scenarios, .. } = over_example(&files).unwrap();
    let creature = |id| ruleset.creature_named(id).map(|id| &ruleset[id]);
    assert_eq!(creature("cinder_hound").unwrap().missile.unwrap().range, 4);
    assert_eq!(creature("archer").unwrap().missile.unwrap().range, 7);
    assert_eq!((creature("warg").unwrap().attack, creature("bat")), (6, None));
    assert_eq!(ruleset.tuning.hand.other_spells, 8);
    assert!(scenarios.iter().any(|(_, scenario)| scenario.name == "Kennel"));
    assert!(scenarios.iter().any(|(_, scenario)| scenario.lesson.len() == 2));
}

#[test]
fn the_guide_names_every_field_of_a_creature() {
    let schema: Value = serde_json::from_str(&schemas()[0].1).unwrap();
    for field in schema["properties"].as_object().unwrap().keys().filter(|field| *field != "$schema") {
        assert!(include_str!("../../../docs/modding.md").contains(&format!("`{field}`")), "{field}");
    }
}

#[test]
fn the_shipped_schemas_are_current() {
    for (name, text) in schemas() {
        let shipped = fs::read_to_string(Path::new(ROOT).join("schemas").join(name)).unwrap_or_default();
        assert!(
            shipped.lines().eq(text.lines()),
            "{name} is stale: cargo test --lib -- --ignored write_schemas"
        );
    }
}

#[test]
#[ignore = "rewrites schemas/"]
fn write_schemas() {
    schemas().into_iter().for_each(|(name, text)| write(&Path::new(ROOT).join("schemas"), name, text));
}

#[test]
fn a_removed_creature_takes_its_call_and_a_later_mod_may_remove_it_again() {
    let gone =
        ["monsters/bog_toad.json", "spells/leap.json", "scenarios/toad_pond.json", "monsters/bat.json"];
    let Content { ruleset, scenarios, .. } = over_example(&gone.map(|file| (file, REMOVE))).unwrap();
    assert_eq!(["leap", "call_bog_toad", "call_bat"].map(|id| ruleset.spell_named(id)), [None; 3]);
    assert!(!scenarios.iter().any(|(_, scenario)| scenario.name == "Toad pond"));

    let folder = TempDir::new().unwrap();
    write(folder.path(), "monsters/bat.json", REMOVE);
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
    assert_eq!(ponds.map(|(_, pond)| pond.seed).collect::<Vec<_>>(), [Some(9)]);
}

#[test]
fn a_scenario_may_extend_another_and_one_in_a_list_is_patched_by_its_id() {
    let list = r#"[{"id": "a", "extends": "Toad pond", "seed": 1}, {"name": "B", "extends": "a", "combat": "duel"}]"#;
    let files = [("scenarios/1.json", list), ("scenarios/a.json", r#"{"seed": 2}"#)];
    let content = over_example(&files).unwrap();
    let [(_, pond), (_, a), (_, b)] = &content.scenarios[..] else { panic!("there are three") };
    assert_eq!((a.name.as_str(), a.seed, &a.pieces), ("", Some(2), &pond.pieces));
    assert_eq!((b.name.as_str(), b.seed, b.combat), ("B", Some(2), Combat::Duel));
    refused("scenarios/a.json", r#"{"extends": "toad_pon"}"#, r#"did you mean "toad_pond"?"#);
    refused("scenarios/a.json", r#"{"extends": "a"}"#, "goes round in a loop");
    refused("scenarios/toad_pon.json", r#"{"seed": 1}"#, r#"did you mean "toad_pond"?"#);

    let outside = TempDir::new().unwrap();
    write(outside.path(), "c.json", r#"{"extends": "toad_pond", "seed": 3}"#);
    let opened = content.open_scenario(&outside.path().join("c.json")).unwrap();
    assert_eq!((opened.seed, &opened.pieces), (Some(3), &pond.pieces));
}

#[test]
fn a_scenarios_map_can_be_patched() {
    let rows = vec![".".repeat(30); 20];
    let scenarios =
        over_example(&[("scenarios/toad_pond.json", &json!({"map": rows}).to_string())]).unwrap().scenarios;
    assert!(matches!(&scenarios[..], [(_, pond)] if pond.map == rows && pond.name == "Toad pond"));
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
    let folders =
        [things, r#"[{"id": "crown", "remove": true}, {"id": "frozen", "remove": true}]"#].map(|text| {
            let folder = TempDir::new().unwrap();
            write(folder.path(), "a.json", text);
            folder
        });
    let ruleset = load(&[example(), folders[0].path().into(), folders[1].path().into()]).unwrap().ruleset;
    assert!(
        ruleset.items().all(|(_, it)| it.id != "crown")
            && ruleset.statuses().all(|(_, it)| it.id != "frozen")
    );
}

#[test]
fn sprites_and_sounds_can_be_removed_and_a_save_remembers_it() {
    let gone = ["sprites/bat.json", "sprites/bog_toad.json", "sprites/item_helm.json", "sounds/step.json"];
    let Content { ruleset, drawings, sounds, .. } = over_example(&gone.map(|file| (file, REMOVE))).unwrap();
    assert_eq!(
        ["bat", "bog_toad", "item_helm", "wolf"].map(|id| drawings.contains_key(id)),
        [false, false, false, true]
    );
    assert!(matches!(&sounds[..], [step] if step.id == "step" && step.bytes.is_none()));
    assert!(SavedContent::new(&ruleset, &drawings).resolve("").unwrap().drawings == drawings);

    refused("sprites/baat.json", REMOVE, r#"did you mean "bat"?"#);
    refused("sounds/stepp.json", REMOVE, r#"did you mean "step"?"#);
    refused("sprites/wolf.json", r#"{"attack": 1}"#, r#"can only be {"remove": true}"#);
    for needed in ["icon_book", "door", "mirkwood"] {
        refused(&format!("sprites/{needed}.json"), REMOVE, "cannot do without");
    }
    let worn = over_example(&[("sprites/bat.json", REMOVE), ("monsters/wolf.json", r#"{"sprite": "bat"}"#)]);
    assert!(worn.err().unwrap().contains("still used here, but sprites/bat.json removes it"));
}

#[test]
fn a_sprite_that_nothing_wears_is_reported() {
    let dot = &svg(r#"<circle r="9"/>"#);
    for (id, meant) in [("wolff", "wolf"), ("helm", "item_helm"), ("call_bat", "bat"), ("leep", "leap")] {
        refused(&format!("sprites/{id}.svg"), dot, &format!("did you mean \"{meant}\"?"));
    }
    let fox = [("monsters/fox.json", r#"{"extends": "wolf", "sprite": "wolf"}"#), ("sprites/fox.svg", dot)];
    assert!(over_example(&fox).err().unwrap().contains(r#"has another "sprite""#));
    over_example(&[
        ("sprites/spare/anything.svg", dot),
        ("sprites/leap.svg", dot),
        ("sprites/icon_book.svg", dot),
        ("sprites/pelt.svg", dot),
        ("monsters/wolf.json", r#"{"sprite": "Pelt"}"#),
        // The sprite that this leaves unworn is not this mod's to move.
        ("monsters/bog_toad.json", r#"{"sprite": "bat"}"#),
    ])
    .unwrap();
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
fn bad_sprites_and_sounds_are_reported_together_with_bad_json() {
    let files =
        [("monsters/wolf.json", r#"{"atack": 1}"#), ("sounds/hit.wav", "?"), ("sprites/wolf.png", "?")];
    let found = over_example(&files).err().unwrap();
    let starts =
        ["monsters/wolf.json:1:2: ", "sounds/hit.wav: not a valid WAV", "sprites/wolf.png: not a valid PNG"];
    assert!(
        found.lines().count() == 3 && found.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{found}"
    );
}

#[test]
fn nothing_that_was_meant_for_the_game_is_passed_over() {
    refused("monsters/newt.yaml", "", r#"must end in ".json""#);
    refused("monsters/newt", "", r#"must end in ".json""#);
    refused("monsters/none.json", "[]", "a file holds 1 to");
    refused("newt.png", "", r#"belongs in the folder "sprites""#);
    refused("hit.wav", "", r#"belongs in the folder "sounds""#);
    refused("newt.jpg", "", "must be an SVG or a PNG");
    refused("roar.mp3", "", "must be a WAV");
    refused("newt.yaml", "", "reads only JSON");
    assert!(load(&["pack.zip".into()]).is_err_and(|found| found.to_string().contains("must be unpacked")));
    refused("sounds/hit.ogg", "", "must be a WAV");
    refused(
        "sprites/wolf.svg",
        &svg(r#"<image href="../other.png"/>"#),
        "cannot hold or link to another picture",
    );
    refused("sprites/wolf.svg", &svg("<text>W</text>"), "convert it to a path");
    let deep = over_example(&[("1/2/3/4/5/6/7/8/newt.json", "")]).err().unwrap();
    assert_eq!(deep, "1/2/3/4/5/6/7/8: folders are nested more than 7 deep");
    let twice = over_example(&[("sprites/wolf.png", ""), ("sprites/wolf.svg", "")]).err().unwrap();
    assert!(
        twice.contains(r#"sprites/wolf.svg: the id "wolf" is also given in sprites/wolf.png"#),
        "{twice}"
    );
    let droppings = [
        "monsters/wolf.json.bak",
        "sprites/Thumbs.db",
        "sprites/wolf.xcf",
        "sounds/CREDITS.txt",
        "preview.png",
    ];
    over_example(&droppings.map(|file| (file, "{"))).unwrap();
}

#[test]
fn a_drawing_that_would_take_too_long_is_refused() {
    let doubling =
        (1..40).map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1));
    let doubling = format!(r#"<circle id="g0" r="1"/>{}"#, doubling.collect::<String>());
    for body in [&doubling, r##"<g id="a"><use href="#a"/></g>"##, &r#"<circle r="1"/>"#.repeat(5000)] {
        refused("sprites/wolf.svg", &svg(body), "limit of 5000 shapes");
    }
    refused("sprites/wolf.svg", &svg("<filter><feTurbulence/></filter>"), "too slow to draw");
}

#[test]
fn a_stamp_changes_with_a_mods_files_but_not_with_droppings() {
    let folder = TempDir::new().unwrap();
    let stamp_after = |name, text| {
        write(folder.path(), name, text);
        Stamp::of(&[folder.path().into()])
    };
    let first = stamp_after("monsters/a.json", "1");
    assert_eq!(stamp_after("monsters/.a.json.swp", "1"), first);
    assert_ne!(stamp_after("monsters/a.json", "12"), first);
}
