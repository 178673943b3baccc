//! The styles of combat as files speak of them: their numbers in `rules.json`, in a creature and in a position.

use super::creature::MissileKind;
use enumset::EnumSet;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;
use std::ops::RangeInclusive;

/// What a blow does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Combat {
    #[default]
    Classic,
    Wounds,
    Duel,
}

impl Combat {
    pub const ALL: [Combat; 3] = [Combat::Classic, Combat::Wounds, Combat::Duel];
}

/// A half of the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Half {
    #[default]
    Upper,
    Lower,
}

impl Half {
    pub const BOTH: [Half; 2] = [Half::Upper, Half::Lower];
}

/// Whom a missile strikes besides its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shot {
    Plain,
    Piercing,
    Bursting,
}

/// A creature's numbers in Wounds and Duel. Each is worked out from its others, unless given.
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Physique {
    /// In Wounds.
    #[schemars(range(min = 1, max = 9999))]
    pub health: Option<u16>,
    /// The percentage that it takes off physical damage, in Wounds.
    #[schemars(range(max = 100))]
    pub armour: Option<u16>,
    /// Hand to hand, in Wounds.
    #[schemars(range(min = 1, max = 999))]
    pub least_damage: Option<u16>,
    /// Hand to hand, in Wounds. It is never below the least.
    #[schemars(range(min = 1, max = 999))]
    pub most_damage: Option<u16>,
    /// Added to its damage hand to hand, in Wounds.
    #[schemars(range(max = 999))]
    pub strength_bonus: Option<u16>,
    /// How often it can fire, in Wounds.
    #[schemars(range(min = 1, max = 99))]
    pub ammunition: Option<u16>,
    /// In Wounds.
    pub shot: Option<Shot>,
    /// In Duel, as are the four that follow.
    #[schemars(range(min = 1, max = 9999))]
    pub energy: Option<u16>,
    #[schemars(range(max = 9999))]
    pub upper_strength: Option<u16>,
    #[schemars(range(max = 9999))]
    pub lower_strength: Option<u16>,
    #[schemars(range(max = 9999))]
    pub upper_dexterity: Option<u16>,
    #[schemars(range(max = 9999))]
    pub lower_dexterity: Option<u16>,
}

impl Physique {
    /// The number that a file calls `field`, and what it may be.
    pub fn number(&mut self, field: &str) -> Option<(&mut Option<u16>, RangeInclusive<i32>)> {
        Some(match field {
            "health" => (&mut self.health, 1..=9999),
            "armour" => (&mut self.armour, 0..=100),
            "least_damage" => (&mut self.least_damage, 1..=999),
            "most_damage" => (&mut self.most_damage, 1..=999),
            "strength_bonus" => (&mut self.strength_bonus, 0..=999),
            "ammunition" => (&mut self.ammunition, 1..=99),
            "energy" => (&mut self.energy, 1..=9999),
            "upper_strength" => (&mut self.upper_strength, 0..=9999),
            "lower_strength" => (&mut self.lower_strength, 0..=9999),
            "upper_dexterity" => (&mut self.upper_dexterity, 0..=9999),
            "lower_dexterity" => (&mut self.lower_dexterity, 0..=9999),
            _ => return None,
        })
    }
}

/// How a piece is faring. It is fresh in all that is not given, and what its style does not have is ignored.
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BodyEntry {
    /// Its health in Wounds, and its energy in Duel.
    #[schemars(range(min = -9999, max = 9999))]
    pub health: Option<i16>,
    #[schemars(range(max = 99))]
    pub ammunition: Option<u8>,
    /// Of the upper body and of the lower.
    pub dexterity: Option<[u16; 2]>,
    pub guard: Option<Half>,
    /// With energy below 0, how many more of its side's turns end before it dies.
    #[schemars(range(min = 1, max = 2))]
    pub dying: Option<u8>,
    /// The moves that it loses next turn.
    pub recovery: Option<u8>,
    /// The moves that it lost this turn. Being short of those is not having moved.
    pub winded: Option<u8>,
}

/// The numbers of Wounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WoundsTuning {
    #[schemars(range(min = 1))]
    pub base_health: u8,
    /// Also what a point of healing or of a price in health comes to.
    #[schemars(range(min = 1, max = 90))]
    pub health_per_defence: u8,
    /// The ends of a range of damage, as percentages of the attack.
    pub least_damage: u8,
    pub most_damage: u8,
    #[schemars(range(min = 1))]
    pub attack_per_strength: u8,
    /// The percentage taken off physical damage.
    #[schemars(range(max = 100))]
    pub armour_per_defence: u8,
    #[schemars(range(max = 100))]
    pub most_armour: u8,
    #[schemars(range(max = 100))]
    pub critical_chance: u8,
    /// These four are percentages of the usual damage.
    pub surprise: u8,
    pub resisted: u8,
    pub vulnerable: u8,
    pub splash: u8,
    #[schemars(range(min = 1, max = 99))]
    pub ammunition: u8,
    #[schemars(with = "Vec<MissileKind>")]
    pub piercing: EnumSet<MissileKind>,
    #[schemars(with = "Vec<MissileKind>")]
    pub bursting: EnumSet<MissileKind>,
    /// In place of those of `combat`.
    #[schemars(range(min = 1, max = 99))]
    pub orb_defence: u8,
    #[schemars(range(max = 100))]
    pub orb_most_chance: u8,
}

/// The numbers of Duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DuelTuning {
    pub base_energy: u8,
    /// Also what a point of healing or of a price in health comes to.
    #[schemars(range(min = 1, max = 90))]
    pub energy_per_level: u8,
    pub potential_per_attack: u8,
    pub armour_per_defence: u8,
    /// These two are percentages of the usual strike.
    pub resisted: u8,
    pub vulnerable: u8,
    #[schemars(range(min = 1))]
    pub recovery_per_move: u8,
    /// The energy of a dying piece that has been helped.
    pub helped_energy: u8,
    /// The chance that a blow gets through an orb.
    #[schemars(range(max = 100))]
    pub orb_chance: u8,
}

/// For a save whose rules have no numbers for a style.
fn shipped<T: DeserializeOwned>(style: &str) -> T {
    let rules = serde_json::from_str::<Value>(include_str!("../../../assets/rules.json"));
    rules.and_then(|rules| T::deserialize(&rules[style])).expect("the shipped rules have every style")
}

impl Default for WoundsTuning {
    fn default() -> WoundsTuning {
        shipped("wounds")
    }
}

impl Default for DuelTuning {
    fn default() -> DuelTuning {
        shipped("duel")
    }
}
