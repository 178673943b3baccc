//! Imagined worlds, each with its own luck and its own answer to what a side cannot know.
//!
//! Plans are compared in the same worlds, and the luck is spread evenly over them, so that few are enough.

use super::evaluator::Evaluator;
use super::piece_values::chance;
use crate::chance::{Chance, Dice, Odds, Stake};
use crate::content::SpellId;
use crate::rules::{Game, Piece, Square, deal};

#[derive(Clone, Copy)]
pub struct World {
    pub number: usize,
    /// How many there are. With a prime, every square has each degree of luck once.
    pub of: usize,
}

impl World {
    /// The luck of the piece on `at`. Over all the worlds it is spread evenly, in an order of that square's own.
    pub fn luck(self, at: Square) -> FixedDice {
        let (x, y) = (at.x as usize, at.y as usize);
        let degree = (self.number * (1 + (x + 3 * y) % (self.of - 1)) + 5 * x + y) % self.of;
        FixedDice((degree as f32 + 0.5) / self.of as f32)
    }

    /// `game`, with each doubtful creature an illusion in about as many of the worlds as it is doubted.
    pub fn with_illusions(self, game: &Game, evaluator: &mut Evaluator) -> Game {
        let other = World { number: self.of - 1 - self.number, ..self };
        let is_illusion =
            |piece: &Piece| other.luck(piece.at).0 < evaluator.beliefs.doubt(game.board(), piece);
        game.view(evaluator.side).imagine(is_illusion)
    }
}

/// Gives every other wizard a hand that it might hold: a fresh one, less as many spells as it has been seen to use.
pub fn deal_hands(game: &mut Game, evaluator: &Evaluator, dice: &mut Dice) {
    for side in game.board().sides().filter(|&side| side != evaluator.side) {
        let (board, seen) = (game.board(), evaluator.beliefs.reputations[side.index()]);
        let Some(&wizard) = board.wizard(side).filter(|wizard| wizard.magical) else { continue };
        let ruleset = board.ruleset();
        let dealt = deal::hand(ruleset, board.spell_set(), wizard.creature, dice);
        let (mut calls, others): (Vec<SpellId>, Vec<SpellId>) =
            deal::traded(ruleset, wizard.creature, &dealt)
                .into_iter()
                .partition(|&id| ruleset[id].calls().is_some());
        // The best Calls are cast first, more or less.
        calls.sort_by_cached_key(|&id| {
            let worth = evaluator.values.spell(board, &wizard, id).unwrap_or(0.);
            -(worth * (60 + dice.pick(80)) as f32) as i32
        });
        let left = calls
            .into_iter()
            .skip(seen.calls as usize)
            .chain(others.into_iter().skip(seen.other_spells as usize));
        let hand: Vec<SpellId> = board.kind(&wizard).spells.iter().copied().chain(left).collect();
        game.suppose_hand(&wizard, &hand);
    }
}

/// Dice that always show the same, from 0 for the best of luck to 1 for the worst.
pub struct FixedDice(pub f32);

impl Chance for FixedDice {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool {
        chance(odds) > if matches!(stake, Stake::Scenery | Stake::Hold) { 0.5 } else { self.0 }
    }

    fn pick(&mut self, count: usize) -> usize {
        count / 2
    }

    fn force(&mut self, count: usize) -> usize {
        ((1. - self.0) * count as f32) as usize
    }
}
