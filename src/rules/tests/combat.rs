//! The odds of a blow, and what it leaves behind.

use super::kit::{drawn, drawn_with, modded};
use crate::chance::{Odds, Stake};
use crate::rules::{Obstacle, Refusal, Who};

fn odds(attack: u8, defence: u8) -> Odds {
    drawn("0 A b 1", &format!("A: grunt attack={attack}; b: grunt defence={defence}")).odds("A attacks b")
}

#[test]
fn the_chance_to_hit_is_attack_over_attack_plus_defence() {
    assert_eq!([odds(3, 3), odds(5, 3), odds(1, 9)], [Odds::new(1, 2), Odds::new(5, 8), Odds::new(1, 10)]);
}

#[test]
fn the_chance_to_hit_is_never_under_5_nor_over_95_percent() {
    assert_eq!([odds(1, 99), odds(0, 1), odds(0, 0)], [Odds::percent(5); 3]);
    assert_eq!([odds(99, 1), odds(1, 0)], [Odds::percent(95); 2]);
}

#[test]
fn one_hit_kills_so_an_arrow_can_kill_a_dragon() {
    let mut game = drawn("0 A . d 1", "A: archer; d: gold_dragon");
    game.play("A fires at d");
    game.shows("0 A . + 1");
}

#[test]
fn a_miss_does_nothing_and_there_is_no_counter_attack() {
    let mut game = drawn("0 A b 1", "A: grunt attack=1; b: grunt attack=99");
    game.luck.next.push_back(false);
    game.play("A attacks b");
    game.shows("0 A b 1");
    assert_eq!(game.luck.rolls, [(Stake::Blow, Odds::new(1, 4))]);
}

#[test]
fn a_blow_by_hand_needs_an_adjacent_enemy() {
    let game = drawn("0 x A # b 1", "A: grunt; b: grunt");
    assert_eq!(game.refusal("A attacks b"), Refusal::NotAdjacent);
    assert_eq!(game.refusal("A attacks x"), Refusal::NothingToStrike);
    assert_eq!(game.refusal("A attacks #"), Refusal::NothingToStrike);
}

#[test]
fn resistance_triples_defence_vulnerability_halves_it_and_immunity_stops_the_blow() {
    for damage in ["physical", "fire", "psychic", "lightning", "poison", "holy"] {
        let other = if damage == "fire" { "poison" } else { "fire" };
        let ruleset = modded(&format!(
            r#"{{"name": "Caster", "extends": "bowman", "missile": {{"damage": "{damage}"}}}},
               {{"name": "Tough", "extends": "grunt", "resists": "{damage}"}},
               {{"name": "Frail", "extends": "grunt", "vulnerable": "{damage}"}},
               {{"name": "Proof", "extends": "grunt", "immune": "{damage}"}},
               {{"name": "Other", "extends": "grunt", "immune": "{other}"}}"#
        ));
        let game = drawn_with(
            ruleset,
            "0 t f
             . A p
             1 . o",
            "A: caster; t: tough; f: frail; p: proof; o: other",
        );
        assert_eq!(
            ['t', 'f', 'p', 'o'].map(|victim| game.odds(&format!("A fires at {victim}"))),
            // Attack 3 against defence 9, 1½, none that can be beaten, and 3.
            [Odds::new(1, 4), Odds::new(2, 3), Odds::NEVER, Odds::new(1, 2)],
            "{damage}"
        );
    }
}

#[test]
fn the_salamander_resists_fire_the_zombie_and_skeleton_psychic_damage_and_none_of_them_arrows() {
    let ruleset = modded(r#"{"name": "Seer", "extends": "bowman", "missile": {"kind": "psychic_ray"}}"#);
    for (victim, resisted) in [("salamander", "torch"), ("zombie", "seer"), ("skeleton", "seer")] {
        let legend = format!("A: {resisted}; B: bowman; v: {victim} defence=3");
        let game = drawn_with(ruleset.clone(), "0 A v B 1", &legend);
        assert_eq!(
            [game.odds("A fires at v"), game.odds("B fires at v")],
            [Odds::new(1, 4), Odds::new(1, 2)]
        );
    }
}

#[test]
fn the_living_cannot_hit_the_undead_hand_to_hand() {
    let game = drawn("0 A z 1", "A: hawk; z: grunt undead");
    assert_eq!(game.refusal("A attacks z"), Refusal::Undead);
    assert_eq!(game.refusal("A flies at z"), Refusal::Undead);
}

#[test]
fn missiles_spells_and_other_undead_hit_the_undead() {
    for (attacker, order) in [
        ("bowman", "A fires at z"),
        ("grunt +lightning", "A casts lightning at z"),
        ("grunt undead", "A attacks z"),
        ("grunt undead flying", "A flies at z"),
    ] {
        let mut game = drawn("0 A z 1", &format!("A: {attacker}; z: grunt undead"));
        game.play(order);
        assert_eq!(game.board().pieces().len(), 3, "{order}");
    }
}

#[test]
fn fire_and_mirkwoods_hit_the_undead() {
    let mut game = drawn("0 . ^ Y . Z M . 1", "Y: grunt undead; Z: grunt undead");
    game.play("end turn");
    game.shows("0 . ^ . . . M . 1");
}

#[test]
fn the_undead_hit_the_living() {
    assert_eq!(drawn("0 Z b 1", "Z: grunt undead; b: grunt").odds("Z attacks b"), Odds::new(1, 2));
}

#[test]
fn a_real_living_creature_leaves_a_shade_of_its_side_on_its_square() {
    let mut game = drawn("0 A b 1", "A: grunt; b: hawk");
    let Who { creature, side } = game.piece('b').who();
    game.play("A attacks b");
    assert_eq!(game.board().tiles()[game.at('b')].shade, Some(Who { creature, side }));
}

#[test]
fn the_undead_and_illusions_leave_no_shade() {
    let mut game = drawn("0 z A . B i 1", "A: bowman; B: bowman; z: grunt undead; i: grunt illusion");
    game.play("A fires at z; B fires at i");
    game.shows("0 . A . B . 1");
}

#[test]
fn a_shade_stays_through_time_blows_and_fire() {
    let mut game = drawn("0 A s 1", "A: torch fireproof; s: shade=grunt grass");
    assert_eq!(game.refusal("A attacks s"), Refusal::NothingToStrike);
    game.luck.blows = false;
    game.play("A fires at s");
    game.end_rounds(30);
    game.shows("0 A + 1");
}

#[test]
fn nothing_walks_through_or_lands_on_a_shade() {
    let game = drawn("0 S A x 1", "0: +teleport +call_hawk +wall; A: hawk; S: shade=grunt");
    for order in ["A walks to S", "A flies to S", "0 casts teleport at S", "0 casts call_hawk at S"] {
        assert_eq!(game.refusal(order), Refusal::Blocked(Obstacle::Shade), "{order}");
    }
}
