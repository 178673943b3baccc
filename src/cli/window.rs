//! `arena` with no command: works out what the window should open on.

use super::failure::{Failure, tell};
use super::options::open_scenario;
use crate::content::{Content, Scenario};
use crate::rules::SideId;
use crate::table::{Seat, Table};
use crate::ui::{self, Launch, Opening};
use clap::Args;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

#[derive(Args)]
pub struct Window {
    /// Open the set-up screen with these seats, at most four
    #[arg(value_name = "NAME", value_parser = seat_name)]
    names: Vec<String>,
    /// Open straight into this scenario
    #[arg(long, value_name = "FILE", conflicts_with = "names")]
    scenario: Option<PathBuf>,
    /// Do not centre the map on a look-click
    #[arg(long, alias = "nocenter", overrides_with = "nocentre")]
    nocentre: bool,
}

impl Window {
    pub fn names_a_match(&self) -> bool {
        !self.names.is_empty() || self.scenario.is_some()
    }

    pub fn open(self, mods: Vec<PathBuf>) -> Result<(), Failure> {
        if self.names.len() > SideId::MOST {
            let (most, given) = (SideId::MOST, self.names.len());
            return Err(Failure::Usage(format!("a match has at most {most} seats, but {given} were named")));
        }
        let content = Content::load(&mods);
        let opening = match self.scenario {
            Some(path) => {
                let ruleset = content.clone()?.ruleset;
                let scenario = open_scenario(&path, &ruleset)?;
                let start = Scenario { seed: Some(scenario.seed.unwrap_or_else(random_seed)), ..scenario };
                Opening::Match(Box::new(Table::new(ruleset, start).map_err(Failure::because)?))
            }
            None if self.names.is_empty() => Opening::Title,
            None => Opening::SetUp(self.names),
        };
        // The window shows them too, but it may not open.
        if let Err(problems) = &content {
            problems.0.iter().for_each(|problem| tell("error", problem));
        }
        ui::open(Launch { mods, content, opening, centre_on_look: !self.nocentre }).map_err(Failure::because)
    }
}

fn seat_name(name: &str) -> Result<String, String> {
    match name.trim() {
        "" => Err("a seat's name cannot be empty".to_owned()),
        name if name.ends_with(".json") => Err("to open a file, put --scenario before it".to_owned()),
        name if name.chars().count() > Seat::LONGEST_NAME => {
            Err(format!("a seat's name has at most {} letters", Seat::LONGEST_NAME))
        }
        name => Ok(name.to_owned()),
    }
}

/// Short enough to read out to a friend.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
