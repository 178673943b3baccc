//! Missiles, lines of sight and fireballs.

use super::kit::drawn;
use crate::chance::{Odds, Stake};
use crate::rules::{Obstacle, Refusal};

#[test]
fn a_missile_strikes_with_its_own_attack() {
    assert_eq!(
        drawn("0 A . b 1", "A: bowman attack=50; b: grunt defence=9").odds("A fires at b"),
        Odds::new(1, 4)
    );
}

#[test]
fn only_a_piece_with_a_missile_fires() {
    assert_eq!(drawn("0 A 1", "A: grunt").refusal("A fires at 1"), Refusal::NoMissile);
}

#[test]
fn range_is_straight_line_distance() {
    let game = drawn(
        "A . . . . b
         . . . . . c
         . . . . . .
         . . . . d .
         0 1 . . e .",
        "A: bowman; b: grunt; c: grunt; d: grunt; e: grunt",
    );
    assert!(game.allows("A fires at b") && game.allows("A fires at d"));
    assert_eq!([game.refusal("A fires at c"), game.refusal("A fires at e")], [Refusal::OutOfRange; 2]);
}

#[test]
fn walls_trees_mirkwoods_orbs_pieces_and_other_sides_shades_block_sight() {
    for (sign, legend, obstacle) in [
        ('#', "", Obstacle::Wall),
        ('T', "T: tree", Obstacle::Tree),
        ('t', "t: tree", Obstacle::Tree),
        ('M', "", Obstacle::Mirkwood),
        ('O', "O: orb", Obstacle::Orb),
        ('B', "B: grunt", Obstacle::Piece),
        ('b', "b: hawk", Obstacle::Piece),
        ('s', "s: shade=grunt", Obstacle::Shade),
    ] {
        let game = drawn(&format!("0 A . {sign} . 1"), &format!("A: bowman; {legend}"));
        assert_eq!(game.refusal("A fires at 1"), Refusal::Unseen(obstacle));
    }
}

#[test]
fn grass_fire_and_a_sides_own_shades_do_not_block_sight() {
    assert!(drawn("0 A , ^ S 1", "A: bowman; S: shade=grunt").allows("A fires at 1"));
}

#[test]
fn only_what_is_on_the_line_blocks_it() {
    let game = drawn(
        "0 # # # #
         A . . . 1
         . # # # #",
        "A: bowman",
    );
    assert!(game.allows("A fires at 1"));
}

#[test]
fn a_line_that_runs_between_two_squares_needs_only_one_of_them_clear() {
    let sees = |map| drawn(map, "A: bowman").allows("A fires at 1");
    assert!(sees("A # 0 \n . . 1") && sees("A . 0 \n . # 1"));
    assert!(!sees("A # 0 \n . # 1"));
}

#[test]
fn an_arrow_needs_something_to_hit_but_a_fireball_may_be_aimed_at_any_square() {
    for sign in ['x', '#', ',', '^'] {
        let game = drawn(&format!("0 {sign} A . 1"), "A: torch; 0: +fireball");
        assert!(
            game.allows(&format!("A fires at {sign}")) && game.allows(&format!("0 casts fireball at {sign}"))
        );
    }
    assert_eq!(drawn("0 A x 1", "A: bowman").refusal("A fires at x"), Refusal::NothingToStrike);
}

const FIREBALLS: [&str; 2] = ["A fires at", "A casts fireball at"];

#[test]
fn a_fireball_destroys_a_tree_or_mirkwood() {
    for fireball in FIREBALLS {
        for (sign, legend) in [('t', "t: tree"), ('T', "T: tree"), ('M', "")] {
            let mut game = drawn(&format!("0 A . {sign} . 1"), &format!("A: torch +fireball; {legend}"));
            game.luck.blows = false;
            game.play(&format!("{fireball} {sign}"));
            game.shows("0 A . . . 1");
        }
    }
}

#[test]
fn a_fireball_always_lights_grass_even_under_a_piece_that_it_misses() {
    for fireball in FIREBALLS {
        for legend in ["x: grass", "x: grass grunt", "x: grass tree"] {
            let mut game = drawn("0 A . x . 1", &format!("A: torch +fireball; {legend}"));
            game.luck.blows = false;
            game.play(&format!("{fireball} x"));
            assert!(game.board().tiles()[game.at('x')].ground.is_fire(), "{legend}");
        }
    }
}

#[test]
fn a_fireball_lights_free_bare_ground_a_quarter_of_the_time() {
    for fireball in FIREBALLS {
        for (lucky, after) in [(true, "0 A . ^ . 1"), (false, "0 A . . . 1")] {
            let mut game = drawn("0 A . x . 1", "A: torch +fireball");
            game.luck.scenery = lucky;
            game.play(&format!("{fireball} x"));
            game.shows(after);
            assert_eq!(game.luck.rolled(Stake::Scenery), [Odds::percent(25)]);
        }
    }
}

#[test]
fn a_fireball_does_not_light_bare_ground_that_is_taken() {
    for (sign, legend) in [('x', "x: grunt"), ('x', "x: orb"), ('x', "x: shade=grunt"), ('#', "")] {
        let mut game = drawn(&format!("0 A . {sign} . 1"), &format!("A: torch; {legend}"));
        (game.luck.blows, game.luck.scenery) = (false, true);
        game.play(&format!("A fires at {sign}"));
        assert!(!game.board().tiles()[game.at(sign)].ground.is_fire(), "{legend}");
    }
}

#[test]
fn dragons_fly_and_breathe_fireballs() {
    for dragon in ["gold_dragon", "green_dragon", "red_dragon"] {
        let mut game = drawn("0 x # A , 1", &format!("A: {dragon}"));
        assert!(game.allows("A flies to x"));
        game.play("A fires at ,");
        game.shows("0 . # A ^ 1");
    }
}
