//! The matches that a network learns from: the usual duel most of all, and some of every other sort.

use super::MATCHES_AT_ONCE;
use crate::ai::Level;
use crate::ai::bluffs::Bluffs;
use crate::chance::{Chance, Dice, Stream};
use crate::content::{ArenaSize, Combat, Options, Place, Ruleset, SideEntry, Tuning};
use crate::rules::{Flaw, Game};
use std::ops::Range;
use std::sync::Arc;

/// The places, among those played at once, of the matches that have the first release's rules.
const UNDER_FIRST_RULES: Range<u32> = 38..78;

pub struct Practice {
    pub game: Game,
    pub dice: Dice,
    /// It has every second seat, from the one with this index. With none, the pupil has them all.
    pub rival: Option<(Level, usize)>,
    /// Whether it goes on once the result is hardly in doubt, which teaches little for the time that it takes.
    pub is_played_out: bool,
}

impl Practice {
    pub fn new(
        ruleset: &Arc<Ruleset>,
        first_seed: u64,
        number: u32,
        rival: &Level,
    ) -> Result<Practice, Flaw> {
        let seed = first_seed.wrapping_add(number.into());
        let mut dice = Dice::new(seed, Stream::Show);
        let place = number % MATCHES_AT_ONCE;
        let (options, teams) = terms(place, &mut dice);
        let ruleset =
            &if UNDER_FIRST_RULES.contains(&place) { without_sieges(ruleset) } else { ruleset.clone() };
        let sides = teams.iter().map(|&team| SideEntry { team, ..SideEntry::default() }).collect();
        // Some have other habits, so that the network learns to go by what it has seen of them.
        let rival = match dice.pick(100) {
            0..14 => None,
            14..18 => Some(rival.bluffing(Bluffs::Never)),
            18..20 => Some(rival.bluffing(Bluffs::Always)),
            20..22 => Some(rival.trusting()),
            _ => Some(rival.clone()),
        };
        Ok(Practice {
            game: Game::new(ruleset.clone(), &options.generate(ruleset, sides, seed).position)?,
            rival: rival.map(|rival| (rival, dice.pick(2))),
            is_played_out: dice.pick(3) == 0,
            dice: Dice::new(seed, Stream::Play),
        })
    }
}

/// The options, and each side's team. The long matches come first, so that no thread is left waiting for one.
fn terms(place: u32, dice: &mut Dice) -> (Options, &'static [Option<u8>]) {
    let (usual, duel) = (Options::default(), &[None; 2]);
    match place {
        0..4 => (usual, &[None; 4]),
        4 => (usual, [&[None; 3][..], &[Some(0), Some(1), Some(0), Some(1)]][dice.pick(2)]),
        5..10 => (Options { combat: Combat::Duel, ..usual }, duel),
        10..38 => (Options { combat: Combat::Wounds, ..usual }, duel),
        78..86 => {
            let size = [ArenaSize::Small, ArenaSize::Medium, ArenaSize::Large][dice.pick(3)];
            (Options { size, place: Some(Place::ANY.to_owned()), orbs: dice.pick(3) > 0, ..usual }, duel)
        }
        _ => (usual, duel),
    }
}

/// Saves from the first release carry rules like these, in which an orb never wears and a wizard always draws.
fn without_sieges(ruleset: &Ruleset) -> Arc<Ruleset> {
    let mut ruleset = ruleset.clone();
    let Tuning { hand, casting, combat, terrain, .. } = &mut ruleset.tuning;
    (hand.siege_stops_draws, hand.late_rounds) = (false, 12);
    (casting.per_fizzle, casting.later_reserve) = (0, 0);
    (combat.orb_defence, combat.orb_most_chance, combat.orb_most_strain) = (4, 15, 0);
    terrain.grass_growth = 4;
    Arc::new(ruleset)
}
