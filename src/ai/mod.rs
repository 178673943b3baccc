//! Computer players. They are given a [`View`], so they cannot cheat.
//!
//! The adept takes its pieces one at a time. It lists a few [`plans`] for the piece, plays each out in
//! imagined games ([`trial`]), and keeps the one whose outcomes the [`judge`] likes best.
//!
//! Its sums use only `+ - * /` and square roots, which every platform rounds alike.

mod adept;
mod atlas;
mod doubt;
mod judge;
mod plans;
mod trial;
mod worth;

#[cfg(test)]
mod tests;

use crate::chance::{Chance, Dice};
use crate::content::Player;
use crate::rules::{Command, Event, Square, View};
use adept::Adept;
use doubt::Doubts;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The computer's levels, weakest first.
pub const LEVELS: [Player; 2] = [Player::Random, Player::Adept];

/// A computer player: all that it draws on or remembers from one command to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mind {
    dice: Dice,
    #[serde(default)]
    doubts: Doubts,
    /// Pieces that have moves left, but that it has finished with for this turn.
    #[serde(default)]
    settled: Vec<Square>,
    /// What the piece that has just walked went there to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    intent: Option<Command>,
}

impl Mind {
    pub fn new(dice: Dice) -> Mind {
        Mind { dice, doubts: Doubts::default(), settled: Vec::new(), intent: None }
    }

    /// Takes note of something that its side has heard. `view` is from after the command.
    pub fn observe(&mut self, view: View, event: &Event) {
        self.doubts.observe(&view.board.ruleset, event);
        if let Event::Turn { .. } = event {
            (self.settled, self.intent) = (Vec::new(), None);
        }
    }

    /// Starts to work out the next command, which it must be `view`'s turn to give.
    pub fn ponder(&self, level: Player, view: View) -> Thought {
        let mut mind = self.clone();
        let intent = mind.intent.take().filter(|&command| view.check(command).is_ok());
        let (stage, listed) = match (level, intent) {
            (Player::Random, _) => {
                let legal = view.legal();
                let command = legal.get(mind.dice.pick(legal.len())).copied();
                (Stage::Decided(command.unwrap_or(Command::EndTurn)), legal.len())
            }
            (_, Some(command)) => (Stage::Decided(command), 0),
            (Player::Adept | Player::Human, None) => (Stage::Weighing(Box::new(Adept::new(view, &mind))), 0),
        };
        Thought { mind, stage, listed }
    }
}

/// Thinking in progress. It owns all that it needs, so it can be carried on a slice at a time.
pub struct Thought {
    mind: Mind,
    stage: Stage,
    listed: usize,
}

enum Stage {
    Weighing(Box<Adept>),
    Decided(Command),
}

impl Thought {
    /// Thinks for a slice of a millisecond or so. When it is done, gives the command and the mind to go on with.
    pub fn advance(&mut self) -> Option<(Command, Mind)> {
        let command = match &mut self.stage {
            Stage::Weighing(adept) => adept.advance(&mut self.mind)?,
            Stage::Decided(command) => *command,
        };
        self.stage = Stage::Decided(command);
        Some((command, self.mind.clone()))
    }

    /// Thinks to the end, for a caller with no window to keep alive.
    pub fn finish(mut self) -> (Command, Mind) {
        loop {
            if let Some(decision) = self.advance() {
                return decision;
            }
        }
    }

    /// How many legal commands `random` chose among. The other levels list none.
    pub fn listed(&self) -> usize {
        self.listed
    }
}
