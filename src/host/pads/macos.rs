//! The `gilrs` crate, which needs nothing here that the system lacks.

use crate::host::{PadButton, PadReport, PadState};
use enumset::EnumSet;
use gilrs::{Axis, Button, Gamepad, GamepadId, Gilrs};

/// In the order of [`PadButton`].
const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];

#[derive(Default)]
pub struct Devices(Option<Gilrs>);

impl Devices {
    pub fn search(&mut self) {
        self.0 = self.0.take().or_else(|| Gilrs::new().ok());
    }

    pub fn read(&mut self) -> Vec<PadReport> {
        let Some(gilrs) = &mut self.0 else { return Vec::new() };
        let mut reports = Vec::new();
        while let Some(event) = gilrs.next_event() {
            reports.push(report(event.id, gilrs.gamepad(event.id)));
        }
        reports
    }
}

fn report(id: GamepadId, pad: Gamepad) -> PadReport {
    let buttons = EnumSet::<PadButton>::all().into_iter().zip(BUTTONS);
    let stick = |x, y| [pad.value(x), -pad.value(y)];
    let state = PadState {
        buttons: buttons.filter_map(|(ours, theirs)| pad.is_pressed(theirs).then_some(ours)).collect(),
        sticks: [stick(Axis::LeftStickX, Axis::LeftStickY), stick(Axis::RightStickX, Axis::RightStickY)],
    };
    PadReport { device: usize::from(id) as u32, state: pad.is_connected().then_some(state) }
}
