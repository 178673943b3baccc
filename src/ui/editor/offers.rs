//! What can be put into a form, and the dialog in which one thing is picked.

use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{LABEL, NOTE};
use serde_json::Value;

/// One thing that can be put somewhere in the JSON.
#[derive(Clone)]
pub struct Offer {
    pub label: String,
    pub help: String,
    /// The object or the list, as a JSON pointer, and the key or the index in it.
    pub parent: String,
    pub key: String,
    pub value: Value,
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

/// Gives nothing until it closes.
pub fn choose<'a>(ui: &mut Ui, offers: &'a [Offer]) -> Option<Option<&'a Offer>> {
    let footer = [Control::new("Cancel").id("cancel").key(Key::Escape)];
    let (picked, pressed) = Dialog::new("Choose", 860.)
        .footer(&footer)
        .show(ui, |ui, flow| offers.iter().filter(|offer| show_offer(ui, flow, offer)).last());
    picked.map(Some).or(pressed.map(|_| None))
}

/// Says whether it was picked.
fn show_offer(ui: &mut Ui, flow: &mut Rect, Offer { label, help, .. }: &Offer) -> bool {
    let (room, style) = (flow.w - 24., NOTE.size(12.));
    let is_stacked = ui.is_narrow();
    let [label_width, help_width] = if is_stacked { [room; 2] } else { [170., room - 170.] };
    let (label_height, help_height) =
        (ui.paragraph_height(label_width, label, LABEL), ui.paragraph_height(help_width, help, style));
    let words = if is_stacked { label_height + help_height } else { label_height.max(help_height) };
    let height = ui.target(words + 12.);
    let plate = flow.cut_top(height + 4.).cut_top(height);
    kit::list_row(ui, plate, ui.hovers(plate));
    let mut inner = plate.centred(room, words);
    let place = if is_stacked { inner.cut_top(label_height) } else { inner.cut_left(label_width) };
    kit::passage(ui, place, label, LABEL);
    kit::passage(ui, inner, help, style);
    kit::activated(ui, plate, false)
}
