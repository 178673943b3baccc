//! The content that tests play with.

use crate::content::{Content, Ruleset};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

/// Plain creatures, so that a rule's test does not change when the shipped ones are tuned.
const CREATURES: &str = r#"
    {"id": "wizard", "attack": 2, "defence": 4, "moves": 2, "health": null},
    {"name": "Grunt", "attack": 3, "defence": 3, "moves": 3, "difficulty": 2},
    {"name": "Bowman", "extends": "grunt", "missile": {"kind": "arrow", "attack": 3, "range": 5}},
    {"name": "Torch", "extends": "grunt", "missile": {"kind": "fireball", "attack": 3, "range": 5}},
    {"name": "Hawk", "extends": "grunt", "moves": 4, "traits": ["flying"]},
    {"name": "Saint", "extends": "grunt", "difficulty": 5, "alignment": 2},
    {"name": "Fiend", "extends": "grunt", "difficulty": 9, "alignment": -2},
    {"name": "Witch", "extends": "grunt", "spells": ["lightning"]},
    {"id": "virtue", "effects": [{"do": "modify", "alignment": 4}]},
"#;

const NUMBERS: &str = r#"{
    "casting": {"per_difficulty": 10, "per_alignment": 3, "least_chance": 5, "per_fizzle": 0},
    "combat": {"resistance": 3, "vulnerability": 2, "orb_defence": 4, "orb_most_chance": 15, "orb_most_strain": 0},
    "wounds": {"base_health": 3, "health_per_defence": 2, "least_damage": 100, "most_damage": 200,
               "attack_per_strength": 3, "armour_per_defence": 3, "most_armour": 60, "splash": 50,
               "orb_defence": 2, "orb_most_chance": 45},
    "duel": {"helped_energy": 10},
    "terrain": {"tree_defence": 6, "mirkwood_attack": 4, "mirkwood_defence": 6, "grass_growth": 4,
                "fire_attack": 5, "fire_spread": 75, "fire_rounds": 2, "bare_ignition": 25, "trap_attack": 4},
    "arenas": {"medium": {"width": 17, "height": 11, "trees": 3, "closes_at": 25}},
    "crowd": {"least_height": 0, "rounds": 0, "orb_divisor": 1},
    "closing_pace": 2
}"#;

/// The content of the game as it ships.
pub fn shipped() -> Arc<Ruleset> {
    static SHIPPED: LazyLock<Arc<Ruleset>> = LazyLock::new(|| Content::load(&[]).unwrap().ruleset);
    SHIPPED.clone()
}

/// The shipped content with the plain creatures added and the tunable numbers held still.
pub fn pinned() -> Arc<Ruleset> {
    modded("")
}

/// [`pinned`] with more creatures and spells: JSON objects with commas between them. Each is loaded once.
pub fn modded(things: &str) -> Arc<Ruleset> {
    static LOADED: Mutex<BTreeMap<String, Arc<Ruleset>>> = Mutex::new(BTreeMap::new());
    if let Some(ruleset) = LOADED.lock().unwrap().get(things) {
        return ruleset.clone();
    }
    let content = Content::patched(&format!("[{CREATURES}{things}]"), NUMBERS);
    let ruleset = content.unwrap_or_else(|problems| panic!("{problems}")).ruleset;
    LOADED.lock().unwrap().entry(things.to_owned()).or_insert(ruleset).clone()
}

/// The shipped content under a patch to the rules' numbers.
pub fn tuned(rules: &str) -> Arc<Ruleset> {
    Content::patched(r#"{"id": "wizard"}"#, rules).unwrap().ruleset
}
