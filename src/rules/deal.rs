//! Drawing spells from the deck.

use super::SideId;
use super::resolve::Resolver;
use crate::chance::Chance;
use crate::content::{Ruleset, Spell, SpellId};

/// A wizard's opening hand, besides what it always knows.
pub(super) fn hand(ruleset: &Ruleset, chance: &mut dyn Chance) -> Vec<SpellId> {
    let tuning = &ruleset.tuning.hand;
    let is_call = |spell: &Spell| spell.calls().is_some();
    let is_easy = |spell: &Spell| spell.difficulty <= tuning.easy_difficulty;
    let mut hand = draw(ruleset, tuning.easy_calls, |spell| is_call(spell) && is_easy(spell), chance);
    hand.extend(draw(ruleset, tuning.hard_calls, |spell| is_call(spell) && !is_easy(spell), chance));
    hand.extend(draw(ruleset, tuning.other_spells, |spell| !is_call(spell), chance));
    hand
}

impl Resolver<'_> {
    /// Keeps two spent wizards from waiting in their orbs for the arena to fall.
    pub(super) fn draw_late_call(&mut self, side: SideId) {
        let board = self.board();
        let late = u32::from(board.ruleset.tuning.hand.late_rounds);
        let is_late =
            late > 0 && board.closes_at.is_some_and(|closes_at| closes_at.saturating_sub(board.round) < late);
        let Some(&wizard) = board.wizard(side).filter(|_| is_late) else { return };
        let (ruleset, is_call) = (board.ruleset.clone(), |spell: &Spell| spell.calls().is_some());
        // It is drawn even if it is not kept, so that the dice do not betray the hand.
        let drawn = draw(&ruleset, 1, is_call, self.chance);
        if !self.secrets(side).hand(wizard.serial).any(|spell| is_call(&ruleset[spell])) {
            drawn.into_iter().for_each(|spell| self.learn(wizard.at, spell));
        }
    }
}

/// Up to `count` different spells that are `wanted`, each as likely as its frequency.
pub(super) fn draw(
    ruleset: &Ruleset,
    count: u8,
    wanted: impl Fn(&Spell) -> bool,
    chance: &mut dyn Chance,
) -> Vec<SpellId> {
    let mut drawn = Vec::new();
    for _ in 0..count {
        let deck = || ruleset.spells().filter(|(id, spell)| wanted(spell) && !drawn.contains(id));
        let mut ticket = chance.pick(deck().map(|(_, spell)| usize::from(spell.frequency)).sum());
        let winner = deck().find(|(_, spell)| {
            let wins = ticket < spell.frequency.into();
            ticket = ticket.saturating_sub(spell.frequency.into());
            wins
        });
        drawn.extend(winner.map(|(id, _)| id));
    }
    drawn
}
