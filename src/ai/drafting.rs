//! How a computer picks in a draft: for strength and a good chance to cast, and for a hand that leans one way.

use super::piece_values::{PieceValues, USUAL_SPELL, chance};
use crate::content::{Effect, Ruleset, Scenario, Spell, SpellId};
use crate::rules::{Board, Draft, Game, SideId, Stats, spells};
use std::sync::Arc;

/// The share of a Call's worth that does not hang on its chance, since an illusion of it always works.
const AS_ILLUSION: f32 = 0.3;
/// What a rival's favourite gains, and the most that a spell gains by leaning as the hand does.
const FAVOURITE: f32 = 1.6;
const LEANING: f32 = 0.25;
/// What is left of a spell's worth for each in the hand that does the same kind of thing.
const SAMENESS: f32 = 0.85;

/// The place in the open pool of the best spell for the side whose pick it is. `board` is the one that it will start on.
pub fn best_pick(draft: &Draft, board: &Board) -> Option<usize> {
    let pick = draft.to_come().first()?;
    let left = draft.pool(pick.pack).iter().enumerate().filter(|(_, (_, owner))| owner.is_none());
    let worths = left.map(|(place, &(spell, _))| (place, worth(draft, board, pick.side, spell)));
    worths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}

pub fn pick_the_rest(draft: &mut Draft, board: &Board) {
    while best_pick(draft, board).is_some_and(|place| draft.take(place)) {}
}

/// `start`, with every hand drafted by the computer. One that cannot be played is left for its flaw to be reported.
pub fn drafted(ruleset: &Arc<Ruleset>, start: Scenario, map: Option<&Scenario>) -> Scenario {
    let Ok(game) = Game::new(ruleset.clone(), &start.position) else { return start };
    let mut draft = Draft::open(ruleset, start, map);
    pick_the_rest(&mut draft, game.board());
    draft.finish()
}

fn worth(draft: &Draft, board: &Board, side: SideId, id: SpellId) -> f32 {
    let (ruleset, spell) = (board.ruleset(), &board.ruleset()[id]);
    let works = board.wizard(side).map_or(1., |wizard| chance(spells::spell_odds(board, wizard, spell)));
    let alone = match spell.calls().map(|creature| &ruleset[creature]) {
        Some(kind) => {
            PieceValues::PLAIN.creature(kind, Stats::of(kind)) * (AS_ILLUSION + (1. - AS_ILLUSION) * works)
        }
        None => {
            let purpose = |spell: &Spell| spell.effects.first().map(std::mem::discriminant);
            let alike = draft.hand(side).map(|held| &ruleset[held]);
            let alike = alike.filter(|held| held.calls().is_none() && purpose(held) == purpose(spell));
            alike.fold(usefulness(spell) * works, |worth, _| worth * SAMENESS)
        }
    };
    let held: i32 = draft.hand(side).map(|held| i32::from(ruleset[held].alignment)).sum();
    let lean = (held + i32::from(board.side(side).alignment)).clamp(-6, 6) as f32 / 6.;
    let rival = draft.start().position.sides[side.index()].rival.as_ref();
    let liking = if rival.is_some_and(|rival| rival.spells.contains(&id)) { FAVOURITE } else { 1. };
    alone * liking * (1. + LEANING * lean * f32::from(spell.alignment.signum()))
}

/// Of a spell that is not a Call, if it works.
fn usefulness(spell: &Spell) -> f32 {
    let weight = |effect: &Effect| match effect {
        Effect::Strike { .. } | Effect::Convert { .. } => 1.6,
        Effect::Summon { .. } => 1.4,
        Effect::Modify(_) | Effect::Status { .. } => 1.,
        _ => 0.7,
    };
    let cost = if spell.is_free() { 1. } else { 0.75 };
    USUAL_SPELL * cost * spell.effects.iter().map(weight).fold(0., f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Content, Options, SideEntry};
    use crate::rules::deal::Pack;

    #[test]
    fn it_leaves_the_weaker_creatures_in_the_pool() {
        let ruleset = Content::load(&[]).unwrap().ruleset;
        let (mut taken, mut left) = (Vec::new(), Vec::new());
        for seed in 0..8 {
            let start = Options::default().generate(&ruleset, vec![SideEntry::default(); 2], seed);
            let game = Game::new(ruleset.clone(), &start.position).unwrap();
            let mut draft = Draft::open(&ruleset, start, None);
            pick_the_rest(&mut draft, game.board());
            assert!(draft.to_come().is_empty());
            for &(spell, owner) in draft.pool(Pack::EasyCalls) {
                let kind = &ruleset[ruleset[spell].calls().unwrap()];
                let power = f32::from(kind.attack + kind.defence);
                if owner.is_some() { taken.push(power) } else { left.push(power) }
            }
        }
        let mean = |all: &[f32]| all.iter().sum::<f32>() / all.len() as f32;
        assert!(mean(&taken) > mean(&left) + 1., "{} and {}", mean(&taken), mean(&left));
    }
}
