//! A spell being edited, and how it is saved. It is kept as JSON, which may make no sense for a while.

use crate::content::{Changes, Content, Drawing, FileKind, Problem, Problems, Ruleset, Spell, SpellId};
use crate::text;
use crate::ui::editor::creature::draft::put_away;
use crate::ui::editor::history::{History, Steps};
use crate::ui::editor::save_folder::{NotSaved, SaveFolder, free_id};
use crate::ui::editor::work::{Work, shipped};
use serde_json::Value;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub struct SpellEdit {
    /// Without its id.
    pub json: Value,
    pub picture: Option<Rc<Drawing>>,
}

#[derive(Clone)]
pub struct SpellDraft {
    pub history: History<SpellEdit>,
    /// Its id and how it was opened or last saved, unless it is new.
    saved: Option<(String, SpellEdit)>,
}

/// As `content` has it.
fn loaded(content: &Content, id: &str) -> Option<SpellEdit> {
    let mut json = content.ruleset.write(&content.ruleset[content.ruleset.spell_named(id)?]);
    json.as_object_mut()?.shift_remove("id");
    Some(SpellEdit { json, picture: content.drawings.get(id).cloned().map(Rc::new) })
}

impl SpellEdit {
    fn is_same(&self, other: &SpellEdit) -> bool {
        self.json == other.json
            && self.picture.as_deref().map(Drawing::as_file) == other.picture.as_deref().map(Drawing::as_file)
    }
}

impl SpellDraft {
    pub fn open(content: &Content, spell: SpellId) -> SpellDraft {
        let id = content.ruleset[spell].id.clone();
        let work = loaded(content, &id).expect("a spell has its own id");
        SpellDraft { history: History::new(work.clone()), saved: Some((id, work)) }
    }

    /// A new spell, which strikes an enemy in sight.
    pub fn new(content: &Content) -> SpellDraft {
        let json = serde_json::json!({
            "name": "New spell", "description": "", "difficulty": 2, "alignment": 0,
            "target": {"kind": "offensive", "range": 5, "sight": true}, "effects": [{"do": "strike", "attack": 4}],
        });
        let picture = content.drawings.get("icon_star").cloned().map(Rc::new);
        SpellDraft { history: History::new(SpellEdit { json, picture }), saved: None }
    }

    /// A new spell just like this one.
    pub fn copy(&self) -> SpellDraft {
        let mut work = self.history.now().clone();
        work.json["name"] = format!("New {}", self.name()).chars().take(70).collect::<String>().into();
        SpellDraft { history: History::new(work), saved: None }
    }

    pub fn spell(&self, ruleset: &Ruleset) -> Result<Spell, Problems> {
        ruleset.read("the spell", &self.history.now().json)
    }

    fn id(&self, is_taken: impl Fn(&str) -> bool) -> String {
        // The prefix is that of a creature's own Call.
        let new = || free_id(self.name().to_lowercase().trim_start_matches("call "), is_taken);
        self.saved.as_ref().map_or_else(new, |(id, _)| id.clone())
    }

    /// `content` as it would be if the draft were saved, and the spell's place in it.
    pub fn tried_in(&self, content: &Content) -> Result<(Content, SpellId), Problems> {
        let id = self.id(|id| content.ruleset.spell_named(id).is_some() || content.drawings.contains_key(id));
        let SpellEdit { json, picture } = self.history.now();
        let mut tried = content.with_spell(&id, json.clone())?;
        tried.drawings.extend(picture.iter().map(|picture| (id.clone(), Drawing::clone(picture))));
        let spell = tried.ruleset.spell_named(&id).expect("it has just been put in");
        Ok((tried, spell))
    }
}

impl Work for SpellDraft {
    fn steps(&mut self) -> &mut dyn Steps {
        &mut self.history
    }

    fn name(&self) -> String {
        self.history.now().json["name"].as_str().unwrap_or_default().to_owned()
    }

    fn is_new(&self) -> bool {
        self.saved.is_none()
    }

    /// A new one counts once it has been touched, since the tab opens on one.
    fn is_unsaved(&self) -> bool {
        self.saved.as_ref().map_or(self.history.can_step(-1), |(_, saved)| !saved.is_same(self.history.now()))
    }

    fn hindrance(&self, content: &Content) -> Option<String> {
        let fault = self.spell(&content.ruleset).map_or_else(
            |problems| Some(problems.0[0].message.clone()),
            |spell| spell.contradiction().map(String::from),
        );
        fault.map(|fault| text::capitalised(&fault) + ".")
    }

    /// With changes here it stays as it is, and saving asks first.
    fn follow(&mut self, content: &Content) {
        let is_unsaved = self.is_unsaved();
        if let Some((id, saved)) = self.saved.as_mut().filter(|_| !is_unsaved)
            && let Some(loaded) = loaded(content, id).filter(|loaded| !loaded.is_same(saved))
        {
            self.history.restate(loaded.clone());
            *saved = loaded;
        }
    }

    fn save(&mut self, save_folder: &SaveFolder) -> Result<PathBuf, NotSaved> {
        let content = save_folder.stored()?;
        let id = self.id(|id| {
            let is_loaded = content.ruleset.spell_named(id).is_some()
                || content.ruleset.creature_named(id).is_some()
                || content.drawings.contains_key(id);
            is_loaded
                || id.starts_with("call_")
                || save_folder.store.exists(&save_folder.fresh(FileKind::Spell, id))
        });
        let tried = content.with_spell(&id, self.history.now().json.clone())?;
        let (stored, json) =
            (loaded(&content, &id), |work: Option<SpellEdit>| work.map(|work| work.json).unwrap_or_default());
        let now = SpellEdit { json: json(loaded(&tried, &id)), picture: self.history.now().picture.clone() };
        let (path, text) = save_folder.amend(
            FileKind::Spell,
            &id,
            [&json(stored.clone()), &now.json, &json(loaded(shipped(), &id))],
        )?;
        let mut changes = Changes::default();
        changes.write(&path, text);
        let old = content.drawings.get(&id);
        if let Some((extension, bytes)) =
            now.picture.as_deref().map(Drawing::as_file).filter(|&new| Some(new) != old.map(Drawing::as_file))
        {
            old.and_then(|old| save_folder.file_of(old)).into_iter().for_each(|file| changes.remove(&file));
            let root = save_folder
                .mod_of(&path)
                .filter(|root| !root.is_file())
                .unwrap_or_else(|| save_folder.own_mod());
            changes.write(&root.join("sprites").join(format!("{id}.{extension}")), bytes);
        }
        let is_contested =
            self.saved.as_ref().is_some_and(|(_, saved)| stored.is_none_or(|stored| !stored.is_same(saved)));
        save_folder.commit(&changes, is_contested.then(|| self.name()).as_deref())?;
        self.history.restate(now.clone());
        self.saved = Some((id, now));
        Ok(path)
    }

    fn is_shipped(&self) -> bool {
        self.saved.as_ref().is_some_and(|(id, _)| shipped().ruleset.spell_named(id).is_some())
    }

    fn removal(&self, save_folder: &SaveFolder) -> Result<Changes, Problems> {
        let (content, mut changes) = (save_folder.stored()?, Changes::default());
        let erase = |(id, _): &(String, _)| -> Result<(), Problem> {
            save_folder.erase(FileKind::Spell, id, &mut changes)?;
            put_away(id, "", &content, save_folder, &mut changes)
        };
        self.saved.iter().try_for_each(erase)?;
        Ok(changes)
    }
}
