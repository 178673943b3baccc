//! Fingers on the screen, read as taps, long presses, swipes and pinches.

use crate::ui::input::{Button, Input};
use crate::ui::paint::Vec2;

/// In seconds.
const LONG_PRESS: f64 = 0.5;
/// How far a finger may stray and still be at rest, in the display's own points.
const SLOP: f32 = 10.;
/// By how much a pinch must widen or narrow to count as a turn of the wheel.
const PINCH: f32 = 1.25;

#[derive(Default)]
pub struct Fingers {
    down: Vec<(u64, Vec2)>,
    gesture: Gesture,
}

#[derive(Clone, Copy, Default)]
enum Gesture {
    /// There is none, or it is over but for lifting the fingers.
    #[default]
    Spent,
    Undecided {
        at: Vec2,
        since: f64,
    },
    /// A long press, until it is lifted.
    Held,
    Swiping,
    Pinching {
        span: f32,
    },
}

impl Fingers {
    pub fn press(&mut self, finger: u64, at: Vec2, now: f64) -> Vec<Input> {
        self.down.retain(|&(other, _)| other != finger);
        self.down.push((finger, at));
        self.change_to(match self.down[..] {
            [_] => Gesture::Undecided { at, since: now },
            [(_, first), _] => Gesture::Pinching { span: first.distance(at).max(1.) },
            _ => Gesture::Spent,
        })
    }

    /// `density` is how many pixels the display counts as a point.
    pub fn slide(&mut self, finger: u64, to: Vec2, density: f32) -> Vec<Input> {
        let Some(moved) = self.down.iter_mut().find(|(other, _)| *other == finger) else { return Vec::new() };
        moved.1 = to;
        match (self.gesture, &self.down[..]) {
            (Gesture::Undecided { at, .. }, _) if at.distance(to) > SLOP * density => {
                self.gesture = Gesture::Swiping;
                vec![Input::Pointer(at), Input::Swipe, Input::Pointer(to)]
            }
            (Gesture::Swiping, _) => vec![Input::Pointer(to)],
            (Gesture::Pinching { span }, &[(_, one), (_, other)]) => {
                let turns = (one.distance(other).max(1.) / span).log(PINCH) as i8;
                self.gesture = Gesture::Pinching { span: span * PINCH.powi(turns.into()) };
                let turn = [Input::Pointer(one.midpoint(other)), Input::Wheel(turns.signum())];
                turn.repeat(turns.unsigned_abs().into())
            }
            _ => Vec::new(),
        }
    }

    pub fn lift(&mut self, finger: u64) -> Vec<Input> {
        let tap = if let Gesture::Undecided { at, .. } = self.gesture { Some(at) } else { None };
        let ending = self.cancel(finger);
        tap.map_or(ending, |at| vec![Input::Pointer(at), Input::Press(Button::Left), Input::Release])
    }

    /// The system has taken the finger for a gesture of its own.
    pub fn cancel(&mut self, finger: u64) -> Vec<Input> {
        self.down.retain(|&(other, _)| other != finger);
        self.change_to(Gesture::Spent)
    }

    /// Lets time pass: a finger that has rested long enough is the right button.
    pub fn wait(&mut self, now: f64) -> Vec<Input> {
        match self.gesture {
            Gesture::Undecided { at, since } if now - since >= LONG_PRESS => {
                self.gesture = Gesture::Held;
                vec![Input::Pointer(at), Input::Press(Button::Right)]
            }
            _ => Vec::new(),
        }
    }

    pub fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    fn change_to(&mut self, next: Gesture) -> Vec<Input> {
        let was_holding =
            matches!(std::mem::replace(&mut self.gesture, next), Gesture::Held | Gesture::Swiping);
        was_holding.then_some(Input::Release).into_iter().collect()
    }
}
