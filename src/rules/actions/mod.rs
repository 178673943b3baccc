//! What can be done and what comes of it: the checks, the queries that they rest on, and the resolver.

pub mod abilities;
pub mod approach;
pub mod auras;
pub mod check;
pub mod combat;
pub mod danger;
pub mod deal;
pub mod durations;
pub mod ending;
pub mod engagement;
pub mod forecast;
pub mod habits;
pub mod items;
pub mod legal;
pub mod look_ahead;
pub mod mounts;
pub mod movement;
pub mod objectives;
pub mod piece_selector;
pub mod resolve;
pub mod script;
pub mod sight;
pub mod spells;
pub mod statuses;
pub mod terrain;
pub mod turns;
