//! Creatures at the limits of every field, which spawn, hunt and renew whatever they can.

use crate::chance::{Chance, Dice, Stream};
use crate::content::{Terrain, Trait};
use enumset::EnumSet;
use serde_json::{Value, json};

const COUNT: usize = 44;

/// Each number, its least and its most.
const NUMBERS: [(&str, u16, u16); 15] = [
    ("attack", 0, 99),
    ("defence", 0, 99),
    ("moves", 0, 30),
    ("level", 1, 99),
    ("weight", 0, 99),
    ("health", 1, 9999),
    ("armour", 0, 100),
    ("least_damage", 1, 999),
    ("most_damage", 1, 999),
    ("strength_bonus", 0, 999),
    ("energy", 1, 9999),
    ("upper_strength", 0, 9999),
    ("lower_strength", 0, 9999),
    ("upper_dexterity", 0, 9999),
    ("lower_dexterity", 0, 9999),
];

const RENEWED: [&[&str]; 6] = [
    &[],
    &[],
    &["terror"],
    &["burning", "poison", "burning"],
    &["paralysis", "terror"],
    &["invisibility", "fury"],
];

/// As JSON objects with commas between them.
pub fn odd_creatures() -> String {
    let mut dice = Dice::new(1, Stream::Show);
    let trails: Vec<Terrain> =
        Terrain::BUILT_IN.into_iter().filter(|&terrain| terrain != Terrain::Shade).collect();
    let id = |number: usize| format!("oddity_{}", number % COUNT);
    let creature = |number: usize| {
        // One brood in three is of its own kind, and one of a kind that has a brood too.
        let young = id(number + [0, 4, 1][number % 3]);
        let brood = json!({"creature": young, "count": ([1, 8][dice.pick(2)]), "most": 1 + dice.pick(9), "bound": dice.pick(2) == 0});
        let missile =
            json!({"kind": "fireball", "attack": 99 * dice.pick(2), "range": ([1, 99][dice.pick(2)])});
        let mut creature = json!({
            "id": id(number),
            "name": "Oddity",
            "traits": EnumSet::<Trait>::all().iter().filter(|_| dice.pick(3) == 0).collect::<Vec<_>>(),
            "resists": ["physical", "fire"],
            "vulnerable": ["physical", "fire"],
            "immune": (dice.pick(4) == 0).then_some(["physical", "fire"]),
            "missile": (dice.pick(3) == 0).then_some(missile),
            "trail": trails[number % trails.len()],
            "brood": number.is_multiple_of(4).then_some(brood),
            "renews": RENEWED[dice.pick(RENEWED.len())],
            "hunts": [id(number), "wizard"],
        });
        for (field, least, most) in NUMBERS {
            creature[field] = Value::from([least, most][dice.pick(2)]);
        }
        creature.to_string()
    };
    (0..COUNT).map(creature).collect::<Vec<_>>().join(",")
}
