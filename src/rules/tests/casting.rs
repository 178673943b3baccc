//! What all spells share: hands, chances, alignment and targets. And Calls.

use super::kit::{DrawnGame, drawn, drawn_with, modded, shipped, side};
use crate::chance::{Odds, Stake};
use crate::content::TargetKind;
use crate::rules::{Obstacle, Refusal};

fn alignment(game: &DrawnGame) -> i8 {
    game.board().side(side(0)).alignment
}

#[test]
fn any_piece_casts_a_spell_in_its_own_hand_and_no_other() {
    let game = drawn("0 x A 1", "A: grunt +call_hawk");
    assert!(game.allows("A casts call_hawk at x"));
    assert_eq!(game.refusal("0 casts call_hawk at x"), Refusal::NotInHand(game.spell("call_hawk")));
}

#[test]
fn some_creatures_arrive_with_spells() {
    let mut game = drawn("0 x 1", "0: +call_witch");
    game.play("0 casts call_witch at x");
    assert_eq!(game.hand('x'), ["lightning"]);
    assert!(game.piece('x').magical);
}

#[test]
fn a_piece_is_magical_while_it_holds_a_spell() {
    let mut game = drawn("0 A b 1", "A: witch +lightning; b: grunt");
    game.luck.blows = false;
    assert!(!game.piece('b').magical);
    game.play("A casts lightning at b");
    assert!(game.piece('A').magical);
    game.end_round();
    game.play("A casts lightning at b");
    assert!(!game.piece('A').magical);
}

#[test]
fn a_spell_is_used_up_whether_it_works_or_not() {
    for (works, after) in [(true, "0 * 1"), (false, "0 . 1")] {
        let mut game = drawn("0 x 1", "0: +call_grunt +call_grunt");
        game.luck.spells = works;
        game.play("0 casts call_grunt at x");
        game.shows(after);
        assert_eq!(game.hand('0'), ["true_sight", "call_grunt"]);
    }
}

fn odds(call: &str, alignment: i8) -> Odds {
    drawn("0 x 1", &format!("0: +{call} alignment={alignment}")).odds(&format!("0 casts {call} at x"))
}

#[test]
fn each_point_of_difficulty_costs_ten_percent() {
    assert_eq!(
        ["call_grunt", "call_saint", "call_fiend"].map(|call| odds(call, 0)),
        [80, 50, 10].map(Odds::percent)
    );
}

#[test]
fn each_point_of_alignment_adds_three_percent_if_it_agrees_and_takes_as_much_if_not() {
    assert_eq!([odds("call_saint", 4), odds("call_saint", -4)], [62, 38].map(Odds::percent));
    assert_eq!([odds("call_fiend", -4), odds("call_fiend", 1)], [22, 7].map(Odds::percent));
}

#[test]
fn neutral_spells_are_unaffected_by_alignment() {
    assert_eq!([odds("call_grunt", 10), odds("call_grunt", -10)], [Odds::percent(80); 2]);
}

#[test]
fn a_spells_chance_stays_within_5_and_100_percent_and_difficulty_0_always_works() {
    assert_eq!(odds("call_fiend", 10), Odds::percent(5));
    for (difficulty, alignment) in [(1, 10), (0, -10)] {
        let ruleset = modded(&format!(r#"{{"id": "call_saint", "difficulty": {difficulty}}}"#));
        let game = drawn_with(ruleset, "0 x 1", &format!("0: +call_saint alignment={alignment}"));
        assert_eq!(game.odds("0 casts call_saint at x"), Odds::CERTAIN);
    }
}

#[test]
fn a_spell_that_strikes_rolls_twice_to_work_and_then_to_hit() {
    let ruleset = modded(r#"{"id": "lightning", "difficulty": 2, "effects": {"do": "strike", "attack": 4}}"#);
    let mut game = drawn_with(ruleset, "0 . 1", "0: +lightning");
    assert_eq!(game.odds("0 casts lightning at 1"), Odds::percent(40));
    let mut fizzled = game.clone();
    game.play("0 casts lightning at 1");
    assert_eq!(game.luck.rolls, [(Stake::Spell, Odds::percent(80)), (Stake::Blow, Odds::percent(50))]);
    fizzled.luck.spells = false;
    fizzled.play("0 casts lightning at 1");
    assert_eq!(fizzled.luck.rolls, [(Stake::Spell, Odds::percent(80))]);
}

#[test]
fn a_sides_alignment_moves_by_a_spells_when_it_works_and_stays_within_ten() {
    for (call, works, before, after) in [
        ("call_saint", true, 0, 2),
        ("call_fiend", true, 1, -1),
        ("call_grunt", true, 3, 3),
        ("call_saint", false, 0, 0),
        ("call_saint", true, 9, 10),
        ("call_fiend", true, -9, -10),
    ] {
        let mut game = drawn("0 A x 1", &format!("A: grunt +{call} alignment={before}"));
        game.luck.spells = works;
        game.play(&format!("A casts {call} at x"));
        assert_eq!(alignment(&game), after, "{call} from {before}");
    }
}

#[test]
fn a_spell_may_need_a_line_of_sight_have_a_range_or_take_no_target() {
    let ruleset = modded(
        r#"{"name": "Look", "target": {"kind": "piece", "sight": true}, "effects": {"do": "dispel"}},
           {"name": "Reach", "target": {"kind": "piece", "range": 2}, "effects": {"do": "dispel"}},
           {"name": "Stay", "target": {"kind": "self"}, "effects": {"do": "dispel"}}"#,
    );
    let game = drawn_with(ruleset, "b . . . . 0 # c 1", "0: +look +reach +stay; b: grunt; c: grunt");
    assert!(
        game.allows("0 casts look at b") && game.allows("0 casts reach at c") && game.allows("0 casts stay")
    );
    assert_eq!(game.refusal("0 casts look at c"), Refusal::Unseen(Obstacle::Wall));
    assert_eq!(game.refusal("0 casts reach at 1"), Refusal::OutOfRange);
    assert_eq!(game.refusal("0 casts reach"), Refusal::NeedsTarget);
    assert_eq!(game.refusal("0 casts stay at 0"), Refusal::TakesNoTarget);
}

#[test]
fn a_spell_takes_only_the_choices_that_it_has_a_use_for() {
    let game = drawn("0 x 1", "0: +lightning +gift");
    assert_eq!(game.refusal("0 casts lightning at x"), Refusal::WrongTarget(TargetKind::Offensive));
    assert_eq!(game.refusal("0 casts lightning at 1 as illusion"), Refusal::NotACall);
    assert_eq!(game.refusal("0 casts lightning at 1 giving gift"), Refusal::TakesNoGift);
    assert_eq!(game.refusal("0 casts lightning at 1 placing x"), Refusal::TakesNoPlace);
}

#[test]
fn a_call_places_a_creature_on_a_free_square_next_to_the_caster() {
    let game = drawn(
        "# , T y
         ^ 0 t .
         x 1 M .",
        "0: +call_grunt; T: tree; t: tree",
    );
    let allowed = "#,Ty^0tx1M".chars().filter(|to| game.allows(&format!("0 casts call_grunt at {to}")));
    assert_eq!(allowed.collect::<String>(), ",Tx");
}

#[test]
fn each_callable_creature_has_a_call_that_brings_it_as_its_file_describes_it() {
    let ruleset = shipped();
    for (id, kind) in ruleset.creatures().filter(|(_, kind)| kind.callable) {
        let mut game = drawn_with(shipped(), "0 x 1", &format!("0: +call_{}", kind.id));
        game.play(&format!("0 casts call_{} at x", kind.id));
        let piece = game.piece('x');
        assert_eq!((piece.creature, piece.side), (id, side(0)));
        assert_eq!((piece.stats.attack, piece.stats.defence), (kind.attack, kind.defence));
        assert_eq!((piece.stats.moves, piece.stats.traits), (kind.moves, kind.traits));
        assert_eq!(alignment(&game), kind.alignment);
    }
}
