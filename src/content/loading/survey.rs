//! What one mod has in it, whether or not it is switched on or sound.

use super::file_kind::FileKind;
use super::files::{self, Changes};
use super::layers::Layers;
use crate::content::Manifest;
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub manifest: Manifest,
    /// The kind and the id of each thing that it gives, changes or removes.
    pub things: BTreeSet<(FileKind, String)>,
}

impl Survey {
    pub fn of(root: &Path) -> Survey {
        let mut layers = Layers::default();
        // A loose file may be known only by what it patches.
        layers.add(files::shipped());
        let files = files::of_mod(root, &Changes::default(), &mut layers.problems);
        Survey { things: layers.add(files), manifest: layers.manifest }
    }

    /// What both mods have a say in. Two maps may share an id.
    pub fn clashes<'a>(&'a self, other: &'a Survey) -> impl Iterator<Item = &'a (FileKind, String)> {
        self.things.intersection(&other.things).filter(|(kind, _)| *kind != FileKind::Scenario)
    }
}
