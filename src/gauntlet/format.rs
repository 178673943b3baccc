//! The run and the scores as files. `docs/gauntlet.md` has the formats.

use crate::store::{Fault, without_mark};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Something that is kept in a file of its own, under a heading that says what it is.
pub(super) trait Kept: Serialize + DeserializeOwned {
    const FORMAT: &str;
    /// Once a release has written a version, changing the format means a new one, and still reading the old.
    const VERSION: u64;

    /// Whether its fields make sense together.
    fn makes_sense(&self) -> bool {
        true
    }

    fn to_bytes(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct File<'a, T> {
            format: &'a str,
            version: u64,
            #[serde(flatten)]
            body: &'a T,
        }
        let file = File { format: Self::FORMAT, version: Self::VERSION, body: self };
        let mut bytes = serde_json::to_vec_pretty(&file).expect("it has only text for keys");
        bytes.push(b'\n');
        bytes
    }

    /// Looks at the version first, since a newer format may have any shape.
    fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Heading {
            format: String,
            version: u64,
        }
        let (bytes, damaged) =
            (without_mark(bytes), |error: serde_json::Error| Fault::Damaged(error.to_string()));
        let Heading { format, version } = serde_json::from_slice(bytes).map_err(damaged)?;
        if format != Self::FORMAT {
            return Err(Fault::Damaged(format!("its format is not \"{}\"", Self::FORMAT)));
        }
        if version > Self::VERSION {
            return Err(Fault::Foreign(format!(
                "written by a newer release, in format version {version}; this one reads up to version {}",
                Self::VERSION
            )));
        }
        let thing: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        if thing.makes_sense() {
            Ok(thing)
        } else {
            Err(Fault::Damaged("its numbers do not agree".to_owned()))
        }
    }
}

impl Kept for super::Run {
    const FORMAT: &str = "wizard-arena-run";
    const VERSION: u64 = 1;

    fn makes_sense(&self) -> bool {
        self.is_sound()
    }
}

impl Kept for super::Scores {
    const FORMAT: &str = "wizard-arena-scores";
    const VERSION: u64 = 1;
}
