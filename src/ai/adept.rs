//! The adept: it takes its pieces one at a time, and does the best that it can find for each.

use super::Mind;
use super::judge::Judge;
use super::plans::{Plan, Planner, Step};
use super::trial::Trial;
use crate::chance::{Chance, Odds};
use crate::content::SpellId;
use crate::rules::{Cast, Command, Game, Piece, View};
use std::ops::Range;

/// The judge's steps in one slice of thought.
const SLICE: usize = 800;
/// The least gain that is worth the trouble, which keeps rounding from making pieces fidget.
const TRIFLE: f32 = 0.005;

/// What chance adds to the worth of a bluff. It leans to honesty, which won more matches between adepts.
const WHIM: Range<f32> = -2.8..1.2;

pub struct Adept {
    /// The position with no secrets but its own.
    game: Game,
    judge: Judge,
    search: Option<Search>,
}

/// The choice for one piece, under way.
struct Search {
    planner: Planner,
    /// Spells that have no plans yet.
    spells: std::vec::IntoIter<SpellId>,
    plans: std::vec::IntoIter<Plan>,
    /// What it adds to the worth of a bluff this time, so that nobody can work out when it bluffs.
    whim: f32,
    best: Option<(f32, Step)>,
}

impl Adept {
    pub fn new(view: View, mind: &Mind) -> Adept {
        let mut game = view.imagine(|_| false);
        game.suppose_mirkwoods_awake();
        for &at in mind.settled.iter().filter(|&&at| view.actor(at).is_ok()) {
            game.suppose_move(at, at, 0);
        }
        let judge = Judge::new(game.view(view.side), mind.doubts.testing(view.side));
        Adept { game, judge, search: None }
    }

    /// Thinks for one slice, and gives the command if that was enough.
    pub fn advance(&mut self, mind: &mut Mind) -> Option<Command> {
        let until = self.judge.steps + SLICE;
        while self.judge.steps < until {
            let Some(search) = &mut self.search else {
                let Some(piece) = self.next_piece() else { return Some(Command::EndTurn) };
                self.search = Some(self.take_up(piece, mind));
                continue;
            };
            if let Some(plan) = search.plans.next() {
                let mut trial = Trial { judge: &mut self.judge, doubts: &mind.doubts };
                search.try_plan(&mut trial, &self.game, plan);
            } else if let Some(spell) = search.spells.next() {
                search.plans = search.planner.casts(&self.game, &mut self.judge, spell).into_iter();
            } else if let Some((_, step)) = self.search.take().and_then(|search| search.best) {
                if let Some(command) = commit(step, mind) {
                    return Some(command);
                }
                self.game.suppose_move(step.from, step.from, 0);
            }
        }
        None
    }

    /// The wizard goes first, since its spells help the rest. Then those with the best blows, then the foremost.
    fn next_piece(&mut self) -> Option<Piece> {
        let board = self.game.board();
        let ready = board.pieces_of(self.judge.side).filter(|piece| !piece.is_done() && !board.is_over());
        let ranked = ready
            .map(|piece| (if piece.wizard { f32::MAX } else { self.judge.urgency(board, piece) }, piece));
        ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, piece)| *piece)
    }

    fn take_up(&mut self, piece: Piece, mind: &mut Mind) -> Search {
        let planner = Planner::new(&self.game, &mut self.judge, piece);
        Search {
            spells: planner.spells(self.game.view(piece.side)).into_iter(),
            plans: planner.walks_and_blows(self.game.board()).into_iter(),
            whim: WHIM.start + (WHIM.end - WHIM.start) * mind.dice.pick(1000) as f32 / 1000.,
            best: None,
            planner,
        }
    }
}

impl Search {
    fn try_plan(&mut self, trial: &mut Trial, game: &Game, plan: Plan) {
        let (board, step) = (game.board(), plan.steps[0]);
        self.consider(trial.expect(game, &plan.steps) - plan.toll, step);
        if let Some(Command::Cast(cast)) = step.deed {
            let spell = &board.ruleset[cast.spell];
            if spell.calls().is_some() && board.spell_odds(trial.judge.side, spell) < Odds::CERTAIN {
                let bluff = Step { deed: Some(Command::Cast(Cast { illusion: true, ..cast })), ..step };
                self.consider(trial.expect(game, &[bluff]) + self.whim, bluff);
            }
        }
    }

    fn consider(&mut self, worth: f32, step: Step) {
        if self.best.is_none_or(|(best, _)| worth > best + TRIFLE) {
            self.best = Some((worth, step));
        }
    }
}

/// The first command of `step`, with the rest left in `mind`. There is none if the piece stays idle.
fn commit(Step { from, stand, deed }: Step, mind: &mut Mind) -> Option<Command> {
    mind.settled.extend(deed.is_none().then_some(stand.at));
    if stand.at == from {
        return deed;
    }
    mind.intent = deed;
    Some(if stand.by_air {
        Command::Fly { from, to: stand.at }
    } else {
        Command::Move { from, to: stand.at }
    })
}
