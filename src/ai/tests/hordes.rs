//! Playing a horde, playing against one, and the arena's options.

use super::{MASTERS, casts, turn, wins_within};
use crate::content::Player;
use crate::rules::Command;
use crate::rules::tests::kit::drawn;

#[test]
fn a_horde_fells_the_tree_that_bars_its_only_way() {
    let mut game = drawn("A . t . 1", "A: grunt horde; t: tree");
    assert!(wins_within(Player::Adept, 4, &mut game).is_some());
}

#[test]
fn a_hunter_in_a_horde_passes_the_wizard_by_for_its_prey() {
    let mut far = drawn("1 . . . . . . A . . . . . . . b", "A: raider horde; b: villager");
    turn(Player::Adept, &mut far);
    assert!(far.at('A').x > 7);
    let mut game = drawn("1 A b", "A: raider horde; b: villager");
    turn(Player::Adept, &mut game);
    game.shows("1 A +");
}

#[test]
fn the_timid_run_from_a_near_enemy_and_never_strike() {
    let mut game = drawn(". . . A 1", "A: villager horde");
    turn(Player::Adept, &mut game);
    game.shows(". A . . 1");
    assert_eq!(
        turn(Player::Adept, &mut drawn(". A . . . . . . . . 1", "A: villager horde")),
        [Command::EndTurn]
    );
}

#[test]
fn a_hordes_casters_use_their_spells() {
    assert_eq!(casts(turn(Player::Adept, &mut drawn("A . . . 1", "A: witch horde"))).len(), 1);
}

#[test]
fn it_goes_out_to_finish_a_horde_that_does_not_come() {
    for level in MASTERS {
        let mut game = drawn("0 A . . . . . . . . . b", "0: orb; A: grunt; b: grunt horde");
        assert!(wins_within(level, 6, &mut game).is_some(), "{level:?}");
    }
}

#[test]
fn it_takes_the_short_way_across_a_joined_edge() {
    for level in MASTERS {
        let map =
            ". . A . . . . 0 . . . . . . . . 1 . .\n".to_owned() + &". ".repeat(19) + "\n" + &". ".repeat(19);
        let mut game = drawn(&map, "0: orb; A: grunt; wrap");
        assert!(wins_within(level, 2, &mut game).is_some(), "{level:?}");
    }
}

#[test]
fn it_shoots_a_crystal_that_stands_among_enemies() {
    for level in MASTERS {
        let mut game =
            drawn("0 A . . . $ b 1\n. # # # # c d .", "0: orb; A: bowman; b: grunt; c: grunt; d: grunt");
        turn(level, &mut game);
        assert_eq!(game.board().pieces().len(), 3, "{level:?}");
    }
}

#[test]
fn it_shoves_an_enemy_into_a_chasm() {
    for level in MASTERS {
        let mut game = drawn("0 . b _ . . . . . . . . 1", "0: orb +shove; b: grunt defence=30 proven");
        game.luck.blows = false;
        turn(level, &mut game);
        assert_eq!(game.board().pieces().len(), 2, "{level:?}");
    }
}
