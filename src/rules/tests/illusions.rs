//! Illusions, and what gives them away.

use super::kit::{DrawnGame, drawn, heard_by};
use crate::chance::{Dice, Odds, Stream};
use crate::content::{Filter, TargetKind};
use crate::rules::{Event, Refusal};

#[test]
fn cast_as_an_illusion_a_call_always_works() {
    let mut game = drawn("0 x 1", "0: +call_fiend");
    game.luck.spells = false;
    assert_eq!(game.odds("0 casts call_fiend at x as illusion"), Odds::CERTAIN);
    game.play("0 casts call_fiend at x as illusion");
    assert!(game.is_illusion('x'));
}

#[test]
fn an_illusion_is_told_and_moves_alignment_just_as_a_real_call_does() {
    let mut real = drawn("0 x 1", "0: +call_saint");
    let mut bluff = real.clone();
    let told = heard_by(1, real.play("0 casts call_saint at x"));
    assert_eq!(told, heard_by(1, bluff.play("0 casts call_saint at x as illusion")));
    assert_eq!(real.view(1).position(), bluff.view(1).position());
    assert_eq!(bluff.view(1).position().sides[0].alignment, 2);
}

#[test]
fn an_illusion_uses_up_a_roll_as_a_real_call_does() {
    for call in ["call_fiend", "call_goblin"] {
        let dice_after = |manner: &str| {
            let (mut game, mut dice) = (drawn("0 x 1", &format!("0: +{call}")), Dice::new(1, Stream::Play));
            game.game.play(game.command(&format!("0 casts {call} at x {manner}")), &mut dice).unwrap();
            dice
        };
        assert_eq!(dice_after(""), dice_after("as illusion"));
        assert_ne!(dice_after(""), Dice::new(1, Stream::Play));
    }
}

#[test]
fn an_illusion_fights_like_a_real_creature() {
    let mut game = drawn("0 A b 1", "A: grunt attack=5 defence=7 illusion; b: grunt");
    assert_eq!(game.odds("A attacks b"), Odds::new(5, 8));
    let mut defending = game.clone();
    game.play("A attacks b");
    game.shows("0 A + 1");
    defending.play("end turn");
    assert_eq!(defending.odds("b attacks A"), Odds::new(3, 10));
}

#[test]
fn only_the_owner_knows_an_illusion_or_a_hand_and_not_even_an_ally() {
    let game = drawn("A 0 1 2", "A: grunt illusion +wall; 0: team=1; 1: team=1");
    let told = |viewer| {
        let entry = game.view(viewer).position().pieces.remove(0);
        (entry.illusion, entry.spells, game.view(viewer).is_illusion(game.piece('A')))
    };
    assert_eq!(told(0), (Some(true), Some(vec![game.spell("wall")]), true));
    assert_eq!([told(1), told(2)], [(None, None, false), (None, None, false)]);
    assert_eq!(game.view(1).hand(game.piece('A')).count(), 0);
}

#[test]
fn true_sight_destroys_an_illusion_through_walls_and_trees() {
    let mut game = drawn("0 # b 1", "b: grunt illusion tree");
    game.luck.spells = false;
    game.play("0 casts true_sight at b");
    game.shows("0 # & 1");
}

#[test]
fn true_sight_marks_a_real_creature_as_proven_for_everyone() {
    let mut game = drawn("b 0 1 2", "b: grunt");
    assert!(!game.piece('b').proven);
    game.play("0 casts true_sight at b");
    assert!((0..3).all(|viewer| game.view(viewer).position().pieces[0].proven));
}

#[test]
fn every_wizard_has_true_sight_which_costs_its_action_but_is_never_used_up() {
    let mut game = drawn("0 b 1", "b: grunt");
    game.play("0 casts true_sight at b");
    assert!(game.piece('0').is_done());
    assert_eq!([game.hand('0'), game.hand('1')], [["true_sight"]; 2]);
}

#[test]
fn true_sight_has_no_range_and_is_for_enemy_creatures() {
    let game = drawn(&format!("1 A 0 {} b", ". ".repeat(60)), "A: grunt; b: grunt");
    assert!(game.allows("0 casts true_sight at b"));
    assert_eq!(game.refusal("0 casts true_sight at 1"), Refusal::Unfit(Filter::Creature));
    assert_eq!(game.refusal("0 casts true_sight at A"), Refusal::WrongTarget(TargetKind::Offensive));
}

#[test]
fn an_enemys_clone_or_subvert_destroys_an_illusion_and_gains_nothing() {
    for spell in ["clone", "subvert"] {
        let mut game = drawn("0 . b 1", &format!("0: +{spell}; b: grunt illusion"));
        game.luck.blows = false;
        game.play(&format!("0 casts {spell} at b"));
        game.shows("0 . . 1");
    }
}

#[test]
fn an_enemys_clone_or_subvert_proves_a_real_creature() {
    for spell in ["clone", "subvert"] {
        let mut game = drawn("0 . b 1", &format!("0: +{spell}; b: grunt"));
        game.luck.blows = false;
        game.play(&format!("0 casts {spell} at b"));
        assert!(game.piece('b').proven);
    }
}

/// Asserts that side 0 learns nothing from `orders` of whether `b` is real.
#[track_caller]
fn gives_nothing_away(legend: &str, prepare: impl Fn(&mut DrawnGame), orders: &str) {
    let [real, bluff] = ["", "illusion"].map(|secret| {
        let mut game = drawn("0 . b 1 2", &format!("b: grunt {secret}; {legend}"));
        prepare(&mut game);
        let mut events = game.play(orders);
        events.retain(|event: &Event| event.is_heard_by(game.view(0).side.into()));
        (events, game.view(0).position(), game.luck.rolls)
    });
    assert_eq!(real, bluff, "{orders}");
}

#[test]
fn a_clone_or_subvert_that_fizzles_gives_nothing_away() {
    gives_nothing_away("0: +clone", |game| game.luck.spells = false, "0 casts clone at b");
    gives_nothing_away("0: +subvert", |game| game.luck.spells = false, "0 casts subvert at b");
}

#[test]
fn other_spells_and_misses_give_nothing_away() {
    gives_nothing_away("0: +dispel; b: attack=9", |_| {}, "0 casts dispel at b");
    gives_nothing_away("0: +lightning", |game| game.luck.blows = false, "0 casts lightning at b");
}

#[test]
fn an_allys_clone_gives_nothing_away() {
    gives_nothing_away("0: +clone team=1; 1: team=1", |_| {}, "0 casts clone at b");
}

#[test]
fn vanishing_with_its_wizard_gives_nothing_away() {
    gives_nothing_away("0: +mind_blast", |_| {}, "0 casts mind_blast at 1");
}
