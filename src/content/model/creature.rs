//! What a creature file says.

use super::ability::Ability;
use super::material::{Recolour, Swaps};
use super::ruleset::{CreatureId, ItemId, Ruleset, SpellId, StatusId};
use super::status::Wards;
use super::styles::Physique;
use super::terrain::Terrain;
use crate::content::is_default;
use crate::content::loading::spelling::keyword;
use crate::formula::Variables;
use enumset::{EnumSet, EnumSetType};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Creature {
    /// The file's name, unless given.
    #[serde(default)]
    pub id: String,
    #[schemars(length(min = 1, max = Creature::LONGEST_NAME))]
    pub name: String,
    #[serde(default)]
    #[schemars(length(max = Creature::LONGEST_DESCRIPTION))]
    pub description: String,
    #[schemars(range(max = Creature::MOST_POWER))]
    pub attack: u8,
    #[schemars(range(max = Creature::MOST_POWER))]
    pub defence: u8,
    /// With 0 it is rooted, and can still strike.
    #[schemars(range(max = Creature::MOST_MOVES))]
    pub moves: u8,
    /// From -3, evil, to 3, good.
    #[serde(default)]
    #[schemars(range(min = -3, max = 3))]
    pub alignment: i8,
    /// How hard it is to call; guessed from its strength, unless given.
    #[schemars(range(max = 9))]
    pub difficulty: Option<u8>,
    #[serde(default)]
    #[schemars(with = "Vec<Trait>")]
    pub traits: EnumSet<Trait>,
    #[serde(flatten)]
    pub wards: Wards,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missile: Option<Missile>,
    /// The spells that it arrives with.
    #[serde(default)]
    #[schemars(length(max = Creature::MOST_SPELLS))]
    pub spells: Vec<SpellId>,
    /// The id of its drawing; its own id, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 200))]
    pub sprite: Option<String>,
    /// Materials of its drawing to draw as others, such as `{"steel": "gold"}`.
    #[serde(default, skip_serializing_if = "Recolour::is_empty")]
    #[schemars(with = "Swaps")]
    pub recolour: Recolour,
    /// Whether it has a Call spell.
    #[serde(default = "yes")]
    pub callable: bool,
    /// Whether it leads a side, enters orbs, and takes its army with it when it dies.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wizard: bool,
    /// Half of its attack and defence together, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 99))]
    pub level: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attributes: Attributes,
    #[serde(flatten)]
    pub physique: Physique,
    /// The items that it arrives with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 11))]
    pub items: Vec<ItemId>,
    /// The creatures that a wizard of this kind starts with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub army: Vec<CreatureId>,
    /// How many fewer spells a wizard of this kind is dealt.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 90))]
    pub fewer_spells: u8,
    /// The spells that it is dealt more often.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 200))]
    pub school: Vec<SpellId>,
    /// When it is pushed, it knocks aside what weighs less. Its defence, unless given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = Creature::MOST_POWER))]
    pub weight: Option<u8>,
    /// What it leaves on each free square that it walks off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trail: Option<Terrain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brood: Option<Brood>,
    /// Statuses that it takes on again as each of its turns begins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub renews: Vec<StatusId>,
    /// In a horde, it goes for these before any wizard.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 50))]
    pub hunts: Vec<CreatureId>,
    /// What it does by itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = Ability::MOST))]
    pub abilities: Vec<Ability>,
    /// Whether its side's wizard can ride it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount: bool,
    /// The spell set that its Call belongs to. It is then dealt only in a match with that set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 24))]
    pub set: Option<String>,
}

/// What a creature spawns as each of its turns begins, beside itself or beside one that it has spawned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Brood {
    pub creature: CreatureId,
    /// How many in a turn; one, unless given.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 8))]
    pub count: u8,
    /// It stops while its side has this many.
    #[schemars(range(min = 1, max = 99))]
    pub most: u8,
    /// Whether they vanish when the side's last parent is gone.
    #[serde(default)]
    pub bound: bool,
}

fn one() -> u8 {
    1
}

/// Numbers that only formulas read. Each is 10, unless given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Attributes {
    pub dexterity: u8,
    pub intelligence: u8,
    pub wisdom: u8,
    pub charisma: u8,
    pub luck: u8,
}

impl Default for Attributes {
    fn default() -> Attributes {
        let [dexterity, intelligence, wisdom, charisma, luck] = [Variables::USUAL; 5];
        Attributes { dexterity, intelligence, wisdom, charisma, luck }
    }
}

/// The numbers that spells can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Stats {
    #[schemars(range(max = Creature::MOST_POWER))]
    pub attack: u8,
    #[schemars(range(max = Creature::MOST_POWER))]
    pub defence: u8,
    #[schemars(range(min = 1, max = Creature::MOST_MOVES))]
    pub moves: u8,
    #[schemars(with = "Vec<Trait>")]
    pub traits: EnumSet<Trait>,
}

fn yes() -> bool {
    true
}

impl Creature {
    /// Of a side's pieces, the one with the highest stands for it: a wizard, or else the mightiest.
    pub fn standing(&self) -> (bool, u16) {
        (self.wizard, u16::from(self.attack) + u16::from(self.defence))
    }

    pub const MOST_POWER: u8 = 99;
    pub const MOST_MOVES: u8 = 30;
    pub const MOST_SPELLS: usize = 50;
    pub const LONGEST_NAME: usize = 60;
    pub const LONGEST_DESCRIPTION: usize = 400;

    pub fn difficulty(&self) -> u8 {
        self.difficulty.unwrap_or_else(|| {
            let missile =
                self.missile.map_or(0, |missile| u32::from(missile.attack) + u32::from(missile.range));
            let strength = u32::from(self.attack) + u32::from(self.defence) + u32::from(self.moves);
            let extras =
                2 * (self.traits.len() + self.spells.len() + self.abilities.len()) as u32 + missile / 2;
            ((strength + extras).saturating_sub(5) / 3).clamp(1, 9) as u8
        })
    }

    pub fn sprite(&self) -> &str {
        self.sprite.as_ref().unwrap_or(&self.id)
    }

    pub fn weight(&self) -> u8 {
        self.weight.unwrap_or(self.defence)
    }

    pub fn level(&self) -> u8 {
        self.level.unwrap_or(self.attack.midpoint(self.defence).max(1))
    }

    /// Why its fields, each sound by itself, make no sense together.
    pub(in crate::content) fn contradiction(&self, ruleset: &Ruleset) -> Option<&'static str> {
        let worn_at = |place| self.items.iter().filter(|&&item| ruleset[item].place == place).count();
        let mut followers = self.army.iter().copied().chain(self.brood.map(|brood| brood.creature));
        if followers.any(|follower| ruleset[follower].wizard) {
            Some("a side has one wizard, so there can be none in an \"army\" or a \"brood\"")
        } else if self.missile.is_none()
            && (self.physique.shot.is_some() || self.physique.ammunition.is_some())
        {
            Some("only a creature with a \"missile\" has a \"shot\" or \"ammunition\"")
        } else if self.mount && (self.wizard || self.moves == 0) {
            Some("a \"mount\" needs \"moves\", and cannot be a wizard")
        } else if self.trail == Some(Terrain::Shade) {
            Some("only the dead leave a shade, so it cannot be a \"trail\"")
        } else if !self.wizard && (!self.army.is_empty() || self.fewer_spells > 0) {
            Some("only a \"wizard\" has an \"army\" or \"fewer_spells\"")
        } else if self.items.iter().any(|&item| worn_at(ruleset[item].place) > ruleset[item].place.room()) {
            Some("it has more \"items\" for one place than can be worn there")
        } else {
            None
        }
    }

    /// Writes in what the file left to be worked out.
    pub(in crate::content) fn resolve(&mut self, id: &str) {
        self.id = id.to_owned();
        self.sprite = self.sprite.as_deref().map(keyword);
        self.set = self.set.as_deref().map(keyword);
        self.difficulty = Some(self.difficulty());
        if let Some(missile) = &mut self.missile {
            missile.damage = Some(missile.damage());
        }
    }
}

#[derive(Debug, EnumSetType, Serialize, Deserialize, JsonSchema)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Trait {
    Flying,
    Undead,
    Fireproof,
    /// Webs do not slow it, and it does not tear them.
    Webwalking,
    /// It walks through walls, mirkwoods, shades and its enemies' trees, and they are gone.
    Devouring,
    /// Its missile needs no line of sight.
    Homing,
    /// It leaves no shade.
    Formless,
    /// In a horde, it runs from enemies and never strikes.
    Timid,
}

#[derive(Debug, EnumSetType, Serialize, Deserialize, JsonSchema)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum Damage {
    Physical,
    Fire,
    Psychic,
    Lightning,
    Poison,
    Holy,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Missile {
    pub kind: MissileKind,
    /// The usual damage of its kind, unless given.
    pub damage: Option<Damage>,
    #[schemars(range(max = Creature::MOST_POWER))]
    pub attack: u8,
    #[schemars(range(min = 1, max = 99))]
    pub range: u8,
}

impl Missile {
    pub fn damage(&self) -> Damage {
        self.damage.unwrap_or(self.kind.damage())
    }
}

#[derive(Debug, EnumSetType, Hash, Serialize, Deserialize, JsonSchema)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "snake_case")]
pub enum MissileKind {
    Arrow,
    Fireball,
    PsychicRay,
    Boulder,
    Venom,
    Lightning,
    Wisp,
}

impl MissileKind {
    pub fn damage(self) -> Damage {
        match self {
            MissileKind::Arrow | MissileKind::Boulder => Damage::Physical,
            MissileKind::Fireball => Damage::Fire,
            MissileKind::PsychicRay => Damage::Psychic,
            MissileKind::Venom => Damage::Poison,
            MissileKind::Lightning | MissileKind::Wisp => Damage::Lightning,
        }
    }

    /// Whether it may be aimed at any square, destroys trees outright and starts fires.
    pub fn burns(self) -> bool {
        self == MissileKind::Fireball
    }
}
