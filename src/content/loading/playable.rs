//! What is played with a ruleset and is no part of it: maps, rivals, campaigns and puzzles.
//!
//! A mod may remove a creature that the shipped ones use, and was perhaps written before they were. So those that it
//! breaks are left out with a warning, where a mod's own would be a mistake.

use super::campaigns::{mission_nodes, read_campaign};
use super::files::is_shipped;
use super::layers::Nodes;
use super::maps::{Map, read_scenarios};
use super::problem::{Problem, Problems};
use super::rivals::read_rival;
use crate::content::Content;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// As they are written, with their patches.
#[derive(Default)]
pub(super) struct Playable {
    pub campaigns: Nodes,
    pub missions: Nodes,
    pub rivals: Nodes,
}

/// Sorts mistakes into a mod's own, and those that it has caused in the shipped files.
#[derive(Default)]
pub struct Judge {
    has_mods: bool,
    problems: Problems,
    left_out: Vec<Problem>,
}

impl Judge {
    pub fn new(has_mods: bool) -> Judge {
        Judge { has_mods, ..Judge::default() }
    }

    /// The thing, if it is sound.
    pub fn take<T>(&mut self, result: Result<T, impl Into<Problems>>) -> Option<T> {
        result.map_err(|problems| self.note(problems.into())).ok()
    }

    fn note(&mut self, Problems(problems): Problems) {
        match self.has_mods && problems.iter().all(|problem| is_shipped(&problem.file)) {
            true => self.left_out.extend(problems.into_iter().take(1)),
            false => problems.into_iter().for_each(|problem| self.problems.push(problem)),
        }
    }

    /// A warning of what was left out, if there is no mistake.
    pub fn finish(self) -> Result<Option<Problem>, Problems> {
        self.problems.into_result()?;
        Ok(self.left_out.first().map(|first| {
            let message = format!(
                "the mods break {} of the game's own maps, rivals, missions and puzzles, which are left out \
                 with any campaign that needs them; the first is {first}",
                self.left_out.len()
            );
            Problem::in_file("", message)
        }))
    }
}

impl Playable {
    /// Reads these and `maps` into `content`, which has its ruleset.
    pub(super) fn read(self, mut maps: Vec<Map>, content: &mut Content, judge: &mut Judge) {
        let ruleset = &*content.ruleset.clone();
        content.rivals =
            self.rivals.iter().filter_map(|rival| judge.take(read_rival(rival, ruleset))).collect();

        let on_roads: BTreeSet<String> =
            self.campaigns.values().flat_map(mission_nodes).filter_map(|node| node.id_in("id")).collect();
        let as_maps = self.missions.iter().map(|(id, node)| Map::new(id, node)).collect();
        let mut scenarios: BTreeMap<_, _> = BTreeMap::new();
        let mut strays = Vec::new();
        for (map, read) in read_scenarios(as_maps, &content.rivals, ruleset) {
            let scenario = judge.take(read).map(|scenario| (map.file.clone(), scenario));
            // Before there were campaigns, a mod could keep its maps in a folder called "missions".
            if !on_roads.contains(&map.id) && !is_shipped(&map.file) {
                strays.extend(scenario.clone());
            }
            scenarios.insert(map.id, scenario);
        }
        let campaigns = self.campaigns.iter().filter_map(|campaign| {
            judge.take(read_campaign(campaign, &scenarios, &content.rivals, ruleset)).flatten()
        });
        content.campaigns = campaigns.map(Arc::new).collect();

        // A player's own come first in lists.
        maps.sort_by_cached_key(|map| is_shipped(&map.file));
        let read = read_scenarios(maps, &content.rivals, ruleset).into_iter();
        content.scenarios = read.filter_map(|(map, read)| Some((map.file, judge.take(read)?))).collect();
        let own = content.scenarios.partition_point(|(file, _)| !is_shipped(file));
        content.scenarios.splice(own..own, strays);
        content.puzzles =
            content.scenarios.extract_if(.., |(_, scenario)| scenario.puzzle.is_some()).collect();
        content.puzzles.sort_by_cached_key(|(_, puzzle)| puzzle.puzzle.map_or(-1, i64::from));
    }
}
