//! A new mod: the example, with the schemas beside it.

use crate::content::Problem;
use crate::content::schemas;
use include_dir::{Dir, include_dir};
use std::fs;
use std::io;
use std::path::Path;

static EXAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/example_mod");
/// The loader passes over a name that starts with a dot.
const SCHEMAS: &str = ".schemas";

/// Makes `folder` a small working mod, unless there is something there already.
pub fn create(folder: &Path) -> Result<(), Problem> {
    if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Problem::in_file(folder.display(), "exists already; choose another name"));
    }
    let write_schema = |(name, text): (&str, String)| write(&folder.join(SCHEMAS).join(name), &text);
    copy(&EXAMPLE, folder)
        .and_then(|()| schemas().into_iter().try_for_each(write_schema))
        .map_err(|error| Problem::in_file(folder.display(), format!("cannot be created: {error}")))
}

fn copy(from: &Dir, folder: &Path) -> io::Result<()> {
    for file in from.files() {
        let text = String::from_utf8_lossy(file.contents()).replace("../../schemas", SCHEMAS);
        write(&folder.join(file.path()), &text)?;
    }
    from.dirs().try_for_each(|inner| copy(inner, folder))
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}
