//! One star for a win, and one for each optional objective that the player met.

use crate::content::{Mission, Objective, Story, Verdict};
use crate::rules::{Board, SideId, objectives};

/// The objectives that each earn a star.
pub fn starred(story: &Story) -> impl Iterator<Item = &Objective> {
    story
        .objectives
        .iter()
        .filter(|objective| objective.optional && objectives::side(objective) == SideId::FIRST)
}

pub fn most_stars(mission: &Mission) -> u8 {
    1 + starred(&mission.scenario.position.story).count() as u8
}

/// The player has lost as soon as its side is out, though others may fight on.
pub fn is_decided(board: &Board) -> bool {
    board.is_over() || board.side(SideId::FIRST).out
}

/// There are none unless the player has won.
pub fn stars_won(board: &Board) -> u8 {
    if board.side(SideId::FIRST).out
        || !board.winners().is_some_and(|winners| winners.contains(SideId::FIRST))
    {
        return 0;
    }
    let optional = starred(board.story());
    1 + optional.filter(|objective| objectives::result(board, objective) == Some(Verdict::Met)).count() as u8
}
