//! The sides of a match.

use crate::content::SideEntry;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A side's place in the turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct SideId(#[schemars(range(max = 3))] pub(in crate::rules) u8);

impl SideId {
    pub const MOST: usize = 4;
    pub const FIRST: SideId = SideId(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(u8);

impl Sides {
    pub const NONE: Sides = Sides(0);
    pub const ALL: Sides = Sides((1 << SideId::MOST) - 1);

    pub fn contains(self, side: SideId) -> bool {
        self.0 >> side.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = SideId> {
        (0..SideId::MOST as u8).map(SideId).filter(move |&side| self.contains(side))
    }
}

impl From<SideId> for Sides {
    fn from(side: SideId) -> Sides {
        Sides(1 << side.0)
    }
}

impl FromIterator<SideId> for Sides {
    fn from_iter<I: IntoIterator<Item = SideId>>(sides: I) -> Sides {
        Sides(sides.into_iter().fold(0, |bits, side| bits | 1 << side.0))
    }
}

impl<'de> Deserialize<'de> for Sides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Sides, D::Error> {
        let sides = Vec::<SideId>::deserialize(deserializer)?;
        Ok(Sides::ALL.iter().filter(|side| sides.contains(side)).collect())
    }
}

impl Serialize for Sides {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    pub team: Option<u8>,
    pub alignment: i8,
    /// Whether it has no wizard, and fights to its last piece.
    pub horde: bool,
    /// How many more spent spells its wizard can get back by resting in an orb.
    pub restores: u8,
    /// The points that are added to the chance of its spells, until one that has a difficulty works.
    pub reserve: u8,
    /// Whether it has lost.
    pub out: bool,
}

impl Side {
    pub const MOST_ALIGNMENT: i8 = 10;

    pub(in crate::rules) fn of(
        &SideEntry { team, alignment, horde, restores, reserve, out, .. }: &SideEntry,
    ) -> Side {
        Side { team, alignment, horde, restores, reserve, out }
    }

    pub(in crate::rules) fn is_allied_with(self, other: Side) -> bool {
        self.team.is_some() && self.team == other.team
    }
}
