//! Gamepads, each described as a browser's standard mapping would describe it.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;

#[cfg(not(target_arch = "wasm32"))]
pub use platform::sleep;
pub use platform::take_pad_reports;

use enumset::{EnumSet, EnumSetType};

/// Named as on an Xbox pad, and in the order of the standard mapping.
#[derive(Debug, EnumSetType)]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    LB,
    RB,
    LT,
    RT,
    View,
    Start,
    LS,
    RS,
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PadState {
    pub buttons: EnumSet<PadButton>,
    /// The left and the right, each from -1 to 1 rightwards and downwards.
    pub sticks: [[f32; 2]; 2],
}

impl PadState {
    /// A stick at rest may lean by this much. `web/pads.js` has the same number.
    pub const DEAD_ZONE: f32 = 0.25;
}

/// A change in one pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PadReport {
    /// The system's number for it.
    pub device: u32,
    /// None once it is unplugged.
    pub state: Option<PadState>,
}
