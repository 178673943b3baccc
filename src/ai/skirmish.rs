//! Creature against creature, for the editor's test of balance. The levels will not do for that, since they fight
//! to kill a wizard.

use crate::rules::{Command, Piece, Square, View, check, forecast, legal};

pub fn command(view: View) -> Command {
    view.board.pieces_of(view.side).find_map(|piece| charge(view, piece)).unwrap_or(Command::EndTurn)
}

/// The likeliest blow that `piece` has, or else a Call, or else a step towards the foe.
fn charge(view: View, piece: &Piece) -> Option<Command> {
    if piece.wizard || piece.is_done() {
        return None;
    }
    let (board, from) = (view.board, piece.at);
    let foes: Vec<Square> =
        board.pieces().iter().filter(|foe| foe.side != piece.side && !foe.wizard).map(|foe| foe.at).collect();
    let mut deeds: Vec<Command> = foes
        .iter()
        .flat_map(|&to| [Command::Attack { from, to, aim: None }, Command::Fire { from, to }])
        .collect();
    view.spells(piece).into_iter().for_each(|spell| legal::list_casts(view, piece, spell, &mut deeds));
    let merit = |deed: Command| match deed {
        Command::Cast(cast) if board.ruleset()[cast.spell].calls().is_some() => {
            (!cast.illusion).then_some(0.)
        }
        Command::Cast(cast) if cast.to.is_some_and(|to| !foes.contains(&to)) => None,
        _ => forecast::of(view, deed)
            .ok()
            .filter(|forecast| forecast.hits.is_some())
            .map(|forecast| forecast.odds().fraction()),
    };
    let best =
        deeds.into_iter().filter_map(|deed| Some((merit(deed)?, deed))).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, deed)| deed).or_else(|| {
        let gap = |at: Square| foes.iter().map(|&foe| board.distance_squared(at, foe)).min();
        let is_open =
            |&to: &Square| gap(to) < gap(from) && check::command(view, Command::Move { from, to }).is_ok();
        from.neighbours().filter(is_open).min_by_key(|&to| gap(to)).map(|to| Command::Move { from, to })
    })
}
