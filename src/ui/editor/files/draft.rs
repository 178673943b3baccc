//! One file being edited as text.

use crate::content::{Changes, Content, Problem, Problems, decode};
use crate::store::{Store, previous};
use crate::ui::editor::history::{History, Steps};
use crate::ui::editor::save_folder::{NotSaved, SaveFolder};
use crate::ui::editor::work::Work;
use std::path::{Path, PathBuf};

/// In bytes. Every step that can be undone holds a copy.
const LARGEST_TEXT: usize = 256 << 10;

#[derive(Clone)]
pub struct FileDraft {
    pub path: PathBuf,
    /// Its lines. There are none for a picture, a sound or a giant.
    pub history: History<Vec<String>>,
    /// As it was opened or last saved.
    pub bytes: Vec<u8>,
    saved: Vec<String>,
}

fn lines(path: &Path, bytes: &[u8]) -> Vec<String> {
    let is_medium = path.extension().is_some_and(|kind| {
        ["png", "wav", "ogg", "zip"].iter().any(|medium| kind.eq_ignore_ascii_case(medium))
    });
    match is_medium || bytes.len() > LARGEST_TEXT {
        true => Vec::new(),
        false => decode(bytes)
            .replace("\r\n", "\n")
            .split(['\n', '\r'])
            .map(|line| line.replace('\t', "  "))
            .collect(),
    }
}

impl FileDraft {
    pub fn none() -> FileDraft {
        FileDraft {
            path: PathBuf::new(),
            history: History::new(Vec::new()),
            bytes: Vec::new(),
            saved: Vec::new(),
        }
    }

    /// One that cannot be read can still be deleted.
    pub fn open(store: &Store, path: &Path) -> FileDraft {
        let bytes = store.read(path).ok();
        let saved = bytes.as_ref().map(|bytes| lines(path, bytes)).unwrap_or_default();
        FileDraft {
            path: path.into(),
            history: History::new(saved.clone()),
            bytes: bytes.unwrap_or_default(),
            saved,
        }
    }

    /// Takes up the text that the file had before it was last saved, as a step that can be undone.
    pub fn go_back(&mut self, store: &Store) -> Result<(), Problem> {
        let earlier = lines(&self.path, &store.read(&previous(&self.path))?);
        self.history.seal();
        self.history.change(|now| *now = earlier);
        Ok(())
    }
}

impl Work for FileDraft {
    fn steps(&mut self) -> &mut dyn Steps {
        &mut self.history
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    fn is_new(&self) -> bool {
        self.path.as_os_str().is_empty()
    }

    fn is_unsaved(&self) -> bool {
        *self.history.now() != self.saved
    }

    fn hindrance(&self, _: &Content) -> Option<String> {
        self.is_new().then(|| "Choose a file.".to_owned())
    }

    fn follow(&mut self, _: &Content) {}

    fn save(&mut self, save_folder: &SaveFolder) -> Result<PathBuf, NotSaved> {
        let text = self.history.now().join(if self.bytes.contains(&b'\r') { "\r\n" } else { "\n" });
        let mut changes = Changes::default();
        changes.write(&self.path, text.clone());
        let is_contested = save_folder.store.read(&self.path).ok().as_ref() != Some(&self.bytes);
        save_folder.mend(&changes, is_contested.then(|| self.name()).as_deref())?;
        (self.bytes, self.saved) = (text.into(), self.history.now().clone());
        Ok(self.path.clone())
    }

    fn removal(&self, _: &SaveFolder) -> Result<Changes, Problems> {
        Ok(Changes([(self.path.clone(), None)].into()))
    }
}
