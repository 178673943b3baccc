//! What can be on a square.

use crate::content::{OrbWear, Terrain, TerrainId};
use crate::rules::{Obstacle, SideId, Who};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Ground {
    #[default]
    Floor,
    Grass,
    Fire {
        rounds: u8,
    },
    Wall,
    Door,
    Chasm,
    /// Not yet sprung.
    Trap,
    Web,
    /// Where a ring has fallen away.
    Void,
}

impl Ground {
    pub fn is_fire(self) -> bool {
        matches!(self, Ground::Fire { .. })
    }

    /// Whether there is anything to stand on.
    pub fn is_open(self) -> bool {
        !matches!(self, Ground::Wall | Ground::Chasm | Ground::Void)
    }

    pub fn burns(self) -> bool {
        matches!(self, Ground::Grass | Ground::Web)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Feature {
    Tree {
        side: SideId,
    },
    Mirkwood {
        asleep_until: Option<SideId>,
    },
    Orb {
        side: SideId,
        #[serde(flatten)]
        wear: OrbWear,
    },
    Crystal,
    #[serde(rename = "terrain")]
    Patch(Patch),
}

/// A square of terrain that a file describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub terrain: TerrainId,
    pub side: Option<SideId>,
}

impl Feature {
    pub(in crate::rules) fn obstacle(self) -> Obstacle {
        match self {
            Feature::Tree { .. } => Obstacle::Tree,
            Feature::Mirkwood { .. } => Obstacle::Mirkwood,
            Feature::Orb { .. } => Obstacle::Orb,
            Feature::Crystal => Obstacle::Crystal,
            Feature::Patch(patch) => Obstacle::Patch(patch.terrain),
        }
    }
}

/// What is left of a real, living creature.
pub type Shade = Who;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub ground: Ground,
    pub feature: Option<Feature>,
    pub shade: Option<Shade>,
    /// An index into the board's pieces.
    pub(in crate::rules) occupant: Option<u16>,
}

impl Tile {
    #[inline]
    pub fn is_occupied(&self) -> bool {
        self.occupant.is_some()
    }

    /// The wear of the orb that is here, if one is.
    pub fn orb(&self) -> Option<OrbWear> {
        if let Some(Feature::Orb { wear, .. }) = self.feature { Some(wear) } else { None }
    }

    #[inline]
    pub fn patch(&self) -> Option<Patch> {
        if let Some(Feature::Patch(patch)) = self.feature { Some(patch) } else { None }
    }

    pub fn has(&self, terrain: Terrain) -> bool {
        match terrain {
            Terrain::Grass => self.ground == Ground::Grass,
            Terrain::Fire => self.ground.is_fire(),
            Terrain::Wall => self.ground == Ground::Wall,
            Terrain::Tree => matches!(self.feature, Some(Feature::Tree { .. })),
            Terrain::Mirkwood => matches!(self.feature, Some(Feature::Mirkwood { .. })),
            Terrain::Orb => matches!(self.feature, Some(Feature::Orb { .. })),
            Terrain::Shade => self.shade.is_some(),
            Terrain::Door => self.ground == Ground::Door,
            Terrain::Chasm => self.ground == Ground::Chasm,
            Terrain::Trap => self.ground == Ground::Trap,
            Terrain::Web => self.ground == Ground::Web,
            Terrain::Crystal => self.feature == Some(Feature::Crystal),
            Terrain::Described(id) => self.patch().is_some_and(|patch| patch.terrain == id),
        }
    }

    /// The tile with `terrain`, which must be there, taken away.
    pub(in crate::rules) fn without(self, terrain: Terrain) -> Tile {
        match terrain {
            Terrain::Shade => Tile { shade: None, ..self },
            Terrain::Tree | Terrain::Mirkwood | Terrain::Orb | Terrain::Crystal | Terrain::Described(_) => {
                Tile { feature: None, ..self }
            }
            _ => Tile { ground: Ground::Floor, ..self },
        }
    }

    /// Floor or grass with nothing on it.
    #[inline]
    pub fn is_free_ground(&self) -> bool {
        self.is_plain() && !self.is_occupied()
    }

    /// Floor or grass with at most a piece on it.
    #[inline]
    pub(in crate::rules) fn is_plain(&self) -> bool {
        matches!(self.ground, Ground::Floor | Ground::Grass) && self.feature.is_none() && self.shade.is_none()
    }

    pub fn is_shut_door(&self) -> bool {
        self.ground == Ground::Door && !self.is_occupied() && self.shade.is_none()
    }
}
