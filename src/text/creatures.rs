//! Help on creatures, made from the loaded content so that it cannot go stale.

use super::gear::{explain_kind, wards};
use super::terrain::plural;
use super::{article, listed, word};
use crate::content::{Brood, Creature, Missile, MissileKind, Ruleset, Trait, Wards};
use enumset::EnumSet;

fn missile(missile: Missile) -> String {
    let Missile { kind, attack, range, .. } = missile;
    let plural = if matches!(kind, MissileKind::Venom | MissileKind::Lightning) { "" } else { "s" };
    let unusual =
        (missile.damage() != kind.damage()).then(|| format!(", as {} damage", word(missile.damage())));
    format!("Fires {}{plural}: attack {attack}, range {range}{}.", word(kind), unusual.unwrap_or_default())
}

pub fn trait_help(name: Trait) -> &'static str {
    match name {
        Trait::Flying => "Flies over everything.",
        Trait::Undead => "The living cannot hit it hand to hand.",
        Trait::Fireproof => "Walks through fire.",
        Trait::Webwalking => "Webs do not slow it.",
        Trait::Devouring => "Eats its way through walls, trees and shades.",
        Trait::Homing => "Its shots need no line of sight.",
        Trait::Formless => "Leaves no shade.",
        Trait::Timid => "Left to itself, it runs from enemies.",
    }
}

/// What a creature's numbers and traits do not show, a sentence each.
pub fn creature_notes(ruleset: &Ruleset, creature: &Creature) -> Vec<String> {
    let spells = creature.spells.iter().map(|&spell| ruleset[spell].name.as_str());
    let knows = (!creature.spells.is_empty()).then(|| format!("Knows {}.", listed(spells)));
    creature
        .missile
        .map(missile)
        .into_iter()
        .chain(knows)
        .chain(habits(ruleset, creature))
        .chain(creature.weight.map(|weight| format!("Weighs {weight} in a push.")))
        .chain(explain_kind(ruleset, creature))
        .chain(defences(ruleset, creature, creature.traits))
        .collect()
}

/// What a creature does by itself.
pub fn habits(ruleset: &Ruleset, creature: &Creature) -> impl Iterator<Item = String> {
    let trail = creature.trail.map(|trail| format!("Leaves {} where it walks.", plural(ruleset, trail)));
    let brood = creature.brood.map(|Brood { creature, count, most, bound }| {
        let (name, end) = (&ruleset[creature].name, if bound { "; they vanish with it" } else { "" });
        let count = if count == 1 { article(name).to_owned() } else { format!("{count} ×") };
        format!("Spawns {count} {name} each turn, up to {most}{end}.")
    });
    let states = listed(creature.renews.iter().map(|&status| ruleset[status].name.to_lowercase()));
    let renews = (!states.is_empty()).then(|| format!("Becomes {states} as each of its turns begins."));
    let prey = listed(creature.hunts.iter().map(|&prey| &ruleset[prey].name));
    let hunts = (!prey.is_empty()).then(|| format!("Goes first for any {prey}."));
    let rooted = (creature.moves == 0).then(|| "Never leaves its square.".to_owned());
    let mount = creature
        .mount
        .then(|| "Its wizard can ride it: it lends its pace and attack, and takes the blows.".to_owned());
    [rooted, mount, trail, brood, renews, hunts]
        .into_iter()
        .flatten()
        .chain(super::abilities::explain_abilities(ruleset, &creature.abilities, false))
}

/// How a creature with these traits takes each kind of damage, a sentence each.
pub fn defences(ruleset: &Ruleset, creature: &Creature, traits: EnumSet<Trait>) -> Vec<String> {
    let mut vulnerable = creature.wards.vulnerable;
    if traits.contains(Trait::Undead) {
        vulnerable |= ruleset.tuning.combat.undead_vulnerable - creature.wards.immune;
    }
    wards(Wards { vulnerable, ..creature.wards }).collect()
}
