//! What painting does to a scenario.

use crate::content::{CreatureId, FeatureEntry, Gear, ItemId, Lying, PieceEntry, Ruleset, Scenario};

/// What the brush leaves on a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// A letter of the map.
    Ground(char),
    Tree,
    Orb,
    Wizard,
    Piece(CreatureId),
    Shade(CreatureId),
    Item(ItemId),
    /// Takes away the topmost thing.
    Rubber,
}

fn ground(scenario: &Scenario, [x, y]: [u8; 2]) -> Option<char> {
    scenario.map.get(usize::from(y))?.chars().nth(x.into())
}

fn set_ground(scenario: &mut Scenario, [x, y]: [u8; 2], letter: char) {
    if let Some(row) = scenario.map.get_mut(usize::from(y)) {
        *row = row.chars().zip(0..).map(|(old, column)| if column == x { letter } else { old }).collect();
    }
}

/// Leaves `mark` on a square, clearing away what cannot share it. A wizard is only ever moved.
pub fn paint(scenario: &mut Scenario, ruleset: &Ruleset, mark: Mark, side: u8, at: [u8; 2]) {
    use FeatureEntry::{Fire, Mirkwood, Orb, Shade, Tree};
    let letter = ground(scenario, at);
    if let Mark::Item(item) = mark {
        if matches!(letter, Some('#' | '_' | '*')) {
            paint(scenario, ruleset, Mark::Ground('.'), side, at);
        }
        if !scenario.items.iter().any(|lying| lying.at == at && lying.gear.item == item) {
            scenario.items.retain(|lying| lying.at != at);
            scenario.items.push(Lying { gear: Gear { item, level: 0, charges: None, turns: None }, at });
        }
        return;
    }
    let standing = scenario.pieces.iter().find(|piece| piece.at == at);
    let (has_piece, has_wizard) =
        (standing.is_some(), standing.is_some_and(|piece| ruleset[piece.creature].wizard));
    let is_solid = matches!(mark, Mark::Ground('#' | 'M' | '_' | '*'));
    let ousts = is_solid || matches!(mark, Mark::Wizard | Mark::Piece(_) | Mark::Shade(_) | Mark::Rubber);
    if has_wizard && ousts && mark != Mark::Rubber {
        return;
    }
    if !has_wizard && (ousts || mark == Mark::Orb) {
        scenario.pieces.retain(|piece| piece.at != at);
    }
    if mark == Mark::Rubber && has_piece && !has_wizard {
        return;
    }
    let items = scenario.items.len();
    scenario.items.retain(|lying| lying.at != at || !(is_solid || mark == Mark::Rubber));
    if mark == Mark::Rubber && scenario.items.len() < items {
        return;
    }
    let features = scenario.features.len();
    scenario.features.retain(|feature| {
        feature.at() != at
            || match (mark, feature) {
                (Mark::Rubber, _) | (_, Mirkwood { .. }) => false,
                (Mark::Ground(_), feature) => !is_solid && !matches!(feature, Fire { .. }),
                (_, Fire { .. }) | (Mark::Tree, Shade { .. }) | (Mark::Wizard, Orb { .. }) => true,
                (Mark::Wizard | Mark::Piece(_) | Mark::Shade(_), Tree { .. }) => true,
                _ => false,
            }
    });
    let is_cleared = scenario.features.len() < features;
    match mark {
        Mark::Ground(letter) => set_ground(scenario, at, letter),
        Mark::Rubber if is_cleared => {}
        _ if mark == Mark::Rubber || matches!(letter, Some('#' | 'M' | 'm' | '_' | '*')) => {
            set_ground(scenario, at, '.')
        }
        _ => {}
    }
    match mark {
        Mark::Tree => scenario.features.push(Tree { side, at }),
        Mark::Orb => scenario.features.push(FeatureEntry::new_orb(side, at)),
        Mark::Shade(creature) => scenario.features.push(Shade { side, at, creature }),
        Mark::Piece(creature) => scenario.pieces.push(PieceEntry::new(creature, side, at)),
        Mark::Wizard => {
            match scenario
                .pieces
                .iter_mut()
                .find(|piece| piece.side == side && ruleset[piece.creature].wizard)
            {
                Some(wizard) => wizard.at = at,
                None => scenario.pieces.push(PieceEntry::new(ruleset.tuning.wizard, side, at)),
            }
        }
        Mark::Ground(_) | Mark::Item(_) | Mark::Rubber => {}
    }
    // A clock must not outlive the terrain that it was for.
    let is_repainted = ground(scenario, at) != letter;
    scenario.fading.retain(|fading| fading.at != at || !(is_repainted || is_cleared));
}

/// Grows or cuts the map at its right and bottom. A wizard that is cut off is left for the painter to place.
pub fn resize(scenario: &mut Scenario, [width, height]: [u8; 2]) {
    scenario.map.resize(height.into(), String::new());
    for row in &mut scenario.map {
        *row = row.chars().chain(std::iter::repeat('.')).take(width.into()).collect();
    }
    let is_inside = |[x, y]: [u8; 2]| x < width && y < height;
    scenario.items.retain(|lying| is_inside(lying.at));
    scenario.fading.retain(|fading| is_inside(fading.at));
    scenario.pieces.retain(|piece| is_inside(piece.at));
    scenario.features.retain(|feature| is_inside(feature.at()));
}
