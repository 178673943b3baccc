//! Playing for objectives, and against them.

use super::{MASTERS, turn, wins_within};
use crate::rules::tests::kit::drawn;
use serde_json::json;

#[test]
fn it_takes_its_wizard_or_its_ward_to_the_goal_though_the_enemy_is_the_other_way() {
    for level in MASTERS {
        for goal in [
            json!({"side": 0, "goal": "reach", "at": "x"}),
            json!({"side": 0, "goal": "reach", "tag": "a", "at": "x"}),
        ] {
            let game = drawn(
                "x . . . . . 0 . . . . . . . . 1 \n . . . . . . A . . . . . . . . .",
                "A: grunt; 1: orb",
            );
            assert!(
                wins_within(level, 5, &mut game.told("A", json!({"objectives": [goal]}))).is_some(),
                "{level:?}"
            );
        }
    }
}

#[test]
fn it_holds_its_own_squares_and_contests_an_enemys() {
    let hold =
        |side| json!({"objectives": [{"side": side, "goal": "hold", "at": "x", "radius": 1, "rounds": 3}]});
    for level in MASTERS {
        let mut own = drawn("x . . . A 0 . . . . . . . . 1", "A: grunt; 0: orb; 1: orb").told("", hold(0));
        assert!(wins_within(level, 5, &mut own).is_some(), "{level:?}");
        let mut theirs = drawn(
            "x . . . A 0 . . . . . . . . 1 \n b . . . . . . . . . . . . . .",
            "A: grunt; b: grunt; 0: orb; 1: orb",
        )
        .told("", hold(1));
        theirs.luck.blows = false;
        wins_within(level, 4, &mut theirs);
        assert_eq!(theirs.winners(), None, "{level:?}");
    }
}

#[test]
fn it_strikes_the_piece_that_the_match_hangs_on_before_a_better_one() {
    for goal in
        [json!({"side": 0, "goal": "defeat", "tag": "b"}), json!({"side": 1, "goal": "protect", "tag": "b"})]
    {
        for level in MASTERS {
            let legend = "A: grunt; b: grunt; c: grunt attack=9; 0: orb; 1: orb";
            let mut game =
                drawn("0 . . . . b A c . . . . 1", legend).told("b", json!({"objectives": [goal]}));
            turn(level, &mut game);
            assert_eq!(game.winners(), Some(vec![0]), "{level:?}");
        }
    }
}

#[test]
fn a_wizard_leaves_its_tree_for_a_square_that_only_it_can_hold() {
    let hold = json!({"objectives": [{"side": 0, "goal": "hold", "tag": "0", "at": "x", "rounds": 2}]});
    for level in MASTERS {
        let game = drawn("x . . . . . 0 . . . . . . . . 1", "0: tree; 1: orb");
        assert!(wins_within(level, 6, &mut game.told("0", hold.clone())).is_some(), "{level:?}");
    }
}

#[test]
fn a_hordes_runner_makes_for_its_goal_past_a_fight() {
    let goal = json!({"objectives": [{"side": 0, "goal": "reach", "tag": "a", "at": "x"}]});
    let mut game = drawn("x . . . . . A b . . 1", "A: grunt horde; b: grunt").told("A", goal);
    assert!(wins_within(MASTERS[0], 3, &mut game).is_some());
}
