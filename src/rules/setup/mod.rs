//! The start of a new match, in a generated arena or on a map.

mod arena_plan;
pub mod draft;
pub mod generate;
pub mod on_a_map;
pub mod symmetric_map;
