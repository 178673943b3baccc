//! The buttons for aiming high or low, guarding and helping, in a style that has them.

use super::selection::Situation;
use crate::rules::Phase;
use crate::text;
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};

pub fn show(ui: &mut Ui, mut strip: Rect, now: Situation, keys: &Keys) -> Option<Action> {
    let selected = now.selected().filter(|selected| selected.phase != Phase::Done);
    let aim = format!("Aim: {}", now.selection.height.map_or("best", text::height));
    let buttons = [
        (Action::Aim, "icon_target", aim.as_str(), selected.is_some()),
        (Action::GuardHigh, "icon_high", "Guard high", selected.is_some()),
        (Action::GuardLow, "icon_low", "Guard low", selected.is_some()),
        (
            Action::HelpUp,
            "icon_help",
            "Help up",
            selected.is_some_and(|selected| !selected.dying_friends().is_empty()),
        ),
    ];
    let (strip, mut chosen) = (strip.cut_top(28.).cut_left(610.), None);
    for (place, (action, icon, label, enabled)) in strip.columns(buttons.len(), 5.).zip(buttons) {
        let id = text::spelling(action);
        let control = Control::new(label).id(&id).icon(icon).key(keys.key(action));
        if kit::button(
            ui,
            place,
            control.chosen(action == Action::Aim && now.selection.height.is_some()).enabled(enabled),
        ) {
            chosen = Some(action);
        }
    }
    chosen
}
