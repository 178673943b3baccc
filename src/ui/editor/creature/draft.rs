//! A creature being edited, and how it is saved.

use super::picture::Art;
use crate::content::{
    Content, Creature, CreatureId, Drawing, Problem, Problems, Ruleset, SPARE_SPRITES, Source, changed, tidy,
};
use crate::ui::editor::history::History;
use crate::ui::editor::save_folder::{SaveFolder, free_id};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct CreatureEdit {
    pub creature: Creature,
    /// A picture that is in no mod yet, in place of its sprite.
    pub art: Option<Art>,
}

impl CreatureEdit {
    pub fn use_sprite(&mut self, id: &str) {
        self.creature.sprite = (id != self.creature.id).then(|| id.to_owned());
        (self.creature.recolour, self.art) = Default::default();
    }

    pub fn wear(&mut self, art: Art) {
        (self.creature.recolour, self.art) = (Default::default(), Some(art));
    }

    /// What it is drawn with, unless that is a lettered token.
    pub fn drawing(&self, content: &Content) -> Option<Drawing> {
        self.art.as_ref().map(Art::drawing).or_else(|| content.drawings.get(self.creature.sprite()).cloned())
    }
}

#[derive(Clone)]
pub struct CreatureDraft {
    /// What the ids in its creatures refer to.
    pub ruleset: Arc<Ruleset>,
    pub history: History<CreatureEdit>,
    /// The creature as it is loaded, unless it has never been saved.
    saved: Option<Creature>,
}

impl CreatureDraft {
    pub fn open(ruleset: &Arc<Ruleset>, id: CreatureId) -> CreatureDraft {
        let creature = ruleset[id].clone();
        let saved = Some(creature.clone());
        CreatureDraft {
            ruleset: ruleset.clone(),
            history: History::new(CreatureEdit { creature, art: None }),
            saved,
        }
    }

    /// A new creature just like this one.
    pub fn copy(&self, content: &Content) -> CreatureDraft {
        let CreatureEdit { mut creature, art } = self.history.now().clone();
        creature.sprite = Some(creature.sprite().to_owned()).filter(|id| content.drawings.contains_key(id));
        creature.name = format!("New {}", creature.name).chars().take(Creature::LONGEST_NAME).collect();
        creature.id.clear();
        CreatureDraft {
            ruleset: self.ruleset.clone(),
            history: History::new(CreatureEdit { creature, art }),
            saved: None,
        }
    }

    pub fn creature(&self) -> &Creature {
        &self.history.now().creature
    }

    pub fn is_new(&self) -> bool {
        self.saved.is_none()
    }

    pub fn is_unsaved(&self) -> bool {
        self.history.now().art.is_some() || self.saved.as_ref() != Some(self.creature())
    }

    /// Takes on content that has been reloaded. What was changed here stays changed.
    pub fn reload(&mut self, ruleset: &Arc<Ruleset>) {
        if Arc::ptr_eq(&self.ruleset, ruleset) {
            return;
        }
        let read = |json: &Value| ruleset.read::<Creature>("the creature", json);
        let translate = |mut json: Value, work: &CreatureEdit| {
            // A name is empty for a moment while it is retyped, which no file may be.
            let name = std::mem::replace(&mut json["name"], "?".into()).as_str()?.to_owned();
            Some(CreatureEdit { creature: Creature { name, ..read(&json).ok()? }, art: work.art.clone() })
        };
        let history = self.history.translated(|work| translate(self.ruleset.write(&work.creature), work));
        let (Some(mut history), Some(now)) =
            (history, translate(self.laid_over(ruleset), self.history.now()))
        else {
            return;
        };
        history.restate(now);
        (self.saved, self.history, self.ruleset) = (self.loaded(ruleset).cloned(), history, ruleset.clone());
    }

    pub fn is_loaded_in(&self, ruleset: &Ruleset) -> bool {
        let loaded = self.loaded(ruleset).map(|loaded| ruleset.write(loaded));
        loaded.is_some_and(|loaded| changed(&loaded, &self.ruleset.write(self.creature())).is_empty())
    }

    fn loaded<'a>(&self, ruleset: &'a Ruleset) -> Option<&'a Creature> {
        Some(&ruleset[ruleset.creature_named(&self.saved.as_ref()?.id)?])
    }

    /// The creature as `ruleset` has it, with the changes that were made here.
    fn laid_over(&self, ruleset: &Ruleset) -> Value {
        let now = self.ruleset.write(self.creature());
        let (Some(saved), Some(loaded)) = (&self.saved, self.loaded(ruleset)) else { return now };
        let mut json = ruleset.write(loaded);
        for key in changed(&self.ruleset.write(saved), &now).keys() {
            json[key] = now[key].clone();
        }
        json
    }

    /// `content` as it would be if the draft were saved, and the creature's place in it.
    pub fn tried_in(&self, content: &Content) -> Result<(Content, CreatureId), Problems> {
        let id = self.id(|id| content.ruleset.creature_named(id).is_some());
        let (mut json, art) = (self.laid_over(&content.ruleset), &self.history.now().art);
        if let Some(art) = art {
            json["sprite"] = art.alias().into();
        }
        let mut tried = content.with_creature(&id, json)?;
        tried.drawings.extend(art.iter().map(|art| (art.alias(), art.drawing())));
        let creature = tried.ruleset.creature_named(&id).expect("it has just been put in");
        Ok((tried, creature))
    }

    fn id(&self, is_taken: impl Fn(&str) -> bool) -> String {
        self.saved.as_ref().map_or_else(|| free_id(&self.creature().name, is_taken), |saved| saved.id.clone())
    }

    /// Writes it into the user's mod that has the last word on it, or else the editor's own. Returns the file.
    pub fn save(&mut self, content: &Content, save_folder: &SaveFolder) -> Result<PathBuf, Problems> {
        self.tried_in(content)?;
        let own = save_folder.own_mod();
        let fresh = |id: &str| own.join("monsters").join(format!("{id}.json"));
        let id = self.id(|id| {
            let is_loaded = content.ruleset.creature_named(id).is_some() || content.drawings.contains_key(id);
            is_loaded || save_folder.store.exists(&fresh(id)) || Source::of_creature(&own, id).is_some()
        });
        let sources: Vec<Source> =
            save_folder.loaded.iter().filter_map(|root| Source::of_creature(root, &id)).collect();
        let last = sources.last().filter(|source| save_folder.mod_of(&source.path).is_some());
        let source = last.cloned().or_else(|| Source::of_creature(&own, &id));
        if source.is_none() && save_folder.store.exists(&fresh(&id)) {
            return Err(Problem::in_file(fresh(&id).display(), "is in the way; mend it or move it").into());
        }
        let path = source.as_ref().map_or_else(|| fresh(&id), |source| source.path.clone());

        let mut creature = Creature { id: id.clone(), ..self.creature().clone() };
        if let Some(art) = &self.history.now().art {
            let root = save_folder.mod_of(&path).filter(|root| root.is_dir()).unwrap_or_else(|| own.clone());
            let sprite = save_art(art, &id, &root, content, save_folder)?;
            creature.sprite = (sprite != id).then_some(sprite);
        }
        let (old, new) = (self.before(&creature), self.ruleset.write(&creature));
        let text = match &source {
            Some(source) => {
                let is_alone = !source.extends && sources.iter().all(|other| other == source);
                source.edited(&old, &new, is_alone.then(|| shipped(&id)).transpose()?.as_ref())?
            }
            None => tidy(&changed(&old, &new)),
        };
        save_folder.write(&path, text.as_bytes())?;
        if let Some(old) = self.saved.as_ref().map(Creature::sprite).filter(|&old| old != creature.sprite()) {
            put_away(old, &id, content, save_folder)?;
        }

        let named = |work: &CreatureEdit| {
            Some(CreatureEdit {
                creature: Creature { id: id.clone(), ..work.creature.clone() },
                art: work.art.clone(),
            })
        };
        self.history = self.history.translated(named).expect("every state can be given an id");
        self.history.restate(CreatureEdit { creature: creature.clone(), art: None });
        self.saved = Some(creature);
        Ok(path)
    }

    /// What need not be written to make `creature`: how it was loaded, or what a file says by saying nothing.
    fn before(&self, creature: &Creature) -> Value {
        let Some(saved) = &self.saved else {
            let least = json!({"id": creature.id, "name": "?", "attack": 0, "defence": 0, "moves": 1});
            let blank =
                self.ruleset.read::<Creature>("a creature", &least).expect("that is all that one needs");
            let mut blank = self.ruleset.write(&blank);
            ["name", "attack", "defence", "moves"].into_iter().for_each(|key| blank[key] = Value::Null);
            return blank;
        };
        let mut old = self.ruleset.write(saved);
        // A difficulty that was left to be guessed would follow the numbers, and not be the one on the card.
        let is_guess =
            |kind: &Creature| Creature { difficulty: None, ..kind.clone() }.difficulty() == kind.difficulty();
        if is_guess(saved) && !is_guess(creature) && shipped(&saved.id).is_ok_and(|shipped| shipped.is_null())
        {
            old["difficulty"] = Value::Null;
        }
        old
    }
}

/// The creature as the game ships it, or null.
fn shipped(id: &str) -> Result<Value, Problems> {
    let ruleset = Content::load(&[])?.ruleset;
    Ok(ruleset.creature_named(id).map_or(Value::Null, |creature| ruleset.write(&ruleset[creature])))
}

/// Moves the picture that the creature `id` has taken off to the spare ones, if it is the user's and now unworn.
fn put_away(sprite: &str, id: &str, content: &Content, save_folder: &SaveFolder) -> Result<(), Problem> {
    let is_worn = content.ruleset.creatures().any(|(_, kind)| kind.id != id && kind.sprite() == sprite);
    let (Some(Drawing::Svg { file, .. } | Drawing::Png { file, .. }), false) =
        (content.drawings.get(sprite), is_worn)
    else {
        return Ok(());
    };
    let path = Path::new(file);
    match (save_folder.mod_of(path), path.parent(), path.file_name()) {
        (Some(_), Some(folder), Some(name)) if !folder.ends_with(SPARE_SPRITES) => {
            save_folder.write(&folder.join(SPARE_SPRITES).join(name), &save_folder.store.read(path)?)?;
            save_folder.store.remove(path)
        }
        _ => Ok(()),
    }
}

/// Returns the sprite's id. It takes the place of no picture but one that only this creature wears.
fn save_art(
    art: &Art,
    id: &str,
    root: &Path,
    content: &Content,
    save_folder: &SaveFolder,
) -> Result<String, Problem> {
    let (extension, bytes) = match art.drawing() {
        Drawing::Svg { text, .. } => ("svg", text.into_bytes()),
        Drawing::Png { bytes, .. } => ("png", bytes),
    };
    let path = |sprite: &str, extension: &str| root.join("sprites").join(format!("{sprite}.{extension}"));
    let sprite = free_id(id, |sprite| {
        let wearers: Vec<&str> = content
            .ruleset
            .creatures()
            .filter(|(_, kind)| kind.sprite() == sprite)
            .map(|(_, kind)| kind.id.as_str())
            .collect();
        let exists = |extension| save_folder.store.exists(&path(sprite, extension));
        let is_free = !content.drawings.contains_key(sprite) && !exists("svg") && !exists("png");
        wearers.iter().any(|&wearer| wearer != id) || !(is_free || (exists(extension) && wearers == [id]))
    });
    save_folder.write(&path(&sprite, extension), &bytes)?;
    Ok(sprite)
}
