//! The settings screen, and the page for changing keys.

use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::{Input, Key};
use crate::ui::keys::{self, Action, Keys};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt, vec2};
use crate::ui::settings::{Settings, Speed};
use crate::ui::theme::{BODY, LABEL, NOTE};

#[derive(Default)]
pub struct SettingsScreen {
    shows_keys: bool,
    /// The action that the next key will be bound to.
    listening: Option<Action>,
}

impl Screen for SettingsScreen {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if let Some(action) = self.listening
            && let Some(input) = ui.take(|input| input.is_deliberate().then_some(input))
        {
            match input {
                Input::Key { key, .. } if key != Key::Escape => match keys::kept_for(key, action) {
                    Some(other) => shared.notify(format!("{key} is kept for “{other}”.")),
                    None => shared.settings.keys.bind(action, key),
                },
                _ => {}
            }
            self.listening = None;
        }
        let mut area = kit::dialog(ui, vec2(920., 580.), "Settings");
        let mut footer = area.cut_bottom(40.);
        area.cut_bottom(10.);
        let mut tabs = footer.cut_left(300.);
        kit::choice(ui, tabs, &mut self.shows_keys, &[(false, "General"), (true, "Keys")]);
        ui.identify("keys", tabs.cut_right(140.));
        if self.shows_keys && kit::button(ui, footer.cut_left(190.).cut_right(170.), "Usual keys") {
            shared.settings.keys = Keys::default();
        }
        let closes = kit::way_out(ui, footer.cut_right(180.), Control::gold("Done").id("done"));
        if self.shows_keys {
            self.show_keys(ui, area, &shared.settings.keys)
        } else {
            show_general(ui, area, &mut shared.settings)
        }
        ui.set_wants_keys(self.listening.is_some());
        Go::back_if(closes)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl SettingsScreen {
    fn show_keys(&mut self, ui: &mut Ui, area: Rect, keys: &Keys) {
        let all: Vec<_> = keys::actions().collect();
        let rows = all.len().div_ceil(3);
        for (mut column, actions) in area.columns(3, 20.).zip(all.chunks(rows)) {
            for &(action, _, name) in actions {
                let mut row = column.cut_top(area.h / rows as f32).inset(0., 5.);
                let is_listening = self.listening == Some(action);
                let label =
                    if is_listening { "Press a key".to_owned() } else { keys.key(action).to_string() };
                if kit::button(ui, row.cut_right(98.), Control::new(&label).chosen(is_listening)) {
                    self.listening = Some(action);
                }
                row.cut_right(6.);
                ui.text(row, name, BODY);
            }
        }
    }
}

fn show_general(ui: &mut Ui, mut area: Rect, settings: &mut Settings) {
    let pitch = area.h / 7.;
    let mut row = |ui: &mut Ui, name: &str, note: &str| {
        let mut row = area.cut_top(pitch);
        let control = row.cut_right(440.).centred(440., 36.);
        let mut words = row.centred(row.w, 42.);
        ui.text(words.cut_top(22.), name, LABEL.size(16.));
        ui.text(words, note, NOTE.size(13.));
        control
    };
    let percentages = |values: [u8; 5]| values.map(|value| (value, format!("{value}%")));
    let place = row(ui, "Sound", "A mod can replace any effect.");
    kit::choice(ui, place, &mut settings.muted, &[(false, "On"), (true, "Off")]);
    let place = row(ui, "Volume", "");
    kit::choice(ui, place, &mut settings.volume, &percentages([20, 40, 60, 80, 100]));
    let place = row(ui, "Animation speed", "Any key or click skips an animation.");
    kit::choice(ui, place, &mut settings.speed, &Speed::ALL.map(|speed| (speed, text::label(speed))));
    let place = row(ui, "Reduced motion", "No shaking, sparks, flicker or gliding.");
    kit::switch(ui, place, &mut settings.reduced_motion);
    let place = row(ui, "Full screen", "");
    kit::switch(ui, place, &mut settings.full_screen);
    let place = row(ui, "Interface scale", "As far as the window has room.");
    kit::choice(ui, place, &mut settings.scale, &percentages([70, 85, 100, 110, 120]));
    let place = row(ui, "Curtain", "Hide the screen between two humans’ turns.");
    kit::switch(ui, place, &mut settings.curtain);
}
