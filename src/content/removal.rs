//! Files that say `"remove": true`, and patches to scenarios.

use super::files::{Kind, id_of};
use super::json::{Json, Node};
use super::layers::Layers;
use super::problem::{Problem, unknown};
use std::collections::BTreeMap;
use std::path::Path;

/// Takes `"remove"` out of `node`, and says whether it was set.
pub fn asks_removal(node: &mut Node) -> Result<bool, Problem> {
    let Some(flag) = node.remove("remove") else { return Ok(false) };
    let wrong = || flag.place.problem(format!("\"remove\" must be true or false, not {}", flag.quoted()));
    if !flag.flag().ok_or_else(wrong)? {
        return Ok(false);
    }
    let Json::Object(fields) = &node.json else { return Ok(true) };
    match fields.iter().find(|field| !["id", "name", "$schema"].contains(&field.key.as_str())) {
        Some(field) => {
            Err(field.place.problem("a thing that is removed has no other fields; delete this or \"remove\""))
        }
        None => Ok(true),
    }
}

/// Takes `id` out of `things`. Two mods may both remove a thing, which `removed` remembers.
pub fn remove(
    things: &mut BTreeMap<String, Node>,
    removed: &mut BTreeMap<String, String>,
    id: &str,
    asker: &Node,
) -> Result<(), Problem> {
    let refusal = asker.place.problem(match id.strip_prefix("call_") {
        Some(creature) => {
            format!("a Call goes with its creature: remove \"{creature}\", or give it \"callable\": false")
        }
        None if things.contains_key(id) => String::new(),
        None => unknown("thing to remove", id, &things.keys().map(String::as_str).collect::<Vec<_>>()),
    });
    if things.remove(id).is_none() && !removed.contains_key(id) {
        return Err(refusal);
    }
    removed.insert(id.to_owned(), refusal.file);
    Ok(())
}

impl Layers {
    /// A scenario with a map is a new one. Any other changes or removes the last one from a file of that name.
    pub(super) fn add_scenario(&mut self, file: String, id: &str, node: Node, is_removal: bool) {
        let ids: Vec<String> = match node.get("map") {
            Some(_) => Vec::new(),
            None => self.scenarios.iter().map(|(file, _)| id_of(Path::new(file))).collect(),
        };
        match (ids.iter().rposition(|known| known == id), is_removal) {
            (Some(index), true) => drop(self.scenarios.remove(index)),
            (Some(index), false) => self.scenarios[index].1.merge(node),
            (None, true) => {
                let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
                self.problems.push(node.place.problem(unknown("scenario", id, &ids)));
            }
            (None, false) => self.scenarios.push((file, node)),
        }
    }

    /// A removed creature takes its Call with it, and whatever earlier mods did to that.
    pub(super) fn remove_call(&mut self, kind: Kind, id: &str) {
        if let (Kind::Creature, Some(file)) = (kind, self.removed.get(id).cloned()) {
            let call = super::resolve::call_id(id);
            self.spells.remove(&call);
            self.removed.insert(call, file);
        }
    }
}
