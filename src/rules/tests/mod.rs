//! A test for each rule, and properties that hold over random play.

pub mod kit;

mod abilities;
mod breeds;
mod casting;
mod chaos;
mod combat;
mod crystals;
mod danger;
mod dungeon;
mod endings;
mod firing;
mod flying;
mod hordes;
mod illusions;
mod land_spells;
mod language;
mod odds;
mod places;
mod positions;
mod properties;
mod reserve;
mod seating;
mod secrets;
mod setup;
mod shortcuts;
mod sieges;
mod spells;
mod stories;
mod styles;
mod terrain;
mod thrusts;
mod turns;
mod walking;
mod wrapping;
