//! What the tabs are laid out with: a panel that scrolls, a line of help at its foot, and a card.

use crate::ui::book::BookEntry;
use crate::ui::input::Input;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, NOTE};
use std::hash::Hash;

/// Between two panels.
pub const GUTTER: f32 = 12.;

/// Whether there is room for a form and its card. If not, a tab shows one at a time.
pub fn has_two_panes(ui: &Ui) -> bool {
    ui.screen().w >= 780. && !ui.is_short()
}

/// Draws a panel, and returns the room inside.
pub fn panel(ui: &mut Ui, area: Rect) -> Rect {
    let inner = kit::panel(ui, area, "", theme::BORDER);
    if ui.is_compact() { inner } else { inner.inset(4., 4.) }
}

/// Words about what was last pointed at. A finger cannot point, so on a compact screen it takes a press.
#[derive(Default)]
pub struct Help(String);

impl Help {
    pub fn offer(&mut self, ui: &Ui, area: Rect, words: &str) {
        if ui.hovers(area) && (!ui.is_compact() || matches!(ui.input(), Some(Input::Press(_)))) {
            words.clone_into(&mut self.0);
        }
    }

    /// Shows a flow in `area`, over the help. Its place is kept under `name`.
    pub fn under<T>(
        &mut self,
        ui: &mut Ui,
        name: impl Hash,
        mut area: Rect,
        content: impl FnOnce(&mut Ui, &mut Rect, &mut Help) -> T,
    ) -> T {
        let style = NOTE.size(13.);
        let height = ui.paragraph_height(area.w, &self.0, style).max(if ui.is_compact() { 0. } else { 34. });
        if height > 0. {
            kit::passage(ui, area.cut_bottom(height + 6.).cut_bottom(height), &self.0, style);
        }
        if matches!(ui.input(), Some(Input::Press(_) | Input::Swipe | Input::Wheel(_))) {
            self.0.clear();
        }
        kit::scrolled(ui, name, area, |ui, flow| content(ui, flow, self))
    }
}

/// A page of the book in `area`, which scrolls if it is too long.
pub fn card(ui: &mut Ui, area: Rect, entry: &BookEntry) {
    let area = area.centred(area.w.min(480.), area.h);
    let least = entry.height(ui, area.w - 48.) + if ui.is_short() { 140. } else { 40. };
    let most = if has_two_panes(ui) { 600. } else { least + 280. };
    kit::scrolled(ui, "card", area, |ui, flow| {
        entry.show_as_card(ui, flow.cut_top(area.h.min(most).max(least)))
    });
}

/// [`kit::buttons`] that are each on or off, and stay stops for the keyboard either way. Says which were pressed.
pub fn steady_buttons<const N: usize>(
    ui: &mut Ui,
    flow: &mut Rect,
    buttons: [(Control, bool); N],
) -> [bool; N] {
    let widths = buttons.map(|(control, _)| control.width(ui));
    let places = kit::wrapped(flow, &widths, ui.target(36.));
    std::array::from_fn(|index| kit::steady_button(ui, places[index], buttons[index].0, buttons[index].1))
}
