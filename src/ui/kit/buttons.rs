//! Buttons, and rows of choices.

use super::Ui;
use crate::ui::input::Key;
use crate::ui::kit;
use crate::ui::paint::{Color, Face, Pose, Rect, RectExt, TextStyle, Tone};
use crate::ui::theme::{self, LABEL, NOTE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    /// The one button of a screen that moves things on. The keyboard starts on it.
    Gold,
    Chosen,
    Magic,
    Off,
}

#[derive(Clone, Copy)]
pub struct Control<'a> {
    id: Option<&'a str>,
    label: &'a str,
    icon: Option<&'a str>,
    key: Option<Key>,
    emphasis: Emphasis,
}

impl<'a> From<&'a str> for Control<'a> {
    fn from(label: &'a str) -> Control<'a> {
        Control::new(label)
    }
}

impl<'a> Control<'a> {
    pub fn new(label: &'a str) -> Control<'a> {
        Control { id: None, label, icon: None, key: None, emphasis: Emphasis::Plain }
    }

    pub fn gold(label: &'a str) -> Control<'a> {
        Control { emphasis: Emphasis::Gold, ..Control::new(label) }
    }

    /// What a test finds it by, whatever it reads.
    pub fn id(self, id: &'a str) -> Control<'a> {
        Control { id: Some(id), ..self }
    }

    pub fn icon(self, icon: &'a str) -> Control<'a> {
        Control { icon: Some(icon), ..self }
    }

    /// The key to show on it.
    pub fn key(self, key: Key) -> Control<'a> {
        Control { key: Some(key), ..self }
    }

    pub fn chosen(self, chosen: bool) -> Control<'a> {
        if chosen { Control { emphasis: Emphasis::Chosen, ..self } } else { self }
    }

    pub fn enabled(self, enabled: bool) -> Control<'a> {
        if enabled { self } else { Control { emphasis: Emphasis::Off, ..self } }
    }

    /// The width that it needs at the usual height. Its key is left out where room is scarce.
    pub fn width(self, ui: &Ui) -> f32 {
        let label = ui.tight_width(self.label, self.style(42.));
        let key =
            self.key.filter(|_| !ui.is_compact()).map_or(0., |key| key_width(ui, &key.to_string()) + 3.);
        ui.target(label + self.icon.map_or(0., |_| 34.) + key + 20.)
    }

    /// The width that it takes where there is room to spare.
    pub(super) fn generous_width(self, ui: &Ui) -> f32 {
        let least = if self.emphasis == Emphasis::Gold { 190. } else { 130. };
        (self.width(ui) * 1.12).max(if ui.is_compact() { least * 0.9 } else { least })
    }

    pub(super) fn name(self) -> &'a str {
        self.id.unwrap_or(self.label)
    }

    pub(super) fn answers(self, key: Key) -> bool {
        self.key == Some(key) && self.emphasis != Emphasis::Off
    }

    fn style(self, height: f32) -> TextStyle {
        match self.emphasis {
            Emphasis::Gold => TextStyle::new(Face::Heading, (height * 0.44).clamp(15., 21.), theme::TEXT),
            _ => LABEL.size((height * 0.38).clamp(14., 17.)),
        }
    }
}

/// The choice after `current`, going round.
pub fn after<T: Copy + PartialEq>(choices: &[T], current: T) -> T {
    choices
        [choices.iter().position(|&choice| choice == current).map_or(0, |index| (index + 1) % choices.len())]
}

/// Draws a button's body and returns the colour for what is written on it.
pub fn button_face(ui: &mut Ui, area: Rect, emphasis: Emphasis) -> Color {
    let [top, bottom, edge, ink] = match emphasis {
        Emphasis::Plain => [0x383150, 0x262138, 0x574e78, 0xf2ead8],
        Emphasis::Gold => [0xffdc7a, 0xd99a30, 0xfff0b8, 0x2c1a08],
        Emphasis::Chosen => [0x3570c4, 0x22468e, 0x9cd8ff, 0xffffff],
        Emphasis::Magic => [0x7a52c0, 0x4f2f92, 0xb898f0, 0xffffff],
        Emphasis::Off => [0x1b1827, 0x1b1827, 0x2e2942, 0x6d6880],
    }
    .map(Color::from_hex);
    let lift = if emphasis != Emphasis::Off && ui.hovers(area) { 0.13 } else { 0. };
    ui.rounded(Rect { y: area.bottom() - 12., h: 15., ..area }, 7., theme::INK.mix(bottom, 0.1).faded(0.8));
    ui.plate(
        area,
        7.,
        [top, bottom].map(|colour| colour.mix(theme::WHITE, lift)),
        edge.mix(theme::WHITE, lift),
    );
    ink
}

/// When it is narrow, it gives up its key and then its label.
pub fn button<'a>(ui: &mut Ui, area: Rect, control: impl Into<Control<'a>>) -> bool {
    let control @ Control { id, label, icon, key, emphasis } = control.into();
    id.into_iter().for_each(|id| ui.identify(id, area));
    if key == Some(Key::Enter) && emphasis != Emphasis::Off {
        kit::offer_enter(ui);
    }
    let ink = button_face(ui, area, emphasis);
    let style = control.style(area.h).colour(ink);
    let opacity = if emphasis == Emphasis::Off { 0.38 } else { 1. };
    let mut inner = area.inset(7., 0.);
    let side = (area.h - 10.).min(34.);
    // A finger has no keys.
    let key = key.and_then(|key| ui.pad.cap(key)).filter(|key| !ui.by_touch || matches!(key, Key::Pad(_)));
    let (icon_width, key_width) =
        (icon.map_or(0., |_| side + 4.), key.map_or(0., |key| key_width(ui, &key.to_string()) + 3.));
    let label_width = ui.tight_width(label, style) + 4.;
    let labelled = !label.is_empty() && (icon.is_none() || icon_width + label_width <= inner.w);
    let keyed = icon_width + key_width + if labelled { label_width } else { 0. } <= inner.w + 3.;
    if let Some(key) = key.filter(|_| keyed) {
        let cap = inner.cut_right(key_width);
        key_cap(ui, cap, key, emphasis);
    }
    if let Some(icon) = icon {
        let place = if labelled { inner.cut_left(icon_width) } else { inner };
        ui.posed(icon, place.centred(side, side), Pose::STILL.faded(opacity));
    }
    if labelled {
        ui.text(
            inner.inset(1., 0.),
            label,
            if icon.is_some() && key.is_some() { style } else { style.centre() },
        );
    }
    emphasis != Emphasis::Off && kit::activated(ui, area, emphasis == Emphasis::Gold)
}

/// A button that Esc presses too.
pub fn way_out<'a>(ui: &mut Ui, area: Rect, control: impl Into<Control<'a>>) -> bool {
    button(ui, area, control.into().key(Key::Escape)) || ui.pressed(Key::Escape)
}

/// A word and its key with no body, taken from the right of `room`. Says whether it was clicked.
pub fn link(ui: &mut Ui, room: &mut Rect, id: &str, label: &str, key: Key) -> bool {
    let key = ui.pad.cap(key);
    let cap = key.map_or(0., |key| key_width(ui, &key.to_string()));
    let mut area = room.cut_right(ui.width(label, NOTE) + cap + 8.);
    let whole = area;
    ui.identify(id, whole);
    room.cut_right(16.);
    key.into_iter().for_each(|key| key_cap(ui, area.cut_right(cap), key, Emphasis::Plain));
    let style = if ui.hovers(whole) { NOTE.colour(theme::TEXT) } else { NOTE };
    ui.text(area, label, style);
    kit::activated(ui, whole, false)
}

pub fn key_width(ui: &Ui, key: &str) -> f32 {
    (ui.width(key, LABEL.size(12.)) + 11.).max(20.)
}

/// A key's name, at the right of `area`.
pub fn key_cap(ui: &mut Ui, mut area: Rect, key: Key, on: Emphasis) {
    let key = &match key {
        Key::Pad(button) => return kit::pad::draw_button(ui, area, button, on != Emphasis::Off),
        key => key.to_string(),
    };
    let (fill, edge, ink) = match on {
        Emphasis::Gold => (Color::from_hex(0x6b4514), Color::from_hex(0x6b4514), theme::CREAM),
        Emphasis::Off => (theme::WELL, theme::BORDER, theme::MUTED.faded(0.6)),
        _ => (theme::WELL, theme::EDGE, theme::TEXT),
    };
    let cap = area.cut_right(key_width(ui, key));
    let cap = cap.centred(cap.w, 20.);
    ui.plate(cap, 4., [fill; 2], edge);
    ui.text(cap, key, LABEL.size(12.).colour(ink).centre());
}

/// A row of buttons, one of which is chosen. Says whether that changed. Each has its value for an id.
pub fn choice<T: Copy + PartialEq + std::fmt::Debug>(
    ui: &mut Ui,
    area: Rect,
    value: &mut T,
    options: &[(T, impl AsRef<str>)],
) -> bool {
    choose(ui, area.columns(options.len(), 6.), value, options)
}

pub(super) fn choose<T: Copy + PartialEq + std::fmt::Debug>(
    ui: &mut Ui,
    places: impl IntoIterator<Item = Rect>,
    value: &mut T,
    options: &[(T, impl AsRef<str>)],
) -> bool {
    let before = *value;
    for (place, (option, label)) in places.into_iter().zip(options) {
        let id = format!("{option:?}").to_lowercase();
        if button(ui, place, Control::new(label.as_ref()).id(&id).chosen(*option == before)) {
            *value = *option;
        }
    }
    *value != before
}

/// The name of a choice, between arrows that go round `choices`. Gives the one that was turned to.
pub fn carousel<T: Copy + PartialEq>(
    ui: &mut Ui,
    mut area: Rect,
    name: &str,
    choices: &[T],
    current: T,
) -> Option<T> {
    let width = area.h + 2.;
    let (back, forth) = (
        button(ui, area.cut_left(width), Control::new("‹").id("previous")),
        button(ui, area.cut_right(width), Control::new("›").id("next")),
    );
    ui.text(area, name, theme::HEADING.size(17.).centre());
    let mut choices = choices.to_vec();
    if back {
        choices.reverse();
    }
    (back || forth).then(|| after(&choices, current))
}

/// The two answers to a question, with the ids `no` and `yes`. Esc says no, and Enter says yes.
pub fn answers<'a>(no: &'a str, yes: &'a str) -> [Control<'a>; 2] {
    [Control::new(no).id("no").key(Key::Escape), Control::gold(yes).id("yes").key(Key::Enter)]
}

pub fn switch(ui: &mut Ui, area: Rect, value: &mut bool) -> bool {
    choice(ui, area, value, &[(true, "On"), (false, "Off")])
}
