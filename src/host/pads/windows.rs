//! XInput, which has four sockets for Xbox pads and those that pass for one.

use crate::host::{PadButton, PadReport, PadState};
use windows_sys::Win32::UI::Input::XboxController::*;

const BUTTONS: [(XINPUT_GAMEPAD_BUTTON_FLAGS, PadButton); 14] = [
    (XINPUT_GAMEPAD_A, PadButton::A),
    (XINPUT_GAMEPAD_B, PadButton::B),
    (XINPUT_GAMEPAD_X, PadButton::X),
    (XINPUT_GAMEPAD_Y, PadButton::Y),
    (XINPUT_GAMEPAD_LEFT_SHOULDER, PadButton::LB),
    (XINPUT_GAMEPAD_RIGHT_SHOULDER, PadButton::RB),
    (XINPUT_GAMEPAD_BACK, PadButton::View),
    (XINPUT_GAMEPAD_START, PadButton::Start),
    (XINPUT_GAMEPAD_LEFT_THUMB, PadButton::LS),
    (XINPUT_GAMEPAD_RIGHT_THUMB, PadButton::RS),
    (XINPUT_GAMEPAD_DPAD_UP, PadButton::Up),
    (XINPUT_GAMEPAD_DPAD_DOWN, PadButton::Down),
    (XINPUT_GAMEPAD_DPAD_LEFT, PadButton::Left),
    (XINPUT_GAMEPAD_DPAD_RIGHT, PadButton::Right),
];

/// What was last in each socket. Asking an empty one is slow, so only a search does.
#[derive(Default)]
pub struct Devices([Option<PadState>; XUSER_MAX_COUNT as usize]);

impl Devices {
    pub fn search(&mut self) {
        self.0.iter_mut().for_each(|socket| _ = socket.get_or_insert_default());
    }

    pub fn read(&mut self) -> Vec<PadReport> {
        let report = |(device, socket): (u32, &mut Option<PadState>)| {
            *socket = state(device, (*socket)?);
            Some(PadReport { device, state: *socket })
        };
        (0..).zip(&mut self.0).filter_map(report).collect()
    }
}

fn state(device: u32, before: PadState) -> Option<PadState> {
    let mut answer = XINPUT_STATE::default();
    // SAFETY: the answer is of the type that the function writes.
    let pad = (unsafe { XInputGetState(device, &mut answer) } == 0).then_some(answer.Gamepad)?;
    // A trigger lets go further out than it takes hold, so that a tremble is no second press.
    let triggers = [(pad.bLeftTrigger, PadButton::LT), (pad.bRightTrigger, PadButton::RT)]
        .map(|(pull, trigger)| (pull > if before.buttons.contains(trigger) { 76 } else { 127 }, trigger));
    let buttons = BUTTONS.map(|(flag, button)| (pad.wButtons & flag != 0, button));
    let stick = |x: i16, y: i16| [f32::from(x) / 32768., f32::from(y) / -32768.];
    Some(PadState {
        buttons: buttons
            .into_iter()
            .chain(triggers)
            .filter_map(|(is_down, it)| is_down.then_some(it))
            .collect(),
        sticks: [stick(pad.sThumbLX, pad.sThumbLY), stick(pad.sThumbRX, pad.sThumbRY)],
    })
}
