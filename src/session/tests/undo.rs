use super::*;
use crate::rules::tests::kit::{DrawnGame, drawn, pinned};

/// A match, and its drawing for reading orders. Letters stand for the squares where they were drawn.
fn sit(map: &str, legend: &str) -> (MatchState, DrawnGame) {
    let drawn_game = drawn(map, legend);
    (MatchState::new(pinned(), drawn_game.game.position().into()).unwrap(), drawn_game)
}

/// Whether a walk and then `order` can be taken back.
fn can_undo(order: &str) -> bool {
    let (mut state, drawn_game) = sit(
        "0 x . b . 1
         . A c . . .
         W y . . . .",
        "0: +call_grunt +gift +meditate; A: grunt; W: grunt; b: grunt illusion; c: grunt",
    );
    state.play(drawn_game.command("W walks to y")).unwrap();
    state.play(drawn_game.command(order)).unwrap();
    state.can_undo()
}

#[test]
fn commands_are_taken_back_one_at_a_time_leaving_no_trace() {
    let (mut state, drawn_game) = sit("0 x A y z . 1", "A: hawk");
    let commands = ["0 walks to x", "A walks to y", "y flies to z"].map(|order| drawn_game.command(order));
    let before = commands.map(|command| (state.clone(), state.play(command).unwrap()).0);
    for (command, earlier) in commands.into_iter().zip(before).rev() {
        assert_eq!(state.undo(), Some(command));
        assert_same(&state, &earlier);
    }
    assert_eq!(state.undo(), None);
}

#[test]
fn a_roll_a_reveal_or_the_end_of_the_turn_is_final() {
    assert!(can_undo("A walks to x"));
    for order in
        ["A attacks c", "0 casts meditate", "0 casts true_sight at b", "0 casts true_sight at c", "end turn"]
    {
        assert!(!can_undo(order), "{order}");
    }
}

#[test]
fn an_illusory_call_is_as_final_as_a_real_one() {
    assert!(!can_undo("0 casts call_grunt at x"));
    assert!(!can_undo("0 casts call_grunt at x as illusion"));
}

#[test]
fn undo_reaches_back_to_the_last_roll_and_no_further() {
    let (mut state, drawn_game) = sit("0 x A b . 1", "A: grunt; b: grunt");
    state.play(drawn_game.command("A attacks b")).unwrap();
    let rolled = state.clone();
    state.play(drawn_game.command("0 walks to x")).unwrap();
    state.play(drawn_game.command("A attacks b")).unwrap_err();
    assert_eq!([state.undo(), state.undo()], [Some(drawn_game.command("0 walks to x")), None]);
    assert_same(&state, &rolled);
}

#[test]
fn a_match_with_undos_in_it_replays() {
    let (mut state, mut undone) = (small_match(3, 5), 0);
    while !play(&mut state, Player::Random, 2).is_empty() && !state.board().is_over() {
        // As a person would, since a computer's command cannot be taken back.
        state.play(state.think(Player::Random).finish().0).unwrap();
        undone += state.undo().iter().count();
    }
    assert!(undone > 20);
    assert_eq!(Replay::new(state).divergence(), None);
}
