//! Editing a creature.

pub mod balance_dialog;
pub mod balance_test;
pub mod draft;
pub mod form;
pub mod picture;
pub mod pixel_painter;
pub mod recolouring;
pub mod tab;
