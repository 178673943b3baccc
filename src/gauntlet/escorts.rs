//! The creatures that come along with a horde to see through the player's illusions, or to bring their own.

use super::enemies::Troop;
use super::{Edition, Lot, Run, WaveLevel};
use crate::chance::Chance;
use crate::content::{Content, keyword};

/// Of one kind in a wave.
const MOST: u32 = 20;

#[derive(Default)]
pub struct Escorts {
    pub troops: Vec<Troop>,
    /// How many illusions they bring in all.
    pub illusions: u32,
}

/// The escorts of the wave that `run` has come to. Each usual kind takes at most half of what is left of `budget`.
pub fn pick(content: &Content, run: &Run, [before, level]: [WaveLevel; 2], budget: &mut u32) -> Escorts {
    let (gauntlet, mut escorts) = (&content.gauntlet, Escorts::default());
    let boss = run.boss(gauntlet).map(|(_, boss)| boss);
    let brought = boss.map(|boss| &boss.escorts).or(run.peril(gauntlet).map(|peril| &peril.escorts));
    let lot = if run.peril.is_some() { Lot::PerilsEscorts } else { Lot::Escorts };
    let mut dice = lot.dice(run.terms.seed, run.wave());
    for (id, escort) in gauntlet.escorts.iter().filter(|_| run.edition != Edition::First) {
        let known = content.ruleset.creature_named(id).filter(|&kind| !content.ruleset[kind].wizard);
        let Some(creature) = known else { continue };
        let is_new = (before.0 + 1..=level.0).contains(&escort.from);
        let is_drawn = dice.pick(100) < escort.chance.into() && escort.from <= level.0;
        let wanted = if boss.is_none() && (is_new || is_drawn) { level.of(&escort.count) } else { 0 };
        let cost = u32::from(escort.cost);
        let bought = wanted.min(MOST).min(*budget / 2 / cost);
        *budget -= bought * cost;
        let extra = brought.and_then(|brought| brought.get(id)).map_or(0, |&extra| extra.into());
        let bars =
            run.relics(gauntlet).filter(|relic| relic.bars.as_deref().map(keyword).as_ref() == Some(id));
        let count = (bought + extra).min(MOST).saturating_sub(bars.count() as u32);
        escorts.illusions += count * u32::from(escort.illusions);
        escorts.troops.extend((count > 0).then_some(Troop {
            creature,
            count: count as u8,
            illusions: 0,
            is_new,
        }));
    }
    escorts
}
