//! What a story makes happen.

use super::resolve::Resolver;
use super::spells::effects;
use crate::content::{Occasion, PieceEntry, ScriptEntry, ScriptStep, Verdict};
use crate::rules::{Board, Event, Piece, SideId, Square};

/// The side and the tag of each piece that a later round is sure to bring.
pub fn coming(board: &Board) -> impl Iterator<Item = (SideId, Option<&String>)> {
    placed_by(board, |entry| entry.when == Occasion::Round)
}

/// The same for each piece that the script may yet bring, on any occasion.
pub fn unplaced(board: &Board) -> impl Iterator<Item = (SideId, Option<&String>)> {
    placed_by(board, |_| true)
}

fn placed_by(
    board: &Board,
    counts: fn(&ScriptEntry) -> bool,
) -> impl Iterator<Item = (SideId, Option<&String>)> {
    let entries = board.story().script.iter().filter(move |entry| !entry.done && counts(entry));
    entries.flat_map(|entry| &entry.steps).filter_map(|step| match step {
        ScriptStep::Place { side, tag, .. } if !board.side(SideId(*side)).out => {
            Some((SideId(*side), tag.as_ref()))
        }
        _ => None,
    })
}

fn is_due(board: &Board, entry: &ScriptEntry) -> bool {
    let result = || board.story().objectives.get(usize::from(entry.objective?))?.result;
    let has_entered = |piece: &Piece| {
        entry.at.is_some_and(|at| board.steps(at.into(), piece.at) <= entry.radius.into())
            && entry.side.is_none_or(|side| piece.side == SideId(side))
            && entry.tag.as_deref().is_none_or(|tag| board.tag(piece) == Some(tag))
    };
    match entry.when {
        Occasion::Round => entry.round.is_some_and(|round| round <= board.round()),
        Occasion::Met => result() == Some(Verdict::Met),
        Occasion::Failed => result() == Some(Verdict::Failed),
        Occasion::Death => entry.tag.as_ref().is_some_and(|tag| {
            board.tagged(tag).next().is_none() && unplaced(board).all(|(_, other)| other != Some(tag))
        }),
        Occasion::Enter => board.pieces().iter().any(has_entered),
    }
}

/// Carries out the first entry that is due, and says whether there was one.
pub(super) fn run_next(resolver: &mut Resolver) -> bool {
    let board = resolver.board();
    let due = (0..).zip(&board.story().script).find(|(_, entry)| !entry.done && is_due(board, entry));
    let Some((entry, steps)) = due.map(|(number, entry)| (number, entry.steps.clone())) else { return false };
    for (step, action) in (0..).zip(&steps) {
        let piece = take(resolver, action, [entry, step]);
        resolver.emit(Event::Scripted {
            entry,
            step,
            who: piece.map(|piece| piece.who()),
            at: piece.map(|piece| piece.at),
        });
    }
    !steps.is_empty()
}

/// Gives the speaker, or the piece that it has placed.
fn take(resolver: &mut Resolver, step: &ScriptStep, place: [u8; 2]) -> Option<Piece> {
    let board = resolver.board();
    match *step {
        ScriptStep::Say { ref who, .. } => board.tagged(who.as_ref()?).next().copied(),
        ScriptStep::Place { creature, side, at, .. } => {
            let (side, wanted) =
                (Some(SideId(side)).filter(|&side| !board.side(side).out)?, Square::from(at));
            let free = board.tiles().squares().filter(|&at| board.tiles()[at].is_free_ground());
            let at = free.min_by_key(|&at| board.distance_squared(at, wanted))?;
            let illusion = resolver.view(side).secrets.planned_illusions.contains(&place);
            effects::bring_in(resolver, resolver.board().new_piece(creature, side, at), illusion);
            resolver.board().piece_at(at).copied()
        }
        ScriptStep::Terrain { at, radius, ref clear, put, side } => {
            for at in board.tiles().around(at.into(), radius) {
                for &terrain in clear {
                    if resolver.board().tiles()[at].has(terrain) {
                        effects::clear(resolver, at, terrain);
                    }
                }
                if let Some(terrain) = put.filter(|_| resolver.board().tiles()[at].is_free_ground()) {
                    effects::put(resolver, SideId(side), at, terrain);
                }
            }
            None
        }
        ScriptStep::Give { spell, side } => {
            let wizard = *board.wizard(SideId(side))?;
            if resolver.view(wizard.side).hand(&wizard).count() < PieceEntry::LARGEST_HAND {
                resolver.emit(Event::Learned { who: wizard.who(), at: wizard.at, spell });
                resolver.emit(Event::Magical { at: wizard.at, magical: true });
            }
            None
        }
    }
}
