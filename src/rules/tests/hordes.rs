//! Sides with no wizard, and wizards that rest in their orbs.

use super::kit::{drawn, pinned, side};
use crate::rules::{Flaw, Game};

#[test]
fn a_horde_is_out_with_its_last_piece_whether_that_dies_or_changes_sides() {
    for last in ["0 attacks c", "0 casts subvert at c"] {
        let mut game = drawn("b A 0 c", "0: +subvert; A: grunt; b: grunt horde; c: grunt");
        game.play("A attacks b");
        assert_eq!(game.winners(), None);
        game.play(last);
        assert_eq!(game.winners(), Some(vec![0]));
    }
}

const VILLAGE: &str = "0: team=0; b: grunt horde; V: grunt side=2 team=0 horde";

#[test]
fn a_horde_that_follows_a_wizard_falls_with_it() {
    let mut game = drawn("0 b V", VILLAGE);
    game.play("end turn; b attacks 0");
    assert_eq!(game.winners(), Some(vec![1]));
    game.shows(". b .");
}

#[test]
fn a_wizard_fights_on_when_the_horde_that_follows_it_is_gone() {
    let mut game = drawn("0 b V", VILLAGE);
    game.play("end turn; b attacks V; end turn");
    assert!(game.board().side(side(2)).out);
    game.play("0 attacks b");
    assert_eq!(game.winners(), Some(vec![0, 2]));
}

#[test]
fn a_horde_needs_a_piece_and_no_wizard() {
    let mut position = drawn("0 1", "").game.position();
    position.sides[1].horde = true;
    assert_eq!(Game::new(pinned(), &position).err(), Some(Flaw::UnfitHorde(1)));
    position.pieces.pop();
    assert_eq!(Game::new(pinned(), &position).err(), Some(Flaw::UnfitHorde(1)));
}

#[test]
fn a_whole_turn_in_an_orb_restores_a_spent_spell_as_often_as_the_side_may() {
    let mut game = drawn("0 . . 1", "0: orb restores=1 +strength");
    let hands = ["0 casts strength at 0", "", "0 casts strength at 0", ""].map(|order| {
        if !order.is_empty() {
            game.play(order);
        }
        game.end_round();
        game.hand('0').contains(&"strength")
    });
    assert_eq!(hands, [false, true, false, false]);
}

#[test]
fn a_wizard_outside_an_orb_restores_nothing() {
    let mut game = drawn("0 . . 1", "0: restores=1 +strength");
    game.play("0 casts strength at 0");
    game.end_round();
    game.end_round();
    assert_eq!(game.hand('0'), ["true_sight"]);
}
