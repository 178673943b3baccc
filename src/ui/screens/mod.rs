//! Every screen but those of the Gauntlet and the editor.

pub mod backdrop;
mod backup;
mod codex;
mod dialogs;
mod draft;
mod file_browser;
mod help;
mod lessons;
mod map_picker;
mod match_options;
mod mod_details;
mod mods;
mod play;
mod replay;
mod rival_picker;
mod saves;
mod seat_cards;
mod seats;
mod set_up;
mod settings;
mod summary;
mod title;

pub use dialogs::{Menu, Mistakes, Question};
pub use file_browser::FileBrowser;
pub use help::Help;
pub use map_picker::map_gallery;
pub use play::PlayScreen;
pub use replay::ReplayScreen;
pub use seats::{SeatRequests, SeatsDialog};
pub use set_up::SetUpScreen;
pub use summary::{HostsRematch, SummaryScreen};
pub use title::Title;
