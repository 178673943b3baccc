//! The styles of combat in words.

use super::{label, listed, word};
use crate::content::{Combat, Half, Tuning};
use crate::rules::{Gauge, StyleRule};

/// A heading and a paragraph for each rule of a style. The first sums it up.
pub fn explain_combat(tuning: &Tuning, combat: Combat) -> Vec<(&'static str, String)> {
    combat.style_rules().iter().map(|&law| explain(tuning, law)).collect()
}

fn explain(tuning: &Tuning, law: StyleRule) -> (&'static str, String) {
    let Tuning { wounds, duel, .. } = tuning;
    match law {
        StyleRule::OneHit => ("Blows", "One hit kills. The chance is attack ÷ (attack + defence).".to_owned()),
        StyleRule::Health => (
            "Health",
            "Hits wear health down, and a piece dies at 0. It dodges unless attack ÷ (attack + defence) comes up."
                .to_owned(),
        ),
        StyleRule::Damage => (
            "Damage",
            format!(
                "Damage is a roll in a range, and by hand strength and weapons add to it. {}% of hits are critical, \
                 and do the most that they can. A surprise always hits, for {}% of the damage.",
                wounds.critical_chance, wounds.surprise
            ),
        ),
        StyleRule::Armour => (
            "Armour",
            format!(
                "Each point of defence takes {}% off physical damage, up to {}%. Spells and elements ignore it. \
                 A piece takes {}% of what it resists, and {}% of what it is vulnerable to.",
                wounds.armour_per_defence, wounds.most_armour, wounds.resisted, wounds.vulnerable
            ),
        ),
        StyleRule::Missiles => (
            "Missiles",
            format!(
                "A creature has {} shots. A piercing missile ({}) also strikes the enemy behind its target, and a \
                 bursting one ({}) those around it, for {}% of the damage.",
                wounds.ammunition,
                listed(wounds.piercing.iter().map(word)),
                listed(wounds.bursting.iter().map(word)),
                wounds.splash
            ),
        ),
        StyleRule::Energy => (
            "Energy",
            "Blows do not miss, and wear energy down. A tired piece strikes weakly. Aim high or low, and guard."
                .to_owned(),
        ),
        StyleRule::StrikeTable => (
            "Strikes",
            format!(
                "A blow’s potential is the striker’s energy + 1, with {} more for each point of attack from a \
                 weapon or a spell. It does all of that 1 time in 20, a half 3 times, a quarter 2 times and a \
                 fifth 14 times. Only {}% of blows get through an orb.",
                duel.potential_per_attack, duel.orb_chance
            ),
        ),
        StyleRule::Halves => (
            "High and low",
            format!(
                "A blow by hand is aimed at the upper body or the lower. Missiles and spells strike high, fire \
                 and mirkwoods low. Each point of defence worn on that half, or given by a spell, takes {} off the \
                 potential. A piece may spend its action guarding one half, which then takes half the harm.",
                duel.armour_per_defence
            ),
        ),
        StyleRule::Dying => (
            "Dying",
            "Below 0 energy a piece is dying: it dies when its side’s next turn ends, unless a friend beside it \
             helps or a spell heals it. A strike also costs a twentieth as much dexterity, and below 0 that kills \
             at once."
                .to_owned(),
        ),
        StyleRule::Recovery => (
            "Recovery",
            "A hard strike costs the striker some of its moves next turn, but never the last.".to_owned(),
        ),
    }
}

/// "Health 12/15".
pub fn gauge_label(gauge: Gauge) -> String {
    match label(gauge.measure).split_once(' ') {
        // There is no room for two words.
        Some((first, second)) => format!("{first} {second:.3} {}", gauge.now),
        None => format!("{} {}/{}", label(gauge.measure), gauge.now, gauge.most),
    }
}

/// "5–9", or "5" if the two ends are one.
pub fn spread((least, most): (u16, u16)) -> String {
    if least == most { least.to_string() } else { format!("{least}–{most}") }
}

pub fn height(half: Half) -> &'static str {
    match half {
        Half::Upper => "high",
        Half::Lower => "low",
    }
}
