//! The question before a turn is ended, when there are reasons to think again.

use crate::ui::kit::{self, Ui};
use crate::ui::paint::{RectExt, vec2};
use crate::ui::theme::BODY;

/// Gives the answer, once there is one.
pub fn ask(ui: &mut Ui, warnings: &[String]) -> Option<bool> {
    let shown = warnings.len().min(6);
    let mut area = kit::dialog(ui, vec2(500., 160. + 30. * shown as f32), "End the turn?");
    let buttons = area.cut_bottom(42.);
    for (index, warning) in warnings[..shown].iter().enumerate() {
        let mut row = area.cut_top(30.);
        let rest = format!("…and {} more.", warnings.len() - index);
        ui.picture("icon_danger", row.cut_left(32.).cut_left(24.).centred(24., 24.));
        ui.text(
            row,
            if index + 1 == shown && shown < warnings.len() { &rest } else { warning },
            BODY.size(16.),
        );
    }
    kit::no_or_yes(ui, buttons, "Keep playing", "End turn")
}
