//! JSON values that remember where they were written.

use super::problem::{NOT_JSON, Problem, Problems, shortened};
use super::spelling::{decode, keyword};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde_json::Value;
use std::collections::HashSet;
use std::rc::Rc;

/// Far deeper than any real file, and shallow enough to recurse through.
const DEEPEST: usize = 32;

struct SourceText {
    file: String,
    text: String,
    line_starts: Vec<usize>,
}

#[derive(Clone)]
pub struct Place {
    source: Rc<SourceText>,
    offset: Option<usize>,
}

impl Place {
    /// The place of JSON that has a name but no text.
    pub fn named(file: &str) -> Place {
        let source = SourceText { file: file.to_owned(), text: String::new(), line_starts: Vec::new() };
        Place { source: Rc::new(source), offset: None }
    }

    fn at(&self, offset: usize) -> Place {
        Place { source: self.source.clone(), offset: Some(offset) }
    }

    pub fn file(&self) -> &str {
        &self.source.file
    }

    pub fn is_in_same_file(&self, other: &Place) -> bool {
        Rc::ptr_eq(&self.source, &other.source)
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        let SourceText { file, text, line_starts } = &*self.source;
        let position = self.offset.map(|offset| {
            let line = line_starts.partition_point(|&start| start <= offset);
            (line, text.get(line_starts[line - 1]..offset).map_or(0, |before| before.chars().count()) + 1)
        });
        Problem { file: file.clone(), position, message: message.into() }
    }
}

#[derive(Clone)]
pub struct Node {
    pub json: Json,
    pub place: Place,
}

#[derive(Clone)]
pub enum Json {
    Null,
    Bool(bool),
    /// As written, since `3.0` and `"3"` both mean 3.
    Number(String),
    Text(String),
    List(Vec<Node>),
    Object(Vec<JsonField>),
}

#[derive(Clone)]
pub struct JsonField {
    /// The name as a [`keyword`].
    pub key: String,
    pub written: String,
    pub place: Place,
    pub node: Node,
}

impl Node {
    /// Reads a file in any common encoding, allowing comments and trailing commas.
    /// Mistakes that leave it readable go to `problems`.
    pub fn parse(file: &str, bytes: &[u8], problems: &mut Problems) -> Result<Node, Problem> {
        let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let place =
            Place { source: Rc::new(SourceText { file: file.to_owned(), text, line_starts }), offset: None };
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = jsonc_parser::parse_to_ast(&place.source.text, &CollectOptions::default(), &options)
            .map_err(|error| {
                let start = error.range().start;
                let found = offending(place.source.text.get(start..).unwrap_or_default());
                place.at(start).problem(format!("{NOT_JSON}: {}{found}", error.kind()))
            })?;
        let value = parsed.value.ok_or_else(|| place.problem("the file is empty"))?;
        Node::from_ast(value, &place, 0, problems)
    }

    fn from_ast(
        value: ast::Value,
        file: &Place,
        depth: usize,
        problems: &mut Problems,
    ) -> Result<Node, Problem> {
        let place = file.at(value.start());
        if depth > DEEPEST {
            return Err(place.problem(format!("nested more than {DEEPEST} deep")));
        }
        let json = match value {
            ast::Value::NullKeyword(_) => Json::Null,
            ast::Value::BooleanLit(flag) => Json::Bool(flag.value),
            ast::Value::NumberLit(number) => Json::Number(number.value.to_owned()),
            ast::Value::StringLit(text) => {
                if let Some(code) =
                    text.value.chars().find(|&code| code.is_control() && !"\n\r\t".contains(code))
                {
                    let code = u32::from(code);
                    problems.push(
                        place.problem(format!("the text has the control code \\u{code:04x}; delete it")),
                    );
                }
                Json::Text(text.value.into_owned())
            }
            ast::Value::Array(list) => {
                let items =
                    list.elements.into_iter().map(|item| Node::from_ast(item, file, depth + 1, problems));
                Json::List(items.collect::<Result<_, _>>()?)
            }
            ast::Value::Object(object) => {
                let (mut fields, mut seen) = (Vec::new(), HashSet::new());
                for property in object.properties {
                    let (place, written) = (file.at(property.start()), property.name.into_string());
                    let node = Node::from_ast(property.value, file, depth + 1, problems)?;
                    let key = keyword(&written);
                    if key == "name" && node.text().is_some_and(|name| name.contains(['\n', '\r', '\t'])) {
                        problems.push(node.place.problem("a name cannot have a line break or a tab in it"));
                    }
                    if seen.insert(key.clone()) {
                        fields.push(JsonField { key, written, place, node });
                    } else {
                        let written = shortened(&written);
                        problems.push(place.problem(format!("duplicate key \"{written}\"; keep only one")));
                    }
                }
                Json::Object(fields)
            }
        };
        Ok(Node { json, place })
    }

    pub fn from_value(value: &Value, place: &Place) -> Node {
        let json = match value {
            Value::Null => Json::Null,
            Value::Bool(flag) => Json::Bool(*flag),
            Value::Number(number) => Json::Number(number.to_string()),
            Value::String(text) => Json::Text(text.clone()),
            Value::Array(items) => {
                Json::List(items.iter().map(|item| Node::from_value(item, place)).collect())
            }
            Value::Object(map) => Json::Object(
                map.iter()
                    .map(|(written, value)| JsonField {
                        key: keyword(written),
                        written: written.clone(),
                        place: place.clone(),
                        node: Node::from_value(value, place),
                    })
                    .collect(),
            ),
        };
        Node { json, place: place.clone() }
    }

    /// Without the fields that are null, which a patch has unset.
    pub fn to_value(&self) -> Value {
        match &self.json {
            Json::Null => Value::Null,
            Json::Bool(flag) => Value::Bool(*flag),
            Json::Number(number) => number.parse().map_or_else(|_| number.as_str().into(), Value::Number),
            Json::Text(text) => text.as_str().into(),
            Json::List(items) => items.iter().map(Node::to_value).collect(),
            Json::Object(fields) => {
                let set = fields.iter().filter(|field| !field.node.is_null());
                set.map(|field| (field.key.clone(), field.node.to_value())).collect()
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let Json::Object(fields) = &self.json else { return None };
        fields.iter().find(|field| field.key == key).map(|field| &field.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Json::Object(fields) = &mut self.json else { return None };
        fields.iter_mut().find(|field| field.key == key).map(|field| &mut field.node)
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Json::Object(fields) = &mut self.json else { return None };
        let index = fields.iter().position(|field| field.key == key)?;
        Some(fields.remove(index).node)
    }

    pub fn text(&self) -> Option<&str> {
        if let Json::Text(text) = &self.json { Some(text) } else { None }
    }

    /// An id or a name, which may be all digits and so have no quotes.
    pub fn spelling(&self) -> Option<&str> {
        if let Json::Text(text) | Json::Number(text) = &self.json { Some(text) } else { None }
    }

    /// The id that the field `key` gives, if it is not blank.
    pub fn id_in(&self, key: &str) -> Option<String> {
        self.get(key)?.spelling().map(keyword).filter(|id| !id.is_empty())
    }

    pub fn keys(&self) -> Vec<&str> {
        if let Json::Object(fields) = &self.json {
            fields.iter().map(|field| field.key.as_str()).collect()
        } else {
            Vec::new()
        }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.json, Json::Object(_))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.json, Json::Null)
    }

    pub fn flag(&self) -> Option<bool> {
        match &self.json {
            Json::Bool(flag) => Some(*flag),
            Json::Text(text) => keyword(text).parse().ok(),
            _ => None,
        }
    }

    pub fn number<T: std::str::FromStr>(&self) -> Option<T> {
        self.spelling()?.trim().replace('−', "-").parse().ok()
    }

    pub fn whole_number(&self) -> Option<i128> {
        let exact = |number: &f64| number.fract() == 0.0;
        self.number().or_else(|| self.number().filter(exact).map(|number: f64| number as i128))
    }

    /// Lays `patch` over this: objects are merged field by field, and anything else is replaced.
    pub fn merge(&mut self, patch: Node) {
        // Each shape of area has fields of its own, which another would refuse.
        let is_reshaped = self.id_in("shape").zip(patch.id_in("shape")).is_some_and(|(old, new)| old != new);
        match (&mut self.json, patch.json) {
            (Json::Object(fields), Json::Object(changes)) if !is_reshaped => {
                let old = fields.len();
                for change in changes {
                    match fields[..old].iter_mut().find(|field| field.key == change.key) {
                        Some(field) => field.node.merge(change.node),
                        None => fields.push(change),
                    }
                }
            }
            (json, replacement) => *json = replacement,
        }
        self.place = patch.place;
    }

    /// The value as a message would quote it.
    pub fn quoted(&self) -> String {
        match &self.json {
            Json::Null => "null".to_owned(),
            Json::Bool(flag) => flag.to_string(),
            Json::Number(number) => shortened(number),
            Json::Text(text) => format!("\"{}\"", shortened(text)),
            Json::List(items) => format!("a list of {}", items.len()),
            Json::Object(_) => "an object".to_owned(),
        }
    }
}

/// Quotes the start of `rest`, where the parser stopped, with the cure if it is a usual slip.
fn offending(rest: &str) -> String {
    let line = rest.lines().next().unwrap_or_default().trim();
    let cure = match line.chars().next() {
        None => return String::new(),
        Some('“' | '”' | '„' | '‘' | '’') => "; use straight quotes, \" \"",
        Some('`') => "; delete the lines of ``` around it",
        Some('#') => "; a comment starts with //",
        Some('=') => "; put : between a field and its value",
        Some(first) if first.is_alphabetic() => "; text goes in quotes",
        Some(_) => "",
    };
    format!(", at {}{cure}", shortened(line))
}
