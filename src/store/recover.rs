//! Reading a file that the game keeps for itself, and mending it from its previous copy.

use super::{Store, previous, problem};
use crate::content::Problem;
use std::path::Path;

/// Why a file's bytes cannot be used.
pub enum Fault {
    Damaged(String),
    /// It may be sound for another release, so it is left where it is.
    Foreign(String),
}

impl Store {
    /// What `parse` makes of the file, if there is one. A damaged file is set aside, with a notice, and its
    /// previous copy takes its place if that is sound.
    pub fn recover<T>(
        &self,
        path: &Path,
        parse: impl Fn(&[u8]) -> Result<T, Fault>,
    ) -> Result<(Option<T>, Option<Problem>), Problem> {
        if !self.exists(path) {
            return Ok((None, None));
        }
        let damage = match self.backend.read(path, super::LARGEST_FILE).map(|bytes| parse(&bytes)) {
            Ok(Ok(thing)) => return Ok((Some(thing), None)),
            Ok(Err(Fault::Foreign(reason))) => return Err(Problem::in_file(path.display(), reason)),
            Ok(Err(Fault::Damaged(reason))) => reason,
            Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => "far too large".to_owned(),
            Err(error) => return Err(problem(path, "read", error)),
        };
        let aside = self.set_aside(path).map_err(|error| problem(path, "set aside", error))?;
        let aside = aside.file_name().unwrap_or_default().to_string_lossy();
        let mut notice = format!("damaged ({damage}), and kept as {aside}");
        let copy = self.read(&previous(path)).ok().and_then(|bytes| Some((parse(&bytes).ok()?, bytes)));
        if let Some((_, bytes)) = &copy {
            self.backend.write(path, bytes).map_err(|error| problem(path, "written", error))?;
            notice += "; using the copy from before it";
        }
        Ok((copy.map(|(thing, _)| thing), Some(Problem::in_file(path.display(), notice))))
    }
}
