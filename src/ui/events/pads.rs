//! The states of pads, read as presses, repeating steps and the motion of a pointer.

use crate::host::{PadButton, PadReport, PadState};
use crate::ui::input::{Input, Key, PadEvent, PadNumber};
use crate::ui::paint::Vec2;

/// How far a stick must lean to start stepping, and to go on.
const PUSH: f32 = 0.6;
const HOLD: f32 = 0.35;
/// The seconds before a held direction repeats, and then between its steps.
const DELAY: f64 = 0.35;
const REPEAT: f64 = 0.11;
/// In heights of the screen a second.
const POINTER_SPEED: f32 = 1.1;
const CROSS: [(PadButton, Way); 4] = [
    (PadButton::Up, (0, -1)),
    (PadButton::Down, (0, 1)),
    (PadButton::Left, (-1, 0)),
    (PadButton::Right, (1, 0)),
];

type Way = (i16, i16);

#[derive(Default)]
pub struct Pads {
    plugged: Vec<Pad>,
    /// When time was last let pass.
    then: f64,
}

struct Pad {
    device: u32,
    number: PadNumber,
    state: PadState,
    /// The direction that is held, and when it next steps.
    held: Option<(Way, f64)>,
}

impl Pads {
    pub fn hear(&mut self, PadReport { device, state }: PadReport, now: f64) -> Vec<Input> {
        let (number, events) = match (self.plugged.iter().position(|pad| pad.device == device), state) {
            (Some(index), Some(state)) => {
                (self.plugged[index].number, self.plugged[index].change(state, now))
            }
            (Some(index), None) => {
                let mut pad = self.plugged.remove(index);
                (pad.number, [pad.change(PadState::default(), now), vec![PadEvent::Unplugged]].concat())
            }
            // What is down already is no press: a browser shows a pad only once a button is.
            (None, Some(state)) => {
                let is_free = |number: &PadNumber| self.plugged.iter().all(|pad| pad.number != *number);
                let Some(number) = (1..=u8::MAX).map(PadNumber).find(is_free) else { return Vec::new() };
                let state = PadState { buttons: state.buttons, ..PadState::default() };
                self.plugged.push(Pad { device, number, state, held: None });
                (number, vec![PadEvent::Plugged])
            }
            (None, None) => return Vec::new(),
        };
        events.into_iter().map(|event| Input::Pad(number, event)).collect()
    }

    /// Lets time pass: a held direction steps again, and the right stick moves the pointer.
    pub fn wait(&mut self, now: f64) -> Vec<Input> {
        let seconds = (now - std::mem::replace(&mut self.then, now)).clamp(0., 0.05) as f32;
        let mut inputs = Vec::new();
        for pad in &mut self.plugged {
            if let Some((way, due)) = pad.held.as_mut().filter(|(_, due)| now >= *due) {
                *due = now + REPEAT;
                inputs.push(Input::Pad(pad.number, step(*way)));
            }
            let stick = Vec2::from(pad.state.sticks[1]);
            let lean = (stick.length().min(1.) - PadState::DEAD_ZONE) / (1. - PadState::DEAD_ZONE);
            if lean > 0. {
                // Squared, so that a slight lean is fine enough for a pixel of a sprite.
                let motion = stick.normalize() * lean * lean * POINTER_SPEED * seconds;
                inputs.push(Input::Pad(pad.number, PadEvent::Point(motion)));
            }
        }
        inputs
    }
}

impl Pad {
    fn change(&mut self, state: PadState, now: f64) -> Vec<PadEvent> {
        let before = std::mem::replace(&mut self.state, state).buttons;
        let on_cross = |button| CROSS.iter().find(|(listed, _)| *listed == button).map(|&(_, way)| way);
        let released = (before - state.buttons).into_iter().filter(|&button| on_cross(button).is_none());
        let mut events: Vec<_> = released.map(PadEvent::Release).collect();
        let pressed = state.buttons - before;
        events.extend(pressed.iter().map(|button| on_cross(button).map_or(PadEvent::Press(button), step)));
        let cross = state.buttons.iter().filter_map(on_cross).reduce(|a, b| (a.0 + b.0, a.1 + b.1));
        let stick = leaning(state.sticks[0].into(), if self.held.is_some() { HOLD } else { PUSH });
        self.held = match (cross.or(stick).filter(|&way| way != (0, 0)), self.held) {
            (None, held) => {
                events.extend(held.map(|_| PadEvent::Rest));
                None
            }
            (Some(way), _) if pressed.iter().any(|button| on_cross(button).is_some()) => {
                Some((way, now + DELAY))
            }
            (Some(_), None) if cross.is_some() => None,
            // A stick that wanders to the next direction takes no extra step. Nor does one that springs back.
            (Some(way), Some((was, due))) if way.0 * was.0 + way.1 * was.1 > 0 => Some((way, due)),
            (Some(_), Some(_)) if Vec2::from(state.sticks[0]).length() < PUSH => {
                events.push(PadEvent::Rest);
                None
            }
            (Some(way), _) => {
                events.push(step(way));
                Some((way, now + DELAY))
            }
        };
        events
    }
}

/// The diagonals are narrower than the four straight ways, which are wanted more often.
fn leaning(stick: Vec2, least: f32) -> Option<Way> {
    let sign = |along: f32| if along.abs() > stick.length() * 0.5 { along.signum() as i16 } else { 0 };
    (stick.length() >= least).then(|| (sign(stick.x), sign(stick.y)))
}

fn step(way: Way) -> PadEvent {
    PadEvent::Step(match way {
        (0, -1) => Key::Up,
        (0, 1) => Key::Down,
        (-1, 0) => Key::Left,
        (1, 0) => Key::Right,
        (x, y) => Key::Keypad((5 + x - 3 * y) as u8),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plug(pads: &mut Pads, device: u32) -> Vec<Input> {
        pads.hear(PadReport { device, state: Some(PadState::default()) }, 0.)
    }

    /// The steps that come of holding the left stick in each place for a tenth of a second.
    fn steps(places: &[[f32; 2]]) -> Vec<Key> {
        let mut pads = Pads::default();
        plug(&mut pads, 0);
        let hold = |(tenth, &stick): (u8, _)| {
            let state = Some(PadState { sticks: [stick, [0.2, 0.]], ..PadState::default() });
            let now = f64::from(tenth) / 10.;
            [pads.hear(PadReport { device: 0, state }, now), pads.wait(now)].concat()
        };
        let key = |input| match input {
            Input::Pad(_, PadEvent::Step(key)) => Some(key),
            other => {
                assert_eq!(other, Input::Pad(PadNumber(1), PadEvent::Rest));
                None
            }
        };
        (0..).zip(places).flat_map(hold).filter_map(key).collect()
    }

    #[test]
    fn a_stick_steps_once_for_a_flick_and_repeats_while_it_is_held() {
        assert_eq!(steps(&[[0.5, 0.]; 9]), []);
        assert_eq!(steps(&[[0.7, 0.2], [0.7, 0.7], [0.5, 0.], [-0.4, 0.], [0., 0.]]), [Key::Right]);
        assert_eq!(steps(&[[0., -1.]; 7]), [Key::Up; 3]);
        assert_eq!(steps(&[[-0.7, 0.7], [0.7, -0.7]]), [Key::Keypad(1), Key::Keypad(9)]);
    }

    #[test]
    fn an_unplugged_pad_lets_go_and_leaves_its_number_to_the_next() {
        let mut pads = Pads::default();
        plug(&mut pads, 8);
        assert_eq!(plug(&mut pads, 5), [Input::Pad(PadNumber(2), PadEvent::Plugged)]);
        let state = Some(PadState { buttons: PadButton::LT | PadButton::Up, ..PadState::default() });
        pads.hear(PadReport { device: 8, state }, 0.);
        assert_eq!(
            pads.hear(PadReport { device: 8, state: None }, 0.),
            [PadEvent::Release(PadButton::LT), PadEvent::Rest, PadEvent::Unplugged]
                .map(|event| Input::Pad(PadNumber(1), event))
        );
        assert_eq!(pads.wait(9.), []);
        assert_eq!(
            pads.hear(PadReport { device: 9, state }, 9.),
            [Input::Pad(PadNumber(1), PadEvent::Plugged)]
        );
    }
}
