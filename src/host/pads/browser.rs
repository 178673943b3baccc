//! The Gamepad API. The other half is `web/pads.js`.

use super::{PadReport, PadState};
use enumset::EnumSet;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn page_take_pad_report(numbers: &mut [f32; 6]) -> bool;
}

/// What has changed since the last call, in order.
pub fn take_pad_reports() -> Vec<PadReport> {
    let next = || {
        let mut numbers = [0.; 6];
        page_take_pad_report(&mut numbers).then_some(numbers)
    };
    let report = |[device, buttons, left_x, left_y, right_x, right_y]: [f32; 6]| PadReport {
        device: device as u32,
        state: (buttons >= 0.).then(|| PadState {
            buttons: EnumSet::from_u32_truncated(buttons as u32),
            sticks: [[left_x, left_y], [right_x, right_y]],
        }),
    };
    std::iter::from_fn(next).map(report).collect()
}
