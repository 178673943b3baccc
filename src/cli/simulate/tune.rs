//! `arena tune`: finds weights that win more, by simultaneous perturbation (SPSA).
//!
//! Each trial nudges every weight up or down by lot. The weights as nudged, and as nudged the other way, play two
//! matches of one seed, and the level moves a little towards whichever did better. Nothing but winning counts.
//! Weights move by ratios, so one that is 0 stays 0: it is a thing that this level does not think of.

use super::USUAL_MAX_ROUNDS;
use super::entrant::Entrant;
use super::one_match::{Limits, PlayedMatch};
use super::workers::{MOST_GAMES, Workers, seed_of};
use crate::ai::{Level, PlayStyle, Weights};
use crate::chance::{Chance, Dice, Stream};
use crate::cli::failure::Failure;
use crate::cli::options::MatchOptions;
use crate::content::unknown;
use crate::rules::Game;
use clap::{Args, value_parser};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

/// How far a trial takes each weight, as the logarithm of a ratio.
const NUDGE: f64 = 0.35;
/// How many trials are played from the same weights. It is fixed, so that the threads change nothing.
const TRIALS_AT_ONCE: u32 = 32;

const TERMS: Limits = Limits { max_rounds: USUAL_MAX_ROUNDS, counts_luck: true };

const EXAMPLE: &str = "\
Example:
  arena tune archmage --seed 1000 --games 20000 > tuned.json
  arena simulate --seats tuned.json,archmage --sequential 50,53 --games 10000";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Tune {
    /// The level, or the .json file of weights, to start from
    start: Entrant,
    /// Entrants to play in every second trial [default: it plays only itself]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    against: Vec<Entrant>,
    /// Weights to leave as they are
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    hold: Vec<String>,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u32).range(2..=i64::from(MOST_GAMES)))]
    games: u32,
    /// How far a trial that is won outright moves each weight, in thousandths of it
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u8).range(1..=100))]
    step: u8,
    /// How many to play at once; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    options: MatchOptions,
}

impl Tune {
    pub fn run(self, mods: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
        let level = self.start.level()?;
        let rivals: Vec<PlayStyle> = self.against.iter().map(Entrant::style).collect::<Result<_, _>>()?;
        let content = crate::mods::load(mods)?;
        let (factory, ruleset) = (self.options.factory(&content, Some(2))?, &content.ruleset);
        let sample = Game::new(ruleset.clone(), &factory.start(0, 0).position).map_err(Failure::because)?;
        let tuner = Tuner::new(level.weights(sample.board()), &self.hold)?;
        let level_at = |place: &[f64]| {
            let mut level = level.clone();
            *level.weights_mut(sample.board()) = tuner.weights_at(place);
            level
        };
        // Above 0 if the weights that were nudged up did better, by about 1 if they won outright.
        let trial = |place: &[f64], number: u32| {
            let seed = seed_of(factory.seed, number);
            let signs = tuner.signs(seed);
            let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
                let nudged: Vec<f64> = place.iter().zip(&signs).map(|(at, sign)| at + nudge * sign).collect();
                PlayStyle::Custom(Arc::new(level_at(&nudged)))
            });
            let score = |entrants: [&PlayStyle; 2], rotation| {
                let (start, entrants) =
                    (factory.start(seed, number as usize), entrants.map(PlayStyle::clone));
                PlayedMatch::new(ruleset, start, &entrants, rotation, TERMS).map(|played| played.score())
            };
            let turn = number as usize / 2;
            let lead = match turn.checked_rem(rivals.len()).filter(|_| number % 2 == 1) {
                Some(rival) => {
                    let seat = turn / rivals.len();
                    score([&up, &rivals[rival]], seat)? - score([&down, &rivals[rival]], seat)?
                }
                None => score([&up, &down], 0)? + score([&up, &down], 1)? - 1.,
            };
            Ok((lead, signs))
        };
        let tuned: Level = level_at(&self.climb(&tuner, trial)?);
        let text = serde_json::to_string_pretty(&tuned.to_file()).expect("weights have only text for keys");
        Ok(writeln!(out, "{text}")?)
    }

    /// Gives the average place over the second half of the trials, which is steadier than the last.
    fn climb(
        &self,
        tuner: &Tuner,
        trial: impl Fn(&[f64], u32) -> Result<(f64, Vec<f64>), Failure> + Sync,
    ) -> Result<Vec<f64>, Failure> {
        let (trials, step) = (self.games / 2, f64::from(self.step) / 1000.);
        let workers = Workers::new(self.threads, trials, "trials")?;
        let (mut place, mut places) = (vec![0.; tuner.room.len()], Vec::new());
        for first in (0..trials).step_by(TRIALS_AT_ONCE as usize) {
            let numbers = first..trials.min(first + TRIALS_AT_ONCE);
            for (lead, signs) in workers.play(numbers, |number| trial(&place, number))? {
                for ((at, sign), room) in place.iter_mut().zip(signs).zip(&tuner.room) {
                    *at = room.min(*at + step * lead * sign);
                }
            }
            places.push(place.clone());
        }
        let late = &places[places.len() / 2..];
        let mean = |index: usize| late.iter().map(|place| place[index]).sum::<f64>() / late.len() as f64;
        Ok((0..place.len()).map(mean).collect())
    }
}

/// The weights that may be tried. A place among them is, for each, the logarithm of its ratio to where it began.
struct Tuner {
    start: Weights,
    is_free: Vec<bool>,
    /// How far each can go up.
    room: Vec<f64>,
}

impl Tuner {
    fn new(mut start: Weights, held: &[String]) -> Result<Tuner, Failure> {
        let names: Vec<&str> = start.each().map(|weight| weight.name).collect();
        if let Some(name) = held.iter().find(|name| !names.contains(&name.as_str())) {
            return Err(Failure::Usage(format!("--hold: {}", unknown("weight", name, &names))));
        }
        let is_free = names.iter().map(|name| !held.iter().any(|held| held == name)).collect();
        let room = start.each().map(|weight| f64::from(weight.most / *weight.value).ln()).collect();
        Ok(Tuner { start, is_free, room })
    }

    /// Which way each weight is nudged in the trial with this seed.
    fn signs(&self, seed: u64) -> Vec<f64> {
        let mut dice = Dice::new(seed, Stream::Show);
        self.is_free.iter().map(|&is_free| [-1., 1.][dice.pick(2)] * f64::from(is_free)).collect()
    }

    fn weights_at(&self, place: &[f64]) -> Weights {
        let mut weights = self.start;
        for (weight, &at) in weights.each().zip(place).filter(|&(_, &at)| at != 0.) {
            // More than three figures would be noise.
            let rounded = format!("{:.2e}", f64::from(*weight.value) * at.exp());
            *weight.value = weight.most.min(rounded.parse().expect("it has just been written"));
        }
        weights
    }
}
