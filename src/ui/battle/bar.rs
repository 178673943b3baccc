//! The buttons of a battle: the action bar, the strip along the top, and the tools at the foot of the board.

use super::duel_buttons;
use super::prompt::prompt;
use super::selection::{Mode, Situation};
use crate::rules::{Command, Phase, Sides};
use crate::session::Venue;
use crate::text;
use crate::ui::input::Key;
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::scene::{self, Layout, Scene};

#[derive(Clone, Copy)]
pub enum Pressed {
    Menu,
    Action(Action),
}

pub fn show(ui: &mut Ui, layout: Layout, now: Situation, scene: &Scene, keys: &Keys) -> Option<Pressed> {
    let mut room = scene::draw_top(scene, ui, layout.top);
    if kit::link(ui, &mut room, "menu", "Menu", Key::Escape) {
        return Some(Pressed::Menu);
    }
    let help = kit::link(ui, &mut room, "help", "Help", keys.key(Action::Help)).then_some(Action::Help);
    let tool = match now.selection.mode {
        Mode::SpellBook(_) => None,
        _ => show_tools(ui, layout.board, now, scene, keys),
    };
    let duel = layout.duel.and_then(|strip| duel_buttons::show(ui, strip, now, keys));
    show_actions(ui, layout.actions, now, scene, keys).or(tool).or(duel).or(help).map(Pressed::Action)
}

fn show_actions(ui: &mut Ui, mut bar: Rect, now: Situation, scene: &Scene, keys: &Keys) -> Option<Action> {
    let (view, awaits) = (now.known.active_view(), now.awaits_orders);
    let phase = |phase| {
        (
            awaits && now.selection.selector.allows(view, phase).is_ok(),
            awaits && now.selection.selector.phase() == phase,
        )
    };
    let others = view.board.pieces_of(view.side).any(|piece| now.selection.selector.is_waiting(piece));
    let buttons = [
        (Action::Move, "icon_boot", "Move", phase(Phase::Moving)),
        (
            Action::Book,
            "icon_book",
            "Cast",
            if now.known.own_sides().contains(view.side) { phase(Phase::Casting) } else { (false, false) },
        ),
        (Action::Fire, "icon_target", "Fire", phase(Phase::Firing)),
        (Action::Fly, "icon_wing", "Fly", phase(Phase::Flying)),
        (Action::Undo, "icon_undo", "Undo", (awaits && now.known.status().can_undo, false)),
        (Action::Next, "icon_next", "Next", (awaits && others, false)),
    ];
    let is_over = scene.board().is_over() && now.known.lesson.is_empty();
    let label = if is_over { "Summary" } else { "End turn" };
    // One gold button a screen, and the open book and a lesson that waits each have their own.
    let (key, is_reading) = (keys.key(Action::EndTurn), matches!(now.selection.mode, Mode::SpellBook(_)));
    let last = if is_reading || now.lesson_waits() { Control::new(label) } else { Control::gold(label) }
        .id("end_turn");
    let is_key_taken =
        is_reading || (awaits && now.selection.is_aiming()) || (key == Key::Enter && now.lesson_waits());
    let last = if is_key_taken { last } else { last.key(key) }.enabled(awaits || is_over);
    let mut chosen =
        kit::button(ui, bar.cut_right((bar.w * 0.185).max(146.)), last).then_some(Action::EndTurn);
    bar.cut_right(10.);
    for (place, (action, icon, label, (enabled, active))) in bar.columns(buttons.len(), 5.).zip(buttons) {
        if kit::button(
            ui,
            place,
            Control::new(label)
                .id(&text::spelling(action))
                .icon(icon)
                .key(keys.key(action))
                .chosen(active)
                .enabled(enabled),
        ) {
            chosen = Some(action);
        }
    }
    chosen
}

/// Small buttons and a line of guidance, along the foot of the board.
fn show_tools(ui: &mut Ui, mut board: Rect, now: Situation, scene: &Scene, keys: &Keys) -> Option<Action> {
    let mut strip = board.cut_bottom(36.).inset(8., 5.);
    let tools = [
        Some((Action::Danger, "icon_danger", now.aids.shows_danger)),
        (now.known.venue == Venue::ThisMachine).then_some((
            Action::Hint,
            "icon_hint",
            now.aids.hint.is_some(),
        )),
        (now.known.is_watched() && now.known.own_sides() != Sides::NONE).then_some((
            Action::Peek,
            "icon_mask",
            now.aids.peeking,
        )),
    ];
    let mut chosen = None;
    let mut prompt = prompt(now, scene.board(), keys, kit::pad::Device::of(ui));
    for (action, icon, on) in tools.into_iter().flatten() {
        let place = strip.cut_left(58.);
        strip.cut_left(5.);
        // A finger holds by a long press.
        let is_held = action == Action::Peek && ui.held().is_some() && ui.by_touch() && ui.hovers(place);
        if kit::button(ui, place, Control::new("").icon(icon).key(keys.key(action)).chosen(on)) || is_held {
            chosen = Some(action);
        }
        if ui.hovers(place) && !(on && action == Action::Hint) {
            prompt = Some(match action {
                Action::Danger => "Show where enemies, fire and mirkwoods can strike next.".to_owned(),
                Action::Hint => "Ask what the archmage would do next.".to_owned(),
                _ => "Hold to see which of your creatures are illusions.".to_owned(),
            });
        }
    }
    if let Some((selected, order)) =
        now.selected().and_then(|selected| Some((selected, selected.ride().ok()?)))
    {
        let (place, is_rider) = (strip.cut_left(136.), matches!(order.deed, Some(Command::Dismount { .. })));
        let control = Control::new(if is_rider { "Dismount" } else { "Ride" }).id("ride").icon("icon_ride");
        strip.cut_left(5.);
        if kit::button(ui, place, control.key(keys.key(Action::Ride))) {
            chosen = Some(Action::Ride);
        }
        if ui.hovers(place) {
            let caution = selected.caution(&order).map(|caution| format!(" {caution}.")).unwrap_or_default();
            prompt = Some(format!("It takes a move. A mount lends its pace, and takes the blows.{caution}"));
        }
    }
    strip.cut_right(scene::minimap_area(scene).map_or(0., |map| map.w + 14.));
    prompt.into_iter().for_each(|prompt| scene::draw_slip(ui, strip, board.center().x, &prompt));
    chosen
}
