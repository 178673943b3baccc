//! Lists that are longer than their room.

use super::{Swipe, Ui};
use crate::ui::input::{Button, Input, Key};
use crate::ui::paint::{Color, Rect, RectExt, Tone, rect};
use std::ops::Range;

/// Draws a bar just right of `area`, which has `shown` of the whole and is `along` of the way down. Gives how far
/// down it is dragged to.
pub(super) fn bar(ui: &mut Ui, area: Rect, shown: f32, along: f32, colour: Color) -> Option<f32> {
    let track = rect(area.right() + 4., area.y, 5., area.h);
    let length = (track.h * shown).max(16.);
    // A finger swipes the list itself.
    let is_held = ui.held == Some(Button::Left) && !ui.by_touch && ui.hovers(track.inset(-4., 0.));
    let dragged =
        is_held.then(|| ((ui.pointer.y - track.y - length / 2.) / (track.h - length).max(1.)).clamp(0., 1.));
    ui.input.take_if(|input| is_held && matches!(input, Input::Press(_)));
    ui.rounded(track, 2., colour.faded(0.2));
    ui.rounded(Rect { y: track.y + (track.h - length) * along.min(1.), h: length, ..track }, 2., colour);
    dragged
}

/// Which rows show. It moves a whole row at a time, so none is ever cut off.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    first: usize,
    shown: usize,
    swipe: Swipe,
}

impl Scroll {
    pub fn by(&mut self, rows: isize) {
        self.first = self.first.saturating_add_signed(rows);
    }

    /// Scrolls as little as will show `row`.
    pub fn reveal(&mut self, row: usize) {
        self.first = self.first.min(row).max((row + 1).saturating_sub(self.shown.max(1)));
    }

    /// Lays out the rows that show, and takes the wheel and the bar, which is drawn just right of `area`.
    pub fn rows(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        pitch: f32,
        count: usize,
        bar: Color,
    ) -> Vec<(usize, Rect)> {
        self.shown = ((area.h + 0.5) / pitch).max(1.) as usize;
        let dragged = self.swipe.rows_down(ui, area, pitch);
        self.by(-dragged);
        let showing = self.drive(ui, area, count, bar);
        let top = showing.start;
        showing.map(|row| (row, Rect { y: area.y + (row - top) as f32 * pitch, h: pitch, ..area })).collect()
    }

    fn drive(&mut self, ui: &mut Ui, area: Rect, count: usize, colour: Color) -> Range<usize> {
        let hidden = count.saturating_sub(self.shown);
        if let Some(turn) = ui.wheel(Rect { w: area.w + 9., ..area }) {
            self.by(-isize::from(turn) * (self.shown as isize / 4).max(1));
        }
        self.first = self.first.min(hidden);
        if hidden > 0
            && let Some(share) =
                bar(ui, area, self.shown as f32 / count as f32, self.first as f32 / hidden as f32, colour)
        {
            self.first = (share * hidden as f32).round() as usize;
        }
        self.first..count.min(self.first + self.shown)
    }

    /// Lets the keys move a choice through `count` rows, and keeps it in view. Says whether it moved.
    pub fn steer(&mut self, ui: &mut Ui, chosen: &mut usize, count: usize) -> bool {
        let (last, page) = (count.saturating_sub(1), self.shown.max(1));
        let before = (*chosen).min(last);
        *chosen = before;
        let Some(now) = ui.take(|input| {
            let Input::Key { key, .. } = input else { return None };
            Some(match key.lower_case() {
                Key::Up | Key::Keypad(8) | Key::Char('k') => before.checked_sub(1).unwrap_or(last),
                Key::Down | Key::Keypad(2) | Key::Char('j') => (before + 1) % (last + 1),
                Key::PageUp => before.saturating_sub(page),
                Key::PageDown => (before + page).min(last),
                Key::Home => 0,
                Key::End => last,
                _ => return None,
            })
        }) else {
            return false;
        };
        *chosen = now;
        self.reveal(now);
        true
    }
}
