//! Who takes part in a simulation: a level, a sparring style, or a file of weights.

use crate::ai::{Level, PlayStyle};
use crate::cli::failure::Failure;
use crate::content::read_file;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

#[derive(Clone)]
pub enum Entrant {
    Named(PlayStyle),
    File(PathBuf),
}

impl Entrant {
    pub fn style(&self) -> Result<PlayStyle, Failure> {
        Ok(match self {
            Entrant::Named(style) => style.clone(),
            Entrant::File(path) => {
                PlayStyle::Custom(Arc::new(Level::read(&self.to_string(), &read_file(path)?)?))
            }
        })
    }
}

/// As it is typed, and as JSON has it.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Entrant::Named(style) => f.write_str(&crate::text::word(style).replace(' ', "_")),
            Entrant::File(path) => path.display().fmt(f),
        }
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(word: &str) -> Result<Entrant, String> {
        if word.to_lowercase().ends_with(".json") {
            return Ok(Entrant::File(word.into()));
        }
        let named = || PlayStyle::all().map(Entrant::Named);
        named().find(|entrant| entrant.to_string() == word).ok_or_else(|| {
            let names: Vec<String> = named().map(|entrant| entrant.to_string()).collect();
            format!("it must be a file of weights that ends in .json, or one of {}", names.join(", "))
        })
    }
}
