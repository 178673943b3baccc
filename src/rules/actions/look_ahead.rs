//! Looking ahead: what a piece could strike after a walk, when a square falls, and changes to an imagined game.

use super::{check, movement, sight};
use crate::rules::state::board::changes;
use crate::rules::{Board, Event, Gait, Game, Piece, Reach, Square};

impl Piece {
    /// The piece as it would be after going to `at`.
    pub fn placed(&self, at: Square, moves_left: u8) -> Piece {
        Piece { at, moves_left, ..*self }
    }
}

/// The stops of `reach` at which `piece` could still act. `reach` may date from before others moved.
fn footholds(board: &Board, piece: &Piece, reach: &Reach) -> impl Iterator<Item = (Square, u8)> {
    let stops = reach.arrivals(piece).map(|there| (there.at, there.moves_left));
    stops.filter(|&(at, _)| at == piece.at || !board.tiles()[at].is_occupied())
}

/// Whether `piece` can walk or fly up to `to` and still strike it.
pub fn can_close_with(board: &Board, piece: &Piece, reach: &Reach, to: Square) -> bool {
    let flies = piece.can_fly() && check::can_target(board, piece, to).is_ok();
    footholds(board, piece, reach).any(|(from, moves_left)| {
        (flies && board.within(from, moves_left, to))
            || (board.steps(from, to) == 1 && !movement::is_squeeze(board, from, to))
    })
}

/// Whether `piece` can walk to where it has `to` in sight and in `range`, and still shoot.
pub fn can_get_a_shot(board: &Board, piece: &Piece, reach: &Reach, range: u8, to: Square) -> bool {
    footholds(board, piece, reach).any(|(from, _)| {
        board.within(from, range, to)
            && check::can_target(board, &piece.placed(from, 1), to).is_ok()
            && sight::missile_obstacle(board, &piece.placed(from, 1), to).is_none()
    })
}

/// How many more rounds `at` stands after this one, if the arena closes.
pub fn falls_in(board: &Board, at: Square) -> Option<u32> {
    let rings = (board.tiles().ring(at) - i16::from(board.fallen())).max(0) as u32;
    Some(
        board.closes_at()?.saturating_sub(board.round())
            + rings * u32::from(board.ruleset().tuning.closing_pace),
    )
}

/// These ask no rule's leave, so they are only for a game from [`View::imagine`](crate::rules::View::imagine).
impl Game {
    /// Puts the piece on `from` on `to`, which must be free or the same square.
    pub fn suppose_move(&mut self, from: Square, to: Square, moves_left: u8) {
        if let Some(who) = self.board.piece_at(from).map(Piece::who) {
            self.board.apply(&Event::Moved { who, from, to, gait: Gait::Magic, moves_left });
        }
    }

    /// Leaves only the pieces that are `kept`, which has an entry for each.
    pub fn suppose_only(&mut self, kept: &[bool]) {
        changes::keep_only(&mut self.board, kept);
    }

    pub fn suppose_mirkwoods_awake(&mut self) {
        changes::wake_mirkwoods(&mut self.board, |_| true);
    }
}
