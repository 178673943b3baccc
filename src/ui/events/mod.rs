//! The real window's events, as inputs.

mod layout;
mod pads;
mod touch;
mod wheel;

pub use pads::Pads;
pub use touch::Fingers;

use super::app::App;
use super::clock;
use super::input::{Button, Input, Key, PadEvent};
use super::paint::vec2;
use crate::host::{self, DeadKeys, IN_BROWSER};
use layout::Layout;
use macroquad::input::simulate_mouse_with_touch;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, window};
use std::collections::VecDeque;
use wheel::Wheel;

/// No field takes more letters than this.
const LONGEST_PASTE: usize = 1000;
/// Whether a key's letter is reported before the key itself.
const LETTER_COMES_FIRST: bool = cfg!(target_os = "linux");

/// Every event in order. Polling would merge and reorder them.
pub struct Events {
    subscriber: usize,
    inputs: Vec<Input>,
    pub fingers: Fingers,
    /// Whether the pointer was last moved by a finger.
    pub by_touch: bool,
    wheel: Wheel,
    pads: Pads,
    /// A system tells of its pads even while they are being used in another window.
    has_focus: bool,
    is_control_held: bool,
    layout: Layout,
    /// The first half of a key's report: its letter, or the Latin letter in its place.
    half_reported: Option<char>,
    dead_keys: Option<DeadKeys>,
    /// For each key that is yet to be reported, its accent if it is a dead key.
    accents: VecDeque<Option<char>>,
}

impl Events {
    pub fn subscribe() -> Events {
        simulate_mouse_with_touch(false);
        Events {
            subscriber: register_input_subscriber(),
            inputs: Vec::new(),
            fingers: Fingers::default(),
            by_touch: false,
            wheel: Wheel::default(),
            pads: Pads::default(),
            has_focus: true,
            is_control_held: false,
            layout: Layout::new(),
            half_reported: None,
            dead_keys: None,
            accents: VecDeque::new(),
        }
    }

    /// A text has been given the keyboard, or has given it up.
    pub fn set_typing(&mut self, is_typing: bool) {
        // On Windows an input method would otherwise take the keys of a battle.
        window::set_ime_enabled(is_typing);
        (self.dead_keys, self.accents) = (is_typing.then(DeadKeys::listen).flatten(), VecDeque::new());
    }

    /// What has been done since the last call, as `app` wants it now.
    pub fn take(&mut self, app: &App) -> Vec<Input> {
        self.accents.extend(self.dead_keys.iter().flat_map(DeadKeys::take));
        repeat_all_miniquad_input(self, self.subscriber);
        self.inputs.extend(self.fingers.wait(clock()));
        self.hear_pads();
        let mut inputs = Vec::new();
        for mut input in self.inputs.drain(..) {
            if let Input::Key { key, .. } = &mut input {
                match key {
                    Key::Char(letter) if !app.wants_letter(*letter) => *letter = self.layout.latin(*letter),
                    Key::Control(letter) => *letter = self.layout.latin(*letter).to_ascii_lowercase(),
                    _ => {}
                }
                if *key == Key::Control('v') && app.ui.typed().is_some() {
                    inputs.extend(pasted(&window::clipboard_get().unwrap_or_default()));
                }
            }
            inputs.push(input);
        }
        inputs
    }

    fn hear_pads(&mut self) {
        let reports = host::take_pad_reports().into_iter();
        let mut inputs: Vec<_> = reports.flat_map(|report| self.pads.hear(report, clock())).collect();
        inputs.extend(self.pads.wait(clock()));
        let acts =
            |input: &Input| input.is_deliberate() || matches!(input, Input::Pad(_, PadEvent::Point(_)));
        inputs.retain(|input| self.has_focus || !acts(input));
        self.by_touch &= !inputs.iter().any(acts);
        self.inputs.extend(inputs);
    }
}

/// As one line.
fn pasted(text: &str) -> Vec<Input> {
    let line = text.split(char::is_control).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(LONGEST_PASTE).map(Input::Pasted).collect()
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.by_touch = false;
        self.inputs.push(Input::Pointer(vec2(x, y)));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        self.by_touch = true;
        self.inputs.extend(match phase {
            TouchPhase::Started => self.fingers.press(finger, vec2(x, y), clock()),
            TouchPhase::Moved => self.fingers.slide(finger, vec2(x, y), host::density(window::dpi_scale())),
            TouchPhase::Ended => self.fingers.lift(finger),
            TouchPhase::Cancelled => self.fingers.cancel(finger),
        });
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.inputs.extend(self.wheel.turn(y, wheel::NOTCH, clock()).map(Input::Wheel));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        // That is the right click of a Mac with one button.
        let is_control_click = cfg!(target_os = "macos") && self.is_control_held;
        let button =
            if button == MouseButton::Left && !is_control_click { Button::Left } else { Button::Right };
        self.mouse_motion_event(x, y);
        self.inputs.push(Input::Press(button));
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.inputs.push(Input::Release);
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _: bool) {
        match self.half_reported.take() {
            _ if LETTER_COMES_FIRST => self.half_reported = Some(letter),
            latin => latin.into_iter().for_each(|latin| self.layout.learn(letter, latin)),
        }
        // AltGr is reported as Ctrl and Alt together.
        let key = match letter {
            '\u{1}'..='\u{1a}' if modifiers.ctrl => Key::Control(char::from(b'a' - 1 + letter as u8)),
            _ if letter.is_control() || ('\u{f700}'..='\u{f8ff}').contains(&letter) => return,
            _ if (modifiers.ctrl && !modifiers.alt) || modifiers.logo => {
                Key::Control(letter.to_ascii_lowercase())
            }
            _ => Key::Char(self.layout.accented(letter)),
        };
        self.inputs.push(Input::Key { key, shift: modifiers.shift });
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, repeat: bool) {
        use KeyCode as Code;
        const KEYPAD: [Code; 10] = [
            Code::Kp0,
            Code::Kp1,
            Code::Kp2,
            Code::Kp3,
            Code::Kp4,
            Code::Kp5,
            Code::Kp6,
            Code::Kp7,
            Code::Kp8,
            Code::Kp9,
        ];
        const FUNCTION: [Code; 10] = [
            Code::F1,
            Code::F2,
            Code::F3,
            Code::F4,
            Code::F5,
            Code::F6,
            Code::F7,
            Code::F8,
            Code::F9,
            Code::F10,
        ];
        let latin =
            char::from_u32(code as u32).filter(char::is_ascii_uppercase).map(|it| it.to_ascii_lowercase());
        match self.half_reported.take().zip(latin) {
            _ if !LETTER_COMES_FIRST => self.half_reported = latin,
            both => both.into_iter().for_each(|(letter, latin)| self.layout.learn(letter, latin)),
        }
        self.accents.pop_front().flatten().into_iter().for_each(|accent| self.layout.hold_accent(accent));
        self.is_control_held |= matches!(code, Code::LeftControl | Code::RightControl);
        let number = |codes: [Code; 10]| {
            (0..).zip(codes).find(|&(_, listed)| listed == code).map(|(number, _)| number)
        };
        let key = match code {
            // A key held a moment too long must not end the next player's turn too.
            Code::Enter | Code::KpEnter => (!repeat).then_some(Key::Enter),
            Code::Escape => (!repeat).then_some(Key::Escape),
            Code::Tab => Some(Key::Tab),
            Code::Backspace => Some(Key::Backspace),
            Code::Delete => Some(Key::Delete),
            Code::Left if modifiers.ctrl => Some(Key::WordLeft),
            Code::Right if modifiers.ctrl => Some(Key::WordRight),
            Code::Up => Some(Key::Up),
            Code::Down => Some(Key::Down),
            Code::Left => Some(Key::Left),
            Code::Right => Some(Key::Right),
            Code::Home => Some(Key::Home),
            Code::End => Some(Key::End),
            Code::PageUp => Some(Key::PageUp),
            Code::PageDown => Some(Key::PageDown),
            // A browser types no character with Ctrl, so the page sends the letter as a key.
            _ if IN_BROWSER && modifiers.ctrl => latin.map(Key::Control),
            _ => number(KEYPAD).map(Key::Keypad).or(number(FUNCTION).map(|number| Key::Function(number + 1))),
        };
        self.inputs
            .extend(key.filter(|_| !modifiers.alt).map(|key| Input::Key { key, shift: modifiers.shift }));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.is_control_held &= !matches!(code, KeyCode::LeftControl | KeyCode::RightControl);
        self.inputs.push(Input::KeyUp);
    }

    /// The window has lost the focus, so it will not hear of what is let go.
    fn window_minimized_event(&mut self) {
        // A page is told of no pad while it is hidden.
        (self.is_control_held, self.has_focus) = (false, IN_BROWSER);
        self.inputs.extend([Input::KeyUp, Input::Release]);
    }

    fn window_restored_event(&mut self) {
        self.has_focus = true;
    }
}
