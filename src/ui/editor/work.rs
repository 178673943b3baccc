//! What the editor asks of the thing on any of its tabs.

use super::history::Steps;
use super::save_folder::{NotSaved, SaveFolder};
use crate::content::{Changes, Content, Problems};
use std::path::PathBuf;

pub trait Work {
    fn steps(&mut self) -> &mut dyn Steps;
    fn name(&self) -> String;
    /// Whether it has never been saved.
    fn is_new(&self) -> bool;
    fn is_unsaved(&self) -> bool;
    /// Why it cannot be tried or saved.
    fn hindrance(&self, content: &Content) -> Option<String>;
    /// Takes on content that may have been reloaded. What was changed here stays changed.
    fn follow(&mut self, content: &Content);
    /// Returns the file. If it fails, neither the files nor the work have changed.
    fn save(&mut self, save_folder: &SaveFolder) -> Result<PathBuf, NotSaved>;
    /// Whether the game ships one, which is what is left when the user's files have no more to say.
    fn is_shipped(&self) -> bool {
        false
    }
    /// What would take all that the user has made of it out of the files.
    fn removal(&self, save_folder: &SaveFolder) -> Result<Changes, Problems>;
}

/// The content as the game ships it.
pub fn shipped() -> &'static Content {
    static SHIPPED: std::sync::LazyLock<Content> =
        std::sync::LazyLock::new(|| Content::load(&[]).expect("the shipped content is sound"));
    &SHIPPED
}
