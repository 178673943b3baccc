//! Steps, what they cost, and what stands in their way.

use super::kit::drawn;
use crate::rules::{Command, Event, Obstacle, Refusal, check, movement};

#[test]
fn a_step_in_any_of_eight_directions_costs_one_move() {
    for to in "stuvwxyz".chars() {
        let mut game = drawn(
            "0 s t u .
             . v A w .
             . x y z 1",
            "A: grunt",
        );
        game.play(&format!("A walks to {to}"));
        assert_eq!((game.piece('A').at, game.piece('A').moves_left), (game.at(to), 2));
    }
}

#[test]
fn a_piece_walks_as_far_as_its_moves_in_one_go_or_several() {
    let mut game = drawn("0 A x . y z 1", "A: grunt");
    assert_eq!(game.refusal("A walks to z"), Refusal::TooFar);
    game.play("A walks to x; A walks to y");
    game.shows("0 . . . A . 1");
    assert_eq!(game.refusal("A walks to z"), Refusal::Finished);
}

#[test]
fn entering_grass_costs_two_and_leaving_it_nothing_more() {
    let mut game = drawn("0 A x y 1", "A: grunt full_moves=4; x: grass");
    game.play("A walks to x");
    assert_eq!(game.piece('A').moves_left, 2);
    game.play("A walks to y");
    assert_eq!(game.piece('A').moves_left, 1);
}

#[test]
fn a_walk_takes_the_cheapest_path() {
    let mut game = drawn(
        "A , , x 1
         0 y z . .",
        "A: grunt",
    );
    let steps = game.play("A walks to x").into_iter().map(|event| match event {
        Event::Moved { to, .. } => to,
        _ => panic!("{event:?}"),
    });
    assert_eq!(steps.collect::<Vec<_>>(), ['y', 'z', 'x'].map(|letter| game.at(letter)));
}

#[test]
fn a_piece_that_has_not_moved_can_always_take_one_step() {
    let mut game = drawn("0 A x 1", "A: grunt full_moves=1; x: grass");
    game.play("A walks to x");
    assert!(game.piece('A').is_done());
}

#[test]
fn a_piece_that_has_moved_must_pay_in_full() {
    let mut game = drawn("0 A . x y 1", "A: grunt; y: grass");
    assert_eq!(game.refusal("A walks to y"), Refusal::TooFar);
    game.play("A walks to x");
    assert_eq!(game.refusal("A walks to y"), Refusal::TooFar);
}

#[test]
fn walls_pieces_shades_mirkwoods_other_sides_trees_and_fire_block() {
    for (sign, legend, obstacle) in [
        ('#', "", Obstacle::Wall),
        ('B', "B: grunt", Obstacle::Piece),
        ('b', "b: grunt", Obstacle::Piece),
        ('S', "S: shade=grunt", Obstacle::Shade),
        ('s', "s: shade=grunt", Obstacle::Shade),
        ('M', "", Obstacle::Mirkwood),
        ('t', "t: tree", Obstacle::Tree),
        ('^', "", Obstacle::Fire),
    ] {
        let game = drawn(&format!("0 A {sign} x 1"), &format!("A: grunt; {legend}"));
        assert_eq!(game.refusal("A walks to x"), Refusal::TooFar, "{sign}");
        assert_eq!(
            movement::obstacle(game.board(), game.piece('A'), game.at('A').offset(1, 0)),
            Some(obstacle)
        );
    }
}

#[test]
fn a_fireproof_piece_walks_through_fire() {
    let mut game = drawn("0 A ^ x 1", "A: grunt fireproof");
    game.play("A walks to x");
    game.shows("0 . ^ A 1");
}

#[test]
fn the_edge_is_solid() {
    let game = drawn("A 0 1", "A: hawk");
    let (from, to) = (game.at('A'), game.at('A').offset(-1, 0));
    for command in [Command::Move { from, to }, Command::Fly { from, to, aim: None }] {
        assert_eq!(check::command(game.view(0), command), Err(Refusal::Outside(to)));
    }
}

#[test]
fn no_step_blow_or_line_of_sight_squeezes_between_two_walls() {
    let map = "A # . 0
               # b . .
               . . c 1";
    assert_eq!(drawn(map, "A: bowman").refusal("A walks to b"), Refusal::Squeeze);
    assert_eq!(drawn(map, "A: bowman; b: grunt").refusal("A attacks b"), Refusal::Squeeze);
    assert_eq!(drawn(map, "A: bowman; b: grunt").refusal("A fires at b"), Refusal::Unseen(Obstacle::Wall));
    assert_eq!(drawn(map, "A: bowman; c: grunt").refusal("A fires at c"), Refusal::Unseen(Obstacle::Wall));
}

#[test]
fn a_step_may_pass_between_a_wall_and_anything_else() {
    let game = drawn(
        "A # 0
         t x 1",
        "A: grunt; t: tree",
    );
    assert!(game.allows("A walks to x"));
}

#[test]
fn an_enemy_piece_an_enemy_tree_or_a_mirkwood_is_attacked_from_where_the_attacker_stands() {
    for (sign, legend) in [('b', "b: grunt illusion"), ('t', "t: tree"), ('M', "")] {
        let mut game = drawn(&format!("0 A {sign} 1"), &format!("A: grunt; {legend}"));
        game.play(&format!("A attacks {sign}"));
        game.shows("0 A . 1");
    }
}
