//! Where a side could be struck before its next turn, as far as anyone can see. Hidden spells are not counted.

use super::combat::wounds;
use super::{auras, check, movement, sight, terrain};
use crate::rules::state::board::changes;
use crate::rules::{Board, Feature, Grid, Ground, Piece, SideId, Square};
use enumset::{EnumSet, EnumSetType};

#[derive(Debug, EnumSetType)]
pub enum Threat {
    /// An enemy can walk or fly up and strike.
    Melee,
    Missile,
    Fire,
    Mirkwood,
    Falling,
    Trap,
    /// An ability strikes whoever stands there.
    Aura,
}

pub fn threats(board: &Board, side: SideId) -> Grid<EnumSet<Threat>> {
    let mut danger = board.tiles().like(EnumSet::new());
    for enemy in board.enemies_of(side) {
        mark_threats(board, &enemy.rested(), &mut danger);
    }
    let auras = auras::all(board, terrain::patches(board));
    for at in board.tiles().squares() {
        let tile = &board.tiles()[at];
        let is_exposed = |aura: &auras::Aura| {
            board.pieces_of(side).any(|piece| aura.threatens(board, &piece.placed(at, 0)))
        };
        if auras.iter().any(is_exposed) {
            danger[at] |= Threat::Aura;
        }
        if tile.ground.is_fire() {
            mark_around(board, at, Threat::Fire, &mut danger);
        }
        if tile.feature == Some(Feature::Mirkwood { asleep_until: None }) {
            mark_around(board, at, Threat::Mirkwood, &mut danger);
        }
        if tile.ground == Ground::Trap {
            danger[at] |= Threat::Trap;
        }
        if board.is_doomed(at) {
            danger[at] |= Threat::Falling;
        }
    }
    for at in board.tiles().squares().filter(|&at| !board.tiles()[at].ground.is_open()) {
        danger[at].clear();
    }
    danger
}

fn mark_threats(board: &Board, enemy: &Piece, danger: &mut Grid<EnumSet<Threat>>) {
    // Its own square is empty once it has walked off, so it must not block its own shots.
    let mut board = board.clone();
    changes::remove(&mut board, enemy.at);
    let range = wounds::missile(&board, enemy).map_or(0, |missile| missile.range);
    for stop in movement::reach(&board, enemy).stops().iter().filter(|stop| stop.moves_left > 0) {
        let from = stop.at;
        mark_around(&board, from, Threat::Melee, danger);
        for to in movement::flight(&board, &Piece { at: from, moves_left: stop.moves_left, ..*enemy }) {
            if check::eyes(&board, &enemy.placed(from, 1), to).is_ok() {
                danger[to] |= Threat::Melee;
            }
        }
        for to in board.tiles().around(from, range).filter(|&to| to != from && board.within(from, range, to))
        {
            if !danger[to].contains(Threat::Missile)
                && check::eyes(&board, &enemy.placed(from, 1), to).is_ok()
                && sight::missile_obstacle(&board, &enemy.placed(from, 1), to).is_none()
            {
                danger[to] |= Threat::Missile;
            }
        }
    }
}

fn mark_around(board: &Board, from: Square, threat: Threat, danger: &mut Grid<EnumSet<Threat>>) {
    for at in board.tiles().around(from, 1).filter(|&at| !movement::is_squeeze(board, from, at)) {
        danger[at] |= threat;
    }
}
