//! One match between computers, and what is noted of it.

use super::ending::{Ending, is_blow};
use super::luck::luck;
use crate::ai::PlayStyle;
use crate::chance::{Dice, Stream};
use crate::cli::failure::Failure;
use crate::content::{CreatureId, Ruleset, Scenario, SpellId};
use crate::rules::{Command, Event, SideId};
use crate::session::{Controller, MatchState, Session, Update};
use crate::text;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Limits {
    /// A match that has not ended after this many rounds is a draw.
    pub max_rounds: u32,
    /// Whether the dice's doing is to be taken out of the score, which takes time.
    pub counts_luck: bool,
}

/// What one match came to.
#[derive(Default)]
pub struct PlayedMatch {
    /// In the order of play.
    pub contenders: Vec<Contender>,
    pub rounds: u32,
    /// The round in which a piece first struck at an enemy.
    pub first_blow: Option<u32>,
    pub ending: Ending,
    /// The first entrant's, if it was asked for.
    luck: f64,
    pub ring_fell: bool,
    pub commands: u64,
    pub listed: u64,
    /// Each spell cast, and whether as an illusion.
    pub casts: Vec<(SpellId, bool)>,
    /// The time that each turn took.
    pub turns: Vec<(SideId, Duration)>,
}

/// One side of one match.
pub struct Contender {
    pub entrant: usize,
    pub kind: Option<CreatureId>,
    /// What its wizard began with.
    pub hand: Vec<SpellId>,
    /// As it stood at the end.
    pub alignment: i8,
    pub won: bool,
}

impl PlayedMatch {
    /// Plays a match from `start`. The first seat goes to the entrant numbered `rotation`, and so on round.
    pub fn new(
        ruleset: &Arc<Ruleset>,
        start: Scenario,
        entrants: &[PlayStyle],
        rotation: usize,
        Limits { max_rounds, counts_luck }: Limits,
    ) -> Result<PlayedMatch, Failure> {
        let mut other_dice = Dice::new(start.settings.seed.unwrap_or(0), Stream::Show);
        let state = MatchState::new(ruleset.clone(), start).map_err(Failure::because)?.without_history();
        let mut played = PlayedMatch::default();
        for side in state.board().sides() {
            let wizard = state.board().wizard(side);
            played.contenders.push(Contender {
                entrant: (side.index() + rotation) % entrants.len(),
                kind: wizard.map(|wizard| wizard.creature),
                hand: wizard.map(|wizard| state.view(side).spells(wizard)).unwrap_or_default(),
                alignment: 0,
                won: false,
            });
        }
        let first = state.board().sides().find(|&side| counts_luck && played.entrant(side) == 0);
        let controller = |side| Controller::Computer(entrants[played.entrant(side)].clone());
        let mut session = Session::with_controllers(state, controller);
        let mut before = first.map(|side| (side, session.state().game().clone()));
        let first_round = session.state().board().round();
        let mut round = first_round;
        played.turns = play_out(&mut session, max_rounds, |state, command, events| {
            played.rounds = std::mem::replace(&mut round, state.board().round()) - first_round + 1;
            played.note(state, command, events);
            if let Some((side, before)) = &mut before {
                played.luck += luck(*side, before, command, state.game(), &mut other_dice);
                before.clone_from(state.game());
            }
        })?;
        played.listed = session.legal_commands_seen() as u64;
        let state = session.state();
        for (side, contender) in state.board().sides().zip(&mut played.contenders) {
            contender.won = state.board().winners().is_some_and(|winners| winners.contains(side));
            contender.alignment = state.board().side(side).alignment;
        }
        Ok(played)
    }

    fn note(&mut self, state: &MatchState, command: Command, events: &[Event]) {
        let board = state.board();
        self.commands += 1;
        if let Command::Cast(cast) = command {
            self.casts.push((cast.spell, cast.illusion));
        }
        self.ring_fell |= events.iter().any(|event| matches!(event, Event::RingFell { .. }));
        if self.first_blow.is_none() && events.iter().any(|event| is_blow(board, event)) {
            self.first_blow = Some(self.rounds);
        }
        if board.is_over() {
            self.ending = Ending::of(board, command, events);
        }
    }

    pub fn is_draw(&self) -> bool {
        !self.contenders.iter().any(|side| side.won)
    }

    pub fn entrant(&self, side: SideId) -> usize {
        self.contenders[side.index()].entrant
    }

    /// The first entrant's: 1 for a win and an equal share of a draw, less its luck.
    pub fn score(&self) -> f64 {
        let won = self.contenders.iter().any(|side| side.entrant == 0 && side.won);
        (if self.is_draw() { 1. / self.contenders.len() as f64 } else { won.into() }) - self.luck
    }
}

/// Plays a match between computers to its end, or for `max_rounds`, and shows `watch` each command as it is played.
/// Gives the time that each turn took.
pub fn play_out(
    session: &mut Session,
    max_rounds: u32,
    mut watch: impl FnMut(&MatchState, Command, &[Event]),
) -> Result<Vec<(SideId, Duration)>, Failure> {
    let first_round = session.state().board().round();
    let (mut turns, mut spent, mut began) = (Vec::new(), Duration::ZERO, Instant::now());
    while session.state().board().round() - first_round < max_rounds && session.play_next() {
        spent += began.elapsed();
        let (updates, state) = session.take_updates();
        for update in updates {
            match update {
                Update::Played { side, command: Some(command), ref events } => {
                    watch(state, command, events);
                    turns.extend(update.ends_turn().then(|| (side, std::mem::take(&mut spent))));
                }
                Update::ComputerRefused { refusal, .. } => {
                    let (why, seed) = (
                        text::refusal(state.board().ruleset(), refusal),
                        state.start().settings.seed.unwrap_or(0),
                    );
                    let message =
                        format!("a computer's command was refused in the match of seed {seed}: {why}");
                    return Err(Failure::because(message));
                }
                _ => {}
            }
        }

        began = Instant::now();
    }
    Ok(turns)
}
