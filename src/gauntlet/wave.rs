//! One wave of a run, as a scenario: the wizard, the horde, and perhaps some villagers.

use super::enemies::{Troop, pick_troops, roster};
use super::wave_arena::WaveArena;
use super::{Run, WaveLevel, dice, wave_seed};
use crate::chance::{Chance, Dice, Stream};
use crate::content::{
    Arena, Colour, Content, Creature, CreatureId, FeatureEntry, MatchSettings, PieceEntry, Player, Position,
    Scenario, SideEntry,
};
use crate::rules::{Flaw, Square};
use crate::session::MatchState;

pub(super) const PLAYER: u8 = 0;
pub(super) const HORDE: u8 = 1;
pub(super) const VILLAGERS: u8 = 2;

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
    pub scenario: Scenario,
}

impl Wave {
    /// The wave that `run` has come to.
    pub fn of(content: &Content, run: &Run) -> Result<Wave, WaveError> {
        let (gauntlet, ruleset, number) = (&content.gauntlet, &content.ruleset, run.wave());
        let (tuning, level) = (&gauntlet.waves, run.terms.level(gauntlet, number));
        let mut dice = dice(run.terms.seed, number, Stream::Arena);
        let before = if number == 1 { WaveLevel(0) } else { run.terms.level(gauntlet, number - 1) };
        let mut troops = pick_troops(content, level, before, &mut dice);
        let first = troops.first().ok_or(WaveError::NoEnemies)?;
        let newcomer = roster(content).find(|&(creature, _)| first.is_new && creature == first.creature);
        let home = newcomer.and_then(|(_, enemy)| gauntlet.home_of(enemy));
        let arena =
            home.or_else(|| draw_arena(content, level, before, &mut dice)).ok_or(WaveError::NoArenas)?;

        let size = [&tuning.width, &tuning.height].map(|side| level.of(side).clamp(9, 63) as i16 | 1);
        let mut wave_arena = WaveArena::new(arena, size, dice.fork());
        let might = level.of(&tuning.might).min(Creature::MOST_POWER.into()) as u8;
        let piece = |creature, side, at: Square| PieceEntry {
            proven: true,
            ..PieceEntry::new(creature, side, at.entry())
        };
        let mut pieces = vec![PieceEntry {
            spells: Some(run.spells(ruleset).into_iter().take(PieceEntry::LARGEST_HAND).collect()),
            ..PieceEntry::new(run.terms.wizard(ruleset), PLAYER, wave_arena.home.entry())
        }];
        // The horde and the villagers are posted first, so that companions cannot change where they stand.
        for troop in &mut troops {
            let coming = ((u32::from(troop.count) * u32::from(100 - arena.relief) + 50) / 100).max(1);
            let posts: Vec<Square> = (0..coming).map_while(|_| wave_arena.post_far()).collect();
            let (kind, raised) = (&ruleset[troop.creature], |power| Wave::raised(power, might));
            troop.count = posts.len() as u8;
            pieces.extend(posts.into_iter().map(|at| PieceEntry {
                attack: (might > 0).then(|| raised(kind.attack)),
                defence: (might > 0).then(|| raised(kind.defence)),
                ..piece(troop.creature, HORDE, at)
            }));
        }
        troops.retain(|troop| troop.count > 0);
        if let Some(villager) = villager(content) {
            pieces.extend(
                (0..arena.villagers).map_while(|_| Some(piece(villager, VILLAGERS, wave_arena.post_near()?))),
            );
        }
        let followers = run.followers(ruleset).into_iter();
        pieces.extend(followers.map_while(|kind| Some(piece(kind, PLAYER, wave_arena.post_beside()?))));

        let has_villagers = pieces.iter().any(|piece| piece.side == VILLAGERS);
        let trees = wave_arena.trees().map(|at| FeatureEntry::Tree { side: PLAYER, at: at.entry() });
        let orb = (run.orbs > 0).then_some(FeatureEntry::new_orb(PLAYER, wave_arena.home.entry()));
        let scenario = Scenario {
            name: format!("Wave {number}: {}", arena.name),
            settings: MatchSettings {
                seed: Some(wave_seed(run.terms.seed, number)),
                ..MatchSettings::default()
            },
            position: Position {
                place: arena.place.as_ref().and_then(|id| ruleset.place_named(id).ok()),
                map: wave_arena.rows(),
                wrap: arena.wrap,
                sides: sides(content, run, has_villagers),
                pieces,
                features: trees.chain(orb).collect(),
                closes_at: Some(level.of(&tuning.closes_at).clamp(1, 999)),
                ..Position::default()
            },
            ..Scenario::default()
        };
        Ok(Wave { number, arena: arena.clone(), troops, might, scenario })
    }

    /// An enemy's attack or defence in a wave of this `might`.
    pub fn raised(power: u8, might: u8) -> u8 {
        (power + might).min(Creature::MOST_POWER)
    }

    pub fn begin(&self, content: &Content) -> Result<MatchState, WaveError> {
        Ok(MatchState::begin(content, self.scenario.clone())?)
    }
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
    let player = SideEntry {
        restores: content.gauntlet.reserves.restores,
        alignment: content.ruleset[run.terms.wizard(&content.ruleset)].alignment,
        ..side(&run.terms.name, Colour::Azure, 0)
    };
    let villagers = has_villagers.then(|| horde(side("The Village", Colour::Sun, 0)));
    [player, horde(side("The Horde", Colour::Flame, 1))].into_iter().chain(villagers).collect()
}
