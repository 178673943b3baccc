//! A form for any JSON that has a schema, so that a new field or effect can be edited with no more code.

use super::offers::Offer;
use super::page::Help;
use super::schema::{Row, additions, choices, gather, in_prose, tag, variant};
use crate::content::Ruleset;
use crate::text;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt, Tone};
use crate::ui::theme::{self, BODY, HEADING, LABEL};
use serde_json::Value;

/// The least width that is left for a row, however deep it is.
const LEAST_ROW: f32 = 220.;

pub struct SchemaForm {
    schema: Value,
    /// What the button that adds to the whole says.
    adding: &'static str,
}

impl SchemaForm {
    pub fn new(schema: Value, adding: &'static str) -> SchemaForm {
        SchemaForm { schema, adding }
    }

    /// Returns what there is to choose from, if a button asks for a choice.
    pub fn show(
        &self,
        ui: &mut Ui,
        flow: &mut Rect,
        help: &mut Help,
        json: &mut Value,
        ruleset: &Ruleset,
    ) -> Option<Vec<Offer>> {
        let (mut rows, mut offers, mut removed) = (Vec::new(), None, None);
        gather(&mut rows, json, &self.schema, "", 0);
        let indent = if ui.is_narrow() { 10. } else { 18. };
        for row in &rows {
            let Some(value) = json.pointer_mut(&row.pointer()) else { continue };
            let (mut inner, depth) =
                (*flow, f32::from(row.depth).min(((flow.w - LEAST_ROW) / indent).floor()));
            inner.cut_left(depth * indent);
            match show_row(ui, &mut inner, row, value, ruleset) {
                Some(Asked::Choice(choice)) => offers = Some(choice),
                Some(Asked::Removal) => removed = Some(row),
                None => {}
            }
            let strip = flow.cut_top(inner.y - flow.y);
            for x in (0..depth as u8).map(|level| strip.x + 4. + f32::from(level) * indent) {
                ui.fill(Rect { x, w: 2., ..strip }, theme::EDGE.faded(0.5));
            }
            help.offer(ui, strip, &in_prose(row.help));
        }
        match removed.and_then(|row| Some((json.pointer_mut(&row.parent)?, &row.key))) {
            Some((Value::Array(items), key)) => drop(key.parse().map(|index| items.remove(index))),
            Some((Value::Object(fields), key)) => drop(fields.shift_remove(key)),
            _ => {}
        }
        let more = additions(json, &self.schema, "", ruleset);
        let place = flow.cut_top(ui.target(34.) + 4.).cut_bottom(ui.target(34.)).cut_left(170.);
        if kit::steady_button(ui, place, Control::new(self.adding).id("add"), !more.is_empty()) {
            offers = Some(more);
        }
        // Where there is nothing to choose, there is nothing to ask.
        offers
            .take_if(|offers| offers.len() == 1 && offers[0].label.is_empty())
            .into_iter()
            .flatten()
            .for_each(|only| only.accept(json));
        offers
    }
}

/// What a button of a row asks for.
enum Asked {
    Choice(Vec<Offer>),
    Removal,
}

/// A label, a control and buttons on one line. A control with too little room there has a line of its own.
fn show_row(ui: &mut Ui, flow: &mut Rect, row: &Row, value: &mut Value, ruleset: &Ruleset) -> Option<Asked> {
    let (schema, pointer) = (row.schema, row.pointer());
    let is_group = value.is_object() || value.is_array();
    let is_choice = schema["format"]
        .as_str()
        .is_some_and(|kind| ["creature", "spell", "status", "item", "any terrain"].contains(&kind))
        || schema.get("oneOf").or(schema.get("enum")).is_some();
    let chosen =
        is_choice.then(|| text::label(tag(variant(schema, value)).map_or(&*value, |(_, word)| word)));
    let more = if is_group { additions(value, schema, &pointer, ruleset) } else { Vec::new() };

    let (style, height) = (if is_group { LABEL } else { BODY.size(15.) }, ui.target(34.));
    let mut line = Rect { h: height, ..*flow };
    let cross = line.cut_right(height + 6.).cut_right(height);
    let adding = (!more.is_empty()).then(|| line.cut_right(76.).cut_right(70.));
    let column = match row.key.parse::<usize>() {
        Ok(_) => 30.,
        Err(_) if ui.is_narrow() => 84.,
        Err(_) => 124.,
    };
    let label = line.cut_left((ui.width(&row.label, style) + kit::GAP).max(column));
    kit::passage(ui, label, &row.label, style);
    let needed = match &chosen {
        Some(word) => Control::new(word).width(ui),
        None if is_group => 0.,
        None if row.key == "description" => 280.,
        None => 130.,
    };
    if line.w < needed {
        flow.cut_top(height + 4.);
        line = Rect { h: height, ..*flow };
    }

    let mut asked = None;
    if let Some(word) = chosen {
        if kit::button(ui, line, Control::new(&word).id(&pointer)) {
            let (parent, key) = (&row.parent, &row.key);
            let offer =
                |(label, help, value)| Offer { label, help, parent: parent.clone(), key: key.clone(), value };
            asked = Some(Asked::Choice(choices(schema, ruleset).into_iter().map(offer).collect()));
        }
    } else if !is_group {
        line.h = show_value(ui, line, row, value);
    }
    flow.cut_top(line.h + 5.);
    if adding.is_some_and(|place| kit::button(ui, place, Control::new("Add…").id(&format!("add {pointer}"))))
    {
        asked = Some(Asked::Choice(more));
    }
    let removal = format!("remove {pointer}");
    let removes = row.is_optional && kit::button(ui, cross, Control::new("").id(&removal).icon("icon_cross"));
    removes.then_some(Asked::Removal).or(asked)
}

/// A switch, a number or words. Returns the height that it took, since long words wrap.
fn show_value(ui: &mut Ui, mut area: Rect, row: &Row, value: &mut Value) -> f32 {
    let (schema, is_formula) = (row.schema, row.schema["format"] == "formula");
    if let Value::Bool(flag) = value {
        kit::switch(ui, area.cut_left(160.), flag);
    } else if let Some(number) = value.as_i64().filter(|_| !is_formula) {
        let [least, most] = [("minimum", 0), ("maximum", 99)]
            .map(|(bound, usual)| schema[bound].as_i64().unwrap_or(usual) as i32);
        kit::stepper(ui, area, (None, ""), number as i32, least..=most)
            .into_iter()
            .for_each(|turned| *value = turned.into());
    } else {
        let was = value.as_str().map_or(value.to_string(), String::from);
        let (mut typed, longest) = (was.clone(), schema["maxLength"].as_u64().unwrap_or(200) as usize);
        if row.key == "description" || ui.width(&was, HEADING.size(17.)) > area.w - 24. {
            area = kit::growing_box(ui, &mut Rect { h: 1000., ..area }, area.h, &mut typed, longest, "");
        } else {
            kit::text_field(ui, area, &mut typed, longest, "", false);
        }
        ui.identify(&row.pointer(), area);
        if typed != was {
            let number = typed.parse::<i32>().ok().filter(|number| is_formula && number.to_string() == typed);
            *value = number.map_or(typed.into(), Value::from);
        }
    }
    area.h
}
