//! Files that say `"remove": true`.

use super::file_kind::FileKind;
use super::files::File;
use super::json::{Json, Node};
use super::layers::Layers;
use super::problem::{Problem, unknown};
use std::collections::BTreeMap;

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
    /// JSON among the sprites or the sounds can only remove the one of its name. A removed sound is silent.
    pub(super) fn remove_medium(&mut self, file: &File) -> Result<(), Problem> {
        let mut node = Node::parse(&file.name(), &file.bytes, &mut self.problems)?;
        if !asks_removal(&mut node)? || node.get("id").or(node.get("name")).is_some() {
            let message = "JSON in this folder can only be {\"remove\": true}, named after what it removes";
            return Err(node.place.problem(message));
        }
        if file.kind == FileKind::Sprite {
            return self.remove_sprite(&file.id(), file);
        }
        self.add_recording(file);
        Ok(())
    }

    /// A removed creature takes its Call with it, and whatever earlier mods did to that.
    pub(super) fn remove_call(&mut self, kind: FileKind, id: &str) {
        if let (FileKind::Creature, Some(file)) = (kind, self.removed.get(id).cloned()) {
            let call = super::resolve::call_id(id);
            self.spells.remove(&call);
            self.removed.insert(call, file);
        }
    }
}
