//! Editing a map.

mod crop;
pub mod draft;
mod goals;
pub mod pages;
pub mod strokes;
pub mod tab;
