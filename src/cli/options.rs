//! The match options that `engine` and `simulate` share.

use super::failure::Failure;
use super::saves;
use crate::ai::drafting;
use crate::content::{
    ArenaSize, Combat, Content, FeatureEntry, Options, PieceEntry, Place, Problem, Ruleset, Scenario,
    SideEntry, file_id, unknown,
};
use crate::rules::Game;
use crate::text::word;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Args)]
#[command(next_help_heading = "Match options")]
pub struct MatchOptions {
    /// Decides the arena, the hands and the dice [default: the scenario's, or 0]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The size of the arena [default: medium]
    #[arg(long, value_parser = one_of(ArenaSize::ALL))]
    size: Option<ArenaSize>,
    /// Where to fight, or "any" for the seed to choose; a scenario keeps its map [default: the first place]
    #[arg(long, value_name = "ID")]
    place: Option<String>,
    /// The style of combat [default: the scenario's, or classic]
    #[arg(long, value_parser = one_of(Combat::ALL))]
    combat: Option<Combat>,
    /// Give every wizard the same hand; in a scenario, the first side's
    #[arg(long)]
    equal: bool,
    /// Have the computer draft every wizard's hand
    #[arg(long, conflicts_with_all = ["equal", "scenario"])]
    draft: bool,
    /// The kinds of wizard on the sides, in order; `simulate` goes through every order [default: plain wizards]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    pub kinds: Vec<String>,
    /// Start with no orbs
    #[arg(long)]
    no_orbs: bool,
    /// Join the arena's opposite edges
    #[arg(long)]
    wrap: bool,
    /// Grow volatile crystals in the arena
    #[arg(long, conflicts_with = "scenario")]
    crystals: bool,
    /// Let a piece that starts beside an enemy be held there
    #[arg(long)]
    engagement: bool,
    /// Deal the spells of this set too, such as chaos
    #[arg(long, value_name = "SET")]
    spell_set: Option<String>,
    /// Start from this position, not from a generated arena
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Play on this map of `arena list maps`, with hands dealt as in the window
    #[arg(long, value_name = "ID", conflicts_with_all = ["scenario", "size", "place", "crystals"])]
    map: Option<String>,
}

/// What the options come to: a way to start a match from any seed.
pub struct MatchFactory {
    ruleset: Arc<Ruleset>,
    start_from: StartFrom,
    kinds: Vec<String>,
    /// The flag's, or the scenario's, or 0.
    pub seed: u64,
}

enum StartFrom {
    Generated { options: Options, sides: usize },
    Map { options: Options, sides: usize, map: Box<Scenario> },
    Scenario(Box<Scenario>),
}

impl MatchOptions {
    /// `sides` is how many were asked for, if any; a generated arena otherwise has two.
    pub fn factory(&self, content: &Content, sides: Option<usize>) -> Result<MatchFactory, Failure> {
        let ruleset = &content.ruleset;
        let MatchOptions { seed, size, combat, equal, no_orbs, wrap, crystals, engagement, .. } = *self;
        self.spell_set.as_ref().map(|set| ruleset.set_named(set)).transpose().map_err(Failure::Usage)?;
        let named = self.place.as_ref().filter(|&id| id != Place::ANY || self.scenario.is_some());
        let place = named.map(|id| ruleset.place_named(id)).transpose().map_err(Failure::Usage)?;
        let (start_from, own_seed) = match &self.scenario {
            Some(path) => {
                let mut scenario = self.scenario(path, content, sides)?;
                scenario.position.place = place.or(scenario.position.place);
                let own_seed = scenario.settings.seed;
                (StartFrom::Scenario(Box::new(scenario)), own_seed)
            }
            None => {
                let options = Options {
                    size: size.unwrap_or_default(),
                    place: self.place.clone(),
                    combat: combat.unwrap_or_default(),
                    equal,
                    draft: self.draft,
                    orbs: !no_orbs,
                    wrap,
                    crystals,
                    engagement,
                    spell_set: self.spell_set.clone(),
                    ..Options::default()
                };
                let start_from = match &self.map {
                    Some(id) => on_map(content, id, options, sides)?,
                    None => StartFrom::Generated { options, sides: sides.unwrap_or(2) },
                };
                (start_from, None)
            }
        };
        let sides = match &start_from {
            StartFrom::Generated { sides, .. } | StartFrom::Map { sides, .. } => *sides,
            StartFrom::Scenario(scenario) => scenario.position.sides.len(),
        };
        if (1..sides).contains(&self.kinds.len()) {
            return Err(Failure::Usage(format!("--kinds needs a kind for each of the {sides} sides")));
        }
        let kind = |id: &String| Ok(ruleset[ruleset.wizard_named(id).map_err(Failure::Usage)?].id.clone());
        let kinds = self.kinds.iter().map(kind).collect::<Result<_, Failure>>()?;
        Ok(MatchFactory { ruleset: ruleset.clone(), start_from, kinds, seed: seed.or(own_seed).unwrap_or(0) })
    }

    fn scenario(&self, path: &Path, content: &Content, sides: Option<usize>) -> Result<Scenario, Failure> {
        if self.size.is_some() {
            return Err(Failure::Usage(
                "--size cannot apply to a scenario, which has its own map".to_owned(),
            ));
        }
        let mut scenario = open_scenario(path, content)?;
        if let Some(asked) = sides.filter(|&asked| asked != scenario.position.sides.len()) {
            let (file, has) = (path.display(), scenario.position.sides.len());
            return Err(Failure::Usage(format!("{file} has {has} sides, so it cannot seat {asked} players")));
        }
        scenario.position.combat = self.combat.unwrap_or(scenario.position.combat);
        scenario.position.wrap |= self.wrap;
        scenario.position.engagement |= self.engagement;
        scenario.position.spell_set = self.spell_set.clone().or(scenario.position.spell_set);
        if self.no_orbs {
            scenario.position.features.retain(|feature| !matches!(feature, FeatureEntry::Orb { .. }));
        }
        if self.equal {
            let mut wizards: Vec<&mut PieceEntry> = scenario
                .position
                .pieces
                .iter_mut()
                .filter(|piece| content.ruleset[piece.creature].wizard)
                .collect();
            wizards.sort_by_key(|wizard| wizard.side);
            if let [first, others @ ..] = &mut wizards[..] {
                for wizard in others {
                    (wizard.spells, wizard.whole_hand) = (first.spells.clone(), first.whole_hand);
                }
            }
        }
        Ok(scenario)
    }
}

impl MatchFactory {
    pub fn spell_set(&self) -> Option<&str> {
        match &self.start_from {
            StartFrom::Generated { options, .. } => options.spell_set.as_deref(),
            StartFrom::Map { options, map, .. } => {
                options.spell_set.as_deref().or(map.position.spell_set.as_deref())
            }
            StartFrom::Scenario(scenario) => scenario.position.spell_set.as_deref(),
        }
    }

    /// The position that the match with this seed starts from. Successive `lineup`s seat the kinds of wizard in
    /// every order, starting with the one that they were given in.
    pub fn start(&self, seed: u64, mut lineup: usize) -> Scenario {
        let mut kinds = self.kinds.clone();
        let mut seat = |side: SideEntry| {
            let Some(index) = lineup.checked_rem(kinds.len()) else { return side };
            lineup /= kinds.len();
            SideEntry { kind: Some(kinds.remove(index)), ..side }
        };
        let picked = |options: &Options, start, map| match options.draft {
            true => drafting::drafted(&self.ruleset, start, map),
            false => start,
        };
        match &self.start_from {
            StartFrom::Generated { options, sides } => {
                let seats = (0..*sides).map(|_| seat(SideEntry::default())).collect();
                picked(options, options.generate(&self.ruleset, seats, seed), None)
            }
            StartFrom::Map { options, sides, map } => {
                let seats: Vec<SideEntry> = (0..*sides).map(|_| seat(SideEntry::default())).collect();
                picked(options, options.start_on_map(&self.ruleset, map, &seats, seed), Some(&**map))
            }
            StartFrom::Scenario(scenario) => {
                let mut start = Scenario::clone(scenario).seeded(seed.into());
                start.position.sides = start.position.sides.into_iter().map(seat).collect();
                start
            }
        }
    }
}

/// With no number of `sides` asked for, it is full.
fn on_map(content: &Content, id: &str, options: Options, sides: Option<usize>) -> Result<StartFrom, Failure> {
    let ids: Vec<String> = content.scenarios.iter().map(|(file, _)| file_id(file.as_ref())).collect();
    // A mod's map comes before a shipped one with its id.
    let index = ids.iter().position(|known| known == id);
    let map = &content.scenarios[index.ok_or_else(|| Failure::Usage(unknown("map", id, &ids)))?].1;
    if map.position.sides.iter().any(|side| side.horde) {
        return Err(Failure::Usage(format!("the map {id} has a horde, so give its file to --scenario")));
    }
    let room = map.position.room();
    let sides = sides.unwrap_or(*room.end());
    if !room.contains(&sides) {
        return Err(Failure::Usage(format!("the map {id} cannot seat {sides} players")));
    }
    Ok(StartFrom::Map { options, sides, map: Box::new(map.clone()) })
}

/// Reads a scenario, and makes sure that it can be played.
pub fn open_scenario(path: &Path, content: &Content) -> Result<Scenario, Failure> {
    if saves::is_save_file(path) {
        return Err(
            Problem::in_file(path.display(), "a saved match, not a scenario; open it with --load").into()
        );
    }
    let scenario = content.open_scenario(path)?;
    Game::new(content.ruleset.clone(), &scenario.position)
        .map_err(|flaw| Problem::in_file(path.display(), flaw))?;
    Ok(scenario)
}

fn one_of<T, const N: usize>(keywords: [T; N]) -> impl TypedValueParser<Value = T>
where
    T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(keywords.map(word)).try_map(|name| serde_json::from_value(name.into()))
}
