//! `arena simulate`: computer against computer, many times over.

mod balance;
mod report;
mod runs;
mod share;

use super::failure::Failure;
use super::options::{MatchOptions, Setup};
use crate::ai::{Mind, Style};
use crate::content::{CreatureId, Ruleset, SpellId};
use crate::rules::{Command, Event, SideId};
use crate::table::{Table, ends_turn};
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
use std::sync::Arc;
use std::time::{Duration, Instant};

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

/// What one match came to.
#[derive(Default)]
struct Played {
    /// Seat 0 was taken by the entrant with this number, and so on round.
    rotation: usize,
    /// In the order of play.
    contenders: Vec<Contender>,
    rounds: u32,
    cut_short: bool,
    ring_fell: bool,
    commands: u64,
    listed: u64,
    /// Each spell cast, and whether as an illusion.
    casts: Vec<(SpellId, bool)>,
    /// The thinking that each turn took.
    turns: Vec<(SideId, Duration)>,
}

/// One side of one match.
struct Contender {
    entrant: usize,
    kind: Option<CreatureId>,
    /// What its wizard began with.
    hand: Vec<SpellId>,
    /// As it stood at the end.
    alignment: i8,
    won: bool,
}

impl Played {
    fn is_draw(&self) -> bool {
        !self.contenders.iter().any(|side| side.won)
    }

    fn entrant(&self, side: SideId, seats: usize) -> usize {
        (side.index() + self.rotation) % seats
    }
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

    fn play(&self, ruleset: &Arc<Ruleset>, setup: &Setup, number: u32, seed: u64) -> Result<Played, Failure> {
        // The entrants go once round the seats for each line-up of kinds.
        let start = setup.start(seed, number as usize / self.seats.len());
        let mut table = Table::new(ruleset.clone(), start).map_err(Failure::because)?;
        let mut played = Played { rotation: number as usize % self.seats.len(), ..Played::default() };
        for side in table.board().sides() {
            let wizard = table.board().wizard(side);
            played.contenders.push(Contender {
                entrant: played.entrant(side, self.seats.len()),
                kind: wizard.map(|wizard| wizard.creature),
                hand: wizard.map(|wizard| table.view(side).spells(wizard)).unwrap_or_default(),
                alignment: 0,
                won: false,
            });
        }
        let (first_round, mut thinking) = (table.board().round(), Duration::ZERO);
        while !table.board().is_over() && table.board().round() - first_round < self.max_rounds {
            let (side, began) = (table.board().active(), Instant::now());
            let thought = table.ponder(self.seats[played.entrant(side, self.seats.len())]);
            played.listed += thought.listed() as u64;
            let decision = thought.finish();
            thinking += began.elapsed();

            played.commands += 1;
            played.rounds = table.board().round() - first_round + 1;
            if let Command::Cast(cast) = decision.0 {
                played.casts.push((cast.spell, cast.illusion));
            }
            let events = play_next(&mut table, decision)?;
            played.ring_fell |= events.iter().any(|event| matches!(event, Event::RingFell { .. }));
            if events.iter().any(ends_turn) {
                played.turns.push((side, std::mem::take(&mut thinking)));
            }
        }
        played.cut_short = !table.board().is_over();
        for (side, contender) in table.board().sides().zip(&mut played.contenders) {
            contender.won = table.board().winners().is_some_and(|winners| winners.contains(side));
            contender.alignment = table.board().side(side).alignment;
        }
        Ok(played)
    }
}

fn play_next(table: &mut Table, decision: (Command, Mind)) -> Result<Vec<Event>, Failure> {
    table.play_decision(decision).map_err(|refusal| {
        let (why, seed) =
            (crate::text::refusal(&table.board().ruleset, refusal), table.start().seed.unwrap_or(0));
        Failure::because(format!("a computer's command was refused in the match of seed {seed}: {why}"))
    })
}

/// As it is typed, and as JSON has it.
fn name(style: Style) -> String {
    crate::text::word(style).replace(' ', "_")
}

fn level() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::all().map(name)).try_map(|name| serde_json::from_value(name.into()))
}
