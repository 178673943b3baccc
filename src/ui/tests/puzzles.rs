use super::layout::inspect;
use super::*;
use crate::mods::tests::write;

/// In a puzzle where the knight must leave the near square to the bear, which has no other.
fn at_the_door() -> User {
    let mut user = User::at_title();
    let piece = |creature, side, at: [u8; 2], moves| json!({"creature": creature, "side": side, "at": at, "moves": moves});
    let pieces = [
        piece("wizard", 0, [0, 0], 0),
        piece("knight", 0, [1, 4], 3),
        piece("bear", 0, [1, 3], 2),
        piece("wizard", 1, [3, 4], 2),
    ];
    let puzzle = duel(json!({"name": "The Door", "puzzle": 1, "pieces": pieces}));
    write(&user.home.path().join("mods/mine"), "puzzles/the_door.json", puzzle.to_string());
    user.click("mods").keys("\n").press(Key::Escape).click("puzzles").sees("0 of 41 solved");
    user
}

#[test]
fn a_puzzle_is_failed_shown_and_solved_and_counts_only_then() {
    let mut user = at_the_door();
    inspect(&mut user).click("the_door").sees("Win in this turn");
    user.click("end_turn").keys("\n").waits_for("There is a better plan").sees("0%");
    inspect(&mut user).click("show_me").waits_for("Play it yourself").click("back").sees("0 of 41 solved");
    user.click("the_door").press(Key::Escape).click("retry").sees("Win in this turn");
}

#[test]
fn a_puzzle_that_cannot_be_won_says_so() {
    let mut user = User::at_title();
    let puzzle = duel(json!({"name": "Far Off", "puzzle": 3}));
    write(&user.home.path().join("mods/mine"), "puzzles/far_off.json", puzzle.to_string());
    user.click("mods")
        .keys("\n")
        .press(Key::Escape)
        .click("puzzles")
        .click("far_off")
        .sees("“Far Off” cannot be played");
}
