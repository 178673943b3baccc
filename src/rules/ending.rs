//! Who has died, which sides are out, and who has won.

use super::resolve::Resolver;
use super::{Board, Cause, Event, Piece, SideId, Sides, Square, Who};
use crate::content::Trait;

/// What has happened since the last [`Resolver::settle`].
#[derive(Default)]
pub(super) struct Moment {
    /// Each side's losses, which still count in a tie between wizards.
    losses: [u32; SideId::MOST],
    /// Whether a wizard or a piece of a horde has gone.
    is_decisive: bool,
    /// Pieces with a brood that have gone.
    parents: Vec<Who>,
}

impl Resolver<'_> {
    /// `piece` is about to die or change sides.
    pub fn note_loss(&mut self, piece: &Piece) {
        let board = self.board();
        let (is_horde, is_parent) = (board.side(piece.side).horde, board.kind(piece).brood.is_some());
        self.moment.is_decisive |= piece.wizard || is_horde;
        self.moment.parents.extend(is_parent.then_some(piece.who()));
    }

    pub fn kill(&mut self, at: Square, cause: Cause) {
        let Some(&piece) = self.board().piece_at(at) else { return };
        let leaves_no_trace = matches!(cause, Cause::Fell | Cause::Resigned | Cause::Vanished);
        let illusion = !leaves_no_trace && self.is_illusion(&piece);
        self.moment.losses[piece.side.index()] += piece.strength();
        self.note_loss(&piece);
        self.drop_everything(&piece);
        self.emit(Event::Died { who: piece.who(), at, cause, illusion });
        let is_soulless = piece.has(Trait::Undead) || piece.has(Trait::Formless) || piece.turns.is_some();
        if !(leaves_no_trace || illusion || piece.wizard || is_soulless) {
            self.set_shade(at, Some(piece.who()));
        }
    }

    /// The side whose turn it is leaves the match, as if its wizard had died.
    pub fn resign(&mut self) {
        let (board, side) = (self.board(), self.board().active);
        let mut army: Vec<Piece> = board.pieces_of(side).copied().collect();
        army.sort_by_key(|piece| !piece.wizard);
        for (index, piece) in army.iter().enumerate() {
            self.kill(piece.at, if index == 0 { Cause::Resigned } else { Cause::Vanished });
        }
        self.settle();
        self.pass_turn();
    }

    /// Closes one moment of play: wizards that died in it died together.
    pub fn settle(&mut self) {
        while let Some(parent) = self.moment.parents.pop() {
            self.orphan(parent);
        }
        if self.moment.is_decisive {
            let board = self.board();
            let fallen: Sides =
                board.sides().filter(|&side| !board.side(side).out && board.has_fallen(side)).collect();
            for side in fallen.iter() {
                let army: Vec<Square> = self.board().pieces_of(side).map(|piece| piece.at).collect();
                army.into_iter().for_each(|at| self.kill(at, Cause::Vanished));
                self.emit(Event::Out { side });
            }
            if let Some(winners) = self.board().last_standing().or_else(|| self.strongest_of(fallen)) {
                self.emit(Event::Over { winners });
            }
        }
        self.moment = Moment::default();
    }

    /// If no wizard is left, the team among `fallen` that had the strongest army, or nobody if two are equal.
    fn strongest_of(&self, fallen: Sides) -> Option<Sides> {
        let board = self.board();
        let army =
            |side| -> u32 { board.team(side).iter().map(|ally| self.moment.losses[ally.index()]).sum() };
        let best = fallen.iter().max_by_key(|&side| army(side))?;
        let tied = fallen.iter().any(|side| !board.friendly(side, best) && army(side) == army(best));
        let nobody_left = board.sides.iter().all(|side| side.out);
        nobody_left.then(|| if tied { Sides::default() } else { board.team(best) })
    }
}

impl Board {
    /// `side` and its allies, living or not.
    pub fn team(&self, side: SideId) -> Sides {
        self.sides().filter(|&other| self.friendly(side, other)).collect()
    }

    /// A horde is beaten with its last piece, or with the last of the wizards that it follows.
    pub(super) fn has_fallen(&self, side: SideId) -> bool {
        if !self.side(side).horde {
            return self.wizard(side).is_none();
        }
        let mut leaders = self.team(side).iter().filter(|&ally| !self.side(ally).horde).peekable();
        let is_leaderless = leaders.peek().is_some() && leaders.all(|ally| self.wizard(ally).is_none());
        is_leaderless || self.pieces_of(side).next().is_none()
    }

    /// The team of the living, if they are all on one.
    fn last_standing(&self) -> Option<Sides> {
        let mut living = self.sides().filter(|&side| !self.side(side).out);
        let first = living.next()?;
        living.all(|side| self.friendly(first, side)).then(|| self.team(first))
    }
}
