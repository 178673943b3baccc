//! What a story's objectives add to the worth of pieces and of squares, for the side that has them and for its enemies.

use super::path_cache::PathCache;
use super::weights::Weights;
use crate::content::{Objective, Task, Verdict};
use crate::rules::{Board, Piece, SideId, Square, objectives};

/// What hangs on an objective: about a wizard's life if the match does, and otherwise a strong creature's.
const REQUIRED: f32 = 50.;
const OPTIONAL: f32 = 12.;
/// For a match that the story ends, which leaves the losers on the board.
const DECIDED: f32 = 100.;
/// The share of a hold's worth that each piece on its squares has.
const GARRISON: f32 = 0.2;

/// What `objective` is worth to `me`, to win or to foil. Nobody goes out of their way to spoil another's extra.
fn worth(board: &Board, me: SideId, objective: &Objective) -> f32 {
    match objective.optional {
        false => REQUIRED,
        true if board.friendly(objectives::side(objective), me) => OPTIONAL,
        true => 0.,
    }
}

/// What is lost with `piece` besides the piece itself.
pub fn stake(board: &Board, me: SideId, piece: &Piece) -> f32 {
    let share = |objective: &Objective| {
        let wards = objectives::wards(board, objective);
        let to_lose = wards + 1 - objective.count.map_or(1, usize::from).min(wards);
        worth(board, me, objective) / to_lose.max(1) as f32
    };
    let named = objectives::open(board).filter(|objective| objective.tag.is_some() && !piece.wizard);
    named.filter(|objective| objectives::concerns(board, objective, piece)).map(share).sum()
}

/// Whether `hunter` should go for `piece` as it would for a wizard.
pub fn is_marked(board: &Board, hunter: SideId, piece: &Piece) -> bool {
    board.tag(piece).is_some() && stake(board, hunter, piece) > 0.
}

/// The objectives that draw `piece` to their squares: its own to reach, and anybody's to hold.
pub fn drawing<'a>(board: &'a Board, piece: &'a Piece) -> impl Iterator<Item = &'a Objective> {
    objectives::open(board).filter(move |objective| {
        let is_contested =
            objective.goal == Task::Hold && !board.friendly(objectives::side(objective), piece.side);
        objective.at.is_some()
            && worth(board, piece.side, objective) > 0.
            && (is_contested || objectives::concerns(board, objective, piece))
    })
}

/// Whether `piece` would be meeting or foiling an objective if it stood on `at`.
pub fn is_post(board: &Board, piece: &Piece, at: Square) -> bool {
    drawing(board, piece).any(|objective| objectives::covers(board, objective, at))
}

/// Whether the objective asks for `piece` on its squares, and not just for any friend.
fn is_runner(board: &Board, objective: &Objective, piece: &Piece) -> bool {
    (objective.goal == Task::Reach || objective.tag.is_some())
        && objectives::concerns(board, objective, piece)
}

/// About how many moves `piece` is from the nearest of the objective's squares.
pub fn distance(paths: &mut PathCache, board: &Board, piece: &Piece, objective: &Objective) -> f32 {
    if objectives::covers(board, objective, piece.at) {
        return 0.;
    }
    // Roads lead to enemies, so the square stands in as one.
    let mut mark = piece.placed(objective.at.map_or(piece.at, Square::from), 0);
    mark.side = board.sides().find(|&side| !board.friendly(side, piece.side)).unwrap_or(piece.side);
    (paths.distance(board, piece, &mark) - f32::from(objective.radius)).max(1.)
}

/// What `piece` is worth for how near it is to where it is wanted.
pub fn promise(paths: &mut PathCache, board: &Board, me: SideId, piece: &Piece) -> f32 {
    let promise = |objective: &Objective| {
        let turns = distance(paths, board, piece, objective) / f32::from(piece.stats.moves.max(1));
        worth(board, me, objective)
            * match objective.goal {
                Task::Hold if is_runner(board, objective, piece) => nearness(turns),
                Task::Hold if turns == 0. => GARRISON,
                Task::Hold => GARRISON / (1.5 + turns / 2.),
                _ => nearness(turns) * punctuality(board, objective, turns),
            }
    };
    drawing(board, piece).map(promise).sum()
}

/// From 1 down: what is left of a goal that is so many turns away. Each turn counts, however far off it is.
fn nearness(turns: f32) -> f32 {
    1. / (1. + turns / 8.)
}

/// From 1 down: how likely a piece is to be in time, if it needs so many turns.
fn punctuality(board: &Board, objective: &Objective, turns: f32) -> f32 {
    let spare = |last: u32| last as f32 - board.round() as f32 - turns;
    objective.rounds.map_or(1., |last| (0.6 + spare(last) / 8.).clamp(0.1, 1.))
}

/// What has been won or lost so far is worth to `me`.
pub fn progress(board: &Board, me: SideId) -> f32 {
    let result = |objective: &Objective| {
        let is_ours = board.friendly(objectives::side(objective), me);
        let share = match objective.result {
            Some(Verdict::Met) => 1.,
            Some(Verdict::Failed) => -1.,
            None if objective.goal == Task::Hold && objectives::is_held(board, objective) => {
                (objective.held + 1) as f32 / objective.rounds.unwrap_or(1) as f32
            }
            None => 0.,
        };
        // Meeting it takes away the promise of the piece that has arrived, so it must be worth more than that.
        1.5 * worth(board, me, objective) * if is_ours { share } else { -share }
    };
    let ending = board.winners().filter(|_| !board.story().objectives.is_empty());
    let ending = ending.map_or(0., |winners| if winners.contains(me) { DECIDED } else { -DECIDED });
    board.story().objectives.iter().map(result).sum::<f32>() + ending
}

/// A side that wins by waiting plays safe, and one that time is against presses on.
pub fn paced(weights: Weights, board: &Board, me: SideId) -> Weights {
    let urge = |objective: &Objective| match (objective.goal, board.friendly(objectives::side(objective), me))
    {
        (Task::Survive, true) => Some(0.4),
        (Task::Survive, false) => Some(2.),
        (Task::Defeat | Task::Reach, is_ours) => objective.rounds.map(|_| if is_ours { 2. } else { 0.6 }),
        _ => None,
    };
    let urge = objectives::open(board).filter(|objective| !objective.optional).find_map(urge).unwrap_or(1.);
    // A wizard that is wanted somewhere cannot sit in the first shelter that it finds.
    let is_wanted = |wizard: &Piece| {
        drawing(board, wizard).any(|objective| !objective.optional && is_runner(board, objective, wizard))
    };
    let reticence = if board.wizard(me).is_some_and(is_wanted) { 0.2 } else { 1. };
    Weights {
        wizard_exposure: weights.wizard_exposure * reticence,
        enemy_siege: weights.enemy_siege * reticence,
        own_siege: weights.own_siege * urge,
        caution: weights.caution / urge.sqrt(),
        wizard_caution: weights.wizard_caution / urge.min(1.),
        ..weights
    }
}
