//! The settings file. It is read and written field by field, so that one bad field spoils no other, and so that
//! what another window or another release has put there stays.

use super::Store;
use super::stored_file::{StoredFile, fields};
use crate::content::Problem;
use crate::text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::path::PathBuf;

#[derive(Default, Serialize, Deserialize)]
struct Fields(Map<String, Value>);

impl StoredFile for Fields {
    const FORMAT: &str = "wizard-arena-settings";
    const VERSION: u64 = 1;
}

impl Fields {
    /// The settings, and the names of the fields that could not be used. Every field of `T` must have a default.
    fn into_settings<T: DeserializeOwned + Default>(self) -> (T, Vec<String>) {
        let is_sound = |field: &(String, Value)| T::deserialize(Value::from_iter([field.clone()])).is_ok();
        let (sound, unsound): (Vec<_>, Vec<_>) = self.0.into_iter().partition(is_sound);
        let names = unsound.into_iter().map(|(name, _)| format!("\"{name}\"")).collect();
        (T::deserialize(Value::from_iter(sound)).unwrap_or_default(), names)
    }
}

impl Store {
    /// The saved settings, with the usual ones for any that are missing or cannot be used, and a notice of those.
    pub fn read_settings<T: DeserializeOwned + Default>(&self) -> (T, Option<Problem>) {
        let path = self.settings_path();
        let (found, notice) = self.recover::<Fields>(&path).unwrap_or_else(|problem| (None, Some(problem)));
        let Some((settings, unsound)) = found.map(Fields::into_settings) else {
            let notice = notice.map(|notice| format!("{}; using the usual settings", notice.message));
            return (T::default(), notice.map(|words| Problem::in_file(path.display(), words)));
        };
        let passed_over = (!unsound.is_empty()).then(|| {
            let words =
                format!("{} cannot be read; using the usual settings for that", text::listed(unsound));
            Problem::in_file(path.display(), words)
        });
        (settings, notice.or(passed_over))
    }

    /// As [`Store::read_settings`], but it changes no file and reports nothing.
    pub fn peek_settings<T: DeserializeOwned + Default>(&self) -> T {
        self.saved_fields().into_settings().0
    }

    /// Writes the fields of `now` that differ from `before`, and any that the file lacks.
    pub fn change_settings<T: Serialize>(&self, before: &T, now: &T) -> Result<(), Problem> {
        let (path, mut saved) = (self.settings_path(), self.saved_fields());
        let fields = |settings| fields(settings).map_err(|error| Problem::in_file(path.display(), error));
        let before = fields(before)?;
        for (name, value) in fields(now)? {
            if before.get(&name) != Some(&value) || !saved.0.contains_key(&name) {
                saved.0.insert(name, value);
            }
        }
        self.keep(&path, &saved)
    }

    fn saved_fields(&self) -> Fields {
        self.peek(&self.settings_path()).ok().flatten().unwrap_or_default()
    }

    fn settings_path(&self) -> PathBuf {
        self.home.join("settings.json")
    }
}
