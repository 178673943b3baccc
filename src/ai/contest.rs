//! The grandmaster's second look: other plans challenge its best one, and each is [played out](super::playout).
//!
//! A challenger meets the same [worlds](super::world) as the plan that it would replace. It is dropped as soon as it is
//! well behind, and must be ahead after all of them.

use super::evaluator::{Evaluator, SURE_WIN};
use super::formation;
use super::plans::Step;
use super::playout::Playout;
use super::search::TRIFLE;
use super::table::Table;
use super::world::{self, World};
use super::{Bot, Level};
use crate::content::SpellId;
use crate::rules::{Board, Command, Game, Square, combat};

const WORLDS: usize = 7;
/// With this many worlds, half of what they show is chance.
const NOISE: f32 = 2.;
/// A plan must be this near to the best to challenge it, and this near after its first world to go on.
const MARGIN: f32 = 3.;
const LEEWAY: f32 = 0.7;
/// A chance of winning that is this near to none or all leaves too little to gain.
const SETTLED: f32 = 0.04;

pub struct Entry {
    worth: f32,
    steps: Vec<Step>,
    /// What its playout in each world has shown.
    surprises: Vec<f32>,
}

impl Entry {
    pub fn new(worth: f32, steps: Vec<Step>) -> Entry {
        Entry { worth, steps, surprises: Vec::new() }
    }
}

pub struct Contest {
    best: Entry,
    /// The next is last.
    challengers: Vec<Entry>,
    /// Where the pieces stand whose walks have yet to be challenged.
    walkers: Vec<Square>,
    /// How far it goes by what the playouts show.
    trust: f32,
    level: Level,
    bot: Bot,
    worlds: Vec<Table>,
    playout: Option<Playout>,
    work_left: usize,
}

impl Contest {
    fn new(best: Entry, trust: f32, evaluator: &Evaluator, level: &Level, bot: &mut Bot) -> Contest {
        Contest {
            best,
            challengers: Vec::new(),
            walkers: Vec::new(),
            trust,
            level: level.hurried(),
            bot: Bot { dice: bot.dice.fork(), ..bot.clone() },
            worlds: Vec::new(),
            playout: None,
            work_left: (1000. * evaluator.weights.deliberation) as usize,
        }
    }

    /// For a wizard that has `tried` these steps, of which it would take the `best`. Each challenger is another spell, or
    /// has another victim.
    pub fn of_spells(
        board: &Board,
        (best, tried): (Step, &[(f32, Step)]),
        evaluator: &Evaluator,
        level: &Level,
        bot: &mut Bot,
    ) -> Contest {
        let sort = |step: Step| -> (Option<(SpellId, bool)>, Option<Square>) {
            let spell = if let Some(Command::Cast(cast)) = step.deed {
                Some((cast.spell, cast.illusion))
            } else {
                None
            };
            (
                spell,
                step.deed
                    .and_then(Command::target)
                    .filter(|&at| at != step.from && board.piece_at(at).is_some()),
            )
        };

        let worth = tried.iter().map(|&(worth, _)| worth).fold(f32::MIN, f32::max);
        let others = pick(board, evaluator, (worth, best), tried, |_, one, other| sort(one) == sort(other));
        Contest {
            challengers: others
                .into_iter()
                .rev()
                .map(|(worth, step)| Entry::new(worth, vec![step]))
                .collect(),
            ..Contest::new(
                Entry::new(worth, vec![best]),
                evaluator.weights.spell_foresight,
                evaluator,
                level,
                bot,
            )
        }
    }

    /// For the walks that are to end a turn. Each challenger changes one of them.
    pub fn of_walks(best: Entry, evaluator: &Evaluator, level: &Level, bot: &mut Bot) -> Contest {
        let walkers = best.steps.iter().map(|step| step.from).collect();
        Contest { walkers, ..Contest::new(best, evaluator.weights.walk_foresight, evaluator, level, bot) }
    }

    /// Does a small part of the work. At the end, gives the steps that have won.
    pub fn advance(&mut self, game: &Game, evaluator: &mut Evaluator) -> Option<Vec<Step>> {
        let Some(challenger) = self.challengers.last_mut() else {
            let Some(walker) = self.next_walker(game.board()) else { return Some(self.best.steps.clone()) };
            self.challenge_walk(game, evaluator, walker);
            return None;
        };
        let is_bests_turn = self.best.surprises.len() <= challenger.surprises.len();
        let entry = if is_bests_turn { &mut self.best } else { challenger };
        let Some(playout) = &mut self.playout else {
            let world = World { number: entry.surprises.len(), of: WORLDS };
            if world.number == self.worlds.len() {
                self.worlds.push(lay_table(game, world, evaluator, &mut self.bot));
            }
            let playout = Playout::new(self.worlds[world.number].clone(), world, evaluator, &entry.steps);
            let is_settled =
                is_bests_turn && world.number == 0 && playout.hope.min(1. - playout.hope) < SETTLED;
            self.playout = Some(playout);
            return (is_settled || self.work_left == 0).then(|| self.best.steps.clone());
        };
        let mut work = 0;
        let surprise = playout.advance(&self.level, &mut work);
        evaluator.work.add(work);
        self.work_left = self.work_left.saturating_sub(work);
        entry.surprises.push(surprise?);
        self.playout = None;
        if !is_bests_turn {
            self.rule_on_challenger();
        }
        None
    }

    fn rule_on_challenger(&mut self) {
        let Some(challenger) = self.challengers.pop() else { return };
        let played = challenger.surprises.len();
        let gain: f32 =
            challenger.surprises.iter().zip(&self.best.surprises).map(|(its, best)| its - best).sum();
        let lead =
            challenger.worth - self.best.worth + self.trust * SURE_WIN * gain / (played as f32 + NOISE);
        if played == WORLDS && lead > TRIFLE {
            self.best = challenger;
        } else if played < WORLDS && lead > -LEEWAY * (WORLDS - played) as f32 / (WORLDS - 1) as f32 {
            self.challengers.push(challenger);
        }
    }

    /// The one that is to end up nearest to an enemy, since there may not be time for them all.
    fn next_walker(&mut self, board: &Board) -> Option<Square> {
        let steps = self.best.steps.iter().filter(|step| self.walkers.contains(&step.from));
        let clearance = |step: &&Step| crate::rules::space::clearance(board, board.active(), step.stand.at);
        let next = steps.min_by_key(clearance)?.from;
        self.walkers.retain(|&walker| walker != next);
        Some(next)
    }

    fn challenge_walk(&mut self, game: &Game, evaluator: &mut Evaluator, walker: Square) {
        let (board, Entry { worth, steps, .. }) = (game.board(), &self.best);
        let Some(changes) = formation::Changes::of(game, evaluator, steps, walker) else { return };
        // Squares that are side by side differ too little.
        let is_like = |count, one: Step, other: Step| {
            count > 1 && board.steps(one.stand.at, other.stand.at) <= 1 || one.stand.at == other.stand.at
        };
        let others = pick(board, evaluator, (*worth, changes.old), &changes.tried, is_like);
        let entry = |(worth, step)| Some(Entry::new(worth, changes.with(step)?));
        self.challengers = others.into_iter().rev().filter_map(entry).collect();
    }
}

/// The best few of `tried` besides `best`. None `is_like` an earlier one, given how many of those there are.
fn pick(
    board: &Board,
    evaluator: &Evaluator,
    best: (f32, Step),
    tried: &[(f32, Step)],
    is_like: impl Fn(usize, Step, Step) -> bool,
) -> Vec<(f32, Step)> {
    // A small risk comes up in none of the worlds, and would seem to be none.
    let is_safe = |step: Step| {
        board
            .piece_at(step.from)
            .is_some_and(|piece| combat::hazards(board, &piece.placed(step.stand.at, 0)).next().is_none())
    };
    let mut picked = vec![best];
    while picked.len() as f32 <= evaluator.weights.challengers {
        let is_new = |step: Step| picked.iter().all(|&(_, other)| !is_like(picked.len(), step, other));
        let fit =
            tried.iter().filter(|&&(worth, step)| worth > best.0 - MARGIN && is_new(step) && is_safe(step));
        let Some(&next) = fit.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        picked.push(next);
    }
    picked.split_off(1)
}

/// Everyone has seen what `bot` has, so they all think as it does.
fn lay_table(game: &Game, world: World, evaluator: &mut Evaluator, bot: &mut Bot) -> Table {
    let mut game = world.with_illusions(game, evaluator);
    world::deal_hands(&mut game, evaluator, &mut bot.dice);
    let bots = game.board().sides().map(|_| Bot { dice: bot.dice.fork(), ..bot.clone() }).collect();
    Table { game, bots }
}
