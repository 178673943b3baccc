//! The bars over and under the editor's tabs. Each takes its room from the screen.

use super::Tab;
use super::history::Steps;
use super::work::Work;
use crate::sound::Sound;
use crate::ui::input::{Input, Key};
use crate::ui::kit::{self, Control, GAP, Ui};
use crate::ui::paint::{Color, Rect, RectExt, Tone};
use crate::ui::theme::{self, BODY, TITLE};

/// What a button of the bottom bar asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Leave,
    Remove,
    Weigh,
    Try,
    Save,
}

/// Between a bar's edge and its buttons, across and down.
fn margins(ui: &Ui) -> (f32, f32) {
    if ui.is_narrow() || ui.is_short() { (6., 5.) } else { (14., 8.) }
}

/// The tabs, each with a dot if it `is_unsaved`. Returns the room that is left for [`undo_and_redo`].
pub fn top(ui: &mut Ui, screen: &mut Rect, tab: &mut Tab, is_unsaved: [bool; 4]) -> Rect {
    let ((across, down), height) = (margins(ui), ui.target(36.));
    let second_row = if ui.is_narrow() { height + down } else { 0. };
    let mut bar = screen.cut_top(height + 2. * down + second_row);
    ui.fade_down(bar, theme::PANEL[0], theme::NIGHT);
    let mut row = bar.inset(across, down);
    ui.fill(bar.cut_bottom(1.), theme::BRASS.faded(0.5));
    let below = row.cut_bottom(second_row).cut_bottom(height);
    let steps = row.cut_right(if ui.is_compact() { 150. } else { 286. });
    if ui.is_narrow() || row.w >= 600. {
        ui.text(row.cut_left(128.).inset(2., 0.), "EDITOR", TITLE.size(22.).spaced());
    }
    let strip = if ui.is_narrow() { below } else { row.cut_left((row.w - 2. * GAP).min(480.)) };
    let labels: Vec<String> = Tab::ALL
        .iter()
        .zip(is_unsaved)
        .map(|(tab, dot)| format!("{tab:?}{}", if dot { " •" } else { "" }))
        .collect();
    // A creature has a page called Spells too.
    let ids = ["creatures", "spells_tab", "maps", "files"];
    let controls = [0, 1, 2, 3].map(|at| Control::new(&labels[at]).id(ids[at]).chosen(Tab::ALL[at] == *tab));
    if let Some(at) =
        kit::button_line(ui, strip, &controls).and_then(|id| ids.iter().position(|&it| it == id))
    {
        *tab = Tab::ALL[at];
    }
    steps
}

pub fn undo_and_redo(ui: &mut Ui, area: Rect, steps: &mut dyn Steps) {
    let shifted = matches!(ui.input(), Some(Input::Key { shift: true, .. }));
    let undoes = ui.pressed(Key::Control('z'));
    let keyed = if undoes && !shifted { -1 } else { isize::from(undoes || ui.pressed(Key::Control('y'))) };
    let controls = [(-1, "undo", "Undo", 'z'), (1, "redo", "Redo", 'y')];
    for (place, (way, id, label, key)) in area.columns(2, 6.).zip(controls) {
        let control = Control::new(label).id(id).key(Key::Control(key));
        if (kit::steady_button(ui, place, control, steps.can_step(way)) || keyed == way)
            && steps.can_step(way)
        {
            steps.step(way);
            ui.sound(Sound::Undo);
        }
    }
}

fn orders(ui: &Ui, tab: Tab, work: &dyn Work) -> Vec<(Order, Control<'static>)> {
    let pictured = |label, icon| match ui.is_narrow() || ui.is_short() {
        true => Control::new(label),
        false => Control::new(label).icon(icon),
    };
    let removal = if work.is_shipped() { Control::new("As shipped") } else { pictured("Delete", "icon_bin") };
    let all = [
        (Order::Leave, Control::new("Back").id("back").key(Key::Escape), true),
        (Order::Remove, removal.id("remove_it"), true),
        (Order::Weigh, pictured("Weigh it", "icon_scales").id("weigh_it"), tab == Tab::Creatures),
        (Order::Try, pictured("Try it", "icon_play").id("try_it"), tab != Tab::Files),
        (Order::Save, Control::gold("Save").id("save").key(Key::Control('s')), true),
    ];
    all.into_iter().filter(|&(.., applies)| applies).map(|(order, control, _)| (order, control)).collect()
}

/// The buttons for the work as a whole, with its `status` between them, or over them if there is no room.
pub fn bottom(
    ui: &mut Ui,
    screen: &mut Rect,
    (tab, work): (Tab, &dyn Work),
    (status, colour): (&str, Color),
) -> Option<Order> {
    let (orders, (across, down), style) = (orders(ui, tab, work), margins(ui), BODY.colour(colour));
    let least = if ui.is_compact() { 66. } else { 126. };
    let widths: Vec<f32> = orders.iter().map(|(_, control)| control.width(ui)).collect();
    let (room, height) = (screen.w - 2. * across, if ui.is_compact() { 40. } else { 42. });
    let between = room - widths.iter().map(|width| width.max(least) + 6.).sum::<f32>() - 2. * GAP;
    let is_one_row = between > 100. && ui.paragraph_height(between, status, style) <= height;
    let stacked = |ui: &mut Ui, flow: &mut Rect| {
        kit::words(ui, flow, status, style.centre());
        kit::wrapped(flow, &widths, height)
    };
    let needed = if is_one_row { height } else { ui.measure(room, stacked) - GAP };
    let mut bar = screen.cut_bottom(needed + 2. * down + 2.);
    ui.fade_down(bar, theme::PANEL[1], theme::NIGHT);
    ui.fill(bar.cut_top(1.), theme::BORDER);
    let mut inner = bar.inset(across, down);
    let places = match is_one_row {
        false => stacked(ui, &mut inner),
        true => {
            let mut places = vec![inner.cut_left(widths[0].max(least))];
            kit::passage(ui, inner.cut_left(between + 2. * GAP).inset(GAP, 0.), status, style);
            places.extend(
                widths[1..]
                    .iter()
                    .map(|width| inner.cut_left(width.max(least) + 6.).cut_right(width.max(least))),
            );
            places
        }
    };
    let keyed = [(Order::Leave, Key::Escape), (Order::Save, Key::Control('s'))];
    let typed = keyed.into_iter().find(|&(_, key)| ui.pressed(key)).map(|(order, _)| order);
    places.into_iter().zip(orders).fold(typed, |given, (place, (order, control))| {
        kit::steady_button(ui, place, control, order != Order::Remove || !work.is_new())
            .then_some(order)
            .or(given)
    })
}
