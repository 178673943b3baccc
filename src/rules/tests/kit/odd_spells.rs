//! A mod of spells thrown together at random from every kind of target and effect.

use crate::chance::{Chance, Dice, Stream};
use crate::content::{Content, Ruleset};
use std::sync::Arc;

const KINDS: [&str; 7] = ["offensive", "defensive", "piece", "self", "square", "beside", "shade"];

const MANNERS: [&str; 8] = [
    r#""range": 1"#,
    r#""range": 4, "sight": true"#,
    r#""sight": false"#,
    r#""range": 5, "only": ["creature", "living"]"#,
    r#""only": "undead", "area": {"shape": "circle", "radius": 99}"#,
    r#""range": 3, "area": {"shape": "circle", "radius": 1}"#,
    r#""only": "evil", "area": {"shape": "across", "radius": 99}"#,
    r#""range": 9, "only": "good", "area": {"shape": "across", "radius": 1}"#,
];

const EFFECTS: [&str; 22] = [
    r#""summon""#,
    r#""summon", "traits": ["flying", "fireproof"]"#,
    r#""summon", "creature": "imp", "traits": "undead""#,
    r#""strike", "attack": 0"#,
    r#""strike", "attack": 2, "missile": "arrow", "damage": "holy""#,
    r#""strike", "attack": 1, "missile": "fireball""#,
    r#""modify", "attack": 127, "defence": 127, "moves": 127, "alignment": 127"#,
    r#""modify", "attack": -128, "defence": -128, "moves": -128, "alignment": -128"#,
    r#""modify", "traits": ["undead", "flying"]"#,
    r#""terrain", "clear": ["grass", "fire", "wall", "tree", "mirkwood", "orb", "shade"], "put": "orb""#,
    r#""terrain", "clear": "shade", "put": "wall", "chance": 30"#,
    r#""terrain", "put": "mirkwood", "chance": 10"#,
    r#""terrain", "put": "tree", "clear": "orb""#,
    r#""terrain", "put": "fire""#,
    r#""terrain", "put": "grass", "clear": "wall""#,
    r#""relocate""#,
    r#""convert", "attack": 9"#,
    r#""dispel""#,
    r#""reveal""#,
    r#""grant", "chosen": true"#,
    r#""grant", "spell": "clone", "chosen": true"#,
    r#""grant", "draw": 1"#,
];

/// The shipped content and every one of many random spells that the loader accepts.
pub fn odd_ruleset() -> Arc<Ruleset> {
    let mut dice = Dice::new(0, Stream::Show);
    let mut any = |choices: &[&'static str]| choices[dice.pick(choices.len())];
    let spell = |number: usize| {
        let effects: Vec<String> =
            (0..=number % 4).map(|_| format!(r#"{{"do": {}}}"#, any(&EFFECTS))).collect();
        format!(
            r#"{{"name": "Odd {number}", "reusable": {}, "target": {{"kind": "{}", {}}}, "effects": [{}]}}"#,
            number.is_multiple_of(7),
            any(&KINDS),
            any(&MANNERS),
            effects.join(", ")
        )
    };
    let spells: Vec<String> = (0..800).map(spell).collect();
    let load = |spells: &[String]| Content::patched(&format!("[{}]", spells.join(",\n")), "{}");
    let problems = load(&spells).err().unwrap_or_default().0;
    let is_sound = |line| problems.iter().all(|problem| problem.position.unwrap().0 != line);
    let sound: Vec<String> =
        (1..).zip(spells).filter(|(line, _)| is_sound(*line)).map(|(_, spell)| spell).collect();
    load(&sound).unwrap().ruleset
}
