//! Two things that miniquad gets wrong on Windows. It never reports a dropped file, and panics on a folder. And it
//! does not hear of a button that is let go outside the window.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::Mutex;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumThreadWindows, WM_DROPFILES, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_RBUTTONDOWN, WM_RBUTTONUP,
};

static DROPPED: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Call it on the window's thread, once the window is open.
pub fn adopt_window() {
    unsafe extern "system" fn adopt(window: HWND, _: LPARAM) -> i32 {
        // SAFETY: the window is this thread's, and `intercept` keeps no data.
        unsafe { SetWindowSubclass(window, Some(intercept), 0, 0) };
        1
    }
    // SAFETY: `adopt` needs no argument.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(adopt), 0) };
}

pub fn take_dropped() -> Option<PathBuf> {
    DROPPED.lock().ok()?.take()
}

unsafe extern "system" fn intercept(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    // SAFETY: the arguments are the system's own, and the buffer is as long as it is said to be.
    unsafe {
        match message {
            WM_LBUTTONDOWN | WM_RBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP => _ = ReleaseCapture(),
            WM_DROPFILES => {
                let mut path = vec![0; 32_768];
                let length = DragQueryFileW(first as HDROP, 0, path.as_mut_ptr(), path.len() as u32);
                DragFinish(first as HDROP);
                if let Ok(mut dropped) = DROPPED.lock() {
                    *dropped = Some(OsString::from_wide(&path[..length as usize]).into());
                }
                return 0;
            }
            _ => {}
        }
        DefSubclassProc(window, message, first, second)
    }
}
