//! The types that files are read into.

pub mod ability;
pub mod campaign;
pub mod creature;
pub mod gauntlet;
pub mod item;
pub mod lesson;
pub mod manifest;
pub mod map_cell;
pub mod material;
pub mod motion;
pub mod options;
pub mod place;
pub mod position;
pub mod rgb;
pub mod rival;
pub mod ruleset;
pub mod scenario;
pub mod scenery;
pub mod spell;
pub mod spell_terms;
pub mod status;
pub mod story;
pub mod styles;
pub mod terrain;
pub mod tuning;
