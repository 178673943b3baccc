//! The part of a game that everyone can see. Its fields are private to this module and those in it.

pub(in crate::rules) mod changes;
pub mod read;
mod read_story;
pub(in crate::rules) mod write;

use super::piece::Serial;
use super::side::Side;
use crate::content::{
    Combat, Creature, CreatureId, Fading, FloorItem, Gear, Mark, Place, PlaceId, Ruleset, SpellId, Story,
};
use crate::rules::actions::combat::health;
use crate::rules::{Event, Grid, Piece, SideId, Sides, Space, Square, Tile, Tiling, Who};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Board {
    ruleset: Arc<Ruleset>,
    place: Option<PlaceId>,
    combat: Combat,
    engagement: bool,
    spell_set: Option<Arc<str>>,
    tiles: Tiling,
    /// In the order that they entered play.
    pieces: Vec<Piece>,
    entered: u32,
    /// The mounts that are being ridden, each on its rider's square. They are not among the pieces meanwhile.
    mounts: Vec<Piece>,
    /// What pieces are under and what they wear, oldest first. Most have neither, so pieces stay small.
    marks: Vec<(Serial, Mark)>,
    worn: Vec<(Serial, Gear)>,
    lying: Vec<FloorItem>,
    fading: Vec<Fading>,
    /// What the wizards of sides that can restore spells have been seen to spend.
    spent: Vec<(SideId, SpellId)>,
    /// Shared between copies until it changes. Most matches have none.
    story: Option<Arc<Story>>,
    tags: Vec<(Serial, Arc<str>)>,
    sides: Vec<Side>,
    round: u32,
    active: SideId,
    /// The round at whose end the next ring falls.
    closes_at: Option<u32>,
    fallen: u8,
    winners: Option<Sides>,
}

impl Board {
    pub(in crate::rules) fn new(ruleset: Arc<Ruleset>, tiles: Grid<Tile>, sides: Vec<Side>) -> Board {
        let (pieces, active) = (Vec::new(), SideId(0));
        Board {
            ruleset,
            place: None,
            combat: Combat::default(),
            engagement: false,
            spell_set: None,
            mounts: Vec::new(),
            tiles: Tiling::new(tiles),
            pieces,
            entered: 0,
            marks: Vec::new(),
            worn: Vec::new(),
            lying: Vec::new(),
            fading: Vec::new(),
            spent: Vec::new(),
            story: None,
            tags: Vec::new(),
            sides,
            round: 1,
            active,
            closes_at: None,
            fallen: 0,
            winners: None,
        }
    }

    #[inline]
    pub fn ruleset(&self) -> &Arc<Ruleset> {
        &self.ruleset
    }

    /// No rule depends on it.
    pub fn place(&self) -> &Place {
        self.ruleset.place(self.place)
    }

    pub fn combat(&self) -> Combat {
        self.combat
    }

    pub fn has_engagement(&self) -> bool {
        self.engagement
    }

    pub fn spell_set(&self) -> Option<&str> {
        self.spell_set.as_deref()
    }

    /// The mount that the wizard on `at` rides.
    #[inline]
    pub fn mount_at(&self, at: Square) -> Option<&Piece> {
        self.mounts.iter().find(|mount| mount.at == at)
    }

    /// The piece on `at`, or its mount if that is `who`.
    pub fn named_at(&self, at: Square, who: Who) -> Option<&Piece> {
        self.mount_at(at).filter(|mount| mount.who() == who).or(self.piece_at(at))
    }

    pub fn tiles(&self) -> &Tiling {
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
        Some(&self.pieces[self.index_at(at)?])
    }

    /// Where the piece on `at` comes in [`Board::pieces`].
    #[inline]
    pub fn index_at(&self, at: Square) -> Option<usize> {
        self.tiles.get(at)?.occupant.map(usize::from)
    }

    pub(in crate::rules) fn piece(&self, serial: Serial) -> Option<&Piece> {
        self.pieces.binary_search_by_key(&serial, |piece| piece.serial).ok().map(|index| &self.pieces[index])
    }

    pub fn wizard(&self, side: SideId) -> Option<&Piece> {
        self.pieces_of(side).find(|piece| piece.wizard)
    }

    #[inline]
    pub fn kind(&self, piece: &Piece) -> &Creature {
        &self.ruleset[piece.creature]
    }

    pub fn sides(&self) -> impl ExactSizeIterator<Item = SideId> + use<> {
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

    /// How many rings have fallen.
    pub fn fallen(&self) -> u8 {
        self.fallen
    }

    #[inline]
    pub fn space(&self) -> Space {
        self.tiles.space
    }

    #[inline]
    pub fn steps(&self, a: Square, b: Square) -> u16 {
        self.space().steps(a, b)
    }

    #[inline]
    pub fn distance_squared(&self, a: Square, b: Square) -> u32 {
        self.space().distance_squared(a, b)
    }

    /// Whether the straight line between the two is at most `range` long.
    #[inline]
    pub fn within(&self, a: Square, range: u8, b: Square) -> bool {
        self.distance_squared(a, b) <= u32::from(range).pow(2)
    }

    /// What `piece` wears, oldest first.
    pub fn worn(&self, piece: &Piece) -> impl Iterator<Item = Gear> + use<'_> {
        let serial = piece.serial;
        self.worn.iter().filter(move |(bearer, _)| *bearer == serial).map(|&(_, gear)| gear)
    }

    pub fn lying(&self) -> &[FloorItem] {
        &self.lying
    }

    pub fn marks(&self, piece: &Piece) -> impl Iterator<Item = Mark> + use<'_> {
        let serial = piece.serial;
        self.marks.iter().filter(move |(bearer, _)| *bearer == serial).map(|&(_, mark)| mark)
    }

    pub fn fading(&self) -> &[Fading] {
        &self.fading
    }

    /// What the wizard of `side` could get back by resting, if it has `restores` left.
    pub fn spent(&self, side: SideId) -> impl Iterator<Item = SpellId> {
        self.spent.iter().filter(move |(spender, _)| *spender == side).map(|&(_, spell)| spell)
    }

    #[inline]
    pub fn story(&self) -> &Story {
        static NONE: Story = Story::NONE;
        self.story.as_deref().unwrap_or(&NONE)
    }

    /// The name by which the story knows `piece`.
    #[inline]
    pub fn tag(&self, piece: &Piece) -> Option<&str> {
        self.tags.iter().find(|(bearer, _)| *bearer == piece.serial).map(|(_, tag)| &**tag)
    }

    /// The pieces with this tag, ridden mounts included.
    pub fn tagged<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Piece> {
        self.pieces.iter().chain(&self.mounts).filter(move |piece| self.tag(piece) == Some(tag))
    }

    /// Makes the change that `event` tells of. Events must come in order, from this position.
    pub fn apply(&mut self, event: &Event) {
        changes::apply(self, event)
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

    /// That of the next piece to enter play.
    pub(in crate::rules) fn next_serial(&self) -> Serial {
        Serial(self.entered)
    }

    /// A piece of this kind, ready to act, for [`changes::add`].
    pub(in crate::rules) fn new_piece(&self, creature: CreatureId, side: SideId, at: Square) -> Piece {
        let kind = &self.ruleset[creature];
        let (serial, stats, wizard) = (self.next_serial(), crate::rules::Stats::of(kind), kind.wizard);
        Piece {
            serial,
            creature,
            side,
            at,
            stats,
            lasting: stats,
            body: health::fresh_body(self, kind),
            wards: kind.wards,
            conditions: kind.conditions(),
            held: false,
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
}
