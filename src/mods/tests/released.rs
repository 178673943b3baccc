//! The mods of `tests/mods`, which hold each release's formats still. Its README has the terms.

use super::*;
use crate::campaign::Journey;
use crate::content::{ArenaSize, Options, SideEntry, is_shipped};
use crate::gauntlet::tests::play_out;
use crate::gauntlet::{Run, RunTerms, Tally, Wave};
use crate::rules::{Command, legal};
use crate::session::MatchState;
use std::collections::{BTreeMap, BTreeSet};

/// Where each kind of thing is in a mod, and its schema.
const KINDS: [(&str, &str); 13] = [
    ("monsters", "creature.json"),
    ("spells", "spell.json"),
    ("statuses", "status.json"),
    ("items", "item.json"),
    ("terrain", "terrain.json"),
    ("places", "place.json"),
    ("scenarios", "scenario.json"),
    ("puzzles", "scenario.json"),
    ("campaigns", "campaign.json"),
    ("rivals", "rival.json"),
    ("rules.json", "rules.json"),
    ("gauntlet.json", "gauntlet.json"),
    ("mod.json", "mod.json"),
];

fn sorted_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Each release's mods, in the order that they are laid on.
fn releases() -> Vec<Vec<PathBuf>> {
    let folders = sorted_in(&Path::new(ROOT).join("tests/mods"));
    let releases: Vec<_> = folders.iter().filter(|path| path.is_dir()).map(|path| sorted_in(path)).collect();
    assert!(!releases.is_empty());
    releases
}

fn loaded(mods: &[PathBuf]) -> Content {
    load(mods).unwrap_or_else(|problems| panic!("a released mod no longer loads:\n{problems}"))
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The things in one `place` of a mod with their ids, read without the game's loader.
fn things(root: &Path, place: &str) -> Vec<(String, Value)> {
    let path = root.join(place);
    let in_file = |file: &PathBuf| {
        let json: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let id = |thing: &Value| thing["id"].as_str().unwrap_or(stem(file)).to_owned();
        let things = json.as_array().cloned().unwrap_or(vec![json]);
        things.into_iter().map(|thing| (id(&thing), thing)).collect::<Vec<_>>()
    };
    if path.is_file() { vec![path] } else { sorted_in(&path) }.iter().flat_map(in_file).collect()
}

/// What the game has made of the thing `id`, or null.
fn shown(content: &Content, root: &Path, place: &str, id: &str) -> Value {
    let ruleset = &content.ruleset;
    let found = match place {
        "monsters" => ruleset.creature_named(id).map(|kind| ruleset.write(&ruleset[kind])),
        "spells" => ruleset.spell_named(id).map(|spell| ruleset.write(&ruleset[spell])),
        "statuses" => ruleset.statuses().find(|(_, it)| it.id == id).map(|(_, it)| ruleset.write(it)),
        "items" => ruleset.items().find(|(_, it)| it.id == id).map(|(_, it)| ruleset.write(it)),
        "terrain" => ruleset.terrain().find(|(_, it)| it.id == id).map(|(_, it)| ruleset.write(it)),
        "places" => ruleset.place_named(id).ok().map(|place| ruleset.write(&ruleset[place])),
        "mod.json" => Some(json!(crate::content::Survey::of(root).manifest)),
        "scenarios" | "puzzles" => {
            let mut scenarios = content.scenarios.iter().chain(&content.puzzles);
            scenarios.find(|(file, _)| stem(Path::new(file)) == id).map(|(_, it)| ruleset.write(it))
        }
        "campaigns" => content.campaign_named(id).ok().map(|it| ruleset.write(&**it)),
        "rivals" => content.rivals.iter().find(|it| it.id == id).map(|it| ruleset.write(it)),
        "rules.json" => Some(ruleset.write(&ruleset.tuning)),
        _ => Some(ruleset.write(&*content.gauntlet)),
    };
    found.unwrap_or_default()
}

/// Asserts that `found` has every value that is `written`.
fn holds(found: &Value, written: &Value, path: &str) {
    match written {
        Value::Object(fields) => {
            assert!(found.is_object(), "{path} is missing");
            for (key, inner) in
                fields.iter().filter(|(key, _)| !["$schema", "id", "extends"].contains(&key.as_str()))
            {
                holds(&found[key], inner, &format!("{path}.{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{path}");
            (0..)
                .zip(items)
                .for_each(|(index, item)| holds(&found[index], item, &format!("{path}[{index}]")));
        }
        // The loader puts a rival in whole.
        _ if path.ends_with(".rival") => assert_eq!(&found["id"], written, "{path}"),
        // The game leaves these out when it writes, since they are the usual ones.
        _ if found.is_null() && (written == "classic" || written == "consumed") => {}
        _ => assert_eq!(found, written, "{path}"),
    }
}

#[test]
fn every_value_of_a_released_mod_is_read_as_it_was_written() {
    for mods in releases() {
        for (laid, root) in (1..).zip(&mods) {
            let content = loaded(&mods[..laid]);
            for (place, _) in KINDS {
                for (id, written) in things(root, place) {
                    let expected = if written["remove"] == true { Value::Null } else { written };
                    holds(&shown(&content, root, place, &id), &expected, &format!("{place}: {id}"));
                }
            }
            // JSON among the sprites and the sounds removes one.
            let is_given = |file: &Path| file.extension().unwrap() != "json";
            for file in sorted_in(&root.join("sprites")).iter().filter(|path| path.is_file()) {
                assert_eq!(content.drawings.contains_key(stem(file)), is_given(file), "{}", file.display());
            }
            for file in sorted_in(&root.join("sounds")) {
                let sound = content.sounds.iter().rfind(|sound| sound.id == stem(&file)).unwrap();
                assert_eq!(sound.bytes.is_some(), is_given(&file), "{}", file.display());
            }
        }
    }
}

/// Plays a match to its end, and asserts that its save opens as it was at the start and at the end.
fn played_out(state: MatchState) -> MatchState {
    let reopen = |state: &MatchState| {
        let copy = MatchState::from_snapshot("the save", &state.to_snapshot()).unwrap();
        assert!(copy.board().ruleset() == state.board().ruleset());
        assert_eq!(copy.game().position(), state.game().position());
    };
    reopen(&state);
    let state = play_out(state);
    reopen(&state);
    state
}

#[test]
fn a_released_mod_plays_its_scenarios_a_generated_arena_and_the_gauntlet() {
    for content in releases().iter().map(|mods| loaded(mods)) {
        let (ruleset, mut starts) = (&content.ruleset, Vec::new());
        for (_, scenario) in content.scenarios.iter().filter(|(file, _)| !is_shipped(file)) {
            let mut start = scenario.clone();
            start.position.closes_at.get_or_insert(3);
            starts.push(start);
        }
        for campaign in content.campaigns.iter().filter(|it| it.missions().all(|it| !is_shipped(&it.file))) {
            for (mission, difficulty) in campaign.missions().zip(campaign.difficulties.iter().cycle()) {
                let journey = Journey::typical(ruleset, campaign, mission, difficulty, 1);
                starts.push(journey.outfit(ruleset, campaign, mission).scenario(ruleset, mission, 1.into()));
            }
        }
        let options = Options { size: ArenaSize::Small, ..Options::default() };
        starts.push(options.generate(ruleset, vec![SideEntry::default(); 2], 1));
        starts.into_iter().for_each(|start| drop(played_out(MatchState::begin(&content, start).unwrap())));

        let mut run = Run::new(&content, RunTerms::default(), 0);
        let state = played_out(Wave::of(&content, &run).unwrap().begin(&content).unwrap());
        run.settle(&Tally::of(&content.gauntlet, &run, &state));
        assert_eq!(run.wave(), 2);
    }
}

#[test]
fn each_spell_that_a_released_mod_adds_can_be_cast_in_one_of_its_scenarios() {
    let shipped = loaded(&[]).ruleset;
    for mods in releases() {
        let content = loaded(&mods);
        let is_added = |id: &str| !id.starts_with("call_") && shipped.spell_named(id).is_none();
        let mut uncast: BTreeSet<&str> =
            content.ruleset.spells().map(|(_, spell)| spell.id.as_str()).filter(|id| is_added(id)).collect();
        for (_, scenario) in &content.scenarios {
            let state = MatchState::begin(&content, scenario.clone()).unwrap();
            for command in legal::commands(state.active_view()) {
                if matches!(command, Command::Cast(cast) if uncast.remove(&*content.ruleset[cast.spell].id)) {
                    crate::session::tests::command(&mut state.clone(), command).unwrap();
                }
            }
        }
        assert_eq!(uncast, BTreeSet::new());
    }
}

/// A field or a keyword, after all the others of its type, with a path at which it can be written.
/// So a type that stands in several places counts once.
type Words = BTreeMap<(String, String), String>;

fn keywords(schema: &Value) -> Vec<&str> {
    let listed = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
    let nested = schema["oneOf"].as_array().into_iter().flatten().flat_map(keywords);
    listed.filter_map(Value::as_str).chain(nested).collect()
}

/// Gathers those of the words of `schema` that `value` uses, or with no value all of them.
fn gather(schema: &Value, value: Option<&Value>, path: &str, words: &mut Words) {
    let keywords = keywords(schema);
    for &word in keywords.iter().filter(|&&word| value.is_none_or(|value| value == word)) {
        words.insert((keywords.join(" "), word.to_owned()), format!("{path}: {word}"));
    }
    let fields = schema["properties"].as_object().cloned().unwrap_or_default();
    // One of several objects, such as an effect, is told from the others by a field that has one value.
    let tag = fields.iter().find_map(|(key, field)| Some((key, field.get("const")?)));
    if tag.zip(value).is_some_and(|((key, tag), value)| value[key] != *tag) {
        return;
    }
    let owner = format!("{tag:?} {:?}", fields.keys().collect::<Vec<_>>());
    for (key, field) in fields.iter().filter(|(key, _)| *key != "$schema") {
        let inner = value.map(|value| &value[key]);
        if inner != Some(&Value::Null) {
            words.insert((owner.clone(), key.clone()), format!("{path}.{key}"));
            gather(field, inner, &format!("{path}.{key}"), words);
        }
    }
    for choice in ["anyOf", "oneOf"].iter().filter_map(|key| schema[key].as_array()).flatten() {
        if keywords.is_empty() {
            gather(choice, value, path, words);
        }
    }
    for each in ["items", "additionalProperties"].iter().filter_map(|key| schema.get(key)) {
        let members = match value {
            None => vec![None],
            Some(Value::Array(items)) => items.iter().map(Some).collect(),
            Some(Value::Object(entries)) => entries.values().map(Some).collect(),
            Some(_) => Vec::new(),
        };
        members.into_iter().for_each(|member| gather(each, member, path, words));
    }
}

/// The paths of what the schemas offer and no released mod uses.
fn unused(schema: impl Fn(&str) -> Value) -> Vec<String> {
    let (mut offered, mut used) = (Words::new(), Words::new());
    for (place, name) in KINDS {
        let schema = schema(name);
        gather(&schema, None, place, &mut offered);
        for (_, thing) in releases().iter().flatten().flat_map(|root| things(root, place)) {
            gather(&schema, Some(&thing), place, &mut used);
        }
    }
    offered.into_iter().filter(|(word, _)| !used.contains_key(word)).map(|(_, path)| path).collect()
}

#[test]
fn every_field_and_keyword_of_the_schemas_is_in_a_released_mod() {
    assert_eq!(
        BTreeSet::from_iter(schemas().iter().map(|(name, _)| *name)),
        KINDS.map(|(_, name)| name).into()
    );
    assert_eq!(unused(schema), [""; 0], "use these in a mod for the coming release, in tests/mods");
}

#[test]
fn a_new_field_or_keyword_is_missed_however_deep_it_lies() {
    let grown = |name: &str| {
        let mut schema = schema(name);
        let fields = &mut schema["properties"];
        match name {
            "creature.json" => fields["brood"]["properties"]["litter"] = json!({}),
            "item.json" => fields["place"]["enum"].as_array_mut().unwrap().push("tail".into()),
            "spell.json" => {
                fields["target"]["properties"]["area"]["anyOf"][0]["oneOf"][0]["properties"]["rim"] =
                    json!({})
            }
            "gauntlet.json" => fields["enemies"]["additionalProperties"]["properties"]["until"] = json!({}),
            _ => {}
        }
        schema
    };
    let expected = [
        "gauntlet.json.enemies.until",
        "items.place: tail",
        "monsters.brood.litter",
        "spells.target.area.rim",
    ];
    assert_eq!(BTreeSet::from_iter(unused(grown)), expected.map(String::from).into());
}
