//! Rounds, what a piece may do in a turn, and selecting pieces.

use super::kit::{drawn, side};
use crate::rules::{Command, Event, Phase, PieceSelector, Refusal, check, legal};

#[test]
fn a_round_is_each_sides_turn_in_seat_order_and_then_the_world_step() {
    let turn = |number, round| Event::Turn { side: side(number), round };
    assert_eq!(
        drawn("2 0 3 1", "").end_round(),
        [turn(1, 1), turn(2, 1), turn(3, 1), Event::WorldStep, turn(0, 2)]
    );
}

#[test]
fn a_dead_side_gets_no_turn() {
    let mut game = drawn("0 1 . 2", "");
    game.play("0 attacks 1; end turn");
    assert_eq!(game.board().active(), side(2));
}

#[test]
fn the_world_steps_even_when_the_first_and_last_seats_are_dead() {
    let mut game = drawn("0 1 2 3", "");
    game.play("end turn; 1 attacks 0; end turn; 2 attacks 3");
    assert_eq!(game.play("end turn"), [Event::WorldStep, Event::Turn { side: side(1), round: 2 }]);
}

#[test]
fn a_side_commands_only_its_own_pieces_and_only_in_its_turn() {
    let game = drawn("0 x 1 y 2", "0: team=1; 1: team=1");
    assert_eq!(game.refusal("1 walks to x"), Refusal::NotYourPiece);
    assert_eq!(game.refusal("x walks to y"), Refusal::NoPiece(game.at('x')));
    assert_eq!(check::command(game.view(1), Command::EndTurn), Err(Refusal::NotYourTurn));
    assert_eq!(legal::commands(game.view(1)), []);
}

#[test]
fn a_side_uses_its_pieces_in_any_order() {
    let mut game = drawn("0 w A x y . 1", "A: grunt");
    game.play("A walks to x; 0 walks to w; A walks to y");
    game.shows(". 0 . . A . 1");
}

const ACTIONS: [&str; 4] = ["A attacks b", "A casts lightning at b", "A fires at b", "A flies at b"];

#[test]
fn a_piece_walks_and_then_does_one_thing_which_finishes_it() {
    for action in ACTIONS {
        let mut game = drawn("0 A x b 1", "A: bowman flying +lightning +lightning; b: grunt");
        game.luck.blows = false;
        game.play(&format!("A walks to x; {action}"));
        for next in ACTIONS.into_iter().chain(["A walks to 0"]) {
            assert_eq!(game.refusal(next), Refusal::Finished, "{action}, then {next}");
        }
    }
}

#[test]
fn an_action_needs_at_least_one_move_left() {
    for (moves, allowed) in [(2, true), (1, false)] {
        let mut game =
            drawn("0 A x b 1", &format!("A: bowman flying +lightning full_moves={moves}; b: grunt"));
        game.play("A walks to x");
        assert_eq!(ACTIONS.map(|action| game.allows(action)), [allowed; 4]);
    }
}

#[test]
fn moves_come_back_each_turn_and_are_not_saved_up() {
    let mut game = drawn("0 A x . 1", "A: grunt");
    game.play("A walks to x");
    game.end_round();
    assert_eq!(game.piece('A').moves_left, 3);
}

#[test]
fn a_piece_that_enters_play_or_changes_sides_first_acts_on_its_owners_next_turn() {
    for (order, legend) in [
        ("0 casts call_grunt at x", "0: +call_grunt"),
        ("0 casts raise_dead at x", "0: +raise_dead; x: shade=grunt"),
        ("0 casts clone at b", "0: +clone"),
        ("0 casts subvert at x", "0: +subvert; x: grunt"),
    ] {
        let mut game = drawn("0 x y b 1", &format!("b: grunt; {legend}"));
        game.play(order);
        assert_eq!(game.refusal("x walks to y"), Refusal::Finished, "{order}");
        game.end_round();
        assert!(game.allows("x walks to y"), "{order}");
    }
}

#[test]
fn the_turn_selector_names_the_phase_of_the_piece_in_hand() {
    let mut game = drawn("A b 0 1", "A: bowman flying +lightning; b: grunt");
    let mut selector = PieceSelector::begin(game.view(0));
    assert_eq!(selector.selected(game.view(0)), Some(game.piece('0')));
    selector.select(game.view(0), game.at('A'));
    assert_eq!(selector.phase(), Phase::Moving);
    for phase in [Phase::Casting, Phase::Firing, Phase::Flying] {
        assert_eq!((selector.enter(game.view(0), phase), selector.phase()), (Ok(()), phase));
    }
    game.play("A attacks b");
    selector.select(game.view(0), game.at('A'));
    assert_eq!(selector.phase(), Phase::Done);
    assert_eq!(selector.enter(game.view(0), Phase::Firing), Err(Refusal::Finished));
}

#[test]
fn a_piece_enters_only_the_phases_that_it_has_the_means_for() {
    let game = drawn("A 0 1", "A: grunt");
    let mut selector = PieceSelector::default();
    selector.select(game.view(0), game.at('A'));
    assert_eq!(
        [Phase::Casting, Phase::Firing, Phase::Flying].map(|phase| selector.enter(game.view(0), phase)),
        [Refusal::NoSpells, Refusal::NoMissile, Refusal::CannotFly].map(Err)
    );
    assert_eq!(selector.phase(), Phase::Moving);
}

#[test]
fn leaving_casting_firing_or_flying_without_a_target_costs_nothing() {
    let game = drawn("A 0 1", "A: bowman flying +lightning");
    let mut selector = PieceSelector::default();
    selector.select(game.view(0), game.at('A'));
    for phase in [Phase::Casting, Phase::Moving, Phase::Firing, Phase::Moving, Phase::Flying, Phase::Moving] {
        assert_eq!(selector.enter(game.view(0), phase), Ok(()));
        assert!(selector.is_waiting(game.piece('A')));
    }
}

#[test]
fn the_turn_selector_offers_each_waiting_piece_until_all_are_done() {
    let mut game = drawn("A x b B 0 1", "A: grunt; B: grunt; b: grunt");
    let mut selector = PieceSelector::begin(game.view(0));
    selector.finish(game.view(0));
    game.play("A walks to x");
    selector.keep_to(game.view(0), game.at('A'));
    assert_eq!(selector.selected(game.view(0)), Some(game.piece('A')));
    game.play("A attacks b");
    selector.keep_to(game.view(0), game.at('A'));
    assert_eq!(selector.selected(game.view(0)), Some(game.piece('B')));
    selector.finish(game.view(0));
    assert_eq!(selector.phase(), Phase::Done);

    selector.select(game.view(0), game.at('0'));
    assert_eq!(selector.phase(), Phase::Moving, "a piece that was set aside can be taken up again");
}

#[test]
fn the_turn_selector_offers_nothing_out_of_turn_or_after_the_match() {
    let mut game = drawn("A 0 1", "A: bowman");
    assert_eq!(PieceSelector::begin(game.view(1)).phase(), Phase::Done);
    let mut selector = PieceSelector::begin(game.view(0));
    game.play("0 attacks 1");
    selector.keep_to(game.view(0), game.at('0'));
    assert_eq!(selector.phase(), Phase::Done);
    assert_eq!(selector.enter(game.view(0), Phase::Firing), Err(Refusal::MatchOver));
}
