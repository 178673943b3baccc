//! Which enemies a wave's budget buys.

use super::WaveLevel;
use crate::chance::{Chance, Dice};
use crate::content::{Content, CreatureId, Enemy};

/// A bound on what a mod may ask for, which keeps a turn short.
const MOST_ENEMIES: u32 = 200;

/// The enemies of one kind in a wave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Troop {
    pub creature: CreatureId,
    /// With its illusions.
    pub count: u8,
    pub illusions: u8,
    /// Whether this wave is the first to have it.
    pub is_new: bool,
}

/// The enemies that the loaded creatures can supply. A horde has no wizard.
pub fn roster(content: &Content) -> impl Iterator<Item = (CreatureId, &Enemy)> {
    let all = content.gauntlet.enemies.iter();
    all.filter_map(|(id, enemy)| Some((content.ruleset.creature_named(id)?, enemy)))
        .filter(|&(creature, _)| !content.ruleset[creature].wizard)
}

/// The horde at `level`, with the kinds that have come since the wave `before` first. It is empty only if the
/// roster is.
pub fn pick_troops(
    content: &Content,
    [before, level]: [WaveLevel; 2],
    mut budget: u32,
    dice: &mut Dice,
) -> Vec<Troop> {
    let tuning = &content.gauntlet.waves;
    let most = level.of(&tuning.most_enemies).clamp(1, MOST_ENEMIES);
    // If a mod has taken the first enemies out, the next stand in.
    let earliest = roster(content).map(|(_, enemy)| enemy.from).min().unwrap_or(0);
    let (mut chosen, mut pool): (Vec<_>, Vec<_>) = roster(content)
        .filter(|(_, enemy)| enemy.from <= level.0.max(earliest))
        .partition(|(_, enemy)| (before.0 + 1..=level.0).contains(&enemy.from));
    let new = chosen.len();
    let kinds = (level.of(&tuning.kinds) as usize).max(1);
    // More kinds are drawn until those in hand can spend the budget, which cheap or rare ones cannot.
    while !pool.is_empty() && (chosen.len() < kinds || greatest_cost(&chosen, most) < budget) {
        // Later enemies come more often, so that old ones fade without ever quite leaving.
        let tickets: Vec<usize> = pool.iter().map(|(_, enemy)| usize::from(enemy.from) + 4).collect();
        chosen.push(pool.remove(dice.raffle(&tickets).unwrap_or(0)));
    }

    let mut counts = vec![0u8; chosen.len()];
    for bought in 0..most {
        let cost = |index: usize| u32::from(chosen[index].1.cost);
        let has_room = |&index: &usize| counts[index] < chosen[index].1.most.unwrap_or(u8::MAX);
        let open: Vec<usize> = (0..chosen.len()).filter(has_room).filter(|&at| cost(at) <= budget).collect();
        // The rarest kind is next, unless there is so little room left that only a dear one will do.
        let fair_price = budget / (most - bought);
        let next = match bought as usize {
            first if first < new.max(1).min(chosen.len()) => Some(first),
            _ => (open.iter().copied().filter(|&index| cost(index) >= fair_price))
                .min_by_key(|&index| counts[index])
                .or_else(|| open.iter().copied().max_by_key(|&index| cost(index))),
        };
        let Some(next) = next else { break };
        counts[next] += 1;
        budget = budget.saturating_sub(cost(next));
    }
    let troop = |index: usize| Troop {
        creature: chosen[index].0,
        count: counts[index],
        illusions: 0,
        is_new: index < new,
    };
    (0..chosen.len()).map(troop).filter(|troop| troop.count > 0).collect()
}

/// The most that `room` enemies of these kinds can cost.
fn greatest_cost(kinds: &[(CreatureId, &Enemy)], room: u32) -> u32 {
    let each = |enemy: &Enemy| vec![u32::from(enemy.cost); enemy.most.map_or(room, u32::from) as usize];
    let mut costs: Vec<u32> = kinds.iter().flat_map(|(_, enemy)| each(enemy)).collect();
    costs.sort_unstable();
    costs.iter().rev().take(room as usize).sum()
}
