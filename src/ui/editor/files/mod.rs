//! The files of the user's mods as they are written, for mending a mod that does not load.

pub mod draft;
pub mod tab;
