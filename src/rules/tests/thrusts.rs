//! Pushing and pulling.

use super::kit::{DrawnGame, drawn_with, modded};
use crate::rules::{Cause, Event, Refusal};

const THINGS: &str = r#"
    {"name": "Push", "target": {"kind": "piece"}, "effects": {"do": "push", "squares": 3}},
    {"name": "Pull", "target": {"kind": "piece"}, "effects": {"do": "push", "squares": -3}},
    {"name": "Gale", "target": {"kind": "self", "area": {"shape": "circle", "radius": 2}},
     "effects": {"do": "push", "squares": 2}},
    {"name": "Ox", "extends": "grunt", "weight": 9}
"#;

fn arena(map: &str, legend: &str) -> DrawnGame {
    drawn_with(modded(THINGS), map, &format!("0: +push +pull +gale; {legend}"))
}

#[track_caller]
fn check(map: &str, legend: &str, order: &str, after: &str) {
    let mut game = arena(map, legend);
    game.play(order);
    game.shows(after);
}

#[test]
fn a_push_moves_a_piece_straight_away_until_something_stops_it() {
    check("0 b . . . . 1", "b: grunt", "0 casts push at b", "0 . . . b . 1");
    check("0 b . # . . 1", "b: grunt", "0 casts push at b", "0 . b # . . 1");
    check("0 . . 1\n. b . .\n. . . .", "b: grunt", "0 casts push at b", "0 . . 1\n. . . .\n. . b .");
    check("0 b . ^ . . 1", "b: grunt", "0 casts push at b", "0 . . b . . 1");
    check("0 b % . . . 1", "b: grunt", "0 casts push at b", "0 . b . . . 1");
}

#[test]
fn a_pull_stops_beside_the_caster_and_leaves_a_friend_its_moves() {
    let mut game = arena("0 . . A 1", "A: grunt");
    game.play("0 casts pull at A");
    game.shows("0 A . . 1");
    assert_eq!(game.piece('A').moves_left, 3);
}

#[test]
fn a_heavier_piece_knocks_a_lighter_aside_and_is_stopped_by_any_other() {
    let map = "0 b c . . . 1\n. . . . . . .";
    check(map, "b: ox; c: grunt", "0 casts push at b", "0 . . . b . 1\n. . c . . . .");
    check(map, "b: grunt; c: ox", "0 casts push at b", map);
    check(map, "b: grunt; c: grunt", "0 casts push at b", map);
    check("0 b c . . 1", "b: ox; c: grunt", "0 casts push at b", "0 b c . . 1");
}

#[test]
fn a_piece_pushed_into_a_chasm_dies_with_no_shade_and_a_flyer_stops_at_the_brink() {
    let mut game = arena("0 b . _ . 1", "b: grunt");
    let events = game.play("0 casts push at b");
    assert!(events.iter().any(|event| matches!(event, Event::Died { cause: Cause::Fell, .. })));
    game.shows("0 . . _ . 1");
    check("0 b . _ . 1", "b: hawk", "0 casts push at b", "0 . b _ . 1");
}

#[test]
fn a_push_springs_a_trap_and_sets_off_a_crystal() {
    check("0 b ! . . 1", "b: grunt", "0 casts push at b", "0 . + . . 1");
    check("0 b . $ . 1", "b: grunt", "0 casts push at b", "0 . + . . 1");
}

#[test]
fn a_wizard_in_an_orb_cannot_be_pushed() {
    assert_eq!(arena("0 1 . .", "1: orb").refusal("0 casts push at 1"), Refusal::Anchored);
}

#[test]
fn an_area_moves_each_piece_once_and_the_one_in_front_first() {
    check(". . A 0 b c . . . 1", "A: grunt; b: grunt; c: grunt", "0 casts gale", "A . . 0 . . b c . 1");
}

#[test]
fn a_push_crosses_a_joined_edge() {
    check(
        ". . . 0 b\n. 1 . . .\n. . . . .",
        "b: grunt; wrap",
        "0 casts push at b",
        ". . b 0 .\n. 1 . . .\n. . . . .",
    );
}
