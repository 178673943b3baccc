//! All the creatures, spells and numbers of a match, and the small ids that stand for them.

use crate::content::loading::json::{self, Node};
use crate::content::loading::problem::{Problems, still_used, unknown};
use crate::content::loading::schema_check::SchemaReader;
use crate::content::loading::spelling::keyword;
use crate::content::{Creature, Item, Place, Spell, Status, Terrain, TerrainKind, Tuning};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::Arc;

thread_local! {
    /// Those of the ruleset that is writing something down just now.
    static WRITING: RefCell<Option<Arc<Names>>> = const { RefCell::new(None) };
}

/// An id is an index in play and a name in JSON, so that any type that holds ids can simply derive its JSON form.
/// Within [`Ruleset::write`] it is written as its name. Otherwise serde sees it as `{"$spell": 3}`, which is what
/// [`Names::refer`] makes of a name.
macro_rules! id {
    ($Id:ident, $kind:literal, $marker:literal, $Thing:ty, $list:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
        pub struct $Id {
            #[serde(rename = $marker)]
            index: u16,
        }

        impl Serialize for $Id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                WRITING.with_borrow(|names| match names {
                    Some(names) => serializer.serialize_str(&names.$list[usize::from(self.index)]),
                    None => serializer.collect_map([($marker, self.index)]),
                })
            }
        }

        impl JsonSchema for $Id {
            fn schema_name() -> Cow<'static, str> {
                $kind.into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": "string", "format": $kind})
            }
        }

        impl Index<$Id> for Ruleset {
            type Output = $Thing;

            fn index(&self, id: $Id) -> &$Thing {
                &self.$list[usize::from(id.index)]
            }
        }

        impl Ruleset {
            /// All of them, in the order of their ids.
            pub fn $list(&self) -> impl Iterator<Item = ($Id, &$Thing)> {
                (0..).map(|index| $Id { index }).zip(&self.$list)
            }
        }
    };
}

id!(CreatureId, "creature", "$creature", Creature, creatures);
id!(SpellId, "spell", "$spell", Spell, spells);
id!(StatusId, "status", "$status", Status, statuses);
id!(ItemId, "item", "$item", Item, items);
id!(TerrainId, "terrain", "$terrain", TerrainKind, terrain);
id!(PlaceId, "place", "$place", Place, places);

/// Every id, sorted, so that an index does not depend on the order in which files were read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    pub creatures: Vec<String>,
    pub spells: Vec<String>,
    pub statuses: Vec<String>,
    pub items: Vec<String>,
    pub terrain: Vec<String>,
    pub places: Vec<String>,
    /// While mods are being loaded, the file that removed each id.
    pub removed: BTreeMap<String, String>,
}

impl Names {
    fn of(&self, kind: &str) -> Option<&[String]> {
        match kind {
            "creature" => Some(&self.creatures),
            "spell" => Some(&self.spells),
            "status" => Some(&self.statuses),
            "item" => Some(&self.items),
            "terrain" => Some(&self.terrain),
            "place" => Some(&self.places),
            _ => None,
        }
    }

    /// What serde should see for the id `written`, or `None` if `kind` is not a kind of id.
    pub fn refer(&self, kind: &str, written: &str) -> Option<Result<Value, String>> {
        if kind == "any terrain" {
            let word = keyword(written);
            return match Terrain::words().chain(self.terrain.iter().cloned()).collect::<Vec<_>>() {
                _ if Terrain::words().any(|known| known == word) => Some(Ok(word.into())),
                all if all.contains(&word) || self.removed.contains_key(&word) => {
                    self.refer("terrain", written)
                }
                all => Some(Err(unknown("terrain", written, &all))),
            };
        }
        let ids = self.of(kind)?;
        let word = keyword(written);
        let uncalled = word
            .strip_prefix("call_")
            .filter(|id| kind == "spell" && self.creatures.iter().any(|known| known == id));
        Some(match ids.binary_search(&keyword(written)) {
            Ok(index) => Ok(json!({ format!("${kind}"): index })),
            Err(_) => Err(match self.removed.get(&keyword(written)) {
                Some(file) => still_used(kind, written, file),
                None => match uncalled {
                    Some(id) => format!(
                        "the spell \"{written}\" is still used here, but the creature \"{id}\" cannot be called"
                    ),
                    None => unknown(kind, written, ids),
                },
            }),
        })
    }
}

/// Which edition of the rules' code a match is played by. To correct a rule, add a version and make the correction
/// depend on it: a save names its own, so it still plays and replays as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RulesVersion(pub u32);

impl RulesVersion {
    /// That of a save which names none.
    pub const FIRST: RulesVersion = RulesVersion(1);
    /// The hash of a turn is taken of the whole position.
    pub const LATEST: RulesVersion = RulesVersion(2);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ruleset {
    pub version: RulesVersion,
    pub tuning: Tuning,
    pub(in crate::content) names: Arc<Names>,
    pub(in crate::content) creatures: Vec<Creature>,
    pub(in crate::content) spells: Vec<Spell>,
    pub(in crate::content) statuses: Vec<Status>,
    pub(in crate::content) items: Vec<Item>,
    pub(in crate::content) terrain: Vec<TerrainKind>,
    /// There is at least one.
    pub(in crate::content) places: Vec<Place>,
}

impl Ruleset {
    pub fn creature_named(&self, id: &str) -> Option<CreatureId> {
        self.names.creatures.binary_search(&keyword(id)).ok().map(|index| CreatureId { index: index as u16 })
    }

    pub fn spell_named(&self, id: &str) -> Option<SpellId> {
        self.names.spells.binary_search(&keyword(id)).ok().map(|index| SpellId { index: index as u16 })
    }

    /// The ids of the spell sets that a match can be played with.
    pub fn spell_sets(&self) -> BTreeSet<&str> {
        self.spells.iter().filter_map(|spell| spell.set.as_deref()).collect()
    }

    /// The id of the spell set called `id`, or why there is none.
    pub fn set_named(&self, id: &str) -> Result<&str, String> {
        let sets = self.spell_sets();
        sets.get(keyword(id).as_str())
            .copied()
            .ok_or_else(|| unknown("spell set", id, &Vec::from_iter(&sets)))
    }

    /// The place called `id`, or why there is none.
    pub fn place_named(&self, id: &str) -> Result<PlaceId, String> {
        let found = self.names.places.binary_search(&keyword(id));
        found
            .map(|index| PlaceId { index: index as u16 })
            .map_err(|_| unknown("place", id, &self.names.places))
    }

    /// In the order that they are offered in.
    pub fn listed_places(&self) -> Vec<PlaceId> {
        let mut listed: Vec<PlaceId> = self.places().map(|(id, _)| id).collect();
        listed.sort_by_cached_key(|&id| i64::from(self[id].rank()));
        listed
    }

    /// The place that is `named`, or else the first that is listed.
    pub fn place(&self, named: Option<PlaceId>) -> &Place {
        let first = || self.places.iter().min_by_key(|place| place.rank());
        named.map(|id| &self[id]).or_else(first).expect("a ruleset has a place")
    }

    /// Every kind, built in or not.
    pub fn all_terrain(&self) -> impl Iterator<Item = Terrain> {
        Terrain::BUILT_IN.into_iter().chain(self.terrain().map(|(id, _)| Terrain::Described(id)))
    }

    /// The terrain that `letter` stands for in a map, besides the kinds that are built in.
    pub fn terrain_lettered(&self, letter: char) -> Option<TerrainId> {
        self.terrain().find(|(_, kind)| kind.letter == Some(letter)).map(|(id, _)| id)
    }

    /// The kinds of wizard that a seat can play, the plain one first.
    pub fn wizard_kinds(&self) -> impl Iterator<Item = CreatureId> {
        let others = self.creatures().filter(|&(id, kind)| kind.wizard && id != self.tuning.wizard);
        std::iter::once(self.tuning.wizard).chain(others.map(|(id, _)| id))
    }

    /// The kind of wizard called `id`, or why there is none.
    pub fn wizard_named(&self, id: &str) -> Result<CreatureId, String> {
        self.creature_named(id).filter(|&kind| self[kind].wizard).ok_or_else(|| {
            let ids: Vec<&str> = self.wizard_kinds().map(|kind| self[kind].id.as_str()).collect();
            unknown("kind of wizard", id, &ids)
        })
    }

    /// A new item of this kind.
    pub fn gear(&self, item: ItemId) -> crate::content::Gear {
        crate::content::Gear { item, level: 0, charges: self[item].charges, turns: None }
    }

    /// `thing` as JSON, with its ids as names.
    pub fn write(&self, thing: &impl Serialize) -> Value {
        self.naming(|| serde_json::to_value(thing))
    }

    /// The text of [`Ruleset::write`], which is much quicker made this way.
    pub fn write_text(&self, thing: &impl Serialize) -> String {
        self.naming(|| serde_json::to_string(thing))
    }

    fn naming<T>(&self, write: impl FnOnce() -> serde_json::Result<T>) -> T {
        let outer = WRITING.replace(Some(self.names.clone()));
        let written = write();
        WRITING.set(outer);
        written.expect("the game's types have only text for keys")
    }

    /// Reads JSON that names its ids. Messages call it `what`.
    pub fn read<T: JsonSchema + DeserializeOwned>(&self, what: &str, value: &Value) -> Result<T, Problems> {
        SchemaReader::new().read(&Node::from_value(value, &json::Place::named("")), what, &self.names)
    }
}
