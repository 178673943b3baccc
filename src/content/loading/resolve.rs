//! Reads the merged JSON of [`Layers`] as the game's types, and checks what they say of one another.

use super::extends::Parents;
use super::gauntlet_check::read_gauntlet;
use super::json::{Node, Place};
use super::layers::{Layers, MOST_THINGS, Nodes};
use super::maps::check_scenarios;
use super::places::read_places;
use super::playable::Judge;
use super::problem::{Problem, Problems};
use super::schema_check::SchemaReader;
use super::spelling::keyword;
use crate::content::model::ruleset::{Names, RulesVersion, Ruleset};
use crate::content::{Ability, Content, Creature, Effect, Item, Spell, Status, TerrainKind, Tuning};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

impl Layers {
    pub fn resolve(mut self) -> Result<Content, Problems> {
        if !self.lacks_drawings {
            self.check_sprites();
        }
        let Layers {
            creatures,
            spells,
            statuses,
            items,
            terrain,
            places,
            rules,
            gauntlet,
            scenarios,
            playable,
            has_mods,
            drawings,
            sounds,
            music,
            removed,
            warnings,
            mut problems,
            ..
        } = self;
        if [&creatures, &spells, &statuses, &items, &terrain].iter().any(|things| things.len() > MOST_THINGS)
        {
            return Err(Problem::in_file(
                "",
                format!("more than {MOST_THINGS} creatures, spells, statuses, items or kinds of terrain"),
            )
            .into());
        }
        let parents = Parents::new("creature", &creatures, &removed);
        let whole = |(id, node): (&String, &Node)| {
            (
                id.clone(),
                problems.take(parents.inherit(id, node.clone())).unwrap_or_else(|| dismiss_orphans(node)),
            )
        };
        let creatures: Nodes = creatures.iter().map(whole).collect();
        let callable =
            creatures.iter().filter(|(_, node)| node.get("callable").and_then(Node::flag) != Some(false));
        let spell_ids: BTreeSet<String> =
            callable.map(|(id, _)| call_id(id)).chain(spells.keys().cloned()).collect();
        let names = Names {
            creatures: creatures.keys().cloned().collect(),
            spells: spell_ids.into_iter().collect(),
            statuses: statuses.keys().cloned().collect(),
            items: items.keys().cloned().collect(),
            terrain: terrain.keys().cloned().collect(),
            places: places.keys().cloned().collect(),
            removed,
        };

        let bearers = creatures.iter().chain(&statuses).chain(&items).chain(&terrain);
        let able = bearers.map(|(id, node)| (id.clone(), node.place.clone())).collect();
        let kinds = read_creatures(&creatures, &names, &mut problems);
        let spells = read_spells(spells, &creatures, &kinds, &names, &mut problems);
        let statuses = read_all(&statuses, "status", &names, &mut problems, |id, status: Status| {
            unsound(&status.abilities, false).map_or(Ok(Status { id, ..status }), Err)
        });
        let items = read_all(&items, "item", &names, &mut problems, |id, item: Item| {
            item.contradiction().or(unsound(&item.abilities, false)).map_or(Ok(Item { id, ..item }), Err)
        });
        let terrain = read_terrain(&terrain, &names, &mut problems);
        let places = read_places(&places, &names, &mut problems);
        let rules = rules.ok_or_else(|| Problem::in_file("rules.json", "is missing"))?;
        let tuning = problems.take(SchemaReader::<Tuning>::new().read(&rules, "the rules", &names));
        let gauntlet = problems.take(read_gauntlet(&gauntlet, &names, &kinds));
        if !problems.0.is_empty() {
            check_scenarios(scenarios, &names, &mut problems);
            return Err(problems.into_result().expect_err("there are problems"));
        }

        let ruleset = Ruleset {
            version: self.version.unwrap_or(RulesVersion::LATEST),
            tuning: tuning.expect("rules with no problems have been read"),
            names: Names { removed: BTreeMap::new(), ..names }.into(),
            creatures: kinds.into_values().collect(),
            spells: spells.iter().map(|(spell, _)| spell.clone()).collect(),
            statuses,
            items,
            terrain,
            places,
        };
        check_references(&ruleset, &creatures, &spells, &rules, &able)?;
        let mut content = Content {
            ruleset: Arc::new(ruleset),
            drawings,
            sounds: sounds.into(),
            music: music.into(),
            warnings,
            scenarios: Vec::new(),
            puzzles: Vec::new(),
            campaigns: Vec::new(),
            rivals: Vec::new(),
            gauntlet: Arc::new(gauntlet.expect("a Gauntlet with no problems has been read")),
        };
        let mut judge = Judge::new(has_mods);
        playable.read(scenarios, &mut content, &mut judge);
        content.warnings.extend(judge.finish()?);
        Ok(content)
    }
}

pub(super) fn call_id(creature: &str) -> String {
    format!("call_{creature}")
}

/// A creature on a stand-in for the parent that it cannot have, so that only its own mistakes are reported.
fn dismiss_orphans(node: &Node) -> Node {
    let mut base =
        Node::from_value(&json!({"name": "?", "attack": 0, "defence": 0, "moves": 1}), &node.place);
    base.merge(node.clone());
    base.remove("extends");
    base
}

fn read_creatures(nodes: &Nodes, names: &Names, problems: &mut Problems) -> BTreeMap<String, Creature> {
    let schema_reader = SchemaReader::<Creature>::extensible();
    let read = |(id, node): (&String, &Node)| {
        if problems.is_full() {
            return None;
        }
        let mut creature =
            problems.take(schema_reader.read(node, &format!("the creature \"{id}\""), names))?;
        creature.resolve(id);
        if let Some(contradiction) = unsound(&creature.abilities, false) {
            problems.push(node.get("abilities").unwrap_or(node).place.problem(contradiction));
        }
        Some((id.clone(), creature))
    };
    nodes.iter().filter_map(read).collect()
}

fn unsound(abilities: &[Ability], of_terrain: bool) -> Option<&'static str> {
    abilities.iter().find_map(|ability| ability.contradiction(of_terrain))
}

fn read_terrain(nodes: &Nodes, names: &Names, problems: &mut Problems) -> Vec<TerrainKind> {
    let kinds = read_all(nodes, "terrain", names, problems, |id, kind: TerrainKind| {
        let kind = TerrainKind { id, sprite: kind.sprite.as_deref().map(keyword), ..kind };
        kind.contradiction().or(unsound(&kind.abilities, true)).map_or(Ok(kind), Err)
    });
    let mut lettered = BTreeMap::new();
    for (letter, id) in kinds.iter().filter_map(|kind| Some((kind.letter?, &kind.id))) {
        if let Some(other) = lettered.insert(letter, id) {
            let message =
                format!("\"{id}\" and \"{other}\" both have the letter {letter}; give one another, or null");
            problems.push(nodes[id].place.problem(message));
        }
    }
    kinds
}

/// Things that may extend one another. `finish` gives each its id, or says what is wrong with it.
pub(super) fn read_all<T: schemars::JsonSchema + serde::de::DeserializeOwned>(
    nodes: &Nodes,
    what: &str,
    names: &Names,
    problems: &mut Problems,
    finish: impl Fn(String, T) -> Result<T, &'static str>,
) -> Vec<T> {
    let (schema_reader, parents) =
        (SchemaReader::<T>::extensible(), Parents::new(what, nodes, &names.removed));
    let read = |(id, node): (&String, &Node)| {
        let node = problems.take(parents.inherit(id, node.clone()))?;
        let thing = problems.take(schema_reader.read(&node, &format!("the {what} \"{id}\""), names))?;
        problems.take(finish(id.clone(), thing).map_err(|message| node.place.problem(message)))
    };
    nodes.iter().filter_map(read).collect()
}

/// The spell files, and a Call for each callable creature, which a file of the same id may change.
fn read_spells(
    mut nodes: Nodes,
    creature_nodes: &Nodes,
    creatures: &BTreeMap<String, Creature>,
    names: &Names,
    problems: &mut Problems,
) -> Vec<(Spell, Place)> {
    for creature in creatures.values().filter(|creature| creature.callable) {
        let call = json!({
            "name": format!("Call {}", creature.name),
            "description": creature.description,
            "difficulty": creature.difficulty(),
            "alignment": creature.alignment,
            "set": creature.set,
            "target": {"kind": "beside"},
            "effects": [{"do": "summon", "creature": creature.id}],
        });
        let mut call = Node::from_value(&call, &creature_nodes[&creature.id].place);
        if let Some(patch) = nodes.remove(&call_id(&creature.id)) {
            call.merge(patch);
        }
        nodes.insert(call_id(&creature.id), call);
    }
    // A patch to the Call of a creature with mistakes of its own has nothing to lie on.
    for broken in creature_nodes.keys().filter(|&id| !creatures.contains_key(id)) {
        nodes.remove(&call_id(broken));
    }
    let (schema_reader, parents) =
        (SchemaReader::<Spell>::extensible(), Parents::new("spell", &nodes, &names.removed));
    let read = |(id, node): (&String, &Node)| {
        if problems.is_full() {
            return None;
        }
        let node = problems.take(parents.inherit(id, node.clone()))?;
        let spell = problems.take(schema_reader.read(&node, &format!("the spell \"{id}\""), names))?;
        if let Some(contradiction) = spell.contradiction() {
            // If a patch left the effects as they were, the patch is at fault.
            let effects = node.get("effects").filter(|effects| effects.place.is_in_same_file(&node.place));
            problems.push(effects.unwrap_or(&node).place.problem(contradiction));
        }
        Some((Spell { id: id.clone(), set: spell.set.as_deref().map(keyword), ..spell }, node.place))
    };
    nodes.iter().filter_map(read).collect()
}

/// What can be judged only once everything is read. Above all, a side has one wizard: the one that it starts with.
fn check_references(
    ruleset: &Ruleset,
    creatures: &Nodes,
    spells: &[(Spell, Place)],
    rules: &Node,
    able: &BTreeMap<String, Place>,
) -> Result<(), Problems> {
    let mut problems = Problems::default();
    let leader = &ruleset[ruleset.tuning.wizard];
    if !leader.wizard {
        let culprit = creatures[&leader.id].get("wizard").unwrap_or(rules);
        problems.push(
            culprit.place.problem(format!("\"{}\" leads a side, so it needs \"wizard\": true", leader.id)),
        );
    }
    for (spell, place) in spells {
        for effect in &spell.effects {
            if let Effect::Summon { creature: Some(creature), .. } = *effect
                && ruleset[creature].wizard
            {
                let id = &ruleset[creature].id;
                let cure = if spell.id == call_id(id) { "\"callable\": false" } else { "change this spell" };
                problems.push(place.problem(format!(
                    "\"{id}\" is a wizard and cannot be summoned; give it \"wizard\": false, or {cure}"
                )));
            }
        }
    }
    let creatures_own = ruleset.creatures().map(|(_, it)| (&it.id, &it.abilities));
    let others = (ruleset.statuses().map(|(_, it)| (&it.id, &it.abilities)))
        .chain(ruleset.items().map(|(_, it)| (&it.id, &it.abilities)))
        .chain(ruleset.terrain().map(|(_, it)| (&it.id, &it.abilities)));
    for (id, abilities) in creatures_own.chain(others) {
        let mut effects = abilities.iter().flat_map(|ability| &ability.effects);
        if effects
            .any(|effect| matches!(*effect, Effect::Summon { creature: Some(it), .. } if ruleset[it].wizard))
        {
            let message = format!("an ability of \"{id}\" summons a wizard, but a side has only one");
            problems.push(able[id].problem(message));
        }
    }
    // Those mistakes would be met again in every kind of wizard.
    std::mem::take(&mut problems).into_result()?;
    for (_, kind) in ruleset.creatures() {
        if let Some(contradiction) = kind.contradiction(ruleset) {
            problems.push(creatures[&kind.id].place.problem(contradiction));
        }
    }
    problems.into_result()
}
