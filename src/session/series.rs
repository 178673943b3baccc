//! The score of a match and its rematches.

use crate::rules::Board;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Series {
    /// How many have been finished.
    pub matches: u16,
    /// By seat. Allies each count a win.
    #[schemars(length(max = 4))]
    wins: Vec<u16>,
}

impl Series {
    pub fn wins(&self, seat: usize) -> u16 {
        self.wins.get(seat).copied().unwrap_or(0)
    }

    /// With the match on `board` counted, if it is over.
    pub(super) fn with(&self, board: &Board) -> Series {
        let Some(winners) = board.winners() else { return self.clone() };
        let wins =
            board.sides().map(|side| self.wins(side.index()).saturating_add(winners.contains(side).into()));
        Series { matches: self.matches.saturating_add(1), wins: wins.collect() }
    }
}
