//! Plays on from a plan in one imagined world, until it is the side's turn again, to see what its network overlooked.
//!
//! Everybody plays for real but in a hurry, and the other sides as the archmage would. What the dice do is left out of
//! the result, as it is in training.

use super::Level;
use super::evaluator::{Evaluator, result};
use super::plans::Step;
use super::search::{Decision, TurnSearch};
use super::table::Table;
use super::world::World;

use crate::content::Player;
use crate::rules::{Command, Event, SideId, Square};

/// The work of starting a search.
const SETTING_OUT: usize = 40;

pub struct Playout {
    table: Table,
    world: World,
    me: SideId,
    /// The chance of winning that the plan seemed to leave, and what the dice have added to it since.
    pub hope: f32,
    has_ended_turn: bool,
    search: Option<TurnSearch>,
}

impl Playout {
    /// It starts with `steps`: one piece's, or the walks that end a turn.
    pub fn new(mut table: Table, world: World, evaluator: &mut Evaluator, steps: &[Step]) -> Playout {
        let events: Vec<Event> =
            steps.iter().flat_map(|&step| table.take(step, &mut world.luck(step.from))).collect();
        let hope = table.judge(evaluator, &events).1;
        Playout { table, world, me: evaluator.side, hope, has_ended_turn: false, search: None }
    }

    /// Does a small part of the work, and adds it to `work`. At the end, gives how much better than it had hoped the
    /// side's chance is. It plays and judges as `level` does.
    pub fn advance(&mut self, level: &Level, work: &mut usize) -> Option<f32> {
        let (board, me) = (self.table.game.board(), self.me);
        if let Some(result) = result(board, me) {
            return Some(result - self.hope);
        }
        let side = board.active();
        let (view, bot) = (self.table.game.view(side), &mut self.table.bots[side.index()]);
        self.has_ended_turn |= side != me;
        let search = self.search.get_or_insert_with(|| {
            *work += SETTING_OUT;
            match side == me {
                true => TurnSearch::new(view, level, bot),
                false => TurnSearch::new(view, &Level::shipped(Player::Archmage).hurried(), bot),
            }
        });

        let decision = search.go_on(bot);
        *work += search.evaluator.work.take();
        let (decision, mut search) = (decision?, self.search.take()?);
        let is_over = side == me && self.has_ended_turn;
        match decision {
            // A network knows only the positions that come after a step.
            Decision::Take(step, _) if is_over => {
                return Some(search.chance_after(&[step]).max(0.) - self.hope);
            }
            _ if is_over => return Some(search.chance_after(&[]) - self.hope),
            Decision::Take(step, _) => *work += self.take(step, search, level),
            Decision::Walk(_) | Decision::Finish => self.end_turn(),
        }
        None
    }

    /// Gives the work that it took.
    fn take(&mut self, step: Step, mut search: TurnSearch, level: &Level) -> usize {
        let side = search.evaluator.side;
        let expected = step.deed.map(|_| {
            search.judge_as(level, &self.table.bots[side.index()]);
            search.chance_after(&[step])
        });
        let events = self.table.take(step, &mut self.world.luck(step.from));
        if events.is_empty() && step.walk().or(step.deed).is_some() {
            // It would only try the same again.
            self.end_turn();
        }
        // The owner of a creature that is tested knows that no luck was in it.
        let is_luck = side == self.me || !events.iter().any(Event::is_test);
        if let Some(expected) = expected.filter(|&expected| is_luck && expected >= 0.) {
            let luck = self.table.judge(&mut search.evaluator, &events).1 - expected;
            self.hope += luck * self.table.stake(self.me, side);
        }
        SETTING_OUT + search.evaluator.work.take()
    }

    fn end_turn(&mut self) {
        self.table.play(Command::EndTurn, &mut self.world.luck(Square::new(0, 0)));
        self.has_ended_turn = true;
    }
}
