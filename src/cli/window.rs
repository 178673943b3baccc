//! `arena` with no command: works out what the window should open on.

use super::failure::{Failure, tell};
use super::options::open_scenario;
use super::saves;
use crate::campaign::Journey;
use crate::chance::Seed;
use crate::content::{Content, unknown};
use crate::rules::SideId;
use crate::session::{MatchState, Replay, Seat};
use crate::together::Link;
use crate::ui::{self, Launch, Opening};
use crate::{host, mods};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Window {
    /// Open the set-up screen with these seats, at most four
    #[arg(value_name = "NAME", value_parser = seat_name)]
    names: Vec<String>,
    /// Open straight into this scenario
    #[arg(long, value_name = "FILE", conflicts_with = "names")]
    scenario: Option<PathBuf>,
    /// Go on with this saved match
    #[arg(long, value_name = "FILE", conflicts_with_all = ["names", "scenario"])]
    load: Option<PathBuf>,
    /// Try this mission of a campaign, with a book such as a player has by then; no progress is kept
    #[arg(long, value_name = "ID", conflicts_with_all = ["names", "scenario", "load"])]
    mission: Option<String>,
    /// The difficulty to try it at [default: the middle one]
    #[arg(long, value_name = "ID", requires = "mission")]
    difficulty: Option<String>,
    /// Do not centre the map on a look-click
    #[arg(long, alias = "nocenter", overrides_with = "nocentre")]
    nocentre: bool,
}

impl Window {
    pub fn names_a_match(&self) -> bool {
        !self.names.is_empty() || self.scenario.is_some() || self.load.is_some() || self.mission.is_some()
    }

    pub fn open(self, mods: Vec<PathBuf>) -> Result<(), Failure> {
        if self.names.len() > SideId::MOST {
            let (most, given) = (SideId::MOST, self.names.len());
            return Err(Failure::Usage(format!("a match has at most {most} seats, but {given} were named")));
        }
        if let Some(id) = &self.mission {
            let opening = self.trial(&mods::load(&ui::mods_in_play(&mods))?, id).map_err(Failure::Usage)?;
            return self.launch(mods, opening);
        }
        let opening = match (&self.scenario, &self.load) {
            (Some(path), _) => {
                let content = &mods::load(&ui::mods_in_play(&mods))?;
                let scenario = open_scenario(path, content)?;
                let seed = scenario.settings.seed.map_or_else(Seed::fresh, Seed::from);
                Opening::Match(Box::new(
                    MatchState::begin(content, scenario.seeded(seed)).map_err(Failure::because)?,
                ))
            }
            (_, Some(path)) => Opening::Match(Box::new(saves::load(path, &mods)?)),
            _ if self.names.is_empty() => Opening::Title,
            _ => Opening::SetUp(self.names.clone()),
        };
        self.launch(mods, opening)
    }

    /// The mission `id` of the first campaign that has it.
    fn trial(&self, content: &Content, id: &str) -> Result<Opening, String> {
        let ids = || Vec::from_iter(content.campaigns.iter().flat_map(|it| it.missions()).map(|it| &it.id));
        let found = content.campaigns.iter().find_map(|it| Some((it, it.mission_named(id).ok()?)));
        let (campaign, mission) = found.ok_or_else(|| unknown("mission", id, &ids()))?;
        let named = self.difficulty.as_ref().map(|id| campaign.difficulty_named(id));
        let difficulty = named.unwrap_or(Ok(campaign.usual_difficulty()))?;
        let journey = Journey::typical(&content.ruleset, campaign, mission, difficulty, Seed::fresh().number);
        Ok(Opening::Trial {
            campaign: campaign.id.clone(),
            mission: mission.id.clone(),
            journey: Box::new(journey),
        })
    }

    pub fn watch(self, path: &Path, mods: Vec<PathBuf>) -> Result<(), Failure> {
        let replay = Replay::new(saves::load(path, &mods)?);
        self.launch(mods, Opening::Replay(Box::new(replay)))
    }

    pub fn join(self, link: Link, mods: Vec<PathBuf>) -> Result<(), Failure> {
        self.launch(mods, Opening::Join(link))
    }

    fn launch(self, mods: Vec<PathBuf>, opening: Opening) -> Result<(), Failure> {
        // The window shows them too, but it may not open.
        if let Err(problems) = mods::load(&ui::mods_in_play(&mods)) {
            problems.0.iter().for_each(|problem| tell("error", problem));
        }
        host::leave_own_console();
        let launch = Launch { mods, opening, centre_on_look: !self.nocentre };
        open_window(launch).inspect_err(|message| host::alert(message)).map_err(Failure::because)
    }
}

/// In a debug build, a test can have a frame panic by making the file that `ARENA_TEST_PANIC_FILE` names.
fn open_window(launch: Launch) -> Result<(), String> {
    match std::env::var_os("ARENA_TEST_PANIC_FILE").filter(|_| cfg!(debug_assertions)) {
        Some(file) => ui::open_with(launch, move |wait| {
            assert!(!Path::new(&file).exists(), "a test asked for this");
            host::sleep(wait);
        }),
        None => ui::open(launch),
    }
}

fn seat_name(name: &str) -> Result<String, String> {
    match name.trim() {
        "" => Err("a seat's name cannot be empty".to_owned()),
        name if name.ends_with(".json") => {
            Err("to open a file, put --scenario or --load before it".to_owned())
        }
        name if name.chars().count() > Seat::LONGEST_NAME => {
            Err(format!("a seat's name has at most {} letters", Seat::LONGEST_NAME))
        }
        name => Ok(name.to_owned()),
    }
}
