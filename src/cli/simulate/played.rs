//! One match between computers, and what is noted of it.

use super::ending::{Ending, is_blow};
use super::luck::luck;
use crate::ai::{Mind, Style};
use crate::chance::{Dice, Stream};
use crate::cli::failure::Failure;
use crate::content::{CreatureId, Ruleset, Scenario, SpellId};
use crate::rules::{Command, Event, SideId};
use crate::table::{Table, ends_turn};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Terms {
    /// A match that has not ended after this many rounds is a draw.
    pub max_rounds: u32,
    /// Whether the dice's doing is to be taken out of the score, which takes time.
    pub counts_luck: bool,
}

/// What one match came to.
#[derive(Default)]
pub struct Played {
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
    /// The thinking that each turn took.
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

impl Played {
    /// Plays a match from `start`. The first seat goes to the entrant numbered `rotation`, and so on round.
    pub fn new(
        ruleset: &Arc<Ruleset>,
        start: Scenario,
        entrants: &[Style],
        rotation: usize,
        Terms { max_rounds, counts_luck }: Terms,
    ) -> Result<Played, Failure> {
        let mut other_dice = Dice::new(start.seed.unwrap_or(0), Stream::Show);
        let mut table = Table::new(ruleset.clone(), start).map_err(Failure::because)?;
        let mut played = Played::default();
        for side in table.board().sides() {
            let wizard = table.board().wizard(side);
            played.contenders.push(Contender {
                entrant: (side.index() + rotation) % entrants.len(),
                kind: wizard.map(|wizard| wizard.creature),
                hand: wizard.map(|wizard| table.view(side).spells(wizard)).unwrap_or_default(),
                alignment: 0,
                won: false,
            });
        }
        let first = table.board().sides().find(|&side| counts_luck && played.entrant(side) == 0);
        let (first_round, mut thinking) = (table.board().round(), Duration::ZERO);
        while !table.board().is_over() && table.board().round() - first_round < max_rounds {
            let (side, began) = (table.board().active(), Instant::now());
            let thought = table.ponder(entrants[played.entrant(side)].clone());
            played.listed += thought.listed() as u64;
            let decision = thought.finish();
            thinking += began.elapsed();

            played.rounds = table.board().round() - first_round + 1;
            let (command, before) = (decision.0, first.map(|side| (side, table.game().clone())));
            let events = play_next(&mut table, decision)?;
            played.note(&table, command, &events);
            if let Some((side, before)) = before {
                played.luck += luck(side, &before, command, table.game(), &mut other_dice);
            }
            if events.iter().any(ends_turn) {
                played.turns.push((side, std::mem::take(&mut thinking)));
            }
        }
        for (side, contender) in table.board().sides().zip(&mut played.contenders) {
            contender.won = table.board().winners().is_some_and(|winners| winners.contains(side));
            contender.alignment = table.board().side(side).alignment;
        }
        Ok(played)
    }

    fn note(&mut self, table: &Table, command: Command, events: &[Event]) {
        let board = table.board();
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

pub fn play_next(table: &mut Table, decision: (Command, Mind)) -> Result<Vec<Event>, Failure> {
    table.play_decision(decision).map_err(|refusal| {
        let (why, seed) =
            (crate::text::refusal(&table.board().ruleset, refusal), table.start().seed.unwrap_or(0));
        Failure::because(format!("a computer's command was refused in the match of seed {seed}: {why}"))
    })
}
