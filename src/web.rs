//! The program in a browser, where there is no command line.

use crate::session::{MatchState, Replay};
use crate::together::Link;
use crate::ui::{self, Launch, Opening};
use crate::{host, text};
use std::process::ExitCode;

/// Starts the game on its page, which goes on running it after this returns.
pub fn run() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| {
        host::alert(&format!("Wizard Arena {} {panic}", env!("CARGO_PKG_VERSION")));
    }));
    let link = host::address_of_page().and_then(|address| Link::parse(&address).ok());
    let opening = link.map_or(Opening::Title, Opening::Join);
    if let Err(message) = ui::open(Launch { mods: Vec::new(), opening, centre_on_look: true }) {
        host::alert(&message);
    }
    ExitCode::SUCCESS
}

/// The page's `verifyReplay`, which does for the text of a save what `arena replay --verify` does for a file.
#[unsafe(no_mangle)]
extern "C" fn verify_replay(length: isize) {
    host::answer(length, |save| {
        match MatchState::from_snapshot("the save", save.as_bytes()).map(Replay::new) {
            Ok(replay) => replay.divergence().map_or_else(
                || format!("ok: {} replayed", text::counted(replay.progress().1, "command")),
                ToString::to_string,
            ),
            Err(problems) => problems.to_string(),
        }
    });
}
