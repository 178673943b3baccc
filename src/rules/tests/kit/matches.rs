//! Whole matches of seeded random play, made once and shared by every test that wants them.

use super::odd_spells::odd_ruleset;
use super::shipped;
use crate::chance::{Chance, Dice, Stream};
use crate::content::{ArenaSize, Combat, Options, PieceEntry, Ruleset, Scenario, SideEntry};
use crate::rules::{Command, Event, Game, Square, View, legal};
use serde_json::json;
use std::mem::discriminant;
use std::sync::{Arc, LazyLock};

/// Far more than any match needs; it only keeps a broken rule from hanging the tests.
const MOST_COMMANDS: usize = 20_000;

/// The team of each seat.
const SEATINGS: [&[u8]; 5] = [&[0, 1], &[0, 1, 2], &[0, 1, 0], &[0, 1, 2, 3], &[0, 0, 1, 1]];

pub struct RandomMatch {
    pub start: Game,
    pub end: Game,
    seed: u64,
    commands: Vec<Command>,
}

/// One command of a match.
pub struct Transition<'a> {
    pub before: &'a Game,
    /// As they were before the command.
    pub dice: &'a Dice,
    pub command: Command,
    pub events: &'a [Event],
    pub after: &'a Game,
}

impl RandomMatch {
    fn play(ruleset: Arc<Ruleset>, scenario: &Scenario) -> RandomMatch {
        let (start, seed) =
            (Game::new(ruleset, &scenario.position).unwrap(), scenario.settings.seed.unwrap());
        let (mut dice, mut bot_dice) = (Dice::new(seed, Stream::Play), Dice::new(seed, Stream::Bot));
        let (mut end, mut commands) = (start.clone(), Vec::new());
        while !end.board().is_over() && commands.len() < MOST_COMMANDS {
            let command = choose(end.active_view(), &mut bot_dice);
            end.play(command, &mut dice).expect("a listed command is accepted");
            commands.push(command);
        }
        RandomMatch { start, end, seed, commands }
    }

    /// Plays the match again, and shows `visit` one step in every `stride`.
    pub fn replay(&self, stride: usize, mut visit: impl FnMut(Transition)) {
        let (mut game, mut dice) = (self.start.clone(), Dice::new(self.seed, Stream::Play));
        for (count, &command) in (self.seed as usize..).zip(&self.commands) {
            let before = (count % stride == 0).then(|| (game.clone(), dice.clone()));
            let events = game.play(command, &mut dice).unwrap();
            if let Some((before, dice)) = &before {
                visit(Transition { before, dice, command, events: &events, after: &game });
            }
        }
    }
}

/// Picks the sort of command first, or walks would drown out all the rest, and seldom ends a turn early.
fn choose(view: View, bot_dice: &mut Dice) -> Command {
    let sort = |command: &Command| {
        (discriminant(command), if let Command::Cast(cast) = command { Some(cast.spell) } else { None })
    };
    let mut legal = legal::commands(view);
    if legal.len() > 1 && bot_dice.pick(10) > 0 {
        legal.retain(|&command| command != Command::EndTurn);
    }
    let sorts: Vec<&[Command]> = legal.chunk_by(|a, b| sort(a) == sort(b)).collect();
    let commands = sorts[bot_dice.pick(sorts.len())];
    commands[bot_dice.pick(commands.len())]
}

/// The styles take turns, so that every property is tried in each for no more matches.
fn style(seed: u64) -> Combat {
    Combat::ALL[seed as usize % Combat::ALL.len()]
}

pub fn seated(teams: &[u8]) -> Vec<SideEntry> {
    teams.iter().map(|&team| SideEntry { team: Some(team), ..SideEntry::default() }).collect()
}

/// Every size of arena with every number of sides.
pub fn sizes_and_sides() -> impl Iterator<Item = (ArenaSize, usize)> {
    ArenaSize::ALL.into_iter().flat_map(|size| (2..=4).map(move |sides| (size, sides)))
}

/// A small arena crowded with creatures, some of them illusions, and all with spells to spare.
fn brawl(ruleset: Arc<Ruleset>, seed: u64) -> RandomMatch {
    let options = Options {
        size: ArenaSize::Small,
        orbs: seed.is_multiple_of(2),
        combat: style(seed),
        wrap: seed % 5 < 2,
        crystals: seed % 4 < 2,
        engagement: seed % 3 == 1,
        spell_set: (seed % 2 == 1).then(|| "chaos".to_owned()),
        ..Options::default()
    };
    let mut scenario = options.generate(&ruleset, seated(SEATINGS[seed as usize % SEATINGS.len()]), seed);
    let spells: Vec<_> = ruleset.spells().filter(|(_, spell)| spell.calls().is_none()).collect();
    let kinds: Vec<_> = ruleset.creatures().filter(|(_, kind)| !kind.wizard).collect();
    let (mut dice, sides) = (Dice::new(seed, Stream::Show), scenario.position.sides.len());
    let empty = Game::new(ruleset.clone(), &scenario.position).unwrap();
    let tiles = empty.board().tiles();
    for at in tiles.squares().filter(|&at| tiles[at].is_free_ground()) {
        if dice.pick(6) == 0 {
            let (kind, side) = (kinds[dice.pick(kinds.len())].0, dice.pick(sides) as u8);
            scenario.position.pieces.push(PieceEntry {
                illusion: Some(dice.pick(3) == 0),
                spells: Some((0..6).map(|_| spells[dice.pick(spells.len())].0).collect()),
                items: Some(
                    ruleset
                        .items()
                        .nth(dice.pick(14))
                        .map(|(item, _)| ruleset.gear(item))
                        .into_iter()
                        .collect(),
                ),
                ..PieceEntry::new(kind, side, [at.x as u8, at.y as u8])
            });
        }
    }
    // Each wizard has a mount at hand, since random play seldom walks up to one.
    let mount = kinds.iter().filter(|(_, kind)| kind.mount).map(|&(id, _)| id).nth(seed as usize % 3);
    for (mount, wizard) in
        mount.into_iter().flat_map(|mount| empty.board().pieces().iter().map(move |wizard| (mount, wizard)))
    {
        let is_free = |at: &Square| {
            tiles[*at].is_free_ground() && scenario.position.pieces.iter().all(|piece| piece.at != at.entry())
        };
        let stable = tiles
            .around(wizard.at, 1)
            .find(is_free)
            .map(|at| PieceEntry::new(mount, wizard.side.index() as u8, at.entry()));
        scenario
            .position
            .pieces
            .extend(stable.map(|entry| PieceEntry { illusion: Some(dice.pick(2) == 0), ..entry }));
    }
    if seed % 9 == 4 {
        let (last, middle) = (sides - 1, scenario.position.size().map(|side| side / 2));
        scenario
            .position
            .pieces
            .iter_mut()
            .skip(4)
            .step_by(3)
            .for_each(|piece| piece.tag = Some("some".to_owned()));
        let place = json!({"do": "place", "creature": kinds[0].1.id, "side": last, "at": middle, "tag": "late", "illusion": true});
        let story = json!({
            "objectives": [
                {"side": 0, "goal": "hold", "at": middle, "radius": 1, "rounds": 2, "optional": true},
                {"side": 0, "goal": "defeat", "tag": "late", "optional": true},
                {"side": 1, "goal": "protect", "tag": "some", "optional": true},
            ],
            "script": [
                {"when": "round", "round": 2, "do": [place, {"do": "say", "who": "late", "words": "Here."}]},
                {"when": "death", "tag": "late", "do": [{"do": "give", "side": 0, "spell": spells[0].1.id}]},
                {"when": "failed", "objective": 2, "do": [{"do": "terrain", "at": middle, "radius": 2, "clear": ["tree"], "put": "grass"}]},
            ],
        });
        scenario.position.story = ruleset.read("the story", &story).unwrap();
    }
    scenario.position.closes_at = Some(8);
    scenario.position.sides.iter_mut().for_each(|side| side.restores = 3);
    RandomMatch::play(ruleset, &scenario)
}

/// With the shipped content: every size, seating and choice of orbs, and then some brawls.
pub fn matches() -> &'static [RandomMatch] {
    static MATCHES: LazyLock<Vec<RandomMatch>> = LazyLock::new(|| {
        let mut matches = Vec::new();
        for (row, size) in ArenaSize::ALL.into_iter().enumerate() {
            for (column, teams) in SEATINGS.into_iter().enumerate() {
                let options = Options {
                    size,
                    orbs: (row + column) % 2 == 0,
                    equal: column == row,
                    combat: style(matches.len() as u64),
                    wrap: matches.len() % 4 == 1,
                    crystals: matches.len() % 7 < 3,
                    ..Options::default()
                };
                let scenario = options.generate(&shipped(), seated(teams), matches.len() as u64);
                matches.push(RandomMatch::play(shipped(), &scenario));
            }
        }
        matches.extend((100..145).map(|seed| brawl(shipped(), seed)));
        matches
    });
    &MATCHES
}

/// Brawls with spells and creatures that no sensible modder would write.
pub fn odd_matches() -> &'static [RandomMatch] {
    static MATCHES: LazyLock<Vec<RandomMatch>> = LazyLock::new(|| {
        let ruleset = odd_ruleset();
        (200..230).map(|seed| brawl(ruleset.clone(), seed)).collect()
    });
    &MATCHES
}

/// Shows `visit` one step in every `stride` of all the matches, the odd ones included.
pub fn steps(stride: usize, mut visit: impl FnMut(Transition)) {
    matches().iter().chain(odd_matches()).for_each(|played| played.replay(stride, &mut visit));
}
