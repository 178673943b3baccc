//! Sprites as mods add and remove them, and whether anything wears each one.

use super::extends::LONGEST_LINEAGE;
use super::file_kind::{FileKind, id_of};
use super::files::File;
use super::json::Node;
use super::layers::Layers;
use super::places;
use super::problem::{Problem, nearest, still_used, unknown};
use super::spelling::keyword;
use crate::content::Terrain;
use crate::content::model::motion::original_sprite;
use std::collections::BTreeSet;
use std::path::Path;

/// The folder in `sprites` for pictures that nothing need wear.
pub const SPARE_SPRITES: &str = "spare";

impl Layers {
    /// Adds a mod. A new sprite in it must be worn once this mod is laid on, or a later one.
    pub(super) fn add_mod(&mut self, files: Vec<File>) {
        let is_spare = |file: &File| file.path.parent().is_some_and(|folder| id_of(folder) == SPARE_SPRITES);
        for file in files.iter().filter(|file| file.kind == FileKind::Sprite && !is_spare(file)) {
            if !file.is_json() && !self.drawings.contains_key(&file.id()) {
                self.unworn.insert(file.id(), file.name());
            }
        }
        self.has_mods = true;
        self.add(files);
        if !self.unworn.is_empty() {
            let worn = self.worn_sprites();
            self.unworn.retain(|id, _| !worn.contains(id) && !worn.contains(original_sprite(id)));
        }
    }

    /// What is left with no sprite is a lettered token. The arena and the screens have no such stand-in.
    pub(super) fn remove_sprite(&mut self, id: &str, asker: &File) -> Result<(), Problem> {
        let wrong = |message| Problem::in_file(asker.name(), message);
        if !self.drawings.contains_key(id) && !self.removed_sprites.contains_key(id) {
            let ids: Vec<&str> = self.drawings.keys().map(String::as_str).collect();
            return Err(wrong(unknown("sprite to remove", id, &ids)));
        }
        let owner = id.strip_prefix("status_").or(id.strip_prefix("item_")).unwrap_or(original_sprite(id));
        let has_owner = self.removed.contains_key(owner)
            || [&self.creatures, &self.spells, &self.statuses, &self.items, &self.terrain]
                .iter()
                .any(|of| of.contains_key(owner));
        let is_terrain = Terrain::words().any(|word| word == id);
        if crate::content::shipped_drawings().contains_key(id) && (is_terrain || !has_owner) {
            return Err(wrong(format!("the game cannot do without the sprite \"{id}\"; replace it instead")));
        }
        self.drawings.remove(id);
        self.unworn.remove(id);
        self.removed_sprites.insert(id.to_owned(), asker.name());
        Ok(())
    }

    /// Reports sprites that are named but missing, and those that are there but would never be drawn.
    pub(super) fn check_sprites(&mut self) {
        let ids: Vec<&str> = self.drawings.keys().map(String::as_str).collect();
        let named = self.creatures.values().chain(self.terrain.values()).filter_map(|it| it.get("sprite"));
        for node in named.chain(self.places.values().flat_map(places::sprites_of)) {
            let Some(written) = node.spelling().filter(|_| !self.problems.is_full()) else { continue };
            let message = match self.removed_sprites.get(&keyword(written)) {
                _ if self.drawings.contains_key(&keyword(written)) => continue,
                Some(file) => still_used("sprite", written, file),
                None => unknown("sprite", written, &ids),
            };
            self.problems.push(node.place.problem(message));
        }
        if self.unworn.is_empty() {
            return;
        }
        let mut wanted = self.worn_sprites();
        wanted.extend(crate::content::shipped_drawings().keys().cloned());
        // A file that could not be read may well be the wearer, and has been reported.
        let broken: BTreeSet<String> =
            self.problems.0.iter().map(|found| id_of(Path::new(&found.file))).collect();
        for (id, file) in self.unworn.iter().filter(|(id, _)| !broken.contains(*id)) {
            if self.problems.is_full() {
                break;
            }
            let prefixed = ["item_", "status_", "missile_", "icon_"].map(|prefix| format!("{prefix}{id}"));
            let meant = prefixed.iter().map(String::as_str).chain(id.strip_prefix("call_"));
            let meant = { meant }.find(|id| wanted.contains(*id));
            let advice = match meant.or_else(|| nearest(id, wanted.iter().map(String::as_str))) {
                _ if self.creatures.contains_key(id) => {
                    format!("the creature \"{id}\" has another \"sprite\"; set that to \"{id}\"")
                }
                Some(meant) => format!("did you mean \"{meant}\"? Rename it"),
                None => "name it after a creature or a spell".to_owned(),
            };
            let message =
                format!("nothing wears the sprite \"{id}\"; {advice}, or move it to sprites/{SPARE_SPRITES}");
            self.problems.push(Problem::in_file(file, message));
        }
    }

    /// The names that the content so far is drawn by, whether or not there are such sprites.
    fn worn_sprites(&self) -> BTreeSet<String> {
        let parent = |node: &&Node| self.creatures.get(&node.id_in("extends")?);
        let creatures = self.creatures.iter().map(|(id, node)| {
            let mut lineage = std::iter::successors(Some(node), parent).take(LONGEST_LINEAGE);
            lineage
                .find_map(|node| node.get("sprite"))
                .and_then(Node::spelling)
                .map_or_else(|| id.clone(), keyword)
        });
        creatures
            .chain(self.spells.keys().filter(|id| !self.is_call(id)).cloned())
            .chain(self.terrain.iter().map(|(id, node)| node.id_in("sprite").unwrap_or_else(|| id.clone())))
            .chain(self.places.values().flat_map(places::sprites_of).filter_map(Node::spelling).map(keyword))
            .chain(self.statuses.keys().map(|id| format!("status_{id}")))
            .chain(self.items.keys().map(|id| format!("item_{id}")))
            .collect()
    }
}
