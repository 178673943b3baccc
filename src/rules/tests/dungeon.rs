//! Doors, chasms and traps.

use super::kit::{drawn, drawn_with, modded, side};
use crate::chance::{Odds, Stake};
use crate::rules::combat::style;
use crate::rules::{Cause, Event, Flaw, Game, Ground, Obstacle, Refusal, Threat, danger};

#[test]
fn a_door_blocks_sight_until_it_is_stood_in_and_shuts_again() {
    let mut game = drawn("0 A B D . b 1", "A: bowman; B: bowman; D: door; b: grunt");
    assert_eq!(game.refusal("B fires at b"), Refusal::Unseen(Obstacle::Door));
    game.play("B walks to D");
    assert!(game.allows("B fires at b"));
    let mut game = drawn("0 A D x\n. . . b\n1 . . .", "A: grunt; D: door; b: grunt");
    game.play("A walks to D; A walks to x");
    assert!(game.board().tiles()[game.at('D')].is_shut_door());
}

#[test]
fn a_piece_in_a_doorway_can_be_shot() {
    assert!(drawn("0 A . b 1", "A: bowman; b: grunt door").allows("A fires at b"));
}

#[test]
fn only_flyers_and_missiles_cross_a_chasm_and_nothing_stands_there() {
    let legend = |piece| format!("A: {piece}; c: chasm; b: grunt");
    let game = drawn("0 A c x b 1", &legend("bowman"));
    assert_eq!(game.refusal("A walks to c"), Refusal::Blocked(Obstacle::Chasm));
    assert_eq!(game.refusal("A walks to x"), Refusal::TooFar);
    assert!(game.allows("A fires at b"));
    let mut game = drawn("0 A c x b 1", &legend("hawk"));
    assert_eq!(game.refusal("A flies to c"), Refusal::Blocked(Obstacle::Chasm));
    game.play("A flies to x");
    game.shows("0 . _ A b 1");
}

#[test]
fn a_scenario_cannot_stand_a_piece_in_a_chasm() {
    let game = drawn("0 . 1", "");
    let mut position = game.game.position();
    position.map[0] = "_..".into();
    let flaw = Flaw::Crowded { what: "piece", at: game.at('0'), other: "a chasm" };
    assert_eq!(Game::new(game.board().ruleset().clone(), &position).err(), Some(flaw));
}

#[test]
fn a_piece_that_a_chasm_opens_under_dies_and_leaves_nothing() {
    let rift = r#"{"name": "Rift", "difficulty": 1, "target": {"kind": "offensive", "range": 5},
        "effects": [{"do": "terrain", "put": "chasm"}]}"#;
    let mut game = drawn_with(modded(rift), "0 . b 1", "0: +rift; b: grunt");
    let events = game.play("0 casts rift at b");
    assert!(events.iter().any(|event| matches!(event, Event::Died { cause: Cause::Fell, .. })));
    game.shows("0 . _ 1");
}

#[test]
fn a_trap_strikes_whoever_walks_in_and_is_spent() {
    let mut game = drawn("0 A ! x 1", "A: grunt defence=6");
    let mut lucky = game.clone();
    game.play("A walks to x");
    assert_eq!(game.luck.rolled(Stake::Blow), [Odds::new(4, 10)]);
    game.shows("0 . + . 1");
    assert_eq!(game.board().tiles()[game.at('!')].ground, Ground::Floor);
    lucky.luck.blows = false;
    lucky.play("A walks to x");
    lucky.shows("0 . . A 1");
}

#[test]
fn a_trap_wounds_in_a_duel_and_the_dying_walk_no_farther() {
    let mut game = drawn("0 A ! x 1", "A: grunt ; combat=duel");
    game.play("A walks to x");
    game.shows("0 . . A 1");
    assert!(style::life(game.board(), game.piece('A')).is_some_and(|life| life.now < life.most));
    let mut game = drawn("0 A ! x 1", "A: grunt health=1; combat=duel");
    game.play("A walks to x");
    game.shows("0 . A . 1");
}

#[test]
fn a_wizard_that_dies_on_a_trap_loses() {
    let mut game = drawn("0 ! . 1", "");
    game.play("0 walks to !");
    assert_eq!(game.winners(), Some(vec![1]));
}

#[test]
fn a_flyer_lands_on_a_trap_without_springing_it() {
    let mut game = drawn("0 A ! 1", "A: hawk");
    game.play("A flies to !");
    assert_eq!(game.luck.rolled(Stake::Blow), []);
}

#[test]
fn a_walk_goes_round_a_trap_only_when_that_costs_nothing() {
    let mut game = drawn("0 . ! . .\n. A ! x .\n. . . . 1", "A: grunt");
    game.play("A walks to x");
    game.shows("0 . ! . .\n. . ! A .\n. . . . 1");
    let mut game = drawn("0 . , . .\n. A ! x .\n. . , . 1", "A: grunt moves=5");
    game.play("A walks to x");
    assert_eq!(game.luck.rolled(Stake::Blow).len(), 1);
}

#[test]
fn a_trap_is_a_danger_and_a_position_keeps_all_three() {
    let game = drawn("0 ! D _ . . . 1", "D: door");
    assert!(danger::threats(game.board(), side(0))[game.at('!')].contains(Threat::Trap));
    let position = game.game.position();
    assert_eq!(position.map, [".!+_....".into()]);
    assert_eq!(Game::new(game.board().ruleset().clone(), &position).unwrap().position(), position);
}
