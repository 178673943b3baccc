//! `arena check`.

use super::failure::{Failure, tell};
use super::saves;
use crate::art;
use crate::content::{Content, Problem, Problems, is_shipped, shipped_drawings};
use crate::mods;
use crate::puzzles::Attempt;
use crate::session::Replay;
use crate::text::counted;
use std::io::Write;
use std::path::PathBuf;

pub fn run(paths: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
    // The loader tells mods from scenarios itself.
    let (saved, mods): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.iter().cloned().partition(|path| saves::is_save_file(path));
    let mut problems = Problems::default();
    let mut counts = Vec::new();
    if let Some(content) = problems.take(mods::load(&mods)) {
        problems.take(art::check(&shipped_drawings()));
        let Content { ruleset, mut scenarios, mut puzzles, campaigns, warnings, .. } = content;
        puzzles.retain(|(file, _)| !is_shipped(file));
        for (file, puzzle) in &puzzles {
            problems.take(
                Attempt::new(&ruleset, puzzle, Attempt::BUDGET).map_err(|why| Problem::in_file(file, why)),
            );
        }
        scenarios.retain(|(file, _)| !is_shipped(file));
        warnings.iter().for_each(|warning| tell("warning", warning));
        counts.push(counted(ruleset.creatures().count(), "creature"));
        counts.push(counted(ruleset.spells().count(), "spell"));
        counts.extend((!scenarios.is_empty()).then(|| counted(scenarios.len(), "scenario")));
        counts.extend((!puzzles.is_empty()).then(|| counted(puzzles.len(), "puzzle")));
        let missions = campaigns.iter().flat_map(|campaign| campaign.missions());
        let missions = missions.filter(|mission| !is_shipped(&mission.file)).count();
        counts.extend((missions > 0).then(|| counted(missions, "mission")));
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
