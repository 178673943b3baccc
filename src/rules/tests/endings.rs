//! Dead wizards, allies, ties and the closing arena.

use super::kit::{DrawnGame, drawn, side};
use crate::rules::{Event, Feature, Refusal, legal};

#[test]
fn the_last_wizard_alive_wins() {
    let mut game = drawn("0 1 A 2", "A: grunt");
    game.play("0 attacks 1");
    assert_eq!(game.winners(), None);
    game.play("A attacks 2");
    assert_eq!(game.winners(), Some(vec![0]));
}

#[test]
fn nothing_is_played_once_the_match_is_over() {
    let mut game = drawn("0 1", "");
    game.play("0 attacks 1");
    assert_eq!(game.refusal("end turn"), Refusal::MatchOver);
    assert_eq!(legal::commands(game.view(0)), []);
}

#[test]
fn a_dead_wizard_and_its_creatures_vanish_but_its_trees_shades_and_orb_stay() {
    let mut game = drawn("0 1 b c t s 2", "1: orb; b: grunt; c: grunt tree; t: tree; s: shade=grunt");
    game.play("0 attacks 1");
    game.shows("0 @ . & & + 2");
    assert_eq!(game.board().tiles()[game.at('t')].feature, Some(Feature::Tree { side: side(1) }));
}

#[test]
fn allies_share_trees() {
    assert!(drawn("0 t 1 2", "0: team=1; 1: team=1; t: tree").allows("0 walks to t"));
}

#[test]
fn allies_see_through_each_others_shades() {
    assert!(drawn("1 0 A s 2", "0: team=1; 1: team=1; A: bowman; s: shade=grunt").allows("A fires at 2"));
}

#[test]
fn allies_cannot_attack_each_other() {
    for friend in ["b: grunt", "b: grunt side=0", "b: grunt tree"] {
        let legend = format!("0: team=1; 1: team=1; A: torch flying +lightning +fireball +subvert; {friend}");
        let game = drawn("0 A b 1 2", &legend);
        for order in ["A attacks b", "A fires at b", "A casts fireball at b"] {
            assert_eq!(game.refusal(order), Refusal::Friendly, "{order}");
        }
        for order in ["A flies at b", "A casts lightning at b", "A casts subvert at b"] {
            assert!(!game.allows(order), "{order}");
        }
    }
}

#[test]
fn allies_win_together_even_if_one_has_died() {
    let mut game = drawn("0 1 2", "0: team=1; 2: team=1");
    game.play("end turn; 1 attacks 0; end turn");
    assert_eq!(game.winners(), None);
    game.play("2 attacks 1");
    assert_eq!(game.winners(), Some(vec![0, 2]));
}

/// Both wizards stand on the ring that falls first.
fn winners_of_a_fall(legend: &str) -> Option<Vec<usize>> {
    let mut game = drawn(
        "0 . . C .
         . A B b .
         . . . . 1",
        &format!("closes_at=1; {legend}"),
    );
    game.end_round();
    game.winners()
}

#[test]
fn if_the_last_wizards_die_together_the_stronger_army_wins() {
    assert_eq!(winners_of_a_fall("A: grunt"), Some(vec![0]));
    assert_eq!(winners_of_a_fall("A: grunt; B: grunt; b: grunt attack=1 defence=12"), Some(vec![1]));
}

#[test]
fn creatures_that_die_at_the_same_moment_count_in_the_army_and_so_do_illusions() {
    assert_eq!(winners_of_a_fall("A: grunt illusion; C: grunt; b: grunt attack=8"), Some(vec![0]));
}

#[test]
fn equal_armies_draw() {
    assert_eq!(winners_of_a_fall("0: attack=50"), Some(vec![]));
    assert_eq!(winners_of_a_fall("A: grunt; B: grunt; b: grunt attack=9"), Some(vec![]));
}

#[test]
fn allies_add_their_armies_together() {
    let mut game = drawn(
        "0 A 1 b 2 c",
        "closes_at=1; 0: team=1; 1: team=1; A: grunt; b: grunt; c: grunt side=2 attack=8",
    );
    game.end_round();
    assert_eq!(game.winners(), Some(vec![0, 1]));
}

#[test]
fn the_outermost_ring_falls_every_two_rounds_with_all_that_is_on_it() {
    let mut game = drawn(
        "2 A t s , M #
         . b . . . . .
         . . 0 . 1 . .
         . . . . . . .
         . . . . . . .",
        "closes_at=2; 2: orb; A: grunt; b: grunt; t: tree; s: shade=grunt",
    );
    game.end_round();
    assert_eq!(game.board().pieces().len(), 5);
    game.end_round();
    game.end_round();
    game.shows(
        "~ ~ ~ ~ ~ ~ ~
         ~ b . . . . ~
         ~ . 0 . 1 . ~
         ~ . . . . . ~
         ~ ~ ~ ~ ~ ~ ~",
    );
    assert!(game.board().side(side(2)).out);
    game.end_round();
    game.shows(
        "~ ~ ~ ~ ~ ~ ~
         ~ ~ ~ ~ ~ ~ ~
         ~ ~ 0 . 1 ~ ~
         ~ ~ ~ ~ ~ ~ ~
         ~ ~ ~ ~ ~ ~ ~",
    );
}

const RINGED: &str = ". x . .
                      y 0 1 .
                      . . . .";

#[test]
fn the_next_ring_to_fall_is_marked_a_round_ahead() {
    let mut game = drawn(RINGED, "closes_at=2");
    let marked = |game: &DrawnGame| ['x', '0'].map(|letter| game.board().is_doomed(game.at(letter)));
    assert_eq!(marked(&game), [false, false]);
    assert!(game.end_round().contains(&Event::RingMarked));
    assert_eq!(marked(&game), [true, false]);
    assert!(!game.end_round().contains(&Event::RingMarked));
    assert!(game.end_round().contains(&Event::RingMarked));
    assert_eq!(marked(&game), [false, true]);
}

#[test]
fn nothing_goes_where_a_ring_has_fallen() {
    let mut game = drawn(RINGED, "closes_at=1; 0: flying +teleport +call_hawk +meadow +fireball");
    game.end_round();
    for order in ["walks to", "flies to", "casts teleport at", "casts call_hawk at", "casts meadow at"] {
        assert_eq!(game.refusal(&format!("0 {order} x")), Refusal::Outside(game.at('x')));
    }
}

#[test]
fn an_arena_that_does_not_close_stays_whole() {
    let mut game = drawn("0 . 1", "");
    game.end_rounds(100);
    game.shows("0 . 1");
}

#[test]
fn near_the_closing_a_wizard_with_no_call_draws_one() {
    let late = u32::from(super::kit::pinned().tuning.hand.late_rounds);
    let calls = |hand: &str, closing: &str| {
        let mut game = drawn("0 . 1", &format!("1: {hand}{closing}"));
        game.play("end turn");
        game.hand('1').iter().filter(|spell| spell.starts_with("call_")).count()
    };
    let [near, far] = [late, late + 1].map(|round| format!("; closes_at={round}"));
    assert_eq!([calls("+rain", &near), calls("+call_grunt", &near)], [1, 1]);
    assert_eq!([calls("+rain", &far), calls("+rain", "")], [0, 0]);
}

#[test]
fn a_side_that_resigns_leaves_with_its_army_and_its_secrets() {
    let mut game = drawn("0 A B 1 2", "A: grunt; B: grunt illusion");
    let events = game.play("resign");
    game.shows(". . . 1 2");
    assert!(!events.iter().any(|event| matches!(event, Event::Died { illusion: true, .. })));
    assert_eq!((game.winners(), game.board().active()), (None, side(1)));
    assert_eq!(game.after("resign").winners(), Some(vec![2]));
}

#[test]
fn a_horde_can_resign_and_an_ally_plays_on_after_a_wizard_has() {
    assert_eq!(drawn("0 b c", "b: grunt horde; c: grunt").after("end turn; resign").winners(), Some(vec![0]));
    assert_eq!(drawn("0 1 2", "0: team=1; 2: team=1").after("resign; resign").winners(), Some(vec![0, 2]));
}
