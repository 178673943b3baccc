//! Ending a turn, and the question that is asked first if there is reason to think again.

use super::Battle;
use super::orders::Hand;
use crate::rules::Command;
use crate::ui::kit::Ui;
use crate::ui::paint::{Area, vec2};
use crate::ui::theme::BODY;

impl Battle {
    pub(super) fn end_turn(&mut self, ui: &mut Ui) {
        self.put_down();
        let (view, voice) = (self.table.active_view(), self.table.voice());
        let idle = view
            .board
            .wizard(view.side)
            .filter(|wizard| self.turn.is_waiting(wizard) && self.tutor.is_none());
        let idle = idle.map(|wizard| {
            let plight = match view.board.is_resting(view.side) {
                true => "will rest instead of acting, and recall a spent spell",
                false => "has not acted, and could still cast a spell",
            };
            format!("{} {plight}.", voice.who(wizard.who()).text)
        });
        let perils = view.board.pieces_of(view.side).filter_map(|piece| {
            Some(format!("{} is {}.", voice.who(piece.who()).text, Hand::peril(view, piece)?))
        });
        let dying = view.board.pieces_of(view.side).filter(|piece| piece.body.dying == Some(1));
        let dying = dying.map(|piece| format!("{} will die for want of help.", voice.who(piece.who()).text));
        self.doubts = dying.chain(perils).chain(idle).collect();
        if self.doubts.is_empty() { self.give(&[Command::EndTurn]) } else { ui.reset_focus() }
    }

    pub(super) fn ask_to_end_turn(&mut self, ui: &mut Ui) {
        let shown = self.doubts.len().min(6);
        let mut area = ui.dialog(vec2(500., 160. + 30. * shown as f32), "End the turn?");
        let buttons = area.cut_bottom(42.);
        for (index, doubt) in self.doubts[..shown].iter().enumerate() {
            let mut row = area.cut_top(30.);
            let rest = format!("…and {} more.", self.doubts.len() - index);
            ui.picture("icon_danger", row.cut_left(32.).cut_left(24.).centred(24., 24.));
            ui.text(
                row,
                if index + 1 == shown && shown < self.doubts.len() { &rest } else { doubt },
                BODY.size(16.),
            );
        }
        let Some(ends) = ui.no_or_yes(buttons, "Keep playing", "End turn") else { return };
        self.doubts.clear();
        if ends {
            self.give(&[Command::EndTurn]);
        }
    }
}
