//! What drawings are made of, and how a creature swaps one material for another.

use enumset::EnumSetType;
use schemars::JsonSchema;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, EnumSetType, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    Red,
    Ember,
    Gold,
    Bone,
    White,
    Steel,
    Skin,
    Wood,
    Leaf,
    Rot,
    Violet,
    Mirk,
    Ice,
    Pink,
    Hide,
    Pine,
    Stone,
    Azure,
    Flame,
    Sun,
    Mint,
    Pale,
    Ink,
    Team,
}

impl Material {
    pub fn named(name: &str) -> Option<Material> {
        Material::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }
}

pub(in crate::content) type Swaps = BTreeMap<Material, Material>;

/// Materials to draw as others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Swaps", into = "Swaps")]
pub struct Recolour(Vec<(Material, Material)>);

impl Recolour {
    pub fn swaps(&self) -> &[(Material, Material)] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn set(&mut self, from: Material, to: Material) {
        self.0.retain(|&(swapped, _)| swapped != from);
        self.0.extend((from != to).then_some((from, to)));
        self.0.sort();
    }
}

impl From<Swaps> for Recolour {
    fn from(swaps: Swaps) -> Recolour {
        Recolour(swaps.into_iter().collect())
    }
}

impl From<Recolour> for Swaps {
    fn from(recolour: Recolour) -> Swaps {
        recolour.0.into_iter().collect()
    }
}
