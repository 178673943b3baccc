//! A journey such as a player might have made, for trying one mission by itself.

use super::{Due, Journey};
use crate::chance::{Chance, Dice, Stream};
use crate::content::{Campaign, Difficulty, Mission, Ruleset, SpellId};

impl Journey {
    /// One that has come as far as `goal`. The seed picks its roads, answers and rewards. It takes its newest spells,
    /// but has Calls for at least half of its hand.
    pub fn typical(
        ruleset: &Ruleset,
        campaign: &Campaign,
        goal: &Mission,
        difficulty: &Difficulty,
        seed: u64,
    ) -> Journey {
        let (mut journey, mut dice) =
            (Journey::new(ruleset, campaign, difficulty, 0), Dice::new(seed, Stream::Deal));
        loop {
            let mut ways = journey.open(campaign);
            if ways.iter().any(|way| way.id == goal.id) {
                break;
            }
            ways.retain(|way| campaign.leads(way, goal));
            if ways.is_empty() {
                break;
            }
            journey.settle(campaign, ways[dice.pick(ways.len())], 1);
            while let Some(due) = journey.due(campaign) {
                match due {
                    Due::Choice { answers, .. } => {
                        journey.answer(ruleset, &answers[dice.pick(answers.len())])
                    }
                    Due::Reward { offers } => journey.learn(ruleset, offers[dice.pick(offers.len())]),
                }
            }
        }
        let calls = journey.book(ruleset).into_iter().filter(|&spell| ruleset[spell].calls().is_some());
        let calls: Vec<SpellId> =
            calls.take(journey.hand_size(ruleset, campaign, goal).div_ceil(2)).collect();
        journey.take(ruleset, &calls);
        journey
    }
}
