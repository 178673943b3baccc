//! `arena check`.

use super::failure::{Failure, tell};
use super::saves;
use crate::art;
use crate::content::{Content, Problem, Problems};
use crate::rules::Game;
use crate::table::Replay;
use crate::text::counted;
use std::io::Write;
use std::path::PathBuf;

pub fn run(paths: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
    // The loader tells mods from scenarios itself.
    let (saved, mods): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.iter().cloned().partition(|path| saves::is_save_file(path));
    let mut problems = Problems::default();
    let mut counts = Vec::new();
    if let Some(content) = problems.take(Content::load(&mods)) {
        problems.take(art::check(&content.drawings));
        let Content { ruleset, scenarios, .. } = content;
        for (file, scenario) in &scenarios {
            problems.take(Game::new(ruleset.clone(), scenario).map_err(|flaw| Problem::in_file(file, flaw)));
        }
        counts.push(counted(ruleset.creatures().count(), "creature"));
        counts.push(counted(ruleset.spells().count(), "spell"));
        counts.extend((!scenarios.is_empty()).then(|| counted(scenarios.len(), "scenario")));
    }
    for path in &saved {
        let replay = problems.take(saves::open(path)).map(Replay::new);
        if let Some(divergence) = replay.as_ref().and_then(Replay::divergence) {
            tell(
                "warning",
                format!("{}: it can be played on, but not replayed: {divergence}", path.display()),
            );
        }
    }
    counts.extend((!saved.is_empty()).then(|| counted(saved.len(), "save")));
    if problems.0.is_empty() { Ok(writeln!(out, "ok: {}", counts.join(", "))?) } else { Err(problems.into()) }
}
