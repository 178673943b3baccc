//! The commands of a match, with a hash of the game after each turn so that a replay can be checked.

use super::hash::hash;
use crate::chance::Dice;
use crate::content::Ruleset;
use crate::rules::{Command, Event, Game};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::sync::{Arc, LazyLock};

const MOST_UNHASHED: usize = 256;

/// Its hash is worked out when it is first saved or replayed, which may be never. Until then it
/// holds a whole game, so no more than [`MOST_UNHASHED`] are left waiting.
type LazyTurn = LazyLock<Turn, Box<dyn FnOnce() -> Turn + Send>>;

#[derive(Clone, Default)]
pub struct Record {
    /// The turns that came with a save, as its JSON. Only a replay reads them, so they cannot slow or stop a load.
    pub saved: Arc<[Box<RawValue>]>,
    /// The turns since. They are shared, so that copying a long match stays cheap.
    pub turns: Vec<Arc<LazyTurn>>,
    /// The commands of the turn that is still being played.
    pub this_turn: Vec<Command>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    pub commands: Vec<Command>,
    /// The [`hash`] after the last of them.
    pub hash: String,
}

impl Record {
    /// Notes a command that led to `events` and left `game` and `dice`.
    pub fn push(&mut self, command: Command, events: &[Event], game: &Game, dice: &Dice) {
        self.this_turn.push(command);
        if events.iter().any(ends_turn) {
            let (commands, game, dice) = (std::mem::take(&mut self.this_turn), game.clone(), dice.clone());
            self.turns
                .push(Arc::new(LazyLock::new(Box::new(move || Turn { commands, hash: hash(&game, &dice) }))));
            self.turns.iter().nth_back(MOST_UNHASHED).map(|turn| LazyLock::force(turn));
        }
    }

    /// Every finished turn, or why it cannot be read.
    pub fn read_turns(&self, ruleset: &Ruleset) -> impl Iterator<Item = Result<Turn, String>> {
        let read = move |json: &RawValue| {
            let value = serde_json::from_str(json.get()).map_err(|error| error.to_string())?;
            ruleset.read("the turn", &value).map_err(|problems| problems.0[0].to_string())
        };
        self.saved
            .iter()
            .map(move |json| read(json))
            .chain(self.turns.iter().map(|turn| Ok(Turn::clone(turn))))
    }

    pub fn pop(&mut self) -> Option<Command> {
        self.this_turn.pop()
    }
}

pub fn ends_turn(event: &Event) -> bool {
    matches!(event, Event::Turn { .. } | Event::Over { .. })
}
