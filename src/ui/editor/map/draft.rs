//! A scenario being edited, and how it is saved.

use crate::content::{
    Changes, Content, FileKind, Options, PieceEntry, Position, Problem, Problems, Ruleset, Scenario,
    SideEntry, Source, changed, tidy,
};
use crate::rules::{Flaw, Game};
use crate::text;
use crate::ui::editor::history::History;
use crate::ui::editor::history::Steps;
use crate::ui::editor::save_folder::NotSaved;
use crate::ui::editor::save_folder::{SaveFolder, free_id};
use crate::ui::editor::work::Work;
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
    /// Whether its file has changed while there were changes here.
    is_contested: bool,
}

impl MapDraft {
    /// Starts from an arena such as the game makes.
    pub fn new(content: &Content, seed: u64) -> MapDraft {
        let ruleset = &content.ruleset;
        let arena = Options::default().generate(ruleset, vec![SideEntry::default(); 2], seed);
        let pieces = arena
            .position
            .pieces
            .iter()
            .map(|piece| PieceEntry::new(piece.creature, piece.side, piece.at))
            .collect();
        let Position { map, sides, features, .. } = arena.position;
        let saved = Scenario {
            name: free_name("New map", content),
            position: Position { map, sides, pieces, features, ..Position::default() },
            ..Scenario::default()
        };
        MapDraft {
            ruleset: ruleset.clone(),
            history: History::new(saved.clone()),
            saved,
            home: None,
            is_contested: false,
        }
    }

    pub fn open(content: &Content, index: usize) -> MapDraft {
        let (file, saved) = content.scenarios[index].clone();
        let skipped = content.scenarios[..index].iter().filter(|(other, _)| *other == file).count();
        let (ruleset, home) = (content.ruleset.clone(), Some((file.into(), skipped)));
        MapDraft { ruleset, history: History::new(saved.clone()), saved, home, is_contested: false }
    }

    /// A new map just like this one.
    pub fn copy(&self, content: &Content) -> MapDraft {
        let now = self.history.now();
        let history = History::new(Scenario { name: free_name(&now.name, content), ..now.clone() });
        MapDraft {
            ruleset: self.ruleset.clone(),
            history,
            saved: Scenario::default(),
            home: None,
            is_contested: false,
        }
    }

    pub fn flaw(&self) -> Option<Flaw> {
        Game::new(self.ruleset.clone(), &self.history.now().position).err()
    }

    /// Makes `content` what its ids refer to and its changes are measured against. It takes on its own file as that now
    /// is, unless there are changes here.
    fn rebase(&mut self, content: &Content) -> Result<(), Problems> {
        let translate =
            |scenario: &Scenario| content.ruleset.read::<Scenario>("the map", &self.ruleset.write(scenario));
        translate(self.history.now())?;
        let (was_unsaved, saved) = (self.is_unsaved(), translate(&self.saved).unwrap_or_default());
        self.history =
            self.history.translated(|map| translate(map).ok()).expect("the present state has just been read");
        let loaded = self.loaded(content).cloned();
        self.is_contested =
            was_unsaved && (self.is_contested || (self.home.is_some() && loaded.as_ref() != Some(&saved)));
        if let Some(loaded) = loaded.clone().filter(|_| !was_unsaved) {
            self.history.restate(loaded);
        }
        (self.saved, self.ruleset) = (loaded.unwrap_or(saved), content.ruleset.clone());
        Ok(())
    }

    /// Why its name would not tell it from the others.
    fn misnomer(&self, content: &Content) -> Option<String> {
        let name = self.history.now().name.trim();
        let is_other = |map: &Scenario| self.loaded(content).is_none_or(|own| !std::ptr::eq(own, map));
        match name {
            // One that was written by hand may go by its file's name.
            _ if self.home.is_some() && name == self.saved.name.trim() => None,
            "" => Some("It needs a name.".to_owned()),
            _ => content
                .scenarios
                .iter()
                .any(|(file, map)| is_other(map) && is_named(file, map, name))
                .then(|| "Another map has this name.".to_owned()),
        }
    }

    fn loaded<'a>(&self, content: &'a Content) -> Option<&'a Scenario> {
        let (path, skipped) = self.home.as_ref()?;
        let mut in_file = content.scenarios.iter().filter(|(file, _)| path.as_os_str() == file.as_str());
        in_file.nth(*skipped).map(|(_, scenario)| scenario)
    }

    /// Changes its file if that is in one of the user's mods, and otherwise writes a new one.
    fn write(&mut self, save_folder: &SaveFolder) -> Result<PathBuf, NotSaved> {
        let content = save_folder.stored()?;
        self.rebase(&content)?;
        if let Some(hindrance) = self.hindrance(&content) {
            return Err(Problem::in_file("", hindrance).into());
        }
        let own = self.own_source(&content, save_folder);
        if own.is_none() && self.home.is_some() {
            // It will stand beside the one that it came from.
            let name = free_name(&self.history.now().name, &content);
            self.history.restate(Scenario { name, ..self.history.now().clone() });
        }
        let (old, new) = (self.json(&self.saved), self.json(self.history.now()));
        let (home, text) = match own.transpose()?.zip(self.home.clone()) {
            Some((source, home)) => {
                (home, source.edited(&old, &new, (!source.extends).then_some(&Value::Null))?)
            }
            None => {
                let path = |id: &str| save_folder.fresh(FileKind::Scenario, id);
                let id = free_id(&self.history.now().name, |id| {
                    let is_loaded = |file: &str| {
                        Path::new(file).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(id))
                    };
                    save_folder.store.exists(&path(id))
                        || content.scenarios.iter().any(|(file, _)| is_loaded(file))
                });
                self.is_contested = false;
                ((path(&id), 0), tidy(&changed(&Value::Null, &new)))
            }
        };
        let mut changes = Changes::default();
        changes.write(&home.0, text);
        save_folder.commit(&changes, self.is_contested.then_some(&self.history.now().name))?;
        (self.saved, self.home, self.is_contested) = (self.history.now().clone(), Some(home.clone()), false);
        Ok(home.0)
    }

    /// Where it is written, if that is in one of the user's mods.
    fn own_source(&self, content: &Content, save_folder: &SaveFolder) -> Option<Result<Source, Problem>> {
        let (path, skipped) = self.home.as_ref().filter(|(path, _)| save_folder.mod_of(path).is_some())?;
        self.loaded(content).map(|_| Source::of_scenario(path, *skipped))
    }

    fn json(&self, scenario: &Scenario) -> Value {
        plain(self.ruleset.write(scenario))
    }
}

impl Work for MapDraft {
    fn steps(&mut self) -> &mut dyn Steps {
        &mut self.history
    }

    fn name(&self) -> String {
        self.history.now().name.clone()
    }

    fn is_new(&self) -> bool {
        self.home.is_none()
    }

    fn is_unsaved(&self) -> bool {
        *self.history.now() != self.saved
    }

    fn hindrance(&self, content: &Content) -> Option<String> {
        let flaw = self.flaw().map(|flaw| match flaw {
            Flaw::WizardCount { side, found: 0 } => {
                let colour =
                    crate::session::seats(&self.history.now().position.sides)[usize::from(side)].colour;
                format!("The {} side has no wizard. Choose that side and place one.", text::word(colour))
            }
            flaw => format!("{}.", text::capitalised(&flaw.to_string())),
        });
        flaw.or_else(|| self.misnomer(content))
    }

    fn follow(&mut self, content: &Content) {
        if !Arc::ptr_eq(&self.ruleset, &content.ruleset) {
            self.rebase(content).ok();
        }
    }

    fn save(&mut self, save_folder: &SaveFolder) -> Result<PathBuf, NotSaved> {
        let mut saved = self.clone();
        saved.write(save_folder).inspect(|_| *self = saved)
    }

    fn removal(&self, save_folder: &SaveFolder) -> Result<Changes, Problems> {
        let source = self.own_source(&save_folder.stored()?, save_folder).transpose()?;
        let erased = source
            .map(|source| Ok::<_, Problem>((source.path.clone(), source.without()?.map(String::into_bytes))));
        Ok(Changes(erased.transpose()?.into_iter().collect()))
    }
}

fn is_named(file: &str, map: &Scenario, name: &str) -> bool {
    map.title(file).trim().to_lowercase() == name.to_lowercase()
}

/// `name`, or "`name` 2" and so on.
fn free_name(name: &str, content: &Content) -> String {
    let stem: String = name.trim().chars().take(90).collect();
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
    names
        .find(|name| !content.scenarios.iter().any(|(file, map)| is_named(file, map, name)))
        .expect("the numbers do not run out")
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
