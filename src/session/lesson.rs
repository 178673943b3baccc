//! How far a learner has come through the steps of a lesson, and the way back from a wrong turning.

use super::MatchState;
use crate::content::{Goal, LessonStep, Scenario, Trait};
use crate::rules::combat::wounds;
use crate::rules::{Board, Command, Feature, Ground, Piece, SideId, Square, View};

pub struct Lesson {
    steps: Vec<LessonStep>,
    done: usize,
    /// Whether the learner has done what the step names, but not as it asks.
    is_astray: bool,
    /// How many steps were done before each command so far, for undo.
    done_before: Vec<usize>,
    /// The match as each step began, with the number of steps done.
    checkpoints: Vec<(usize, MatchState)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LessonProgress {
    /// How many steps are finished.
    pub done: usize,
    /// Whether all that is asked is to read, and go on to the next step or lesson.
    pub waits: bool,
    pub snag: Option<Snag>,
}

/// What stands between the learner and the end of the lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Snag {
    /// The piece that the step is for can do no more until the next turn.
    Finished,
    /// The learner has done what the step names, but not as it asks.
    Astray,
    /// A piece, a spell or a square that the lesson needs is gone.
    Stuck,
    Lost,
}

impl Lesson {
    pub fn of(state: &MatchState) -> Option<Lesson> {
        let Scenario { lesson: steps, .. } = state.start();
        (!steps.is_empty()).then(|| Lesson {
            steps: steps.clone(),
            done: 0,
            is_astray: false,
            done_before: Vec::new(),
            checkpoints: vec![(0, state.clone())],
        })
    }

    pub fn progress(&self, state: &MatchState) -> LessonProgress {
        let (board, step) = (state.board(), self.steps.get(self.done));
        let snag = step.and_then(|step| match step.until {
            _ if board.is_over() => Some(Snag::Lost),
            _ if self.is_stuck(state) => Some(Snag::Stuck),
            _ if self.is_astray => Some(Snag::Astray),
            Goal::Read | Goal::EndTurn => None,
            _ => (board.active() == LEARNER && pieces_for(step, board).all(Piece::is_done))
                .then_some(Snag::Finished),
        });
        let waits = snag.is_none() && step.is_none_or(|step| step.until == Goal::Read);
        LessonProgress { done: self.done, waits, snag }
    }

    pub fn is_complete(&self) -> bool {
        self.done == self.steps.len()
    }

    /// Moves on from a step that asks only to be read.
    pub fn go_on(&mut self, state: &MatchState) {
        self.pass(!self.is_complete() && self.progress(state).waits, state);
    }

    /// Moves on if the learner's `command` was what the step asked for. What a step waits for may also come about
    /// in the enemy's turn, by fire or bleeding.
    pub fn observe(&mut self, command: Option<Command>, state: &MatchState) {
        self.done_before.push(self.done);
        let tried = self.steps.get(self.done).zip(command).filter(|&(step, command)| is_named(step, command));
        let is_right = tried.is_some_and(|(step, command)| is_as_asked(step, command));
        self.is_astray |= tried.is_some() && !is_right;
        self.pass(is_right, state);
    }

    /// The last command has been taken back, and with it the steps that it finished.
    pub fn undo(&mut self) {
        (self.done, self.is_astray) = (self.done_before.pop().unwrap_or(self.done), false);
        self.checkpoints.retain(|&(done, _)| done <= self.done);
    }

    /// Goes back to the start of the latest step. If that leads to a dead end again, it may be doomed itself, so
    /// the next time goes further back.
    pub fn retry(&mut self, now: &MatchState) -> MatchState {
        let is_dead_end = matches!(self.progress(now).snag, Some(Snag::Stuck | Snag::Lost));
        let (done, mut state) = self.checkpoints.last().expect("the first is always kept").clone();
        (self.done, self.is_astray) = (done, false);
        if is_dead_end && self.checkpoints.len() > 1 {
            self.checkpoints.pop();
        }
        state.undo.clear();
        state
    }

    fn is_stuck(&self, state: &MatchState) -> bool {
        !self.steps[self.done..].iter().all(|step| is_possible(step, state.view(LEARNER)))
    }

    /// Moves past this step if it `is_done`, and then past any that are met already.
    fn pass(&mut self, is_done: bool, state: &MatchState) {
        let before = self.done;
        self.done += usize::from(is_done);
        while self.steps.get(self.done).is_some_and(|step| is_met(step, state.board())) {
            self.done += 1;
        }
        self.is_astray &= self.done == before;
        if self.done > before && !state.board().is_over() && !self.is_stuck(state) {
            self.checkpoints.push((self.done, state.clone()));
        }
    }
}

/// The learner plays the first side.
const LEARNER: SideId = SideId::FIRST;

fn square(step: &LessonStep, board: &Board) -> Option<Square> {
    step.at.map(Square::from).filter(|&at| board.tiles().contains(at))
}

fn pieces_for<'a>(step: &LessonStep, board: &'a Board) -> impl Iterator<Item = &'a Piece> + use<'a> {
    let kind = step.piece;
    board.pieces_of(LEARNER).filter(move |piece| kind.is_none_or(|kind| kind == piece.creature))
}

/// Whether `command` is the sort of deed that `step` names.
fn is_named(step: &LessonStep, command: Command) -> bool {
    matches!(
        (step.until, command),
        (Goal::Cast | Goal::Bluff, Command::Cast(_))
            | (Goal::Fire, Command::Fire { .. })
            | (Goal::Attack, Command::Attack { .. })
            | (Goal::Guard, Command::Guard { .. })
            | (Goal::Help, Command::Help { .. })
            | (Goal::Fly, Command::Fly { .. })
            | (Goal::EndTurn, Command::EndTurn)
    )
}

fn is_as_asked(step: &LessonStep, command: Command) -> bool {
    let is_right_spell = match command {
        Command::Cast(cast) => {
            step.spell.is_none_or(|spell| spell == cast.spell) && (cast.illusion || step.until != Goal::Bluff)
        }
        _ => true,
    };
    is_right_spell && (!step.exact || command.target() == step.at.map(Square::from))
}

fn is_met(step: &LessonStep, board: &Board) -> bool {
    match (step.until, square(step, board)) {
        _ if board.is_over() => board.winners().is_some_and(|winners| winners.contains(LEARNER)),
        (Goal::Reach, Some(at)) => pieces_for(step, board).any(|piece| piece.at == at),
        (Goal::Clear, Some(at)) => {
            board.piece_at(at).is_none_or(|piece| piece.side == LEARNER)
                && !matches!(board.tiles()[at].feature, Some(Feature::Mirkwood { .. }))
        }
        _ => false,
    }
}

/// Whether the piece, the spell and the square that `step` names are still fit for it.
fn is_possible(step: &LessonStep, view: View) -> bool {
    let board = view.board;
    let can_do_it = |piece: &Piece| {
        step.spell.is_none_or(|spell| view.spells(piece).contains(&spell))
            && match step.until {
                Goal::Fire if step.piece.is_some() => wounds::missile(board, piece).is_some(),
                Goal::Fly if step.piece.is_some() => piece.has(Trait::Flying),
                _ => true,
            }
    };
    let is_place_fit = square(step, board).is_none_or(|at| {
        let (tile, piece) = (board.tiles()[at], board.piece_at(at));
        match step.until {
            Goal::Reach => tile.ground != Ground::Void && tile.shade.is_none(),
            Goal::Help if step.exact => piece.is_some_and(|piece| piece.body.dying.is_some()),
            Goal::Attack if step.exact => piece.is_some(),
            _ => tile.ground != Ground::Void || !step.exact,
        }
    });
    is_met(step, board) || (is_place_fit && pieces_for(step, board).any(can_do_it))
}
