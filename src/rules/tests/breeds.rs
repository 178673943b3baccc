//! The traits and habits that the Gauntlet's enemies are built from.

use super::kit::{DrawnGame, drawn_with, modded};
use crate::content::Condition;
use crate::rules::{Obstacle, Refusal, movement};

const THINGS: &str = r#"
    {"name": "Weaver", "extends": "grunt", "traits": "webwalking", "trail": "web"},
    {"name": "Queen", "extends": "grunt", "brood": {"creature": "grunt", "most": 2, "bound": true}},
    {"name": "Hen", "extends": "grunt", "brood": {"creature": "grunt", "most": 9, "count": 2}},
    {"name": "Thief", "extends": "grunt", "renews": "invisibility"}
"#;

fn arena(map: &str, legend: &str) -> DrawnGame {
    drawn_with(modded(THINGS), map, legend)
}

#[test]
fn a_trail_is_left_on_each_free_square_that_a_piece_walks_off() {
    let mut game = arena("0 A T . x 1", "A: weaver; T: tree");
    game.play("A walks to x");
    game.shows("0 % & % A 1");
}

#[test]
fn a_web_costs_four_moves_and_tears_unless_the_piece_walks_webs() {
    assert_eq!(arena("0 A . % 1", "A: grunt").refusal("A walks to %"), Refusal::TooFar);
    let mut game = arena("0 A % . 1", "A: grunt");
    game.play("A walks to %");
    assert!(game.piece('A').is_done() && movement::cost(game.board(), game.piece('A'), game.at('A')) == 1);
    let mut game = arena("0 A % % x 1", "A: grunt webwalking");
    game.play("A walks to x");
    game.shows("0 . % % A 1");
}

#[test]
fn a_web_burns_like_grass() {
    let mut game = arena("0 . ^ % . 1", "");
    game.luck.scenery = true;
    game.end_round();
    game.shows("0 . ^ ^ . 1");
}

#[test]
fn a_devourer_eats_through_walls_trees_mirkwoods_and_shades_but_not_its_own_trees() {
    let mut game = arena("0 A # t M s T x 1", "A: grunt devouring moves=6; t: tree; s: shade=grunt; T: tree");
    game.play("A walks to x");
    game.shows("0 . . . . . & A 1");
    assert_eq!(
        arena("0 A _ 1", "A: grunt devouring").refusal("A walks to _"),
        Refusal::Blocked(Obstacle::Chasm)
    );
}

#[test]
fn a_brood_grows_towards_the_enemy_up_to_its_limit_and_vanishes_with_its_last_parent() {
    let mut game = arena("0 . . . b 1", "b: queen; 0: +mind_blast");
    game.end_round();
    game.shows("0 . . * b 1");
    game.end_rounds(3);
    game.shows("0 . * * b 1");
    let mut twins = arena("0 A b c d 1", "A: hawk; b: grunt; c: queen; d: queen");
    twins.play("A flies at c");
    twins.shows("0 A b + d 1");
    let mut single = arena("0 A b c 1", "A: hawk; b: grunt; c: queen");
    single.play("A flies at c");
    single.shows("0 A . + 1");
}

#[test]
fn a_brood_that_is_not_bound_outlives_its_parent_and_that_of_an_illusion_is_illusory() {
    let mut game = arena("0 A . . b 1", "A: hawk; b: hen illusion");
    game.end_round();
    game.play("A flies at b");
    game.shows("0 . * * A 1");
    assert!(game.board().pieces().iter().skip(3).all(|young| game.view(1).is_illusion(young)));
}

#[test]
fn a_renewed_status_returns_as_each_turn_begins() {
    let mut game = arena("0 A b 1", "A: grunt; b: thief");
    game.luck.blows = false;
    let is_cloaked = |game: &DrawnGame| game.piece('b').is(Condition::Invisible);
    game.play("end turn");
    assert!(is_cloaked(&game));
    game.play("b attacks A; end turn");
    assert!(!is_cloaked(&game));
    game.play("end turn");
    assert!(is_cloaked(&game));
}

#[test]
fn a_homing_missile_needs_range_but_no_line_of_sight() {
    let game = arena("0 A # b . . . c 1", "A: bowman homing; b: grunt; c: grunt");
    assert!(game.allows("A fires at b"));
    assert_eq!(game.refusal("A fires at c"), Refusal::OutOfRange);
}

#[test]
fn a_formless_creature_leaves_no_shade() {
    let mut game = arena("0 A b 1", "A: grunt; b: grunt formless");
    game.play("A attacks b");
    game.shows("0 A . 1");
}
