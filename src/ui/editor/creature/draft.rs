//! A creature being edited, and how it is saved.

use super::picture::Art;
use crate::content::{
    Ability, Changes, Content, Creature, CreatureId, Drawing, FileKind, Problem, Problems, Ruleset,
    SPARE_SPRITES, changed,
};
use crate::text;
use crate::ui::editor::history::History;
use crate::ui::editor::history::Steps;
use crate::ui::editor::save_folder::NotSaved;
use crate::ui::editor::save_folder::{SaveFolder, free_id};
use crate::ui::editor::work::{Work, shipped};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct CreatureEdit {
    pub creature: Creature,
    /// A picture that is in no mod yet, in place of its sprite.
    pub art: Option<Art>,
    /// Its abilities as the form has them, while that is not how they would be written.
    pub unread: Option<Value>,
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
    /// The picture that it had then.
    picture: Option<Drawing>,
    /// Whether either has changed in the files while there were changes here.
    is_contested: bool,
}

impl CreatureDraft {
    pub fn open(content: &Content, id: CreatureId) -> CreatureDraft {
        let creature = content.ruleset[id].clone();
        let (saved, picture) = (Some(creature.clone()), content.drawings.get(creature.sprite()).cloned());
        let history = History::new(CreatureEdit { creature, art: None, unread: None });
        CreatureDraft { ruleset: content.ruleset.clone(), history, saved, picture, is_contested: false }
    }

    /// A new creature just like this one.
    pub fn copy(&self, content: &Content) -> CreatureDraft {
        let mut work = self.history.now().clone();
        let creature = &mut work.creature;
        creature.sprite = Some(creature.sprite().to_owned()).filter(|id| content.drawings.contains_key(id));
        creature.name = format!("New {}", creature.name).chars().take(Creature::LONGEST_NAME).collect();
        creature.id.clear();
        CreatureDraft {
            ruleset: self.ruleset.clone(),
            history: History::new(work),
            saved: None,
            picture: None,
            is_contested: false,
        }
    }

    pub fn creature(&self) -> &Creature {
        &self.history.now().creature
    }

    /// Makes `content` what its ids refer to and its changes are measured against, with `now` on the screen.
    fn rebase(&mut self, content: &Content, now: Value) -> Result<(), Problems> {
        let ruleset = &content.ruleset;
        let translate = |mut json: Value, work: &CreatureEdit| {
            // A name is empty for a moment while it is retyped, which no file may be.
            let name =
                std::mem::replace(&mut json["name"], "?".into()).as_str().unwrap_or_default().to_owned();
            let creature = Creature { name, ..ruleset.read("the creature", &json)? };
            Ok::<_, Problems>(CreatureEdit { creature, ..work.clone() })
        };
        let now = translate(now, self.history.now())?;
        let loaded = self.loaded(ruleset).cloned();
        let picture = loaded.as_ref().and_then(|loaded| content.drawings.get(loaded.sprite())).cloned();
        let is_same = self.saved.as_ref().map(|saved| self.ruleset.write(saved))
            == loaded.as_ref().map(|loaded| ruleset.write(loaded))
            && picture.as_ref().map(Drawing::as_file) == self.picture.as_ref().map(Drawing::as_file);
        self.is_contested = self.is_unsaved() && (self.is_contested || !is_same);
        let history =
            self.history.translated(|work| translate(self.ruleset.write(&work.creature), work).ok());
        self.history = history.unwrap_or_else(|| History::new(now.clone()));
        self.history.restate(now);
        (self.saved, self.picture, self.ruleset) = (loaded, picture, ruleset.clone());
        Ok(())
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

    /// Writes what is on the screen into the user's mod that has the last word on it, or else the editor's own.
    fn write(&mut self, save_folder: &SaveFolder) -> Result<PathBuf, NotSaved> {
        let content = save_folder.stored()?;
        self.rebase(&content, self.ruleset.write(self.creature()))?;
        self.tried_in(&content)?;
        let id = self.id(|id| {
            let is_loaded = content.ruleset.creature_named(id).is_some() || content.drawings.contains_key(id);
            is_loaded
                || save_folder.store.exists(&save_folder.fresh(FileKind::Creature, id))
                || !save_folder.sources(FileKind::Creature, id).is_empty()
        });
        let (mut creature, mut changes) =
            (Creature { id: id.clone(), ..self.creature().clone() }, Changes::default());
        let amended = |creature: &Creature| {
            save_folder.amend(
                FileKind::Creature,
                &id,
                [&self.before(creature), &self.ruleset.write(creature), &as_shipped(&id)],
            )
        };
        let drawing = self.history.now().art.as_ref().map(Art::drawing);
        if let Some(drawing) = &drawing {
            let root = save_folder
                .mod_of(&amended(&creature)?.0)
                .filter(|root| !root.is_file())
                .unwrap_or_else(|| save_folder.own_mod());
            let sprite = save_art(drawing, &id, &root, &content, save_folder, &mut changes);
            creature.sprite = (sprite != id).then_some(sprite);
        }
        let (path, text) = amended(&creature)?;
        changes.write(&path, text);
        if let Some(old) = self.saved.as_ref().map(Creature::sprite).filter(|&old| old != creature.sprite()) {
            put_away(old, &id, &content, save_folder, &mut changes)?;
        }
        save_folder.commit(&changes, self.is_contested.then_some(&creature.name))?;

        // A step that wore the picture which has just been replaced keeps it, so that undoing brings it back.
        let replaced = drawing
            .as_ref()
            .and(content.drawings.get(creature.sprite()))
            .map(|old| Art::Imported(old.clone().into()));
        let named = |work: &CreatureEdit| {
            let old = Creature { id: id.clone(), ..work.creature.clone() };
            let art = work.art.clone().or(replaced.clone().filter(|_| old.sprite() == creature.sprite()));
            Some(CreatureEdit { creature: old, art, unread: work.unread.clone() })
        };
        self.history = self.history.translated(named).expect("every state can be given an id");
        self.history.restate(CreatureEdit { creature: creature.clone(), art: None, unread: None });
        self.picture = drawing.or_else(|| content.drawings.get(creature.sprite()).cloned());
        (self.saved, self.is_contested) = (Some(creature), false);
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
        if is_guess(saved) && !is_guess(creature) && as_shipped(&saved.id).is_null() {
            old["difficulty"] = Value::Null;
        }
        old
    }
}

impl Work for CreatureDraft {
    fn steps(&mut self) -> &mut dyn Steps {
        &mut self.history
    }

    fn name(&self) -> String {
        self.creature().name.clone()
    }

    fn is_new(&self) -> bool {
        self.saved.is_none()
    }

    fn is_unsaved(&self) -> bool {
        let CreatureEdit { creature, art, unread } = self.history.now();
        art.is_some() || unread.is_some() || self.saved.as_ref() != Some(creature)
    }

    fn hindrance(&self, _: &Content) -> Option<String> {
        let CreatureEdit { creature, unread, .. } = self.history.now();
        let unreadable =
            unread.as_ref().and_then(|json| self.ruleset.read::<Vec<Ability>>("the abilities", json).err());
        let senseless = creature.abilities.iter().find_map(|ability| ability.contradiction(false));
        let fault = unreadable.map(|problems| problems.0[0].message.clone()).or(senseless.map(String::from));
        creature
            .name
            .trim()
            .is_empty()
            .then(|| "It needs a name.".to_owned())
            .or(fault.map(|fault| text::capitalised(&fault) + "."))
    }

    fn follow(&mut self, content: &Content) {
        // If it names something that has gone, it stays as it is, and saving says what.
        if !Arc::ptr_eq(&self.ruleset, &content.ruleset) {
            self.rebase(content, self.laid_over(&content.ruleset)).ok();
        }
    }

    fn save(&mut self, save_folder: &SaveFolder) -> Result<PathBuf, NotSaved> {
        let mut saved = self.clone();
        saved.write(save_folder).inspect(|_| *self = saved)
    }

    fn is_shipped(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| !as_shipped(&saved.id).is_null())
    }

    /// Its picture is kept among the spare ones.
    fn removal(&self, save_folder: &SaveFolder) -> Result<Changes, Problems> {
        let (content, mut changes) = (save_folder.stored()?, Changes::default());
        let Some(stored) = self.loaded(&content.ruleset) else { return Ok(changes) };
        save_folder.erase(FileKind::Spell, &format!("call_{}", stored.id), &mut changes)?;
        save_folder.erase(FileKind::Creature, &stored.id, &mut changes)?;
        put_away(stored.sprite(), &stored.id, &content, save_folder, &mut changes)?;
        Ok(changes)
    }
}

/// The creature as the game ships it, or null.
fn as_shipped(id: &str) -> Value {
    let ruleset = &shipped().ruleset;
    ruleset.creature_named(id).map_or(Value::Null, |creature| ruleset.write(&ruleset[creature]))
}

/// Moves the picture that `id` has taken off to the spare ones, if it is the user's and no other creature wears it.
pub fn put_away(
    sprite: &str,
    id: &str,
    content: &Content,
    save_folder: &SaveFolder,
    changes: &mut Changes,
) -> Result<(), Problem> {
    let is_worn = content.ruleset.creatures().any(|(_, kind)| kind.id != id && kind.sprite() == sprite);
    let file =
        content.drawings.get(sprite).and_then(|drawing| save_folder.file_of(drawing)).filter(|_| !is_worn);
    let Some((file, folder)) = file.as_ref().and_then(|file| Some((file, file.parent()?))) else {
        return Ok(());
    };
    // Under its own name it would still take the place of a shipped one.
    let is_in_the_way = shipped().drawings.contains_key(sprite);
    if is_in_the_way || !folder.ends_with(SPARE_SPRITES) {
        let name = if is_in_the_way {
            free_id(sprite, |id| content.drawings.contains_key(id))
        } else {
            sprite.to_owned()
        };
        let spare = if folder.ends_with(SPARE_SPRITES) { folder.into() } else { folder.join(SPARE_SPRITES) };
        changes.write(
            &spare.join(format!("{name}.{}", file.extension().unwrap_or_default().display())),
            save_folder.store.read(file)?,
        );
        changes.remove(file);
    }
    Ok(())
}

/// Returns the sprite's id. It takes the place of no picture but one that only this creature wears.
fn save_art(
    drawing: &Drawing,
    id: &str,
    root: &Path,
    content: &Content,
    save_folder: &SaveFolder,
    changes: &mut Changes,
) -> String {
    let (extension, bytes) = drawing.as_file();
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
    changes.write(&path(&sprite, extension), bytes);
    sprite
}
