//! The game itself: no input, output, clock, floats or graphics.
//!
//! A [`Command`] is checked against a [`View`], which holds only what the side may know, and is then resolved
//! into [`Event`]s. Every change in play is told by an event, so a [`PlayerState`] can keep in step.

mod board;
mod breeds;
mod check;
mod combat;
mod command;
mod danger;
mod deal;
mod durations;
mod ending;
mod event;
mod forecast;
mod game;
mod generate;
mod items;
mod legal;
mod marks;
mod piece;
mod player_state;
mod portrait;
mod position;
mod prospect;
mod resolve;
mod seating;
mod secrets;
mod side;
mod sight;
mod space;
mod spells;
mod square;
mod tile;
mod turn;
mod walk;
mod world;

#[cfg(test)]
pub mod tests;

pub use crate::content::Stats;
pub use board::Board;
pub use check::{Obstacle, Refusal};
pub use combat::{Aim, Blow, Body, Delivery, Gauge, Law, Reason, Strike, Victim};
pub use command::{Cast, Command};
pub use danger::Threat;
pub use deal::{draw, traded};
pub use event::{Cause, Event, Gait, Loss, SecretChange};
pub use forecast::Forecast;
pub use game::{Game, View};
pub use piece::{Piece, Who};
pub use player_state::PlayerState;
pub use position::Flaw;
pub use side::{Side, SideId, Sides};
pub use space::Space;
pub use square::{Grid, Square};
pub use tile::{Feature, Ground, Shade, Tile};
pub use turn::{Phase, TurnManager};
pub use walk::Reach;
