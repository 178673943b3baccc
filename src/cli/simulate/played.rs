//! One match between computers, and what is noted of it.

use super::Simulate;
use crate::ai::Mind;
use crate::cli::failure::Failure;
use crate::cli::options::Setup;
use crate::content::{CreatureId, Ruleset, SpellId};
use crate::rules::{Command, Event, SideId};
use crate::table::{Table, ends_turn};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What one match came to.
#[derive(Default)]
pub struct Played {
    /// Seat 0 was taken by the entrant with this number, and so on round.
    pub rotation: usize,
    /// In the order of play.
    pub contenders: Vec<Contender>,
    pub rounds: u32,
    pub cut_short: bool,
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
    pub fn is_draw(&self) -> bool {
        !self.contenders.iter().any(|side| side.won)
    }

    pub fn entrant(&self, side: SideId, seats: usize) -> usize {
        (side.index() + self.rotation) % seats
    }
}

impl Simulate {
    pub(super) fn play(
        &self,
        ruleset: &Arc<Ruleset>,
        setup: &Setup,
        number: u32,
        seed: u64,
    ) -> Result<Played, Failure> {
        // The entrants go once round the seats for each line-up of kinds.
        let start = setup.start(seed, number as usize / self.seats.len());
        let mut table = Table::new(ruleset.clone(), start).map_err(Failure::because)?;
        let mut played = Played { rotation: number as usize % self.seats.len(), ..Played::default() };
        for side in table.board().sides() {
            let wizard = table.board().wizard(side);
            played.contenders.push(Contender {
                entrant: played.entrant(side, self.seats.len()),
                kind: wizard.map(|wizard| wizard.creature),
                hand: wizard.map(|wizard| table.view(side).spells(wizard)).unwrap_or_default(),
                alignment: 0,
                won: false,
            });
        }
        let (first_round, mut thinking) = (table.board().round(), Duration::ZERO);
        while !table.board().is_over() && table.board().round() - first_round < self.max_rounds {
            let (side, began) = (table.board().active(), Instant::now());
            let thought = table.ponder(self.seats[played.entrant(side, self.seats.len())]);
            played.listed += thought.listed() as u64;
            let decision = thought.finish();
            thinking += began.elapsed();

            played.commands += 1;
            played.rounds = table.board().round() - first_round + 1;
            if let Command::Cast(cast) = decision.0 {
                played.casts.push((cast.spell, cast.illusion));
            }
            let events = play_next(&mut table, decision)?;
            played.ring_fell |= events.iter().any(|event| matches!(event, Event::RingFell { .. }));
            if events.iter().any(ends_turn) {
                played.turns.push((side, std::mem::take(&mut thinking)));
            }
        }
        played.cut_short = !table.board().is_over();
        for (side, contender) in table.board().sides().zip(&mut played.contenders) {
            contender.won = table.board().winners().is_some_and(|winners| winners.contains(side));
            contender.alignment = table.board().side(side).alignment;
        }
        Ok(played)
    }
}

pub fn play_next(table: &mut Table, decision: (Command, Mind)) -> Result<Vec<Event>, Failure> {
    table.play_decision(decision).map_err(|refusal| {
        let (why, seed) =
            (crate::text::refusal(&table.board().ruleset, refusal), table.start().seed.unwrap_or(0));
        Failure::because(format!("a computer's command was refused in the match of seed {seed}: {why}"))
    })
}
