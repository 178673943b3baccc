//! The settings screen, and the page for changing keys.

use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::{Input, Key};
use crate::ui::keys::{self, Action, Keys};
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::settings::{Settings, Speed};
use crate::ui::theme::BODY;
use std::fmt::Debug;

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
        let mut footer = vec![
            Control::new("General").id("general").chosen(!self.shows_keys),
            Control::new("Keys").id("keys").chosen(self.shows_keys),
        ];
        // In a narrow footer it would come up under the finger that pressed Keys.
        footer.extend((self.shows_keys && !ui.is_narrow()).then_some(usual_keys()));
        footer.push(Control::gold("Done").id("done").key(Key::Escape));
        let dialog =
            Dialog::new("Settings", 920.).footer(&footer).leading(2).page(self.shows_keys).tall(584.);
        let (in_body, pressed) = dialog.show(ui, |ui, flow| match self.shows_keys {
            true => self.show_keys(ui, flow, &shared.settings.keys),
            false => {
                show_general(ui, flow, &mut shared.settings);
                None
            }
        });
        match pressed.or(in_body) {
            Some(page @ ("general" | "keys")) => self.shows_keys = page == "keys",
            Some("usual_keys") => shared.settings.keys = Keys::default(),
            _ => {}
        }
        ui.set_wants_keys(self.listening.is_some());
        Go::back_if(pressed == Some("done"))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

impl SettingsScreen {
    fn show_keys(&mut self, ui: &mut Ui, flow: &mut Rect, keys: &Keys) -> Option<&'static str> {
        let all: Vec<_> = keys::actions().collect();
        let columns: Vec<_> = all.chunks(all.len().div_ceil((flow.w / 280.).max(1.) as usize)).collect();
        kit::columns(ui, flow, &vec![1.; columns.len()], |ui, column, flow| {
            for &(action, _, name) in columns[column] {
                let mut row = kit::row(ui, flow, 28.);
                let is_listening = self.listening == Some(action);
                let label =
                    if is_listening { "Press a key".to_owned() } else { keys.key(action).to_string() };
                let place = row.cut_right(if ui.is_compact() { 118. } else { 104. }).inset(3., 0.);
                if kit::button(ui, place, Control::new(&label).chosen(is_listening)) {
                    self.listening = Some(action);
                }
                let height = ui.paragraph_height(row.w, name, BODY);
                ui.paragraph(row.centred(row.w, height), name, BODY);
            }
        });
        ui.is_narrow().then(|| kit::buttons(ui, flow, &[usual_keys()])).flatten()
    }
}

fn usual_keys() -> Control<'static> {
    Control::new("Usual keys").id("usual_keys")
}

fn show_general(ui: &mut Ui, flow: &mut Rect, settings: &mut Settings) {
    let percentages = |values: &[u8]| -> Vec<(u8, String)> {
        values
            .iter()
            .map(|&value| (value, if value == 0 { "Off".to_owned() } else { format!("{value}%") }))
            .collect()
    };
    let (on_or_off, volumes) = ([(true, "On"), (false, "Off")], percentages(&[0, 20, 40, 60, 80, 100]));
    let speeds = Speed::ALL.map(|speed| (speed, text::label(speed)));
    let scales = percentages(&[70, 85, 100, 110, 120, 150, 200]);
    setting(ui, flow, ("Sound", "Effects and music."), &mut settings.muted, &[(false, "On"), (true, "Off")]);
    setting(ui, flow, ("Effects", "A mod can replace any of them."), &mut settings.volume, &volumes[1..]);
    setting(
        ui,
        flow,
        ("Music", "It rises when a wizard is in danger."),
        &mut settings.music_volume,
        &volumes,
    );
    setting(
        ui,
        flow,
        ("Animation speed", "Any key or click skips an animation."),
        &mut settings.speed,
        &speeds,
    );
    let label = ("Reduced motion", "No shaking, sparks, flicker or gliding.");
    setting(ui, flow, label, &mut settings.reduced_motion, &on_or_off);
    setting(ui, flow, ("Full screen", ""), &mut settings.full_screen, &on_or_off);
    setting(ui, flow, ("Interface scale", "As far as the screen has room."), &mut settings.scale, &scales);
    setting(
        ui,
        flow,
        ("Curtain", "Hide the screen between two humans’ turns."),
        &mut settings.curtain,
        &on_or_off,
    );
}

fn setting<T: Copy + PartialEq + Debug>(
    ui: &mut Ui,
    flow: &mut Rect,
    label: (&str, &str),
    value: &mut T,
    options: &[(T, impl AsRef<str>)],
) {
    // Where room is scarce, a switch takes only what it needs.
    let width = if ui.is_narrow() && options.len() == 2 { 130. } else { (flow.w * 0.6).clamp(400., 480.) };
    kit::labelled(ui, flow, label, width, |ui, flow| kit::options(ui, flow, value, options));
    flow.cut_top(if ui.is_compact() { 6. } else { 8. });
}
