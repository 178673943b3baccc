//! What painting does to a position.

use crate::content::{
    CreatureId, FeatureEntry, FloorItem, Gear, ItemId, MapCell, MapRow, PieceEntry, Position, Ruleset,
    TerrainId,
};

/// What the brush leaves on a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Ground(MapCell),
    Tree,
    Orb,
    Wizard,
    Piece(CreatureId),
    Shade(CreatureId),
    Item(ItemId),
    Terrain(TerrainId),
    /// Takes away the topmost thing.
    Rubber,
}

fn set_ground(position: &mut Position, [x, y]: [u8; 2], cell: MapCell) {
    if let Some(old) = position.map.get_mut(usize::from(y)).and_then(|row| row.0.get_mut(usize::from(x))) {
        *old = cell;
    }
}

/// Leaves `mark` on a square, clearing away what cannot share it. A wizard is only ever moved.
pub fn paint(position: &mut Position, ruleset: &Ruleset, stroke: Paint, side: u8, at: [u8; 2]) {
    use FeatureEntry::{Fire, Mirkwood, Orb, Shade, Tree};
    let cell = position.cell(at);
    if let Paint::Item(item) = stroke {
        if matches!(cell, Some(MapCell::Wall | MapCell::Chasm | MapCell::Crystal)) {
            paint(position, ruleset, Paint::Ground(MapCell::Floor), side, at);
        }
        if !position.items.iter().any(|lying| lying.at == at && lying.gear.item == item) {
            position.items.retain(|lying| lying.at != at);
            position.items.push(FloorItem { gear: Gear { item, level: 0, charges: None, turns: None }, at });
        }
        return;
    }
    let standing = position.pieces.iter().find(|piece| piece.at == at);
    let (has_piece, has_wizard) =
        (standing.is_some(), standing.is_some_and(|piece| ruleset[piece.creature].wizard));
    let is_solid = matches!(stroke, Paint::Ground(cell) if cell.is_solid());
    let ousts =
        is_solid || matches!(stroke, Paint::Wizard | Paint::Piece(_) | Paint::Shade(_) | Paint::Rubber);
    if has_wizard && ousts && stroke != Paint::Rubber {
        return;
    }
    if !has_wizard && (ousts || stroke == Paint::Orb) {
        position.pieces.retain(|piece| piece.at != at);
    }
    if stroke == Paint::Rubber && has_piece && !has_wizard {
        return;
    }
    let items = position.items.len();
    position.items.retain(|lying| lying.at != at || !(is_solid || stroke == Paint::Rubber));
    if stroke == Paint::Rubber && position.items.len() < items {
        return;
    }
    let features = position.features.len();
    position.features.retain(|feature| {
        feature.at() != at
            || match (stroke, feature) {
                (Paint::Rubber, _) | (_, Mirkwood { .. }) => false,
                (Paint::Ground(_), feature) => !is_solid && !matches!(feature, Fire { .. }),
                (_, Fire { .. }) | (Paint::Tree, Shade { .. }) | (Paint::Wizard, Orb { .. }) => true,
                (
                    Paint::Wizard | Paint::Piece(_) | Paint::Shade(_),
                    Tree { .. } | FeatureEntry::Terrain { .. },
                ) => true,
                _ => false,
            }
    });
    let is_cleared = position.features.len() < features;
    match stroke {
        Paint::Ground(cell) => set_ground(position, at, cell),
        Paint::Rubber if is_cleared => {}
        _ if stroke == Paint::Rubber
            || cell.is_some_and(|cell| cell.is_solid() || matches!(cell, MapCell::Unknown(_))) =>
        {
            set_ground(position, at, MapCell::Floor)
        }
        _ => {}
    }
    match stroke {
        Paint::Tree => position.features.push(Tree { side, at }),
        Paint::Terrain(terrain) => {
            position.features.push(FeatureEntry::Terrain { terrain, side: Some(side), at })
        }
        Paint::Orb => position.features.push(FeatureEntry::new_orb(side, at)),
        Paint::Shade(creature) => position.features.push(Shade { side, at, creature }),
        Paint::Piece(creature) => position.pieces.push(PieceEntry::new(creature, side, at)),
        Paint::Wizard => {
            match position
                .pieces
                .iter_mut()
                .find(|piece| piece.side == side && ruleset[piece.creature].wizard)
            {
                Some(wizard) => wizard.at = at,
                None => position.pieces.push(PieceEntry::new(ruleset.tuning.wizard, side, at)),
            }
        }
        Paint::Ground(_) | Paint::Item(_) | Paint::Rubber => {}
    }
    // A clock must not outlive the terrain that it was for.
    let is_repainted = position.cell(at) != cell;
    position.fading.retain(|fading| fading.at != at || !(is_repainted || is_cleared));
}

/// Grows or cuts the map at its right and bottom. A wizard that is cut off is left for the painter to place.
pub fn resize(position: &mut Position, [width, height]: [u8; 2]) {
    position.map.resize(height.into(), MapRow::default());
    for row in &mut position.map {
        row.0.resize(width.into(), MapCell::Floor);
    }
    let is_inside = |[x, y]: [u8; 2]| x < width && y < height;
    position.story.retain_objectives(|objective| objective.at.is_none_or(is_inside));
    position.items.retain(|lying| is_inside(lying.at));
    position.fading.retain(|fading| is_inside(fading.at));
    position.pieces.retain(|piece| is_inside(piece.at));
    position.features.retain(|feature| is_inside(feature.at()));
}
