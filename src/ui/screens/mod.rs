//! Every screen but those of the Gauntlet and the editor.

pub mod backdrop;
mod codex;
mod dialogs;
mod help;
mod lessons;
mod map_picker;
mod mods;
mod options;
mod play;
mod saves;
mod seats;
mod set_up;
mod summary;
mod terms;
mod title;
mod watch;

pub use dialogs::{Menu, Mistakes, Question};
pub use help::Help;
pub use play::PlayScreen;
pub use seats::{SeatRequests, SeatsDialog};
pub use set_up::SetUpScreen;
pub use summary::Summary;
pub use title::Title;
pub use watch::Watch;
