//! Editing a map.

mod crop;
pub mod draft;
pub mod pages;
pub mod strokes;
pub mod tab;
