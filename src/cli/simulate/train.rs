//! `arena train`: makes a network's weights by play.

use super::entrant::{Entrant, read_network};
use super::workers::{MOST_GAMES, Workers, seed_of};
use crate::ai::training::Course;
use crate::cli::failure::Failure;
use crate::content::Problem;
use clap::{Args, value_parser};
use std::io::Write;
use std::path::PathBuf;

const EXAMPLE: &str = "\
Example:
  arena train mine.net --against archmage --games 20000 --seed 1000
  arena simulate --seats mine.net,grandmaster --sequential 50,53 --games 10000";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Train {
    /// The file to write, which must not be there yet
    #[arg(value_name = "FILE.net")]
    file: PathBuf,
    /// The level, or the file of one, that it plays in most matches
    #[arg(long, value_name = "ENTRANT", default_value = "archmage")]
    against: Entrant,
    /// A network to go on from [default: one that knows nothing]
    #[arg(long, value_name = "FILE.net")]
    from: Option<PathBuf>,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: u32,
    /// The matches use the seeds from a million times this upwards
    #[arg(long, value_name = "S", default_value_t = 1000)]
    seed: u64,
    /// How far a weight moves in one step at first, in millionths
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u16).range(1..=10_000))]
    rate: u16,
    /// How many to play at once; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Train {
    pub fn run(self, mods: &[PathBuf]) -> Result<(), Failure> {
        let course = Course {
            start: self.from.as_deref().map(read_network).transpose()?,
            rival: self.against.level()?,
            first_seed: seed_of(self.seed, 0),
            matches: self.games,
            rate: f32::from(self.rate) / 1e6,
        };
        let (content, workers) =
            (crate::mods::load(mods)?, Workers::new(self.threads, self.games, "matches")?);
        let unwritable = |error| Problem::in_file(self.file.display(), format!("cannot be written: {error}"));
        // Made first, so that an hour's work is not lost to a mistyped path.
        let mut file = std::fs::File::create_new(&self.file).map_err(unwritable)?;
        let network = workers.run(|played| course.take(&content.ruleset, played));
        Ok(file.write_all(&network.map_err(Failure::because)?.bytes()).map_err(unwritable)?)
    }
}
