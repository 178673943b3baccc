//! A piece's spells, as they are listed for its player.

use crate::content::SpellId;
use crate::rules::spells::{self, price, target};
use crate::rules::{Piece, View, items, legal};
use crate::text;

/// Calls from easy to hard, then the other spells, then those that are never used up.
pub fn hand(view: View, piece: &Piece) -> Vec<SpellId> {
    let mut hand = view.spells(piece);
    let spell = |id| &view.board.ruleset()[id];
    // The last sort counts most. A sort by a tuple would add its own code to a browser's download.
    hand.sort_by_cached_key(|&id| i64::from(spells::difficulty(view.board, piece, spell(id))));
    hand.sort_by_cached_key(|&id| spell(id).calls().is_none());
    hand.sort_by_cached_key(|&id| spell(id).reusable);
    hand
}

/// With how many times it can be cast, unless that is once.
pub fn name_in_hand(view: View, piece: &Piece, id: SpellId) -> String {
    let spell = &view.board.ruleset()[id];
    let charges = items::source_of(view.board, piece, id).map_or(Some(0), |gear| gear.charges);
    match view.hand(piece).filter(|&held| held == id).count() + usize::from(charges.unwrap_or(0)) {
        _ if spell.reusable || charges.is_none() => format!("{} ∞", spell.name),
        copies @ 2.. => format!("{} ×{copies}", spell.name),
        _ => spell.name.clone(),
    }
}

/// Why it cannot be chosen just now.
pub fn hindrance(view: View, piece: &Piece, id: SpellId) -> Option<String> {
    let (ruleset, can_give) =
        (view.board.ruleset(), |&gift: &SpellId| target::check_gift(view, piece, id, gift).is_ok());
    match price::check(view, piece, id) {
        Err(why) => Some(text::capitalised(&text::refusal(ruleset, why)) + "."),
        _ if legal::spell_targets(view.board, piece, &ruleset[id]).next().is_none() => {
            Some("There is no target for it from here.".to_owned())
        }
        _ => (ruleset[id].gives() && !view.spells(piece).iter().any(can_give))
            .then(|| "There is nothing to give.".to_owned()),
    }
}
