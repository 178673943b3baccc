//! `arena check`.

use super::failure::Failure;
use crate::content::{Content, Problem, Problems};
use crate::rules::Game;
use crate::text::counted;
use std::io::Write;
use std::path::PathBuf;

pub fn run(paths: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
    let Content { ruleset, scenarios, .. } = Content::load(paths)?;
    let mut problems = Problems::default();
    for (file, scenario) in &scenarios {
        problems.take(Game::new(ruleset.clone(), scenario).map_err(|flaw| Problem::in_file(file, flaw)));
    }
    problems.into_result()?;
    let counts = [
        counted(ruleset.creatures().count(), "creature"),
        counted(ruleset.spells().count(), "spell"),
        counted(scenarios.len(), "scenario"),
    ];
    Ok(writeln!(out, "ok: {}", counts.join(", "))?)
}
