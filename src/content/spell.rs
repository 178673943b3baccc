//! What a spell file says: a target and a list of effects.

use super::creature::{Creature, Damage, MissileKind, Trait};
use super::ruleset::{CreatureId, SpellId};
use enumset::{EnumSet, EnumSetType};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A spell: a target and what happens there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spell {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    #[schemars(length(min = 1, max = 70))]
    pub name: String,
    /// A line of advice or flavour. What the spell does is explained from its effects.
    #[serde(default)]
    #[schemars(length(max = 400))]
    pub description: String,
    /// 0 always works.
    #[serde(default)]
    #[schemars(range(max = 9))]
    pub difficulty: u8,
    /// From -3, evil, to 3, good.
    #[serde(default)]
    #[schemars(range(min = -3, max = 3))]
    pub alignment: i8,
    /// How often it is dealt: 10 is usual, and 0 is never.
    #[serde(default = "usual_frequency")]
    pub frequency: u8,
    /// Whether it stays in the hand when cast. Such a spell cannot be given away.
    #[serde(default)]
    pub reusable: bool,
    pub target: Target,
    #[schemars(length(min = 1, max = 32))]
    pub effects: Vec<Effect>,
}

fn usual_frequency() -> u8 {
    10
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Target {
    pub kind: TargetKind,
    /// The straight-line distance; the whole arena, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 99))]
    pub range: Option<u8>,
    /// Whether the caster must see the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sight: bool,
    /// What a piece must be for the spell to touch it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Filter>")]
    pub only: EnumSet<Filter>,
    /// The squares around the target that the spell also touches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetKind {
    /// An enemy piece.
    Offensive,
    /// A friendly piece, the caster included.
    Defensive,
    /// Any piece.
    Piece,
    /// No target: the spell works where the caster stands.
    #[serde(rename = "self")]
    Caster,
    Square,
    /// One of the eight squares around the caster.
    Beside,
    Shade,
}

#[derive(Debug, EnumSetType, Serialize, Deserialize, JsonSchema)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    /// Anything but a wizard.
    Creature,
    Living,
    Undead,
    Good,
    Evil,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Area {
    /// A disc; radius 1 is three squares by three.
    Circle {
        #[schemars(range(min = 1, max = 99))]
        radius: u8,
    },
    /// A row that faces the caster; radius 1 is three squares long.
    Across {
        #[schemars(range(min = 1, max = 99))]
        radius: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Effect {
    /// Brings a piece to the caster's side. With no `creature` it raises the target shade, or puts a copy of
    /// the target creature beside the caster.
    Summon {
        #[serde(skip_serializing_if = "Option::is_none")]
        creature: Option<CreatureId>,
        /// Traits that it has besides its own.
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(with = "Vec<Trait>")]
        traits: EnumSet<Trait>,
    },
    /// A blow. As a `missile` it strikes a sheltering tree; otherwise it goes straight to the piece.
    Strike {
        #[schemars(range(max = Creature::MOST_POWER))]
        attack: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        damage: Option<Damage>,
        #[serde(skip_serializing_if = "Option::is_none")]
        missile: Option<MissileKind>,
    },
    /// Lasting changes to a piece.
    Modify(Gains),
    /// Takes away the terrain in `clear`, then puts `put` on free ground.
    Terrain {
        #[serde(skip_serializing_if = "Option::is_none")]
        put: Option<Terrain>,
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(with = "Vec<Terrain>")]
        clear: EnumSet<Terrain>,
        /// The percentage chance on each square; certain, unless given.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(range(max = 100))]
        chance: Option<u8>,
    },
    /// Moves the caster to the target square.
    Relocate,
    /// Turns a creature to the caster's side, if `attack` beats its defence.
    Convert {
        #[schemars(range(max = Creature::MOST_POWER))]
        attack: u8,
    },
    /// Strips a piece of what spells have given it.
    Dispel,
    /// Destroys an illusion, or proves a creature real.
    Reveal,
    /// Hands spells to a piece.
    Grant {
        /// This spell.
        #[serde(skip_serializing_if = "Option::is_none")]
        spell: Option<SpellId>,
        /// One that the caster picks from its own hand.
        #[serde(default, skip_serializing_if = "is_default")]
        chosen: bool,
        /// This many, drawn at random.
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(max = 20))]
        draw: u8,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Gains {
    #[serde(skip_serializing_if = "is_default")]
    pub attack: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub defence: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub moves: i8,
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Trait>")]
    pub traits: EnumSet<Trait>,
    /// Moves the alignment of the piece's side.
    #[serde(skip_serializing_if = "is_default")]
    pub alignment: i8,
}

#[derive(Debug, EnumSetType, Serialize, Deserialize, JsonSchema)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    Grass,
    Fire,
    Wall,
    Tree,
    Mirkwood,
    Orb,
    Shade,
}

impl Spell {
    /// The creature that this spell calls, if it is a Call. Only a Call can be cast as an illusion.
    pub fn calls(&self) -> Option<CreatureId> {
        match self.effects[..] {
            [Effect::Summon { creature, .. }] => creature,
            _ => None,
        }
    }

    /// Whether the caster must pick one of its own spells to give away.
    pub fn gives(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Grant { chosen: true, .. }))
    }

    /// Whether it puts a copy of its target beside the caster.
    pub fn copies(&self) -> bool {
        self.target.kind != TargetKind::Shade
            && self.effects.iter().any(|effect| matches!(effect, Effect::Summon { creature: None, .. }))
    }

    /// Why the target and effects, each sound by itself, make no sense together.
    pub(super) fn contradiction(&self) -> Option<&'static str> {
        use TargetKind::{Beside, Caster, Defensive, Shade, Square};
        let Target { kind, area, .. } = self.target;
        let on_ground = matches!(kind, Square | Beside);
        self.effects.iter().find_map(|effect| match *effect {
            Effect::Summon { creature: Some(_), .. } if !on_ground && area.is_none() => {
                Some("to summon a \"creature\", the target must be \"beside\" or \"square\", or have an area")
            }
            Effect::Summon { creature: None, .. }
                if kind != Shade && (on_ground || kind == Caster || area.is_some()) =>
            {
                Some("\"summon\" needs a \"creature\", unless the target is a shade or one piece to copy")
            }
            Effect::Relocate if !on_ground || area.is_some() => {
                Some("\"relocate\" needs a target of kind \"square\" or \"beside\", with no area")
            }
            Effect::Strike { .. } | Effect::Convert { .. }
                if kind == Defensive || (kind == Caster && area.is_none()) =>
            {
                Some("allies cannot attack each other: make the target \"offensive\" or \"square\"")
            }
            Effect::Terrain { put: Some(Terrain::Shade), .. } => Some("a shade can be cleared, but not put"),
            Effect::Terrain { put: None, clear, .. } if clear.is_empty() => {
                Some("\"terrain\" needs \"put\" or \"clear\"")
            }
            Effect::Grant { spell: None, chosen: false, draw: 0 } => {
                Some("\"grant\" needs \"spell\", \"chosen\" or \"draw\"")
            }
            Effect::Grant { chosen: true, .. } if kind == Caster => {
                Some("a caster cannot give a spell to itself: make the target \"defensive\"")
            }
            Effect::Modify(gains) if is_default(&gains) => {
                Some("\"modify\" needs \"attack\", \"defence\", \"moves\", \"traits\" or \"alignment\"")
            }
            _ => None,
        })
    }
}
