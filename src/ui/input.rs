//! What the player does, in the order that it was done.

use super::paint::Vec2;
use crate::host::PadButton;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Key {
        key: Key,
        shift: bool,
    },
    KeyUp,
    /// A letter from the clipboard. It is never a shortcut.
    Pasted(char),
    /// In pixels.
    Pointer(Vec2),
    Press(Button),
    /// A finger starts to drag from the pointer, until a `Release`.
    Swipe,
    Release,
    /// Up is positive.
    Wheel(i8),
    /// No screen is given this, but the key or the click that it stands for.
    Pad(PadNumber, PadEvent),
}

/// From 1, in the order that pads were plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadNumber(pub u8);

impl fmt::Display for PadNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Pad {}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Plugged,
    Unplugged,
    Press(PadButton),
    Release(PadButton),
    /// The left stick or the cross points the way of this key. It repeats until `Rest`.
    Step(Key),
    Rest,
    /// The right stick moves the pointer, by heights of the screen.
    Point(Vec2),
}

impl Input {
    /// Whether it is something done on purpose, such as skips an animation.
    pub fn is_deliberate(self) -> bool {
        matches!(
            self,
            Input::Key { .. } | Input::Press(_) | Input::Pad(_, PadEvent::Press(_) | PadEvent::Step(_))
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

/// Letters and signs are the character typed, since their key codes differ from one layout to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    /// With Ctrl.
    WordLeft,
    WordRight,
    Home,
    End,
    PageUp,
    PageDown,
    Keypad(u8),
    Function(u8),
    /// With Ctrl, in lower case.
    Control(char),
    /// On the board, where a pad's buttons have jobs of their own. It cannot be bound.
    #[serde(skip)]
    Pad(PadButton),
    #[serde(untagged)]
    Char(char),
}

impl Key {
    pub const SPACE: Key = Key::Char(' ');

    /// The way that an arrow, the keys around it or the keypad points.
    pub fn direction(self) -> Option<(i16, i16)> {
        Some(match self {
            Key::Home => (-1, -1),
            Key::Up => (0, -1),
            Key::PageUp => (1, -1),
            Key::Left | Key::WordLeft => (-1, 0),
            Key::Right | Key::WordRight => (1, 0),
            Key::End => (-1, 1),
            Key::Down => (0, 1),
            Key::PageDown => (1, 1),
            Key::Keypad(digit @ (1..=4 | 6..=9)) => {
                (i16::from((digit - 1) % 3) - 1, 1 - i16::from((digit - 1) / 3))
            }
            _ => return None,
        })
    }

    pub fn lower_case(self) -> Key {
        if let Key::Char(letter) = self {
            Key::Char(letter.to_lowercase().next().unwrap_or(letter))
        } else {
            self
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Key::SPACE => f.write_str("Space"),
            Key::Escape => f.write_str("Esc"),
            Key::WordLeft => f.write_str("Ctrl+Left"),
            Key::WordRight => f.write_str("Ctrl+Right"),
            Key::Char(letter) if letter.is_uppercase() => write!(f, "Shift+{letter}"),
            Key::Char(letter) => write!(f, "{}", letter.to_uppercase()),
            Key::Control(letter) => write!(f, "Ctrl+{}", letter.to_uppercase()),
            Key::Keypad(digit) => write!(f, "Keypad {digit}"),
            Key::Function(number) => write!(f, "F{number}"),
            Key::Pad(button) => write!(f, "{button:?}"),
            named => write!(f, "{named:?}"),
        }
    }
}
