//! The shipped spells that work on pieces and sides.

use super::kit::{DrawnGame, drawn, side};
use crate::chance::{Odds, Stake};
use crate::content::{Damage, Filter, TargetKind, Trait};
use crate::rules::{Event, Obstacle, Refusal, Sides, Stats};

#[test]
fn gift_hands_over_another_spell_which_can_be_cast_that_same_turn() {
    let mut game = drawn("0 # A x 1", "0: +gift +call_hawk +wall; A: grunt");
    game.play("0 casts gift at A giving call_hawk");
    assert_eq!((game.hand('0'), game.hand('A')), (vec!["true_sight", "wall"], vec!["call_hawk"]));
    assert!(game.piece('A').magical);
    game.play("A casts call_hawk at x");
    game.shows("0 # A * 1");
}

#[test]
fn a_piece_that_has_finished_keeps_a_gift_for_its_next_turn() {
    let mut game = drawn("0 A b 1", "0: +gift +strength; A: grunt; b: grunt");
    game.play("A attacks b; 0 casts gift at A giving strength");
    assert_eq!(game.refusal("A casts strength at A"), Refusal::Finished);
    game.end_round();
    assert!(game.allows("A casts strength at A"));
}

#[test]
fn gift_gives_a_spell_in_hand_that_is_neither_itself_nor_true_sight_to_another_friend() {
    let game = drawn("0 A b 1", "0: +gift +wall; A: grunt; b: grunt");
    for gift in ["gift", "true_sight"] {
        assert_eq!(
            game.refusal(&format!("0 casts gift at A giving {gift}")),
            Refusal::CannotGive(game.spell(gift))
        );
    }
    assert_eq!(game.refusal("0 casts gift at A giving rain"), Refusal::NotInHand(game.spell("rain")));
    assert_eq!(game.refusal("0 casts gift at A"), Refusal::NeedsGift);
    assert_eq!(game.refusal("0 casts gift at 0 giving wall"), Refusal::GiftToSelf);
    assert_eq!(game.refusal("0 casts gift at b giving wall"), Refusal::WrongTarget(TargetKind::Defensive));
    assert!(drawn("0 A 1", "0: +gift +gift; A: grunt").allows("0 casts gift at A giving gift"));
}

#[test]
fn a_gift_to_an_ally_is_not_overheard_by_the_enemy() {
    let mut game = drawn("0 1 2", "0: team=1 +gift +wall; 1: team=1");
    let events = game.play("0 casts gift at 1 giving wall");
    assert_eq!(game.hand('1'), ["true_sight", "wall"]);
    let learned = events.iter().find(|event| matches!(event, Event::Learned { .. })).unwrap();
    assert_eq!(
        [side(1).into(), side(2).into(), Sides::NONE].map(|side| learned.is_heard_by(side)),
        [true, false, false]
    );
}

#[test]
fn clone_puts_a_copy_of_any_creature_beside_the_caster_on_the_casters_side() {
    for original in ['B', 'b'] {
        let mut game = drawn(&format!("x 0 # {original} 1"), &format!("0: +clone; {original}: hawk"));
        game.play(&format!("0 casts clone at {original}"));
        game.shows(&format!("* 0 # {original} 1"));
        assert_eq!(
            (game.piece('x').creature, game.piece('x').side),
            (game.piece(original).creature, side(0))
        );
        assert!(!game.is_illusion('x'));
    }
}

#[test]
fn clone_needs_room_and_its_caster_may_choose_the_square() {
    assert_eq!(drawn("0 b 1", "0: +clone; b: grunt").refusal("0 casts clone at b"), Refusal::NoRoom);
    let mut game = drawn("y x 0 . b 1", "0: +clone; b: grunt");
    assert_eq!(game.refusal("0 casts clone at b placing y"), Refusal::NotAdjacent);
    game.play("0 casts clone at b placing x");
    game.shows(". * 0 . b 1");
}

#[test]
fn a_clone_has_what_spells_have_given_but_only_the_hand_of_its_kind() {
    let mut game = drawn("x 0 B 1", "0: +clone; B: witch attack=9 flying +wall");
    game.play("0 casts clone at B");
    assert_eq!(game.piece('x').stats, game.piece('B').stats);
    assert_eq!(game.hand('x'), ["lightning"]);
}

#[test]
fn the_copy_of_an_own_illusion_is_an_illusion() {
    let mut game = drawn("x 0 B 1", "0: +clone; B: grunt illusion");
    game.play("0 casts clone at B");
    assert!(game.is_illusion('B') && game.is_illusion('x'));
}

#[test]
fn a_wizard_can_gift_clone_to_a_scout_which_copies_a_dragon_beside_the_enemys_orb_in_one_turn() {
    let mut game = drawn("0 . . A . w x 1 d", "0: +gift +clone; A: grunt; d: red_dragon; 1: orb");
    game.play("0 casts gift at A giving clone; A walks to w; A casts clone at d");
    game.shows("0 . . . . A * 1 d");
    assert_eq!(game.piece('x').creature, game.piece('d').creature);
}

#[test]
fn true_sight_clone_undeath_and_subvert_cannot_target_a_wizard() {
    let game = drawn(". 0 1", "0: +clone +undeath +subvert");
    for aim in ["true_sight at 1", "clone at 1", "clone at 0", "undeath at 0", "subvert at 1"] {
        assert_eq!(game.refusal(&format!("0 casts {aim}")), Refusal::Unfit(Filter::Creature), "{aim}");
    }
}

#[test]
fn fireball_lightning_mind_blast_and_smite_are_blows_of_their_own_damage() {
    for (spell, damage) in [
        ("fireball", Damage::Fire),
        ("lightning", Damage::Lightning),
        ("mind_blast", Damage::Psychic),
        ("smite", Damage::Holy),
    ] {
        let mut game = drawn("0 . b 1", &format!("0: +{spell}; b: grunt"));
        let events = game.play(&format!("0 casts {spell} at b"));
        assert!(
            events
                .iter()
                .any(|event| matches!(event, Event::Struck { strike, .. } if strike.blow.damage == damage))
        );
        game.shows("0 . + 1");
    }
}

#[test]
fn the_undead_are_vulnerable_to_holy_damage() {
    let game = drawn("1 b 0 z", "0: +smite; b: grunt defence=4; z: grunt undead defence=8");
    assert_eq!(game.odds("0 casts smite at z"), game.odds("0 casts smite at b"));
}

/// A plain creature on which `spell` was cast a round ago.
fn enchanted(spell: &str) -> DrawnGame {
    let mut game = drawn("0 A # x 1", &format!("0: +{spell} +dispel; A: grunt"));
    game.play(&format!("0 casts {spell} at A"));
    game.end_round();
    game
}

#[test]
fn strength_stoneskin_heroism_and_haste_are_lasting_gains() {
    for (spell, gains) in [
        ("strength", [true, false, false]),
        ("stoneskin", [false, true, false]),
        ("heroism", [true, true, false]),
        ("haste", [false, false, true]),
    ] {
        let Stats { attack, defence, moves, .. } = enchanted(spell).piece('A').stats;
        assert_eq!([attack, defence, moves].map(|now| now.cmp(&3)), gains.map(|gain| gain.cmp(&false)));
        assert!(drawn("0 1", &format!("0: +{spell}")).allows(&format!("0 casts {spell} at 0")));
    }
}

#[test]
fn haste_helps_at_once_but_does_not_wake_a_piece_that_has_finished() {
    let mut game = drawn("0 A b 1", "0: +haste; A: grunt; b: grunt");
    let mut finished = game.clone();
    game.play("0 casts haste at A");
    assert_eq!(game.piece('A').moves_left, game.piece('A').stats.moves);
    finished.play("A attacks b; 0 casts haste at A");
    assert!(finished.piece('A').is_done());
}

#[test]
fn wings_make_a_piece_fly() {
    assert!(enchanted("wings").allows("A flies to x"));
}

#[test]
fn undeath_makes_a_creature_undead() {
    assert!(enchanted("undeath").piece('A').has(Trait::Undead));
}

#[test]
fn dispel_strips_a_piece_of_what_spells_have_given_it() {
    for spell in ["strength", "stoneskin", "heroism", "haste", "wings", "undeath"] {
        let mut game = enchanted(spell);
        game.play("0 casts dispel at A");
        assert_eq!(
            game.piece('A').stats,
            Stats { attack: 3, defence: 3, moves: 3, traits: Default::default() }
        );
        assert_eq!(game.piece('A').moves_left, 3);
    }
}

#[test]
fn dispel_leaves_what_a_creature_was_born_with() {
    let mut game = drawn("0 g 1", "0: +dispel; g: ghost");
    game.play("0 casts dispel at g");
    assert_eq!(game.piece('g').stats.traits, Trait::Flying | Trait::Undead);
}

#[test]
fn subvert_turns_an_enemy_creature_with_its_hand_and_it_outlives_its_old_wizard() {
    let mut game = drawn("0 b 1 A 2", "0: +subvert; b: witch; A: grunt");
    game.play("0 casts subvert at b; A attacks 1");
    assert_eq!((game.piece('b').side, game.hand('b')), (side(0), vec!["lightning"]));
    assert_eq!(game.view(1).hand(game.piece('b')).count(), 0);
}

#[test]
fn a_creature_resists_subvert_by_its_defence() {
    let mut game = drawn("1 b 0 c", "0: +subvert; b: grunt defence=2; c: grunt defence=9");
    assert!(game.odds("0 casts subvert at b") > game.odds("0 casts subvert at c"));
    game.luck.blows = false;
    game.play("0 casts subvert at b");
    assert_eq!(game.piece('b').side, side(1));
    assert!(game.luck.rolled(Stake::Blow)[0] < Odds::CERTAIN);
}

#[test]
fn teleport_moves_the_caster_to_a_free_square_in_range() {
    let mut game = drawn(&format!("1 0 # x {} y", ". ".repeat(20)), "0: +teleport");
    assert_eq!(game.refusal("0 casts teleport at #"), Refusal::Blocked(Obstacle::Wall));
    assert_eq!(game.refusal("0 casts teleport at 1"), Refusal::Blocked(Obstacle::Piece));
    assert_eq!(game.refusal("0 casts teleport at y"), Refusal::OutOfRange);
    game.play("0 casts teleport at x");
    assert_eq!(game.at('0'), game.at('x'));
}

#[test]
fn raise_dead_returns_a_shade_as_an_undead_creature_of_the_casters() {
    let mut game = drawn("0 x s 1", "0: +raise_dead; s: shade=hawk");
    assert_eq!(game.refusal("0 casts raise_dead at x"), Refusal::WrongTarget(TargetKind::Shade));
    game.play("0 casts raise_dead at s");
    let risen = game.piece('s');
    assert_eq!((game.board().kind(risen).id.as_str(), risen.side), ("hawk", side(0)));
    assert_eq!(risen.stats.traits, Trait::Flying | Trait::Undead);
    assert_eq!(game.board().tiles()[risen.at].shade, None);
}

#[test]
fn meditate_draws_new_spells_that_only_its_side_hears_of() {
    let mut game = drawn("0 1", "0: +meditate");
    let events = game.play("0 casts meditate");
    let drawn = game.hand('0').len() - 1;
    assert!(drawn > 1, "more than it cost");
    let learned =
        |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Learned { .. })).count();
    assert_eq!([0, 1].map(|side| learned(&super::kit::heard_by(side, events.clone()))), [drawn, 0]);
}

#[test]
fn virtue_and_corruption_move_alignment_further_than_any_call() {
    for (spell, shift) in [("virtue", 4..=10), ("corruption", -10..=-4)] {
        let mut game = drawn("0 1", &format!("0: +{spell}"));
        game.play(&format!("0 casts {spell}"));
        assert!(shift.contains(&game.board().side(side(0)).alignment), "{spell}");
    }
}
