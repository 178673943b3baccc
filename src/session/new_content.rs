//! Carries a match over to other content, as the test arena does.

use super::MatchState;
use crate::chance::Seed;
use crate::content::{Content, Problem, Problems, Scenario};

impl MatchState {
    /// The same position under `content`. A piece takes on whatever has changed about its kind.
    pub fn with_content(&self, content: &Content) -> Result<MatchState, Problems> {
        let (old, new) = (self.board().ruleset(), &content.ruleset);
        let before = self.with_names(self.game.position());
        let mut scenario: Scenario = new.read("the match", &old.write(&before))?;
        for (piece, was) in scenario.position.pieces.iter_mut().zip(&before.position.pieces) {
            let (was, kind) = (&old[was.creature], &new[piece.creature]);
            piece.attack.take_if(|_| was.attack != kind.attack);
            piece.defence.take_if(|_| was.defence != kind.defence);
            piece.traits.take_if(|_| was.traits != kind.traits);
            if was.moves != kind.moves {
                (piece.moves, piece.full_moves) = (None, None);
            }
            let knew: Vec<_> =
                was.spells.iter().filter_map(|&spell| new.spell_named(&old[spell].id)).collect();
            if let Some(hand) = piece.spells.as_mut().filter(|_| knew != kind.spells) {
                hand.retain(|spell| !knew.contains(spell));
                hand.extend(&kind.spells);
            }
        }
        MatchState::begin(content, scenario.seeded(Seed::fresh()))
            .map_err(|flaw| Problem::in_file("", flaw).into())
    }
}
