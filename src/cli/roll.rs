//! `arena roll`.

use super::failure::Failure;
use crate::formula::{Formula, FormulaSummary, VARIABLES, Variables};
use clap::Args;
use std::io::Write;

#[derive(Args)]
pub struct Roll {
    /// Such as "2d8+(l/2)"
    #[arg(allow_hyphen_values = true)]
    formula: String,
    /// Give a variable a value, as L=5; repeatable
    #[arg(long, value_name = "LETTER=NUMBER", value_parser = setting)]
    set: Vec<(usize, i32)>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Roll {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let wrong = |fault| Failure::because(format!("in the formula, {fault}"));
        let formula = Formula::parse(&self.formula).map_err(wrong)?;
        let is_unset = |&place: &usize| {
            place % VARIABLES.len() < Variables::ATTRIBUTES && self.set.iter().all(|&(set, _)| set != place)
        };
        if let Some(place) = formula.variables().find(is_unset) {
            let whose = if place < Variables::TARGETS { "caster" } else { "target" };
            let (letter, meaning) = (Variables::name(place), VARIABLES[place % VARIABLES.len()].1);
            return Err(Failure::Usage(format!(
                "the formula needs the {whose}'s {meaning}; add --set {letter}=5, say"
            )));
        }
        let mut variables = Variables::usual();
        self.set.iter().for_each(|&(place, value)| variables.0[place] = value);
        let summary @ FormulaSummary { min, mean, max } = formula.summary(&variables).map_err(wrong)?;
        match self.json {
            true => writeln!(out, "{}", serde_json::json!(summary))?,
            false => writeln!(out, "min {min}\nmean {mean}\nmax {max}")?,
        }
        Ok(())
    }
}

fn setting(text: &str) -> Result<(usize, i32), String> {
    let (letter, number) = text.split_once('=').ok_or("write it as L=5")?;
    let letters = || crate::text::listed(VARIABLES.map(|(letter, _)| letter));
    let place = Variables::place(letter.trim());
    let place = place.ok_or_else(|| format!("the variables are {}", letters()))?;
    Ok((place, number.trim().parse().map_err(|_| "the value must be a whole number")?))
}
