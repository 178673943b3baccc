//! The search: it takes the pieces one at a time, and does the best that it can find for each.

use super::bluffs::Bluffs;
use super::evaluator::Evaluator;
use super::level::Level;
use super::outcomes::Expectation;
use super::plans::{Plan, Planner, Step};
use super::rollouts::Rollouts;
use super::script::is_safe;
use super::{Bot, horde};
use crate::content::{SpellId, Trait};
use crate::rules::{Cast, Command, Game, Piece, View, check, movement};

/// The least gain that is worth the trouble, which keeps rounding from making pieces fidget.
pub const TRIFLE: f32 = 0.005;
/// The most that chance adds to the worth of a bluff, or takes from it.
const WHIM: f32 = 2.;

pub struct TurnSearch {
    /// The position with no secrets but its own.
    game: Game,
    evaluator: Evaluator,
    bluffs: Bluffs,
    search: Option<PieceSearch>,
    rollouts: Option<Rollouts>,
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
}

impl TurnSearch {
    pub fn new(view: View, level: Level, bot: &Bot) -> TurnSearch {
        let mut game = view.imagine(|_| false);
        game.suppose_mirkwoods_awake();
        for &at in bot.settled.iter().filter(|&&at| check::actor(view, at).is_ok()) {
            game.suppose_move(at, at, 0);
        }
        let evaluator = Evaluator::new(game.view(view.side), level.weights(view.board), bot);
        TurnSearch { game, evaluator, bluffs: level.bluffs, search: None, rollouts: None }
    }

    /// Thinks for one slice, and gives the command if that was enough.
    pub fn advance(&mut self, bot: &mut Bot) -> Option<Command> {
        self.evaluator.work.begin_slice();
        while self.evaluator.work.has_time() {
            if let Some(rollouts) = &mut self.rollouts {
                let Some(step) = rollouts.advance(&self.game, &mut self.evaluator) else { continue };
                self.rollouts = None;
                if let Some(piece) = self.goes_before(step) {
                    self.search = Some(self.take_up(piece, bot));
                } else if let Some(command) = bot.commit(step) {
                    return Some(command);
                } else {
                    self.game.suppose_move(step.from, step.from, 0);
                }
            } else if self.search.is_some() {
                self.search_on(bot);
            } else {
                let Some(piece) = self.next_piece() else {
                    let view = self.game.view(self.evaluator.side);
                    return Some(if view.board.side(view.side).horde {
                        horde::command(view, bot)
                    } else {
                        Command::EndTurn
                    });
                };
                self.search = Some(self.take_up(piece, bot));
            }
        }
        None
    }

    fn search_on(&mut self, bot: &mut Bot) {
        let Some(search) = &mut self.search else { return };
        let oversight = self.evaluator.weights.oversight;
        let mut notices = || oversight == 0. || bot.random_share() >= oversight;
        if let Some(plan) = search.plans.next() {
            if search.tried.is_empty() || notices() {
                search.try_plan(&mut Expectation { evaluator: &mut self.evaluator }, &self.game, plan);
            }
        } else if let Some(spell) = search.spells.next() {
            if notices() {
                search.plans = search.planner.casts(&self.game, &mut self.evaluator, spell).into_iter();
            }
        } else {
            self.rollouts =
                self.search.take().map(|search| Rollouts::new(search.tried, &self.evaluator.weights));
        }
    }

    /// The wizard goes first, since its spells help the rest, unless it needs them to clear it a way to safety.
    fn next_piece(&mut self) -> Option<Piece> {
        let board = Some(self.game.board()).filter(|board| !board.is_over())?;
        let wizard = board.wizard(self.evaluator.side).filter(|wizard| !wizard.is_done()).copied();
        let is_free = |wizard: &Piece| {
            movement::reach(board, wizard).stops().iter().any(|stop| is_safe(board, wizard, stop.at))
        };
        wizard.filter(is_free).or_else(|| self.most_urgent().map(|(_, piece)| piece)).or(wizard)
    }

    /// Of the creatures that can act, the one with the best blow, or else the foremost. A horde takes thought
    /// only for its casters.
    fn most_urgent(&mut self) -> Option<(f32, Piece)> {
        let board = self.game.board();
        let thinks =
            |piece: &Piece| !board.side(piece.side).horde || (piece.magical && !piece.has(Trait::Timid));
        let ready = board
            .pieces_of(self.evaluator.side)
            .filter(|piece| !piece.is_done() && !piece.wizard && thinks(piece));
        ready.map(|piece| (self.evaluator.urgency(board, piece), *piece)).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// A Call helps nobody this turn, so the wizard can see first how a creature's blow falls.
    fn goes_before(&mut self, step: Step) -> Option<Piece> {
        let (board, waits_for) = (self.game.board(), self.evaluator.weights.call_waits_for);
        let calls =
            matches!(step.deed, Some(Command::Cast(cast)) if board.ruleset()[cast.spell].calls().is_some());
        board.piece_at(step.from).filter(|piece| piece.wizard && calls && waits_for > 0.)?;
        self.most_urgent().filter(|&(urgency, _)| urgency >= waits_for).map(|(_, piece)| piece)
    }

    fn take_up(&mut self, piece: Piece, bot: &mut Bot) -> PieceSearch {
        let planner = Planner::new(&self.game, &mut self.evaluator, piece);
        PieceSearch {
            spells: planner.spells(self.game.view(piece.side)).into_iter(),
            plans: planner.walks_and_blows(self.game.board()).into_iter(),
            daring: match self.bluffs {
                Bluffs::Mixed => WHIM * (2. * bot.random_share() - 1.) - self.evaluator.weights.cost_of_bluff,
                _ => 0.,
            },
            bluffs: self.bluffs,
            tried: Vec::new(),
            planner,
        }
    }
}

impl PieceSearch {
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
