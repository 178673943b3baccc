//! The blows that nobody strikes: those of traps, fire, mirkwoods and statuses.

use super::{Blow, Delivery};
use crate::content::{Damage, Trait};
use crate::rules::actions::{movement, statuses};
use crate::rules::{Board, Feature, Piece, Square, Tile};

/// The blow of the trap on `at`.
pub fn trap_blow(board: &Board, at: Square) -> Blow {
    Blow::by_nobody(at, at, board.ruleset().tuning.terrain.trap_attack, Damage::Physical, Delivery::Trap)
}

/// The blow of a fire on `from`.
pub fn fire_blow(board: &Board, from: Square, at: Square) -> Blow {
    Blow::by_nobody(from, at, board.ruleset().tuning.terrain.fire_attack, Damage::Fire, Delivery::Fire)
}

/// The blows that fire, mirkwoods and its statuses will strike at `piece` if it ends its turn where it stands.
pub fn hazards(board: &Board, piece: &Piece) -> impl Iterator<Item = Blow> {
    let (at, terrain) = (piece.at, &board.ruleset().tuning.terrain);
    let is_harmful =
        |tile: &Tile| tile.ground.is_fire() || matches!(tile.feature, Some(Feature::Mirkwood { .. }));
    let harmful = board.tiles().around(at, 1).filter(|&from| is_harmful(&board.tiles()[from]));
    let near: Vec<Square> = harmful.filter(|&from| !movement::is_squeeze(board, from, at)).collect();
    let blow = move |from, attack, damage, delivery| Blow::by_nobody(from, at, attack, damage, delivery);
    // However many squares burn around it, it is one fire.
    let fire = near
        .iter()
        .copied()
        .find(|&from| board.tiles()[from].ground.is_fire() && !piece.has(Trait::Fireproof))
        .map(|from| fire_blow(board, from, at));
    let mirkwoods = near
        .into_iter()
        .filter(|&from| board.tiles()[from].feature == Some(Feature::Mirkwood { asleep_until: None }))
        .map(move |from| blow(from, terrain.mirkwood_attack, Damage::Physical, Delivery::Mirkwood));
    let afflictions = statuses::of(board, piece).filter_map(move |status| {
        let affliction = board.ruleset()[status].blow?;
        Some(blow(at, affliction.attack, affliction.damage, Delivery::Status(status)))
    });
    fire.into_iter().chain(mirkwoods).chain(afflictions)
}
