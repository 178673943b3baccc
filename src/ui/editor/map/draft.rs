//! A scenario being edited, and how it is saved.

use crate::content::{
    Content, Options, PieceEntry, Position, Problem, Problems, Ruleset, Scenario, SideEntry, Source, changed,
    tidy,
};
use crate::rules::{Flaw, Game};
use crate::ui::editor::history::History;
use crate::ui::editor::save_folder::{SaveFolder, free_id};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct MapDraft {
    pub ruleset: Arc<Ruleset>,
    pub history: History<Scenario>,
    /// As it was opened or last saved.
    saved: Scenario,
    /// Its file, and how many scenarios come before it there.
    home: Option<(PathBuf, usize)>,
}

impl MapDraft {
    /// Starts from an arena such as the game makes.
    pub fn new(ruleset: &Arc<Ruleset>, seed: u64) -> MapDraft {
        let arena = Options::default().generate(ruleset, vec![SideEntry::default(); 2], seed);
        let pieces = arena
            .position
            .pieces
            .iter()
            .map(|piece| PieceEntry::new(piece.creature, piece.side, piece.at))
            .collect();
        let Position { map, sides, features, .. } = arena.position;
        let saved = Scenario {
            name: "New map".to_owned(),
            position: Position { map, sides, pieces, features, ..Position::default() },
            ..Scenario::default()
        };
        MapDraft { ruleset: ruleset.clone(), history: History::new(saved.clone()), saved, home: None }
    }

    pub fn open(content: &Content, index: usize) -> MapDraft {
        let (file, saved) = content.scenarios[index].clone();
        let skipped = content.scenarios[..index].iter().filter(|(other, _)| *other == file).count();
        let (ruleset, home) = (content.ruleset.clone(), Some((file.into(), skipped)));
        MapDraft { ruleset, history: History::new(saved.clone()), saved, home }
    }

    pub fn is_new(&self) -> bool {
        self.home.is_none()
    }

    pub fn is_unsaved(&self) -> bool {
        *self.history.now() != self.saved
    }

    pub fn flaw(&self) -> Option<Flaw> {
        Game::new(self.ruleset.clone(), &self.history.now().position).err()
    }

    /// Takes on content that has been reloaded, and its own file as that now is, unless there are changes here.
    pub fn reload(&mut self, content: &Content) {
        if Arc::ptr_eq(&self.ruleset, &content.ruleset) {
            return;
        }
        let translate =
            |scenario: &Scenario| content.ruleset.read("the map", &self.ruleset.write(scenario)).ok();
        let (Some(history), Some(saved)) = (self.history.translated(translate), translate(&self.saved))
        else {
            return;
        };
        (self.history, self.saved, self.ruleset) = (history, saved, content.ruleset.clone());
        if let Some(loaded) = self.loaded(content).filter(|_| !self.is_unsaved()) {
            self.history.restate(loaded.clone());
            self.saved = loaded.clone();
        }
    }

    fn loaded<'a>(&self, content: &'a Content) -> Option<&'a Scenario> {
        let (path, skipped) = self.home.as_ref()?;
        let mut in_file = content.scenarios.iter().filter(|(file, _)| path.as_os_str() == file.as_str());
        in_file.nth(*skipped).map(|(_, scenario)| scenario)
    }

    /// Changes its file if that is in one of the user's mods, and otherwise writes a new one. Returns the file.
    pub fn save(&mut self, content: &Content, save_folder: &SaveFolder) -> Result<PathBuf, Problems> {
        if let Some(flaw) = self.flaw() {
            return Err(Problem::in_file("", flaw).into());
        }
        let (old, new) = (self.json(&self.saved), self.json(self.history.now()));
        content.ruleset.read::<Scenario>("the map", &new)?;
        let home = self
            .home
            .clone()
            .filter(|(path, _)| save_folder.mod_of(path).is_some() && save_folder.store.exists(path));
        let (home, text) = match home {
            Some((path, skipped)) => {
                // The file may have been changed by hand since. Its lists are amended as they now stand.
                let mut target =
                    self.loaded(content).map_or(old.clone(), |loaded| plain(content.ruleset.write(loaded)));
                let stands = target.clone();
                changed(&old, &new).keys().for_each(|key| target[key] = new[key].clone());
                let source = Source::of_scenario(&path, skipped)?;
                let text = source.edited(&stands, &target, (!source.extends).then_some(&Value::Null))?;
                ((path, skipped), text)
            }
            None => {
                let path = |id: &str| save_folder.own_mod().join("scenarios").join(format!("{id}.json"));
                let id = free_id(&self.history.now().name, |id| {
                    let is_loaded = |file: &str| {
                        Path::new(file).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(id))
                    };
                    save_folder.store.exists(&path(id))
                        || content.scenarios.iter().any(|(file, _)| is_loaded(file))
                });
                ((path(&id), 0), tidy(&changed(&Value::Null, &new)))
            }
        };
        save_folder.write(&home.0, text.as_bytes())?;
        (self.saved, self.home) = (self.history.now().clone(), Some(home.clone()));
        Ok(home.0)
    }

    fn json(&self, scenario: &Scenario) -> Value {
        plain(self.ruleset.write(scenario))
    }
}

/// Without what a scenario says by saying nothing.
fn plain(mut json: Value) -> Value {
    let blank = serde_json::to_value(SideEntry::default()).unwrap_or_default();
    for side in json["sides"].as_array_mut().into_iter().flatten() {
        *side = changed(&blank, side).into();
    }
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|_, value| *value != false && !value.as_array().is_some_and(Vec::is_empty));
    }
    json
}
