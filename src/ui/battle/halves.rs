//! Aiming high or low, guarding and helping, in a style that has them.

use super::Battle;
use crate::content::Half;
use crate::rules::{Command, Phase, Refusal};
use crate::sound::Sound;
use crate::text;
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::{Control, Ui};
use crate::ui::paint::{Area, Rect};

impl Battle {
    /// Their buttons, along the top of the board.
    pub(super) fn show_halves(&self, ui: &mut Ui, mut board: Rect, keys: &Keys) -> Option<Action> {
        if self.table.board().aims().is_empty() {
            return None;
        }
        let hand = self.hand().filter(|hand| hand.phase != Phase::Done);
        let aim = format!("Aim: {}", self.height.map_or("best", text::height));
        let buttons = [
            (Action::Aim, "icon_target", aim.as_str(), hand.is_some()),
            (Action::GuardHigh, "icon_high", "Guard high", hand.is_some()),
            (Action::GuardLow, "icon_low", "Guard low", hand.is_some()),
            (Action::HelpUp, "icon_help", "Help up", hand.is_some_and(|hand| !hand.patients().is_empty())),
        ];
        let (strip, mut chosen) = (board.cut_top(36.).inset(8., 4.).cut_left(610.), None);
        for (place, (action, icon, label, enabled)) in strip.columns(buttons.len(), 5.).zip(buttons) {
            let control = Control::new(label).icon(icon).key(keys.key(action));
            if ui.button(
                place,
                control.chosen(action == Action::Aim && self.height.is_some()).enabled(enabled),
            ) {
                chosen = Some(action);
            }
        }
        chosen
    }

    pub(super) fn change_aim(&mut self, ui: &mut Ui) {
        if self.table.board().aims().is_empty() {
            return self.complain(ui, None, Refusal::NoHalves);
        }
        self.height = match self.height {
            None => Some(Half::Upper),
            Some(Half::Upper) => Some(Half::Lower),
            Some(Half::Lower) => None,
        };
        ui.sound(Sound::Select);
    }

    pub(super) fn guard(&mut self, ui: &mut Ui, half: Half) {
        let Some(hand) = self.hand() else { return };
        let command = Command::Guard { from: hand.piece.at, half };
        match hand.view.check(command) {
            Ok(()) => self.give(&[command]),
            Err(refusal) => self.complain(ui, None, refusal),
        }
    }

    pub(super) fn help_up(&mut self, ui: &mut Ui) {
        self.put_down();
        match self.hand().and_then(|hand| hand.patients().first().map(|&at| (hand.order(at), at))) {
            Some((order, at)) => self.obey(ui, order, at),
            None => self.complain(ui, None, Refusal::NobodyDying),
        }
    }
}
