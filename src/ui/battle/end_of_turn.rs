//! The question before a turn is ended, when there are reasons to think again.

use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::RectExt;
use crate::ui::theme::BODY;

/// Gives the answer, once there is one.
pub fn ask(ui: &mut Ui, warnings: &[String]) -> Option<bool> {
    let footer = [
        Control::new("Keep playing").id("no").key(Key::Escape),
        Control::gold("End turn").id("yes").key(Key::Enter),
    ];
    let ((), pressed) = Dialog::new("End the turn?", 500.).footer(&footer).show(ui, |ui, flow| {
        for warning in warnings {
            let mut words = *flow;
            ui.picture("icon_danger", words.cut_left(32.).cut_left(22.).cut_top(22.));
            kit::words(ui, &mut words, warning, BODY.size(16.));
            flow.cut_top(words.y - flow.y + kit::GAP);
        }
    });
    pressed.map(|id| id == "yes")
}
