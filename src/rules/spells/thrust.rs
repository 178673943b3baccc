//! Pushing and pulling pieces, and how the heavier knocks the lighter aside.

use super::casting::Casting;
use crate::content::{Condition, Terrain, Trait};
use crate::formula::Formula;
use crate::rules::resolve::Resolver;
use crate::rules::{Board, Cause, Gait, Ground, Obstacle, Piece, Square};

impl Board {
    /// Whether an orb or a status holds `piece` where it is.
    pub(super) fn is_anchored(&self, piece: &Piece) -> bool {
        piece.is(Condition::Rooted) || self.tiles[piece.at].has(Terrain::Orb)
    }

    /// Where `piece` goes when something heavier comes through it along `(dx, dy)`: to one side, or failing that
    /// to one side and onward.
    fn aside(&self, piece: &Piece, (dx, dy): (i16, i16)) -> Option<Square> {
        let slants = [((dx - dy).signum(), (dy + dx).signum()), ((dx + dy).signum(), (dy - dx).signum())];
        let mut places =
            [(-dy, dx), (dy, -dx)].into_iter().chain(slants).map(|way| self.space().go(piece.at, way));
        places.find(|&at| self.obstacle(piece, at).is_none() && !self.is_squeeze(piece.at, at))
    }
}

impl Resolver<'_> {
    /// Moves each piece in `area` away from the caster, or towards it if `squares` is below 0.
    pub(super) fn thrust_all(&mut self, casting: &mut Casting, area: &[Square], squares: &Formula) {
        let (board, caster) = (self.board(), casting.caster);
        let is_moved = |piece: &&Piece| {
            piece.at != caster.at && board.check_subject(&caster, casting.spell, piece).is_ok()
        };
        let mut pieces: Vec<Piece> =
            area.iter().filter_map(|&at| board.piece_at(at)).filter(is_moved).copied().collect();
        // The one in front goes first, and so is not in the way of the rest.
        let sign = i64::from(squares.middling(&casting.variables).signum());
        pieces.sort_by_key(|piece| -sign * i64::from(board.distance_squared(caster.at, piece.at)));
        for piece in pieces {
            let Some(&piece) = self.board().piece(piece.serial) else { continue };
            let Some(force) = self.saving_throw(casting, &piece) else { continue };
            let squares = self.roll(casting, squares, force).clamp(-99, 99) as i16;
            self.thrust(piece, caster.at, squares);
        }
    }

    fn thrust(&mut self, mut piece: Piece, source: Square, squares: i16) {
        let space = self.board().space();
        let away = space.heading(source, piece.at);
        for _ in 0..squares.abs() {
            let way = if squares > 0 { away } else { space.heading(piece.at, source) };
            let to = space.go(piece.at, way);
            if to == source || !self.make_way(&piece, to, way) {
                return;
            }
            let ground = self.board().tiles[to].ground;
            self.relocate(piece.at, to, Gait::Thrust, piece.moves_left);
            if matches!(ground, Ground::Chasm | Ground::Void) {
                return self.kill(to, Cause::Fell);
            }
            let is_caught = ground.is_fire() || (ground == Ground::Web && !piece.has(Trait::Webwalking));
            if !self.tread(to) || is_caught {
                return;
            }
            piece = self.board().piece_at(to).copied().unwrap_or(piece);
        }
    }

    /// Says whether `piece` can be thrust into `to`, once it has done what it does to whatever is there.
    fn make_way(&mut self, piece: &Piece, to: Square, way: (i16, i16)) -> bool {
        let board = self.board();
        if !board.tiles.contains(to) || board.is_squeeze(piece.at, to) || board.is_anchored(piece) {
            return false;
        }
        if let Some(&other) = board.piece_at(to)
            && board.kind(piece).weight() > board.kind(&other).weight()
            && let Some(aside) = board.aside(&other, way).filter(|_| !board.is_anchored(&other))
        {
            self.relocate(to, aside, Gait::Thrust, other.moves_left);
            self.tread(aside);
        }
        match self.board().obstacle(piece, to) {
            None | Some(Obstacle::Fire) => true,
            Some(Obstacle::Chasm | Obstacle::Edge) => !piece.can_fly(),
            Some(Obstacle::Crystal) => {
                self.explode(to);
                false
            }
            Some(_) => false,
        }
    }
}
