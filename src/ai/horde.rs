//! How a side with no wizard plays: its casters think, and the rest go straight for their prey.

use super::path_cache::PathCache;
use super::plans::{Stand, Step};
use super::script::{Script, is_safe, prey};
use super::{Bot, goals};
use crate::content::{Task, Trait};
use crate::rules::{Board, Command, Piece, Square, View, legal, movement, space};

/// A timid piece is content this many squares from the nearest enemy.
const COMFORT: u32 = 7;

pub fn command(view: View, bot: &mut Bot) -> Command {
    let (board, mut paths) = (view.board, PathCache::new(view.board));
    let is_ready = |piece: &&Piece| !piece.is_done() && !bot.settled.contains(&piece.at);
    let mut ready: Vec<&Piece> = board.pieces_of(view.side).filter(is_ready).collect();
    // Those in front go first, and make room for those behind.
    ready
        .sort_by_cached_key(|piece| prey(board, piece).map(|prey| board.distance_squared(piece.at, prey.at)));
    for piece in ready {
        let is_runner = goals::drawing(board, piece).any(|goal| goal.goal == Task::Reach);
        let step = match piece.has(Trait::Timid) {
            _ if is_runner => Script::Guarded.march(board, &mut paths, piece),
            true => flee(board, piece),
            false => Script::Guarded
                .blow(board, piece)
                .map_or_else(|| advance(board, &mut paths, piece), |chosen| chosen.step),
        };
        if let Some(command) = bot.commit(step) {
            return command;
        }
    }
    Command::EndTurn
}

/// A piece that can get no nearer to its prey fells what is in the way.
fn advance(board: &Board, paths: &mut PathCache, piece: &Piece) -> Step {
    let step = Script::Guarded.march(board, paths, piece);
    let Some(prey) = prey(board, piece).filter(|_| step.stand.at == piece.at) else { return step };
    let mut remoteness = |at: Square| paths.distance(board, &piece.placed(at, 0), prey);
    let here = remoteness(piece.at);
    let to = legal::attack_targets(board, piece).find(|&at| remoteness(at) < here);
    Step { deed: to.map(|to| Command::Attack { from: piece.at, to, aim: None }), ..Step::stay(piece) }
}

fn flee(board: &Board, piece: &Piece) -> Step {
    let comfort = |at| space::clearance(board, piece.side, at).unwrap_or(u32::MAX).min(COMFORT.pow(2));
    let reach = movement::reach(board, piece);
    // Of equal refuges the nearest wins, so one that is content stays put.
    let stops = reach.stops().iter().rev();
    let refuge =
        stops.max_by_key(|stop| (stop.traps == 0 && is_safe(board, piece, stop.at), comfort(stop.at)));
    Step { stand: Stand::on_foot(refuge.map_or(piece.at, |stop| stop.at), 0), ..Step::stay(piece) }
}
