//! The habits by which rivals bluff.

use super::{MASTERS, bot, casts, turn_of};
use crate::ai::{Level, PlayStyle};
use crate::content::Player;
use crate::rules::tests::kit::{drawn_with, modded};
use serde_json::{Value, json};

/// Whether the one Call that `legend` gives side 0 is an illusion, which must not depend on the level or the dice.
fn bluffs(habit: &str, legend: &str) -> bool {
    let ruleset = modded(r#"{"name": "Gull", "extends": "grunt", "traits": ["flying"]}"#);
    let game = drawn_with(ruleset, "0 . . . . . . . . . . . . 1 \n A . . . . . . . . . . . b c", legend);
    let mut answers = Vec::new();
    for (level, seed) in MASTERS.into_iter().flat_map(|level| (0..3).map(move |seed| (level, seed))) {
        let style = PlayStyle::Custom(Level::of_rival(level, &json!({"bluffs": habit})).unwrap().into());
        let calls = casts(turn_of(style, &mut bot(seed), &mut game.clone()));
        let calls = calls.iter().filter(|cast| game.board().ruleset()[cast.spell].calls().is_some());
        answers.extend(calls.map(|cast| cast.illusion));
    }
    answers.dedup();
    assert_eq!(answers.len(), 1, "{habit} with {legend}");
    answers[0]
}

#[test]
fn each_habit_bluffs_when_it_says_and_at_no_other_time() {
    let holding = |call: &str| format!("0: orb +call_{call}; 1: orb");
    let grunt = |more: &str| format!("{}; {more}", holding("grunt"));
    let even = "A: grunt; b: grunt proven";
    for (habit, lie, truth) in [
        ("flyers", holding("gull"), holding("saint")),
        ("hard", holding("saint"), holding("gull")),
        ("even_rounds", grunt("round=2"), grunt("round=3")),
        ("behind", grunt(&format!("{even}; c: grunt proven")), grunt(even)),
    ] {
        assert_eq!([bluffs(habit, &lie), bluffs(habit, &truth)], [true, false], "{habit}");
        assert!(!bluffs("never", &lie));
    }
}

#[test]
fn a_rivals_weights_are_laid_over_those_of_its_seat() {
    for seat in [Player::Apprentice, Player::Archmage] {
        for unchanged in [Value::Null, json!({})] {
            assert_eq!(Level::of_rival(seat, &unchanged).unwrap(), *Level::shipped(seat));
        }
    }
    let bold = Level::read("", br#"{"extends": "archmage", "classic": {"caution": 0.1}}"#).unwrap();
    assert_eq!(Level::of_rival(Player::Archmage, &json!({"classic": {"caution": 0.1}})).unwrap(), bold);
    let complaint = |weights| Level::of_rival(Player::Adept, &weights).unwrap_err().to_string();
    assert!(complaint(json!({"bluffs": "flyer"})).contains("flyers"));
    assert!(complaint(json!({"extends": "archmage"})).contains("level of its seat"));
}
