//! JSON Schemas of the kinds of file, for text editors to complete and check fields by.

use super::schema_check::{extensible, schema_of};
use crate::content::{Creature, Gauntlet, Item, Scenario, Spell, Status, Tuning};
use schemars::JsonSchema;
use serde_json::{Value, json};

/// Each with the name of its file.
pub fn schemas() -> Vec<(&'static str, String)> {
    let all = [
        ("creature.json", extensible(of_things::<Creature>())),
        ("spell.json", extensible(of_things::<Spell>())),
        ("status.json", extensible(of_things::<Status>())),
        ("item.json", extensible(of_things::<Item>())),
        ("scenario.json", extensible(named(of_things::<Scenario>()))),
        ("rules.json", of::<Tuning>()),
        ("gauntlet.json", of::<Gauntlet>()),
    ];
    all.into_iter().map(|(name, schema)| (name, format!("{schema:#}\n"))).collect()
}

fn of<T: JsonSchema>() -> Value {
    let mut schema = schema_of::<T>();
    adjust(&mut schema, true);
    schema["properties"]["$schema"] = json!({"type": "string"});
    schema
}

/// A file holds one thing or a list of them, and may remove one.
fn of_things<T: JsonSchema>() -> Value {
    let mut schema = of::<T>();
    schema["properties"]["remove"] = json!({"description": "Takes it out of the game.", "type": "boolean"});
    schema["type"] = json!(["object", "array"]);
    schema["items"] = json!({"$ref": "#"});
    schema
}

fn named(mut schema: Value) -> Value {
    schema["properties"]["id"] = json!({"description": "The file's name, unless given.", "type": "string"});
    schema
}

/// Forbids unknown fields, as the loader does. Outside lists no field is required, since a file may be a patch.
fn adjust(schema: &mut Value, is_patchable: bool) {
    let Some(schema) = schema.as_object_mut() else { return };
    if schema.contains_key("properties") {
        schema.entry("additionalProperties").or_insert(false.into());
    }
    if is_patchable {
        schema.shift_remove("required");
    }
    for (key, inner) in schema {
        match (key.as_str(), inner) {
            ("items", items) => adjust(items, false),
            ("properties", Value::Object(fields)) => {
                fields.values_mut().for_each(|field| adjust(field, is_patchable))
            }
            // An entry of a table, which a patch may unset.
            ("additionalProperties", entry @ Value::Object(_)) => {
                adjust(entry, is_patchable);
                entry["type"] = json!(["object", "null"]);
            }
            ("anyOf", Value::Array(choices)) => {
                choices.iter_mut().for_each(|choice| adjust(choice, is_patchable))
            }
            ("oneOf", Value::Array(choices)) => choices.iter_mut().for_each(|choice| adjust(choice, false)),
            _ => {}
        }
    }
}
