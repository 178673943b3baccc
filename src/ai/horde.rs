//! How a side with no wizard plays: its casters think, its seers keep watch, and the rest go straight for their
//! prey. It also has what the horde's enemies make of its seers and its illusions.

use super::path_cache::PathCache;
use super::plans::{Stand, Step};
use super::script::{Script, is_safe, prey};
use super::{Bot, goals};
use crate::content::{Task, Trait};
use crate::rules::{Board, Command, Piece, Square, View, auras, legal, movement, space};

/// A timid piece is content this many squares from the nearest enemy.
const COMFORT: u32 = 7;
/// The chance that an illusion outlives a seer that is watching it, and one that is still far off.
const OUTLIVES_WATCH: f32 = 0.25;
const OUTLIVES_SEER: f32 = 0.7;
/// The chance that a piece is an illusion, if it is not proven and others of its horde are.
const SUSPICION: f32 = 0.45;

pub fn command(view: View, bot: &mut Bot) -> Command {
    let (board, mut paths) = (view.board, PathCache::new(view.board));
    let is_ready = |piece: &&Piece| !piece.is_done() && !bot.settled.contains(&piece.at);
    let mut ready: Vec<&Piece> = board.pieces_of(view.side).filter(is_ready).collect();
    // Those in front go first, and make room for those behind.
    ready.sort_by_cached_key(|piece| {
        prey(board, piece).map_or(-1, |prey| i64::from(board.distance_squared(piece.at, prey.at)))
    });
    for piece in ready {
        let is_runner = goals::drawing(board, piece).any(|goal| goal.goal == Task::Reach);
        let step = match piece.has(Trait::Timid) {
            _ if is_runner => Script::Guarded.march(board, &mut paths, piece),
            true => flee(board, piece),
            false => watch(board, piece)
                .or_else(|| Script::Guarded.blow(board, piece).map(|chosen| chosen.step))
                .unwrap_or_else(|| advance(board, &mut paths, piece)),
        };
        if let Some(command) = bot.commit(step) {
            return command;
        }
    }
    Command::EndTurn
}

/// A piece that sees through illusions goes where it has the most suspects in view, and keeps its distance. It has
/// no such step if there are none to be had.
fn watch(board: &Board, piece: &Piece) -> Option<Step> {
    if auras::gaze(board, piece).is_empty() {
        return None;
    }
    let suspects = || board.enemies_of(piece.side).filter(|enemy| !enemy.proven && !enemy.wizard);
    let in_view = |at| {
        let gaze = auras::gaze(board, &piece.placed(at, 0));
        suspects().filter(|suspect| gaze.contains(&suspect.at)).count()
    };
    let reach = movement::reach(board, piece);
    let safe = reach.stops().iter().filter(|stop| stop.traps == 0 && is_safe(board, piece, stop.at));
    let posts = safe.map(|stop| (in_view(stop.at), stop.at)).filter(|&(seen, _)| seen > 0);
    let (_, at) = posts.max_by_key(|&(seen, at)| (seen, space::clearance(board, piece.side, at)))?;
    Some(Step { stand: Stand::on_foot(at, 0), ..Step::stay(piece) })
}

/// The chance that no enemy sees through `illusion` by itself before it has done its work.
pub fn outlives_seers(board: &Board, illusion: &Piece) -> f32 {
    let outlives = |enemy: &Piece| match auras::gaze(board, enemy) {
        gaze if gaze.is_empty() => 1.,
        gaze if gaze.contains(&illusion.at) => OUTLIVES_WATCH,
        _ => OUTLIVES_SEER,
    };
    board.enemies_of(illusion.side).map(outlives).product()
}

/// How doubtful an unproven `piece` of a horde is. Nobody called it, so it is suspect only by its proven company.
pub fn doubt(board: &Board, piece: &Piece) -> f32 {
    if board.pieces_of(piece.side).any(|other| other.proven) { SUSPICION } else { 0. }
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
