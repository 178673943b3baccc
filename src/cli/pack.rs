//! `arena pack`.

use super::failure::{Failure, tell};
use crate::content::{self, Problem};
use crate::mods;
use crate::store::Store;
use std::io::Write;
use std::path::{Path, PathBuf};

/// `beneath` are the mods that it builds on. They are checked with it, and not packed.
pub fn run(folder: &Path, beneath: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
    // So that `.` and `my_mod/` have names.
    let whole =
        if folder.file_name().is_some() { Ok(folder.components().collect()) } else { folder.canonicalize() };
    let Some(mut place) = whole.ok().filter(|whole: &PathBuf| whole.is_dir()).map(PathBuf::into_os_string)
    else {
        return Err(Problem::in_file(folder.display(), "is not a folder").into());
    };
    place.push(".zip");
    let content = mods::load(&[beneath, &[folder.to_owned()]].concat())?;
    content.warnings.iter().for_each(|warning| tell("warning", warning));
    Store::per_user().replace(Path::new(&place), &content::pack(folder)?, |_| true)?;
    Ok(writeln!(out, "Wrote {}. Drop it on the Mods screen, or play it with --mod.", place.display())?)
}
