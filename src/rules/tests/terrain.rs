//! Trees, mirkwoods, grass, fire and orbs.

use super::kit::{drawn, side};
use crate::chance::{Odds, Stake};
use crate::rules::{Feature, Obstacle, Refusal};

#[test]
fn a_sides_pieces_stand_in_its_trees_and_fire_out_of_them() {
    let mut game = drawn("0 A T . b 1", "A: bowman; T: tree; b: grunt");
    game.play("A walks to T; A fires at b");
    game.shows("0 . A . + 1");
}

#[test]
fn blows_missiles_and_fireballs_strike_the_tree_and_the_one_that_fells_it_spares_the_piece() {
    for (attacker, order, odds) in [
        ("grunt", "A attacks b", Odds::new(3, 9)),
        ("hawk", "A flies at b", Odds::new(3, 9)),
        ("bowman", "A fires at b", Odds::new(3, 9)),
        ("torch", "A fires at b", Odds::CERTAIN),
        ("grunt +fireball", "A casts fireball at b", Odds::CERTAIN),
    ] {
        let mut game = drawn("0 A b B 1", &format!("A: {attacker}; B: grunt; b: grunt defence=1 tree"));
        game.play(order);
        assert_eq!(game.luck.rolled(Stake::Blow), [odds], "{order}");
        game.shows("0 A b B 1");
        assert_eq!(game.odds("B attacks b"), Odds::new(3, 4), "the tree has gone");
    }
}

#[test]
fn a_tree_stands_until_it_is_hit() {
    let mut game = drawn("0 A t 1", "A: grunt; t: tree");
    game.luck.blows = false;
    game.play("A attacks t");
    game.shows("0 A & 1");
}

#[test]
fn a_mirkwoods_blow_strikes_the_tree_too() {
    let mut game = drawn("0 A M . 1", "A: grunt defence=1 tree");
    game.play("end turn");
    assert_eq!(game.luck.rolled(Stake::Blow), [Odds::new(4, 10)]);
    game.shows("0 A M . 1");
    assert_eq!(game.board().tiles()[game.at('A')].feature, None);
}

#[test]
fn a_tree_is_no_shelter_from_other_spells() {
    let mut game = drawn("0 . b 1", "0: +lightning; b: grunt undead tree");
    game.play("0 casts lightning at b");
    game.shows("0 . & 1");
}

#[test]
fn other_sides_must_fell_a_tree_to_pass() {
    let mut game = drawn("0 A t x 1", "A: grunt; t: tree");
    assert_eq!(game.refusal("A walks to t"), Refusal::Blocked(Obstacle::Tree));
    game.play("A attacks t");
    game.end_round();
    assert!(game.allows("A walks to x"));
}

#[test]
fn a_side_does_not_hack_at_its_own_tree() {
    assert_eq!(drawn("0 T 1", "T: tree").refusal("0 attacks T"), Refusal::Friendly);
}

#[test]
fn a_mirkwood_attacks_every_adjacent_piece_at_the_end_of_that_pieces_own_turn() {
    let mut game = drawn(
        "0 A . b 1
         . B M . .",
        "A: grunt; B: hawk defence=4; b: grunt",
    );
    game.play("end turn");
    assert_eq!(game.luck.rolled(Stake::Blow), [Odds::new(4, 7), Odds::new(4, 8)]);
    game.shows(
        "0 + . b 1
         . + M . .",
    );
    game.play("end turn");
    assert_eq!(game.board().pieces().len(), 2);
}

#[test]
fn a_piece_that_steps_away_or_only_passes_by_is_not_attacked() {
    let mut game = drawn(
        "0 A . . x 1
         . ^ M . . .",
        "A: grunt; 0: fireproof",
    );
    game.play("A walks to x; end turn");
    assert_eq!(game.luck.rolls, []);
}

#[test]
fn each_mirkwood_strikes_its_own_blow() {
    let mut game = drawn("0 . M A M . 1", "A: grunt");
    game.luck.blows = false;
    game.play("end turn");
    assert_eq!(game.luck.rolled(Stake::Blow).len(), 2);
}

#[test]
fn a_new_mirkwood_sleeps_until_its_casters_next_turn_and_then_spares_nobody() {
    let mut game = drawn("0 . b x 1 . 2", "1: +mirkwood; b: grunt side=2");
    game.play("end turn; 1 casts mirkwood at x; end turn; end turn; end turn");
    game.shows("0 . b M 1 . 2");
    game.play("end turn; end turn");
    game.shows("0 . + M . . 2");
}

#[test]
fn a_mirkwood_whose_caster_has_died_still_wakes() {
    let mut game = drawn("0 1 . x 2", "1: +mirkwood");
    game.play("end turn; 1 casts mirkwood at x; end turn; end turn; 0 attacks 1; end turn; end turn");
    assert_eq!(game.winners(), Some(vec![0]));
}

#[test]
fn a_flyer_fells_a_mirkwood_and_is_not_struck_back_if_it_misses() {
    for (hits, after) in [(true, "0 . . A . 1"), (false, "0 A . M . 1")] {
        let mut game = drawn("0 A . M . 1", "A: hawk");
        game.luck.next.push_back(hits);
        game.play("A flies at M; end turn");
        assert_eq!(game.luck.rolled(Stake::Blow), [Odds::new(3, 9)]);
        game.shows(after);
    }
}

#[test]
fn each_bare_square_beside_grass_turns_to_grass_4_percent_of_rounds() {
    let mut game = drawn(
        "0 . , # . 1
         . . , . . .",
        "",
    );
    game.end_round();
    assert_eq!(game.luck.rolled(Stake::Scenery), [Odds::percent(4); 3]);
    game.luck.scenery = true;
    game.end_round();
    game.shows(
        "0 , , # . 1
         . , , , . .",
    );
}

#[test]
fn in_time_grass_fills_the_arena() {
    let mut game = drawn(", . 0 . 1 .", "");
    game.luck.scenery = true;
    game.end_rounds(5);
    game.shows(", , 0 , 1 ,");
}

#[test]
fn fire_attacks_every_piece_that_ends_its_turn_in_or_beside_it_in_a_tree_or_not() {
    let mut game = drawn("0 . A B . C ^ c 1", "A: grunt fire; B: grunt; C: grunt tree; c: grunt");
    game.play("end turn");
    assert_eq!(game.luck.rolled(Stake::Blow), [Odds::new(5, 8); 3]);
    game.shows("0 . + + . + ^ c 1");
    game.play("end turn");
    game.shows("0 . + + . + ^ + 1");
}

#[test]
fn several_fires_strike_once() {
    let mut game = drawn("0 . ^ A ^ . 1", "A: grunt fire");
    game.luck.blows = false;
    game.play("end turn");
    assert_eq!(game.luck.rolled(Stake::Blow).len(), 1);
}

#[test]
fn fire_does_not_attack_the_fireproof_as_salamanders_are() {
    let mut game = drawn("0 . A . 1", "A: salamander fire");
    game.play("end turn");
    assert_eq!(game.luck.rolls, []);
}

#[test]
fn neither_fire_nor_a_mirkwood_strikes_between_two_walls() {
    let mut game = drawn(
        "^ # M . .
         # 0 # . 1",
        "",
    );
    game.play("end turn");
    assert_eq!(game.luck.rolls, []);
}

#[test]
fn fire_spreads_to_adjacent_grass_three_times_in_four_and_one_square_a_round() {
    let mut game = drawn("0 # . ^ , , # 1", "");
    game.luck.scenery = true;
    game.end_round();
    assert_eq!(game.luck.rolled(Stake::Scenery), [Odds::percent(75)]);
    game.shows("0 # . ^ ^ , # 1");
}

#[test]
fn fire_burns_out_after_two_rounds_and_leaves_bare_ground() {
    let mut game = drawn("0 A . , . 1", "A: torch");
    game.play("A fires at ,");
    game.end_round();
    game.shows("0 A . ^ . 1");
    game.end_round();
    game.shows("0 A . . . 1");
}

#[test]
fn fire_does_not_burn_trees_or_mirkwoods() {
    let mut game = drawn("0 # M ^ T # 1", "T: tree grass");
    game.luck.scenery = true;
    game.end_rounds(4);
    game.shows("0 # M . & # 1");
}

#[test]
fn only_a_wizard_can_enter_an_orb() {
    let game = drawn("0 O A 1", "O: orb; A: hawk; 0: +call_grunt");
    assert!(game.allows("0 walks to O"));
    for order in ["A walks to O", "A flies to O", "0 casts call_grunt at O"] {
        assert_eq!(game.refusal(order), Refusal::Blocked(Obstacle::Orb));
    }
}

#[test]
fn in_an_orb_defence_is_fourfold_and_no_blow_is_better_than_15_percent() {
    let odds = |attack: u8| drawn("0 A 1", &format!("A: grunt attack={attack}; 1: orb")).odds("A attacks 1");
    assert_eq!([odds(2), odds(99), odds(0)], [Odds::new(2, 18), Odds::percent(15), Odds::percent(5)]);
}

#[test]
fn an_orb_guards_against_missiles_spells_fire_and_mirkwoods_alike() {
    let mut game = drawn("0 . . A 1 M", "A: bowman fireproof +lightning; 1: orb defence=1 fire");
    game.luck.blows = false;
    for order in ["A fires at 1", "A casts lightning at 1"] {
        let mut game = game.clone();
        game.play(order);
        assert_eq!(game.luck.rolled(Stake::Blow), [Odds::percent(15)]);
    }
    game.end_round();
    assert_eq!(game.luck.rolled(Stake::Blow), [Odds::percent(15); 2]);
}

#[test]
fn a_wizard_casts_from_its_orb() {
    assert!(drawn("0 . 1", "0: orb +lightning").allows("0 casts lightning at 1"));
}

#[test]
fn blows_and_fireballs_do_not_destroy_an_orb() {
    let mut game = drawn("0 A o 1", "A: torch; o: orb");
    assert_eq!(game.refusal("A attacks o"), Refusal::NothingToStrike);
    game.play("A fires at o");
    game.shows("0 A @ 1");
}

#[test]
fn a_wizard_that_steps_into_another_sides_empty_orb_takes_it_over() {
    for order in ["0 walks to o", "0 flies to o", "0 casts teleport at o"] {
        let mut game = drawn("0 o 1", "0: flying +teleport; o: orb");
        game.play(order);
        assert_eq!(
            game.board().tiles()[game.at('o')].feature,
            Some(Feature::Orb { side: side(0), wear: Default::default() })
        );
    }
}
