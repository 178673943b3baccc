//! Reads rivals, and seats them in the scenarios that name them.

use super::json::{Json, Node};
use super::problem::{Problems, unknown};
use super::schema_check::SchemaReader;
use super::spelling::keyword;
use crate::content::{Rival, Ruleset, Scenario};

pub(super) fn read_rival((id, node): (&String, &Node), ruleset: &Ruleset) -> Result<Rival, Problems> {
    let rival = SchemaReader::<Rival>::new().read(node, &format!("the rival \"{id}\""), &ruleset.names)?;
    let kind = rival.kind.as_ref().map(|kind| ruleset.wizard_named(kind)).transpose();
    let kind = kind.map_err(|fault| node.get("kind").unwrap_or(node).place.problem(fault))?;
    Ok(Rival { id: id.clone(), kind: kind.map(|kind| ruleset[kind].id.clone()), ..rival })
}

/// Reads a scenario whose sides may name rivals. Each is put in whole, so that a save of the match has it.
pub(super) fn read_with_rivals(
    mut node: Node,
    reader: &SchemaReader<Scenario>,
    rivals: &[Rival],
    ruleset: &Ruleset,
) -> Result<Scenario, Problems> {
    let (mut problems, mut named) = (Problems::default(), Vec::new());
    for (number, link) in take_rivals(&mut node) {
        let written = link.spelling().unwrap_or_default();
        match rivals.iter().find(|rival| rival.id == keyword(written)) {
            Some(rival) => named.push((number, rival)),
            None => {
                let ids = Vec::from_iter(rivals.iter().map(|rival| &rival.id));
                problems.push(link.place.problem(unknown("rival", written, &ids)));
            }
        }
    }
    let scenario = problems.take(reader.read(&node, "the scenario", &ruleset.names));
    problems.into_result()?;
    let mut scenario = scenario.expect("a scenario with no problems has been read");
    for (number, rival) in named {
        let position = &mut scenario.position;
        position.sides[number].seat_rival(rival);
        let own = position.pieces.iter_mut().filter(|piece| usize::from(piece.side) == number);
        let wizards = own.filter(|piece| ruleset[piece.creature].wizard && !piece.whole_hand);
        // A wizard with no spells is dealt its hand later.
        for hand in wizards.filter_map(|piece| piece.spells.as_mut()).filter(|hand| !hand.is_empty()) {
            let missing = Vec::from_iter(rival.spells.iter().filter(|spell| !hand.contains(spell)));
            hand.extend(missing);
        }
    }
    Ok(scenario)
}

/// Takes the ids of rivals out of a scenario, each with the number of its side.
pub(super) fn take_rivals(scenario: &mut Node) -> Vec<(usize, Node)> {
    let Some(Node { json: Json::List(sides), .. }) = scenario.get_mut("sides") else { return Vec::new() };
    let take = |(number, side): (usize, &mut Node)| {
        side.get("rival")?.spelling()?;
        Some((number, side.remove("rival")?))
    };
    sides.iter_mut().enumerate().filter_map(take).collect()
}
