//! Computer players. They are given a [`View`], so they cannot cheat.

use crate::chance::{Chance, Dice};
use crate::content::Player;
use crate::rules::{Command, Event, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A computer player: all that it draws on or remembers from one command to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mind {
    dice: Dice,
}

impl Mind {
    pub fn new(dice: Dice) -> Mind {
        Mind { dice }
    }

    /// Takes note of something that its side has heard. `view` is from after the command.
    pub fn observe(&mut self, _view: View, _event: &Event) {}

    /// Starts to work out the next command, which it must be `view`'s turn to give.
    pub fn ponder(&self, _level: Player, view: View) -> Thought {
        let mut mind = self.clone();
        let legal = view.legal();
        let command = legal[mind.dice.pick(legal.len())];
        Thought { mind, command }
    }
}

/// Thinking in progress. It owns all that it needs, so it can be carried on a slice at a time.
pub struct Thought {
    mind: Mind,
    command: Command,
}

impl Thought {
    /// Thinks for a slice of a millisecond or so. When it is done, gives the command and the mind to go on with.
    pub fn advance(&mut self) -> Option<(Command, Mind)> {
        Some((self.command, self.mind.clone()))
    }
}
