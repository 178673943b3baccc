//! What each key does in a battle, and how the player has changed that.

use super::input::Key;
use crate::host::{IN_BROWSER, PadButton};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Move,
    Book,
    Fire,
    Fly,
    Aim,
    GuardHigh,
    GuardLow,
    HelpUp,
    Ride,
    Confirm,
    Next,
    EndTurn,
    Undo,
    Look,
    Centre,
    Danger,
    Hint,
    Peek,
    ZoomIn,
    ZoomOut,
    LogBack,
    LogForward,
    Help,
    Mute,
    Quit,
    Hide,
    West,
    South,
    North,
    East,
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

/// Each action with its usual key and its name.
pub const ACTIONS: [(Action, Key, &str); 34] = [
    (Action::Move, Key::Char('m'), "Back to moving"),
    (Action::Book, Key::Char('s'), "Spell book"),
    (Action::Fire, Key::Char('f'), "Fire"),
    (Action::Fly, Key::Char('t'), "Take off"),
    (Action::Aim, Key::Char('a'), "Aim high, low or best"),
    (Action::GuardHigh, Key::Char('g'), "Guard high"),
    (Action::GuardLow, Key::Char('r'), "Guard low"),
    (Action::HelpUp, Key::Char('e'), "Help a dying friend"),
    (Action::Ride, Key::Char('o'), "Ride or dismount"),
    (Action::Confirm, Key::SPACE, "Confirm, or finish piece"),
    (Action::Next, Key::Tab, "Next piece or target"),
    (Action::EndTurn, Key::Enter, "End turn"),
    (Action::Undo, Key::Char('z'), "Undo"),
    (Action::Look, Key::Char('x'), "Look around"),
    (Action::Centre, Key::Char('c'), "Centre on piece"),
    (Action::Danger, Key::Char('d'), "Show danger"),
    (Action::Hint, Key::Char('i'), "Hint"),
    (Action::Peek, Key::Char('p'), "Peek at illusions (hold)"),
    (Action::ZoomIn, Key::Char('+'), "Zoom in"),
    (Action::ZoomOut, Key::Char('-'), "Zoom out"),
    (Action::LogBack, Key::Char('['), "Scroll log back"),
    (Action::LogForward, Key::Char(']'), "Scroll log forward"),
    (Action::Help, Key::Char('?'), "Help"),
    (Action::Mute, Key::Char('v'), "Sound on or off"),
    (Action::Quit, Key::Char('Q'), "Quit"),
    (Action::Hide, Key::Char('!'), "Save and vanish"),
    (Action::West, Key::Char('h'), "Step left"),
    (Action::South, Key::Char('j'), "Step down"),
    (Action::North, Key::Char('k'), "Step up"),
    (Action::East, Key::Char('l'), "Step right"),
    (Action::NorthWest, Key::Char('y'), "Step up-left"),
    (Action::NorthEast, Key::Char('u'), "Step up-right"),
    (Action::SouthWest, Key::Char('b'), "Step down-left"),
    (Action::SouthEast, Key::Char('n'), "Step down-right"),
];

const STEPS: [(Action, (i16, i16)); 8] = [
    (Action::West, (-1, 0)),
    (Action::South, (0, 1)),
    (Action::North, (0, -1)),
    (Action::East, (1, 0)),
    (Action::NorthWest, (-1, -1)),
    (Action::NorthEast, (1, -1)),
    (Action::SouthWest, (-1, 1)),
    (Action::SouthEast, (1, 1)),
];

/// What a pad's buttons do on the board. They cannot be changed.
const PAD_BUTTONS: [(Action, PadButton); 8] = [
    (Action::Confirm, PadButton::A),
    (Action::Book, PadButton::X),
    (Action::EndTurn, PadButton::Y),
    (Action::Next, PadButton::RB),
    (Action::Peek, PadButton::LT),
    (Action::Undo, PadButton::View),
    (Action::ZoomOut, PadButton::LS),
    (Action::ZoomIn, PadButton::RS),
];

/// The actions that there are on this host: a page cannot close itself.
pub fn actions() -> impl Iterator<Item = (Action, Key, &'static str)> {
    ACTIONS.into_iter().filter(|(action, ..)| !(IN_BROWSER && matches!(action, Action::Quit | Action::Hide)))
}

impl Action {
    /// Whether it only changes what is shown, and so does not skip an animation.
    pub fn leaves_play_alone(self) -> bool {
        use Action::{Centre, Danger, Help, Hide, LogBack, LogForward, Mute, Peek, Quit, ZoomIn, ZoomOut};
        matches!(
            self,
            Centre | Danger | Peek | ZoomIn | ZoomOut | LogBack | LogForward | Help | Mute | Quit | Hide
        )
    }

    pub fn pad_button(self) -> Option<PadButton> {
        PAD_BUTTONS.iter().find(|(action, _)| *action == self).map(|&(_, button)| button)
    }

    /// Its name in a pad's menu of actions, if that is the only way to it.
    pub fn pad_label(self) -> Option<&'static str> {
        Some(match self {
            Action::Fire => "Fire",
            Action::Fly => "Fly",
            Action::Ride => "Ride",
            Action::HelpUp => "Help up",
            Action::Aim => "Aim",
            Action::GuardHigh => "Guard high",
            Action::GuardLow => "Guard low",
            Action::Danger => "Danger",
            Action::Hint => "Hint",
            _ => return None,
        })
    }

    pub fn step(self) -> Option<(i16, i16)> {
        STEPS.iter().find(|(action, _)| *action == self).map(|&(_, step)| step)
    }
}

/// What `key` does whatever is bound. Arrows and the keypad always step.
fn fixed_action(key: Key) -> Option<Action> {
    match key {
        Key::Control('z') => Some(Action::Undo),
        Key::Char('=') => Some(Action::ZoomIn),
        Key::Keypad(5) => Some(Action::Confirm),
        Key::Function(1) => Some(Action::Help),
        Key::Pad(button) => {
            PAD_BUTTONS.iter().find(|(_, listed)| *listed == button).map(|&(action, _)| action)
        }
        _ => STEPS.iter().find(|(_, step)| Some(*step) == key.direction()).map(|&(action, _)| action),
    }
}

/// The other use that keeps `key` from being bound to `action`.
pub fn kept_for(key: Key, action: Action) -> Option<&'static str> {
    let other = fixed_action(key).filter(|&fixed| fixed != action);
    let listed = ACTIONS.iter().find(|(listed, ..)| Some(*listed) == other);
    listed.map(|&(.., name)| name).or((key == Key::Backspace).then_some("Start a lesson again"))
}

/// Only the keys that differ from the usual ones, so that a later release can add actions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys(BTreeMap<Action, Key>);

impl Keys {
    pub fn key(&self, action: Action) -> Key {
        let usual =
            || ACTIONS.iter().find(|(listed, ..)| *listed == action).map_or(Key::Escape, |&(_, key, _)| key);
        self.0.get(&action).copied().unwrap_or_else(usual)
    }

    /// Letters work in either case, unless the binding is a capital.
    pub fn action(&self, key: Key) -> Option<Action> {
        self.bound(key).or_else(|| self.bound(key.lower_case())).or_else(|| fixed_action(key))
    }

    fn bound(&self, key: Key) -> Option<Action> {
        // A key that the player has bound stays theirs when a release gives it to a new action.
        let all = actions().map(|(action, ..)| action).filter(|&action| self.key(action) == key);
        all.min_by_key(|action| !self.0.contains_key(action))
    }

    /// If the key is taken, the two actions swap, so that none is left without one.
    pub fn bind(&mut self, action: Action, key: Key) {
        let key = if action == Action::Quit { key } else { key.lower_case() };
        if let Some(other) = self.bound(key) {
            self.0.insert(other, self.key(action));
        }
        self.0.insert(action, key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_work_in_either_case_except_to_quit() {
        let action = |letter| Keys::default().action(Key::Char(letter));
        assert_eq!(
            ['s', 'S', 'Q', 'q'].map(action),
            [Some(Action::Book), Some(Action::Book), Some(Action::Quit), None]
        );
    }

    #[test]
    fn the_keypad_the_arrows_and_the_letters_step_alike() {
        let steps = |keys: [Key; 3]| keys.map(|key| Keys::default().action(key).and_then(Action::step));
        assert_eq!(steps([Key::Keypad(7), Key::Home, Key::Char('y')]), [Some((-1, -1)); 3]);
        assert_eq!(steps([Key::Keypad(2), Key::Down, Key::Char('j')]), [Some((0, 1)); 3]);
    }

    #[test]
    fn binding_a_taken_key_swaps_the_two_and_is_remembered() {
        let mut keys = Keys::default();
        keys.bind(Action::Book, Key::Tab);
        let keys: Keys = serde_json::from_str(&serde_json::to_string(&keys).unwrap()).unwrap();
        assert_eq!(
            [Key::Tab, Key::Char('s')].map(|key| keys.action(key)),
            [Some(Action::Book), Some(Action::Next)]
        );
    }
}
