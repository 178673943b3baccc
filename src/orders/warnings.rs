//! The reasons to think again before ending a turn.

use super::Selected;
use crate::rules::{View, deal};
use crate::text::Narrator;

/// A wizard that has not acted is one only if the player `minds_wizard`.
pub fn warnings(view: View, narrator: &Narrator, minds_wizard: bool) -> Vec<String> {
    let idle = view.board.wizard(view.side).filter(|wizard| minds_wizard && !wizard.is_done());
    let idle = idle.map(|wizard| {
        let plight = match deal::is_resting(view.board, view.side) {
            true => "will rest instead of acting, and recall a spent spell",
            false => "has not acted, and could still cast a spell",
        };
        format!("{} {plight}.", narrator.who(wizard.who()).text)
    });
    let perils = view.board.pieces_of(view.side).filter_map(|piece| {
        Some(format!("{} is {}.", narrator.who(piece.who()).text, Selected::peril(view, piece)?))
    });
    let dying = view.board.pieces_of(view.side).filter(|piece| piece.body.dying == Some(1));
    let dying = dying.map(|piece| format!("{} will die for want of help.", narrator.who(piece.who()).text));
    dying.chain(perils).chain(idle).collect()
}
