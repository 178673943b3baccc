//! The search: it takes the pieces one at a time, and does the best that it can find for each.

use super::judge::Judge;
use super::level::{Bluffs, Level};
use super::plans::{Plan, Planner, Step};
use super::reply::Rehearsal;
use super::script::is_safe;
use super::trial::Trial;
use super::{Mind, horde};
use crate::chance::Odds;
use crate::content::{SpellId, Trait};
use crate::rules::{Cast, Command, Game, Piece, View};

/// The judge's steps in one slice of thought.
const SLICE: usize = 800;
/// The least gain that is worth the trouble, which keeps rounding from making pieces fidget.
pub const TRIFLE: f32 = 0.005;
/// The most that chance adds to the worth of a bluff, or takes from it.
const WHIM: f32 = 2.;

pub struct Thinker {
    /// The position with no secrets but its own.
    game: Game,
    judge: Judge,
    bluffs: Bluffs,
    search: Option<Search>,
    rehearsal: Option<Rehearsal>,
}

/// The choice for one piece, under way.
struct Search {
    planner: Planner,
    /// Spells that have no plans yet.
    spells: std::vec::IntoIter<SpellId>,
    plans: std::vec::IntoIter<Plan>,
    /// What it adds to the worth of a bluff this time, so that nobody can work out when it bluffs.
    daring: f32,
    tried: Vec<(f32, Step)>,
}

impl Thinker {
    pub fn new(view: View, level: Level, mind: &Mind) -> Thinker {
        let mut game = view.imagine(|_| false);
        game.suppose_mirkwoods_awake();
        for &at in mind.settled.iter().filter(|&&at| view.actor(at).is_ok()) {
            game.suppose_move(at, at, 0);
        }
        let judge = Judge::new(game.view(view.side), level.weights(view.board), mind);
        Thinker { game, judge, bluffs: level.bluffs, search: None, rehearsal: None }
    }

    /// Thinks for one slice, and gives the command if that was enough.
    pub fn advance(&mut self, mind: &mut Mind) -> Option<Command> {
        let until = self.judge.steps + SLICE;
        while self.judge.steps < until {
            if let Some(rehearsal) = &mut self.rehearsal {
                let Some(step) = rehearsal.advance(&self.game, &mut self.judge) else { continue };
                self.rehearsal = None;
                if let Some(piece) = self.goes_before(step) {
                    self.search = Some(self.take_up(piece, mind));
                } else if let Some(command) = mind.commit(step) {
                    return Some(command);
                } else {
                    self.game.suppose_move(step.from, step.from, 0);
                }
            } else if self.search.is_some() {
                self.search_on(mind);
            } else {
                let Some(piece) = self.next_piece() else {
                    let view = self.game.view(self.judge.side);
                    return Some(if view.board.side(view.side).horde {
                        horde::command(view, mind)
                    } else {
                        Command::EndTurn
                    });
                };
                self.search = Some(self.take_up(piece, mind));
            }
        }
        None
    }

    fn search_on(&mut self, mind: &mut Mind) {
        let Some(search) = &mut self.search else { return };
        let oversight = self.judge.weights.oversight;
        let mut notices = || oversight == 0. || mind.whim() >= oversight;
        if let Some(plan) = search.plans.next() {
            if search.tried.is_empty() || notices() {
                search.try_plan(&mut Trial { judge: &mut self.judge }, &self.game, plan);
            }
        } else if let Some(spell) = search.spells.next() {
            if notices() {
                search.plans = search.planner.casts(&self.game, &mut self.judge, spell).into_iter();
            }
        } else {
            self.rehearsal =
                self.search.take().map(|search| Rehearsal::new(search.tried, &self.judge.weights));
        }
    }

    /// The wizard goes first, since its spells help the rest, unless it needs them to clear it a way to safety.
    fn next_piece(&mut self) -> Option<Piece> {
        let board = Some(self.game.board()).filter(|board| !board.is_over())?;
        let wizard = board.wizard(self.judge.side).filter(|wizard| !wizard.is_done()).copied();
        let is_free =
            |wizard: &Piece| board.reach(wizard).stops().iter().any(|stop| is_safe(board, wizard, stop.at));
        wizard.filter(is_free).or_else(|| self.most_urgent().map(|(_, piece)| piece)).or(wizard)
    }

    /// Of the creatures that can act, the one with the best blow, or else the foremost. A horde takes thought
    /// only for its casters.
    fn most_urgent(&mut self) -> Option<(f32, Piece)> {
        let board = self.game.board();
        let thinks =
            |piece: &Piece| !board.side(piece.side).horde || (piece.magical && !piece.has(Trait::Timid));
        let ready = board
            .pieces_of(self.judge.side)
            .filter(|piece| !piece.is_done() && !piece.wizard && thinks(piece));
        ready.map(|piece| (self.judge.urgency(board, piece), *piece)).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// A Call helps nobody this turn, so the wizard can see first how a creature's blow falls.
    fn goes_before(&mut self, step: Step) -> Option<Piece> {
        let (board, waits_for) = (self.game.board(), self.judge.weights.call_waits_for);
        let calls =
            matches!(step.deed, Some(Command::Cast(cast)) if board.ruleset[cast.spell].calls().is_some());
        board.piece_at(step.from).filter(|piece| piece.wizard && calls && waits_for > 0.)?;
        self.most_urgent().filter(|&(urgency, _)| urgency >= waits_for).map(|(_, piece)| piece)
    }

    fn take_up(&mut self, piece: Piece, mind: &mut Mind) -> Search {
        let planner = Planner::new(&self.game, &mut self.judge, piece);
        Search {
            spells: planner.spells(self.game.view(piece.side)).into_iter(),
            plans: planner.walks_and_blows(self.game.board()).into_iter(),
            daring: match self.bluffs {
                Bluffs::Mixed => WHIM * (2. * mind.whim() - 1.) - self.judge.weights.cost_of_bluff,
                Bluffs::Always => f32::INFINITY,
                Bluffs::Never => f32::NEG_INFINITY,
            },
            tried: Vec::new(),
            planner,
        }
    }
}

impl Search {
    fn try_plan(&mut self, trial: &mut Trial, game: &Game, plan: Plan) {
        let (board, step) = (game.board(), plan.steps[0]);
        let mut best = (trial.expect(game, &plan.steps) - plan.toll, step);
        if let Some(Command::Cast(cast)) = step.deed {
            let spell = &board.ruleset[cast.spell];
            if spell.calls().is_some() && board.spell_odds(&self.planner.piece, spell) < Odds::CERTAIN {
                let bluff = Step { deed: Some(Command::Cast(Cast { illusion: true, ..cast })), ..step };
                let worth = trial.expect(game, &[bluff]);
                if worth + self.daring > best.0 + TRIFLE {
                    best = (if self.daring.is_finite() { worth + self.daring } else { worth }, bluff);
                }
            }
        }
        self.tried.push(best);
    }
}
