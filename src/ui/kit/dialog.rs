//! A titled box that takes the height of its content, and keeps its buttons in view.

use super::flow::{self, GAP, pour};
use super::{Control, Ui, frames};
use crate::ui::kit;
use crate::ui::paint::{Rect, RectExt, TextStyle, Tone};
use crate::ui::theme::{self, NOTE};
use std::hash::Hash;

#[derive(Clone, Copy)]
pub struct Dialog<'a> {
    title: &'a str,
    width: f32,
    least_height: f32,
    footer: &'a [Control<'a>],
    leading: usize,
    note: (&'a str, TextStyle),
    page: u64,
    dims: bool,
}

impl<'a> Dialog<'a> {
    /// It is narrower than `width` if the screen is.
    pub fn new(title: &'a str, width: f32) -> Dialog<'a> {
        Dialog {
            title,
            width,
            least_height: 0.,
            footer: &[],
            leading: 1,
            note: ("", NOTE),
            page: 0,
            dims: true,
        }
    }

    /// The first button is at the left, and the others are at the right.
    pub fn footer(self, footer: &'a [Control<'a>]) -> Dialog<'a> {
        Dialog { footer, ..self }
    }

    /// How many of the buttons are at the left.
    pub fn leading(self, leading: usize) -> Dialog<'a> {
        Dialog { leading, ..self }
    }

    /// Words between the buttons, or over them.
    pub fn note(self, words: &'a str, style: TextStyle) -> Dialog<'a> {
        Dialog { note: (words, style), ..self }
    }

    /// Another page starts from its top.
    pub fn page(self, page: impl Hash) -> Dialog<'a> {
        Dialog { page: super::fingerprint(page), ..self }
    }

    pub fn tall(self, least_height: f32) -> Dialog<'a> {
        Dialog { least_height, ..self }
    }

    pub fn undimmed(self) -> Dialog<'a> {
        Dialog { dims: false, ..self }
    }

    /// Gives what `body` does, and the id of the button that was pressed. The body is run twice: first to measure it.
    pub fn show<T>(self, ui: &mut Ui, mut body: impl FnMut(&mut Ui, &mut Rect) -> T) -> (T, Option<&'a str>) {
        let height = ui.measure(self.inner_width(ui), &mut body);
        let (area, footer) = self.open(ui, height);
        let result = kit::scrolled(ui, (self.title, self.page), area, body);
        (result, pour(ui, footer, |ui, flow| self.show_footer(ui, flow)).0)
    }

    /// Gives the room for a body that does not scroll, and the id of the button that was pressed.
    pub fn frame(self, ui: &mut Ui) -> (Rect, Option<&'a str>) {
        let (area, footer) = self.open(ui, 0.);
        (area, pour(ui, footer, |ui, flow| self.show_footer(ui, flow)).0)
    }

    fn room(self, ui: &Ui) -> Rect {
        let room = if ui.is_compact() { ui.screen().inset(4., 4.) } else { ui.screen().inset(12., 8.) };
        room.centred(room.w.min(self.width), room.h)
    }

    pub fn inner_width(self, ui: &Ui) -> f32 {
        self.room(ui).w - 2. * frames::margins(ui).x
    }

    /// Draws the sheet, and gives the places of the body and the footer.
    fn open(self, ui: &mut Ui, body: f32) -> (Rect, Rect) {
        let (room, width) = (self.room(ui), self.inner_width(ui));
        let footer = (ui.measure(width, |ui, flow| self.show_footer(ui, flow)) - GAP).max(0.);
        let gap = if footer > 0. { 10. } else { 0. };
        let title = ui.measure(width, |ui, flow| frames::title(ui, flow, self.title));
        let height = 2. * frames::margins(ui).y + title + body + gap + footer;
        if self.dims {
            let screen = ui.screen();
            ui.fill(screen, theme::NIGHT.faded(0.62));
        }
        let mut area =
            kit::sheet(ui, room.centred(room.w, height.max(self.least_height).min(room.h)), self.title);
        let footer = area.cut_bottom(footer + gap).cut_bottom(footer);
        (area, footer)
    }

    fn show_footer(self, ui: &mut Ui, flow: &mut Rect) -> Option<&'a str> {
        let (note, style) = self.note;
        let widths: Vec<f32> = self.footer.iter().map(|control| control.generous_width(ui)).collect();
        let spare = flow.w - widths.iter().map(|width| width + GAP).sum::<f32>();
        let is_spread = spare >= 100. && !widths.is_empty() && !ui.is_narrow();
        let note_is_beside = is_spread && ui.paragraph_height(spare - 24., note, style.size(12.)) <= 48.;
        if !note_is_beside {
            kit::words(ui, flow, note, style.centre());
        }
        if !is_spread {
            return kit::buttons(ui, flow, self.footer);
        }
        let mut strip = kit::row(ui, flow, if ui.is_short() { 40. } else { 42. });
        if widths.len() == 1 && note.is_empty() {
            return flow::press(ui, vec![strip.centred(widths[0].max(200.), strip.h)], self.footer);
        }
        let (left, right) = widths.split_at(self.leading.min(widths.len()));
        let mut places: Vec<Rect> =
            left.iter().map(|&width| strip.cut_left(width + GAP).cut_left(width)).collect();
        let between = strip.cut_left(spare);
        places.extend(right.iter().map(|&width| strip.cut_left(width + GAP).cut_right(width)));
        if note_is_beside {
            kit::footnote(ui, between, note, style);
        }
        flow::press(ui, places, self.footer)
    }
}
