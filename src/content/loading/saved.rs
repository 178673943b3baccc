//! The content as a save carries it. It is read back as a mod is, but with nothing shipped beneath it.

use super::file_kind::FileKind;
use super::files;
use super::json::{Node, Place};
use super::layers::Layers;
use super::media::Drawing;
use super::resolve::call_id;
use super::spelling::keyword;
use crate::content::{Content, Problem, Problems, RulesVersion, Ruleset};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

/// In bytes. Pictures beyond this are left out, so that they can never keep a match from being saved.
const ROOM_FOR_SPRITES: usize = 12 << 20;

/// Sprites by their ids.
pub type Drawings = BTreeMap<String, Drawing>;

#[derive(Serialize, Deserialize)]
pub struct SavedContent {
    #[serde(default)]
    rules_version: Option<RulesVersion>,
    rules: Value,
    creatures: BTreeMap<String, Value>,
    spells: BTreeMap<String, Value>,
    #[serde(default)]
    statuses: BTreeMap<String, Value>,
    #[serde(default)]
    items: BTreeMap<String, Value>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    terrain: BTreeMap<String, Value>,
    #[serde(default)]
    places: BTreeMap<String, Value>,
    #[serde(default)]
    sprites: BTreeMap<String, Sprite>,
    /// The shipped ones that mods took away.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    removed_sprites: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sprite {
    Svg(String),
    /// In Base64.
    Png(String),
}

impl SavedContent {
    /// Of `drawings`, it keeps how they differ from the shipped ones.
    pub fn new(ruleset: &Ruleset, drawings: &Drawings) -> SavedContent {
        let (mut room, shipped) = (ROOM_FOR_SPRITES, shipped_drawings());
        let sprite = |(id, drawing): (&String, &Drawing)| {
            let sprite = match drawing {
                Drawing::Svg { text, .. } => Sprite::Svg(text.clone()),
                Drawing::Png { bytes, .. } => Sprite::Png(BASE64_STANDARD.encode(bytes)),
            };
            let (Sprite::Svg(text) | Sprite::Png(text)) = &sprite;
            room = room.checked_sub(text.len())?;
            Some((id.clone(), sprite))
        };
        SavedContent {
            rules_version: Some(ruleset.version),
            rules: ruleset.write(&ruleset.tuning),
            creatures: ruleset.creatures().map(|(_, kind)| (kind.id.clone(), ruleset.write(kind))).collect(),
            spells: ruleset.spells().map(|(_, spell)| (spell.id.clone(), ruleset.write(spell))).collect(),
            statuses: ruleset
                .statuses()
                .map(|(_, status)| (status.id.clone(), ruleset.write(status)))
                .collect(),
            items: ruleset.items().map(|(_, item)| (item.id.clone(), ruleset.write(item))).collect(),
            terrain: ruleset.terrain().map(|(_, kind)| (kind.id.clone(), ruleset.write(kind))).collect(),
            places: ruleset.places().map(|(_, place)| (place.id.clone(), ruleset.write(place))).collect(),
            sprites: drawings
                .iter()
                .filter(|&(id, own)| shipped.get(id) != Some(own))
                .filter_map(sprite)
                .collect(),
            removed_sprites: shipped.keys().filter(|&id| !drawings.contains_key(id)).cloned().collect(),
        }
    }

    /// The content, with the sprites that were saved laid over the shipped ones.
    pub fn resolve(self, file: &str) -> Result<Content, Problems> {
        let (place, version) = (Place::named(file), self.rules_version.unwrap_or(RulesVersion::FIRST));
        if !(RulesVersion::FIRST..=RulesVersion::LATEST).contains(&version) {
            let (theirs, latest) = (version.0, RulesVersion::LATEST.0);
            let message =
                format!("played by version {theirs} of the rules; this release has versions 1 to {latest}");
            return Err(Problem::in_file(file, message).into());
        }
        let nodes = |things: &BTreeMap<String, Value>| {
            things
                .iter()
                .map(|(id, thing)| {
                    (
                        keyword(id),
                        Node::from_value(
                            thing,
                            &Place::named(if file.is_empty() {
                                thing["name"].as_str().unwrap_or(id)
                            } else {
                                file
                            }),
                        ),
                    )
                })
                .collect()
        };
        let drawing = |(id, sprite)| {
            let file = format!("{file}: the sprite \"{id}\"");
            let drawing = match sprite {
                Sprite::Svg(text) => Drawing::Svg { file, text },
                Sprite::Png(text) => match BASE64_STANDARD.decode(text) {
                    Ok(bytes) => Drawing::Png { file, bytes },
                    Err(error) => return Err(Problem::in_file(file, format!("not valid Base64: {error}"))),
                },
            };
            Ok((id, drawing))
        };
        let mut drawings = Drawings::clone(&shipped_drawings());
        drawings.retain(|id, _| !self.removed_sprites.contains(id));
        drawings.append(&mut self.sprites.into_iter().map(drawing).collect::<Result<_, _>>()?);
        let mut layers = Layers {
            version: Some(version),
            creatures: nodes(&self.creatures),
            spells: nodes(&self.spells),
            statuses: nodes(&self.statuses),
            items: nodes(&self.items),
            terrain: nodes(&self.terrain),
            places: nodes(&self.places),
            rules: Some(Node::from_value(&self.rules, &place)),
            drawings,
            lacks_drawings: true,
            ..Layers::default()
        };
        // A save from before there were places is shown in the shipped ones.
        if self.places.is_empty() {
            layers.add(files::shipped().into_iter().filter(|file| file.kind == FileKind::Place).collect());
        }
        layers.resolve()
    }
}

impl Content {
    /// This content with one spell added, or put in place of the one with its id. It has no scenarios.
    pub fn with_spell(&self, id: &str, spell: Value) -> Result<Content, Problems> {
        let mut saved = SavedContent::new(&self.ruleset, &shipped_drawings());
        saved.spells.insert(id.to_owned(), spell);
        Ok(self.dress(saved.resolve("")?))
    }

    /// This content with one creature added, or put in place of the one with its id. It has no scenarios.
    pub fn with_creature(&self, id: &str, creature: Value) -> Result<Content, Problems> {
        let mut saved = SavedContent::new(&self.ruleset, &shipped_drawings());
        saved.creatures.insert(id.to_owned(), creature);
        // So that its Call is derived afresh.
        saved.spells.remove(&call_id(id));
        Ok(self.dress(saved.resolve("")?))
    }

    /// `bare` with these sprites, sounds and music.
    fn dress(&self, bare: Content) -> Content {
        let Content { drawings, sounds, music, .. } = self.clone();
        Content { drawings, sounds, music, ..bare }
    }
}

pub fn shipped_drawings() -> Arc<Drawings> {
    static SHIPPED: LazyLock<Arc<Drawings>> = LazyLock::new(|| {
        let sprites = files::shipped().into_iter().filter(|file| file.kind == FileKind::Sprite);
        Arc::new(sprites.map(|file| (file.id(), file.drawing())).collect())
    });
    SHIPPED.clone()
}
