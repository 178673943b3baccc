//! One try at a puzzle. No dice are rolled: each command turns out in the way that lets the plan go on, and the other
//! ways are counted at what the best play would make of them.

use super::outcomes::{self, Outcome};
use super::solver::{HAIR, Solver, TooLarge};
use crate::chance::Odds;
use crate::content::{Objective, Player, Ruleset, Scenario, Story, Task};
use crate::rules::{Command, Event, Flaw, Game};
use std::sync::Arc;

/// Why a scenario is no puzzle.
#[derive(Debug, thiserror::Error)]
pub enum Unplayable {
    #[error("{0}")]
    Flawed(Flaw),
    #[error("it has too many plans to solve; give its pieces fewer moves or spells")]
    TooLarge,
    #[error("no plan can win it in this turn")]
    Hopeless,
}

impl From<TooLarge> for Unplayable {
    fn from(_: TooLarge) -> Unplayable {
        Unplayable::TooLarge
    }
}

/// The chance that a plan had, and the best that any has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub plan: f64,
    pub best: f64,
}

impl Mark {
    pub fn is_best(self) -> bool {
        self.plan > self.best - HAIR
    }

    /// As whole percentages, which are equal only if the plan is the best.
    pub fn shown(self) -> [u8; 2] {
        let [plan, best] = [self.plan, self.best]
            .map(|chance| Odds::new((chance * 1e9).round() as u64, 1_000_000_000).shown());
        [if self.is_best() { best } else { plan.min(best.saturating_sub(1)) }, best]
    }
}

#[derive(Clone)]
struct Step {
    game: Game,
    /// The command that led here, and whether it could have turned out otherwise.
    came_by: Option<(Command, bool)>,
    /// The chance that the dice lead here, and that of winning by the ways that they did not go.
    reached: f64,
    elsewhere: f64,
}

pub struct Attempt {
    /// The puzzle as it is played.
    scenario: Scenario,
    solver: Solver,
    best: f64,
    now: Step,
    earlier: Vec<Step>,
    is_over: bool,
}

impl Attempt {
    /// How many outcomes a puzzle may take to solve.
    pub const BUDGET: usize = 400_000;

    /// Solves `puzzle`, by the rules as they are now.
    pub fn new(ruleset: &Arc<Ruleset>, puzzle: &Scenario, budget: usize) -> Result<Attempt, Unplayable> {
        let mut scenario = laid_bare(puzzle);
        let game = Game::new(ruleset.clone(), &scenario.position).map_err(Unplayable::Flawed)?;
        let mut solver = Solver::new(&game, budget);
        let best = solver.chance(&game)?;
        if best == 0. || game.board().is_over() {
            return Err(Unplayable::Hopeless);
        }
        // Whatever the player does, it has been tried.
        solver.budget = usize::MAX;
        let [_, shown] = Mark { plan: best, best }.shown();
        let title = if puzzle.name.is_empty() { String::new() } else { format!("{} · ", puzzle.name) };
        let goal = Objective {
            rounds: Some(game.board().round()),
            words: Some(format!("{title}Win in this turn. The best plan has a chance of {shown}%")),
            ..Objective::new(game.board().active().index() as u8, Task::Defeat)
        };
        scenario.position.story.objectives = vec![goal];
        let game = Game::new(ruleset.clone(), &scenario.position).map_err(Unplayable::Flawed)?;
        let now = Step { game, came_by: None, reached: 1., elsewhere: 0. };
        Ok(Attempt { scenario, solver, best, now, earlier: Vec::new(), is_over: false })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn game(&self) -> &Game {
        &self.now.game
    }

    pub fn start_again(&mut self) {
        self.now = self.earlier.drain(..).next().unwrap_or_else(|| self.now.clone());
        self.is_over = false;
    }

    /// The verdict, once the turn is ended, or a blow or a spell has left nothing more to try.
    pub fn mark(&self) -> Option<Mark> {
        let won = f64::from(self.solver.is_won(self.game())) * self.now.reached;
        self.is_over.then_some(Mark { plan: self.now.elsewhere + won, best: self.best })
    }

    /// Gives what is seen to happen. Only the best plan is seen to win, unless no dice could stop it.
    pub fn play(&mut self, command: Command) -> Vec<Event> {
        if self.is_over || command.actor().is_none() {
            self.is_over = true;
            return Vec::new();
        }
        let mut ways = self.ways(&self.now.game.clone(), command);
        let worth: f64 = ways.iter().map(|(way, then)| way.chance * then).sum();
        let total = self.now.elsewhere + self.now.reached * worth;
        let rank = |(way, then): &(Outcome, f64)| {
            let is_won = self.solver.is_won(&way.game);
            let goes_on = *then > 0. && !is_won;
            (goes_on, is_won == (total > self.best - HAIR), way.chance * if goes_on { *then } else { 1. })
        };
        let first = (0..ways.len()).reduce(|a, b| if rank(&ways[b]) > rank(&ways[a]) { b } else { a });
        let Some((Outcome { chance, game, events }, then)) = first.map(|index| ways.swap_remove(index))
        else {
            return Vec::new();
        };
        let reached = self.now.reached * chance;
        self.is_over = game.board().is_over() || (then == 0. && !ways.is_empty());
        let elsewhere = self.now.elsewhere + self.now.reached * (worth - chance * then);
        let next = Step { game, came_by: Some((command, !ways.is_empty())), reached, elsewhere };
        self.earlier.push(std::mem::replace(&mut self.now, next));
        events
    }

    pub fn can_undo(&self) -> bool {
        !self.is_over && matches!(self.now.came_by, Some((_, false)))
    }

    /// Takes back the last command and returns it, if no dice had a say in it.
    pub fn undo(&mut self) -> Option<Command> {
        let (command, _) = self.now.came_by.filter(|_| self.can_undo())?;
        self.now = self.earlier.pop()?;
        Some(command)
    }

    /// The fewest commands that keep the best chance from here: any walks, and then a blow or a spell.
    pub fn advice(&mut self) -> Vec<Command> {
        let best = self.solver.chance(&self.now.game).unwrap_or_default();
        let mut lines = std::collections::VecDeque::from([(self.now.game.clone(), Vec::new())]);
        while let Some((game, line)) = lines.pop_front().filter(|_| best > 0.) {
            for command in self.solver.commands(&game) {
                if self.chance_by(&game, command) < best - HAIR {
                    continue;
                }
                let line = [&line[..], &[command]].concat();
                match after_walk(&game, command) {
                    Some(game) => lines.push_back((game, line)),
                    None if self.is_idle(&game, command, best) => {}
                    None => return line,
                }
            }
        }
        Vec::new()
    }

    pub(super) fn chance_by(&mut self, game: &Game, command: Command) -> f64 {
        self.solver.chance_by(game, command).unwrap_or_default()
    }

    /// Whether the chance is `best` however `command` turns out, although it may fail.
    fn is_idle(&mut self, game: &Game, command: Command, best: f64) -> bool {
        let ways = self.ways(game, command);
        best < 1. - HAIR && ways.len() > 1 && ways.iter().all(|(_, then)| (then - best).abs() < HAIR)
    }

    /// Each outcome, with the chance of winning after it.
    fn ways(&mut self, game: &Game, command: Command) -> Vec<(Outcome, f64)> {
        let judged = |way: Outcome| {
            let then = self.solver.chance(&way.game).unwrap_or_default();
            (way, then)
        };
        outcomes::of(game, command).map(judged).collect()
    }
}

/// The game after `command`, if that does nothing but take a piece somewhere.
pub(super) fn after_walk(game: &Game, command: Command) -> Option<Game> {
    let is_walk = match command {
        Command::Fly { to, .. } => !game.board().tiles()[to].is_occupied(),
        _ => matches!(command, Command::Move { .. } | Command::Ride { .. } | Command::Dismount { .. }),
    };
    let way = outcomes::of(game, command).next().filter(|way| is_walk && way.chance == 1.)?;
    let strikes = way.events.iter().any(|event| matches!(event, Event::Struck { .. }));
    (!strikes).then_some(way.game)
}

/// With the player in the seat that is to move, and nothing that is hidden from them or yet to come.
fn laid_bare(puzzle: &Scenario) -> Scenario {
    let mut scenario = Scenario { name: puzzle.name.clone(), ..puzzle.position.clone().into() };
    let (position, player) = (&mut scenario.position, puzzle.position.active.unwrap_or(0));
    for (number, side) in (0..).zip(&mut position.sides) {
        side.seat = if number == player { Player::Human } else { Player::Adept };
    }
    for piece in position.pieces.iter_mut().filter(|piece| piece.side != player) {
        (piece.illusion, piece.spells) = (None, None);
    }
    position.story = Story::NONE;
    scenario
}
