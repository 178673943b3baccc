//! The program is a console one, so that its terminal commands work. A double click should not show that.

use std::sync::atomic::{AtomicBool, Ordering};
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::w;

static HAS_LEFT_CONSOLE: AtomicBool = AtomicBool::new(false);

/// Closes the console if it was made for this program alone.
pub fn leave_own_console() {
    let mut processes = [0; 2];
    // SAFETY: the buffer is as long as it is said to be, and a null handle means that there is no stream.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 {
            // The old handles' numbers may be given to files.
            SetStdHandle(STD_OUTPUT_HANDLE, std::ptr::null_mut());
            SetStdHandle(STD_ERROR_HANDLE, std::ptr::null_mut());
            HAS_LEFT_CONSOLE.store(true, Ordering::Relaxed);
        }
    }
}

/// Shows `message` in a box, if there is no console to read it in.
pub fn alert(message: &str) {
    if HAS_LEFT_CONSOLE.load(Ordering::Relaxed) {
        let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
        // SAFETY: both strings end in a zero and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), w!("Wizard Arena"), MB_ICONERROR) };
    }
}
