//! A panic: a report of it on the disk, and word of where that and the autosave are.

use super::failure::tell;
use crate::host;
use crate::store::Store;
use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::panic::{self, PanicHookInfo, UnwindSafe};
use std::process::ExitCode;
use std::sync::OnceLock;

/// What Rust itself exits with after a panic.
const STATUS: u8 = 101;

/// Runs `program`. A panic unwinds it, which is what writes the last autosave.
pub fn guard(program: impl FnOnce() -> ExitCode + UnwindSafe) -> ExitCode {
    // Only the first is reported: the rest are its consequences, or the same one on other threads.
    static TOLD: OnceLock<String> = OnceLock::new();
    panic::set_hook(Box::new(|panic| {
        TOLD.get_or_init(|| {
            let words = report(panic);
            tell("error", &words);
            words
        });
    }));
    panic::catch_unwind(program).unwrap_or_else(|_| {
        TOLD.get().into_iter().for_each(|words| host::alert(words));
        ExitCode::from(STATUS)
    })
}

/// Writes the report, and returns what to tell the player.
fn report(panic: &PanicHookInfo) -> String {
    let store = Store::per_user();
    let home = std::path::absolute(store.home()).unwrap_or_else(|_| store.home().into());
    let words = format!(
        "Wizard Arena {} ({OS}, {ARCH}) met an internal error: it {panic}\n\n\
         A match in the window is saved as it is played, and Continue brings it back.\n\
         Its autosave is in {}",
        env!("CARGO_PKG_VERSION"),
        home.join("saves").display(),
    );
    let name = "crash-report.txt";
    let whole = format!("{words}\nThis report is {}", home.join(name).display());
    let file = format!("{whole}\n\n{}", Backtrace::force_capture());
    match store.replace(&store.home().join(name), file.as_bytes(), |_| true) {
        Ok(()) => whole,
        Err(problem) => format!("{words}\nThere is no report: {problem}"),
    }
}
