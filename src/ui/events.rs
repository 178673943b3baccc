//! The real window's events, as inputs.

use super::clock;
use super::input::{Button, Input, Key};
use super::paint::vec2;
use super::touch::Fingers;
use crate::host::IN_BROWSER;
use macroquad::input::simulate_mouse_with_touch;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, window};

/// Every event in order. Polling would merge and reorder them.
pub struct Events {
    subscriber: usize,
    inputs: Vec<Input>,
    pub fingers: Fingers,
    /// Whether the pointer was last moved by a finger.
    pub by_touch: bool,
}

impl Events {
    pub fn subscribe() -> Events {
        simulate_mouse_with_touch(false);
        let subscriber = register_input_subscriber();
        Events { subscriber, inputs: Vec::new(), fingers: Fingers::default(), by_touch: false }
    }

    /// What has been done since the last call.
    pub fn take(&mut self) -> Vec<Input> {
        repeat_all_miniquad_input(self, self.subscriber);
        self.inputs.extend(self.fingers.wait(clock()));
        std::mem::take(&mut self.inputs)
    }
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
            TouchPhase::Moved => self.fingers.slide(finger, vec2(x, y), window::dpi_scale()),
            TouchPhase::Ended => self.fingers.lift(finger),
            TouchPhase::Cancelled => self.fingers.cancel(finger),
        });
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.inputs.extend((y != 0.).then_some(Input::Wheel(y.signum() as i8)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let button = if button == MouseButton::Left { Button::Left } else { Button::Right };
        self.mouse_motion_event(x, y);
        self.inputs.push(Input::Press(button));
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.inputs.push(Input::Release);
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _: bool) {
        // AltGr is reported as Ctrl and Alt together.
        let key = match letter {
            '\u{1}'..='\u{1a}' if modifiers.ctrl => Key::Control(char::from(b'a' - 1 + letter as u8)),
            _ if letter.is_control() || ('\u{f700}'..='\u{f8ff}').contains(&letter) => return,
            _ if (modifiers.ctrl && !modifiers.alt) || modifiers.logo => {
                Key::Control(letter.to_ascii_lowercase())
            }
            _ => Key::Char(letter),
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
        let number = |codes: [Code; 10]| {
            (0..).zip(codes).find(|&(_, listed)| listed == code).map(|(number, _)| number)
        };
        let key = match code {
            // A key held a moment too long must not end the next player's turn too.
            Code::Enter | Code::KpEnter => (!repeat).then_some(Key::Enter),
            Code::Escape => (!repeat).then_some(Key::Escape),
            Code::Tab => Some(Key::Tab),
            Code::Backspace => Some(Key::Backspace),
            Code::Up => Some(Key::Up),
            Code::Down => Some(Key::Down),
            Code::Left => Some(Key::Left),
            Code::Right => Some(Key::Right),
            Code::Home => Some(Key::Home),
            Code::End => Some(Key::End),
            Code::PageUp => Some(Key::PageUp),
            Code::PageDown => Some(Key::PageDown),
            // A browser types no character with Ctrl, so the page sends the letter as a key.
            _ if IN_BROWSER && modifiers.ctrl => char::from_u32(code as u32)
                .filter(char::is_ascii_uppercase)
                .map(|letter| Key::Control(letter.to_ascii_lowercase())),
            _ => number(KEYPAD).map(Key::Keypad).or(number(FUNCTION).map(|number| Key::Function(number + 1))),
        };
        self.inputs
            .extend(key.filter(|_| !modifiers.alt).map(|key| Input::Key { key, shift: modifiers.shift }));
    }

    fn key_up_event(&mut self, _: KeyCode, _: KeyMods) {
        self.inputs.push(Input::KeyUp);
    }

    /// The window has lost the focus, so it will not hear of what is let go.
    fn window_minimized_event(&mut self) {
        self.inputs.extend([Input::KeyUp, Input::Release]);
    }
}
