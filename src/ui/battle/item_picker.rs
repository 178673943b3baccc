//! Asks which of a piece's items a spell is aimed at.

use crate::content::ItemId;
use crate::rules::{Board, Square, items};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};

pub enum ItemChoice {
    Item(ItemId),
    Back,
}

pub fn show(ui: &mut Ui, board: &Board, at: Square) -> Option<ItemChoice> {
    let items = items::items_at(board, at);
    ui.set_navigable(true);
    let footer = [Control::new("Back").key(Key::Escape)];
    let (chosen, back) = Dialog::new("Which item?", 360.).footer(&footer).show(ui, |ui, flow| {
        let mut chosen = None;
        for &item in &items {
            let row = kit::row(ui, flow, 33.);
            chosen = chosen.or(kit::button(ui, row, board.ruleset()[item].name.as_str()).then_some(item));
        }
        chosen
    });
    chosen.map(ItemChoice::Item).or(back.map(|_| ItemChoice::Back))
}
