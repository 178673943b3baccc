//! Wizard Arena.
#![allow(dead_code, unused_imports)]

mod ai;
mod chance;
mod content;
mod rules;
mod sound;
mod table;
mod text;
