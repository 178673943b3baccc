//! A test for each rule, and properties that hold over random play.

pub mod kit;

mod casting;
mod combat;
mod danger;
mod dungeon;
mod endings;
mod firing;
mod flying;
mod illusions;
mod land_spells;
mod language;
mod positions;
mod properties;
mod secrets;
mod setup;
mod spells;
mod styles;
mod terrain;
mod turns;
mod walking;
