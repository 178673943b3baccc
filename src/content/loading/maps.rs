//! Scenarios as mods add, patch, extend and remove them. Unlike other things, two may share an id.

use super::extends::Parents;
use super::file_kind::id_of;
use super::files;
use super::json::{Node, Place};
use super::layers::{Layers, Nodes};
use super::problem::{Problem, Problems, unknown};
use super::rivals::{read_with_rivals, take_rivals};
use super::schema_check::SchemaReader;
use super::spelling::keyword;
use crate::content::model::ruleset::Names;
use crate::content::{Content, Rival, Ruleset, Scenario};
use std::collections::BTreeMap;
use std::path::Path;

const NEEDED: [&str; 3] = ["map", "sides", "pieces"];

/// A scenario as it is written, with its patches.
pub(super) struct Map {
    pub id: String,
    pub file: String,
    node: Node,
}

impl Map {
    pub fn new(id: &str, node: &Node) -> Map {
        let (file, mut node) = (node.place.file().to_owned(), node.clone());
        node.remove("id");
        Map { id: id.to_owned(), file, node }
    }
}

/// Whether it has a field that only a scenario has.
pub fn looks_like_one(node: &Node) -> bool {
    NEEDED.iter().any(|key| node.get(key).is_some())
}

/// Whether a scenario stands by itself, rather than changing another.
pub fn is_new(node: &Node) -> bool {
    node.get("extends").is_some() || NEEDED.iter().all(|key| node.get(key).is_some())
}

impl Layers {
    /// One that is not new changes or removes the last with its id.
    pub(super) fn add_scenario(&mut self, file: String, id: String, mut node: Node, is_removal: bool) {
        node.remove("id");
        match (self.scenarios.iter().rposition(|map| map.id == id), is_removal) {
            (Some(index), true) => drop(self.scenarios.remove(index)),
            (Some(index), false) if !is_new(&node) => self.scenarios[index].node.merge(node),
            (None, true) if self.removed_scenarios.contains(&id) => {}
            (None, _)
                if is_removal || !(is_new(&node) || looks_like_one(&node) || self.scenarios.is_empty()) =>
            {
                let ids: Vec<&str> = self.scenarios.iter().map(|map| map.id.as_str()).collect();
                let what = if is_removal { "scenario to remove" } else { "scenario to patch" };
                return self.problems.push(node.place.problem(unknown(what, &id, &ids)));
            }
            _ => return self.scenarios.push(Map { id, file, node }),
        }
        self.removed_scenarios.extend(is_removal.then_some(id));
    }
}

/// Each map, with what it comes to over those that it extends.
fn inherited(maps: Vec<Map>) -> Vec<(Map, Result<Node, Problem>)> {
    let parents: Nodes = maps.iter().map(|map| (map.id.clone(), nameless(map.node.clone()))).collect();
    let removed = BTreeMap::new();
    let parents = Parents::new("scenario", &parents, &removed);
    let whole = |map: Map| {
        let node = parents.inherit(&map.id, map.node.clone());
        (map, node)
    };
    maps.into_iter().map(whole).collect()
}

pub(super) fn read_scenarios(
    maps: Vec<Map>,
    rivals: &[Rival],
    ruleset: &Ruleset,
) -> Vec<(Map, Result<Scenario, Problems>)> {
    if maps.is_empty() {
        return Vec::new();
    }
    let reader = SchemaReader::extensible();
    let read = |node: Result<Node, Problem>| read_with_rivals(node?, &reader, rivals, ruleset);
    inherited(maps).into_iter().map(|(map, node)| (map, read(node))).collect()
}

/// What can be found wrong with the mods' scenarios while other mistakes leave no ruleset to read them by.
pub(super) fn check_scenarios(maps: Vec<Map>, names: &Names, problems: &mut Problems) {
    let reader = SchemaReader::<Scenario>::extensible();
    for (_, node) in inherited(maps).into_iter().filter(|(map, _)| !files::is_shipped(&map.file)) {
        if let Some(mut node) = problems.take(node) {
            take_rivals(&mut node);
            problems.take(reader.read(&node, "the scenario", names));
        }
    }
}

/// A name is not handed down, since it is what tells maps apart on the screen.
fn nameless(mut node: Node) -> Node {
    node.remove("name");
    node
}

impl Content {
    /// The scenario in a file: as the mods have it if it is theirs, and otherwise over any that it extends.
    pub fn open_scenario(&self, path: &Path) -> Result<Scenario, Problems> {
        let whole = path.canonicalize().ok();
        let mut own = self.scenarios.iter().filter(|(file, _)| Path::new(file).canonicalize().ok() == whole);
        if let (Some(_), Some((_, scenario)), None) = (&whole, own.next(), own.next()) {
            return Ok(scenario.clone());
        }
        let mut problems = Problems::default();
        let mut node = Node::parse(&path.display().to_string(), &files::read(path)?, &mut problems)?;
        node.remove("id");
        let loaded = self.scenarios.iter().filter(|_| node.get("extends").is_some());
        let parents = loaded.flat_map(|(file, scenario)| {
            let parent = nameless(Node::from_value(&self.ruleset.write(scenario), &Place::named(file)));
            [(keyword(&scenario.title(file)), parent.clone()), (id_of(Path::new(file)), parent)]
        });
        let (parents, removed) = (parents.collect(), BTreeMap::new());
        let parents = Parents::new("scenario", &parents, &removed);
        let node = parents.inherit("", node)?;
        let scenario =
            problems.take(read_with_rivals(node, &SchemaReader::extensible(), &self.rivals, &self.ruleset));
        problems.into_result()?;
        Ok(scenario.expect("a scenario with no problems has been read"))
    }
}
