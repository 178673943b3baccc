//! Good play on drawn maps, and fair play over whole matches.

mod abilities;
mod bluffs;
mod crowds;
mod fair_play;
mod goals;
mod hordes;
mod magic;
mod styles;
mod survival;
mod tactics;

use super::{Bot, PlayStyle};
use crate::chance::{Dice, Stream};
use crate::content::Player;
use crate::rules::tests::kit::DrawnGame;
use crate::rules::{Cast, Command};

/// The levels of which good play is expected.
const MASTERS: [Player; 3] = [Player::Adept, Player::Archmage, Player::Grandmaster];

fn bot(seed: u64) -> Bot {
    Bot::new(Dice::new(seed, Stream::Bot))
}

/// Has `level` play the turn, and gives its commands up to the end of it.
fn turn_of(level: impl Into<PlayStyle> + Clone, bot: &mut Bot, game: &mut DrawnGame) -> Vec<Command> {
    let (side, mut commands) = (game.board().active(), Vec::new());
    while !game.board().is_over() && commands.last() != Some(&Command::EndTurn) {
        let command;
        (command, *bot) = bot.think(level.clone(), game.game.active_view()).finish();
        let events = game.game.play(command, &mut game.luck).expect("the computer keeps to the rules");
        events.iter().for_each(|event| bot.observe(game.game.view(side), event));
        commands.push(command);
    }
    commands
}

fn turn(level: impl Into<PlayStyle> + Clone, game: &mut DrawnGame) -> Vec<Command> {
    turn_of(level, &mut bot(0), game)
}

/// `level` plays side 0 against sides that only pass. Gives the round in which it won, if it did.
fn wins_within(level: impl Into<PlayStyle> + Clone, rounds: u32, game: &mut DrawnGame) -> Option<u32> {
    let mut bot = bot(0);
    (1..=rounds).find(|_| {
        turn_of(level.clone(), &mut bot, game);
        game.end_round().iter().for_each(|event| bot.observe(game.view(0), event));
        game.winners() == Some(vec![0])
    })
}

/// `level` plays side 0 for some rounds against sides that only pass.
fn play_rounds(level: Player, rounds: u32, game: &mut DrawnGame) {
    wins_within(level, rounds, game);
}

fn casts(commands: Vec<Command>) -> Vec<Cast> {
    commands
        .into_iter()
        .filter_map(|command| if let Command::Cast(cast) = command { Some(cast) } else { None })
        .collect()
}
