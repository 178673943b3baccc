//! Boxes to type in, of one line or of several.

use super::caret::Caret;
use super::{Ui, focus_on};
use crate::ui::input::{Button, Input, Key};
use crate::ui::paint::{Rect, RectExt, TextStyle, Tone, Vec2, rect, vec2};
use crate::ui::theme::{self, BODY, HEADING, LABEL, NOTE};
use std::ops::Range;

/// The one text that has the keyboard.
#[derive(Default)]
pub(super) struct Typing {
    /// Where its box is, and what was in it when it was last edited.
    field: Option<(Rect, String)>,
    caret: Caret,
    /// How far the text is moved to keep the caret in view.
    scrolled: Vec2,
    is_dragging: bool,
    /// Whether it has been drawn in this run.
    pub is_active: bool,
    /// For the clipboard.
    pub copied: Option<String>,
}

impl Typing {
    pub fn begin_run(&mut self) {
        if !std::mem::take(&mut self.is_active) {
            self.field = None;
        }
    }

    pub fn text(&self) -> Option<&str> {
        self.field.as_ref().filter(|_| self.is_active).map(|(_, text)| text.as_str())
    }

    pub fn area(&self) -> Option<Rect> {
        self.field.as_ref().filter(|_| self.is_active).map(|&(area, _)| area)
    }
}

/// Gives the keyboard to `text`, whose box is on `area`, and takes the input if that edits it.
pub(super) fn edit(ui: &mut Ui, area: Rect, text: &mut String, longest: usize) {
    let typing = &mut ui.typing;
    match &typing.field {
        // A box may be scrolled, and may grow.
        Some((place, known)) if (place.x, place.w) == (area.x, area.w) && known == text => {}
        Some((place, _)) if *place == area => typing.caret = Caret::at_end(text),
        // One that is come to by keyboard is typed over.
        _ => {
            let caret = if ui.focus.shown { Caret::over_all(text) } else { Caret::at_end(text) };
            *typing = Typing { caret, ..Typing::default() }
        }
    }
    let selected = &text[typing.caret.selection()];
    if matches!(ui.input, Some(Input::Key { key: Key::Control('c' | 'x'), .. })) && !selected.is_empty() {
        typing.copied = Some(selected.to_owned());
    }
    ui.input.take_if(|input| !ui.pad.spares_text() && typing.caret.edit(text, longest, *input));
    (typing.field, typing.is_active, ui.wants_keys) = (Some((area, text.clone())), true, true);
}

/// A line of at most `longest` letters, which shows `hint` while it is empty. Says whether Enter was pressed in it.
pub fn text_field(
    ui: &mut Ui,
    area: Rect,
    text: &mut String,
    longest: usize,
    hint: &str,
    first: bool,
) -> bool {
    let style = HEADING.size(17.);
    let inner = area.inset(12., 0.);
    let is_focused = show(
        ui,
        area,
        text,
        longest,
        first,
        Look { inner: inner.centred(inner.w, style.line_height()), style, wraps: false },
    );
    match (is_focused, text.is_empty()) {
        (true, _) => return ui.pressed(Key::Enter),
        (_, true) => ui.text(inner, hint, NOTE.size(16.)),
        _ => ui.text(inner, text, style),
    };
    false
}

/// A [`text_field`] that wraps.
pub fn text_box(ui: &mut Ui, area: Rect, text: &mut String, longest: usize, hint: &str) {
    let inner = area.inset(12., 7.);
    match (show(ui, area, text, longest, false, Look { inner, style: BODY, wraps: true }), text.is_empty()) {
        (true, _) => _ = ui.pressed(Key::Enter),
        (_, true) => _ = ui.paragraph(inner, hint, NOTE.colour(theme::MUTED.faded(0.7))),
        _ => _ = ui.paragraph(inner, text, BODY),
    }
}

/// Draws the box, and its text too if it has the focus. Says whether it has.
fn show(ui: &mut Ui, area: Rect, text: &mut String, longest: usize, first: bool, look: Look) -> bool {
    let is_focused = focus_on(ui, area, first);
    ui.plate(area, 7., [theme::WELL; 2], if is_focused { theme::GOLD } else { theme::EDGE });
    if is_focused {
        edit(ui, area, text, longest);
        let lines = look.lines(ui, text);
        steer(ui, area, text, &lines, look);
        draw(ui, text, &lines, look);
    }
    if let Some(letter) = text.chars().find(|&letter| !ui.can_write(letter)) {
        let words = format!("No letter for U+{:04X}: it shows as a box", u32::from(letter));
        let slip = Rect { y: area.y - 14., h: 18., ..area.inset(4., 0.) };
        ui.rounded(slip, 5., theme::INK);
        ui.text(slip.inset(3., 0.), &words, LABEL.size(11.).colour(theme::WARNING).centre());
    }
    is_focused
}

#[derive(Clone, Copy)]
struct Look {
    inner: Rect,
    style: TextStyle,
    wraps: bool,
}

impl Look {
    /// The bytes of each line. There is always one.
    fn lines(self, ui: &Ui, text: &str) -> Vec<Range<usize>> {
        let (mut lines, mut line) = (Vec::new(), 0..0);
        for word in text.split_inclusive(' ') {
            let is_too_long = |line: &str| self.wraps && ui.width(line.trim_end(), self.style) > self.inner.w;
            if !line.is_empty() && is_too_long(&text[line.start..line.end + word.len()]) {
                lines.push(line.clone());
                line.start = line.end;
            }
            line.end += word.len();
        }
        lines.push(line);
        lines
    }

    /// The top of the caret at the byte `at`, from the top left of the text.
    fn place(self, ui: &Ui, text: &str, lines: &[Range<usize>], at: usize) -> Vec2 {
        let row = lines.iter().rposition(|line| line.start <= at).unwrap_or(0);
        vec2(ui.width(&text[lines[row].start..at], self.style), row as f32 * self.style.line_height())
    }

    /// The byte that is nearest to `place`.
    fn pick(self, ui: &Ui, text: &str, lines: &[Range<usize>], place: Vec2) -> usize {
        let row = ((place.y / self.style.line_height()) as usize).min(lines.len() - 1);
        let line = &text[lines[row].clone()];
        // The end of a line that wraps is the start of the next.
        let stops =
            line.char_indices().map(|(at, _)| at).chain((row + 1 == lines.len()).then_some(line.len()));
        let miss = |at: &usize| (ui.width(&line[..*at], self.style) - place.x).abs();
        lines[row].start
            + stops.map(|at| (miss(&at), at)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, at)| at)
    }
}

/// Moves the caret by the pointer, and from line to line.
fn steer(ui: &mut Ui, area: Rect, text: &str, lines: &[Range<usize>], look: Look) {
    let (mut caret, pitch) = (ui.typing.caret, look.style.line_height());
    let is_clicked = ui.click(area) == Some(Button::Left);
    ui.typing.is_dragging = is_clicked || (ui.typing.is_dragging && ui.held == Some(Button::Left));
    if is_clicked || (ui.typing.is_dragging && ui.motion != Vec2::ZERO) {
        caret.move_to(
            look.pick(ui, text, lines, ui.pointer - look.inner.point() + ui.typing.scrolled),
            !is_clicked,
        );
        if is_clicked && ui.is_double_click {
            (caret, ui.typing.is_dragging) = (caret.over_word(text), false);
        }
    }
    if let Some(Input::Key { key: key @ (Key::Up | Key::Down), shift }) = ui.input
        && !ui.pad.spares_text()
    {
        let to =
            look.place(ui, text, lines, caret.at) + Vec2::Y * pitch * if key == Key::Up { -0.5 } else { 1.5 };
        // Past the first or the last line, the key moves the focus.
        if (0.0..pitch * lines.len() as f32).contains(&to.y) {
            caret.move_to(look.pick(ui, text, lines, to), shift);
            ui.input = None;
        }
    }
    ui.typing.caret = caret;
}

fn draw(ui: &mut Ui, text: &str, lines: &[Range<usize>], look: Look) {
    let (Look { inner, style, .. }, caret) = (look, ui.typing.caret);
    let (place, pitch) = (look.place(ui, text, lines, caret.at), style.line_height());
    let room = vec2(inner.w, ((inner.h / pitch).floor() - 1.).max(0.) * pitch);
    let end = look.place(ui, text, lines, text.len()).max(place);
    ui.typing.scrolled = ui.typing.scrolled.min(end - room).min(place).max(place - room).max(Vec2::ZERO);
    let (corner, selection) = (inner.point() - ui.typing.scrolled, caret.selection());
    let outer = ui.clip(Rect { h: room.y + pitch, ..inner.inset(-3., 0.) });
    for (row, line) in lines.iter().enumerate() {
        let along = |ui: &Ui, at: usize| ui.width(&text[line.start..at.clamp(line.start, line.end)], style);
        let (top, from, to) =
            (corner.y + row as f32 * pitch, along(ui, selection.start), along(ui, selection.end));
        ui.fill(rect(corner.x + from, top, to - from, pitch), theme::SKY.faded(0.4));
        let width = along(ui, line.end) + 1.;
        ui.text(rect(corner.x, top, width, pitch), &text[line.clone()], style);
    }
    if ui.clock.fract() < 0.7 {
        ui.fill(rect(corner.x + place.x - 1., corner.y + place.y, 2., pitch), theme::GOLD);
    }
    ui.unclip(outer);
}
