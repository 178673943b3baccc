//! Places as mods add, change and remove them, and as saves carry them.

use super::*;
use crate::content::{Options, Rgb, SideEntry, Tiles};
use crate::gauntlet::{Run, RunTerms, Wave};
use crate::session::MatchState;

const GUIDE: &str = include_str!("../../../docs/places.md");
const CACTUS: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><circle class="leaf" r="9"/></svg>"#;

fn with_the_guides_examples() -> Content {
    let mut files = guides::named_examples(GUIDE);
    files.push(("sprites/cactus.svg", CACTUS));
    over_example(&files).unwrap()
}

#[test]
fn a_place_can_be_added_patched_and_extended() {
    let Content { ruleset, .. } = with_the_guides_examples();
    let place = |id| &ruleset[ruleset.place_named(id).unwrap()];
    assert_eq!((place("desert").tree(), place("desert").music()), ("cactus", "heath"));
    assert_eq!(ruleset[*ruleset.listed_places().last().unwrap()].id, "desert");
    assert_eq!((place("snow").weather, place("snow").layout.grass), (None, 0));
    let autumn = place("autumn").tiles.floor;
    assert_eq!((autumn.accent, autumn.colour), (Rgb(0x7a5230), place("glade").tiles.floor.colour));
    assert_eq!((place("autumn").music(), place("dungeon").tiles), ("glade", Tiles::PLAIN));
}

#[test]
fn a_save_keeps_a_mods_place_and_its_sprites_for_a_rematch_without_the_mod() {
    let content = with_the_guides_examples();
    let options = Options { place: Some("desert".into()), ..Options::default() };
    let start = options.generate(&content.ruleset, vec![SideEntry::default(); 2], 1);
    let state = MatchState::begin(&content, start).unwrap();
    let again = MatchState::from_snapshot("the save", &state.to_snapshot()).unwrap().rematch(2).unwrap();
    assert_eq!(again.board().place(), state.board().place());
    assert!(again.board().place().id == "desert" && again.drawings().contains_key("cactus"));
}

#[test]
fn a_mistake_in_a_place_is_named() {
    let prop = |share| json!({"sprite": "tree", "share": share, "size": 100});
    for (patch, message) in [
        (json!({"light": {"haze": "blue"}}), r##""haze" must be a colour such as "#4a7f3c", not "blue""##),
        (json!({"light": {"haze": "#+12345"}}), "must be a colour"),
        (json!({"tiles": {"wall": {"pattern": "colums"}}}), r#"did you mean "columns"?"#),
        (json!({"tree": "tree_fur"}), r#"unknown sprite "tree_fur"; did you mean "tree_fir"?"#),
        (json!({"surround": {"edge": {"sprite": "xylophone", "share": 1, "size": 50}}}), "unknown sprite"),
        (json!({"surround": {"edge": [prop(60), prop(41)]}}), "add up to more than 100"),
        (json!({"layout": {"grass": 81}}), "a whole number from 0 to 80"),
        (json!({"layout": {"landmarks": [{"map": ["#x"]}]}}), "a shape has 'x'"),
        (
            json!({"layout": {"shapes": [{"map": ["###", "#.#", "###"], "every": 50}]}}),
            "shuts in its square [1, 1]",
        ),
    ] {
        refused("places/snow.json", &patch.to_string(), message);
    }
    let unheard = over_example(&[("places/snow.json", r#"{"music": "heeth"}"#)]).err().unwrap();
    assert_eq!(unheard, r#"the place "snow": unknown piece of music "heeth"; did you mean "heath"?"#);
    refused("places/any.json", r#"{"name": "Any"}"#, "choose another id");
    refused("scenarios/toad_pond.json", r#"{"place": "snoe"}"#, r#"did you mean "snow"?"#);
    refused("gauntlet.json", r#"{"arenas": {"fen": {"place": "tempel"}}}"#, r#"did you mean "temple"?"#);
}

#[test]
fn the_gauntlet_uses_every_place_and_does_without_one_that_is_removed() {
    let shipped = load(&[]).unwrap();
    for (_, place) in shipped.ruleset.places() {
        assert!(shipped.gauntlet.arenas.values().any(|arena| arena.place.as_ref() == Some(&place.id)));
    }
    let second_wave = |content: &Content| {
        let run = Run::new(content, RunTerms { first_wave: 2, ..RunTerms::default() }, 0);
        let wave = Wave::of(content, &run).unwrap();
        (wave.arena.name.clone(), wave.begin(content).unwrap().board().place().id.clone())
    };
    assert_eq!(second_wave(&shipped), ("The Dry Heath".into(), "heath".into()));
    assert_eq!(second_wave(&over_example(&[("places/heath.json", REMOVE)]).unwrap()).1, "dungeon");
}

#[test]
fn the_last_place_cannot_be_removed() {
    let ruleset = load(&[]).unwrap().ruleset;
    let all: Vec<Value> =
        ruleset.places().map(|(_, place)| json!({"id": place.id, "remove": true})).collect();
    let found = over_example(&[("places/all.json", &json!(all).to_string())]).err().unwrap();
    assert!(found.contains("the game needs 1 to 200 places, but the mods leave 0"), "{found}");
}

#[test]
fn a_map_that_is_kept_in_a_folder_called_places_is_still_a_map() {
    let map = fs::read_to_string(example().join("scenarios/toad_pond.json")).unwrap();
    assert_eq!(over_example(&[("places/pond.json", &map)]).unwrap().scenarios.len(), 2);
}

#[test]
fn the_guide_names_every_field_and_pattern() {
    fn check(schema: &Value) {
        let fields = schema["properties"].as_object().into_iter().flatten();
        let names = fields.clone().map(|(name, _)| name.as_str()).filter(|&name| name != "$schema");
        for word in names.chain(crate::content::schema_words(schema)) {
            assert!(GUIDE.contains(&format!("`{word}`")), "{word}");
        }
        fields.map(|(_, field)| field).chain(schema.get("items")).for_each(check);
    }
    check(&schema("place.json"));
}
