//! JSON Schemas of the kinds of file, for text editors to complete and check fields by.

use super::schema_check::{extensible, schema_of};
use crate::content::{
    Campaign, Creature, Gauntlet, Item, Manifest, Place, Rival, Scenario, Spell, Status, TerrainKind, Tuning,
};
use schemars::JsonSchema;
use serde_json::{Value, json};

/// Each with the name of its file. They have two words that only VS Code knows, which the copies in the repository
/// leave out, since a strict validator would refuse them.
pub fn schemas() -> Vec<(&'static str, String)> {
    let lenient = |(name, mut schema): (&'static str, Value)| {
        for word in ["allowComments", "allowTrailingCommas"] {
            schema.as_object_mut().map(|fields| fields.shift_insert(1, word.to_owned(), true.into()));
        }
        (name, format!("{schema:#}\n"))
    };
    all().into_iter().map(lenient).collect()
}

fn all() -> Vec<(&'static str, Value)> {
    vec![
        ("creature.json", extensible(of_things::<Creature>())),
        ("spell.json", extensible(of_things::<Spell>())),
        ("status.json", extensible(of_things::<Status>())),
        ("item.json", extensible(of_things::<Item>())),
        ("terrain.json", extensible(of_things::<TerrainKind>())),
        ("place.json", extensible(of_things::<Place>())),
        ("scenario.json", extensible(naming_rivals(named(of_things::<Scenario>())))),
        ("campaign.json", of_things::<Campaign>()),
        ("rival.json", of_things::<Rival>()),
        ("rules.json", of::<Tuning>()),
        ("gauntlet.json", of::<Gauntlet>()),
        (Manifest::FILE, of::<Manifest>()),
    ]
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

/// People write a rival's id. Only the game writes one out whole.
fn naming_rivals(mut schema: Value) -> Value {
    schema["properties"]["sides"]["items"]["properties"]["rival"] = json!({
        "description": "The id of the rival that the computer plays it as.",
        "type": ["string", "object", "null"],
    });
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
    // These mean something only to the loader.
    schema.shift_remove("format");
    let required = schema.get("required").cloned().unwrap_or_default();
    for (key, inner) in schema {
        match (key.as_str(), inner) {
            ("items", items) => adjust(items, false),
            ("properties", Value::Object(fields)) => {
                for (name, field) in fields {
                    adjust(field, is_patchable);
                    if !required.as_array().is_some_and(|required| required.contains(&json!(name))) {
                        allow_null(field);
                    }
                }
            }
            // An entry of a table, which a patch may unset.
            ("additionalProperties", entry @ Value::Object(_)) => {
                adjust(entry, is_patchable);
                allow_null(entry);
            }
            ("anyOf", Value::Array(choices)) => {
                choices.iter_mut().for_each(|choice| adjust(choice, is_patchable))
            }
            ("oneOf", Value::Array(choices)) => choices.iter_mut().for_each(|choice| adjust(choice, false)),
            _ => {}
        }
    }
}

/// Null takes a field away.
fn allow_null(field: &mut Value) {
    let null = json!({"type": "null"});
    if let Some(words) =
        field.get_mut("enum").and_then(Value::as_array_mut).filter(|words| !words.contains(&Value::Null))
    {
        words.push(Value::Null);
    }
    if let Some(choices) = field.get_mut("oneOf").and_then(Value::as_array_mut) {
        choices.push(null);
    }
    match field.get_mut("type") {
        Some(Value::Array(types)) if !types.contains(&json!("null")) => types.push("null".into()),
        Some(one @ Value::String(_)) => *one = json!([one, "null"]),
        _ => {}
    }
}
