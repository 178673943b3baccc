//! The `arena` program as a script or a bot meets it.

mod campaign;
mod commands;
mod engine;
mod gauntlet;
mod recorded;
mod released;
mod sandbox;
mod saves;
mod serve;
mod simulate;
mod whole;
