//! What buttons and prompts show in place of keys while a pad is in use.

use super::{Pad, Scheme};
use crate::host::PadButton;
use crate::ui::input::Key;
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{Color, Rect, RectExt, Tone};
use crate::ui::theme::{self, LABEL};

/// What the player is playing with, which words of guidance must suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Mouse,
    Finger,
    Pad,
}

impl Device {
    pub fn of(ui: &Ui) -> Device {
        match (ui.pad.is_in_use, ui.by_touch()) {
            (true, _) => Device::Pad,
            (_, true) => Device::Finger,
            _ => Device::Mouse,
        }
    }

    /// What to press for `action`.
    pub fn name(self, keys: &Keys, action: Action) -> String {
        match (self, action.pad_button(), action.pad_label()) {
            (Device::Pad, Some(button), _) => Key::Pad(button).to_string(),
            (Device::Pad, _, Some(label)) => format!("RT\u{a0}›\u{a0}{label}"),
            _ => keys.key(action).to_string(),
        }
    }

    /// What to press to go back.
    pub fn back(self) -> &'static str {
        if self == Device::Pad { "B" } else { "Esc" }
    }
}

impl Pad {
    /// What to show on a button that `key` presses.
    pub fn cap(&self, key: Key) -> Option<Key> {
        Some(Key::Pad(match (&self.scheme, key) {
            _ if !self.is_in_use => return Some(key),
            _ if self.keyboard.is_some() => return None,
            (Scheme::Board(caps), _) => caps.iter().find(|(listed, _)| *listed == key)?.1,
            (Scheme::List, _) => return None,
            (_, Key::Escape) => PadButton::B,
            (_, Key::Enter) => PadButton::Y,
            (_, Key::Control('z')) => PadButton::View,
            (Scheme::Replay, Key::SPACE) => PadButton::A,
            _ => return None,
        }))
    }
}

/// At the right of `area`, as wide as a key cap of the same name. The four lettered ones are round and coloured.
pub fn draw_button(ui: &mut Ui, area: Rect, button: PadButton, is_on: bool) {
    let name = Key::Pad(button).to_string();
    let width = kit::key_width(ui, &name);
    let cap = Rect { x: area.right() - width, w: width, ..area };
    let (fill, is_round) = match button {
        PadButton::A => (0x7bd85a, true),
        PadButton::B => (0xff7d6e, true),
        PadButton::X => (0x6cb8ff, true),
        PadButton::Y => (0xffd84a, true),
        _ => (0xcfc9de, false),
    };
    let fill = if is_on { Color::from_hex(fill) } else { theme::EDGE };
    let cap = cap.centred(cap.w, if is_round { cap.w } else { cap.w.min(20.) });
    ui.rounded(cap.inset(-1.5, -1.5), cap.h / 2. + 1.5, theme::INK.faded(0.9));
    ui.rounded(cap, cap.h / 2., fill);
    ui.text(cap, &name, LABEL.size(12.).colour(theme::INK).centre());
}

/// Buttons and what they do, along the middle of `area`.
pub fn legend(ui: &mut Ui, area: Rect, items: &[(PadButton, &str)]) {
    let widths = |ui: &Ui, &(button, words): &(PadButton, &str)| {
        (kit::key_width(ui, &Key::Pad(button).to_string()), ui.width(words, theme::BODY) + 14.)
    };
    let needed: f32 = items.iter().map(|item| widths(ui, item)).map(|(cap, words)| cap + words).sum();
    let mut room = area.centred(needed.min(area.w), area.h);
    for item in items {
        let (cap, words) = widths(ui, item);
        draw_button(ui, room.cut_left(cap), item.0, true);
        ui.text(room.cut_left(words).inset(5., 0.), item.1, theme::BODY);
    }
}

/// A box that floats over the screen without dimming it.
pub fn draw_popup(ui: &mut Ui, area: Rect) {
    #[cfg(test)]
    {
        ui.written.retain(|(place, _)| !place.overlaps(&area));
        ui.lettering.retain(|hidden| !hidden.area.overlaps(&area));
    }
    ui.rounded(area.inset(-4., -4.), 15., theme::INK.faded(0.6));
    ui.plate(area, 12., theme::PANEL, theme::BRASS);
}
