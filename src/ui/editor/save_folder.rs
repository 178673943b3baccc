//! Where the editor's work is saved.

use crate::content::Problem;
use crate::content::{
    Changes, Content, Drawing, FileKind, Problems, Source, changed, is_pack, mod_exists, tidy,
};
use crate::mods;
use crate::store::{Store, file_stem};
use crate::ui::app::Shared;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The mod for whatever is not in one of the user's mods already.
const OWN_MOD: &str = "my_creations";

pub struct SaveFolder {
    pub store: Store,
    /// The user's mods folder. Nothing is written outside it.
    pub folder: PathBuf,
    /// The mods that are switched on, in order, and those of the command line, which lie over them.
    pub loaded: Vec<PathBuf>,
    pub given: usize,
    /// Whether the user has agreed to whatever there may be to ask.
    pub is_sure: bool,
}

/// Why nothing has been written.
#[derive(Debug)]
pub enum NotSaved {
    Wrong(Problems),
    /// The user should hear this first.
    Ask(String),
}

impl<T: Into<Problems>> From<T> for NotSaved {
    fn from(problems: T) -> NotSaved {
        NotSaved::Wrong(problems.into())
    }
}

impl SaveFolder {
    pub fn of(shared: &Shared, is_sure: bool) -> SaveFolder {
        let (store, folder) = (shared.store.clone(), shared.mods.folder.clone());
        SaveFolder {
            store,
            folder,
            loaded: shared.mods.paths(&shared.settings),
            given: shared.mods.given.len(),
            is_sure,
        }
    }

    pub fn own_mod(&self) -> PathBuf {
        self.folder.join(OWN_MOD)
    }

    /// The user's mod that `path` is in, if it is in one that can be written to.
    pub fn mod_of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.folder.join(path.strip_prefix(&self.folder).ok()?.iter().next()?))
            .filter(|root| !is_pack(root))
    }

    /// The mods as they will be with the editor's own switched on, if there is one or `changes` make it.
    fn with_own(&self, changes: &Changes) -> Vec<PathBuf> {
        let (mut mods, own) = (self.loaded.clone(), self.own_mod());
        if !mods.contains(&own) && (mod_exists(&own) || changes.touch(&own)) {
            mods.insert(mods.len() - self.given, own);
        }
        mods
    }

    /// What the files say now, which is not what the game has loaded if the editor's mod is off or another window has saved.
    pub fn stored(&self) -> Result<Content, Problems> {
        mods::load(&self.with_own(&Changes::default()))
    }

    /// Each place where the creature or the spell `id` is given or changed, the last word last.
    pub fn sources(&self, kind: FileKind, id: &str) -> Vec<Source> {
        self.with_own(&Changes::default()).iter().filter_map(|root| Source::of(kind, root, id)).collect()
    }

    /// The file to save a thing to, and its text: the user's file that has the last word on it, or else a new one in
    /// the editor's own mod. `beneath` is the thing as the game ships it.
    pub fn amend(
        &self,
        kind: FileKind,
        id: &str,
        [old, new, beneath]: [&Value; 3],
    ) -> Result<(PathBuf, String), Problem> {
        let sources = self.sources(kind, id);
        let own = || sources.iter().find(|source| source.path.starts_with(self.own_mod()));
        let Some(source) = sources.last().filter(|source| self.mod_of(&source.path).is_some()).or_else(own)
        else {
            let path = self.fresh(kind, id);
            return match self.store.exists(&path) {
                true => Err(Problem::in_file(path.display(), "is in the way; mend it or move it")),
                false => Ok((path, tidy(&changed(old, new)))),
            };
        };
        let is_alone = !source.extends && sources.len() == 1;
        Ok((source.path.clone(), source.edited(old, new, is_alone.then_some(beneath))?))
    }

    /// Where a new file for a thing goes.
    pub fn fresh(&self, kind: FileKind, id: &str) -> PathBuf {
        let folder = match kind {
            FileKind::Spell => "spells",
            FileKind::Scenario => "scenarios",
            _ => "monsters",
        };
        self.own_mod().join(folder).join(format!("{id}.json"))
    }

    /// Takes a thing out of each of the user's files that gives or changes it.
    pub fn erase(&self, kind: FileKind, id: &str, changes: &mut Changes) -> Result<(), Problem> {
        for source in self.sources(kind, id).iter().filter(|source| self.mod_of(&source.path).is_some()) {
            changes.0.insert(source.path.clone(), source.without()?.map(String::into_bytes));
        }
        Ok(())
    }

    /// The file of `drawing`, if it is the user's to change.
    pub fn file_of(&self, drawing: &Drawing) -> Option<PathBuf> {
        self.mod_of(drawing.file().as_ref()).map(|_| drawing.file().into())
    }

    /// Makes `changes`, but only if the mods will then load, with the editor's own and without it. `contested` is the
    /// name of the thing, if its files are no longer as they were when it was opened.
    pub fn commit(&self, changes: &Changes, contested: Option<&str>) -> Result<(), NotSaved> {
        let (with_own, own) = (self.with_own(changes), self.own_mod());
        let is_left = |root: &&PathBuf| changes.0.get(*root) != Some(&None);
        mods::load_after(&with_own.iter().filter(is_left).cloned().collect::<Vec<_>>(), changes)?;
        if with_own != self.loaded && !changes.touch(&own) {
            mods::load_after(&self.loaded.iter().filter(is_left).cloned().collect::<Vec<_>>(), changes)?;
        }
        let wakes = changes.touch(&own) && mod_exists(&own) && !self.loaded.contains(&own);
        let reasons = [
            wakes.then(|| {
                format!("The mod “{OWN_MOD}” is switched off. This switches it on, with all that is in it.")
            }),
            contested.map(|name| {
                format!("What is stored of “{name}” is not what you opened. This puts yours in its place.")
            }),
        ];
        match reasons.into_iter().flatten().collect::<Vec<_>>().join(" ") {
            reasons if reasons.is_empty() || self.is_sure => Ok(self.write(changes)?),
            reasons => Err(NotSaved::Ask(reasons)),
        }
    }

    /// As [`SaveFolder::commit`], but mods that are broken already may be changed a mistake at a time.
    pub fn mend(&self, changes: &Changes, contested: Option<&str>) -> Result<(), NotSaved> {
        match self.commit(changes, contested) {
            Err(NotSaved::Wrong(_)) if self.stored().is_err() => Ok(self.write(changes)?),
            outcome => outcome,
        }
    }

    /// With no check. What is replaced is kept beside it, as a `.bak`. Nothing is removed until all else is written.
    pub fn write(&self, changes: &Changes) -> Result<(), Problem> {
        let mut written = changes.0.iter().filter_map(|(path, bytes)| Some((path, bytes.as_ref()?)));
        written.try_for_each(|(path, bytes)| self.store.replace(path, bytes, |_| true))?;
        changes
            .0
            .iter()
            .filter(|(_, bytes)| bytes.is_none())
            .try_for_each(|(path, _)| self.store.remove(path))
    }
}

/// An id for something called `name` that will do for a file on any system.
pub fn free_id(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name: String = name.to_lowercase().chars().take(40).collect();
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "unnamed".to_owned() } else { words.join("_") };
    let mut ids = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
    ids.find(|id| file_stem(id).as_ref() == Ok(id) && !is_taken(id)).expect("the numbers do not run out")
}
