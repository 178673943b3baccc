//! One wave of a run, as a scenario: the wizard, the horde, and perhaps a boss and some villagers.

use super::enemies::{Troop, pick_troops, roster};
use super::wave_arena::WaveArena;
use super::{Lot, Run, WaveLevel, boss, dice, escorts, relics, wave_seed};
use crate::chance::{Chance, Dice, Stream};
use crate::content::{
    Arena, Boss, Colour, Content, Creature, CreatureId, FeatureEntry, Mark, MatchSettings, Peril, PieceEntry,
    Player, Position, Ruleset, Scenario, SideEntry,
};
use crate::rules::{Flaw, Square};
use crate::session::MatchState;

pub(super) const PLAYER: u8 = 0;
pub(super) const HORDE: u8 = 1;
pub(super) const VILLAGERS: u8 = 2;
/// In one horde.
const MOST_ILLUSIONS: u32 = 40;

/// Why the loaded mods cannot make a wave.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WaveError {
    #[error("the mods leave the Gauntlet with no enemies")]
    NoEnemies,
    #[error("the mods leave the Gauntlet with no arenas")]
    NoArenas,
    #[error(transparent)]
    Flaw(#[from] Flaw),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    pub number: u8,
    pub arena: Arena,
    pub troops: Vec<Troop>,
    /// What every enemy has added to its attack and defence.
    pub might: u8,
    pub boss: Option<Boss>,
    pub peril: Option<Peril>,
    pub scenario: Scenario,
}

impl Wave {
    /// The wave that `run` has come to.
    pub fn of(content: &Content, run: &Run) -> Result<Wave, WaveError> {
        let (gauntlet, ruleset, number) = (&content.gauntlet, &content.ruleset, run.wave());
        let (tuning, level, seed) = (&gauntlet.waves, run.terms.level(gauntlet, number), run.terms.seed);
        let (boss, peril) = (run.boss(gauntlet).map(|(_, boss)| boss), run.peril(gauntlet));
        let mut dice =
            if peril.is_some() { Lot::Peril.dice(seed, number) } else { dice(seed, number, Stream::Arena) };
        let before = if number == 1 { WaveLevel(0) } else { run.terms.level(gauntlet, number - 1) };
        let percent = boss.map(|boss| boss.horde).or(peril.map(|peril| peril.horde)).unwrap_or(100);
        let mut budget =
            (u64::from(level.of(&tuning.budget)) * u64::from(percent) / 100).min(u32::MAX.into()) as u32;
        let escorts = escorts::pick(content, run, [before, level], &mut budget);
        let mut troops = pick_troops(content, [before, level], budget, &mut dice);
        let first = troops.first().ok_or(WaveError::NoEnemies)?;
        let newcomer = roster(content).find(|&(creature, _)| first.is_new && creature == first.creature);
        let lair = boss.and_then(|boss| gauntlet.arena_named(boss.arena.as_ref()?));
        let home =
            lair.or(newcomer.filter(|_| peril.is_none()).and_then(|(_, enemy)| gauntlet.home_of(enemy)));
        let arena =
            home.or_else(|| draw_arena(content, level, before, &mut dice)).ok_or(WaveError::NoArenas)?;
        for troop in &mut troops {
            troop.count = ((u32::from(troop.count) * u32::from(100 - arena.relief) + 50) / 100).max(1) as u8;
        }
        let cost =
            |troop: &&mut Troop| gauntlet.enemies.get(&ruleset[troop.creature].id).map(|enemy| enemy.cost);
        if let Some(costliest) = troops.iter_mut().max_by_key(cost) {
            costliest.illusions = escorts.illusions.min(MOST_ILLUSIONS) as u8;
            costliest.count += costliest.illusions;
        }
        troops.extend(escorts.troops);

        let size = [&tuning.width, &tuning.height].map(|side| level.of(side).clamp(9, 63) as i16 | 1);
        let mut wave_arena = WaveArena::new(arena, size, dice.fork());
        let might = level.of(&tuning.might).saturating_add(peril.map_or(0, |peril| peril.might.into()));
        let might = might.min(Creature::MOST_POWER.into()) as u8;
        // The others are posted first, so that companions cannot change where they stand.
        let throne = boss.and_then(|boss| Some((boss, wave_arena.post_opposite()?)));
        let mut pieces = vec![wizard(content, run, wave_arena.home)];
        let mut lots = Lot::Illusions.dice(seed, number);
        for troop in &mut troops {
            pieces.extend(post_troop(ruleset, troop, might, &mut wave_arena, &mut lots));
        }
        troops.retain(|troop| troop.count > 0);
        if let Some(villager) = villager(content) {
            let posts = (0..arena.villagers).map_while(|_| wave_arena.post_near());
            pieces.extend(posts.map(|at| proven(villager, VILLAGERS, at)));
        }
        pieces.extend(post_retinue(content, run, &mut wave_arena));

        let has_villagers = pieces.iter().any(|piece| piece.side == VILLAGERS);
        let trees = wave_arena.trees().map(|at| FeatureEntry::Tree { side: PLAYER, at: at.entry() });
        let has_orb = run.orbs > 0 && !peril.is_some_and(|peril| peril.no_orb);
        let orb = has_orb.then_some(FeatureEntry::new_orb(PLAYER, wave_arena.home.entry()));
        let mut position = Position {
            place: arena.place.as_ref().and_then(|id| ruleset.place_named(id).ok()),
            map: wave_arena.rows(),
            wrap: arena.wrap,
            sides: sides(content, run, has_villagers),
            pieces,
            features: trees.chain(orb).collect(),
            closes_at: Some(level.of(&tuning.closes_at).clamp(1, 999)),
            ..Position::default()
        };
        if let Some((boss, at)) = throne {
            boss::add(&mut position, ruleset, boss, at, [PLAYER, HORDE]);
        }
        let scenario = Scenario {
            name: format!("Wave {number}: {}", arena.name),
            settings: MatchSettings { seed: Some(wave_seed(seed, number)), ..MatchSettings::default() },
            position,
            ..Scenario::default()
        };
        let (boss, peril) = (boss.cloned(), peril.cloned());
        Ok(Wave { number, arena: arena.clone(), troops, might, boss, peril, scenario })
    }

    /// An enemy's attack or defence in a wave of this `might`.
    pub fn raised(power: u8, might: u8) -> u8 {
        (power + might).min(Creature::MOST_POWER)
    }

    pub fn begin(&self, content: &Content) -> Result<MatchState, WaveError> {
        Ok(MatchState::begin(content, self.scenario.clone())?)
    }
}

fn proven(creature: CreatureId, side: u8, at: Square) -> PieceEntry {
    PieceEntry { proven: true, ..PieceEntry::new(creature, side, at.entry()) }
}

fn wizard(content: &Content, run: &Run, at: Square) -> PieceEntry {
    let ruleset = &content.ruleset;
    let statuses = run.relics(&content.gauntlet).filter_map(|relic| relics::status(ruleset, relic));
    PieceEntry {
        spells: Some(run.spells(ruleset).into_iter().take(PieceEntry::LARGEST_HAND).collect()),
        statuses: statuses
            .map(|status| Mark { status: Some(status), ..Mark::default() })
            .take(Mark::MOST)
            .collect(),
        ..PieceEntry::new(run.terms.wizard(ruleset), PLAYER, at.entry())
    }
}

/// Cuts `troop` down to those that there is room for. If it has illusions, `lots` pick them, and none is proven.
fn post_troop(
    ruleset: &Ruleset,
    troop: &mut Troop,
    might: u8,
    wave_arena: &mut WaveArena,
    lots: &mut Dice,
) -> Vec<PieceEntry> {
    let (kind, raised) = (&ruleset[troop.creature], |power| (might > 0).then(|| Wave::raised(power, might)));
    let enemy = |at: Square| PieceEntry {
        attack: raised(kind.attack),
        defence: raised(kind.defence),
        proven: troop.illusions == 0,
        ..PieceEntry::new(troop.creature, HORDE, at.entry())
    };
    let mut pieces: Vec<PieceEntry> =
        (0..troop.count).map_while(|_| wave_arena.post_far()).map(enemy).collect();
    troop.count = pieces.len() as u8;
    troop.illusions = troop.illusions.min(troop.count);
    let mut real: Vec<&mut PieceEntry> = pieces.iter_mut().collect();
    for _ in 0..troop.illusions {
        real.swap_remove(lots.pick(real.len())).illusion = Some(true);
    }
    pieces
}

/// The companions, and the creatures that relics add to them.
fn post_retinue(content: &Content, run: &Run, wave_arena: &mut WaveArena) -> Vec<PieceEntry> {
    let (ruleset, followers) = (&content.ruleset, run.followers(&content.ruleset));
    let has_doubles = run.relics(&content.gauntlet).any(|relic| relic.doubles);
    let army = run.relics(&content.gauntlet).flat_map(|relic| relics::army(ruleset, relic));
    let real = followers.iter().copied().chain(army).map(|kind| (kind, false));
    let doubles = followers.iter().filter(|_| has_doubles).map(|&kind| (kind, true));
    let post = |(kind, is_illusion): (CreatureId, bool)| {
        let piece = proven(kind, PLAYER, wave_arena.post_beside()?);
        Some(PieceEntry { proven: !has_doubles, illusion: is_illusion.then_some(true), ..piece })
    };
    real.chain(doubles).map_while(post).collect()
}

fn villager(content: &Content) -> Option<CreatureId> {
    content.ruleset.creature_named(&content.gauntlet.folk).filter(|&kind| !content.ruleset[kind].wizard)
}

/// One that has opened since the wave `before`, or else any that is open.
fn draw_arena<'a>(
    content: &'a Content,
    level: WaveLevel,
    before: WaveLevel,
    dice: &mut Dice,
) -> Option<&'a Arena> {
    let all = content.gauntlet.arenas.values();
    let earliest = all.clone().map(|arena| arena.from).min()?;
    let open: Vec<&Arena> = all.filter(|arena| arena.from <= level.0.max(earliest)).collect();
    let drawn = open[dice.pick(open.len())];
    Some(open.into_iter().find(|arena| arena.from > before.0).unwrap_or(drawn))
}

fn sides(content: &Content, run: &Run, has_villagers: bool) -> Vec<SideEntry> {
    let side = |name: &str, colour, team| SideEntry {
        name: Some(name.to_owned()),
        colour: Some(colour),
        team: Some(team),
        ..SideEntry::default()
    };
    let horde = |side| SideEntry { horde: true, seat: Player::Adept, ..side };
    let relics = || run.relics(&content.gauntlet);
    let born = content.ruleset[run.terms.wizard(&content.ruleset)].alignment;
    let player = SideEntry {
        restores: content.gauntlet.reserves.restores,
        alignment: relics().map(|relic| relic.alignment).fold(born, i8::saturating_add).clamp(-10, 10),
        reserve: relics().map(|relic| relic.reserve).max().unwrap_or(0),
        ..side(&run.terms.name, Colour::Azure, 0)
    };
    let villagers = has_villagers.then(|| horde(side("The Village", Colour::Sun, 0)));
    [player, horde(side("The Horde", Colour::Flame, 1))].into_iter().chain(villagers).collect()
}
