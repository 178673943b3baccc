//! Lays files over one another as JSON: each adds a thing, or patches or removes one that is there.

use super::files::{Drawing, File, Kind, Recording};
use super::json::{Json, Node, keyword};
use super::problem::Problems;
use super::removal;
use std::collections::BTreeMap;

/// Of creatures, and of spell files. It keeps an id within 16 bits.
pub const MOST_THINGS: usize = 20_000;

pub type Nodes = BTreeMap<String, Node>;

/// Content as JSON, with each patch merged into what it changes.
#[derive(Default)]
pub(super) struct Layers {
    pub creatures: Nodes,
    pub spells: Nodes,
    pub statuses: Nodes,
    pub items: Nodes,
    pub rules: Option<Node>,
    pub sounds: Vec<Recording>,
    /// The file that removed each id.
    pub removed: BTreeMap<String, String>,
    pub scenarios: Vec<(String, Node)>,
    pub drawings: BTreeMap<String, Drawing>,
    /// Whether `drawings` may lack some that creatures name, as a save's does.
    pub lacks_drawings: bool,
    pub problems: Problems,
}

impl Layers {
    pub fn add(&mut self, files: Vec<File>) {
        // Where each id was given in this layer, since two files would patch each other in an unclear order.
        let mut given = BTreeMap::new();
        for file in files {
            if file.kind == Kind::Sprite {
                self.drawings.insert(file.id(), file.drawing());
                continue;
            }
            if file.kind == Kind::Sound {
                self.sounds.push(file.recording());
                continue;
            }
            let parsed = Node::parse(&file.name(), &file.bytes, &mut self.problems);
            match self.problems.take(parsed) {
                Some(Node { json: Json::List(nodes), place })
                    if !(1..=MOST_THINGS).contains(&nodes.len()) =>
                {
                    let message = format!("a file holds 1 to {MOST_THINGS} things, not {}", nodes.len());
                    self.problems.push(place.problem(message));
                }
                Some(Node { json: Json::List(nodes), .. }) => {
                    nodes.into_iter().for_each(|node| self.add_thing(&file, node, true, &mut given));
                }
                Some(node) => self.add_thing(&file, node, false, &mut given),
                None => {}
            }
        }
    }

    fn add_thing(
        &mut self,
        file: &File,
        mut node: Node,
        in_list: bool,
        given: &mut BTreeMap<(u8, String), String>,
    ) {
        if !matches!(node.json, Json::Object(_)) {
            return self
                .problems
                .push(node.place.problem(format!("expected an object in {{ }}, not {}", node.quoted())));
        }
        let field = |key| node.get(key).and_then(Node::text).map(keyword).filter(|id| !id.is_empty());
        let Some(id) = field("id").or_else(|| if in_list { field("name") } else { Some(file.id()) }) else {
            return self.problems.push(node.place.problem("each thing in a list needs an \"id\""));
        };
        let kind = if file.kind == Kind::Loose { self.kind_by_fields(&id, &node) } else { file.kind };
        // In the rules, "remove" is just an unknown field.
        let asked = if kind == Kind::Rules { Ok(false) } else { removal::asks_removal(&mut node) };
        let Some(is_removal) = self.problems.take(asked) else { return };
        let things = match kind {
            Kind::Scenario => return self.add_scenario(file.name(), &id, node, is_removal),
            Kind::Rules => match &mut self.rules {
                Some(rules) => return rules.merge(node),
                None => return self.rules = Some(node),
            },
            Kind::Spell => &mut self.spells,
            Kind::Status => &mut self.statuses,
            Kind::Item => &mut self.items,
            _ => &mut self.creatures,
        };
        if let Some(other) = given.insert((kind as u8, id.clone()), file.name()) {
            self.problems.push(node.place.problem(format!("the id \"{id}\" is also given in {other}")));
        }
        if is_removal {
            self.problems.take(removal::remove(things, &mut self.removed, &id, &node));
            return self.remove_call(kind, &id);
        }
        match things.get_mut(&id) {
            Some(thing) => thing.merge(node),
            None => drop(things.insert(id, node)),
        }
    }

    fn kind_by_fields(&self, id: &str, node: &Node) -> Kind {
        let has = |keys: [&str; 2]| keys.iter().any(|key| node.get(key).is_some());
        let is_call = id.strip_prefix("call_").is_some_and(|creature| self.creatures.contains_key(creature));
        let is_unclaimed =
            !(self.creatures.contains_key(id) || self.spells.contains_key(id) || has(["name", "effects"]));
        if has(["map", "pieces"]) {
            Kind::Scenario
        } else if has(["place", "power"]) || (is_unclaimed && self.items.contains_key(id)) {
            Kind::Item
        } else if has(["harmful", "conditions"]) || (is_unclaimed && self.statuses.contains_key(id)) {
            Kind::Status
        } else if has(["target", "effects"])
            || (!has(["defence", "moves"]) && (is_call || self.spells.contains_key(id)))
        {
            Kind::Spell
        } else {
            Kind::Creature
        }
    }
}
