//! Holds JSON against the schema of a Rust type: forgives what is unambiguous and reports all the rest.

use super::json::{Json, JsonField, Node};
use super::problem::{Problems, nearest, unknown};
use super::spelling::keyword;
use crate::content::Rgb;
use crate::content::model::ruleset::Names;
use crate::formula::Formula;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

/// In one piece, with no references to follow.
pub fn schema_of<T: JsonSchema>() -> Value {
    let generator =
        SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

/// Adds `extends`, which is followed before a thing is read and so is no field of its type.
pub fn extensible(mut schema: Value) -> Value {
    if let Some(fields) = schema["properties"].as_object_mut() {
        let extends =
            json!({"description": "Another of its kind to start from.", "type": ["string", "null"]});
        fields.shift_insert(1, "extends".to_owned(), extends);
    }
    schema
}

/// The JSON form of `T`.
pub struct SchemaReader<T> {
    schema: Arc<Value>,
    of: PhantomData<T>,
}

impl<T: JsonSchema + DeserializeOwned> SchemaReader<T> {
    pub fn new() -> SchemaReader<T> {
        // Making a schema takes far longer than reading a command with it.
        static MADE: Mutex<BTreeMap<&str, Arc<Value>>> = Mutex::new(BTreeMap::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        let schema = made.entry(std::any::type_name::<T>()).or_insert_with(|| schema_of::<T>().into());
        SchemaReader { schema: schema.clone(), of: PhantomData }
    }

    /// For things that may extend one another, so that a misspelt `extends` is known for one.
    pub fn extensible() -> SchemaReader<T> {
        SchemaReader { schema: extensible(schema_of::<T>()).into(), of: PhantomData }
    }

    /// Reads `node`, which messages call `what`.
    pub fn read(&self, node: &Node, what: &str, names: &Names) -> Result<T, Problems> {
        let mut checker = SchemaChecker { names, problems: Problems::default() };
        let value = checker.check(node, &self.schema, what);
        checker.problems.into_result()?;
        serde_json::from_value(value).map_err(|error| node.place.problem(error.to_string()).into())
    }
}

/// Reads a file that names no creature or spell, and that messages call `what`.
pub fn read_json<T: JsonSchema + DeserializeOwned>(
    file: &str,
    bytes: &[u8],
    what: &str,
) -> Result<T, Problems> {
    let mut problems = Problems::default();
    let node = Node::parse(file, bytes, &mut problems)?;
    problems.into_result()?;
    SchemaReader::new().read(&node, what, &Names::default())
}

struct SchemaChecker<'a> {
    names: &'a Names,
    problems: Problems,
}

impl SchemaChecker<'_> {
    /// The value as serde wants it, or null after reporting why not.
    fn check(&mut self, node: &Node, schema: &Value, label: &str) -> Value {
        if self.problems.is_full() {
            return Value::Null;
        }
        if let Some([optional, _null]) = schema["anyOf"].as_array().map(Vec::as_slice) {
            return self.check(node, optional, label);
        }
        let words = words(schema);
        if !words.is_empty() {
            return self.word(node, &words, label).map_or(Value::Null, Value::from);
        }
        if let Some(variants) = schema["oneOf"].as_array() {
            return self.variant(node, variants, label);
        }
        if schema["format"] == "formula"
            && let Some(text) = node.text().filter(|_| node.whole_number().is_none())
        {
            return match Formula::checked(text) {
                // However a plain number is written, a save has it bare.
                Ok(formula) if formula.number().is_some() => {
                    self.integer(node, formula.number().map(i128::from), schema, label)
                }
                Ok(_) => Value::from(text),
                Err(fault) => {
                    self.report(node, format!("{label}: in the formula {}, {fault}", node.quoted()))
                }
            };
        }
        // An optional value lists its own type first and then null.
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("boolean") => {
                node.flag().map_or_else(|| self.wrong(node, label, "true or false"), Value::from)
            }
            Some("integer") => self.integer(node, node.whole_number(), schema, label),
            Some("number") => self.number(node, schema, label),
            Some("string") => self.text(node, schema, label),
            Some("array") => self.list(node, schema, label),
            Some("object") if schema["format"] == "unchecked" && node.is_object() => node.to_value(),
            Some("object") => self.object(node, schema, label),
            _ => self.wrong(node, label, "left out"),
        }
    }

    fn report(&mut self, node: &Node, message: String) -> Value {
        self.problems.push(node.place.problem(message));
        Value::Null
    }

    fn wrong(&mut self, node: &Node, label: &str, wanted: &str) -> Value {
        self.report(node, format!("{label} must be {wanted}, not {}", node.quoted()))
    }

    fn word<'w>(&mut self, node: &Node, words: &[&'w str], label: &str) -> Option<&'w str> {
        let Some(written) = node.text() else {
            self.wrong(node, label, &format!("one of: {}", words.join(", ")));
            return None;
        };
        let word = keyword(written);
        let found = words.iter().copied().find(|&known| known == word);
        if found.is_none() {
            self.report(node, format!("{label}: {}", unknown("value", written, words)));
        }
        found
    }

    fn integer(&mut self, node: &Node, number: Option<i128>, schema: &Value, label: &str) -> Value {
        let bound = |key| schema[key].as_number().and_then(serde_json::Number::as_i128);
        let least = bound("minimum").unwrap_or(i32::MIN.into());
        let most = bound("maximum").unwrap_or(if schema["format"] == "uint64" {
            u64::MAX.into()
        } else {
            i32::MAX.into()
        });
        match number.filter(|number| (least..=most).contains(number)) {
            Some(number) => serde_json::Number::from_i128(number).into(),
            None => self.wrong(node, label, &format!("a whole number from {least} to {most}")),
        }
    }

    fn number(&mut self, node: &Node, schema: &Value, label: &str) -> Value {
        let [least, most] = ["minimum", "maximum"].map(|bound| schema[bound].as_f64().unwrap_or_default());
        match node.number().filter(|number| (least..=most).contains(number)) {
            Some(number) => number.into(),
            None => self.wrong(node, label, &format!("a number from {least} to {most}")),
        }
    }

    fn text(&mut self, node: &Node, schema: &Value, label: &str) -> Value {
        let Some(text) = node.spelling() else {
            return self.wrong(node, label, "text in quotes");
        };
        if let Some(reference) = schema["format"].as_str().and_then(|kind| self.names.refer(kind, text)) {
            return reference.unwrap_or_else(|message| self.report(node, format!("{label}: {message}")));
        }
        if schema["format"] == "colour" && Rgb::try_from(text.to_owned()).is_err() {
            return self.wrong(node, label, Rgb::WANTED);
        }
        match schema["maxLength"].as_u64() {
            Some(most) if text.chars().count() as u64 > most => {
                self.wrong(node, label, &format!("at most {most} letters long"))
            }
            _ if schema["minLength"] == 1 && text.trim().is_empty() => {
                self.report(node, format!("{label} is empty"))
            }
            _ => Value::from(text),
        }
    }

    fn list(&mut self, node: &Node, schema: &Value, label: &str) -> Value {
        let items = match &node.json {
            Json::List(items) => items.as_slice(),
            _ => std::slice::from_ref(node),
        };
        let least = schema["minItems"].as_u64().unwrap_or(0);
        let most = schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        if !(least..=most).contains(&(items.len() as u64)) {
            let count = if least == most { most.to_string() } else { format!("{least} to {most}") };
            return self.wrong(node, label, &format!("a list of {count}"));
        }
        items.iter().map(|item| self.check(item, &schema["items"], label)).collect()
    }

    /// One of several objects, told apart by a field such as `"do"`.
    fn variant(&mut self, node: &Node, variants: &[Value], label: &str) -> Value {
        let tag = properties(&variants[0])
            .find(|(_, schema)| schema["const"].is_string())
            .map_or("", |(key, _)| key);
        let words: Vec<&str> =
            variants.iter().filter_map(|variant| variant["properties"][tag]["const"].as_str()).collect();
        let Some(written) = node.get(tag) else {
            return self.report(
                node,
                format!("{label} must be an object with \"{tag}\": one of {}", words.join(", ")),
            );
        };
        let word = self.word(written, &words, &format!("\"{tag}\""));
        match words.iter().position(|&known| Some(known) == word) {
            Some(index) => self.object(node, &variants[index], &format!("\"{}\"", words[index])),
            None => Value::Null,
        }
    }

    fn object(&mut self, node: &Node, schema: &Value, label: &str) -> Value {
        let Json::Object(fields) = &node.json else {
            return self.wrong(node, label, "an object in { }");
        };
        let mut fitted = Map::new();
        let mut misspelt = Vec::new();
        for JsonField { key, written, place, node } in fields {
            match schema["properties"]
                .get(key)
                .or(schema.get("additionalProperties").filter(|any| any.is_object()))
            {
                // Null unsets a field, which is how a patch takes a missile away.
                Some(_) if node.is_null() => {}
                Some(schema) => {
                    fitted.insert(key.clone(), self.check(node, schema, &format!("\"{key}\"")));
                }
                None if key == "$schema" => {}
                None => {
                    let keys: Vec<&str> = properties(schema).map(|(key, _)| key).collect();
                    misspelt.extend(nearest(key, keys.iter().copied()));
                    self.problems.push(place.problem(unknown("field", written, &keys)));
                }
            }
        }
        for key in schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            // It may well have been meant to come from a parent.
            if fitted.contains_key(key) || misspelt.contains(&key) || misspelt.contains(&"extends") {
                continue;
            }
            let needs = format!("{label} needs the field \"{key}\"");
            match node.get(key) {
                Some(null) => self.report(null, format!("{needs}, so it cannot be null")),
                None => self.report(node, needs),
            };
        }
        Value::Object(fitted)
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    schema["properties"].as_object().into_iter().flatten().map(|(key, schema)| (key.as_str(), schema))
}

/// The keywords that `schema` allows, or none if it is not a choice of keywords.
pub fn words(schema: &Value) -> Vec<&str> {
    let listed = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
    let nested = schema["oneOf"].as_array().into_iter().flatten().flat_map(words);
    listed.filter_map(Value::as_str).chain(nested).collect()
}
