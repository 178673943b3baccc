//! `arena simulate --campaign`: a computer plays each mission many times, to show how steep the road is.

use super::Simulate;
use super::one_match::play_out;
use super::report::percentiles;
use super::workers::{Workers, seed_of};
use crate::ai::PlayStyle;
use crate::campaign::{Journey, is_decided, most_stars, starred, stars_won};
use crate::cli::failure::Failure;
use crate::content::{Campaign, Content, Difficulty, Mission, Problem, Verdict};
use crate::rules::{SideId, objectives};
use crate::session::{Controller, MatchState, Session};
use crate::text;
use clap::Args;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fmt, fs};

#[derive(Args)]
#[command(next_help_heading = "Campaign options")]
pub struct CampaignOptions {
    /// Play each mission of this campaign --games times, with the one level in --seats
    #[arg(long, value_name = "ID", conflicts_with_all = [
        "gauntlet", "paired", "sequential", "size", "place", "combat", "equal", "kinds", "no_orbs", "wrap", "crystals",
        "engagement", "spell_set", "scenario",
    ])]
    pub campaign: Option<String>,
    /// Only these missions
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "campaign")]
    mission: Vec<String>,
    /// At this difficulty [default: the middle one]
    #[arg(long, value_name = "ID", requires = "campaign")]
    difficulty: Option<String>,
    /// Write each mission's first win into this folder, as the save MISSION.json
    #[arg(long, value_name = "FOLDER", requires = "campaign")]
    wins: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct CampaignReport {
    campaign: String,
    difficulty: String,
    seat: String,
    seed: u64,
    missions: Vec<MissionReport>,
    seconds: f64,
}

#[derive(Serialize)]
struct MissionReport {
    id: String,
    games: u32,
    wins: u32,
    /// Those that reached the round limit.
    unfinished: u32,
    /// The share of all the stars of all the games that was earned.
    stars: f64,
    /// For each optional objective of the player's, the wins in which it was met.
    optional: Vec<u32>,
    /// The median.
    rounds: u32,
    /// The number of the game, from 0.
    first_win: Option<u32>,
}

/// One game of one mission.
struct Attempt {
    stars: u8,
    is_over: bool,
    optional: Vec<bool>,
    rounds: u32,
}

/// What all the games have in common.
struct Trial<'a> {
    content: &'a Content,
    campaign: &'a Campaign,
    difficulty: &'a Difficulty,
    style: PlayStyle,
    seed: u64,
    max_rounds: u32,
}

impl Simulate {
    pub(super) fn run_campaign(&self, content: &Content, id: &str) -> Result<CampaignReport, Failure> {
        let ([entrant], options) = (&self.seats[..], &self.missions) else {
            return Err(Failure::Usage("--campaign takes one level in --seats".into()));
        };
        let campaign = content.campaign_named(id).map_err(Failure::Usage)?;
        let difficulty = options.difficulty.as_ref().map(|id| campaign.difficulty_named(id));
        let difficulty = difficulty.unwrap_or(Ok(campaign.usual_difficulty())).map_err(Failure::Usage)?;
        let missions: Vec<&Mission> = match &options.mission[..] {
            [] => campaign.missions().collect(),
            ids => ids
                .iter()
                .map(|id| campaign.mission_named(id))
                .collect::<Result<_, _>>()
                .map_err(Failure::Usage)?,
        };
        let (seed, began) = (self.options.seed.unwrap_or(0), Instant::now());
        let trial = Trial {
            content,
            campaign,
            difficulty,
            style: entrant.style()?,
            seed,
            max_rounds: self.max_rounds,
        };
        let workers =
            Workers::new(self.threads, self.games.saturating_mul(missions.len() as u32), "missions")?;
        let mut reports = Vec::new();
        for mission in missions {
            let attempts = workers
                .play(0..self.games, |number| Ok(Attempt::of(trial.play(mission, number)?.state())))?;
            let report = MissionReport::new(mission, &attempts);
            // Playing it again costs less than keeping every match.
            if let Some((folder, number)) = options.wins.as_ref().zip(report.first_win) {
                write_win(folder, mission, trial.play(mission, number)?.state())?;
            }
            reports.push(report);
        }
        Ok(CampaignReport {
            campaign: campaign.id.clone(),
            difficulty: difficulty.id.clone(),
            seat: entrant.to_string(),
            seed,
            missions: reports,
            seconds: began.elapsed().as_secs_f64(),
        })
    }
}

impl Trial<'_> {
    fn play(&self, mission: &Mission, number: u32) -> Result<Session, Failure> {
        let (ruleset, seed) = (&self.content.ruleset, seed_of(self.seed, number));
        let journey = Journey::typical(ruleset, self.campaign, mission, self.difficulty, seed);
        let start = journey.outfit(ruleset, self.campaign, mission).scenario(ruleset, mission, seed.into());
        let state =
            MatchState::begin(self.content, start).map_err(|flaw| Problem::in_file(&mission.file, flaw))?;
        let seated: Vec<Controller> =
            state.board().sides().map(|side| Controller::of(&state, side)).collect();
        let mut session = Session::with_controllers(state, |side| match side {
            SideId::FIRST => Controller::Computer(self.style.clone()),
            _ => seated[side.index()].clone(),
        });
        play_out(&mut session, self.max_rounds, |_, _, _| {})?;
        Ok(session)
    }
}

fn write_win(folder: &Path, mission: &Mission, state: &MatchState) -> Result<(), Problem> {
    let path = folder.join(format!("{}.json", mission.id.replace(['/', '\\', ':'], "_")));
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, state.to_snapshot()));
    written.map_err(|error| Problem::in_file(path.display(), format!("cannot be written: {error}")))
}

impl Attempt {
    fn of(state: &MatchState) -> Attempt {
        let board = state.board();
        let (stars, is_over) = (stars_won(board), is_decided(board));
        let is_met = |objective| stars > 0 && objectives::result(board, objective) == Some(Verdict::Met);
        Attempt {
            stars,
            is_over,
            optional: starred(board.story()).map(is_met).collect(),
            rounds: board.round(),
        }
    }
}

impl MissionReport {
    fn new(mission: &Mission, attempts: &[Attempt]) -> MissionReport {
        let count = |is_so: &dyn Fn(&Attempt) -> bool| {
            attempts.iter().filter(|attempt| is_so(attempt)).count() as u32
        };
        let (games, most) = (attempts.len() as u32, most_stars(mission));
        let stars: f64 = attempts.iter().map(|attempt| f64::from(attempt.stars)).sum();
        MissionReport {
            id: mission.id.clone(),
            games,
            wins: count(&|attempt| attempt.stars > 0),
            unfinished: count(&|attempt| !attempt.is_over),
            stars: (1e4 * stars / f64::from(games) / f64::from(most)).round() / 1e4,
            optional: (0..usize::from(most - 1))
                .map(|goal| count(&|attempt| attempt.optional[goal]))
                .collect(),
            rounds: percentiles(attempts.iter().map(|attempt| attempt.rounds).collect(), [50])[0],
            first_win: (0..).zip(attempts).find(|(_, attempt)| attempt.stars > 0).map(|(number, _)| number),
        }
    }
}

impl fmt::Display for CampaignReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let CampaignReport { campaign, difficulty, seat, seed, missions, seconds } = self;
        let count = text::counted(missions.len(), "mission");
        writeln!(f, "{count} of {campaign} ({difficulty}) by {seat}, seed {seed}, in {seconds:.1} s\n")?;
        writeln!(f, "{:<24} Games  Wins   Won  Stars  Rounds  Unfinished  Optional goals met", "Mission")?;
        for MissionReport { id, games, wins, unfinished, stars, optional, rounds, .. } in missions {
            let (won, stars) = (100. * f64::from(*wins) / f64::from(*games), 100. * stars);
            let optional = Vec::from_iter(optional.iter().map(u32::to_string)).join(", ");
            writeln!(
                f,
                "{id:<24} {games:>5} {wins:>5} {won:>4.0}% {stars:>5.0}% {rounds:>7} {unfinished:>11}  {optional}"
            )?;
        }
        Ok(())
    }
}
