//! Items: worn, drained, dropped and picked up.

use super::board::take;
use super::resolve::Resolver;
use super::{Board, Event, Ground, Loss, Piece, Square};
use crate::content::{Gear, ItemId, Lying, SpellId};

impl Board {
    /// What `piece` wears, oldest first.
    pub fn worn(&self, piece: &Piece) -> impl Iterator<Item = Gear> + use<'_> {
        let serial = piece.serial;
        self.worn.iter().filter(move |(bearer, _)| *bearer == serial).map(|&(_, gear)| gear)
    }

    pub fn lying(&self) -> &[Lying] {
        &self.lying
    }

    pub fn lying_at(&self, at: Square) -> impl Iterator<Item = Gear> {
        self.lying.iter().filter(move |lying| Square::from(lying.at) == at).map(|lying| lying.gear)
    }

    /// Whether a piece on `at` can take what lies on `from`: its own square, or one beside it that a shade bars.
    pub fn is_within_grasp(&self, at: Square, from: Square) -> bool {
        at == from
            || (self.tiles[from].shade.is_some() && self.steps(at, from) == 1 && !self.is_squeeze(at, from))
    }

    /// Each different item that the piece on `at` wears.
    pub fn items_at(&self, at: Square) -> Vec<ItemId> {
        let mut items = Vec::new();
        for gear in self.piece_at(at).into_iter().flat_map(|piece| self.worn(piece)) {
            items.extend(Some(gear.item).filter(|item| !items.contains(item)));
        }
        items
    }

    /// The spells that `piece` can cast from its items.
    pub fn powers(&self, piece: &Piece) -> impl Iterator<Item = SpellId> + use<'_> {
        self.worn(piece).filter_map(|gear| self.ruleset[gear.item].power)
    }

    /// The item from which `piece` would cast `spell`.
    pub fn source_of(&self, piece: &Piece, spell: SpellId) -> Option<Gear> {
        self.worn(piece).find(|gear| self.ruleset[gear.item].power == Some(spell))
    }

    pub fn has_room_for(&self, piece: &Piece, item: ItemId) -> bool {
        self.rivals(piece, item).count() < self.ruleset[item].place.room()
    }

    /// What `piece` wears in the place where `item` goes.
    fn rivals(&self, piece: &Piece, item: ItemId) -> impl Iterator<Item = Gear> + use<'_> {
        self.worn(piece).filter(move |gear| self.ruleset[gear.item].place == self.ruleset[item].place)
    }

    pub(super) fn put_on(&mut self, at: Square, gear: Gear, from: Option<Square>) {
        from.into_iter().for_each(|from| take(&mut self.lying, Lying { gear, at: from.entry() }));
        self.refit(at, |board, bearer| board.worn.push((bearer, gear)));
    }

    pub(super) fn take_off(&mut self, at: Square, gear: Gear, loss: Loss) {
        self.refit(at, |board, bearer| take(&mut board.worn, (bearer, gear)));
        self.lying.extend((loss == Loss::Dropped).then_some(Lying { gear, at: at.entry() }));
    }

    pub(super) fn alter(&mut self, at: Square, was: Gear, now: Gear) {
        self.refit(at, |board, bearer| {
            board
                .worn
                .iter_mut()
                .filter(|worn| **worn == (bearer, was))
                .take(1)
                .for_each(|(_, gear)| *gear = now)
        });
    }
}

impl Resolver<'_> {
    /// Gives `piece` a new item. It drops the oldest in that place if it must.
    pub(super) fn equip(&mut self, piece: &Piece, gear: Gear) {
        let oldest = self.board().rivals(piece, gear.item).next();
        if let Some(old) = oldest.filter(|_| !self.board().has_room_for(piece, gear.item)) {
            self.unequip(piece, old, Loss::Dropped);
        }
        self.emit(Event::Equipped { who: piece.who(), at: piece.at, gear, from: None });
    }

    /// An item that was not to last does not outlast being dropped.
    pub(super) fn unequip(&mut self, piece: &Piece, gear: Gear, loss: Loss) {
        let has_floor = !matches!(self.board().tiles[piece.at].ground, Ground::Chasm | Ground::Void);
        let can_lie = has_floor && gear.turns.is_none() && self.board().lying.len() < Gear::MOST_LYING;
        let loss = if can_lie { loss } else { Loss::Destroyed };
        self.emit(Event::Unequipped { who: piece.who(), at: piece.at, gear, loss });
    }

    pub(super) fn drop_everything(&mut self, piece: &Piece) {
        let worn: Vec<Gear> = self.board().worn(piece).collect();
        worn.into_iter().for_each(|gear| self.unequip(piece, gear, Loss::Dropped));
    }

    /// The piece on `at` takes whatever it has room for from the floor of `from`.
    pub(super) fn pick_up(&mut self, at: Square, from: Square) {
        for gear in self.board().lying_at(from).collect::<Vec<_>>() {
            let board = self.board();
            if let Some(who) =
                board.piece_at(at).filter(|piece| board.has_room_for(piece, gear.item)).map(Piece::who)
            {
                self.emit(Event::Equipped { who, at, gear, from: Some(from) });
            }
        }
    }

    /// Nothing can walk over what lies under a shade, so the active side's pieces take it from beside.
    pub(super) fn rob_shades(&mut self) {
        let board = self.board();
        let graves = || board.lying.iter().map(|lying| Square::from(lying.at));
        let able = board.pieces_of(board.active).filter(|piece| !piece.is_out_of_hand());
        let finds: Vec<(Square, Square)> = able
            .flat_map(|piece| graves().map(|grave| (piece.at, grave)))
            .filter(|&(at, grave)| at != grave && board.is_within_grasp(at, grave))
            .collect();
        finds.into_iter().for_each(|(at, grave)| self.pick_up(at, grave));
    }

    /// Uses a charge of an item that has them. It crumbles with the last.
    pub(super) fn drain(&mut self, piece: &Piece, was: Gear) {
        match was.charges {
            Some(charges @ 2..) => {
                let now = Gear { charges: Some(charges - 1), ..was };
                self.emit(Event::Altered { who: piece.who(), at: piece.at, was, now });
            }
            Some(_) => self.unequip(piece, was, Loss::Destroyed),
            None => {}
        }
    }
}
