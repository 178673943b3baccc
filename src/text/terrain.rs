//! Help on terrain, made from the rules' numbers so that it cannot go stale.

use super::{article, counted, listed, word};
use crate::content::{Combat, Guests, Ruleset, Spread, Terrain, TerrainKind, Tuning};
use crate::rules::Board;
use crate::rules::combat::orbs;

const TAKING_AN_ORB: &str = "A wizard that steps into an empty orb takes it.";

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
        Terrain::Orb => {
            let Tuning { wounds, duel, .. } = &ruleset.tuning;
            let [whole, crowded, worn] = [(2, 0), (3, 0), (2, combat.orb_most_strain)]
                .map(|(wizards, strain)| ruleset.tuning.orb_factor(wizards, strain));
            let crowded = (crowded != whole).then(|| format!(" (×{crowded} with three or four wizards)"));
            let siege = match combat.orb_most_strain {
                0 => String::new(),
                _ => format!(
                    "Each blow that it turns aside strains it, down to ×{worn}. One strain mends in each round \
                     that it is left alone. "
                ),
            };
            [
                format!(
                    "A wizard inside has defence ×{whole}{}, and can still cast.",
                    crowded.unwrap_or_default()
                ),
                format!(
                    "{siege}A blow hits {}% of the time at most; in Wounds {}%, and in Duel {}%. {TAKING_AN_ORB}",
                    combat.orb_most_chance, wounds.orb_most_chance, duel.orb_chance
                ),
            ]
        }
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
        Terrain::Described(id) => described(ruleset, &ruleset[id]),
        Terrain::Shade => [
            "Blocks walking, and its enemies’ sight.".to_owned(),
            "A real, living creature leaves one when it dies. It stays until it is raised or banished."
                .to_owned(),
        ],
    }
}

fn described(ruleset: &Ruleset, kind: &TerrainKind) -> [String; 2] {
    let shelter = kind.shelters.map(|guests| match guests {
        Guests::Wizards => "Takes blows for any wizard inside.".to_owned(),
        Guests::Friends => "Takes blows for a friend inside.".to_owned(),
        Guests::FriendlyWizards => "Takes blows for a friendly wizard inside.".to_owned(),
    });
    let spread = kind.spreads.map(|Spread { chance, most, engulfs }| {
        let way = if engulfs { " towards enemies, and over them," } else { "" };
        format!("Each square spreads{way} in {chance}% of rounds, up to {most}.")
    });
    let facts = [
        (!kind.blocks.is_empty()).then(|| format!("Blocks {}.", listed(kind.blocks.iter().map(word)))),
        kind.cost.map(|cost| format!("Costs {} to enter.", counted(cost.into(), "move"))),
        kind.defence.map(|defence| format!("Defence {defence}.")),
        kind.burns.then(|| "It burns.".to_owned()),
    ];
    let abilities = super::abilities::explain_abilities(ruleset, &kind.abilities, true);
    let mut sentences = shelter.into_iter().chain(spread).chain(abilities).chain(facts.into_iter().flatten());
    [sentences.next().unwrap_or_default(), sentences.collect::<Vec<_>>().join(" ")]
}

/// As a heading has it.
pub fn terrain_name(ruleset: &Ruleset, terrain: Terrain) -> String {
    if let Terrain::Described(id) = terrain { ruleset[id].name.clone() } else { super::label(terrain) }
}

/// What an orb under this much strain does for the wizard in it.
pub fn orb_shelter(board: &Board, strain: u8) -> String {
    let Tuning { combat, wounds, duel, .. } = &board.ruleset().tuning;
    let (factor, most) = (orbs::factor(board, strain), orbs::most_strain(board));
    match board.combat() {
        Combat::Wounds => format!("In an orb: hit {}% of the time at most.", wounds.orb_most_chance),
        Combat::Duel => format!("In an orb: {}% of blows get through.", duel.orb_chance),
        Combat::Classic if most == 0 => {
            format!("In an orb: defence ×{factor}, and hit {}% of the time at most.", combat.orb_most_chance)
        }
        Combat::Classic if strain == 0 => format!("In an orb: defence ×{factor}. Each miss strains it."),
        Combat::Classic => {
            format!("Orb strained {strain} of {most}: defence ×{factor}. It mends if left alone.")
        }
    }
}

/// [`terrain_help`] for a square of this match, where an orb's numbers depend on the style and the sides.
pub fn terrain_help_in(board: &Board, terrain: Terrain, strain: u8) -> [String; 2] {
    match terrain {
        Terrain::Orb => [orb_shelter(board, strain), TAKING_AN_ORB.to_owned()],
        _ => terrain_help(board.ruleset(), terrain),
    }
}

/// Nobody can tell the plural of a modder's word.
fn is_uncountable(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Grass | Terrain::Fire | Terrain::Described(_))
}

pub(super) fn plural(ruleset: &Ruleset, terrain: Terrain) -> String {
    if is_uncountable(terrain) { singular(ruleset, terrain) } else { word(terrain) + "s" }
}

pub(super) fn singular(ruleset: &Ruleset, terrain: Terrain) -> String {
    match terrain {
        Terrain::Described(id) => format!("the {}", ruleset[id].name),
        _ if is_uncountable(terrain) => word(terrain),
        _ => format!("{} {}", article(&word(terrain)), word(terrain)),
    }
}
