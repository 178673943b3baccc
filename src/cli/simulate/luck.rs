//! How much of a duel's result was the dice's doing.
//!
//! Each command that rolls is also played a few times with other dice, and its luck is how much better the real
//! outcome stands than those. Luck averages 0 however crudely outcomes are judged, so taking it off a result
//! favours nobody; it only lets fewer matches tell two players apart.

use crate::chance::Dice;
use crate::rules::combat::{style, wounds};
use crate::rules::{Command, Game, Piece, SideId};

/// How many other outcomes are tried.
const SAMPLES: u32 = 12;

/// The points of winning chance that `side` gained by the way that `command` took `before` to `after`.
pub fn luck(side: SideId, before: &Game, command: Command, after: &Game, dice: &mut Dice) -> f64 {
    let mut usual = 0.;
    for _ in 0..SAMPLES {
        let (mut game, unrolled) = (before.clone(), dice.clone());
        if game.play(command, dice).is_err() || *dice == unrolled {
            return 0.;
        }
        usual += chance_to_win(side, &game) / f64::from(SAMPLES);
    }
    chance_to_win(side, after) - usual
}

/// A rough guess, from the two armies, how near they are to the enemy's wizard, and the strain on the orbs.
fn chance_to_win(side: SideId, game: &Game) -> f64 {
    let board = game.board();
    if let Some(winners) = board.winners() {
        return if winners.iter().next().is_none() { 0.5 } else { winners.contains(side).into() };
    }
    let weight = |piece: &Piece| {
        let life =
            style::life(board, piece).map_or(1., |life| f64::from(life.now.max(0)) / f64::from(life.most));
        if piece.wizard {
            return 3. * life
                - board.tiles()[piece.at].orb().map_or(0.6, |wear| 0.12 * f64::from(wear.strain));
        }
        let missile = wounds::missile(board, piece).map_or(0, |missile| missile.attack);
        let might = [piece.stats.attack, piece.stats.defence, piece.stats.moves, missile].map(f64::from);
        let wizards = board.enemies_of(piece.side).filter(|enemy| enemy.wizard);
        let steps = wizards.map(|wizard| board.steps(wizard.at, piece.at)).min().unwrap_or(u16::MAX);
        let nearness = 0.6 / (2. + f64::from(steps));
        (0.08 + 0.028 * might.iter().sum::<f64>() + nearness) * (0.4 + 0.6 * life)
    };
    let signed =
        |piece: &Piece| if board.friendly(piece.side, side) { weight(piece) } else { -weight(piece) };
    1. / (1. + (-board.pieces().iter().map(signed).sum::<f64>()).exp())
}
