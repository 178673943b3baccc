//! Looking ahead: what a piece could strike after a walk, when a square falls, and changes to an imagined game.

use super::{Board, Event, Feature, Gait, Game, Piece, Reach, Square};

impl Piece {
    /// The piece as it would be after going to `at`.
    pub fn placed(&self, at: Square, moves_left: u8) -> Piece {
        Piece { at, moves_left, ..*self }
    }
}

impl Board {
    /// The stops of `reach` at which `piece` could still act. `reach` may date from before others moved.
    fn footholds(&self, piece: &Piece, reach: &Reach) -> impl Iterator<Item = (Square, u8)> {
        let stops = reach.stops().iter().filter(|stop| stop.moves_left > 0);
        stops
            .map(|stop| (stop.at, stop.moves_left))
            .filter(|&(at, _)| at == piece.at || !self.tiles[at].is_occupied())
    }

    /// Whether `piece` can walk or fly up to `to` and still strike it.
    pub fn can_close_with(&self, piece: &Piece, reach: &Reach, to: Square) -> bool {
        let flies = piece.can_fly() && self.check_aim(piece, to).is_ok();
        self.footholds(piece, reach).any(|(from, moves_left)| {
            (flies && self.within(from, moves_left, to))
                || (self.steps(from, to) == 1 && !self.is_squeeze(from, to))
        })
    }

    /// Whether `piece` can walk to where it has `to` in sight and in `range`, and still shoot.
    pub fn can_get_a_shot(&self, piece: &Piece, reach: &Reach, range: u8, to: Square) -> bool {
        self.footholds(piece, reach).any(|(from, _)| {
            self.within(from, range, to)
                && self.check_aim(&piece.placed(from, 1), to).is_ok()
                && self.missile_obstacle(&piece.placed(from, 1), to).is_none()
        })
    }

    /// How many more rounds `at` stands after this one, if the arena closes.
    pub fn falls_in(&self, at: Square) -> Option<u32> {
        let rings = (self.tiles.ring(at) - i16::from(self.fallen)).max(0) as u32;
        Some(self.closes_at?.saturating_sub(self.round) + rings * u32::from(self.ruleset.tuning.closing_pace))
    }
}

/// These ask no rule's leave, so they are only for a game from [`View::imagine`](super::View::imagine).
impl Game {
    /// Puts the piece on `from` on `to`, which must be free or the same square.
    pub fn suppose_move(&mut self, from: Square, to: Square, moves_left: u8) {
        if let Some(who) = self.board.piece_at(from).map(Piece::who) {
            self.board.apply(&Event::Moved { who, from, to, gait: Gait::Magic, moves_left });
        }
    }

    pub fn suppose_mirkwoods_awake(&mut self) {
        for tile in self.board.tiles.cells_mut() {
            if let Some(Feature::Mirkwood { asleep_until }) = &mut tile.feature {
                *asleep_until = None;
            }
        }
    }
}
