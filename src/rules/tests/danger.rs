//! The map of where a side could be struck.

use super::kit::{DrawnGame, drawn, side};
use crate::rules::{Threat, danger};

/// The arena's first row, with `!` where side 0 faces `threat`.
fn marked(game: &DrawnGame, threat: Threat) -> String {
    let danger = danger::threats(game.board(), side(0));
    let row = danger.squares().filter(|at| at.y == 0);
    row.map(|at| if danger[at].contains(threat) { "!" } else { "." }).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_enemy_threatens_where_it_can_walk_and_still_strike_even_if_it_has_just_acted() {
    let game = drawn("0 . . . . b # 1", "b: grunt moves=0; 1: full_moves=1");
    assert_eq!(marked(&game, Threat::Melee), ". . ! ! ! ! . !");
}

#[test]
fn a_flyer_threatens_over_walls() {
    let game = drawn("0 . . # . b 1", "b: hawk");
    assert_eq!(marked(&game, Threat::Melee), ". ! ! . ! ! !");
}

#[test]
fn a_missile_threatens_what_it_could_see_after_a_walk() {
    assert_eq!(
        marked(&drawn("0 . . . . . . . b # 1", "b: bowman"), Threat::Missile),
        ". ! ! ! ! ! ! ! ! . ."
    );
    assert_eq!(marked(&drawn("0 . T . . b # 1", "b: bowman; T: tree"), Threat::Missile), ". . ! ! ! ! . .");
}

#[test]
fn fire_mirkwoods_and_the_falling_ring_are_threats_but_allies_are_not() {
    let game = drawn("0 1 ^ . . M . # 2", "closes_at=1; 0: team=1; 1: team=1");
    assert_eq!(marked(&game, Threat::Fire), ". ! ! ! . . . . .");
    assert_eq!(marked(&game, Threat::Mirkwood), ". . . . ! ! ! . .");
    assert_eq!(marked(&game, Threat::Melee), ". . . . . . . . !");
    assert_eq!(marked(&game, Threat::Falling), "! ! ! ! ! ! ! . !");
}
