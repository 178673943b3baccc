//! Editing a map.

pub mod draft;
pub mod pages;
pub mod strokes;
pub mod tab;
mod zoom;
