//! Linux, Windows and macOS.

#[cfg(windows)]
mod windows;

#[cfg(windows)]
pub use windows::{alert, leave_own_console};
#[cfg(windows)]
mod windows_events;
#[cfg(windows)]
pub use windows_events::{adopt_window, take_dropped};

use super::Frame;
use chrono::{DateTime, FixedOffset, Local, Utc};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub fn random_bytes<const N: usize>() -> [u8; N] {
    rand::random()
}

pub fn local_time(time: DateTime<Utc>) -> DateTime<FixedOffset> {
    time.with_timezone(&Local).fixed_offset()
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Every file below `folder`, on a host that has no real folders to walk.
pub fn files_below(_folder: &Path) -> Option<Vec<PathBuf>> {
    None
}

/// Changes when another tab stores something in a mod. On a disk, the files themselves tell.
pub fn revision() -> u32 {
    0
}

/// In a debug build, a test can have the widgets written to the file that `ARENA_TEST_WIDGETS_FILE` names.
pub fn end_frame(frame: Frame) {
    if let Some(file) = std::env::var_os("ARENA_TEST_WIDGETS_FILE").filter(|_| cfg!(debug_assertions)) {
        std::fs::write(file, serde_json::json!(frame.widgets).to_string()).ok();
    }
}

pub fn address_of_page() -> Option<String> {
    None
}

/// How many pixels the display counts as a point. Only a page's can change unknown to miniquad.
pub fn density(reported: f32) -> f32 {
    reported
}

/// A disk has a file once it is written. A browser may be holding it back.
pub fn has_stored_all() -> bool {
    true
}

/// Elsewhere miniquad reports drags and dropped files as it should.
#[cfg(not(windows))]
pub fn adopt_window() {}

#[cfg(not(windows))]
pub fn take_dropped() -> Option<PathBuf> {
    None
}

/// Whether full screen has ended without the game's asking.
pub fn has_left_full_screen() -> bool {
    false
}

/// On a desktop, miniquad has shown it already.
pub fn show_icon(_rgba: &[u8]) {}

/// On a desktop the player can copy files in and out of the per-user folder.
pub fn ask_for_file() {}

pub fn offer_file(_name: &str, _bytes: &[u8]) {}

/// Elsewhere a double click opens no console.
#[cfg(not(windows))]
pub fn leave_own_console() {}

/// Tells of a failure to someone who cannot see standard error.
#[cfg(not(windows))]
pub fn alert(_message: &str) {}
