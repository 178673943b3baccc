//! JSON as people write it, turned into a validated [`Ruleset`].
//!
//! A file becomes a [`json::Node`] that remembers where each value stood. Patches are merged as nodes, then
//! [`fit`] holds the result against the schema of the Rust type. So the types are the only statement of the
//! format, and every mistake has a line and a column.

mod amend;
mod creature;
mod files;
mod fit;
mod gauntlet;
mod gauntlet_files;
mod item;
mod json;
mod kind;
mod layers;
mod lesson;
mod lineage;
mod load;
mod maps;
mod material;
mod media;
mod options;
mod problem;
mod removal;
mod resolve;
mod ruleset;
mod saved;
mod scenario;
mod schemas;
mod sense;
mod spell;
mod spelling;
mod sprites;
mod status;
mod styles;
mod terms;
mod tuning;

#[cfg(test)]
mod tests;

pub use amend::{Source, changed, tidy};
pub use creature::{Brood, Creature, Damage, Missile, MissileKind, Stats, Trait};
pub use files::{entries, read as read_file};
pub use fit::read_json;
pub use gauntlet::{Arena, Enemy, Gauntlet, Shape};
pub use item::{Gear, Item, Lying};
pub use kind::is_dropping;
pub use lesson::{Goal, Step};
pub use load::Content;
pub use material::{Material, Recolour};
pub use media::{Drawing, Medium, Recording, Recordings};
pub use options::Options;
pub use problem::{Problem, Problems, cut_to, nearest, unknown};
pub use ruleset::{CreatureId, ItemId, RulesVersion, Ruleset, SpellId, StatusId};
pub use saved::{Drawings, SavedContent, shipped_drawings};
pub use scenario::{Colour, Fading, FeatureEntry, PieceEntry, Player, Scenario, SideEntry, Wear};
pub use schemas::schemas;
pub use spell::{Area, Effect, Filter, Gains, Spell, Target, TargetKind, Terrain};
pub use spelling::{decode, keyword};
pub use sprites::SPARE_SPRITES;
pub use status::{Boost, Condition, Mark, Origin, Status, Wards};
pub use styles::{BodyEntry, Combat, DuelTuning, Half, Shot, WoundsTuning};
pub use terms::{Component, ComponentKind, Messages, Save, Saving, Usage};
pub use tuning::{ArenaSize, OrbTuning, Tuning};

/// For the fields that are left out when a thing is written down.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
