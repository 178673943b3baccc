//! The `arena` program as a script or a bot meets it.

mod commands;
mod engine;
mod sandbox;
mod simulate;
