//! The matches that a network learns from: mostly the usual duel, and some of every other sort.

use super::MATCHES_AT_ONCE;
use crate::ai::Level;
use crate::chance::{Chance, Dice, Stream};
use crate::content::{ArenaSize, Combat, Options, Place, Ruleset, SideEntry};
use crate::rules::{Flaw, Game};
use std::sync::Arc;

/// The percentage of matches that are against the rival.
const AGAINST_RIVAL: usize = 70;

/// The start of the match with this `number`, and the level in each of its seats.
pub fn set_up<'a>(
    ruleset: &Arc<Ruleset>,
    first_seed: u64,
    number: u32,
    pupil: &'a Level,
    rival: &'a Level,
) -> Result<(Game, Vec<&'a Level>), Flaw> {
    let seed = first_seed.wrapping_add(number.into());
    let mut dice = Dice::new(seed, Stream::Show);
    let (options, teams) = terms(number % MATCHES_AT_ONCE, &mut dice);
    let sides = teams.iter().map(|&team| SideEntry { team, ..SideEntry::default() }).collect();
    let game = Game::new(ruleset.clone(), &options.generate(ruleset, sides, seed).position)?;
    let (has_rival, own_seat) = (dice.pick(100) < AGAINST_RIVAL, dice.pick(2));
    Ok((
        game,
        (0..teams.len()).map(|seat| if has_rival && seat % 2 != own_seat { rival } else { pupil }).collect(),
    ))
}

/// The options, and each side's team. The long matches come first, so that no thread is left waiting for one.
fn terms(place: u32, dice: &mut Dice) -> (Options, &'static [Option<u8>]) {
    let (usual, duel) = (Options::default(), &[None; 2]);
    match place {
        0..2 => (usual, &[None; 4]),
        2 => (usual, [&[None; 3][..], &[Some(0), Some(1), Some(0), Some(1)]][dice.pick(2)]),
        3..12 => (Options { combat: Combat::Duel, ..usual }, duel),
        12..22 => (Options { combat: Combat::Wounds, ..usual }, duel),
        22..32 => {
            let size = [ArenaSize::Small, ArenaSize::Medium, ArenaSize::Large][dice.pick(3)];
            (Options { size, place: Some(Place::ANY.to_owned()), orbs: dice.pick(3) > 0, ..usual }, duel)
        }
        _ => (usual, duel),
    }
}
