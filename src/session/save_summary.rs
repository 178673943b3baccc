//! A save at a glance.

use super::snapshot::parse;
use super::{MatchState, Seat, seats};
use crate::content::{Problems, SideEntry};
use crate::rules::SideId;
use crate::text;
use serde::Deserialize;

/// What a list shows of a save. It holds no secrets.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveSummary {
    pub seats: Vec<Seat>,
    pub round: u32,
    /// Once the match is over, the numbers of the seats that won.
    pub winners: Option<Vec<usize>>,
    /// That of the arena.
    pub(super) seed: Option<u64>,
}

impl SaveSummary {
    pub fn of(state: &MatchState) -> SaveSummary {
        let winners = state.board().winners().map(|winners| winners.iter().map(SideId::index).collect());
        SaveSummary {
            seats: state.seats.clone(),
            round: state.board().round(),
            winners,
            seed: state.start.settings.seed,
        }
    }

    /// Reads no more than it needs, so a save that has a summary may still be refused when it is loaded.
    pub(super) fn of_snapshot(file: &str, bytes: &[u8]) -> Result<SaveSummary, Problems> {
        #[derive(Deserialize)]
        struct Glance {
            position: Position,
            start: Start,
        }
        #[derive(Deserialize)]
        struct Start {
            seed: Option<u64>,
        }
        #[derive(Deserialize)]
        struct Position {
            sides: Vec<SideEntry>,
            round: u32,
            over: bool,
            winners: Vec<usize>,
        }
        match parse(bytes) {
            Ok(Glance { position: Position { sides, round, over, winners }, start })
                if (2..=SideId::MOST).contains(&sides.len())
                    && winners.iter().all(|&side| side < sides.len()) =>
            {
                Ok(SaveSummary {
                    seats: seats(&sides),
                    round,
                    winners: over.then_some(winners),
                    seed: start.seed,
                })
            }
            // The loader forgives more, and explains better.
            _ => MatchState::from_snapshot(file, bytes).map(|state| SaveSummary::of(&state)),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.winners.is_some()
    }

    /// Whether the two are saves of one match, at whatever points.
    pub(super) fn is_same_match(&self, other: &SaveSummary) -> bool {
        self.seed == other.seed
            && self.seats.iter().map(|it| &it.name).eq(other.seats.iter().map(|it| &it.name))
    }

    /// What to call its save: "Ada and Bo, round 7".
    pub fn name(&self) -> String {
        let players = self.seats.iter().map(|seat| seat.name.chars().take(10).collect::<String>());
        format!("{}, round {}", text::listed(players), self.round)
    }
}
