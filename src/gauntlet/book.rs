//! The spells that a run starts with, and those that it is offered between waves.

use super::{RunTerms, dice};
use crate::chance::{Dice, Stream};
use crate::content::{Content, Spell, SpellId};
use crate::rules::{draw, traded};

/// The deck as it is before one wave.
struct Deck<'a> {
    content: &'a Content,
    terms: &'a RunTerms,
    hardest_call: u32,
    dice: Dice,
}

impl<'a> Deck<'a> {
    fn before(content: &'a Content, terms: &'a RunTerms, wave: u8) -> Deck<'a> {
        let hardest_call = terms.level(&content.gauntlet, wave).of(&content.gauntlet.book.hardest_call);
        Deck { content, terms, hardest_call, dice: dice(terms.seed, wave, Stream::Deal) }
    }

    fn draw(&mut self, count: u8, wanted: impl Fn(&Spell) -> bool) -> Vec<SpellId> {
        let (ruleset, never) = (&self.content.ruleset, &self.content.gauntlet.book.never);
        let never: Vec<_> =
            never.iter().filter_map(|id| Some(&ruleset[ruleset.spell_named(id)?].id)).collect();
        let hardest = self.hardest_call;
        let is_dealt = |spell: &Spell| {
            !never.contains(&&spell.id) && (!is_call(spell) || u32::from(spell.usual_difficulty()) <= hardest)
        };
        draw(
            ruleset,
            None,
            self.terms.wizard(ruleset),
            count,
            |spell| is_dealt(spell) && wanted(spell),
            &mut self.dice,
        )
    }
}

fn is_call(spell: &Spell) -> bool {
    spell.calls().is_some()
}

/// A run that skips waves is given one of the offers from before each of the last few.
pub fn opening(content: &Content, terms: &RunTerms) -> Vec<SpellId> {
    let (ruleset, tuning) = (&content.ruleset, &content.gauntlet.book);
    let mut deck = Deck::before(content, terms, 1);
    let mut book = deck.draw(tuning.calls, is_call);
    book.extend(deck.draw(tuning.other_spells, |spell| !is_call(spell)));
    let mut book = traded(ruleset, terms.wizard(ruleset), &book);
    for wave in (2..=terms.first_wave).rev().take(tuning.head_start.into()) {
        let offers = offers(content, terms, wave, &book);
        book.extend(offers.get(usize::from(wave) % offers.len().max(1)));
    }
    book
}

/// A Call from among the hardest that are dealt, then a spell that is no Call, and then any. Nothing that is
/// `held` is offered while there is something else.
pub fn offers(content: &Content, terms: &RunTerms, wave: u8, held: &[SpellId]) -> Vec<SpellId> {
    let (ruleset, mut deck) = (&content.ruleset, Deck::before(content, terms, wave));
    let hard = deck.hardest_call.min(8).saturating_sub(1);
    let is_among = |spell: &Spell, spells: &[SpellId]| spells.iter().any(|&id| ruleset[id].id == spell.id);
    let mut offers = Vec::new();
    for place in 0..content.gauntlet.book.offers {
        let suits = |spell: &Spell| match place {
            0 => is_call(spell) && u32::from(spell.usual_difficulty()) >= hard,
            1 => !is_call(spell),
            _ => true,
        };
        let wishes: [&dyn Fn(&Spell) -> bool; 3] =
            [&|spell| suits(spell) && !is_among(spell, held), &|spell| !is_among(spell, held), &|_| true];
        let offer = wishes
            .into_iter()
            .find_map(|wish| deck.draw(1, |spell| wish(spell) && !is_among(spell, &offers)).pop());
        offers.extend(offer);
    }
    offers
}
