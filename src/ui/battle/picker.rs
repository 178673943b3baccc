//! Asks which of a piece's items a spell is aimed at.

use super::{Battle, Task};
use crate::rules::{Cast, Command};
use crate::ui::input::Key;
use crate::ui::kit::{Control, Ui};
use crate::ui::paint::{Area, vec2};

impl Battle {
    pub(super) fn show_picker(&mut self, ui: &mut Ui) {
        let Task::Picking(cast) = self.task else { return };
        let board = self.table.board();
        let items = board.items_at(cast.to.unwrap_or(cast.from));
        ui.navigable = true;
        let mut area = ui.dialog(vec2(360., 140. + 38. * items.len() as f32), "Which item?");
        let mut chosen = None;
        for item in items {
            if ui.button(area.cut_top(38.).cut_top(33.), board.ruleset[item].name.as_str()) {
                chosen = Some(item);
            }
        }
        if ui.button(area.cut_bottom(34.), Control::new("Back").key(Key::Escape)) {
            drop(self.back());
        } else if chosen.is_some() {
            self.give(&[Command::Cast(Cast { item: chosen, ..cast })]);
        }
    }
}
