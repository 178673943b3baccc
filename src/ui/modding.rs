//! Which mods the window plays with, and loading them again when their files are saved.

use super::app::{Shared, Topic};
use super::clock;
use super::settings::Settings;
use crate::content::Problems;
use crate::content::mod_exists;
use crate::mods::{self, Stamp};
use crate::store::Store;
use std::path::{Path, PathBuf};

/// The least time between two looks at the files, in seconds.
const GLANCE: f32 = 0.3;
/// The wait is at least this many times as long as a look takes, so that a huge mod costs no more.
const THRIFT: f32 = 200.;

pub struct Mods {
    /// The player's own `mods/`, which may not exist yet.
    pub folder: PathBuf,
    /// Those of `--mod`, which lie over the ones that are switched on.
    pub given: Vec<PathBuf>,
    /// Why the content in play is not that of the files. Empty when it is.
    pub mistakes: Problems,
    /// Whether they have been loaded since the app last asked.
    pub is_fresh: bool,
    loaded: Stamp,
    seen: Stamp,
    wait: f32,
}

impl Mods {
    pub fn new(store: &Store, given: Vec<PathBuf>) -> Mods {
        let (folder, mistakes, stamp) = (store.mods_folder(), Problems::default(), Stamp::of(&[]));
        Mods { folder, given, mistakes, is_fresh: false, loaded: stamp, seen: stamp, wait: GLANCE }
    }

    /// In the order in which they are laid on.
    pub fn paths(&self, settings: &Settings) -> Vec<PathBuf> {
        // One that has gone must not take the others with it. The list of mods shows that it is missing.
        let switched_on =
            settings.mods.iter().map(|name| self.folder.join(name)).filter(|path| mod_exists(path));
        let others = switched_on.filter(|path| !self.given.iter().any(|given| is_same(given, path)));
        others.chain(self.given.iter().cloned()).collect()
    }
}

/// The mods that the window would play with, if it were opened with `given`.
pub fn mods_in_play(given: &[PathBuf]) -> Vec<PathBuf> {
    let store = Store::per_user();
    Mods::new(&store, given.to_vec()).paths(&store.peek_settings())
}

fn is_same(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

impl Shared {
    /// Loads the mods again. If they have mistakes, the content stays, and the app lists `mods.mistakes`.
    pub fn reload(&mut self) {
        let paths = self.mods.paths(&self.settings);
        // Taken first, so that a file saved meanwhile is loaded next time.
        self.mods.loaded = Stamp::of(&paths);
        self.mods.mistakes =
            mods::load(&paths).map(|content| self.content = content).err().unwrap_or_default();
        self.mods.is_fresh = true;
    }

    /// The same for a screen that shows the mistakes itself.
    pub fn reload_quietly(&mut self) {
        self.reload();
        self.mods.is_fresh = self.mods.mistakes.0.is_empty();
    }

    /// Switches a mod on, over the others, unless it is in play already. Then reloads.
    pub fn enable_mod(&mut self, folder: &Path) {
        let listed = self.settings.mods.iter().map(|name| self.mods.folder.join(name));
        if !listed.chain(self.mods.given.iter().cloned()).any(|path| is_same(&path, folder)) {
            let whole = || std::path::absolute(folder).unwrap_or_else(|_| folder.into());
            let name = folder.strip_prefix(&self.mods.folder).map_or_else(|_| whole(), PathBuf::from);
            self.settings.mods.push(name);
        }
        self.reload();
    }

    /// Reloads once the files have changed and then stood still, so that no half-written one is read.
    pub fn watch_mods(&mut self, seconds: f32) {
        self.mods.wait -= seconds;
        if self.mods.wait > 0. {
            return;
        }
        let start = clock();
        let stamp = Stamp::of(&self.mods.paths(&self.settings));
        self.mods.wait = (THRIFT * (clock() - start) as f32).clamp(GLANCE, 10. * GLANCE);
        if std::mem::replace(&mut self.mods.seen, stamp) == stamp && stamp != self.mods.loaded {
            self.reload();
            if self.mods.mistakes.0.is_empty() {
                self.notify_about(Topic::Mods, "Your mods are reloaded, for the next match.");
            } else {
                self.retract(Topic::Mods);
            }
        }
    }
}
