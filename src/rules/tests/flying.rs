//! Taking off, landing and diving.

use super::kit::drawn;
use crate::chance::Odds;
use crate::rules::{Obstacle, Refusal};

#[test]
fn only_a_flyer_takes_off() {
    assert_eq!(drawn("0 A x 1", "A: grunt").refusal("A flies to x"), Refusal::CannotFly);
}

#[test]
fn a_flyer_walks_like_any_other_piece() {
    let mut game = drawn("0 y # A x 1", "A: hawk; x: grass");
    assert_eq!(game.refusal("A walks to y"), Refusal::TooFar);
    game.play("A walks to x");
    assert_eq!(game.piece('A').moves_left, 2);
}

#[test]
fn a_flyer_takes_off_for_any_square_within_its_remaining_moves() {
    let mut game = drawn("y . . . A x . . z 0 1", "A: hawk");
    assert!(game.allows("A flies to y"));
    game.play("A walks to x");
    assert_eq!(game.refusal("A flies to y"), Refusal::TooFar);
    game.play("A flies to z");
    game.shows(". . . . . . . . A 0 1");
}

#[test]
fn in_the_air_a_diagonal_costs_root_two() {
    let map = "A . . 0
               . x . 1
               . . y .
               . . . z";
    let reaches = |moves: u8, to: char| {
        drawn(map, &format!("A: hawk full_moves={moves}")).allows(&format!("A flies to {to}"))
    };
    assert_eq!([reaches(1, 'x'), reaches(2, 'x')], [false, true]);
    assert_eq!([reaches(2, 'y'), reaches(3, 'y')], [false, true]);
    assert_eq!([reaches(4, 'z'), reaches(5, 'z')], [false, true]);
}

#[test]
fn a_flyer_passes_over_everything() {
    let mut game = drawn("0 A # M t s ^ , 1 x", "A: hawk full_moves=8; t: tree; s: shade=grunt; 1: orb");
    game.play("A flies to x");
    game.shows("0 . # M & + ^ , 1 A");
}

#[test]
fn a_flyer_lands_only_where_it_could_stand() {
    let game = drawn("0 # ^ A O T , 1", "A: hawk; O: orb; T: tree");
    assert!(game.allows("A flies to T") && game.allows("A flies to ,"));
    assert_eq!(
        ['0', '#', '^', 'O'].map(|to| game.refusal(&format!("A flies to {to}"))),
        [Obstacle::Piece, Obstacle::Wall, Obstacle::Fire, Obstacle::Orb].map(Refusal::Blocked)
    );
}

#[test]
fn a_flyer_attacks_an_enemy_piece_tree_or_mirkwood_and_lands_if_the_square_is_then_free() {
    for (sign, legend) in [('b', "b: grunt defence=6 illusion"), ('t', "t: tree"), ('M', "")] {
        let mut game = drawn(&format!("0 A # {sign} 1"), &format!("A: hawk; {legend}"));
        assert_eq!(game.odds(&format!("A flies at {sign}")), Odds::new(3, 9));
        game.play(&format!("A flies at {sign}"));
        game.shows("0 . # A 1");
    }
}

#[test]
fn after_a_miss_a_flyer_returns_to_where_it_took_off() {
    let mut game = drawn("0 A x . b 1", "A: hawk; b: grunt");
    game.luck.blows = false;
    game.play("A walks to x; A flies at b");
    game.shows("0 . A . b 1");
}

#[test]
fn a_flyer_returns_from_a_shade_or_anything_else_that_is_left() {
    for (legend, after) in
        [("b: grunt", "0 A . + 1"), ("b: grunt tree", "0 A . b 1"), ("b: grunt illusion fire", "0 A . ^ 1")]
    {
        let mut game = drawn("0 A . b 1", &format!("A: hawk; {legend}"));
        game.play("A flies at b");
        game.shows(after);
    }
}
