//! A match played again from its start, to be watched or checked.

use super::hash::hash;
use super::record::Turn;
use super::{MatchState, Review, heard_by};
use crate::ai::appraisal;
use crate::chance::{Dice, Stream};
use crate::rules::{Board, Command, Event, Game, Refusal, SideId, Sides, View};
use crate::text;
use std::ops::RangeInclusive;

/// The first turn that no longer goes as it was recorded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("turn {turn} (round {round}, {name}) differs: {reason}")]
pub struct Divergence {
    /// Counted from 1, over all sides.
    pub turn: usize,
    pub round: u32,
    pub name: String,
    pub reason: String,
}

/// The game as it stood after `played` commands.
#[derive(Clone)]
struct Checkpoint {
    played: usize,
    game: Game,
    dice: Dice,
}

impl Checkpoint {
    fn play(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let events = self.game.play(command, &mut self.dice)?;
        self.played += 1;
        Ok(events)
    }
}

pub struct Replay {
    state: MatchState,
    /// Those of every turn before the divergence.
    commands: Vec<Command>,
    /// The start of each round, to go back to.
    rounds: Vec<Checkpoint>,
    now: Checkpoint,
    divergence: Option<Divergence>,
}

impl Replay {
    /// Runs through the match once, and stands at its start.
    pub fn new(state: MatchState) -> Replay {
        let dice = state.start.whole_seed().dice(Stream::Play);
        let game = Game::new(state.board().ruleset().clone(), &state.start.position)
            .expect("a match's start is sound");
        let now = Checkpoint { played: 0, game, dice };
        let mut replay =
            Replay { state, commands: Vec::new(), rounds: vec![now.clone()], now, divergence: None };
        replay.divergence = replay.run().err();
        replay
    }

    fn run(&mut self) -> Result<(), Divergence> {
        let MatchState { record, game, dice, .. } = &self.state;
        let ruleset = game.board().ruleset();
        let this_turn = Turn { commands: record.this_turn.clone(), hash: hash(game, dice) };
        let mut now = self.now.clone();
        for (turn, recorded) in (1..).zip(record.read_turns(ruleset).chain([Ok(this_turn)])) {
            let (round, side) = (now.game.board().round(), now.game.board().active());
            let differs =
                |reason| Divergence { turn, round, name: self.state.seat(side).name.clone(), reason };
            let recorded = recorded.map_err(|fault| differs(format!("it cannot be read: {fault}")))?;
            for &command in &recorded.commands {
                now.play(command).map_err(|refusal| {
                    differs(format!(
                        "{} is refused: {}",
                        ruleset.write(&command),
                        text::refusal(ruleset, refusal)
                    ))
                })?;
            }
            if hash(&now.game, &now.dice) != recorded.hash {
                return Err(differs("it does not lead to the position that was saved".to_owned()));
            }
            self.commands.extend(recorded.commands);
            if now.game.board().round() > round {
                self.rounds.push(now.clone());
            }
        }
        Ok(())
    }

    /// The match as it was saved: its seats, its chronicle and its last position.
    pub fn state(&self) -> &MatchState {
        &self.state
    }

    /// Where the replay stops short, if it does.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// Whether the match has ended, so that every side's secrets may be shown all through it.
    pub fn shows_secrets(&self) -> bool {
        self.state.board().is_over()
    }

    pub fn board(&self) -> &Board {
        self.now.game.board()
    }

    /// What `side` knew at this point, unless the match is still to be finished.
    pub fn view(&self, side: SideId) -> Option<View<'_>> {
        self.shows_secrets().then(|| self.now.game.view(side))
    }

    /// A review that has yet to be worked out, if the match is over and of a sort that can be judged.
    pub fn review(&self) -> Option<Review> {
        let Checkpoint { game, dice, .. } = self.rounds[0].clone();
        (self.shows_secrets() && self.divergence.is_none() && appraisal::can_judge(game.board()))
            .then(|| Review::new(game, dice, self.commands.clone()))
    }

    /// How many commands have been played, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.now.played, self.commands.len())
    }

    pub fn rounds(&self) -> RangeInclusive<u32> {
        let round = |checkpoint: &Checkpoint| checkpoint.game.board().round();
        round(&self.rounds[0])..=round(&self.rounds[self.rounds.len() - 1])
    }

    /// Plays the next command, if there is one. Its secret events are left out unless secrets may be shown.
    pub fn step(&mut self) -> Option<Vec<Event>> {
        let sides = if self.shows_secrets() { Sides::ALL } else { Sides::NONE };
        Some(heard_by(sides, &self.advance()?).collect())
    }

    /// For a log: the start of the first turn, and then the public events of each command.
    pub fn history(&self) -> Vec<Vec<Event>> {
        let (mut now, start) = (self.rounds[0].clone(), self.rounds[0].game.board());
        let played = self.commands.iter().map_while(|&command| now.play(command).ok());
        let first = vec![Event::Turn { side: start.active(), round: start.round() }];
        std::iter::once(first).chain(played.map(|events| heard_by(Sides::NONE, &events).collect())).collect()
    }

    pub fn step_back(&mut self) {
        self.go_to(self.now.played.saturating_sub(1));
    }

    /// Goes to the start of `round`, or of the nearest round that there is.
    pub fn jump_to_round(&mut self, round: u32) {
        self.rewind(|checkpoint| checkpoint.game.board().round() <= round);
    }

    /// Goes to just after `played` commands, or to the end.
    pub fn go_to(&mut self, played: usize) {
        self.rewind(|checkpoint| checkpoint.played <= played);
        while self.now.played < played && self.advance().is_some() {}
    }

    /// Goes to the start of the last round that is `early` enough, or else of the first.
    fn rewind(&mut self, early: impl Fn(&Checkpoint) -> bool) {
        self.now = self.rounds[self.rounds.partition_point(early).saturating_sub(1)].clone();
    }

    fn advance(&mut self) -> Option<Vec<Event>> {
        self.now.play(*self.commands.get(self.now.played)?).ok()
    }
}

/// [`Replay::history`], or nothing if the commands no longer replay.
pub fn history(state: &MatchState) -> Vec<Vec<Event>> {
    let replay = Replay::new(state.clone());
    if replay.divergence.is_some() { Vec::new() } else { replay.history() }
}
