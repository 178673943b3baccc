//! Good play on drawn maps, and fair play over whole matches.

mod fair_play;
mod hordes;
mod magic;
mod styles;
mod survival;
mod tactics;

use super::{Mind, Style};
use crate::chance::{Dice, Stream};
use crate::content::Player;
use crate::rules::tests::kit::Trial;
use crate::rules::{Cast, Command};

/// The levels of which good play is expected.
const MASTERS: [Player; 2] = [Player::Adept, Player::Archmage];

fn mind(seed: u64) -> Mind {
    Mind::new(Dice::new(seed, Stream::Mind))
}

/// Has `level` play the turn, and gives its commands up to the end of it.
fn turn_of(level: impl Into<Style> + Clone, mind: &mut Mind, game: &mut Trial) -> Vec<Command> {
    let (side, mut commands) = (game.board().active(), Vec::new());
    while !game.board().is_over() && commands.last() != Some(&Command::EndTurn) {
        let command;
        (command, *mind) = mind.ponder(level.clone(), game.game.active_view()).finish();
        let events = game.game.play(command, &mut game.luck).expect("the computer keeps to the rules");
        events.iter().for_each(|event| mind.observe(game.game.view(side), event));
        commands.push(command);
    }
    commands
}

fn turn(level: impl Into<Style> + Clone, game: &mut Trial) -> Vec<Command> {
    turn_of(level, &mut mind(0), game)
}

/// `level` plays side 0 against sides that only pass. Gives the round in which it won, if it did.
fn wins_within(level: impl Into<Style> + Clone, rounds: u32, game: &mut Trial) -> Option<u32> {
    let mut mind = mind(0);
    (1..=rounds).find(|_| {
        turn_of(level.clone(), &mut mind, game);
        game.end_round().iter().for_each(|event| mind.observe(game.view(0), event));
        game.winners() == Some(vec![0])
    })
}

/// `level` plays side 0 for some rounds against sides that only pass.
fn play_rounds(level: Player, rounds: u32, game: &mut Trial) {
    wins_within(level, rounds, game);
}

fn casts(commands: Vec<Command>) -> Vec<Cast> {
    commands
        .into_iter()
        .filter_map(|command| if let Command::Cast(cast) = command { Some(cast) } else { None })
        .collect()
}
