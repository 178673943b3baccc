//! Saves that are named on the command line, and `arena replay --verify`.

use super::failure::{Failure, tell};
use crate::content::{Problem, Problems};
use crate::session::{BadSave, MatchState, Replay, Saves, is_save};
use crate::store::Store;
use crate::text::counted;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Whether the file means to be a save, sound or not. A pipe is left unread, since it can be read only once.
pub fn is_save_file(path: &Path) -> bool {
    path.is_file() && Store::per_user().read(path).is_ok_and(|bytes| is_save(&bytes))
}

pub fn open(path: &Path) -> Result<MatchState, Problems> {
    Saves::per_user().load(path).map_err(|BadSave { mut problems, previous }| {
        if let Some(previous) = previous {
            let offer = format!("its previous copy is sound; open it with --load {}", previous.display());
            problems.push(Problem::in_file(path.display(), offer));
        }
        problems
    })
}

pub fn load(path: &Path, mods: &[PathBuf]) -> Result<MatchState, Failure> {
    if !mods.is_empty() {
        tell("note", "a saved match has its own content, so --mod does not change it");
    }
    Ok(open(path)?)
}

pub fn verify(path: &Path, mods: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
    let replay = Replay::new(load(path, mods)?);
    if let Some(divergence) = replay.divergence() {
        return Err(Problem::in_file(path.display(), divergence).into());
    }
    let (state, (_, commands)) = (replay.state(), replay.progress());
    let end =
        state.board().winners().map_or("Unfinished.".to_owned(), |winners| state.narrator().verdict(winners));
    Ok(writeln!(
        out,
        "ok: {} replayed, to round {}. {end}",
        counted(commands, "command"),
        state.board().round()
    )?)
}
