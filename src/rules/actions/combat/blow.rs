//! What a blow is before it lands: who strikes it, how, and how hard.

use super::Body;
use crate::content::{Condition, Damage, Half, ItemId, Missile, MissileKind, StatusId, TerrainId, Trait};
use crate::rules::{Cause, Piece, Square, Who};
use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    Hand,
    /// Hand to hand, from the air.
    Dive,
    Spell,
    Fire,
    Mirkwood,
    Status(StatusId),
    Backlash,
    Trap,
    Blast,
    Terrain(TerrainId),
    #[serde(untagged)]
    Missile(MissileKind),
}

impl Delivery {
    /// A status or terrain goes in a field of its own, so that `delivery` is always one word.
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        if let Delivery::Status(status) = self {
            fields.serialize_entry("delivery", "status")?;
            fields.serialize_entry("status", status)?;
        } else if let Delivery::Terrain(terrain) = self {
            fields.serialize_entry("delivery", "terrain")?;
            fields.serialize_entry("terrain", terrain)?;
        } else {
            fields.serialize_entry("delivery", self)?;
        }
        fields.end()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Delivery, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Fields {
            Status { status: StatusId },
            Terrain { terrain: TerrainId },
            Other { delivery: Delivery },
        }
        Ok(match Fields::deserialize(deserializer)? {
            Fields::Status { status } => Delivery::Status(status),
            Fields::Terrain { terrain } => Delivery::Terrain(terrain),
            Fields::Other { delivery } => delivery,
        })
    }

    pub(super) fn burns(self) -> bool {
        matches!(self, Delivery::Missile(kind) if kind.burns())
    }

    pub(super) fn is_stopped_by_trees(self) -> bool {
        !matches!(
            self,
            Delivery::Spell
                | Delivery::Fire
                | Delivery::Status(_)
                | Delivery::Backlash
                | Delivery::Trap
                | Delivery::Terrain(_)
        )
    }

    /// Whether it comes from outside a rider, so that the mount takes it.
    pub(super) fn finds_a_mount(self) -> bool {
        !matches!(self, Delivery::Status(_) | Delivery::Backlash)
    }
}

/// The half of the body that strikes, and the half that it strikes at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Aim {
    pub with: Half,
    pub at: Half,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    /// Nobody, for terrain, statuses and backlash.
    pub by: Option<Who>,
    pub from: Square,
    pub at: Square,
    pub attack: u8,
    pub damage: Damage,
    #[serde(flatten, serialize_with = "Delivery::write", deserialize_with = "Delivery::read")]
    pub delivery: Delivery,
    /// Whether it is a living creature's own hand, which cannot touch the undead.
    #[serde(skip)]
    pub(in crate::rules) mortal: bool,
    /// Whether the striker is invisible.
    #[serde(skip)]
    pub(in crate::rules) unseen: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<ItemId>,
    /// In a [`Strike`], the aim that it took, if the style has aims.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim: Option<Aim>,
    /// Whether it is what a piercing or bursting missile does beyond its target.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub splash: bool,
    /// Whether it is the striker's own missile, and no spell's.
    #[serde(skip)]
    pub(in crate::rules) fired: bool,
    #[serde(skip)]
    pub(in crate::rules) striker: Body,
}

impl Blow {
    pub fn by_hand(piece: &Piece, at: Square) -> Blow {
        let blow = Blow::by_piece(piece, at, piece.stats.attack, Damage::Physical, Delivery::Hand);
        Blow { mortal: !piece.has(Trait::Undead), weapon: piece.weapon, ..blow }
    }

    pub(super) fn is_by_hand(&self) -> bool {
        matches!(self.delivery, Delivery::Hand | Delivery::Dive)
    }

    /// Whether a piece strikes it with no magic.
    pub(super) fn is_bodily(&self) -> bool {
        self.by.is_some() && (self.fired || self.is_by_hand())
    }

    /// What its victim dies of.
    pub(super) fn cause(&self) -> Cause {
        match (self.by, self.delivery) {
            (Some(by), _) => Cause::Slain { by },
            (_, Delivery::Fire) => Cause::Fire,
            (_, Delivery::Status(status)) => Cause::Succumbed { status },
            (_, Delivery::Backlash) => Cause::Backlash,
            (_, Delivery::Trap) => Cause::Trap,
            (_, Delivery::Blast) => Cause::Blast,
            (_, Delivery::Terrain(terrain)) => Cause::Terrain { terrain },
            _ => Cause::Mirkwood,
        }
    }

    pub(in crate::rules) fn by_dive(piece: &Piece, at: Square) -> Blow {
        Blow { delivery: Delivery::Dive, ..Blow::by_hand(piece, at) }
    }

    pub fn by_missile(piece: &Piece, at: Square, missile: Missile) -> Blow {
        let blow =
            Blow::by_piece(piece, at, missile.attack, missile.damage(), Delivery::Missile(missile.kind));
        Blow { fired: true, ..blow }
    }

    pub(in crate::rules) fn by_piece(
        piece: &Piece,
        at: Square,
        attack: u8,
        damage: Damage,
        delivery: Delivery,
    ) -> Blow {
        let blow = Blow::by_nobody(piece.at, at, attack, damage, delivery);
        Blow { by: Some(piece.who()), unseen: piece.is(Condition::Invisible), striker: piece.body, ..blow }
    }

    pub(in crate::rules) fn by_nobody(
        from: Square,
        at: Square,
        attack: u8,
        damage: Damage,
        delivery: Delivery,
    ) -> Blow {
        Blow {
            by: None,
            from,
            at,
            attack,
            damage,
            delivery,
            mortal: false,
            unseen: false,
            weapon: None,
            aim: None,
            splash: false,
            fired: false,
            striker: Body::default(),
        }
    }
}
