//! Help on terrain, made from the rules' numbers so that it cannot go stale.

use super::{article, counted, word};
use crate::content::{Ruleset, Terrain};

/// The gist of a kind of terrain, and then the rest of its rules.
pub fn terrain_help(ruleset: &Ruleset, terrain: Terrain) -> [String; 2] {
    let (numbers, combat) = (&ruleset.tuning.terrain, &ruleset.tuning.combat);
    match terrain {
        Terrain::Grass => [
            format!("Costs {} to enter, and burns.", counted(numbers.grass_cost.into(), "move")),
            format!("Each bare square beside it turns to grass {}% of rounds.", numbers.grass_growth),
        ],
        Terrain::Fire => [
            format!("Attacks ({}) whoever ends a turn in or beside it.", numbers.fire_attack),
            format!(
                "It blocks walking, spreads to adjacent grass {}% of the time, and burns out after {}.",
                numbers.fire_spread,
                counted(numbers.fire_rounds.into(), "round")
            ),
        ],
        Terrain::Wall => {
            ["Blocks walking and sight.".to_owned(), "Nothing squeezes diagonally between two.".to_owned()]
        }
        Terrain::Tree => [
            format!("Takes blows for a friend inside (defence {}).", numbers.tree_defence),
            "Its side stands in it and fires out of it; enemies must fell it to pass. It blocks sight."
                .to_owned(),
        ],
        Terrain::Mirkwood => [
            format!("Attacks ({}) whoever ends a turn beside it.", numbers.mirkwood_attack),
            format!(
                "It can be felled (defence {}), safely by a flyer or a fireball.",
                numbers.mirkwood_defence
            ),
        ],
        Terrain::Orb => [
            format!(
                "A wizard inside is hit {}% of the time at most; in Wounds {}%, in Duel {}%.",
                combat.orb_most_chance, ruleset.tuning.wounds.orb_most_chance, ruleset.tuning.duel.orb_chance
            ),
            format!(
                "It can still cast, and in Classic its defence is ×{}. A wizard that steps into an empty orb takes it.",
                combat.orb_defence
            ),
        ],
        Terrain::Door => [
            "Blocks sight until someone stands in it.".to_owned(),
            "Anyone can walk through. A piece in the doorway sees both ways, and is seen.".to_owned(),
        ],
        Terrain::Chasm => [
            "Only flyers cross it; nothing stands there.".to_owned(),
            "Missiles and spells pass over. A piece that it opens under falls to its death.".to_owned(),
        ],
        Terrain::Trap => [
            format!("Attacks ({}) whoever walks in, once.", numbers.trap_attack),
            "A walk goes round it when that costs nothing. Flying or appearing there does not spring it."
                .to_owned(),
        ],
        Terrain::Web => [
            format!("Costs {} to enter, which tears it.", counted(numbers.web_cost.into(), "move")),
            "It burns like grass, and catches a piece that is pushed into it. Flyers pass over.".to_owned(),
        ],
        Terrain::Crystal => [
            format!("Explodes when struck, attacking ({}) all beside it.", numbers.crystal_attack),
            "It sets off the crystals next to it, and blocks walking and sight. Strike it from afar."
                .to_owned(),
        ],
        Terrain::Shade => [
            "Blocks walking, and its enemies’ sight.".to_owned(),
            "A real, living creature leaves one when it dies. It stays until it is raised or banished."
                .to_owned(),
        ],
    }
}

fn is_uncountable(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Grass | Terrain::Fire)
}

pub(super) fn plural(terrain: Terrain) -> String {
    word(terrain) + if is_uncountable(terrain) { "" } else { "s" }
}

pub(super) fn singular(terrain: Terrain) -> String {
    let noun = word(terrain);
    if is_uncountable(terrain) { noun } else { format!("{} {noun}", article(&noun)) }
}
