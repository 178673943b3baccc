//! The search: it takes the pieces one at a time, and does the best that it can find for each.

use super::bluffs::Bluffs;
use super::crowd::{self, Crowd};
use super::evaluator::{Evaluator, SURE_WIN};
use super::formation::Formation;
use super::level::Level;
use super::outcomes::{Expectation, Fizzle};
use super::plans::{Plan, Planner, Step};
use super::rollouts::Rollouts;
use super::script::is_safe;
use super::weights::Weights;
use super::{Bot, horde};
use crate::content::{SpellId, Trait};
use crate::rules::{Board, Cast, Command, Game, Piece, View, check, movement};

/// The least gain that is worth the trouble, which keeps rounding from making pieces fidget.
pub const TRIFLE: f32 = 0.005;

pub struct TurnSearch {
    /// The position with no secrets but its own.
    pub game: Game,
    crowd: Option<Crowd>,
    level: Level,
    pub evaluator: Evaluator,
    search: Option<PieceSearch>,
    rollouts: Option<Rollouts>,
    /// The best step for the piece in hand, before any second look.
    best: Option<Step>,
    /// What the pieces that would only walk would do. They wait until the rest have acted, and then go together.
    walkers: Vec<Step>,
    formation: Option<Formation>,
}

/// What a search comes to.
pub enum Decision {
    /// The step, and the one that it would have taken but for curiosity.
    Take(Step, Step),
    /// The pieces that are left take these steps, in order.
    Walk(Vec<Step>),
    /// No piece is left to think about.
    Finish,
}

/// The choice for one piece, under way.
struct PieceSearch {
    planner: Planner,
    /// Spells that have no plans yet.
    spells: std::vec::IntoIter<SpellId>,
    plans: std::vec::IntoIter<Plan>,
    /// What it adds to the worth of a bluff this time, so that nobody can work out when it bluffs.
    daring: f32,
    bluffs: Bluffs,
    tried: Vec<(f32, Step)>,
    /// Where the casts of the spell in hand begin among those.
    first_cast: usize,
    fizzle: Option<Fizzle>,
}

impl TurnSearch {
    pub fn new(view: View, level: &Level, bot: &Bot) -> TurnSearch {
        let mut game = TurnSearch::imagine(view, bot);
        let crowd = Crowd::thin(&mut game, view.side, |piece| !piece.is_done() && thinks(view.board, piece));
        let evaluator = Evaluator::new(game.view(view.side), level, bot);
        TurnSearch {
            game,
            crowd,
            level: level.clone(),
            evaluator,
            search: None,
            rollouts: None,
            best: None,
            walkers: Vec::new(),
            formation: None,
        }
    }

    /// The position as `bot` thinks of it.
    pub fn imagine(view: View, bot: &Bot) -> Game {
        let mut game = view.imagine(|_| false);
        game.suppose_mirkwoods_awake();
        for &at in bot.settled.iter().filter(|&&at| check::actor(view, at).is_ok()) {
            game.suppose_move(at, at, 0);
        }
        game
    }

    /// Goes on with the eyes of another `level`, and the paths that have been found.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn judge_as(&mut self, level: &Level, bot: &Bot) {
        let mut evaluator = Evaluator::new(self.game.view(self.evaluator.side), level, bot);
        std::mem::swap(&mut evaluator.paths, &mut self.evaluator.paths);
        self.evaluator = evaluator;
    }

    /// The side's chance of winning after `steps`, by its network alone. It is below 0 for steps that it would never take.
    pub fn chance_after(&mut self, steps: &[Step]) -> f32 {
        self.evaluator.judgement = 1.;
        self.evaluator.weights = Weights { haste: 0., prudence: 0., ..self.evaluator.weights };
        Expectation::new(&mut self.evaluator).expect(&self.game, steps) / SURE_WIN
    }

    /// Thinks for one slice, and gives the command if that was enough.
    pub fn advance(&mut self, bot: &mut Bot) -> Option<Command> {
        self.evaluator.work.begin_slice();
        while self.evaluator.work.has_time() {
            match self.go_on(bot) {
                Some(Decision::Take(step, _)) => match bot.commit(step) {
                    Some(command) => return Some(command),
                    None => match self.crowd.take() {
                        // The next piece has other neighbours.
                        Some(crowd) => {
                            *self = TurnSearch::new(crowd.whole.active_view(), &self.level, bot);
                            return crowd::has_done_enough(
                                crowd.whole.board(),
                                crowd.piece.side,
                                bot.settled.len(),
                            )
                            .then_some(Command::EndTurn);
                        }
                        None => self.game.suppose_move(step.from, step.from, 0),
                    },
                },
                Some(Decision::Walk(steps)) => {
                    return Some(
                        bot.commit_all(self.game.view(self.evaluator.side), &steps)
                            .unwrap_or(Command::EndTurn),
                    );
                }
                Some(Decision::Finish) => {
                    let view = self.game.view(self.evaluator.side);
                    return Some(if view.board.side(view.side).horde {
                        horde::command(view, bot)
                    } else {
                        Command::EndTurn
                    });
                }
                None => {}
            }
        }
        None
    }

    /// Does the next small part of the work.
    pub fn go_on(&mut self, bot: &mut Bot) -> Option<Decision> {
        if let Some(formation) = &mut self.formation {
            return formation.advance(&self.game, &mut self.evaluator).map(Decision::Walk);
        } else if let Some(rollouts) = &mut self.rollouts {
            let step = rollouts.advance(&self.game, &mut self.evaluator)?;
            self.rollouts = None;
            if step.deed.is_none() && self.evaluator.weights.rehearsals > 0. && self.crowd.is_none() {
                self.walkers.push(step);
                return None;
            }
            let Some(piece) = self.goes_before(step) else {
                return Some(Decision::Take(step, self.best.unwrap_or(step)));
            };
            self.take_up(piece, bot);
        } else if self.search.is_some() {
            self.search_on(bot);
        } else if let Some(piece) = self.next_piece() {
            self.take_up(piece, bot);
        } else if self.walkers.is_empty() {
            return Some(Decision::Finish);
        } else {
            self.evaluator.turn_to(false);
            self.formation = Some(Formation::new(&self.game, &mut self.evaluator, self.walkers.clone()));
        }
        None
    }

    fn search_on(&mut self, bot: &mut Bot) {
        let Some(search) = &mut self.search else { return };
        let Weights { oversight, skimming, .. } = self.evaluator.weights;
        let mut notices = || oversight == 0. || bot.random_share() >= oversight;
        if let Some(plan) = search.plans.next() {
            if skimming > 0. && search.shortfall() > skimming && !plan.is_pointed(self.game.board()) {
                return;
            }
            if search.tried.is_empty() || notices() {
                let mut expectation = Expectation::new(&mut self.evaluator);
                expectation.fizzle = search.fizzle;
                search.try_plan(&mut expectation, &self.game, plan);
                search.fizzle = expectation.fizzle;
            }
        } else if let Some(spell) = search.spells.next() {
            if notices() {
                search.plans = search.planner.casts(&self.game, &mut self.evaluator, spell).into_iter();
                search.first_cast = search.tried.len();
            }
        } else if let Some(PieceSearch { mut tried, .. }) = self.search.take() {
            let Weights { curiosity, .. } = self.evaluator.weights;
            if let Some(crowd) = &mut self.crowd {
                tried.retain(|&(_, step)| crowd.allows(step));
            }
            self.best = tried.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|&(_, step)| step);
            for (worth, _) in tried.iter_mut().filter(|_| curiosity > 0.) {
                // Now and then it is large, so that even poor steps get tried.
                *worth += curiosity / (0.02 + bot.random_share()).sqrt();
            }
            self.rollouts = Some(Rollouts::new(tried, &self.evaluator.weights));
        }
    }

    /// The wizard goes first, since its spells help the rest, unless it needs them to clear it a way to safety.
    fn next_piece(&mut self) -> Option<Piece> {
        if let Some(crowd) = &self.crowd {
            return Some(crowd.piece);
        }
        let board = Some(self.game.board()).filter(|board| !board.is_over())?;
        let wizard =
            board.wizard(self.evaluator.side).filter(|wizard| is_undecided(wizard, &self.walkers)).copied();
        let is_free = |wizard: &Piece| {
            movement::reach(board, wizard).stops().iter().any(|stop| is_safe(board, wizard, stop.at))
        };
        wizard.filter(is_free).or_else(|| self.most_urgent().map(|(_, piece)| piece)).or(wizard)
    }

    /// Of the creatures that can act, the one with the best blow, or else the foremost.
    fn most_urgent(&mut self) -> Option<(f32, Piece)> {
        let board = self.game.board();

        let ready = board
            .pieces_of(self.evaluator.side)
            .filter(|piece| is_undecided(piece, &self.walkers) && !piece.wizard && thinks(board, piece));
        ready.map(|piece| (self.evaluator.urgency(board, piece), *piece)).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// A Call helps nobody this turn, so the wizard can see first how a creature's blow falls.
    fn goes_before(&mut self, step: Step) -> Option<Piece> {
        let (board, waits_for) = (self.game.board(), self.evaluator.weights.call_waits_for);
        let calls =
            matches!(step.deed, Some(Command::Cast(cast)) if board.ruleset()[cast.spell].calls().is_some());
        board
            .piece_at(step.from)
            .filter(|piece| piece.wizard && calls && waits_for > 0. && self.crowd.is_none())?;
        self.most_urgent().filter(|&(urgency, _)| urgency >= waits_for).map(|(_, piece)| piece)
    }

    /// Starts on the choice for `piece`.
    pub fn take_up(&mut self, piece: Piece, bot: &mut Bot) {
        self.evaluator.turn_to(piece.wizard);
        let planner = Planner::new(&self.game, &mut self.evaluator, piece);
        self.search = Some(PieceSearch {
            spells: planner.spells(self.game.view(piece.side)).into_iter(),
            plans: planner.walks_and_blows(self.game.board()).into_iter(),
            daring: match self.level.bluffs {
                Bluffs::Mixed => {
                    self.evaluator.weights.whim * (2. * bot.random_share() - 1.)
                        - self.evaluator.weights.cost_of_bluff
                }
                _ => 0.,
            },
            bluffs: self.level.bluffs,
            tried: Vec::new(),
            first_cast: 0,
            fizzle: None,
            planner,
        });
    }
}

/// A horde takes thought only for its casters.
fn thinks(board: &Board, piece: &Piece) -> bool {
    !board.side(piece.side).horde || (piece.magical && !piece.has(Trait::Timid))
}

fn is_undecided(piece: &Piece, walkers: &[Step]) -> bool {
    !piece.is_done() && walkers.iter().all(|step| step.from != piece.at)
}

impl PieceSearch {
    /// How far the best cast of the spell in hand is behind the best of the earlier plans.
    fn shortfall(&self) -> f32 {
        let best = |steps: &[(f32, Step)]| steps.iter().map(|&(worth, _)| worth).reduce(f32::max);
        let (earlier, casts) = self.tried.split_at(self.first_cast);
        best(earlier).zip(best(casts)).map_or(0., |(earlier, cast)| earlier - cast)
    }

    fn try_plan(&mut self, expectation: &mut Expectation, game: &Game, plan: Plan) {
        let (board, step) = (game.board(), plan.steps[0]);
        let real = (expectation.expect(game, &plan.steps) - plan.toll, step);
        let Some(Command::Cast(cast)) = step.deed else { return self.tried.push(real) };
        let bluff = Step { deed: Some(Command::Cast(Cast { illusion: true, ..cast })), ..step };
        self.tried.push(
            match self.bluffs.dictates(board, &self.planner.piece, &board.ruleset()[cast.spell]) {
                Some(false) => real,
                Some(true) => (expectation.expect(game, &[bluff]), bluff),
                None => {
                    let worth = expectation.expect(game, &[bluff]) + self.daring;
                    if worth > real.0 + TRIFLE { (worth, bluff) } else { real }
                }
            },
        );
    }
}
