//! Exporting all that a player has as one file, and importing that.

use super::{Mistakes, Question};
use crate::content::Problem;
use crate::session::is_save;
use crate::store::Backup;
use crate::ui::app::{Go, Shared};
use crate::{host, text};
use std::path::Path;

pub fn export(shared: &mut Shared) {
    match shared.store.back_up(&host::files_below(shared.store.home()).unwrap_or_default()) {
        Ok(bytes) => host::offer_file("Wizard Arena backup.json", &bytes),
        Err(problem) => shared.notify(problem),
    }
}

/// Asks first if it would replace anything.
pub fn import(shared: &mut Shared, name: &Path, bytes: &[u8]) -> Go {
    let backup = match shared.store.open_backup(name, bytes) {
        Ok(backup) => backup,
        Err(problem) => return Go::open(Mistakes::new("This file cannot be imported", &problem.into())),
    };
    let replaced = backup.differing.iter().filter(|(path, bytes)| !can_stand_beside(shared, path, bytes));
    let names = replaced.map(|(path, _)| path.strip_prefix(shared.store.home()).unwrap_or(path).display());
    match text::listed(names.map(|name| name.to_string())) {
        names if names.is_empty() => restore(shared, &backup),
        names => {
            let words = format!(
                "The backup has other versions of these: {names}. Yours will be kept as files that end in .aside1, which the game does not use."
            );
            Go::open(Question::new("Replace some files?", words, "Replace them", move |shared| {
                restore(shared, &backup)
            }))
        }
    }
}

/// A save in the list can come in under another name.
fn can_stand_beside(shared: &Shared, path: &Path, bytes: &[u8]) -> bool {
    path.parent() == Some(&shared.saves.folder()) && is_save(bytes)
}

fn restore(shared: &mut Shared, backup: &Backup) -> Go {
    let write = |(path, bytes): &(std::path::PathBuf, Vec<u8>)| -> Result<(), Problem> {
        match shared.store.exists(path) && can_stand_beside(shared, path, bytes) {
            true => {
                shared.saves.import(path, Some(bytes.clone())).map(drop).map_err(|mut all| all.0.remove(0))
            }
            false => shared.store.restore(path, bytes),
        }
    };
    let failures: Vec<Problem> =
        backup.new.iter().chain(&backup.differing).filter_map(|file| write(file).err()).collect();
    shared.settings = shared.store.peek_settings();
    shared.settings.set_up.mend();
    shared.reload();
    match backup.new.len() + backup.differing.len() {
        _ if !failures.is_empty() => {
            return Go::Play(Box::new(Mistakes::new(
                "Some files were not imported",
                &crate::content::Problems(failures),
            )));
        }
        0 => shared.notify("All that is in this backup is here already."),
        count => shared.notify_saved(format!("Imported {}.", text::counted(count, "file"))),
    }
    Go::Title
}
