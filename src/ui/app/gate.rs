//! Keeps out presses that were meant for a stage that has gone.
//!
//! A stage is whatever a press may be meant for: a screen, a dialog, a turn, or the board between two orders. Each
//! part of the interface names its own with `Ui::showing`.

use crate::ui::input::{Button, Key};
use crate::ui::paint::Vec2;

/// The longest gaps in seconds that make a double click and a doubled key.
const DOUBLE_CLICK: f32 = 0.4;
const DOUBLE_KEY: f32 = 0.25;
/// A held key repeats sooner than this. After that, its release was lost.
const LONGEST_REPEAT: f32 = 1.2;
/// How far the pointer may stray within a double click, in units.
const SLOP: f32 = 8.;

#[derive(Default)]
pub struct Gate {
    latest: Option<Latest>,
    /// For how many more seconds nothing is let in.
    shut_for: f32,
    /// For a test that stands for somebody who looks before each press.
    #[cfg(test)]
    pub is_propped_open: bool,
}

#[derive(Clone, Copy)]
pub enum Press {
    Click(Button, Vec2),
    Key(Key),
    /// A key that people tap quickly on purpose, such as a step. Only holding it down counts as doubling it.
    QuickKey(Key),
}

struct Latest {
    press: Press,
    /// The stage that it was meant for, unless it came before the stage could be seen.
    stage: Option<u64>,
    age: f32,
    is_held: bool,
}

impl Gate {
    pub fn pass_time(&mut self, seconds: f32) {
        self.shut_for -= seconds;
        self.latest.iter_mut().for_each(|latest| latest.age += seconds);
    }

    pub fn shut(&mut self, seconds: f32) {
        self.shut_for = self.shut_for.max(seconds);
    }

    /// Whether any new press would be let in.
    pub fn is_open(&self) -> bool {
        self.shut_for <= 0. && self.latest.as_ref().is_none_or(|latest| latest.age > DOUBLE_CLICK)
    }

    pub fn is_double(&self, press: Press) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.is_doubled_by(press))
    }

    pub fn release_key(&mut self) {
        self.latest.iter_mut().for_each(|latest| latest.is_held = false);
    }

    /// Whether `press` can have been meant for `stage`. One that doubles the last was meant for the same stage as that.
    pub fn admits(&mut self, press: Press, stage: u64) -> bool {
        #[cfg(test)]
        if self.is_propped_open {
            (self.latest, self.shut_for) = (None, 0.);
        }
        let meant_for = match self.latest.take().filter(|latest| latest.is_doubled_by(press)) {
            _ if self.shut_for > 0. => None,
            Some(latest) => latest.stage,
            None => Some(stage),
        };
        self.latest = Some(Latest { press, stage: meant_for, age: 0., is_held: true });
        meant_for == Some(stage)
    }
}

impl Latest {
    fn is_doubled_by(&self, next: Press) -> bool {
        let is_held = self.is_held && self.age <= LONGEST_REPEAT;
        match (self.press, next) {
            (Press::Click(button, at), Press::Click(again, near)) => {
                button == again && at.distance(near) <= SLOP && self.age <= DOUBLE_CLICK
            }
            (Press::Key(key), Press::Key(again)) => key == again && (is_held || self.age <= DOUBLE_KEY),
            (Press::QuickKey(key), Press::QuickKey(again)) => key == again && is_held,
            _ => false,
        }
    }
}
