//! The screens for playing together: hosting, joining, the room with its QR code, and the match itself.

mod calling;
mod hosting;
mod joining;
mod match_screen;
#[cfg_attr(target_arch = "wasm32", path = "no_party.rs")]
mod party;
mod room;

pub use hosting::{Plan, hosting_controls};
pub use joining::follow_link;
#[cfg(test)]
pub use match_screen::MatchScreen;
