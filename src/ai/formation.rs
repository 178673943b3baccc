//! The walks of a whole turn, chosen together: a plan for all the pieces is changed one piece at a time, for as long as
//! that makes it better. It finds moves that are good only in company, and the order in which they can be made.

use super::evaluator::Evaluator;
use super::piece_values::rank;
use super::plans::{Planner, Step};
use super::script::Script;
use super::search::TRIFLE;
use crate::rules::{Game, check};

/// A walk for each piece, in the order in which they are made.
#[derive(Clone)]
struct Walks {
    steps: Vec<Step>,
    worth: f32,
}

pub struct Formation {
    /// Plans that have yet to be worked on. One alone would end up much as it began.
    starts: Vec<Vec<Step>>,
    current: Walks,
    best: Walks,
    /// How many changes have been tried on the current plan, and how many since one made it better.
    tried: usize,
    fruitless: usize,
    /// The order in which the pieces have their walks changed.
    pieces: Vec<Step>,
}

impl Formation {
    /// `steps` has what each piece would do if it were the next to move.
    pub fn new(game: &Game, evaluator: &mut Evaluator, steps: Vec<Step>) -> Formation {
        let (board, mut starts) = (game.board(), Vec::new());
        let pieces = || steps.iter().filter_map(|step| board.piece_at(step.from));
        if steps.len() > 1 {
            starts.push(pieces().map(Step::stay).collect());
            let mut ahead = game.clone();
            let advance = pieces().map(|piece| {
                let at = if piece.wizard {
                    piece.at
                } else {
                    Script::Guarded.march(ahead.board(), &mut evaluator.paths, piece).stand.at
                };
                // The script knows nothing of what traps on the way may cost.
                let step = Planner::new(&ahead, evaluator, *piece).walk_to(at);
                step.suppose_walk(&mut ahead);
                step
            });
            starts.push(advance.collect());
        }
        let current = Walks::of(game, evaluator, steps.clone());
        Formation { starts, best: current.clone(), current, tried: 0, fruitless: 0, pieces: steps }
    }

    /// Tries one change. When there are no more to try, gives the best walks.
    pub fn advance(&mut self, game: &Game, evaluator: &mut Evaluator) -> Option<Vec<Step>> {
        let count = self.pieces.len();
        if self.fruitless < count && (self.tried as f32) < evaluator.weights.rehearsals * count as f32 {
            let from = self.pieces[self.tried % count].from;
            (self.tried, self.fruitless) = (self.tried + 1, self.fruitless + 1);
            let index = self.current.steps.iter().position(|step| step.from == from)?;
            if let Some(better) = self.current.bettered(game, evaluator, index) {
                (self.current, self.fruitless) = (better, 1);
            }
            return None;
        }
        if self.current.worth > self.best.worth + TRIFLE {
            self.best = self.current.clone();
        }
        let Some(start) = self.starts.pop() else { return Some(self.best.steps.clone()) };
        (self.current, self.tried, self.fruitless) = (Walks::of(game, evaluator, start), 0, 0);
        None
    }
}

impl Walks {
    /// A piece whose way the others have blocked stays where it is.
    fn of(game: &Game, evaluator: &mut Evaluator, mut steps: Vec<Step>) -> Walks {
        let mut game = game.clone();
        for step in &mut steps {
            if !can_take(&game, *step) {
                *step = game.board().piece_at(step.from).map_or(*step, Step::stay);
            }
            step.suppose_walk(&mut game);
        }
        Walks { worth: evaluator.position(game.view(evaluator.side), &[]) - tolls(&steps), steps }
    }

    /// The same with the best walk for the piece at `index`, if that is better. It goes last if the others can spare
    /// its square until then, since they will have made room.
    fn bettered(&self, game: &Game, evaluator: &mut Evaluator, index: usize) -> Option<Walks> {
        let mut others = self.steps.clone();
        let old = others.remove(index);
        let piece = *game.board().piece_at(old.from)?;
        let last = after(game, &others).map(|before| (others.len(), before));
        let (place, before) = last.or_else(|| Some((index, after(game, &others[..index])?)))?;
        let (mut end, mut at) = (game.clone(), old.stand.at);
        self.steps.iter().for_each(|step| step.suppose_walk(&mut end));
        let mut tried = Vec::new();
        for step in Planner::new(&before, evaluator, piece).walks(before.board()) {
            if !end.board().tiles()[step.stand.at].is_occupied() && step.stand.at != old.stand.at {
                end.suppose_move(std::mem::replace(&mut at, step.stand.at), step.stand.at, 0);
                tried.push((
                    evaluator.position(end.view(piece.side), &[]) - tolls(&others) - step.stand.toll,
                    step,
                ));
            }
        }
        tried.retain(|&(worth, _)| worth > self.worth + TRIFLE);
        // The last sort counts most. A sort by a tuple would add its own code to a browser's download.
        tried.sort_by_cached_key(|(_, step)| i64::from(u16::from_be_bytes(step.stand.at.entry())));
        tried.sort_by_cached_key(|&(worth, _)| -rank(worth));
        let plan =
            |(worth, step)| Walks { steps: [&others[..place], &[step], &others[place..]].concat(), worth };
        tried.into_iter().map(plan).find(|walks| after(&before, &walks.steps[place..]).is_some())
    }
}

fn tolls(steps: &[Step]) -> f32 {
    steps.iter().map(|step| step.stand.toll).sum()
}

fn can_take(game: &Game, step: Step) -> bool {
    step.walk().is_none_or(|walk| check::command(game.active_view(), walk).is_ok())
        && (step.walk().is_none() || !game.board().tiles()[step.stand.at].is_occupied())
}

/// `game` after `steps`, if they can all be taken.
fn after(game: &Game, steps: &[Step]) -> Option<Game> {
    let mut game = game.clone();
    for &step in steps {
        can_take(&game, step).then(|| step.suppose_walk(&mut game))?;
    }
    Some(game)
}
