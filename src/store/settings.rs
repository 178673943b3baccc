//! The settings file.

use super::Store;
use crate::content::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::PathBuf;

impl Store {
    /// The saved settings, or else the defaults, with a notice unless there simply are none yet.
    pub fn read_settings<T: DeserializeOwned + Default>(&self) -> (T, Option<Problem>) {
        let path = self.settings_path();
        if !self.exists(&path) {
            return (T::default(), None);
        }
        let fault = match self.read(&path).map(|bytes| parse(&bytes)) {
            Ok(Ok(settings)) => return (settings, None),
            Ok(Err(error)) => match self.set_aside(&path) {
                Ok(aside) => format!("damaged ({error}), and kept as {}", aside.display()),
                Err(_) => format!("damaged ({error})"),
            },
            Err(problem) => problem.message,
        };
        (T::default(), Some(Problem::in_file(path.display(), format!("{fault}; using the usual settings"))))
    }

    /// The saved settings, or else the defaults. A damaged file is left for [`Store::read_settings`] to report.
    pub fn peek_settings<T: DeserializeOwned + Default>(&self) -> T {
        self.read(&self.settings_path()).ok().and_then(|bytes| parse(&bytes).ok()).unwrap_or_default()
    }

    pub fn write_settings<T: Serialize + DeserializeOwned>(&self, settings: &T) -> Result<(), Problem> {
        let path = self.settings_path();
        let bytes =
            serde_json::to_vec_pretty(settings).map_err(|error| Problem::in_file(path.display(), error))?;
        self.replace(&path, &bytes, |old| parse::<T>(old).is_ok())
    }

    fn settings_path(&self) -> PathBuf {
        self.home.join("settings.json")
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(super::without_mark(bytes))
}
