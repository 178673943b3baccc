//! The reasons to think again before ending a turn, and the question that gives them.

use super::orders::Selected;
use crate::rules::{PieceSelector, deal};
use crate::session::KnownMatch;
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{RectExt, vec2};
use crate::ui::theme::BODY;

pub fn warnings(known: &KnownMatch, selector: &PieceSelector) -> Vec<String> {
    let (view, narrator) = (known.active_view(), known.narrator());
    let idle =
        view.board.wizard(view.side).filter(|wizard| selector.is_waiting(wizard) && known.lesson.is_empty());
    let idle = idle.map(|wizard| {
        let plight = match deal::is_resting(view.board, view.side) {
            true => "will rest instead of acting, and recall a spent spell",
            false => "has not acted, and could still cast a spell",
        };
        format!("{} {plight}.", narrator.who(wizard.who()).text)
    });
    let perils = view.board.pieces_of(view.side).filter_map(|piece| {
        Some(format!("{} is {}.", narrator.who(piece.who()).text, Selected::peril(view, piece)?))
    });
    let dying = view.board.pieces_of(view.side).filter(|piece| piece.body.dying == Some(1));
    let dying = dying.map(|piece| format!("{} will die for want of help.", narrator.who(piece.who()).text));
    dying.chain(perils).chain(idle).collect()
}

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
