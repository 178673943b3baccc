//! How far a learner has come through the steps of a lesson.

use crate::content::{Goal, LessonStep, Scenario};
use crate::rules::{Board, Command, Feature, Square};

pub struct Lesson {
    steps: Vec<LessonStep>,
    done: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LessonProgress {
    /// How many steps are finished.
    pub done: usize,
    /// Whether all that is asked is to read, and go on to the next step or lesson.
    pub waits: bool,
}

impl Lesson {
    pub fn of(scenario: &Scenario) -> Option<Lesson> {
        (!scenario.lesson.is_empty()).then(|| Lesson { steps: scenario.lesson.clone(), done: 0 })
    }

    pub fn progress(&self, board: &Board) -> LessonProgress {
        let waits = self.steps.get(self.done).is_none_or(|step| step.until == Goal::Read && !board.is_over());
        LessonProgress { done: self.done, waits }
    }

    pub fn is_complete(&self) -> bool {
        self.done == self.steps.len()
    }

    /// Moves on from a step that asks only to be read.
    pub fn go_on(&mut self, board: &Board) {
        self.pass(!self.is_complete() && self.progress(board).waits, board);
    }

    /// Moves on if the learner's `command` was what the step asked for. What a step waits for may also come about
    /// in the enemy's turn, by fire or bleeding.
    pub fn observe(&mut self, command: Option<Command>, board: &Board) {
        let asked = self.steps.get(self.done).zip(command).is_some_and(|(step, command)| {
            match (step.until, command) {
                (Goal::Cast, Command::Cast(_))
                | (Goal::Fire, Command::Fire { .. })
                | (Goal::Attack, Command::Attack { .. })
                | (Goal::Guard, Command::Guard { .. })
                | (Goal::Help, Command::Help { .. })
                | (Goal::Fly, Command::Fly { .. })
                | (Goal::EndTurn, Command::EndTurn) => true,
                (Goal::Bluff, Command::Cast(cast)) => cast.illusion,
                _ => false,
            }
        });
        self.pass(asked, board);
    }

    /// Moves past this step if it `is_done`, and then past any that are met already.
    fn pass(&mut self, is_done: bool, board: &Board) {
        self.done += usize::from(is_done);
        while self.steps.get(self.done).is_some_and(|step| is_met(step, board)) {
            self.done += 1;
        }
    }
}

/// The learner plays the first side.
fn is_met(step: &LessonStep, board: &Board) -> bool {
    let at = step.at.map(Square::from).filter(|&at| board.tiles().contains(at));
    let is_mine = at.and_then(|at| board.piece_at(at)).map(|piece| piece.side.index() == 0);
    match step.until {
        _ if board.is_over() => {
            board.winners().is_some_and(|winners| winners.iter().any(|side| side.index() == 0))
        }
        Goal::Reach => is_mine == Some(true),
        Goal::Clear => {
            is_mine != Some(false)
                && at.is_some_and(|at| !matches!(board.tiles()[at].feature, Some(Feature::Mirkwood { .. })))
        }
        _ => false,
    }
}
