//! How far each side has come with what the story asks of it.

use super::resolve::Resolver;
use super::{ending, script};
use crate::content::{Objective, Task, Verdict};
use crate::rules::{Board, Event, Piece, SideId, Sides, Square};

pub fn side(objective: &Objective) -> SideId {
    SideId(objective.side)
}

/// Those that can still be met or failed.
pub fn open(board: &Board) -> impl Iterator<Item = &Objective> {
    board
        .story()
        .objectives
        .iter()
        .filter(|objective| objective.result.is_none() && !board.side(side(objective)).out)
}

/// How it has turned out, if it has. The end of the match settles all that were open.
pub fn result(board: &Board, objective: &Objective) -> Option<Verdict> {
    let has_won = board.winners().map(|winners| winners.contains(side(objective)));
    let goes_with_a_win = !objective.optional || matches!(objective.goal, Task::Protect | Task::Survive);
    objective
        .result
        .or(has_won.map(|has_won| if has_won && goes_with_a_win { Verdict::Met } else { Verdict::Failed }))
}

/// Whether `at` is one of the squares to reach or to hold.
pub fn covers(board: &Board, objective: &Objective, at: Square) -> bool {
    objective.at.is_some_and(|middle| board.steps(middle.into(), at) <= objective.radius.into())
}

/// Whether `piece` is one of those that must be defeated, brought somewhere or protected, or that can hold.
pub fn concerns(board: &Board, objective: &Objective, piece: &Piece) -> bool {
    let is_friend = board.friendly(piece.side, side(objective));
    match (objective.goal, &objective.tag) {
        (goal, Some(tag)) => board.tag(piece) == Some(tag) && is_friend == (goal != Task::Defeat),
        (Task::Reach, None) => piece.wizard && piece.side == side(objective),
        (goal, None) => goal == Task::Hold && is_friend,
    }
}

/// How many pieces with its tag it is about, with those that the script has yet to bring.
pub fn wards(board: &Board, objective: &Objective) -> usize {
    let Some(tag) = &objective.tag else { return 0 };
    let is_right_side = |other| board.friendly(other, side(objective)) == (objective.goal != Task::Defeat);
    let coming = script::unplaced(board).filter(|&(side, other)| other == Some(tag) && is_right_side(side));
    board.tagged(tag).filter(|piece| is_right_side(piece.side)).count() + coming.count()
}

fn is_there(board: &Board, objective: &Objective) -> bool {
    let pieces = board.pieces().iter().flat_map(|piece| [Some(piece), board.mount_at(piece.at)]).flatten();
    { pieces }.any(|piece| covers(board, objective, piece.at) && concerns(board, objective, piece))
}

/// Whether the round would count towards a hold, if it ended now.
pub fn is_held(board: &Board, objective: &Objective) -> bool {
    is_there(board, objective)
        && !board.enemies_of(side(objective)).any(|enemy| covers(board, objective, enemy.at))
}

fn verdict_now(board: &Board, objective: &Objective) -> Option<Verdict> {
    let is_tagged = objective.tag.is_some();
    let no_enemies = || {
        board.sides().all(|other| board.friendly(other, side(objective)) || ending::has_fallen(board, other))
    };
    match objective.goal {
        _ if ending::has_fallen(board, side(objective)) => Some(Verdict::Failed),
        Task::Defeat if is_tagged => (wards(board, objective) == 0).then_some(Verdict::Met),
        Task::Defeat => no_enemies().then_some(Verdict::Met),
        Task::Reach if is_there(board, objective) => Some(Verdict::Met),
        Task::Reach | Task::Hold => (is_tagged && wards(board, objective) == 0).then_some(Verdict::Failed),
        Task::Protect => {
            (wards(board, objective) < objective.count.unwrap_or(1).into()).then_some(Verdict::Failed)
        }
        Task::Survive => None,
    }
}

/// Tells of each open objective that `progress` changes, by the rounds that it has been held and its result.
fn update(resolver: &mut Resolver, progress: impl Fn(&Board, &Objective) -> (u32, Option<Verdict>)) {
    for index in 0..resolver.board().story().objectives.len() {
        let objective = &resolver.board().story().objectives[index];
        if objective.result.is_none() {
            let (held, result) = progress(resolver.board(), objective);
            if held != objective.held || result.is_some() {
                resolver.emit(Event::Objective { index: index as u8, held, result });
            }
        }
    }
}

pub(super) fn judge(resolver: &mut Resolver) {
    update(resolver, |board, objective| (objective.held, verdict_now(board, objective)));
}

pub(super) fn end_round(resolver: &mut Resolver) {
    update(resolver, |board, objective| {
        let is_due = |count| objective.rounds.is_some_and(|rounds| count >= rounds);

        match objective.goal {
            Task::Hold if is_held(board, objective) => {
                (objective.held + 1, is_due(objective.held + 1).then_some(Verdict::Met))
            }
            Task::Hold | Task::Protect => (0, None),
            Task::Survive => (0, is_due(board.round()).then_some(Verdict::Met)),
            Task::Defeat | Task::Reach => (0, is_due(board.round()).then_some(Verdict::Failed)),
        }
    });
}

fn required(board: &Board) -> impl Iterator<Item = &Objective> + Clone {
    board.story().objectives.iter().filter(|objective| !objective.optional)
}

/// The sides that have failed at something that they must do, and their allies.
pub(super) fn losers(board: &Board) -> Sides {
    let failed = required(board).filter(|objective| objective.result == Some(Verdict::Failed));
    failed.flat_map(|objective| ending::team(board, side(objective)).iter()).collect()
}

/// The team of the first side that has done all that it must. Protecting alone wins nothing.
pub(super) fn winners(board: &Board) -> Option<Sides> {
    let has_won = |&candidate: &SideId| {
        let mut own = required(board)
            .filter(|objective| side(objective) == candidate && objective.goal != Task::Protect);
        own.clone().next().is_some() && own.all(|objective| objective.result == Some(Verdict::Met))
    };
    let in_the_match = board.sides().filter(|&side| !board.side(side).out && !losers(board).contains(side));
    { in_the_match }.find(has_won).map(|side| ending::team(board, side))
}
