//! Editing a spell.

pub mod draft;
mod proving_ground;
pub mod tab;
