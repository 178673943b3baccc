//! The help that a fizzle gives to the next spell.

use super::kit::{DrawnGame, drawn_with, seated, side, tuned};
use crate::chance::Odds;
use crate::content::Options;

const NUMBERS: &str =
    r#"{"casting": {"per_difficulty": 10, "per_alignment": 0, "per_fizzle": 10, "later_reserve": 25}}"#;

fn after_fizzles(count: usize) -> DrawnGame {
    let hand = "+call_hydra ".repeat(count + 2);
    let mut game = drawn_with(tuned(NUMBERS), "y 0 x b 1", &format!("0: {hand}; b: wolf"));
    game.luck.spells = false;
    for _ in 0..count {
        game.play("0 casts call_hydra at x; end turn; end turn");
    }
    game.luck.spells = true;
    game
}

fn reserve(game: &DrawnGame) -> u8 {
    game.board().side(side(0)).reserve
}

#[test]
fn each_fizzle_in_a_row_helps_the_next_spell() {
    let odds = |count| after_fizzles(count).odds("0 casts call_hydra at x");
    assert_eq!([0, 1, 3].map(odds), [40, 50, 70].map(Odds::percent));
}

#[test]
fn a_real_call_and_an_illusion_use_the_reserve_up_alike() {
    let [real, bluff] = ["", "as illusion"].map(|how| {
        let mut game = after_fizzles(2);
        (super::kit::heard_by(1, game.play(&format!("0 casts call_hydra at x {how}"))), reserve(&game))
    });
    assert_eq!((&real, real.1), (&bluff, 0));
}

#[test]
fn a_spell_that_cannot_fail_leaves_the_reserve() {
    assert_eq!(reserve(&after_fizzles(2).after("0 casts true_sight at b")), 20);
}

#[test]
fn every_wizard_but_the_first_starts_with_a_reserve() {
    let start = Options::default().generate(&tuned(NUMBERS), seated(&[0, 1, 2]), 1);
    assert_eq!(start.position.sides.iter().map(|side| side.reserve).collect::<Vec<_>>(), [0, 25, 25]);
}
