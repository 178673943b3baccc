//! Wizard Arena.

#[allow(dead_code)]
mod sound;
