//! A gamepad in a battle: whose pad is heard, what its buttons do, and the menu of other actions.

use super::Outcome;
use super::bar::Pressed;
use super::controls::Controls;
use super::selection::{Mode, Situation};
use crate::content::TargetKind;
use crate::host::PadButton;
use crate::orders::Selected;
use crate::rules::combat::duel;
use crate::rules::{Command, Phase, Square};
use crate::session::{Snag, Venue};
use crate::text;
use crate::ui::input::{Input, Key};
use crate::ui::keys::{self, Action, Keys};
use crate::ui::kit::pad::{self, Scheme};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt, Vec2, rect, vec2};
use std::ops::ControlFlow;

/// From one row of the menu to the next.
const PITCH: f32 = 45.;

/// Tells the pads what is showing. It comes before anything is drawn.
pub fn prepare(ui: &mut Ui, now: Situation, is_behind_curtain: bool, keys: &Keys) {
    let (known, lesson) = (now.known, now.known.status().lesson);
    let (people, active) = (known.own_sides(), known.board().active());
    let is_awaited = known.is_hot_seat() && known.is_played_here(active) && !known.board().is_over();
    if let Some(turn) = people.iter().position(|side| side == active).filter(|_| is_awaited) {
        pad::await_seat(ui, people.iter().map(|side| known.seat(side).name.clone()).collect(), turn);
    }
    match now.selection.mode {
        Mode::SpellBook(_) | Mode::PadMenu if !is_behind_curtain => return pad::use_scheme(ui, Scheme::List),
        Mode::Ordering | Mode::Aiming(_) | Mode::Looking | Mode::ReadingLog if !is_behind_curtain => {}
        _ => return,
    }
    let mut caps = vec![(Key::Escape, PadButton::Start)];
    // A lesson's gold button comes before the board.
    let goes_back = lesson.is_some_and(|lesson| lesson.snag.is_some_and(|snag| snag != Snag::Finished));
    if now.lesson_waits() {
        pad::stand_in(ui, PadButton::A, Key::Enter);
        caps.push((Key::Enter, PadButton::A));
    } else if goes_back {
        pad::stand_in(ui, PadButton::Y, Key::Backspace);
        caps.push((Key::Backspace, PadButton::Y));
    }
    let cap = |(action, ..): (Action, _, _)| {
        let button = action.pad_button().or(action.pad_label().map(|_| PadButton::RT))?;
        (!goes_back || button != PadButton::Y).then(|| (keys.key(action), button))
    };
    caps.extend(keys::actions().filter_map(cap));
    pad::use_scheme(ui, Scheme::Board(caps));
}

/// Breaks off if the input was a pad's button, or if one of its menus is open.
pub fn take_input(controls: &mut Controls) -> ControlFlow<Option<Outcome>> {
    match controls.selection.mode {
        Mode::PadMenu | Mode::ReadingLog => return ControlFlow::Break(choose(controls)),
        Mode::Ordering if controls.ui.pad.is_in_use() && controls.selected().is_some() => {
            draw_way_to_menu(controls.ui, controls.scene.camera().view)
        }
        _ => {}
    }
    let button =
        |input| if let Input::Key { key: Key::Pad(button), .. } = input { Some(button) } else { None };
    controls
        .ui
        .take(button)
        .map_or(ControlFlow::Continue(()), |button| ControlFlow::Break(press(controls, button)))
}

fn choose(controls: &mut Controls) -> Option<Outcome> {
    let at = controls.selected().map_or(Square::new(0, 0), |selected| selected.piece.at);
    let (square, board) = (controls.scene.camera().square(at), controls.scene.camera().view);
    let now =
        Situation::new(controls.known, controls.scene, controls.selection, controls.aids, controls.outbox);
    let choice = match controls.selection.mode {
        Mode::ReadingLog => read_log(controls.ui, board),
        _ => show_menu(controls.ui, now, square),
    }?;
    let reads_on = matches!(choice, Choice::Act(Action::LogBack | Action::LogForward));
    controls.selection.mode = if reads_on { Mode::ReadingLog } else { Mode::Ordering };
    match choice {
        Choice::Act(action) => controls.act(action, false),
        Choice::Leave(outcome) => Some(outcome),
        Choice::Close => None,
    }
}

/// A pad's cursor rests on the piece in hand until it is moved.
fn press(controls: &mut Controls, button: PadButton) -> Option<Outcome> {
    let (piece, is_aiming) =
        (controls.selected().map(|selected| selected.piece.at), controls.selection.is_aiming());
    match (button, controls.selection.cursor.or(piece).filter(|_| piece.is_some())) {
        (PadButton::Start, _) => return Some(Outcome::Menu),
        (PadButton::B, _) if is_aiming => return controls.back(),
        (PadButton::B, _) => piece.into_iter().for_each(|at| controls.move_cursor(at)),
        (PadButton::A, Some(at)) if is_aiming || Some(at) != piece => controls.confirm_square(at, false),
        (PadButton::X, Some(at)) if controls.is_aiming_call() => controls.confirm_square(at, true),
        (PadButton::A | PadButton::RT, Some(_)) => {
            if is_aiming {
                controls.cancel();
            }
            controls.selection.mode = Mode::PadMenu;
            controls.ui.reset_focus();
        }
        (PadButton::A, None) if controls.known.board().is_over() => {
            return controls.act(Action::EndTurn, false);
        }
        (PadButton::LB, _) => return controls.act(Action::Next, true),
        (PadButton::Y, _) => return controls.press(Pressed::Action(Action::EndTurn)),
        _ => return controls.act(controls.shared.settings.keys.action(Key::Pad(button))?, false),
    }
    None
}

/// What the player has done with the menu of actions.
#[derive(Clone, Copy)]
enum Choice {
    Act(Action),
    Leave(Outcome),
    Close,
}

/// What can be done just now, with its icon. What the piece can do comes first.
fn actions(now: Situation) -> Vec<(Action, &'static str)> {
    let (known, selected) = (now.known, now.selected().filter(|selected| selected.phase != Phase::Done));
    let allows = |phase| now.selection.selector.allows(known.active_view(), phase).is_ok();
    let has_halves = selected.is_some() && !duel::aims(known.board()).is_empty();
    let is_own = known.own_sides().contains(known.board().active());
    let all = [
        (Action::Book, "icon_book", is_own && allows(Phase::Casting)),
        (Action::Fire, "icon_target", allows(Phase::Firing)),
        (Action::Fly, "icon_wing", allows(Phase::Flying)),
        (Action::Ride, "icon_ride", selected.is_some_and(|selected| selected.ride().is_ok())),
        (Action::HelpUp, "icon_help", selected.is_some_and(|selected| !selected.dying_friends().is_empty())),
        (Action::Aim, "icon_target", has_halves),
        (Action::GuardHigh, "icon_high", has_halves),
        (Action::GuardLow, "icon_low", has_halves),
        (Action::Confirm, "icon_check", selected.is_some()),
        (Action::Undo, "icon_undo", known.status().can_undo),
        (Action::Danger, "icon_danger", true),
        (Action::Hint, "icon_hint", known.venue == Venue::ThisMachine),
        (Action::LogBack, "icon_scroll", true),
        (Action::EndTurn, "icon_hourglass", true),
    ];
    all.into_iter().filter_map(|(action, icon, is_possible)| is_possible.then_some((action, icon))).collect()
}

fn label(now: Situation, action: Action) -> String {
    let deed = || now.selected()?.ride().ok()?.deed;
    match action {
        Action::Book => "Cast".to_owned(),
        Action::Confirm => "Finish piece".to_owned(),
        Action::Undo => "Undo".to_owned(),
        Action::LogBack => "Read the log".to_owned(),
        Action::EndTurn => "End turn".to_owned(),
        Action::Ride if matches!(deed(), Some(Command::Dismount { .. })) => "Dismount".to_owned(),
        Action::Aim => format!("Aim: {}", now.selection.height.map_or("best", text::height)),
        _ => action.pad_label().unwrap_or_default().to_owned(),
    }
}

/// Opens beside `square`, which is that of the piece in hand.
fn show_menu(ui: &mut Ui, now: Situation, square: Rect) -> Option<Choice> {
    let mut rows: Vec<_> = actions(now)
        .into_iter()
        .map(|(action, icon)| (label(now, action), icon, Choice::Act(action)))
        .collect();
    if !now.known.lesson.is_empty() {
        rows.push(("Start again".to_owned(), "icon_undo", Choice::Leave(Outcome::RestartLesson)));
    }
    let screen = ui.screen();
    let columns = rows.len().div_ceil(((screen.h - 30.) / PITCH).max(1.) as usize);
    let size = vec2(
        (196. * columns as f32 + 20.).min(screen.w - 16.),
        PITCH * rows.len().div_ceil(columns) as f32 + 14.,
    );
    let fits_right = square.right() + size.x + 20. < screen.w;
    let left = if fits_right { square.right() + 12. } else { square.x - 12. - size.x };
    let corner = vec2(left, square.y - 20.).min(screen.size() - size - 8.).max(Vec2::splat(8.));
    let area = rect(corner.x, corner.y, size.x, size.y);
    ui.set_navigable(true);
    pad::draw_popup(ui, area);
    let (mut inner, mut chosen) = (area.inset(10., 9.), None);
    let places = std::iter::repeat_with(|| inner.cut_top(PITCH).cut_top(40.).columns(columns, 6.)).flatten();
    for ((label, icon, choice), place) in rows.into_iter().zip(places) {
        let id = format!("pad_{}", label.to_lowercase().replace(' ', "_"));
        let control = Control::new(&label).id(&id).icon(icon);
        if kit::button(ui, place, control) {
            chosen = Some(choice);
        }
    }
    let closes = ui.pressed(Key::Escape) || ui.pressed(Key::PageDown) || ui.click(screen).is_some();
    chosen.or(closes.then_some(Choice::Close))
}

/// No button of the bar leads to the menu of actions, so this says what does.
fn draw_way_to_menu(ui: &mut Ui, mut board: Rect) {
    let slip = board.cut_top(40.).cut_left(128.).centred(112., 28.);
    pad::draw_popup(ui, slip);
    pad::legend(ui, slip, &[(PadButton::RT, "Actions")]);
}

/// While the log is being read: how it is to scroll, or else whether the player has done with it.
fn read_log(ui: &mut Ui, mut board: Rect) -> Option<Choice> {
    let slip = board.cut_top(48.).centred(300., 34.);
    pad::draw_popup(ui, slip);
    pad::legend(ui, slip, &[(PadButton::LB, "Earlier"), (PadButton::RB, "Later"), (PadButton::B, "Done")]);
    ui.take(|input| match input {
        Input::Key { key: Key::Up | Key::Pad(PadButton::LB), .. } => Some(Choice::Act(Action::LogBack)),
        Input::Key { key: Key::Down | Key::Pad(PadButton::RB), .. } => Some(Choice::Act(Action::LogForward)),
        _ => input.is_deliberate().then_some(Choice::Close),
    })
}

/// It reads the same for a real Call and an illusion.
pub fn aiming_prompt(selected: Selected) -> &'static str {
    match selected.aim.map(|aim| (aim.original, &selected.view.board.ruleset()[aim.spell])) {
        Some((Some(_), _)) => "Press A where the copy is to stand. B goes back.",
        Some((_, spell)) if spell.calls().is_some() => {
            "A places it as chosen, and X as an illusion. B goes back."
        }
        Some((_, spell)) if spell.target.kind == TargetKind::Caster => "Press A to cast it. B goes back.",
        _ => "Press A on a lit square. LB and RB go through the targets, and B goes back.",
    }
}
