//! What the game runs on: a desktop, or a page in a browser. Both offer the same few functions.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;
#[cfg_attr(target_arch = "wasm32", path = "browser_socket.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop_socket.rs")]
mod socket;

mod pads;

#[cfg(target_os = "linux")]
mod dead_keys;

#[cfg(target_os = "linux")]
pub use dead_keys::DeadKeys;
pub use pads::*;
pub use platform::*;
pub use socket::Socket;

/// Other systems put an accent on its letter themselves.
#[cfg(not(target_os = "linux"))]
pub enum DeadKeys {}

#[cfg(not(target_os = "linux"))]
impl DeadKeys {
    pub fn listen() -> Option<DeadKeys> {
        None
    }

    pub fn take(&self) -> Vec<Option<char>> {
        match *self {}
    }
}

/// A browser has no folders, threads or terminal, and the game cannot close its page.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// What the window tells its host at the end of each frame.
#[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only a page needs to be told"))]
pub struct Frame {
    /// The middle of each widget that has an id, by which the tests of the real window and of the page find it.
    pub widgets: std::collections::BTreeMap<String, [f32; 2]>,
    /// The time until the next is due, unless there is input.
    pub wait: std::time::Duration,
    pub has_unsaved_work: bool,
    /// The text that has the keyboard.
    pub typed: Option<String>,
    /// Whether there may be no keys to type with.
    pub by_touch: bool,
}
