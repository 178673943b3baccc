//! The buttons for aiming high or low, guarding and helping, in a style that has them.

use super::bar;
use super::selection::Situation;
use crate::rules::Phase;
use crate::text;
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::{Emphasis, Ui};
use crate::ui::paint::{Rect, RectExt};

/// Takes their room from the top of `room`.
pub fn make_room(ui: &Ui, room: &mut Rect) -> Rect {
    let height = if ui.is_compact() { 42. } else { 28. };
    room.cut_top(height + 7.).cut_top(height).cut_left(610.)
}

pub fn show(ui: &mut Ui, strip: Rect, now: Situation, keys: &Keys) -> Option<Action> {
    let selected = now.selected().filter(|selected| selected.phase != Phase::Done);
    let aim = format!("Aim: {}", now.selection.height.map_or("best", text::height));
    let plain_if = |enabled| if enabled { Emphasis::Plain } else { Emphasis::Off };
    let (can_act, can_help) =
        (plain_if(selected.is_some()), selected.is_some_and(|it| !it.dying_friends().is_empty()));
    let aiming = if selected.and(now.selection.height).is_some() { Emphasis::Chosen } else { can_act };
    let buttons = [
        (Action::Aim, "icon_target", aim.as_str(), aiming),
        (Action::GuardHigh, "icon_high", "Guard high", can_act),
        (Action::GuardLow, "icon_low", "Guard low", can_act),
        (Action::HelpUp, "icon_help", "Help up", plain_if(can_help)),
    ];
    bar::show_row(ui, strip, &buttons, keys)
}
