//! The part of a game that everyone can see, and how events change it.

use super::piece::Serial;
use super::side::Side;
use super::{Event, Feature, Grid, Ground, Piece, SideId, Sides, Square, Tile};
use crate::content::{Combat, Creature, CreatureId, Fading, Gear, Lying, Mark, Ruleset, SpellId, Wear};
use enumset::EnumSet;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Board {
    pub ruleset: Arc<Ruleset>,
    pub(super) combat: Combat,
    pub(super) tiles: Grid<Tile>,
    /// In the order that they entered play.
    pub(super) pieces: Vec<Piece>,
    entered: u32,
    /// What pieces are under and what they wear, oldest first. Most have neither, so pieces stay small.
    pub(super) marks: Vec<(Serial, Mark)>,
    pub(super) worn: Vec<(Serial, Gear)>,
    pub(super) lying: Vec<Lying>,
    pub(super) fading: Vec<Fading>,
    /// What the wizards of sides that can restore spells have been seen to spend.
    pub(super) spent: Vec<(SideId, SpellId)>,
    pub(super) sides: Vec<Side>,
    pub(super) round: u32,
    pub(super) active: SideId,
    /// The round at whose end the next ring falls.
    pub(super) closes_at: Option<u32>,
    pub(super) fallen: u8,
    pub(super) winners: Option<Sides>,
}

impl Board {
    pub(super) fn new(ruleset: Arc<Ruleset>, tiles: Grid<Tile>, sides: Vec<Side>) -> Board {
        let (pieces, active) = (Vec::new(), SideId(0));
        Board {
            ruleset,
            combat: Combat::default(),
            tiles,
            pieces,
            entered: 0,
            marks: Vec::new(),
            worn: Vec::new(),
            lying: Vec::new(),
            fading: Vec::new(),
            spent: Vec::new(),
            sides,
            round: 1,
            active,
            closes_at: None,
            fallen: 0,
            winners: None,
        }
    }

    pub fn combat(&self) -> Combat {
        self.combat
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn pieces_of(&self, side: SideId) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.side == side)
    }

    pub fn enemies_of(&self, side: SideId) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| !self.friendly(piece.side, side))
    }

    #[inline]
    pub fn piece_at(&self, at: Square) -> Option<&Piece> {
        Some(&self.pieces[usize::from(self.tiles.get(at)?.occupant?)])
    }

    pub(super) fn piece(&self, serial: Serial) -> Option<&Piece> {
        self.pieces.binary_search_by_key(&serial, |piece| piece.serial).ok().map(|index| &self.pieces[index])
    }

    pub fn wizard(&self, side: SideId) -> Option<&Piece> {
        self.pieces_of(side).find(|piece| piece.wizard)
    }

    #[inline]
    pub fn kind(&self, piece: &Piece) -> &Creature {
        &self.ruleset[piece.creature]
    }

    pub fn sides(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.sides.len() as u8).map(SideId)
    }

    /// The side with this number, if the game has one.
    pub fn side_numbered(&self, number: usize) -> Option<SideId> {
        self.sides().nth(number)
    }

    pub fn side(&self, side: SideId) -> Side {
        self.sides[side.index()]
    }

    /// Whether the two are one side or allies.
    #[inline]
    pub fn friendly(&self, a: SideId, b: SideId) -> bool {
        a == b || self.side(a).is_allied_with(self.side(b))
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn active(&self) -> SideId {
        self.active
    }

    pub fn closes_at(&self) -> Option<u32> {
        self.closes_at
    }

    /// Whether `at` falls away at the end of this round.
    pub fn is_doomed(&self, at: Square) -> bool {
        self.closes_at.is_some_and(|round| round <= self.round)
            && self.tiles.ring(at) == i16::from(self.fallen)
    }

    /// Once the match is over, who won. Nobody has won a draw.
    pub fn winners(&self) -> Option<Sides> {
        self.winners
    }

    pub fn is_over(&self) -> bool {
        self.winners.is_some()
    }

    /// Makes the change that `event` tells of. Events must come in order, from this position.
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Turn { side, round } => self.begin_turn(side, round),
            Event::Moved { from, to, moves_left, .. } => {
                self.change(from, |piece| *piece = Piece { at: to, moves_left, ..*piece });
                self.tiles[to].occupant = self.tiles[from].occupant.take();
            }
            Event::Acted { at } => self.change(at, |piece| piece.moves_left = 0),
            Event::Appeared { who, at, stats, magical, proven, turns } => {
                let piece = Piece {
                    stats,
                    lasting: stats,
                    turns,
                    magical,
                    proven,
                    moves_left: 0,
                    ..self.newcomer(who.creature, who.side, at)
                };
                self.add(piece);
            }
            Event::Died { at, .. } => self.remove(at),
            Event::Changed { at, lasting, .. } => {
                self.refit(at, |board, _| board.change(at, |piece| piece.lasting = lasting))
            }
            Event::Hurt { at, now, .. } | Event::Healed { at, now, .. } | Event::Spent { at, now } => {
                self.refit(at, |board, _| board.change(at, |piece| piece.body = now))
            }
            Event::Guarded { at, half, .. } => self.change(at, |piece| piece.body.guard = Some(half)),
            Event::Marked { at, mark, .. } => self.mark(at, mark),
            Event::Unmarked { at, mark, .. } => {
                self.refit(at, |board, bearer| take(&mut board.marks, (bearer, mark)))
            }
            Event::Equipped { at, gear, from, .. } => self.put_on(at, gear, from),
            Event::Unequipped { at, gear, loss, .. } => self.take_off(at, gear, loss),
            Event::Altered { at, was, now, .. } => self.alter(at, was, now),
            Event::Lagged { at, turns, .. } => self.change(at, |piece| piece.lag = turns),
            Event::Fading(fading) => self.fading.push(fading),
            Event::Converted { at, side, .. } => {
                self.change(at, |piece| *piece = Piece { side, moves_left: 0, ..*piece })
            }
            Event::Proven { at, .. } => self.change(at, |piece| piece.proven = true),
            Event::Magical { at, magical } => self.change(at, |piece| piece.magical = magical),
            Event::Ground { at, now, .. } => {
                self.tiles[at].ground = now;
                self.lying.retain(|lying| now != Ground::Chasm || Square::from(lying.at) != at);
                self.forget_faded(at);
            }
            Event::Feature { at, now, .. } => {
                self.tiles[at].feature = now;
                self.forget_faded(at);
            }
            Event::Shade { at, now, .. } => {
                self.tiles[at].shade = now;
                self.forget_faded(at);
            }
            Event::Aligned { side, now, .. } => self.sides[side.index()].alignment = now,
            Event::Reserve { side, now } => self.sides[side.index()].reserve = now,
            Event::Strained { at, was, now, .. } => {
                if let Some(Feature::Orb { wear, .. }) = &mut self.tiles[at].feature {
                    *wear = Wear { strain: now, struck: now >= was };
                }
            }
            Event::WorldStep => self.age_terrain(),
            Event::RingFell { next } => self.drop_ring(next),
            Event::Out { side } => {
                self.sides[side.index()].out = true;
                // A position keeps these with the wizard, which has gone.
                self.spent.retain(|&(spender, _)| spender != side);
            }
            Event::Over { winners } => self.winners = Some(winners),
            Event::Cast { from, spell, .. } => self.note_spent(from, spell),
            Event::Restored { who, spell, .. } => {
                take(&mut self.spent, (who.side, spell));
                self.sides[who.side.index()].restores -= 1;
            }
            Event::Shot { .. }
            | Event::Exploded { .. }
            | Event::Struck { .. }
            | Event::Resisted { .. }
            | Event::Saved { .. }
            | Event::Dismissed { .. }
            | Event::Learned { .. }
            | Event::Secret { .. }
            | Event::RingMarked => {}
        }
    }

    /// That of the next piece to enter play.
    pub(super) fn next_serial(&self) -> Serial {
        Serial(self.entered)
    }

    /// A piece of this kind, ready to act, for [`Board::add`].
    pub(super) fn newcomer(&self, creature: CreatureId, side: SideId, at: Square) -> Piece {
        let kind = &self.ruleset[creature];
        let (serial, stats, wizard) = (self.next_serial(), super::Stats::of(kind), kind.wizard);
        Piece {
            serial,
            creature,
            side,
            at,
            stats,
            lasting: stats,
            body: self.fresh(kind),
            wards: kind.wards,
            conditions: EnumSet::new(),
            weapon: None,
            lag: 0,
            turns: None,
            age: 0,
            moves_left: stats.moves,
            wizard,
            magical: false,
            proven: false,
        }
    }

    pub(super) fn add(&mut self, piece: Piece) {
        self.tiles[piece.at].occupant = Some(self.pieces.len() as u16);
        self.pieces.push(piece);
        self.entered += 1;
    }

    pub(super) fn remove(&mut self, at: Square) {
        let Some(index) = self.tiles[at].occupant.take() else { return };
        let gone = self.pieces.remove(index.into()).serial;
        self.marks.retain(|&(bearer, _)| bearer != gone);
        self.worn.retain(|&(bearer, _)| bearer != gone);
        for (index, piece) in (index..).zip(&self.pieces[index.into()..]) {
            self.tiles[piece.at].occupant = Some(index);
        }
    }

    pub(super) fn change(&mut self, at: Square, change: impl FnOnce(&mut Piece)) {
        if let Some(index) = self.tiles[at].occupant {
            change(&mut self.pieces[usize::from(index)]);
        }
    }

    fn begin_turn(&mut self, side: SideId, round: u32) {
        self.count_down();
        (self.active, self.round) = (side, round);
        for piece in self.pieces.iter_mut().filter(|piece| piece.side == side) {
            *piece = piece.rested();
        }
        for tile in self.tiles.cells_mut() {
            if let Some(Feature::Mirkwood { asleep_until }) = &mut tile.feature {
                // A dead caster has no next turn to wait for.
                asleep_until.take_if(|caster| *caster == side || self.sides[caster.index()].out);
            }
        }
    }

    fn age_terrain(&mut self) {
        for tile in self.tiles.cells_mut() {
            if let Ground::Fire { rounds } = &mut tile.ground {
                *rounds = rounds.saturating_sub(1);
            }
            if let Some(Feature::Orb { wear, .. }) = &mut tile.feature {
                wear.struck = false;
            }
        }
    }

    pub(super) fn drop_ring(&mut self, next: u32) {
        for at in self.tiles.squares() {
            if self.tiles.ring(at) == i16::from(self.fallen) {
                self.tiles[at] = Tile { ground: Ground::Void, ..Tile::default() };
                self.lying.retain(|lying| Square::from(lying.at) != at);
                self.forget_faded(at);
            }
        }
        // With the rim gone, there are no edges left to join.
        self.tiles.space.wraps = false;
        self.fallen += 1;
        self.closes_at = Some(next);
    }
}

/// Takes the first `thing` out of `things`.
pub(super) fn take<T: PartialEq>(things: &mut Vec<T>, thing: T) {
    if let Some(index) = things.iter().position(|other| *other == thing) {
        things.remove(index);
    }
}
