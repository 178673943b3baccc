//! Layout by measuring. A flow is a rectangle that things are cut from the top of, each as tall as it needs to be.

use super::{Control, Ui};
use crate::ui::input::Key;
use crate::ui::kit;
use crate::ui::paint::{Rect, RectExt, TextRun, TextStyle};
use crate::ui::theme::{LABEL, NOTE};
use std::fmt::Debug;

/// What is left after each row.
pub const GAP: f32 = 8.;
/// Between buttons that are side by side.
const SEAM: f32 = 6.;
const GUTTER: f32 = 20.;

/// Runs `content` in a flow that starts at the top of `area` and has no end. Gives the height that it took too.
pub(super) fn pour<T>(ui: &mut Ui, area: Rect, content: impl FnOnce(&mut Ui, &mut Rect) -> T) -> (T, f32) {
    let mut flow = Rect { h: 100_000., ..area };
    (content(ui, &mut flow), flow.y - area.y)
}

/// Room for something to press, which is taller on a small screen.
pub fn row(ui: &Ui, flow: &mut Rect, height: f32) -> Rect {
    let height = ui.target(height);
    flow.cut_top(height + GAP).cut_top(height)
}

pub fn words(ui: &mut Ui, flow: &mut Rect, text: &str, style: TextStyle) {
    rich_words(ui, flow, &[TextRun::plain(text)], style);
}

pub fn rich_words(ui: &mut Ui, flow: &mut Rect, runs: &[TextRun], style: TextStyle) {
    let height = ui.rich(*flow, runs, style);
    if height > 0. {
        flow.cut_top(height + GAP / 2.);
    }
}

pub fn heading(ui: &mut Ui, flow: &mut Rect, caption: &str) {
    kit::caption(ui, flow.cut_top(26.), caption);
}

/// `count` cells, in as many equal columns as there is room for.
pub fn grid(flow: &mut Rect, count: usize, least_width: f32, height: f32) -> Vec<Rect> {
    let across = (((flow.w + GAP) / (least_width + GAP)) as usize).clamp(1, count.max(1));
    let rows = (0..count.div_ceil(across)).map(|_| flow.cut_top(height + GAP).cut_top(height));
    rows.flat_map(|row| row.columns(across, GAP)).take(count).collect()
}

/// Cells of at least these widths, on as few lines as they fit on. They are stretched to fill each line.
pub fn wrapped(flow: &mut Rect, widths: &[f32], height: f32) -> Vec<Rect> {
    let room = flow.w;
    let span = |line: &[f32]| line.iter().sum::<f32>() + SEAM * (line.len() as f32 - 1.);
    let lines_of = |most: usize| {
        let (mut lines, mut rest) = (Vec::new(), widths);
        while !rest.is_empty() {
            let count = (1..=most.min(rest.len())).rfind(|&count| span(&rest[..count]) <= room).unwrap_or(1);
            lines.push(&rest[..count]);
            rest = &rest[count..];
        }
        lines
    };
    // Two and two look better than three and one.
    let fewest = lines_of(widths.len()).len();
    let even = (1..=widths.len()).map(lines_of).find(|lines| lines.len() == fewest);
    let mut cells = Vec::new();
    for line in even.unwrap_or_default() {
        let mut strip = flow.cut_top(height + GAP).cut_top(height);
        let (count, widest) = (line.len() as f32, line.iter().copied().fold(0., f32::max));
        if (widest + SEAM) * count - SEAM <= room {
            cells.extend(strip.columns(line.len(), SEAM));
        } else {
            let spare = (room - span(line)) / count;
            cells.extend(
                line.iter().map(|width| strip.cut_left(width + spare + SEAM).cut_left(width + spare)),
            );
        }
    }
    cells
}

/// Buttons that share the width, and wrap. Gives the id of the one that was pressed, or else its label.
pub fn buttons<'a>(ui: &mut Ui, flow: &mut Rect, controls: &[Control<'a>]) -> Option<&'a str> {
    let widths: Vec<f32> = controls.iter().map(|control| control.width(ui)).collect();
    let places = wrapped(flow, &widths, 40.);
    press(ui, places, controls)
}

/// [`buttons`] that stay on one line, and share it by their widths if they cannot have equal parts.
pub fn button_line<'a>(ui: &mut Ui, mut area: Rect, controls: &[Control<'a>]) -> Option<&'a str> {
    let widths: Vec<f32> = controls.iter().map(|control| control.width(ui)).collect();
    let excess = (widths.iter().map(|width| width + SEAM).sum::<f32>() - SEAM + 1. - area.w).max(0.);
    let widths: Vec<f32> = widths.iter().map(|width| width - excess / widths.len() as f32).collect();
    let height = area.h;
    press(ui, wrapped(&mut area, &widths, height), controls)
}

/// Draws each control in its place. Esc presses the one that shows it.
pub(super) fn press<'a>(ui: &mut Ui, places: Vec<Rect>, controls: &[Control<'a>]) -> Option<&'a str> {
    let is_pressed = |(place, control): &(Rect, &Control)| {
        kit::button(ui, *place, **control) || (control.answers(Key::Escape) && ui.pressed(Key::Escape))
    };
    // Every button must be drawn, whichever is pressed.
    let pressed: Vec<_> = places.into_iter().zip(controls).filter(is_pressed).collect();
    pressed.first().map(|(_, control)| control.name())
}

/// A [`kit::choice`] that wraps.
pub fn options<T: Copy + PartialEq + Debug>(
    ui: &mut Ui,
    flow: &mut Rect,
    value: &mut T,
    options: &[(T, impl AsRef<str>)],
) -> bool {
    let widths: Vec<f32> = options.iter().map(|(_, label)| Control::new(label.as_ref()).width(ui)).collect();
    let places = wrapped(flow, &widths, ui.target(36.));
    super::buttons::choose(ui, places, value, options)
}

/// A name and a note, with a control of `width` beside them, or under them if there is no room.
pub fn labelled<T>(
    ui: &mut Ui,
    flow: &mut Rect,
    (name, note): (&str, &str),
    width: f32,
    mut control: impl FnMut(&mut Ui, &mut Rect) -> T,
) -> T {
    let (name_style, note_style) = (LABEL.size(16.), NOTE.size(13.));
    let label = |ui: &mut Ui, flow: &mut Rect| {
        for (text, style) in [(name, name_style), (note, note_style)] {
            let height = ui.paragraph(*flow, text, style);
            flow.cut_top(height);
        }
        flow.cut_top(GAP);
    };
    let beside = flow.w - width - GUTTER;
    if beside < ui.width(name, name_style).max(ui.width(note, note_style).min(150.)) {
        label(ui, flow);
        return control(ui, flow);
    }
    let heights = [ui.measure(beside, label), ui.measure(width, &mut control)];
    let mut strip = flow.cut_top(heights[0].max(heights[1]));
    pour(ui, strip.cut_left(beside).centred(beside, heights[0]), label);
    pour(ui, strip.cut_right(width).centred(width, heights[1]), control).0
}

/// Flows side by side, in the proportions of their least widths. If those do not fit, each is under the last.
pub fn columns(
    ui: &mut Ui,
    flow: &mut Rect,
    widths: &[f32],
    mut column: impl FnMut(&mut Ui, usize, &mut Rect),
) {
    let stretch = (flow.w - GUTTER * (widths.len() as f32 - 1.)) / widths.iter().sum::<f32>();
    if stretch < 1. {
        return (0..widths.len()).for_each(|index| column(ui, index, flow));
    }
    let (mut rest, mut tallest) = (*flow, 0f32);
    for (index, width) in widths.iter().map(|width| width * stretch).enumerate() {
        let area = rest.cut_left(width + GUTTER).cut_left(width);
        tallest = tallest.max(pour(ui, area, |ui, flow| column(ui, index, flow)).1);
    }
    flow.cut_top(tallest);
}

/// A sunken plate that is as tall as its content. Gives its place too.
pub fn boxed<T>(
    ui: &mut Ui,
    flow: &mut Rect,
    chosen: bool,
    mut content: impl FnMut(&mut Ui, &mut Rect) -> T,
) -> (T, Rect) {
    let height = ui.measure(flow.w - 24., &mut content) + 14.;
    let plate = row(ui, flow, height);
    kit::list_row(ui, plate, chosen);
    (pour(ui, Rect { y: plate.y + 9., ..plate.inset(12., 0.) }, content).0, plate)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::paint::rect;

    #[test]
    fn cells_wrap_evenly_and_none_is_narrower_than_it_asked() {
        let (widths, mut flow) = ([60., 60., 60., 150.], rect(0., 0., 220., 500.));
        let cells = wrapped(&mut flow, &widths, 40.);
        assert_eq!(cells.iter().map(|cell| cell.y).collect::<Vec<_>>(), [0., 0., 48., 48.]);
        assert!(cells.iter().zip(widths).all(|(cell, width)| cell.w >= width && cell.right() <= 220.));
        assert_eq!(flow.y, 96.);
    }
}
