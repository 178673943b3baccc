//! The files that the game keeps for itself, each under a heading that says what it is. One that is damaged is
//! mended from its previous copy, and one from a newer release is left alone.

use super::{LARGEST_FILE, Store, cause, previous, problem};
use crate::content::Problem;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::io::ErrorKind;
use std::path::Path;

pub trait StoredFile: Serialize + DeserializeOwned {
    const FORMAT: &str;
    /// Once a release has written a version, changing the format means a new one, and still reading the old.
    const VERSION: u64;

    /// Whether its fields make sense together.
    fn makes_sense(&self) -> bool {
        true
    }
}

/// Why a file cannot be used.
pub enum ReadError {
    Damaged(String),
    /// It may be sound for another release or on another day, so it is left where it is.
    Closed(String),
}

impl Store {
    /// What the file holds, if there is one. It changes no file.
    pub fn peek<T: StoredFile>(&self, path: &Path) -> Result<Option<T>, ReadError> {
        if !self.exists(path) {
            return Ok(None);
        }
        match self.backend.read(path, LARGEST_FILE) {
            Ok(bytes) => parse(&bytes).map(Some),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(ReadError::Damaged(cause(&error))),
            Err(error) => Err(ReadError::Closed(problem(path, "read", error).message)),
        }
    }

    /// What the file holds, if there is one. A damaged file is set aside, with a notice, and its previous copy
    /// takes its place if that is sound.
    pub fn recover<T: StoredFile>(&self, path: &Path) -> Result<(Option<T>, Option<Problem>), Problem> {
        let damage = match self.peek(path) {
            Ok(thing) => return Ok((thing, None)),
            Err(ReadError::Closed(reason)) => return Err(Problem::in_file(path.display(), reason)),
            Err(ReadError::Damaged(reason)) => reason,
        };
        let aside = self.set_aside(path).map_err(|error| problem(path, "set aside", error))?;
        let aside = aside.file_name().unwrap_or_default().to_string_lossy();
        let mut notice = format!("damaged ({damage}), and kept as {aside}");
        let copy = self.peek(&previous(path)).ok().flatten();
        if copy.is_some() {
            // A move, since that needs no room on the disk.
            self.rename(&previous(path), path)?;
            notice += "; using the copy from before it";
        }
        Ok((copy, Some(Problem::in_file(path.display(), notice))))
    }

    /// Writes `thing` in place of what the file holds, unless that is [closed](ReadError::Closed).
    pub fn keep<T: StoredFile>(&self, path: &Path, thing: &T) -> Result<(), Problem> {
        let wrong = |reason| Problem::in_file(path.display(), reason);
        if let Err(ReadError::Closed(reason)) = self.peek::<T>(path) {
            return Err(wrong(reason));
        }
        let text = text(thing).map_err(|error| wrong(error.to_string()))?;
        self.replace(path, text.as_bytes(), |old| parse::<T>(old).is_ok())
    }
}

/// Under its heading.
pub(super) fn text<T: StoredFile>(thing: &T) -> serde_json::Result<String> {
    let mut file =
        Map::from_iter([("format".into(), T::FORMAT.into()), ("version".into(), T::VERSION.into())]);
    for (name, value) in fields(thing)? {
        file.entry(name).or_insert(value);
    }
    Ok(format!("{:#}\n", Value::Object(file)))
}

pub(super) fn fields(thing: &impl Serialize) -> serde_json::Result<Map<String, Value>> {
    serde_json::to_value(thing).and_then(serde_json::from_value)
}

/// Looks at the version first, since a newer format may have any shape. A file written by hand needs no heading.
pub(super) fn parse<T: StoredFile>(bytes: &[u8]) -> Result<T, ReadError> {
    #[derive(Deserialize)]
    struct Heading {
        format: Option<String>,
        version: Option<u64>,
    }
    let (text, damaged) =
        (crate::content::decode(bytes), |error: serde_json::Error| ReadError::Damaged(error.to_string()));
    let Heading { format, version } = serde_json::from_str(&text).map_err(damaged)?;
    if format.is_some_and(|format| format != T::FORMAT) {
        return Err(ReadError::Damaged(format!("its format is not \"{}\"", T::FORMAT)));
    }
    if let Some(newer) = version.filter(|&version| version > T::VERSION) {
        return Err(ReadError::Closed(too_new(newer, T::VERSION)));
    }
    if matches!(text, std::borrow::Cow::Owned(_)) {
        return Err(ReadError::Damaged("it is not in UTF-8".to_owned()));
    }
    let thing: T = serde_json::from_str(&text).map_err(damaged)?;
    if thing.makes_sense() {
        Ok(thing)
    } else {
        Err(ReadError::Damaged("its numbers do not agree".to_owned()))
    }
}

/// Why a file of this `version` cannot be read.
pub fn too_new(version: u64, known: u64) -> String {
    format!("written by a newer release, in format version {version}; this one reads up to version {known}")
}
