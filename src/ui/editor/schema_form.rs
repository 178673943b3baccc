//! A form for any JSON that has a schema, so that a new field or effect can be edited with no more code.

use crate::content::{Ruleset, schema_words};
use crate::text;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt, Tone};
use crate::ui::theme::{self, BODY, LABEL, NOTE};
use serde_json::{Value, json};

const PITCH: f32 = 40.;
const INDENT: f32 = 18.;

/// One thing that can be put somewhere in the JSON.
#[derive(Clone)]
pub struct Offer {
    pub label: String,
    pub help: String,
    /// The object or the list, as a JSON pointer, and the key or the index in it.
    parent: String,
    key: String,
    value: Value,
}

impl Offer {
    pub fn accept(&self, json: &mut Value) {
        match json.pointer_mut(&self.parent) {
            Some(Value::Array(items)) => {
                match self.key.parse().ok().and_then(|index: usize| items.get_mut(index)) {
                    Some(item) => *item = self.value.clone(),
                    None => items.push(self.value.clone()),
                }
            }
            Some(Value::Object(fields)) => drop(fields.insert(self.key.clone(), self.value.clone())),
            _ => {}
        }
    }
}

/// A line of the form.
struct Row<'a> {
    depth: u8,
    label: String,
    parent: String,
    key: String,
    schema: &'a Value,
    help: &'a str,
    is_optional: bool,
}

impl Row<'_> {
    fn pointer(&self) -> String {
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
fn tag(schema: &Value) -> Option<(&String, &Value)> {
    fields(schema).find_map(|(key, field)| Some((key, field.get("const")?)))
}

/// That of the object which `value` is.
fn variant<'a>(schema: &'a Value, value: &Value) -> &'a Value {
    let mut variants = schema["oneOf"].as_array().into_iter().flatten();
    variants.find(|variant| tag(variant).is_some_and(|(key, word)| value[key] == *word)).unwrap_or(schema)
}

/// A schema's description in one line, with the names of fields in quotes.
fn in_prose(description: &str) -> String {
    description.replace('\n', " ").replace('`', "\"")
}

/// What there is to choose from, each with its label and help, if the field is a choice.
fn choices(schema: &Value, ruleset: &Ruleset) -> Vec<(String, String, Value)> {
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

fn gather<'a>(rows: &mut Vec<Row<'a>>, value: &Value, schema: &'a Value, pointer: &str, depth: u8) {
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
fn additions(value: &Value, schema: &Value, pointer: &str, ruleset: &Ruleset) -> Vec<Offer> {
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

pub struct SchemaForm {
    schema: Value,
    /// What the button that adds to the whole says.
    adding: &'static str,
    scroll: Scroll,
}

impl SchemaForm {
    pub fn new(schema: Value, adding: &'static str) -> SchemaForm {
        SchemaForm { schema, adding, scroll: Scroll::default() }
    }

    /// Returns what there is to choose from, if a button asks for a choice.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        json: &mut Value,
        ruleset: &Ruleset,
    ) -> Option<Vec<Offer>> {
        let (mut rows, mut offers, mut help) = (Vec::new(), None, "");
        gather(&mut rows, json, &self.schema, "", 0);
        let mut footer = area.cut_bottom(44.).cut_bottom(38.);
        self.scroll.take_pages(ui);
        let mut removed = None;
        for (index, strip) in self.scroll.rows(ui, area, PITCH, rows.len(), theme::EDGE) {
            let (row, mut place) = (&rows[index], strip.inset(0., 3.));
            help = if ui.hovers(place) { row.help } else { help };
            for _ in 0..row.depth {
                ui.fill(Rect { x: place.cut_left(INDENT).x + 5., w: 2., ..strip }, theme::EDGE.faded(0.5));
            }
            let (pointer, cross) = (row.pointer(), place.cut_right(40.).cut_right(34.));
            let Some(value) = json.pointer_mut(&pointer) else { continue };
            offers = show_row(ui, place, row, value, ruleset).or(offers);
            if row.is_optional
                && kit::button(
                    ui,
                    cross,
                    Control::new("").id(&format!("remove {pointer}")).icon("icon_cross"),
                )
            {
                removed = Some(row);
            }
        }
        match removed.and_then(|row| Some((json.pointer_mut(&row.parent)?, &row.key))) {
            Some((Value::Array(items), key)) => drop(key.parse().map(|index| items.remove(index))),
            Some((Value::Object(fields), key)) => drop(fields.shift_remove(key)),
            _ => {}
        }
        let more = additions(json, &self.schema, "", ruleset);
        if kit::steady_button(
            ui,
            footer.cut_left(170.),
            Control::new(self.adding).id("add"),
            !more.is_empty(),
        ) {
            offers = Some(more);
        }
        ui.paragraph(footer.inset(10., 0.), &in_prose(help), NOTE.size(13.));
        // Where there is nothing to choose, there is nothing to ask.
        offers
            .take_if(|offers| offers.len() == 1 && offers[0].label.is_empty())
            .into_iter()
            .flatten()
            .for_each(|only| only.accept(json));
        offers
    }
}

fn show_row(
    ui: &mut Ui,
    mut area: Rect,
    row: &Row,
    value: &mut Value,
    ruleset: &Ruleset,
) -> Option<Vec<Offer>> {
    let (schema, pointer, is_item) = (row.schema, row.pointer(), row.key.parse::<usize>().is_ok());
    let is_group = value.is_object() || value.is_array();
    ui.text(
        area.cut_left(if is_item { 30. } else { 124. }),
        &row.label,
        if is_group { LABEL.size(15.) } else { BODY.size(15.) },
    );
    let adding = is_group.then(|| area.cut_right(82.).cut_right(76.));
    let shown = tag(variant(schema, value)).map_or(&*value, |(_, word)| word).clone();
    let mut offers = None;
    let is_choice = schema["format"]
        .as_str()
        .is_some_and(|kind| ["creature", "spell", "status", "item", "any terrain"].contains(&kind))
        || schema.get("oneOf").or(schema.get("enum")).is_some();
    if is_choice {
        if kit::button(ui, area, Control::new(&text::label(&shown)).id(&pointer)) {
            let offer = |(label, help, value)| Offer {
                label,
                help,
                parent: row.parent.clone(),
                key: row.key.clone(),
                value,
            };
            offers = Some(choices(schema, ruleset).into_iter().map(offer).collect());
        }
    } else if let Value::Bool(flag) = value {
        kit::switch(ui, area.cut_left(area.w.min(160.)), flag);
    } else if schema["format"] != "formula"
        && let Some(number) = value.as_i64()
    {
        let [least, most] = [("minimum", 0), ("maximum", 99)]
            .map(|(bound, usual)| schema[bound].as_i64().unwrap_or(usual) as i32);
        kit::stepper(ui, area, (None, ""), number as i32, least..=most)
            .into_iter()
            .for_each(|turned| *value = turned.into());
    } else if !is_group {
        let was = value.as_str().map_or(value.to_string(), String::from);
        let (mut typed, longest) = (was.clone(), schema["maxLength"].as_u64().unwrap_or(200) as usize);
        ui.identify(&pointer, area);
        kit::text_field(ui, area, &mut typed, longest, "", false);
        if typed != was {
            let number = typed
                .parse::<i32>()
                .ok()
                .filter(|number| schema["format"] == "formula" && number.to_string() == typed);
            *value = number.map_or(typed.into(), Value::from);
        }
    }
    let more = if is_group { additions(value, schema, &pointer, ruleset) } else { Vec::new() };
    match adding.filter(|_| !more.is_empty()) {
        Some(place) if kit::button(ui, place, Control::new("Add…").id(&format!("add {pointer}"))) => {
            Some(more)
        }
        _ => offers,
    }
}

/// A list of offers, to pick one from.
pub struct Offers {
    offers: Vec<Offer>,
    chosen: usize,
    scroll: Scroll,
}

impl From<Vec<Offer>> for Offers {
    fn from(offers: Vec<Offer>) -> Offers {
        Offers { offers, chosen: 0, scroll: Scroll::default() }
    }
}

impl Offers {
    /// Gives nothing until it closes.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Option<&Offer>> {
        ui.set_navigable(false);
        let mut area = kit::dialog(
            ui,
            crate::ui::paint::vec2(860., 150. + 36. * self.offers.len().min(12) as f32),
            "Choose",
        );
        let cancels = kit::way_out(
            ui,
            area.cut_bottom(50.).cut_bottom(40.).cut_left(140.),
            Control::new("Cancel").id("cancel"),
        );
        self.scroll.steer(ui, &mut self.chosen, self.offers.len());
        let mut picked = ui.pressed(Key::Enter).then_some(self.chosen);
        for (index, row) in self.scroll.rows(ui, area, 36., self.offers.len(), theme::EDGE) {
            kit::list_row(ui, row.inset(0., 2.), index == self.chosen || ui.hovers(row));
            let mut words = row.inset(12., 2.);
            ui.text(words.cut_left(170.), &self.offers[index].label, LABEL.size(15.));
            let help = &self.offers[index].help;
            let height = ui.paragraph_height(words.w, help, NOTE.size(12.)).min(words.h);
            ui.paragraph(words.centred(words.w, height), help, NOTE.size(12.));
            picked = ui.click(row).map(|_| index).or(picked);
        }
        picked.map(|index| self.offers.get(index)).or(cancels.then_some(None))
    }
}
