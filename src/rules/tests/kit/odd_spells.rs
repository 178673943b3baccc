//! A mod of spells thrown together at random from every kind of target and effect.

use super::odd_creatures::odd_creatures;
use crate::chance::{Chance, Dice, Stream};
use crate::content::{Content, Ruleset};
use std::sync::Arc;

const KINDS: [&str; 8] = ["offensive", "defensive", "piece", "self", "square", "beside", "shade", "item"];

const TERMS: [&str; 12] = [
    r#""lag": 0"#,
    r#""lag": 0"#,
    r#""lag": "d3-y""#,
    r#""save": {"against": "2d6", "effect": "halves", "damage": "fire"}"#,
    r#""save": {"against": "s/(v-1)"}"#,
    r#""participants": 1, "components": [{"kind": "creature"}]"#,
    r#""components": [{"kind": "health", "amount": "d9"}, {"kind": "shade", "use": "forbidden"}]"#,
    r#""components": [{"kind": "item"}], "who": {"level": 4, "proficiency": 60}"#,
    r#""components": [{"kind": "tree"}, {"kind": "item", "tag": "metal", "use": "kept"}]"#,
    r#""components": [{"kind": "item", "use": "drained"}]"#,
    r#""backlash": [{"do": "strike", "attack": "d2-1"}, {"do": "status", "status": "terror", "duration": 1}]"#,
    r#""backlash": [{"do": "modify", "moves": "-d9", "duration": "c"}, {"do": "grant", "item": "storm_wand"}]"#,
];

const MANNERS: [&str; 12] = [
    r#""only": "wizard", "area": {"shape": "side"}"#,
    r#""area": {"shape": "side"}"#,
    r#""range": 6, "area": {"shape": "line"}"#,
    r#""range": 2, "only": "creature", "area": {"shape": "everything"}"#,
    r#""range": 1"#,
    r#""range": 4, "sight": true"#,
    r#""sight": false"#,
    r#""range": 5, "only": ["creature", "living"]"#,
    r#""only": "undead", "area": {"shape": "circle", "radius": 99}"#,
    r#""range": "v+1", "area": {"shape": "circle", "radius": "s-c"}"#,
    r#""only": "evil", "area": {"shape": "across", "radius": 99}"#,
    r#""range": 9, "only": "good", "area": {"shape": "across", "radius": 1}"#,
];

const EFFECTS: [&str; 49] = [
    r#""relocate", "to": "random""#,
    r#""relocate", "to": "caster", "within": "tv+d2""#,
    r#""summon", "creature": "warhorse", "count": "d30-3""#,
    r#""strike", "attack": "ts*th/tc""#,
    r#""terrain", "put": "gloop", "clear": "castle", "duration": 2"#,
    r#""terrain", "put": "odd_ground_0""#,
    r#""terrain", "put": "odd_ground_1", "chance": 20"#,
    r#""terrain", "put": "odd_ground_2", "clear": ["odd_ground_0", "wall"]"#,
    r#""terrain", "put": "chasm", "chance": 5"#,
    r#""push", "squares": 99"#,
    r#""push", "squares": "d9-6""#,
    r#""terrain", "put": "crystal", "chance": 40"#,
    r#""terrain", "put": "web", "clear": "crystal""#,
    r#""summon", "creature": "bat", "duration": "d2""#,
    r#""summon", "duration": 1"#,
    r#""strike", "attack": "(l{3)d(h{4)-m""#,
    r#""heal", "amount": "d4""#,
    r#""modify", "defence": "-d4", "moves": "d9", "traits": "fireproof", "duration": 2"#,
    r#""modify", "level": "d19-10""#,
    r#""status", "status": "paralysis", "duration": "d2""#,
    r#""status", "status": "terror""#,
    r#""status", "status": "invisibility", "duration": 99"#,
    r#""status", "status": "poison", "duration": "0-y""#,
    r#""terrain", "put": "tree", "chance": "10*d10", "duration": "d3""#,
    r#""terrain", "put": "fire", "clear": "wall", "duration": 1"#,
    r#""grant", "item": "boots_of_speed", "duration": 2"#,
    r#""grant", "item": "ring_of_warding", "level": "d30-15""#,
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

/// The shipped content, the odd creatures, and every one of many random spells that the loader accepts.
pub fn odd_ruleset() -> Arc<Ruleset> {
    let mut dice = Dice::new(0, Stream::Show);
    let mut any = |choices: &[&'static str]| choices[dice.pick(choices.len())];
    let spell = |number: usize| {
        let effects: Vec<String> =
            (0..=number % 4).map(|_| format!(r#"{{"do": {}}}"#, any(&EFFECTS))).collect();
        format!(
            r#"{{"name": "Odd {number}", "reusable": {}, {}, "target": {{"kind": "{}", {}}}, "effects": [{}]}}"#,
            number.is_multiple_of(7),
            any(&TERMS),
            any(&KINDS),
            any(&MANNERS),
            effects.join(", ")
        )
    };
    let mut things: Vec<String> = (0..1200).map(spell).collect();
    let mut ability = |whens: &[&'static str]| {
        let (when, kind, manner, effects) =
            (any(whens), any(&KINDS), any(&MANNERS), [any(&EFFECTS), any(&EFFECTS)]);
        format!(
            r#"{{"when": "{when}", "chance": 60, "target": {{"kind": "{kind}", {manner}}}, "effects": [{{"do": {}}}, {{"do": {}}}]}}"#,
            effects[0], effects[1]
        )
    };
    let shared = ["arrival", "turn_start", "turn_end", "struck", "death"];
    for number in 0..150 {
        let own = ability(&[&shared[..], &["hit", "kill"]].concat());
        things.push(format!(
            r#"{{"name": "Able {number}", "extends": "wolf", "mount": {}, "abilities": [{own}]}}"#,
            number % 3 == 0
        ));
    }
    let grounds: Vec<String> = (0..100).map(|_| ability(&[&shared[..], &["enter"]].concat())).collect();
    let ground = |id: String, natures: &str, abilities: &str| {
        format!(r#"{{"id": "{id}", "name": "Odd", {natures}, "abilities": [{abilities}]}}"#)
    };
    let natures = [
        r#""cost": 30, "burns": true, "defence": 9"#,
        r#""blocks": ["sight"], "spreads": {"chance": 50, "most": 6, "engulfs": true}, "defence": 1"#,
        r#""blocks": ["walking"], "shelters": "friends", "defence": 0"#,
    ];
    let bare = (0..).zip(natures).map(|(number, nature)| ground(format!("odd_ground_{number}"), nature, ""));
    let trials =
        (0..).zip(&grounds).map(|(number, ability)| ground(format!("trial_{number}"), natures[0], ability));
    let load = |things: &[String]| Content::patched(&format!("[{}]", things.join(",\n")), "{}");
    // Each is on a line of its own, by which the loader says which it refuses.
    let sound = |things: Vec<String>| -> Vec<bool> {
        let problems = load(&[things.clone(), bare.clone().collect()].concat()).err().unwrap_or_default().0;
        (1..=things.len())
            .map(|line| problems.iter().all(|problem| problem.position.is_none_or(|(at, _)| at != line)))
            .collect()
    };
    let keep = |things: Vec<String>, verdicts: Vec<bool>| {
        things
            .into_iter()
            .zip(verdicts)
            .filter_map(|(thing, is_sound)| is_sound.then_some(thing))
            .collect::<Vec<_>>()
    };
    let abilities = keep(grounds.clone(), sound(trials.collect()));
    let mut things: Vec<String> =
        things.chunks(450).flat_map(|some| keep(some.to_vec(), sound(some.to_vec()))).collect();
    things.extend(
        (0..)
            .zip(natures)
            .zip(abilities.chunks(4))
            .map(|((number, nature), own)| ground(format!("odd_ground_{number}"), nature, &own.join(", "))),
    );
    load(&[things, vec![odd_creatures()]].concat()).unwrap().ruleset
}
