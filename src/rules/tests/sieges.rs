//! The strain on orbs, and the draws that a siege stops.

use super::kit::{DrawnGame, drawn_with, side, tuned};
use crate::chance::Odds;
use crate::rules::deal;

const NUMBERS: &str = r#"{
    "combat": {"orb_defence": 10, "orb_per_strain": 3, "orb_most_strain": 2, "orb_most_chance": 50},
    "hand": {"late_rounds": 5, "siege_stops_draws": true},
    "crowd": {"rounds": 0, "orb_divisor": 4}
}"#;

/// Every blow misses.
fn siege(map: &str, legend: &str) -> DrawnGame {
    let mut game = drawn_with(tuned(NUMBERS), map, legend);
    game.luck.blows = false;
    game
}

fn three_at_the_gates(more: &str) -> DrawnGame {
    let besiegers = "A: wolf attack=10; B: wolf attack=10; C: wolf attack=10";
    siege("0 . A 1 o\n. . B C .", &format!("{besiegers}; 1: orb defence=4; {more}"))
}

fn strain(game: &DrawnGame, letter: char) -> u8 {
    game.board().tiles()[game.at(letter)].orb().unwrap().strain
}

#[test]
fn strength_tells_against_an_orb() {
    let odds = |attack: u8| {
        siege("0 A 1", &format!("A: wolf attack={attack}; 1: orb defence=4")).odds("A attacks 1")
    };
    assert_eq!([3, 10, 99].map(odds), [Odds::new(3, 43), Odds::new(10, 50), Odds::percent(50)]);
}

#[test]
fn each_blow_that_an_orb_turns_aside_makes_the_next_likelier_up_to_a_limit() {
    let mut game = three_at_the_gates("");
    let odds =
        ["A attacks 1", "B attacks 1", "C attacks 1"].map(|order| (game.odds(order), game.play(order)).0);
    assert_eq!(odds, [Odds::new(10, 50), Odds::new(10, 38), Odds::new(10, 26)]);
    assert_eq!(strain(&game, '1'), 2);
}

#[test]
fn with_three_wizards_orbs_are_thinner_but_a_horde_makes_no_crowd() {
    let odds = |third: &str, legend: &str| {
        let besiegers = "A: wolf attack=5; B: wolf attack=5; C: wolf attack=5; 1: orb defence=10";
        let mut game = siege(&format!("0 . A 1 .\n{third} . B C ."), &format!("{besiegers}; {legend}"));
        ["A attacks 1", "B attacks 1", "C attacks 1"].map(|order| (game.odds(order), game.play(order)).0)
    };
    assert_eq!(odds("2", ""), [Odds::new(5, 25), Odds::new(5, 25), Odds::new(5, 15)]);
    assert_eq!(odds("h", "h: wolf side=2 horde")[1..], [Odds::new(5, 75), Odds::new(5, 45)]);
}

#[test]
fn an_orb_mends_by_one_in_each_whole_round_that_it_is_left_alone() {
    let mut game = three_at_the_gates("").after("A attacks 1; B attacks 1");
    let after_rounds = [false, true, false, false, false].map(|strikes| {
        if strikes {
            game.play("A attacks 1");
        }
        game.end_round();
        strain(&game, '1')
    });
    assert_eq!(after_rounds, [2, 2, 1, 0, 0]);
}

#[test]
fn the_strain_stays_with_the_orb_and_not_with_its_wizard() {
    let mut game = three_at_the_gates("o: orb");
    let first = game.at('1');
    game.play("A attacks 1; end turn; 1 walks to o");
    assert_eq!([game.board().tiles()[first].orb().unwrap().strain, strain(&game, '1')], [1, 0]);
}

#[test]
fn where_blows_wound_an_orb_takes_no_strain() {
    for style in ["combat=wounds", "combat=duel"] {
        assert_eq!(strain(&three_at_the_gates(style).after("A attacks 1"), '1'), 0);
    }
}

/// Whether side 1, which holds no Call, draws one.
fn draws(map: &str, legend: &str) -> bool {
    let game = siege(map, &format!("closes_at=3; {legend}")).after("end turn");
    game.hand('1').iter().any(|spell| spell.starts_with("call_"))
}

#[test]
fn a_wizard_draws_no_call_while_an_enemy_creature_is_nearer_to_it_than_to_any_other_wizard() {
    let maps = ["0 A . . 1", "0 . A . 1", "0 . . A 1", "0 . . . 1 . . A 2", "0 . . . 1 A . . 2"];
    assert_eq!(maps.map(|map| draws(map, "A: wolf")), [true, true, false, true, false]);
}

#[test]
fn friends_wizards_and_hordes_stop_no_draws() {
    assert!(draws("0 . . b 1", "b: wolf") && draws("0 1", ""));
    assert!(draws("2 . 0 . . A 1", "A: wolf; 0: team=1; 1: team=1"));
    assert!(draws("0 . . h 1", "h: wolf side=2 horde"));
    assert!(deal::is_besieged(siege("0 . . A 1", "A: wolf; closes_at=3").board(), side(1)));
}
