//! The game itself: no input, output, clock, floats or graphics.
//!
//! A [`Command`] is checked against a [`View`], which holds only what the side may know, and is then resolved
//! into [`Event`]s. Every change in play is told by an event, so a [`PlayerState`] can keep in step.

mod actions;
mod command;
mod event;
mod setup;
mod state;

#[cfg(test)]
pub mod tests;

pub use crate::content::Stats;
pub use actions::approach::BlowKind;
pub use actions::check::{self, Obstacle, Refusal};
pub use actions::combat::{self, Aim, Blow, Body, Delivery, Gauge, Reason, Strike, StyleRule, Victim};
pub use actions::danger::{self, Threat};
pub use actions::deal::{self, draw, traded};
pub use actions::forecast::{self, Forecast};
pub use actions::movement::{self, Reach};
pub use actions::piece_selector::{Phase, PieceSelector};
pub use actions::unvisited::Unvisited;
pub use actions::{
    abilities, auras, engagement, items, legal, look_ahead, mounts, objectives, sight, spells, statuses,
    terrain,
};
pub use command::{Cast, Command};
pub use event::{Cause, Event, Gait, Loss, SecretChange};
pub use setup::draft::{Draft, Pick};
pub use setup::symmetric_map::{SymmetricMap, Symmetry};
#[cfg(test)]
pub use state::board;
pub use state::board::Board;
pub use state::board::read::Flaw;
pub use state::game::{Game, View};
pub use state::piece::{Piece, Who};
pub use state::player_state::PlayerState;
pub use state::side::{Side, SideId, Sides};
pub use state::space::{self, Space};
pub use state::square::{Grid, Square};
pub use state::tile::{Feature, Ground, Patch, Shade, Tile};
pub use state::tiling::{Thing, Tiling};
