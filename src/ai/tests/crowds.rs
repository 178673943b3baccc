//! Armies of hundreds.

use super::{MASTERS, bot};
use crate::ai::PlayStyle;
use crate::chance::{Dice, Stream};
use crate::content::{Player, Position};
use crate::rules::tests::kit::shipped;
use crate::rules::{Command, Game};
use serde_json::json;

/// Two blocks of this many goblins each, two squares apart.
fn armies(size: usize) -> Game {
    let goblin = |side: usize, number: usize| {
        let (depth, y) = (number / 20, 2 * (number % 20));
        let x = [30 - depth, 33 + depth][side];
        json!({"creature": "goblin", "side": side, "at": [x, y], "proven": true})
    };
    let wizard =
        |side: usize| json!({"creature": "wizard", "side": side, "at": [63 * side, 20], "spells": []});
    let pieces: Vec<_> = (0..2)
        .flat_map(|side| (0..size).map(move |number| goblin(side, number)).chain([wizard(side)]))
        .collect();
    let position = json!({"map": vec![".".repeat(64); 40], "sides": [{}, {}], "pieces": pieces});
    Game::new(shipped(), &shipped().read::<Position>("the armies", &position).unwrap()).unwrap()
}

/// The commands of one turn, and how many slices of thought they took, which is the same on every machine.
fn turn(level: Player, mut game: Game) -> (Vec<Command>, usize) {
    let (mut bot, mut dice) = (bot(0), Dice::new(0, Stream::Play));
    let (mut commands, mut slices) = (Vec::new(), 0);
    while commands.last() != Some(&Command::EndTurn) {
        let mut thought = bot.think(PlayStyle::from(level), game.active_view());
        let command;
        slices +=
            1 + std::iter::repeat_with(|| thought.advance()).take_while(|has_decided| !has_decided).count();
        (command, bot) = thought.finish();
        game.play(command, &mut dice).expect("the pieces that it left out of mind were not in the way");
        commands.push(command);
    }
    (commands, slices)
}

#[test]
fn it_fights_in_a_crowd() {
    for level in MASTERS {
        let (commands, _) = turn(level, armies(30));
        assert!(
            commands.iter().filter(|command| matches!(command, Command::Attack { .. })).count() >= 10,
            "{level:?}"
        );
    }
}

#[test]
fn thought_grows_in_step_with_the_pieces_and_then_no_further() {
    let [few, many, most] = [26, 260, 520].map(|size| turn(Player::Archmage, armies(size)).1);
    assert!(many <= 15 * few && 4 * most <= 5 * many, "{few}, {many} and {most} slices");
}
