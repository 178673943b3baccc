//! Thinking in a crowd. Weighing every piece against every other would take too long, so each piece is thought about
//! with only those that are near it.

use super::plans::Step;
use crate::rules::{Board, Game, Piece, SideId, check};

/// More pieces than this are a crowd.
const CROWD: usize = 48;
/// How many of the nearest are kept in mind, and how many of the nearest enemies besides.
const NEIGHBOURS: usize = 24;
const ENEMIES: usize = 10;
/// No more pieces of one side than this move in a turn, which bounds the time that any turn takes.
const MOST_MOVERS: usize = 250;

/// The one piece that is being thought about, and the game with everybody in it.
pub struct Crowd {
    pub piece: Piece,
    pub whole: Game,
}

impl Crowd {
    /// If `game` is crowded and `side` has a piece that is `ready`, takes the far pieces out of it.
    pub fn thin(game: &mut Game, side: SideId, ready: impl Fn(&Piece) -> bool) -> Option<Crowd> {
        let board = Some(game.board()).filter(|board| is_crowded(board))?;
        let wizards: Vec<&Piece> = board.enemies_of(side).filter(|enemy| enemy.wizard).collect();
        let to_go =
            |piece: &Piece| wizards.iter().map(|wizard| board.distance_squared(wizard.at, piece.at)).min();
        // The foremost make room for the rest.
        let piece = *board
            .pieces_of(side)
            .filter(|piece| ready(piece))
            .min_by_key(|piece| (!piece.wizard, to_go(piece)))?;
        let remoteness = |other: &Piece| (board.distance_squared(other.at, piece.at), other.at);
        let limit =
            |mut all: Vec<_>, count: usize| (all.len() > count).then(|| *all.select_nth_unstable(count).1);
        let of_all = limit(board.pieces().iter().map(remoteness).collect(), NEIGHBOURS);
        let of_enemies = limit(board.enemies_of(side).map(remoteness).collect(), ENEMIES);
        let matters = |other: &Piece| {
            let limit = if board.friendly(other.side, side) {
                of_all
            } else {
                of_enemies.and(of_all.max(of_enemies))
            };
            other.wizard || board.tag(other).is_some() || limit.is_none_or(|limit| remoteness(other) < limit)
        };
        let (kept, whole): (Vec<bool>, Game) = (board.pieces().iter().map(matters).collect(), game.clone());
        game.suppose_only(&kept);
        Some(Crowd { piece, whole })
    }

    /// Whether no piece that was left out stands in the way of `step`.
    pub fn allows(&mut self, step: Step) -> bool {
        let is_legal = |game: &Game, command| check::command(game.active_view(), command).is_ok();
        let is_free = !self.whole.board().tiles()[step.stand.at].is_occupied();
        if !step.walk().is_none_or(|walk| is_free && is_legal(&self.whole, walk)) {
            return false;
        }
        step.suppose_walk(&mut self.whole);
        let is_allowed = step.deed.is_none_or(|deed| is_legal(&self.whole, deed));
        self.whole.suppose_move(step.stand.at, step.from, self.piece.moves_left);
        is_allowed
    }
}

pub fn is_crowded(board: &Board) -> bool {
    board.pieces().len() > CROWD
}

/// Whether `side` has moved as many pieces as it will in one turn, counting those that it has `settled` to leave.
pub fn has_done_enough(board: &Board, side: SideId, settled: usize) -> bool {
    board.pieces().len() > MOST_MOVERS
        && board.pieces_of(side).filter(|piece| piece.is_done()).count().max(settled) >= MOST_MOVERS
}
