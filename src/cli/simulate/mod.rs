//! `arena simulate`: computer against computer, many times over.

mod balance;
mod campaign;
mod ending;
mod entrant;
mod gauntlet;
mod luck;
mod one_match;
mod report;
mod sequential;
mod share;
mod train;
mod tune;
mod workers;

pub use train::Train;
pub use tune::Tune;

use super::failure::Failure;
use super::options::MatchOptions;
use crate::ai::PlayStyle;
use crate::content::{Content, Ruleset};
use crate::rules::SideId;
use campaign::CampaignOptions;
use clap::{Args, value_parser};
use entrant::Entrant;
use gauntlet::RunOptions;
use one_match::{Limits, PlayedMatch};
use report::Report;
use sequential::{Rates, SequentialTest};
use serde::Serialize;
use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;
use workers::{MOST_GAMES, Workers, seed_of};

/// A match that has not ended after this many rounds is a draw.
const USUAL_MAX_ROUNDS: u32 = 200;
/// How many pairs of matches are played between looks at a sequential test.
const PAIRS_AT_ONCE: u32 = 16;

const EXAMPLE: &str = "\
Examples:
  arena simulate --seats adept,random --games 200 --seed 1
  arena simulate --seats tuned.json,archmage --sequential 50,55 --games 10000
  arena simulate --gauntlet --seats adept --games 100
  arena simulate --campaign ID --seats archmage --games 50";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Simulate {
    /// Two to four entrants, which take the seats in rotation: random, apprentice, adept, archmage, grandmaster, a
    /// sparring style (rush, turtle, illusionist, sitter, always_bluff, never_bluff), a .json file of weights, or a .net file
    #[arg(long, required = true, value_name = "A,B[,C,D]", value_delimiter = ',')]
    seats: Vec<Entrant>,
    /// How many matches, or runs, to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: u32,
    /// Play each seed once for every rotation, so that all entrants get the same hands
    #[arg(long, conflicts_with = "gauntlet")]
    paired: bool,
    /// Play pairs until it is clear which of two percentages the first of two entrants wins, or --games are played
    #[arg(long, value_name = "LOW,HIGH", conflicts_with = "gauntlet")]
    sequential: Option<Rates>,
    /// How many to play at once; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// A match that has not ended after this many rounds is a draw
    #[arg(long, value_name = "N", default_value_t = USUAL_MAX_ROUNDS, value_parser = value_parser!(u32).range(1..))]
    max_rounds: u32,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: MatchOptions,
    #[command(flatten)]
    runs: RunOptions,
    #[command(flatten)]
    missions: CampaignOptions,
}

impl Simulate {
    pub fn run(self, mods: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
        if self.runs.gauntlet {
            let content = crate::mods::load(mods)?;
            return self.print(&content.ruleset, &self.run_gauntlet(&content)?, out);
        }
        if let Some(id) = &self.missions.campaign {
            let content = crate::mods::load(mods)?;
            return self.print(&content.ruleset, &self.run_campaign(&content, id)?, out);
        }
        if !(2..=SideId::MOST).contains(&self.seats.len()) {
            let given = self.seats.len();
            return Err(Failure::Usage(format!(
                "--seats needs 2 to 4 levels, such as adept,random, not {given}"
            )));
        }
        if self.sequential.is_some() && self.seats.len() != 2 {
            return Err(Failure::Usage("--sequential needs just two entrants in --seats".to_owned()));
        }
        let content = crate::mods::load(mods)?;
        self.print(&content.ruleset, &self.run_matches(&content)?, out)
    }

    fn run_matches<'a>(&self, content: &'a Content) -> Result<Report<'a>, Failure> {
        let styles: Vec<PlayStyle> = self.seats.iter().map(Entrant::style).collect::<Result<_, _>>()?;
        let factory = self.options.factory(content, Some(styles.len()))?;
        let (seats, mut test) = (styles.len() as u32, self.sequential.map(SequentialTest::new));
        let per_seed = if self.paired || test.is_some() { seats } else { 1 };
        let terms = Limits { max_rounds: self.max_rounds, counts_luck: test.is_some() };
        let play = |number: u32| {
            // The entrants go once round the seats for each line-up of kinds.
            let start = factory.start(seed_of(factory.seed, number / per_seed), (number / seats) as usize);
            PlayedMatch::new(&content.ruleset, start, &styles, (number % seats) as usize, terms)
        };
        let (games, began) = (self.games.next_multiple_of(per_seed), Instant::now());
        let workers = Workers::new(self.threads, games, "matches")?;
        let played = match &mut test {
            None => workers.play(0..games, play)?,
            Some(test) => {
                let mut played = Vec::new();
                while !test.is_decided() && played.len() < games as usize {
                    let first = played.len() as u32;
                    let mut batch =
                        workers.play(first..games.min(first + 2 * PAIRS_AT_ONCE), play)?.into_iter();
                    while let (false, Some(one), Some(other)) =
                        (test.is_decided(), batch.next(), batch.next())
                    {
                        test.count((one.score() + other.score()) / 2.);
                        played.extend([one, other]);
                    }
                }
                played
            }
        };
        Ok(Report::new(&content.ruleset, &self.seats, &factory, &played, test, began.elapsed()))
    }

    fn print(
        &self,
        ruleset: &Ruleset,
        report: &(impl Serialize + Display),
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        match self.json {
            true => writeln!(out, "{}", ruleset.write(report))?,
            false => write!(out, "{report}")?,
        }
        Ok(())
    }
}
