//! What a screen is, and where it can lead.

use super::Shared;
use crate::content::{Drawings, Problems};
use crate::session::Autosaver;
use crate::ui::kit::Ui;
use crate::ui::scene::Scene;

pub trait Screen {
    /// Draws the screen and acts on the input, if there is one.
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go;

    /// Lets time pass. Only the top screen has any.
    fn advance(&mut self, _ui: &mut Ui, _shared: &mut Shared, _seconds: f32) -> Go {
        Go::Stay
    }

    /// Whether it is a box over the screen before it.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether it closes when the mods are loaded again.
    fn is_stale_after_reload(&self) -> bool {
        false
    }

    /// Whether quitting would lose something.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    fn save_work(&mut self, _shared: &mut Shared) -> Result<(), Problems> {
        Ok(())
    }

    /// What keeps its match saved.
    fn autosaver(&self) -> Option<&Autosaver> {
        None
    }

    /// The sprites of its match, which may be from mods that are no longer loaded.
    fn drawings(&self) -> Option<&Drawings> {
        None
    }

    /// The battle or the replay that it shows, which the music follows.
    fn scene(&self) -> Option<&Scene> {
        None
    }
}

/// Where to go next.
#[must_use]
pub enum Go {
    Stay,
    Back,
    /// Back through every box, to the screen beneath them.
    Resume,
    /// On top of this screen.
    Open(Box<dyn Screen>),
    /// In place of every screen but the title.
    Play(Box<dyn Screen>),
    /// This and `Quit` ask first, if something would be lost.
    Title,
    Quit(Exit),
    /// Those two, whatever is lost.
    TitleAnyway,
    QuitAnyway,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Plain,
    /// Leaving something dull in the terminal.
    BossKey,
}

impl Go {
    pub fn open(screen: impl Screen + 'static) -> Go {
        Go::Open(Box::new(screen))
    }

    pub fn back_if(leaves: bool) -> Go {
        if leaves { Go::Back } else { Go::Stay }
    }

    pub fn or_else(self, next: impl FnOnce() -> Go) -> Go {
        if matches!(self, Go::Stay) { next() } else { self }
    }
}
