//! JSON as people write it, turned into a validated [`Ruleset`].
//!
//! A file becomes a [`loading::json::Node`] that remembers where each value stood. Patches are merged as nodes, then
//! [`loading::schema_check`] holds the result against the schema of the Rust type. So the types are the only statement of the
//! format, and every mistake has a line and a column.

mod loading;
mod model;

#[cfg(test)]
mod tests;

pub use loading::edit_in_place::{Source, changed, tidy};
pub use loading::file_kind::{FileKind, id_of as file_id, is_junk_file};
pub use loading::files::{Changes, entries, is_shipped, mod_exists, read as read_file, whole_mod};
pub use loading::load::Content;
pub use loading::media::{Drawing, Medium, Recording, Recordings};
pub use loading::pack::{is_pack, pack, unpack};
pub use loading::playable::Judge;
pub use loading::problem::{Problem, Problems, cut_to, nearest, unknown};
pub use loading::saved::{Drawings, SavedContent, shipped_drawings};
pub use loading::schema_check::{read_json, schema_of, words as schema_words};
pub use loading::schemas::schemas;
pub use loading::spelling::{decode, keyword};
pub use loading::sprites::SPARE_SPRITES;
pub use loading::survey::Survey;
pub use model::ability::{Ability, AbilityId, Bearer, Trigger};
pub use model::campaign::{Act, Allowed, Answer, Campaign, Difficulty, DriftRange, Mission, Speech};
pub use model::creature::{Brood, Creature, Damage, Missile, MissileKind, Stats, Trait};
pub use model::gauntlet::*;
pub use model::item::{FloorItem, Gear, Item};
pub use model::lesson::{Goal, LessonStep};
pub use model::manifest::Manifest;
pub use model::map_cell::{MapCell, MapRow, map_cells};
pub use model::material::{Material, Recolour};
pub use model::motion::{MOST_FACES, Motion, face_sprite};
pub use model::options::Options;
pub use model::place::{Landmark, Place, Rifts};
pub use model::position::{Colour, Fading, FeatureEntry, OrbWear, PieceEntry, Player, Position, SideEntry};
pub use model::rgb::Rgb;
pub use model::rival::{Rival, RivalLines};
pub use model::ruleset::{CreatureId, ItemId, PlaceId, RulesVersion, Ruleset, SpellId, StatusId, TerrainId};
pub use model::scenario::{MatchSettings, Scenario};
pub use model::scenery::{
    ChasmPattern, FloorPattern, GrassPattern, LightPattern, Outskirts, Prop, Surface, Tiles, WallPattern,
    WeatherPattern,
};
pub use model::spell::{Area, Destination, Effect, Filter, Spell, StatChanges, Target, TargetKind};
pub use model::spell_terms::{Component, ComponentKind, Messages, OnSave, SavingThrow, Usage};
pub use model::status::{Boost, Condition, Mark, Origin, Status, Wards};
pub use model::story::{Objective, Occasion, ScriptEntry, ScriptStep, Story, Task, Verdict};
pub use model::styles::{BodyEntry, Combat, DuelTuning, Half, Shot, WoundsTuning};
pub use model::terrain::{Blocked, Guests, Spread, Terrain, TerrainKind};
pub use model::tuning::{ArenaSize, Tuning};

/// For the fields that are left out when a thing is written down.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
