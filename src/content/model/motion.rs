//! What a creature can be seen to do, and the names of the sprites that show it.

use enumset::{EnumSet, EnumSetType};
use serde::Deserialize;

#[derive(Debug, EnumSetType, Hash, PartialOrd, Ord, Deserialize)]
#[enumset(no_ops)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Idle,
    Walk,
    Fly,
    Strike,
    Shoot,
    Cast,
    Fall,
}

impl Motion {
    /// This, and then each that may be shown in its place.
    pub fn or_nearest(self) -> impl Iterator<Item = Motion> {
        std::iter::successors(Some(self), |motion| match motion {
            Motion::Fly => Some(Motion::Walk),
            Motion::Cast => Some(Motion::Shoot),
            Motion::Shoot => Some(Motion::Strike),
            Motion::Walk | Motion::Strike | Motion::Fall => Some(Motion::Idle),
            Motion::Idle => None,
        })
    }

    pub fn loops(self) -> bool {
        matches!(self, Motion::Idle | Motion::Walk | Motion::Fly)
    }

    /// The id of the sheet with this motion's frames for `sprite`.
    pub fn sheet(self, sprite: &str) -> String {
        format!("{sprite}_{self:?}").to_lowercase()
    }
}

/// A sprite's own drawing is face 1.
pub const MOST_FACES: u8 = 9;

pub fn face_sprite(sprite: &str, face: u8) -> String {
    format!("{sprite}_face_{face}")
}

/// The sprite that `id` is a face or a sheet of, or else `id` itself.
pub fn original_sprite(id: &str) -> &str {
    let id =
        EnumSet::<Motion>::all().iter().find_map(|motion| id.strip_suffix(&motion.sheet(""))).unwrap_or(id);
    (2..=MOST_FACES).find_map(|face| id.strip_suffix(&face_sprite("", face))).unwrap_or(id)
}
