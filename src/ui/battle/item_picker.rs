//! Asks which of a piece's items a spell is aimed at.

use crate::content::ItemId;
use crate::rules::{Board, Square, items};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{RectExt, vec2};

pub enum ItemChoice {
    Item(ItemId),
    Back,
}

pub fn show(ui: &mut Ui, board: &Board, at: Square) -> Option<ItemChoice> {
    let items = items::items_at(board, at);
    ui.set_navigable(true);
    let mut area = kit::dialog(ui, vec2(360., 140. + 38. * items.len() as f32), "Which item?");
    let mut chosen = None;
    for item in items {
        if kit::button(ui, area.cut_top(38.).cut_top(33.), board.ruleset()[item].name.as_str()) {
            chosen = Some(ItemChoice::Item(item));
        }
    }
    kit::button(ui, area.cut_bottom(34.), Control::new("Back").key(Key::Escape))
        .then_some(ItemChoice::Back)
        .or(chosen)
}
