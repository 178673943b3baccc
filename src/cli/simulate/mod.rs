//! `arena simulate`: computer against computer, many times over.

mod balance;
mod played;
mod report;
mod runs;
mod share;

use super::failure::Failure;
use super::options::MatchOptions;
use crate::ai::Style;
use crate::content::Ruleset;
use crate::rules::SideId;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use report::Report;
use runs::RunOptions;
use serde::Serialize;
use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

/// Keeps the matches of one seed apart from those of the next.
const MOST_GAMES: u32 = 1_000_000;

const EXAMPLE: &str = "\
Examples:
  arena simulate --seats adept,random --games 200 --seed 1
  arena simulate --gauntlet --seats adept --games 100";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Simulate {
    /// Two to four computer levels or sparring styles, which take the seats in rotation
    #[arg(long, required = true, value_name = "A,B[,C,D]", value_delimiter = ',', value_parser = level())]
    seats: Vec<Style>,
    /// How many matches, or runs, to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: u32,
    /// How many to play at once; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// A match that has not ended after this many rounds is a draw
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    max_rounds: u32,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: MatchOptions,
    #[command(flatten)]
    runs: RunOptions,
}

impl Simulate {
    pub fn run(self, mods: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
        if self.runs.gauntlet {
            let content = crate::mods::load(mods)?;
            return self.print(&content.ruleset, &self.run_gauntlet(&content)?, out);
        }
        if !(2..=SideId::MOST).contains(&self.seats.len()) {
            let given = self.seats.len();
            return Err(Failure::Usage(format!(
                "--seats needs 2 to 4 levels, such as adept,random, not {given}"
            )));
        }
        let content = crate::mods::load(mods)?;
        let setup = self.options.setup(&content, Some(self.seats.len()))?;
        let ruleset = content.ruleset;
        let began = Instant::now();
        let played =
            self.play_all("matches", setup.seed, |number, seed| self.play(&ruleset, &setup, number, seed))?;
        self.print(&ruleset, &Report::new(&ruleset, &self.seats, setup.seed, &played, began.elapsed()), out)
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

    /// Calls `play` for each game, with its number and a seed of its own.
    fn play_all<T: Send>(
        &self,
        games: &str,
        seed: u64,
        play: impl Fn(u32, u64) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let pool =
            pool.map_err(|error| Failure::because(format!("the threads cannot be started: {error}")))?;
        // It draws on standard error, and only if that is a terminal.
        let style =
            ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {games}, {{eta}} left"));
        let bar = ProgressBar::new(self.games.into()).with_style(style.expect("the template is sound"));
        let first = seed.wrapping_mul(MOST_GAMES.into());
        let all =
            (0..self.games).into_par_iter().map(|number| play(number, first.wrapping_add(number.into())));
        let played = pool.install(|| all.inspect(|_| bar.inc(1)).collect());
        bar.finish_and_clear();
        played
    }
}

/// As it is typed, and as JSON has it.
fn name(style: Style) -> String {
    crate::text::word(style).replace(' ', "_")
}

fn level() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::all().map(name)).try_map(|name| serde_json::from_value(name.into()))
}
