//! Writes JSON tidily, and changes a thing in a mod's file while leaving the rest as its author wrote it.

use super::file_kind::{FileKind, id_of};
use super::json::{Json, Node};
use super::layers::id_of_thing;
use super::problem::{Problem, Problems};
use super::spelling::{decode, keyword};
use super::{files, maps};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};

/// Where a thing is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    /// Its place in the file, if that is a list.
    index: usize,
    pub extends: bool,
}

impl Source {
    /// The file of the mod at `root` that gives or changes the creature or the spell `id`.
    pub fn of(kind: FileKind, root: &Path, id: &str) -> Option<Source> {
        let files = files::of_mod(root, &files::Changes::default(), &mut Problems::default());
        files.iter().filter(|file| file.kind == kind || file.kind == FileKind::Loose).find_map(|file| {
            let node = Node::parse("", &file.bytes, &mut Problems::default()).ok()?;
            let in_list = matches!(node.json, Json::List(_));
            let (index, thing) = things(node).into_iter().enumerate().find(|(_, thing)| {
                let has = |keys: &[&str]| keys.iter().any(|key| thing.get(key).is_some());
                let others: &[&str] = match kind {
                    FileKind::Spell => &["attack", "defence", "moves", "sprite", "traits"],
                    _ => &["target", "effects"],
                };
                let is_other = file.kind != kind
                    && (maps::looks_like_one(thing)
                        || has(others)
                        || has(&["place", "harmful", "blocks", "letter"]));
                id_of_thing(file, thing, in_list).as_deref() == Some(id) && !is_other
            })?;
            Some(Source { path: file.path.clone(), index, extends: thing.get("extends").is_some() })
        })
    }

    /// The scenario that follows `skipped` others in the file at `path`.
    pub fn of_scenario(path: &Path, skipped: usize) -> Result<Source, Problem> {
        let node = Node::parse(&path.display().to_string(), &files::read(path)?, &mut Problems::default())?;
        let mut things: Vec<_> = things(node).into_iter().enumerate().collect();
        // Outside the scenarios' folder, what extends may be a creature or a spell.
        let is_at_home = path.ancestors().skip(1).any(|folder| id_of(folder) == "scenarios");
        things.retain(|(_, thing)| maps::is_new(thing) && (is_at_home || maps::looks_like_one(thing)));
        let (index, thing) = things.get(skipped).ok_or_else(|| gone(path))?;
        Ok(Source { path: path.into(), index: *index, extends: thing.get("extends").is_some() })
    }

    /// The file's text without the thing, unless nothing would be left in it.
    pub fn without(&self) -> Result<Option<String>, Problem> {
        let root = self.parse(&decode(&files::read(&self.path)?))?;
        let Some(things) = root.array_value().map(|list| list.elements()).filter(|things| things.len() > 1)
        else {
            return Ok(None);
        };
        things.get(self.index).ok_or_else(|| gone(&self.path))?.clone().remove();
        Ok(Some(root.to_string()))
    }

    fn parse(&self, text: &str) -> Result<CstRootNode, Problem> {
        CstRootNode::parse(text, &ParseOptions::default())
            .map_err(|error| Problem::in_file(self.path.display(), format!("not valid JSON: {error}")))
    }

    /// The file's text, with what differs between `old` and `new` written into the thing. If what lies
    /// `beneath` the file is known, a field that comes to agree with that is taken out.
    pub fn edited(&self, old: &Value, new: &Value, beneath: Option<&Value>) -> Result<String, Problem> {
        let text = decode(&files::read(&self.path)?).into_owned();
        let root = self.parse(&text)?;
        let listed = root.array_value().and_then(|list| list.elements().get(self.index)?.as_object());
        let thing = listed.or_else(|| root.object_value()).ok_or_else(|| gone(&self.path))?;
        // A thing in a list may be known by its name, which must not make it another when that changes.
        if root.array_value().is_some() && old["name"] != new["name"] && old["id"].is_string() {
            let has_id = thing
                .properties()
                .iter()
                .any(|field| field.decoded_name().is_some_and(|name| keyword(&name) == "id"));
            if !has_id {
                thing.insert(0, "id", raw(inline(&old["id"])));
            }
        }
        edit_object(&thing, old, new, beneath);
        let edited = root.to_string();
        Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
    }
}

fn things(node: Node) -> Vec<Node> {
    if let Json::List(nodes) = node.json { nodes } else { vec![node] }
}

fn gone(path: &Path) -> Problem {
    Problem::in_file(path.display(), "no longer holds what was being edited")
}

/// The patch that makes the object `old` into `new`. Null takes a field away.
pub fn changed(old: &Value, new: &Value) -> Map<String, Value> {
    let keys = [new, old].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
    let change = |key: &String| match (&old[key], &new[key]) {
        // An area of another shape is read in place of the old one, and not laid over it.
        (old @ Value::Object(_), new @ Value::Object(_)) if old["shape"] == new["shape"] => {
            (key.clone(), changed(old, new).into())
        }
        (_, new) => (key.clone(), new.clone()),
    };
    keys.filter(|&key| old[key] != new[key]).map(change).collect()
}

fn edit_object(object: &CstObject, old: &Value, new: &Value, beneath: Option<&Value>) {
    for (key, change) in changed(old, new) {
        let (old, new, beneath) = (&old[&key], &new[&key], beneath.map(|beneath| &beneath[&key]));
        let mut fields = object.properties().into_iter();
        match fields.find(|field| field.decoded_name().is_some_and(|name| keyword(&name) == key)) {
            field if beneath == Some(new) => field.into_iter().for_each(|field| field.remove()),
            Some(field) if field.value().is_some_and(|node| edit_inside(&node, old, new, beneath)) => {}
            // What is replaced whole must still undo what lies beneath it.
            Some(field) => match beneath
                .filter(|beneath| beneath.is_object() && new.is_object() && new["shape"].is_null())
            {
                Some(beneath) => field.set_value(raw(inline(&changed(beneath, new).into()))),
                None => field.set_value(raw(laid_out(&key, new))),
            },
            None => drop(object.append(&key, raw(laid_out(&key, &change)))),
        }
    }
}

/// Changes the parts of an object or a list, which keeps the comments between them. Says whether it could.
fn edit_inside(node: &CstNode, old: &Value, new: &Value, beneath: Option<&Value>) -> bool {
    match (node.as_object(), node.as_array(), old, new) {
        (Some(object), _, Value::Object(_), Value::Object(_)) if new["shape"].is_null() => {
            edit_object(&object, old, new, beneath)
        }
        (_, Some(list), Value::Array(old), Value::Array(new))
            if !old.is_empty() && list.elements().len() == old.len() =>
        {
            edit_list(&list, old, new)
        }
        _ => return false,
    }
    true
}

fn edit_list(list: &CstArray, old: &[Value], new: &[Value]) {
    let mut wanted = new;
    for (index, node) in list.elements().into_iter().enumerate() {
        let (was, later) = (&old[index], &old[index + 1..]);
        // A set is not always written in the order that it is read.
        let written = node.as_string_lit().and_then(|text| text.decoded_value().ok()).map(Value::from);
        let is_kept = |next: &Value| next == written.as_ref().unwrap_or(was);
        let is_passed =
            |next: &Value| later.contains(next) && (next.is_object() || later.len() >= wanted.len());
        let Some((next, rest)) = wanted.split_first().filter(|(next, _)| is_kept(next) || !is_passed(next))
        else {
            node.remove();
            continue;
        };
        wanted = rest;
        if is_kept(next) || edit_inside(&node, was, next, Some(&Value::Null)) {
            continue;
        }
        if let Some(text) = node.as_string_lit() {
            text.replace_with(raw(inline(next)));
        } else {
            list.insert(node.element_index().unwrap_or(0), raw(inline(next)));
            node.remove();
        }
    }
    wanted.iter().for_each(|value| drop(list.append(raw(inline(value)))));
}

/// JSON that is laid out already. The tree writes a number's text just as it is given.
fn raw(json: String) -> CstInputValue {
    CstInputValue::Number(json)
}

/// A file with one field to a line.
pub fn tidy(fields: &Map<String, Value>) -> String {
    let lines: Vec<String> = fields
        .iter()
        .map(|(key, value)| format!("  {}: {}", Value::from(key.as_str()), laid_out(key, value)))
        .collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

/// The rows of a map and the objects of a list get a line each.
fn laid_out(key: &str, value: &Value) -> String {
    match value.as_array().filter(|items| key == "map" || items.iter().any(Value::is_object)) {
        Some(items) => {
            format!("[\n    {}\n  ]", items.iter().map(inline).collect::<Vec<_>>().join(",\n    "))
        }
        None => inline(value),
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let fields =
                fields.iter().map(|(key, value)| format!("{}: {}", Value::from(key.as_str()), inline(value)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
