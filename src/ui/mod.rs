//! The window.

use crate::content::{Content, Problems};
use crate::table::{Replay, Table};
use std::path::PathBuf;

/// What the command line asks of the window.
pub struct Launch {
    pub mods: Vec<PathBuf>,
    pub content: Result<Content, Problems>,
    pub opening: Opening,
    pub centre_on_look: bool,
}

pub enum Opening {
    Title,
    SetUp(Vec<String>),
    Match(Box<Table>),
    Replay(Box<Replay>),
}

pub fn open(_launch: Launch) -> Result<(), String> {
    Err("this build has no window".to_owned())
}
