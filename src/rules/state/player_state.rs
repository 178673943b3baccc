//! What one player knows, as a value of its own that follows the events which that player hears.

use super::board::write;
use crate::content::{Position, Ruleset};
use crate::rules::{Board, Event, Flaw, Game, SideId, Sides, View};
use std::sync::Arc;

/// The board, and the secrets of some sides: none for a spectator, and several for friends at one screen.
#[derive(Clone, Debug)]
pub struct PlayerState {
    /// It has no other side's secrets.
    game: Game,
    sides: Sides,
}

impl PlayerState {
    pub fn new(game: &Game, sides: Sides) -> PlayerState {
        let mut known = Game::with_no_secrets(game.board.clone());
        sides.iter().for_each(|side| known.secrets[side.index()] = game.secrets[side.index()].clone());
        PlayerState { game: known, sides }
    }

    /// The same with only those secrets that `sides` may know too.
    pub fn narrowed_to(&self, sides: Sides) -> PlayerState {
        PlayerState::new(&self.game, self.sides.iter().filter(|&side| sides.contains(side)).collect())
    }

    /// As a file.
    pub fn position(&self) -> Position {
        write::position(&self.game.board, |side| self.sides.contains(side).then(|| self.view(side)))
    }

    /// Reads back the [`PlayerState::position`] that was written for `sides`.
    pub fn from_position(
        ruleset: Arc<Ruleset>,
        position: &Position,
        sides: Sides,
    ) -> Result<PlayerState, Flaw> {
        let mut game = Game::new(ruleset, position)?;
        // Whether a piece holds a spell cannot be worked out from a hand that is not given.
        for entry in position.pieces.iter().filter(|entry| !entry.ridden) {
            game.board.apply(&Event::Magical { at: entry.at.into(), magical: entry.magical == Some(true) });
        }
        Ok(PlayerState::new(&game, sides))
    }

    /// Events must come in order, and be all those that it may hear.
    pub fn apply(&mut self, event: &Event) {
        self.game.apply(event, self.sides);
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// The sides whose secrets it has.
    pub fn sides(&self) -> Sides {
        self.sides
    }

    /// The view of a side that is not among [`PlayerState::sides`] has no spells or illusions in it.
    pub fn view(&self, side: SideId) -> View<'_> {
        self.game.view(side)
    }
}
