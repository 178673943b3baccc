//! Who takes part in a simulation: a level, a sparring style, a file of weights, or a network.

use crate::ai::{Level, Network, PlayStyle};
use crate::cli::failure::Failure;
use crate::content::{Player, Problem, read_file};
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

#[derive(Clone)]
pub enum Entrant {
    Named(PlayStyle),
    File(PathBuf),
    /// The grandmaster, with this in place of its own.
    Network(PathBuf),
}

impl Entrant {
    pub fn style(&self) -> Result<PlayStyle, Failure> {
        Ok(match self {
            Entrant::Named(style) => style.clone(),
            Entrant::File(path) => {
                PlayStyle::Custom(Arc::new(Level::read(&self.to_string(), &read_file(path)?)?))
            }
            Entrant::Network(path) => PlayStyle::Custom(Arc::new(
                Level::shipped(Player::Grandmaster).judging_by(read_network(path)?),
            )),
        })
    }

    pub fn level(&self) -> Result<Level, Failure> {
        let refusal =
            || Failure::Usage(format!("{self} has no weights; give a level that thinks, or a file"));
        self.style()?.level().ok_or_else(refusal)
    }
}

pub fn read_network(path: &Path) -> Result<Network, Failure> {
    let network = Network::read(&read_file(path)?);
    Ok(network
        .ok_or_else(|| Problem::in_file(path.display(), "not a network that `arena train` has finished"))?)
}

/// As it is typed, and as JSON has it.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Entrant::Named(style) => f.write_str(&crate::text::word(style).replace(' ', "_")),
            Entrant::File(path) | Entrant::Network(path) => path.display().fmt(f),
        }
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(word: &str) -> Result<Entrant, String> {
        if word.to_lowercase().ends_with(".json") {
            return Ok(Entrant::File(word.into()));
        }
        if word.to_lowercase().ends_with(".net") {
            return Ok(Entrant::Network(word.into()));
        }
        let named = || PlayStyle::all().map(Entrant::Named);
        named().find(|entrant| entrant.to_string() == word).ok_or_else(|| {
            let names: Vec<String> = named().map(|entrant| entrant.to_string()).collect();
            format!(
                "it must be a file of weights that ends in .json, a network that ends in .net, or one of {}",
                names.join(", ")
            )
        })
    }
}
