//! What a schema says of some JSON: the rows of its form, and what can be chosen or added.

use super::offers::Offer;
use crate::content::{Ruleset, schema_words};
use crate::text;
use serde_json::{Value, json};

/// A line of the form.
pub struct Row<'a> {
    pub depth: u8,
    pub label: String,
    pub parent: String,
    pub key: String,
    pub schema: &'a Value,
    pub help: &'a str,
    pub is_optional: bool,
}

impl Row<'_> {
    pub fn pointer(&self) -> String {
        format!("{}/{}", self.parent, self.key)
    }
}

/// That of an optional field's value.
fn given(schema: &Value) -> &Value {
    schema["anyOf"].get(0).unwrap_or(schema)
}

fn type_of(schema: &Value) -> &str {
    schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or_default()
}

fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn requires(schema: &Value, key: &str) -> bool {
    schema["required"].as_array().is_some_and(|keys| keys.contains(&json!(key)))
}

/// The field that says which of several objects one is, such as `do`, and what it says.
pub fn tag(schema: &Value) -> Option<(&String, &Value)> {
    fields(schema).find_map(|(key, field)| Some((key, field.get("const")?)))
}

/// That of the object which `value` is.
pub fn variant<'a>(schema: &'a Value, value: &Value) -> &'a Value {
    let mut variants = schema["oneOf"].as_array().into_iter().flatten();
    variants.find(|variant| tag(variant).is_some_and(|(key, word)| value[key] == *word)).unwrap_or(schema)
}

/// A schema's description in one line, with the names of fields in quotes.
pub fn in_prose(description: &str) -> String {
    description.replace('\n', " ").replace('`', "\"")
}

/// What there is to choose from, each with its label and help, if the field is a choice.
pub fn choices(schema: &Value, ruleset: &Ruleset) -> Vec<(String, String, Value)> {
    let thing = |id: &String, name: &String, help: &String| (name.clone(), help.clone(), json!(id));
    let help = |of: &Value| in_prose(of["description"].as_str().unwrap_or_default());
    let variants = || schema["oneOf"].as_array().into_iter().flatten();
    match schema["format"].as_str() {
        Some("creature") => {
            ruleset.creatures().map(|(_, it)| thing(&it.id, &it.name, &it.description)).collect()
        }
        Some("spell") => ruleset.spells().map(|(_, it)| thing(&it.id, &it.name, &it.description)).collect(),
        Some("status") => ruleset
            .statuses()
            .map(|(_, it)| thing(&it.id, &it.name, &text::explain_status(ruleset, it)))
            .collect(),
        Some("item") => {
            ruleset.items().map(|(_, it)| thing(&it.id, &it.name, &text::explain_item(ruleset, it))).collect()
        }
        Some("any terrain") => {
            let offer = |terrain| {
                (
                    text::terrain_name(ruleset, terrain),
                    text::terrain_help(ruleset, terrain)[0].clone(),
                    ruleset.write(&terrain),
                )
            };
            ruleset.all_terrain().map(offer).collect()
        }
        _ if variants().all(|variant| tag(variant).is_some()) && variants().next().is_some() => variants()
            .filter_map(|variant| {
                Some((text::label(tag(variant)?.1), help(variant), blank(variant, ruleset)))
            })
            .collect(),
        _ => {
            let told = |word: &str| {
                variants().find(|variant| variant["const"] == word).map(help).unwrap_or_default()
            };
            schema_words(schema)
                .into_iter()
                .map(|word| (text::label(word), told(word), json!(word)))
                .collect()
        }
    }
}

/// A value to start from.
fn blank(schema: &Value, ruleset: &Ruleset) -> Value {
    let schema = given(schema);
    if let Some((.., first)) = choices(schema, ruleset).into_iter().next() {
        return first;
    }
    match type_of(schema) {
        "object" => {
            // One that needs nothing but its tag would do nothing, so it gets its first field.
            let is_bare =
                fields(schema).all(|(key, field)| !requires(schema, key) || field.get("const").is_some());
            let first = fields(schema).position(|(_, field)| field.get("const").is_none());
            let wanted = fields(schema)
                .enumerate()
                .filter(|(index, (key, _))| requires(schema, key) || (is_bare && Some(*index) == first));
            let own = wanted.map(|(_, (key, field))| (key.clone(), blank(field, ruleset)));
            // A default such as an ability's target is shown, since it is the first thing to change.
            let usual = fields(schema).filter(|(_, field)| field["default"].is_object());
            Value::Object(
                own.chain(usual.map(|(key, field)| (key.clone(), field["default"].clone()))).collect(),
            )
        }
        "array" => json!([blank(&schema["items"], ruleset)]),
        "boolean" => true.into(),
        "string" => "New".into(),
        _ => {
            schema["minimum"].as_i64().unwrap_or(0).max(if schema["maximum"] == 100 { 50 } else { 1 }).into()
        }
    }
}

pub fn gather<'a>(rows: &mut Vec<Row<'a>>, value: &Value, schema: &'a Value, pointer: &str, depth: u8) {
    let mut add = |key: String, label: String, field: &'a Value, value: &Value, is_optional| {
        let help = [field, variant(given(field), value)]
            .into_iter()
            .find_map(|of| of["description"].as_str())
            .unwrap_or_default();
        let row =
            Row { depth, label, parent: pointer.to_owned(), key, schema: given(field), help, is_optional };
        let inner = row.pointer();
        rows.push(row);
        gather(rows, value, given(field), &inner, depth + 1);
    };
    if let Value::Array(items) = value {
        let can_lose_one = items.len() as u64 > schema["minItems"].as_u64().unwrap_or(0);
        for (index, item) in items.iter().enumerate() {
            add(index.to_string(), format!("{}.", index + 1), &schema["items"], item, can_lose_one);
        }
    }
    let schema = variant(schema, value);
    for (key, field) in
        fields(schema).filter(|(key, field)| !value[key].is_null() && field.get("const").is_none())
    {
        add(key.clone(), text::label(key), field, &value[key], !requires(schema, key));
    }
}

/// What could be added to the object or the list at `pointer`.
pub fn additions(value: &Value, schema: &Value, pointer: &str, ruleset: &Ruleset) -> Vec<Offer> {
    let offer = |key: &str, (label, help, value)| Offer {
        label,
        help,
        parent: pointer.to_owned(),
        key: key.to_owned(),
        value,
    };
    if let Value::Array(items) = value {
        let mut choices = choices(&schema["items"], ruleset);
        choices.extend(
            choices.is_empty().then(|| (String::new(), String::new(), blank(&schema["items"], ruleset))),
        );
        let has_room = (items.len() as u64) < schema["maxItems"].as_u64().unwrap_or(u64::MAX);
        return choices.into_iter().filter(|_| has_room).map(|choice| offer("-", choice)).collect();
    }
    let missing = fields(variant(schema, value))
        .filter(|(key, _)| value.is_object() && value[key].is_null() && *key != "id");
    let help = |field: &Value| in_prose(field["description"].as_str().unwrap_or_default());
    missing.map(|(key, field)| offer(key, (text::label(key), help(field), blank(field, ruleset)))).collect()
}
