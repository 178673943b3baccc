//! The buttons of a battle: the action bar, the strip along the top, and the tools.

use super::prompt::prompt;
use super::selection::{Mode, Situation};
use crate::rules::{Command, Phase, Sides};
use crate::session::Venue;
use crate::text;
use crate::ui::input::Key;
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::{self, Control, Emphasis, Ui};
use crate::ui::paint::{Pose, Rect, RectExt};
use crate::ui::scene::{self, Layout, Scene};
use crate::ui::theme::LABEL;

const GAP: f32 = 4.;

#[derive(Clone, Copy)]
pub enum Pressed {
    Menu,
    Action(Action),
}

pub fn show(ui: &mut Ui, layout: Layout, now: Situation, scene: &mut Scene, keys: &Keys) -> Option<Pressed> {
    let pressed = show_top(ui, layout, scene, keys);
    let Some(mut bar) = layout.actions else { return pressed };
    let mut foot = { layout.board }.cut_bottom(ui.target(26.) + 10.).inset(8., 5.);
    let mut tip = None;
    let mut chosen = if layout.has_double_bar() {
        let mut row = bar.cut_bottom(40. + GAP).cut_bottom(40.);
        let width = (row.w / 7.5).floor().max(40.);
        let log = Control::new("").id("show_log").icon("icon_scroll").chosen(scene.is_log_open());
        if kit::button(ui, cut_button(&mut row, width), log) {
            scene.toggle_log();
        }
        show_tools(ui, &mut row, width, now, keys, &mut tip).or(show_end_turn(ui, row, now, scene, keys))
    } else {
        let last = bar.cut_right((bar.w * 0.185).max(146.));
        bar.cut_right(10.);
        let tool = layout.book.is_none().then(|| show_tools(ui, &mut foot, 58., now, keys, &mut tip));
        show_end_turn(ui, last, now, scene, keys).or(tool.flatten())
    };
    chosen = show_actions(ui, bar, now, keys).or(chosen);
    if layout.book.is_none() {
        chosen = show_ride(ui, &mut foot, now, keys, &mut tip).or(chosen);
    }
    foot.cut_right(scene::minimap_area(scene).map_or(0., |map| map.w + 14.));
    let strip =
        if layout.stage.bottom() > layout.board.bottom() + 1. { layout.stage.inset(0., 1.) } else { foot };
    // On a small screen a lesson's own words are guidance enough, and more would cover its arena.
    let is_taught = layout.has_double_bar() && !now.known.lesson.is_empty() && now.aids.hint.is_none();
    if let Some(words) =
        tip.or_else(|| prompt(now, scene.board(), keys, kit::pad::Device::of(ui)).filter(|_| !is_taught))
    {
        scene::draw_slip(ui, strip, layout.board.center().x, &words);
    }
    pressed.or(chosen.map(Pressed::Action))
}

fn cut_button(row: &mut Rect, width: f32) -> Rect {
    row.cut_left(width + GAP).cut_left(width)
}

/// A small screen leaves the help to the menu, and the menu to when the book is closed.
fn show_top(ui: &mut Ui, layout: Layout, scene: &Scene, keys: &Keys) -> Option<Pressed> {
    if ui.is_compact() {
        let room = scene::draw_top(scene, ui, layout.top, if layout.book.is_some() { 0. } else { 58. });
        let is_pressed = room.w > 0. && kit::button(ui, room, Control::new("Menu").id("menu"));
        return is_pressed.then_some(Pressed::Menu);
    }
    let mut room = scene::draw_top(scene, ui, layout.top, 170.);
    let menu = kit::link(ui, &mut room, "menu", "Menu", Key::Escape).then_some(Pressed::Menu);
    let help = kit::link(ui, &mut room, "help", "Help", keys.key(Action::Help));
    menu.or(help.then_some(Pressed::Action(Action::Help)))
}

fn show_actions(ui: &mut Ui, bar: Rect, now: Situation, keys: &Keys) -> Option<Action> {
    let (view, awaits, selector) = (now.known.active_view(), now.awaits_orders, &now.selection.selector);
    let plain_if = |enabled| if awaits && enabled { Emphasis::Plain } else { Emphasis::Off };
    let phase = |phase| match plain_if(selector.allows(view, phase).is_ok()) {
        Emphasis::Plain if selector.phase() == phase => Emphasis::Chosen,
        emphasis => emphasis,
    };
    let others = view.board.pieces_of(view.side).any(|piece| selector.is_waiting(piece));
    let casting =
        if now.known.own_sides().contains(view.side) { phase(Phase::Casting) } else { Emphasis::Off };
    let buttons = [
        (Action::Move, "icon_boot", "Move", phase(Phase::Moving)),
        (Action::Book, "icon_book", "Cast", casting),
        (Action::Fire, "icon_target", "Fire", phase(Phase::Firing)),
        (Action::Fly, "icon_wing", "Fly", phase(Phase::Flying)),
        (Action::Undo, "icon_undo", "Undo", plain_if(now.known.status().can_undo)),
        (Action::Next, "icon_next", "Next", plain_if(others)),
    ];
    show_row(ui, bar, &buttons, keys)
}

/// Buttons of one size, each with its action's id, its icon, its label and its key.
pub fn show_row(
    ui: &mut Ui,
    row: Rect,
    buttons: &[(Action, &str, &str, Emphasis)],
    keys: &Keys,
) -> Option<Action> {
    let mut chosen = None;
    let widest = buttons.iter().map(|&(_, _, label, _)| ui.width(label, LABEL)).fold(0., f32::max);
    let is_narrow = row.w / buttons.len() as f32 - GAP < widest + 44.;
    for (place, &(action, icon, label, emphasis)) in row.columns(buttons.len(), GAP).zip(buttons) {
        let (id, key) = (text::spelling(action), keys.key(action));
        let is_pressed = if is_narrow && row.h >= 40. {
            ui.identify(&id, place);
            tile(ui, place, (icon, label, key), emphasis)
        } else {
            let control = Control::new(label).id(&id).icon(icon).key(key);
            kit::button(
                ui,
                place,
                control.chosen(emphasis == Emphasis::Chosen).enabled(emphasis != Emphasis::Off),
            )
        };
        chosen = chosen.or(is_pressed.then_some(action));
    }
    chosen
}

/// A narrow button, with its label under its icon. A finger has no use for the key.
fn tile(ui: &mut Ui, area: Rect, (icon, label, key): (&str, &str, Key), emphasis: Emphasis) -> bool {
    let (ink, mut inner) = (kit::button_face(ui, area, emphasis), area.inset(1., 3.));
    ui.text(inner.cut_bottom(15.), label, LABEL.size(12.).colour(ink).centre());
    let (key, side) = (ui.pad.cap(key).filter(|_| !ui.by_touch()), inner.h.min(26.));
    let pose = Pose::STILL.faded(if emphasis == Emphasis::Off { 0.38 } else { 1. });
    if let Some(key) = key {
        let cap = kit::key_width(ui, &key.to_string());
        if side + cap + 4. <= inner.w {
            let mut pair = inner.centred(side + cap + 1., inner.h);
            kit::key_cap(ui, pair, key, emphasis);
            inner = pair.cut_left(side);
        }
    }
    ui.posed(icon, inner.centred(side, side), pose);
    emphasis != Emphasis::Off && kit::activated(ui, area, false)
}

fn show_end_turn(ui: &mut Ui, area: Rect, now: Situation, scene: &Scene, keys: &Keys) -> Option<Action> {
    let is_over = scene.board().is_over() && now.known.lesson.is_empty();
    let label = if is_over { "Summary" } else { "End turn" };
    // One gold button a screen, and the open book and a lesson that waits each have their own.
    let (key, is_reading) = (keys.key(Action::EndTurn), matches!(now.selection.mode, Mode::SpellBook(_)));
    let control = if is_reading || now.lesson_waits() { Control::new(label) } else { Control::gold(label) };
    let is_key_taken = is_reading
        || (now.awaits_orders && now.selection.is_aiming())
        || (key == Key::Enter && now.lesson_waits());
    let control = if is_key_taken { control } else { control.key(key) };
    kit::button(ui, area, control.id("end_turn").enabled(now.awaits_orders || is_over))
        .then_some(Action::EndTurn)
}

/// Takes small buttons from the left of `row`. One that is pointed at says what it does, in `tip`.
fn show_tools(
    ui: &mut Ui,
    row: &mut Rect,
    width: f32,
    now: Situation,
    keys: &Keys,
    tip: &mut Option<String>,
) -> Option<Action> {
    let Situation { known, aids, .. } = now;
    let danger = "Show where enemies, fire and mirkwoods can strike next.";
    let (hint, peek) =
        ("Ask what the grandmaster would do next.", "Hold to see which of your creatures are illusions.");
    let tools = [
        Some((Action::Danger, "icon_danger", aids.shows_danger, danger)),
        (known.venue == Venue::ThisMachine).then_some((Action::Hint, "icon_hint", aids.hint.is_some(), hint)),
        (known.is_watched() && known.own_sides() != Sides::NONE).then_some((
            Action::Peek,
            "icon_mask",
            aids.peeking,
            peek,
        )),
    ];
    let mut chosen = None;
    for (action, icon, on, purpose) in tools.into_iter().flatten() {
        let (place, id) = (cut_button(row, width), text::spelling(action));
        // A finger holds by a long press.
        let is_held = action == Action::Peek && ui.held().is_some() && ui.by_touch() && ui.hovers(place);
        if kit::button(ui, place, Control::new("").id(&id).icon(icon).key(keys.key(action)).chosen(on))
            || is_held
        {
            chosen = Some(action);
        }
        // A finger stays where it tapped, and has by then seen what the button does.
        let is_answered = action != Action::Peek && (ui.by_touch() || (on && action == Action::Hint));
        if ui.hovers(place) && !is_answered {
            *tip = Some(purpose.to_owned());
        }
    }
    chosen
}

fn show_ride(
    ui: &mut Ui,
    row: &mut Rect,
    now: Situation,
    keys: &Keys,
    tip: &mut Option<String>,
) -> Option<Action> {
    let selected = now.selected()?;
    let order = selected.ride().ok()?;
    let (place, is_rider) = (cut_button(row, 136.), matches!(order.deed, Some(Command::Dismount { .. })));
    if ui.hovers(place) {
        let caution = selected.caution(&order).map(|caution| format!(" {caution}.")).unwrap_or_default();
        *tip = Some(format!("It takes a move. A mount lends its pace, and takes the blows.{caution}"));
    }
    let control = Control::new(if is_rider { "Dismount" } else { "Ride" }).id("ride").icon("icon_ride");
    kit::button(ui, place, control.key(keys.key(Action::Ride))).then_some(Action::Ride)
}
