//! Who has died, which sides are out, and who has won.

use super::resolve::Resolver;
use super::{abilities, habits, items, objectives, script, turns};
use crate::content::{Trait, Trigger};
use crate::rules::{Board, Cause, Event, Piece, SideId, Sides, Square, Who};

/// What has happened since the last [`settle`].
#[derive(Default)]
pub(in crate::rules) struct Losses {
    /// Each side's losses, which still count in a tie between wizards.
    losses: [u32; SideId::MOST],
    /// Whether a wizard or a piece of a horde has gone.
    is_decisive: bool,
    /// Pieces with a brood that have gone.
    parents: Vec<Who>,
}

/// `piece` is about to die or change sides.
pub fn note_loss(resolver: &mut Resolver, piece: &Piece) {
    let board = resolver.board();
    let (is_horde, is_parent) = (board.side(piece.side).horde, board.kind(piece).brood.is_some());
    resolver.pending.is_decisive |= piece.wizard || is_horde;
    resolver.pending.parents.extend(is_parent.then_some(piece.who()));
}

/// The piece on `at` dies, and a mount that it rides vanishes.
pub fn kill(resolver: &mut Resolver, at: Square, cause: Cause) {
    if let Some(&mount) = resolver.board().mount_at(at) {
        kill_one(resolver, mount, Cause::Vanished, None);
    }
    if let Some(&piece) = resolver.board().piece_at(at) {
        kill_one(resolver, piece, cause, None);
    }
}

/// `piece`, which may be a mount, dies, perhaps at the hands of a `killer`.
pub fn slay(resolver: &mut Resolver, piece: &Piece, cause: Cause, killer: Option<&Piece>) {
    if let Some(&mount) = resolver.board().mount_at(piece.at).filter(|_| piece.wizard) {
        kill_one(resolver, mount, Cause::Vanished, None);
    }
    kill_one(resolver, *piece, cause, killer);
    killer.into_iter().for_each(|killer| abilities::set_off(resolver, Trigger::Kill, killer, Some(piece)));
}

fn kill_one(resolver: &mut Resolver, piece: Piece, cause: Cause, killer: Option<&Piece>) {
    let (at, leaves_no_trace) = (piece.at, cause.leaves_no_trace());
    // An illusion that is seen through was never there to burst.
    if !leaves_no_trace && !matches!(cause, Cause::Unmasked { .. }) {
        abilities::set_off(resolver, Trigger::Death, &piece, killer);
    }
    let illusion = !leaves_no_trace && resolver.is_illusion(&piece);
    resolver.pending.losses[piece.side.index()] += piece.strength();
    note_loss(resolver, &piece);
    items::drop_everything(resolver, &piece);
    resolver.emit(Event::Died { who: piece.who(), at, cause, illusion });
    let is_soulless = piece.has(Trait::Undead) || piece.has(Trait::Formless) || piece.turns.is_some();
    let was_ridden = resolver.board().tiles()[at].is_occupied();
    // A shade there could close the only way to win.
    let board = resolver.board();
    let is_on_goal = objectives::open(board).any(|objective| objectives::covers(board, objective, at));
    if !(leaves_no_trace || illusion || piece.wizard || is_soulless || was_ridden || is_on_goal) {
        resolver.set_shade(at, Some(piece.who()));
    }
}

/// The side whose turn it is leaves the match, as if its wizard had died.
pub fn resign(resolver: &mut Resolver) {
    let (board, side) = (resolver.board(), resolver.board().active());
    let mut army: Vec<Piece> = board.pieces_of(side).copied().collect();
    army.sort_by_cached_key(|piece| !piece.wizard);
    for (index, piece) in army.iter().enumerate() {
        kill(resolver, piece.at, if index == 0 { Cause::Resigned } else { Cause::Vanished });
    }
    settle(resolver);
    turns::pass_turn(resolver);
}

/// Closes one moment of play: wizards that died in it died together.
pub fn settle(resolver: &mut Resolver) {
    let has_story = !resolver.board().story().is_empty() && !resolver.board().is_over();
    loop {
        abilities::run(resolver);
        while let Some(parent) = resolver.pending.parents.pop() {
            habits::dismiss_orphans(resolver, parent);
        }
        if has_story {
            objectives::judge(resolver);
        }
        if !(has_story && script::run_next(resolver)) {
            break;
        }
    }
    if resolver.pending.is_decisive || has_story {
        decide(resolver);
    }
    resolver.pending = Losses::default();
}

/// Puts out the sides that have lost, and ends the match if somebody has won.
fn decide(resolver: &mut Resolver) {
    let board = resolver.board();
    let (living, losers) = (board.sides().filter(|&side| !board.side(side).out), objectives::losers(board));
    let (beaten, standing): (Vec<SideId>, Vec<SideId>) = living.partition(|&side| has_fallen(board, side));
    let (failed, rest): (Vec<SideId>, Vec<SideId>) =
        standing.into_iter().partition(|&side| losers.contains(side));
    // Those that have only failed stay on the board, unless others fight on without them.
    let goes_on = rest.iter().any(|&side| !board.friendly(side, rest[0]));
    let fallen: Sides = beaten.into_iter().chain(failed.iter().copied().filter(|_| goes_on)).collect();
    for side in fallen.iter() {
        let army: Vec<Square> = resolver.board().pieces_of(side).map(|piece| piece.at).collect();
        army.into_iter().for_each(|at| kill(resolver, at, Cause::Vanished));
        resolver.emit(Event::Out { side });
    }
    let board = resolver.board();
    let winners = match rest.first() {
        Some(_) if goes_on => objectives::winners(board),
        Some(&side) => Some(team(board, side)),
        None if losers == Sides::NONE => strongest_of(resolver, fallen),
        None => Some(Sides::NONE),
    };
    winners.into_iter().for_each(|winners| resolver.emit(Event::Over { winners }));
}

/// If no wizard is left, the team among `fallen` that had the strongest army, or nobody if two are equal.
fn strongest_of(resolver: &Resolver, fallen: Sides) -> Option<Sides> {
    let board = resolver.board();
    let army =
        |side| -> u32 { team(board, side).iter().map(|ally| resolver.pending.losses[ally.index()]).sum() };
    let best = fallen.iter().max_by_key(|&side| army(side))?;
    let tied = fallen.iter().any(|side| !board.friendly(side, best) && army(side) == army(best));
    let nobody_left = board.sides().all(|side| board.side(side).out);
    nobody_left.then(|| if tied { Sides::default() } else { team(board, best) })
}

/// `side` and its allies, living or not.
pub fn team(board: &Board, side: SideId) -> Sides {
    board.sides().filter(|&other| board.friendly(side, other)).collect()
}

/// A horde is beaten with its last piece, unless more are to come, or with the last of the wizards that it follows.
pub(in crate::rules) fn has_fallen(board: &Board, side: SideId) -> bool {
    if !board.side(side).horde {
        return board.wizard(side).is_none();
    }
    let mut leaders = team(board, side).iter().filter(|&ally| !board.side(ally).horde).peekable();
    let is_leaderless = leaders.peek().is_some() && leaders.all(|ally| board.wizard(ally).is_none());
    is_leaderless
        || (board.pieces_of(side).next().is_none() && script::coming(board).all(|(other, _)| other != side))
}
