//! Lays files over one another as JSON: each adds a thing, or patches or removes one that is there.

use super::file_kind::FileKind;
use super::files::File;
use super::json::{Json, Node};
use super::maps::{self, Map};
use super::media::{Drawing, Recording};
use super::playable::Playable;
use super::problem::Problems;
use super::removal;
use crate::content::{Manifest, Problem};
use std::collections::{BTreeMap, BTreeSet};

/// Of creatures, and of spell files. It keeps an id within 16 bits.
pub const MOST_THINGS: usize = 20_000;

/// In letters. A save names a side's kind of wizard in a field of this length.
pub const LONGEST_ID: usize = 100;

/// Fields by which JSON outside the usual folders is known.
const THING_FIELDS: [&str; 3] = ["name", "map", "extends"];
const RULES_FIELDS: [&str; 8] =
    ["hand", "casting", "wounds", "duel", "terrain", "crowd", "wrapped", "closing_pace"];
const PIECE_FIELDS: [&str; 5] = ["attack", "defence", "moves", "target", "effects"];
const PLACE_FIELDS: [&str; 5] = ["layout", "tiles", "surround", "light", "weather"];
const GAUNTLET_FIELDS: [&str; 12] = [
    "reserves", "book", "waves", "gentle", "score", "folk", "enemies", "escorts", "bosses", "perils",
    "relics", "finale",
];

pub type Nodes = BTreeMap<String, Node>;

/// Content as JSON, with each patch merged into what it changes.
#[derive(Default)]
pub(super) struct Layers {
    /// A save's, if they come from one.
    pub version: Option<crate::content::RulesVersion>,
    pub creatures: Nodes,
    pub spells: Nodes,
    pub statuses: Nodes,
    pub items: Nodes,
    pub terrain: Nodes,
    pub places: Nodes,
    pub rules: Option<Node>,
    /// The shipped file, and then each patch.
    pub gauntlet: Vec<Node>,
    pub sounds: Vec<Recording>,
    pub music: Vec<Recording>,
    /// The file that removed each id.
    pub removed: BTreeMap<String, String>,
    pub scenarios: Vec<Map>,
    pub playable: Playable,
    pub has_mods: bool,
    pub removed_scenarios: BTreeSet<String>,
    pub drawings: BTreeMap<String, Drawing>,
    /// The file that removed each sprite.
    pub removed_sprites: BTreeMap<String, String>,
    /// The file of each sprite that a mod has added and nothing has worn yet.
    pub unworn: BTreeMap<String, String>,
    /// Whether `drawings` may lack some that creatures name, as a save's does.
    pub lacks_drawings: bool,
    pub problems: Problems,
    /// What loads, but is unlikely to be what was meant.
    pub warnings: Vec<Problem>,
    /// That of the last mod to have one.
    pub manifest: Manifest,
    /// The file of the mod that last gave each thing whole.
    pub authors: BTreeMap<(FileKind, String), String>,
}

impl Layers {
    /// Returns the kind and the id of each thing in the files.
    pub fn add(&mut self, files: Vec<File>) -> BTreeSet<(FileKind, String)> {
        // Where each id was given in this layer, since two files would patch each other in an unclear order.
        let mut given = BTreeMap::new();
        for file in files {
            if matches!(file.kind, FileKind::Sprite | FileKind::Sound | FileKind::Music) {
                self.add_medium(&file);
                given.insert((file.kind, file.id()), file.name());
                continue;
            }
            if file.kind == FileKind::Manifest {
                self.manifest = self
                    .problems
                    .take(super::schema_check::read_json(&file.name(), &file.bytes, "a mod"))
                    .unwrap_or_default();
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
        given.into_keys().collect()
    }

    fn add_medium(&mut self, file: &File) {
        if file.is_json() {
            let removed = self.remove_medium(file);
            self.problems.take(removed);
        } else if file.kind == FileKind::Sprite {
            self.drawings.insert(file.id(), file.drawing());
        } else {
            self.add_recording(file);
        }
    }

    pub fn add_recording(&mut self, file: &File) {
        let list = if file.kind == FileKind::Music { &mut self.music } else { &mut self.sounds };
        list.push(file.recording());
    }

    fn add_thing(
        &mut self,
        file: &File,
        mut node: Node,
        in_list: bool,
        given: &mut BTreeMap<(FileKind, String), String>,
    ) {
        if !matches!(node.json, Json::Object(_)) {
            return self
                .problems
                .push(node.place.problem(format!("expected an object in {{ }}, not {}", node.quoted())));
        }
        let Some(id) = id_of_thing(file, &node, in_list) else {
            let what = if in_list { "each thing in a list" } else { "a thing in a file with no name" };
            return self.problems.push(node.place.problem(format!("{what} needs an \"id\"")));
        };
        if id.chars().count() > LONGEST_ID {
            return self
                .problems
                .push(node.place.problem(format!("an id is at most {LONGEST_ID} letters long")));
        }
        let kind = match file.kind {
            FileKind::Gauntlet if has(&node, &GAUNTLET_FIELDS) || !has(&node, &THING_FIELDS) => {
                FileKind::Gauntlet
            }
            // A creature, an item or a scenario may be called "gauntlet" too.
            FileKind::Loose | FileKind::Gauntlet => self.kind_by_fields(&id, &node),
            // Before there were places, a mod could keep its maps in a folder of that name.
            FileKind::Place if maps::looks_like_one(&node) => FileKind::Scenario,
            // Or anything at all in folders with these names.
            FileKind::Campaign | FileKind::Rival
                if maps::looks_like_one(&node) || has(&node, &PIECE_FIELDS) || has(&node, &["extends"]) =>
            {
                self.kind_by_fields(&id, &node)
            }
            FileKind::Mission if has(&node, &PIECE_FIELDS) => self.kind_by_fields(&id, &node),
            kind => kind,
        };
        // In the rules and the Gauntlet, "remove" is just an unknown field.
        let asked = if matches!(kind, FileKind::Rules | FileKind::Gauntlet) {
            Ok(false)
        } else {
            removal::asks_removal(&mut node)
        };
        let Some(is_removal) = self.problems.take(asked) else { return };
        let is_single = matches!(kind, FileKind::Rules | FileKind::Gauntlet);
        let earlier = given.insert((kind, if is_single { String::new() } else { id.clone() }), file.name());
        self.note_author(file, kind, &id, &node);
        let things = match kind {
            FileKind::Scenario => return self.add_scenario(file.name(), id, node, is_removal),
            FileKind::Rules => return lay(&mut self.rules, node),
            FileKind::Gauntlet => return self.gauntlet.push(node),
            FileKind::Spell => &mut self.spells,
            FileKind::Status => &mut self.statuses,
            FileKind::Item => &mut self.items,
            FileKind::Terrain => &mut self.terrain,
            FileKind::Place => &mut self.places,
            FileKind::Campaign => &mut self.playable.campaigns,
            FileKind::Mission => &mut self.playable.missions,
            FileKind::Rival => &mut self.playable.rivals,
            _ => &mut self.creatures,
        };
        if let Some(other) = earlier {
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

    /// Two mods that each mean to give a thing of their own, and choose one id, get a mixture of the two.
    fn note_author(&mut self, file: &File, kind: FileKind, id: &str, node: &Node) {
        let needed: &[&str] = match kind {
            FileKind::Creature => &["attack", "defence", "moves"],
            FileKind::Spell => &["target", "effects"],
            FileKind::Status => &["harmful"],
            FileKind::Item => &["place"],
            FileKind::Terrain | FileKind::Place => &[],
            _ => return,
        };
        let is_whole = has(node, &["name"])
            && (has(node, &["extends"]) || needed.iter().all(|key| node.get(key).is_some()));
        let is_shipped = matches!(file.bytes, std::borrow::Cow::Borrowed(_));
        if is_whole
            && !is_shipped
            && let Some(other) = self.authors.insert((kind, id.to_owned()), file.name())
            && !self.removed.contains_key(id)
        {
            self.warnings.push(node.place.problem(format!("\"{id}\" is also given whole in {other}, so it keeps from there whatever is left out here; if they are two things, give one another id")));
        }
    }

    pub fn is_call(&self, id: &str) -> bool {
        id.strip_prefix("call_").is_some_and(|creature| self.creatures.contains_key(creature))
    }

    /// What a thing outside the usual folders is: by its fields, or else by what it extends or patches.
    fn kind_by_fields(&self, id: &str, node: &Node) -> FileKind {
        let has = |keys: &[&str]| has(node, keys);
        let parent = node.id_in("extends");
        let id = parent.as_deref().unwrap_or(id);
        let is_new = parent.is_none() && has(&["name"]);
        let is_unclaimed =
            !(self.creatures.contains_key(id) || self.spells.contains_key(id) || is_new || has(&["effects"]));
        let is_map = parent.is_none() && self.scenarios.iter().any(|map| map.id == id);
        if maps::looks_like_one(node) || (is_unclaimed && is_map) {
            FileKind::Scenario
        } else if let Some(kind) = kind_of_numbers(node).filter(|_| is_unclaimed && !has(&THING_FIELDS)) {
            kind
        } else if has(&PLACE_FIELDS) || (is_unclaimed && self.places.contains_key(id)) {
            FileKind::Place
        } else if has(&["blocks", "shelters", "spreads", "letter", "burns", "cost"])
            || (is_unclaimed && self.terrain.contains_key(id))
        {
            FileKind::Terrain
        } else if has(&["place", "power"]) || (is_unclaimed && self.items.contains_key(id)) {
            FileKind::Item
        } else if has(&["harmful", "conditions"]) || (is_unclaimed && self.statuses.contains_key(id)) {
            FileKind::Status
        } else if has(&["target", "effects"]) {
            FileKind::Spell
        } else if has(&["defence", "moves"]) || (parent.is_some() && self.creatures.contains_key(id)) {
            FileKind::Creature
        } else if self.is_call(id) || self.spells.contains_key(id) {
            FileKind::Spell
        } else {
            FileKind::Creature
        }
    }
}

/// The id that a thing gives itself, or else its name in a list and its file's name outside one.
pub fn id_of_thing(file: &File, node: &Node, in_list: bool) -> Option<String> {
    let otherwise = || if in_list { node.id_in("name") } else { Some(file.id()).filter(|id| !id.is_empty()) };
    node.id_in("id").or_else(otherwise)
}

fn has(node: &Node, keys: &[&str]) -> bool {
    keys.iter().any(|key| node.get(key).is_some())
}

/// Whether it is a patch to the rules or to the Gauntlet, which both have `arenas`.
fn kind_of_numbers(node: &Node) -> Option<FileKind> {
    let sizes = node.get("arenas").map(|arenas| has(arenas, &["small", "medium", "large", "huge"]));
    let has_combat = node.get("combat").is_some_and(|combat| matches!(combat.json, Json::Object(_)));
    if has(node, &GAUNTLET_FIELDS) || sizes == Some(false) {
        Some(FileKind::Gauntlet)
    } else {
        (has(node, &RULES_FIELDS) || has_combat || sizes.is_some()).then_some(FileKind::Rules)
    }
}

/// Patches a file of which there is only one.
fn lay(file: &mut Option<Node>, patch: Node) {
    match file {
        Some(file) => file.merge(patch),
        None => *file = Some(patch),
    }
}
