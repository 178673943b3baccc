//! `arena mine`.

use super::failure::Failure;
use crate::mods;
use crate::puzzles::mining::{self, Find};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(Args)]
pub struct Mine {
    /// How many matches to look through
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: u32,
    /// The most puzzles to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// The seed of the first match
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
}

impl Mine {
    pub fn run(&self, mods: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
        let ruleset = mods::load(mods)?.ruleset;
        let seeds = (0..self.games).into_par_iter().map(|game| u64::from(self.seed) + u64::from(game));
        let finds: Vec<Find> = seeds.filter_map(|seed| mining::in_match(&ruleset, seed)).collect();
        for Find { puzzle, idea, plan, best, adept } in mining::choose(finds, self.count) {
            let (puzzle, plan) = (ruleset.write(&puzzle), ruleset.write(&plan));
            writeln!(
                out,
                "{}",
                json!({"best": best, "adept": adept, "idea": idea, "plan": plan, "puzzle": puzzle})
            )?;
        }
        Ok(())
    }
}
