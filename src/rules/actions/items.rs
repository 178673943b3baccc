//! Items: worn, drained, dropped and picked up.

use super::resolve::Resolver;
use super::{abilities, movement};
use crate::content::{Bearer, Gear, ItemId, SpellId};
use crate::rules::{Board, Event, Ground, Loss, Piece, Square};

pub fn lying_at(board: &Board, at: Square) -> impl Iterator<Item = Gear> {
    board.lying().iter().filter(move |lying| Square::from(lying.at) == at).map(|lying| lying.gear)
}

/// Whether a piece on `at` can take what lies on `from`: its own square, or one beside it that a shade bars.
pub fn is_within_grasp(board: &Board, at: Square, from: Square) -> bool {
    at == from
        || (board.tiles()[from].shade.is_some()
            && board.steps(at, from) == 1
            && !movement::is_squeeze(board, at, from))
}

/// Each different item that the piece on `at` wears.
pub fn items_at(board: &Board, at: Square) -> Vec<ItemId> {
    let mut items = Vec::new();
    for gear in board.piece_at(at).into_iter().flat_map(|piece| board.worn(piece)) {
        items.extend(Some(gear.item).filter(|item| !items.contains(item)));
    }
    items
}

/// The spells that `piece` can cast from its items.
pub fn powers<'a>(board: &'a Board, piece: &Piece) -> impl Iterator<Item = SpellId> + use<'a> {
    board.worn(piece).filter_map(|gear| board.ruleset()[gear.item].power)
}

/// The item from which `piece` would cast `spell`.
pub fn source_of(board: &Board, piece: &Piece, spell: SpellId) -> Option<Gear> {
    board.worn(piece).find(|gear| board.ruleset()[gear.item].power == Some(spell))
}

pub fn has_room_for(board: &Board, piece: &Piece, item: ItemId) -> bool {
    rivals(board, piece, item).count() < board.ruleset()[item].place.room()
}

/// What `piece` wears in the place where `item` goes.
fn rivals<'a>(board: &'a Board, piece: &Piece, item: ItemId) -> impl Iterator<Item = Gear> + use<'a> {
    board.worn(piece).filter(move |gear| board.ruleset()[gear.item].place == board.ruleset()[item].place)
}

/// Gives `piece` a new item. It drops the oldest in that place if it must.
pub fn equip(resolver: &mut Resolver, piece: &Piece, gear: Gear) {
    let oldest = rivals(resolver.board(), piece, gear.item).next();
    if let Some(old) = oldest.filter(|_| !has_room_for(resolver.board(), piece, gear.item)) {
        unequip(resolver, piece, old, Loss::Dropped);
    }
    resolver.emit(Event::Equipped { who: piece.who(), at: piece.at, gear, from: None });
    abilities::arrive(resolver, Bearer::Item(gear.item), piece);
}

/// An item that was not to last does not outlast being dropped.
pub fn unequip(resolver: &mut Resolver, piece: &Piece, gear: Gear, loss: Loss) {
    let has_floor = !matches!(resolver.board().tiles()[piece.at].ground, Ground::Chasm | Ground::Void);
    let can_lie = has_floor && gear.turns.is_none() && resolver.board().lying().len() < Gear::MOST_LYING;
    let loss = if can_lie { loss } else { Loss::Destroyed };
    resolver.emit(Event::Unequipped { who: piece.who(), at: piece.at, gear, loss });
}

pub fn drop_everything(resolver: &mut Resolver, piece: &Piece) {
    let worn: Vec<Gear> = resolver.board().worn(piece).collect();
    worn.into_iter().for_each(|gear| unequip(resolver, piece, gear, Loss::Dropped));
}

/// The piece on `at` takes whatever it has room for from the floor of `from`.
pub fn pick_up(resolver: &mut Resolver, at: Square, from: Square) {
    for gear in lying_at(resolver.board(), from).collect::<Vec<_>>() {
        let board = resolver.board();
        if let Some(&piece) = board.piece_at(at).filter(|piece| has_room_for(board, piece, gear.item)) {
            resolver.emit(Event::Equipped { who: piece.who(), at, gear, from: Some(from) });
            abilities::arrive(resolver, Bearer::Item(gear.item), &piece);
        }
    }
}

/// Nothing can walk over what lies under a shade, so the active side's pieces take it from beside.
pub fn loot_shades(resolver: &mut Resolver) {
    let board = resolver.board();
    let graves = || board.lying().iter().map(|lying| Square::from(lying.at));
    let able = board.pieces_of(board.active()).filter(|piece| !piece.is_uncontrollable());
    let finds: Vec<(Square, Square)> = able
        .flat_map(|piece| graves().map(|grave| (piece.at, grave)))
        .filter(|&(at, grave)| at != grave && is_within_grasp(board, at, grave))
        .collect();
    finds.into_iter().for_each(|(at, grave)| pick_up(resolver, at, grave));
}

/// Uses a charge of an item that has them. It crumbles with the last.
pub fn drain(resolver: &mut Resolver, piece: &Piece, was: Gear) {
    match was.charges {
        Some(charges @ 2..) => {
            let now = Gear { charges: Some(charges - 1), ..was };
            resolver.emit(Event::Altered { who: piece.who(), at: piece.at, was, now });
        }
        Some(_) => unequip(resolver, piece, was, Loss::Destroyed),
        None => {}
    }
}
