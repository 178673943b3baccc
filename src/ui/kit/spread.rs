//! Things side by side: columns that fill an area, and words beside a picture, a button or a number.

use super::flow::{GAP, pour};
use super::{Control, Ui};
use crate::ui::kit;
use crate::ui::paint::{Rect, RectExt, TextStyle};
use crate::ui::theme::BODY;
use std::hash::Hash;

const GUTTER: f32 = 22.;
/// The least width that words are given beside buttons.
const LEAST_WORDS: f32 = 170.;

/// [`kit::columns`] that fill `area`. Side by side each scrolls by itself, and stacked they scroll as one. Each is
/// told how much height is to spare, so that it can stretch a part by that much.
pub fn spread(
    ui: &mut Ui,
    name: impl Hash + Copy,
    mut area: Rect,
    widths: &[f32],
    mut column: impl FnMut(&mut Ui, usize, &mut Rect, f32),
) {
    let stretch = (area.w - GUTTER * (widths.len() as f32 - 1.)) / widths.iter().sum::<f32>();
    let all: Vec<usize> = (0..widths.len()).collect();
    for stack in all.chunks(if stretch < 1. { all.len() } else { 1 }) {
        let pane = area.cut_left(if stretch < 1. { area.w } else { widths[stack[0]] * stretch });
        area.cut_left(GUTTER);
        let mut show = |ui: &mut Ui, flow: &mut Rect, spare: f32| {
            stack.iter().for_each(|&index| column(ui, index, flow, spare / stack.len() as f32))
        };
        let spare = (pane.h - ui.measure(pane.w, |ui, flow| show(ui, flow, 0.))).max(0.).floor();
        kit::scrolled(ui, (name, stack), pane, |ui, flow| show(ui, flow, spare));
    }
}

/// Shows `content` in the middle of `area` from top to bottom.
fn middle(ui: &mut Ui, area: Rect, height: f32, content: impl FnOnce(&mut Ui, &mut Rect)) {
    pour(ui, area.centred(area.w, height), content);
}

/// Shows `content` beside a square, and gives the place of the square.
pub fn illustrated(
    ui: &mut Ui,
    flow: &mut Rect,
    side: f32,
    mut content: impl FnMut(&mut Ui, &mut Rect),
) -> Rect {
    let height = ui.measure(flow.w - side - GAP, &mut content);
    let mut strip = flow.cut_top(height.max(side));
    let square = strip.cut_left(side + GAP).cut_left(side).centred(side, side);
    middle(ui, strip, height, content);
    square
}

/// Shows `content` with buttons beside it, or under it if there is no room. Gives the id of the one that was pressed.
pub fn with_buttons<'a>(
    ui: &mut Ui,
    flow: &mut Rect,
    controls: &[Control<'a>],
    mut content: impl FnMut(&mut Ui, &mut Rect),
) -> Option<&'a str> {
    let width: f32 = controls.iter().map(|control| control.width(ui) + 2. * GAP).sum();
    if flow.w - width - GAP < LEAST_WORDS {
        content(ui, flow);
        flow.cut_top(GAP / 2.);
        return kit::buttons(ui, flow, controls);
    }
    let (height, button) = (ui.measure(flow.w - width - GAP, &mut content), ui.target(36.));
    let mut strip = flow.cut_top(height.max(button));
    let place = strip.cut_right(width + GAP).cut_right(width).centred(width, button);
    middle(ui, strip, height, content);
    kit::button_line(ui, place, controls)
}

/// Words that wrap in the room that is left by a few at the right.
pub fn ends(ui: &mut Ui, flow: &mut Rect, left: (&str, TextStyle), right: (&str, TextStyle)) {
    let width = flow.w - ui.width(right.0, right.1) - GAP;
    let height = ui.paragraph_height(width, left.0, left.1).max(ui.line_height(right.1));
    let strip = flow.cut_top(height);
    passage(ui, Rect { w: width, ..strip }, left.0, left.1);
    ui.text(strip, right.0, right.1.right());
}

/// Words that wrap, with no gap after them.
pub fn line(ui: &mut Ui, flow: &mut Rect, words: &str, style: TextStyle) {
    let height = ui.paragraph(*flow, words, style);
    flow.cut_top(height);
}

/// Words that wrap, in the middle of `area` from top to bottom.
pub fn passage(ui: &mut Ui, area: Rect, words: &str, style: TextStyle) {
    let height = ui.paragraph_height(area.w, words, style).min(area.h);
    ui.paragraph(area.centred(area.w, height), words, style);
}

/// A [`kit::text_box`] that is at least `least` tall, and grows with its text. Gives its place.
pub fn growing_box(
    ui: &mut Ui,
    flow: &mut Rect,
    least: f32,
    text: &mut String,
    longest: usize,
    hint: &str,
) -> Rect {
    let place = kit::row(ui, flow, least.max(ui.paragraph_height(flow.w - 24., text, BODY) + 16.));
    kit::text_box(ui, place, text, longest, hint);
    place
}
