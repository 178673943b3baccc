//! The parts of the spell language: formulas, durations, saves, prices, statuses, items and kinds of wizard.

use super::kit::{DrawnGame, drawn, drawn_with, modded, shipped};
use crate::chance::{Odds, Stake};
use crate::content::{Condition, Options, SideEntry};
use crate::rules::{Cast, Command, Game, Refusal, items, legal};
use crate::text::Narrator;

/// A game in which side 0's wizard holds "odd", a spell with these fields.
fn holding(fields: &str, map: &str, legend: &str) -> DrawnGame {
    drawn_with(modded(&format!(r#"{{"name": "Odd", {fields}}}"#)), map, &format!("0: +odd; {legend}"))
}

const AT_ENEMY: &str = r#""target": {"kind": "offensive"}"#;

#[test]
fn the_odds_of_a_blow_count_its_dice_and_a_save_that_halves() {
    let fields = format!(r#"{AT_ENEMY}, "effects": {{"do": "strike", "attack": "d2*l"}}"#);
    let mut game = holding(&fields, "0 b 1", "b: grunt");
    // Level 3 against defence 3: (3/6 + 6/9) ÷ 2.
    let shown = game.odds("0 casts odd at b");
    assert!((shown.fraction() - 7. / 12.).abs() < 1e-8);
    game.play("0 casts odd at b");
    assert_eq!(game.luck.rolled(Stake::Blow), [shown]);

    let save = r#""save": {"against": 9, "effect": "halves"}"#;
    let game = holding(
        &format!(r#"{AT_ENEMY}, {save}, "effects": {{"do": "strike", "attack": 6}}"#),
        "0 b 1",
        "b: grunt",
    );
    // 3/4 × 6/9 + 1/4 × 3/6.
    assert_eq!(game.odds("0 casts odd at b"), Odds::new(5, 8));
}

#[test]
fn paralysis_takes_a_turn_for_each_of_its_duration_unless_saved_against() {
    let mut game = drawn("0 b . 1", "0: +paralysis; b: grunt");
    let mut saved = game.clone();
    saved.luck.blows = false;
    saved.play("0 casts paralysis at b; end turn; b attacks 0");
    game.play("0 casts paralysis at b; end turn");
    for _ in 0..2 {
        assert_eq!(game.refusal("b attacks 0"), Refusal::Hindered(Condition::Helpless));
        game.play("end turn; end turn");
    }
    assert!(game.allows("b attacks 0"));
}

#[test]
fn the_terrified_run_the_entangled_stay_and_the_blind_cannot_fire_far() {
    let start = drawn("0 . b x . . . 1", "0: +terror +entangle +blindness; b: bowman");
    let after = |spell: &str| {
        let mut game = start.clone();
        game.play(&format!("0 casts {spell} at b; end turn"));
        game
    };
    after("terror").shows("0 . . . . b . 1");
    assert_eq!(after("entangle").refusal("b walks to x"), Refusal::Hindered(Condition::Rooted));
    assert_eq!(after("blindness").refusal("b fires at 0"), Refusal::Hindered(Condition::Blind));
}

#[test]
fn an_invisible_piece_is_not_aimed_at_from_afar_until_its_surprise() {
    let mut game = drawn("0 A . b 1", "0: +invisibility; A: bowman; b: bowman");
    game.luck.blows = false;
    game.play("0 casts invisibility at A; end turn");
    assert_eq!(game.refusal("b fires at A"), Refusal::Invisible);
    game.play("end turn");
    assert_eq!(game.odds("A fires at b"), Odds::new(2, 3));
    game.play("A fires at b; end turn");
    assert!(game.allows("b fires at A"));
}

#[test]
fn burning_strikes_as_the_turn_ends_unless_it_is_healed() {
    let mut game = drawn("0 . b 1", "0: +immolate; b: grunt; 1: +mend");
    game.play("0 casts immolate at b; end turn");
    let mut healed = game.clone();
    healed.play("1 casts mend at b; end turn");
    healed.shows("0 . b 1");
    game.play("end turn");
    game.shows("0 . + 1");
}

#[test]
fn summons_terrain_changes_and_items_last_their_durations_and_lag_its_turns() {
    for (effect, target) in [
        (r#""summon", "creature": "grunt""#, "x"),
        (r#""terrain", "put": "wall""#, "x"),
        (r#""modify", "attack": 2"#, "0"),
        (r#""grant", "item": "helm""#, "0"),
    ] {
        let fields = format!(
            r#""lag": 2, "reusable": true, "target": {{"kind": "square"}}, "effects": {{"do": {effect}, "duration": 2}}"#
        );
        let mut game = holding(&fields, "0 x . 1", "");
        let state = |game: &DrawnGame| (game.piece('0').stats, game.board().tiles()[game.at('x')]);
        let before = state(&game);
        game.play(&format!("0 casts odd at {target}"));
        for _ in 0..2 {
            game.end_round();
            assert_ne!(state(&game), before, "{effect}");
            assert_eq!(game.refusal("0 casts odd at 0"), Refusal::Lagging);
        }
        game.end_round();
        assert_eq!(state(&game), before, "{effect}");
        assert!(game.allows(&format!("0 casts odd at {target}")));
    }
}

#[test]
fn a_ritual_needs_and_takes_its_shade_and_its_participants_turn() {
    let ritual = |legend: &str| drawn("A 0 s . 1 \n . x . . .", &format!("0: +dark_ritual; {legend}"));
    assert_eq!(
        ritual("A: grunt; s: shade=grunt").refusal("0 casts dark_ritual at x"),
        Refusal::Participants(1)
    );
    assert!(matches!(ritual("A: witch").refusal("0 casts dark_ritual at x"), Refusal::Component(_, 0)));
    let mut game = ritual("A: witch; s: shade=grunt");
    game.play("0 casts dark_ritual at x");
    game.shows("A 0 . . 1 \n . * . . .");
    assert!(game.piece('A').is_done());
}

#[test]
fn health_is_paid_from_lasting_defence_and_healed_back() {
    assert!(!drawn("0 . 1", "0: defence=0 +blood_price").allows("0 casts blood_price"));
    let mut game = drawn("0 . 1", "0: +blood_price +mend");
    game.play("0 casts blood_price");
    assert_eq!(game.piece('0').lasting.defence, 3);
    game.play("end turn; end turn; 0 casts mend at 0");
    assert_eq!(game.piece('0').lasting.defence, 4);
}

#[test]
fn a_backlash_can_kill_and_is_left_out_of_the_odds_and_a_line_hits_all_on_it() {
    let fields = r#""target": {"kind": "square", "area": {"shape": "line"}}, "effects": {"do": "strike", "attack": 3},
        "backlash": {"do": "strike", "attack": 1}"#;
    let mut game = holding(fields, "0 b c x 1", "b: grunt; c: grunt");
    assert_eq!(game.odds("0 casts odd at x"), Odds::new(3, 4));
    game.play("0 casts odd at x");
    game.shows(". + + . 1");
}

#[test]
fn who_may_cast_a_spell_bounds_its_level_and_its_chance() {
    let spell = |who: &str| {
        holding(&format!(r#"{AT_ENEMY}, "who": {who}, "effects": {{"do": "dispel"}}"#), "0 1", "")
    };
    assert_eq!(spell(r#"{"level": 4}"#).refusal("0 casts odd at 1"), Refusal::LevelTooLow(4));
    assert_eq!(spell(r#"{"proficiency": 60}"#).odds("0 casts odd at 1"), Odds::percent(60));
}

#[test]
fn an_item_is_dropped_at_death_and_picked_up_by_walking_over_it() {
    let mut game = drawn("0 A b . 1 \n . x . . .", "0: +enchanted_blade; A: grunt illusion; b: grunt");
    game.play("0 casts enchanted_blade at A; end turn");
    assert_eq!(game.piece('A').stats.attack, 7);
    game.play("b attacks A; end turn; end turn; b walks to A");
    assert_eq!((game.piece('b').stats.attack, game.board().lying().len()), (7, 0));
}

#[test]
fn what_lies_under_a_shade_goes_to_a_piece_that_ends_its_turn_beside_it() {
    let slain = |map| {
        let game = drawn(map, "0: +enchanted_blade; A: grunt; b: bowman; c: grunt");
        game.after("0 casts enchanted_blade at A; end turn; b fires at A")
    };
    let armed = |game: &DrawnGame| [game.piece('b'), game.piece('c')].map(|piece| piece.weapon.is_some());
    let game = slain("0 . A . b 1 \n . . . c . .");
    assert_eq!(armed(&game), [false, false]);
    let game = game.after("end turn");
    assert_eq!((armed(&game), game.board().lying().len()), ([false, true], 0));
    let walled_off = slain("0 . A # . 1 \n b . # c . .").after("end turn");
    assert_eq!((armed(&walled_off), walled_off.board().lying().len()), ([false, false], 1));
}

#[test]
fn a_wand_casts_its_power_until_its_charges_are_gone() {
    let mut game = drawn("0 A . 1", "0: +storm_wand; A: grunt");
    game.luck.blows = false;
    game.play("0 casts storm_wand at A");
    (0..3).for_each(|_| drop(game.play("A casts lightning at 1; end turn; end turn")));
    assert_eq!(game.refusal("A casts lightning at 1"), Refusal::NotInHand(game.spell("lightning")));
}

#[test]
fn a_spell_at_an_item_takes_the_one_that_is_named() {
    let mut game = drawn("0 A . 1", "0: +enchanted_blade +storm_wand; A: grunt; 1: +rust");
    let rust = &game.board().ruleset()[game.spell("rust")];
    assert_eq!(legal::spell_targets(game.board(), game.piece('1'), rust).count(), 0);
    game.play("0 casts enchanted_blade at A; end turn; end turn; 0 casts storm_wand at A; end turn");
    let items = items::items_at(game.board(), game.at('A'));
    let cast =
        Cast { item: Some(items[1]), ..Cast::new(game.at('1'), game.spell("rust"), Some(game.at('A'))) };
    game.game.play(Command::Cast(cast), &mut game.luck).unwrap();
    assert_eq!(items::items_at(game.board(), game.at('A')), items[..1]);
}

#[test]
fn a_spell_tells_its_own_lines() {
    let mut game = drawn("0 A . 1", "0: +fury; A: grunt");
    let ruleset = game.board().ruleset().clone();
    let narrator =
        Narrator { ruleset: &ruleset, story: &Default::default(), names: vec!["Ada", "Bo"], wizards: 2 };
    let mut lines = Vec::new();
    for order in std::iter::once("0 casts fury at A").chain(["end turn"; 5]) {
        let events = game.play(order);
        lines.extend(
            (0..events.len()).filter_map(|index| narrator.line(&events, index)).map(|line| line.to_string()),
        );
    }
    assert_eq!(lines, ["Ada casts Fury.", "Grunt sees red.", "Grunt calms down."]);
}

#[test]
fn a_kind_of_wizard_trades_spells_for_an_army_and_alone_is_dealt_its_own() {
    let ruleset = shipped();
    let sides = vec![SideEntry { kind: Some("druid".into()), ..SideEntry::default() }, SideEntry::default()];
    let mut own_dealt = 0;
    for seed in 0..40 {
        let game =
            Game::new(ruleset.clone(), &Options::default().generate(&ruleset, sides.clone(), seed).position)
                .unwrap();
        let [druid, wolf, plain] = game.board().pieces() else { panic!("three pieces start") };
        let hand = |piece: &crate::rules::Piece| game.view(piece.side).hand(piece).collect::<Vec<_>>();
        assert_eq!((hand(druid).len(), hand(plain).len(), wolf.side), (13, 15, druid.side));
        assert!(hand(plain).iter().all(|&spell| ruleset[spell].who.kinds.is_empty()));
        // It knows one copy from the start.
        own_dealt += hand(druid).iter().filter(|&&spell| !ruleset[spell].who.kinds.is_empty()).count() - 1;
    }
    assert!(own_dealt > 0);
}

#[test]
fn range_radius_difficulty_and_participants_may_be_formulas_of_the_caster() {
    let fields = r#""difficulty": "9-s", "participants": "c-4", "effects": {"do": "strike", "attack": 3},
        "target": {"kind": "square", "range": "s", "area": {"shape": "circle", "radius": "s/3"}}"#;
    let caster = |numbers| holding(fields, "0 . . x b . 1", &format!("0: {numbers}; b: grunt"));
    assert_eq!(caster("attack=2").refusal("0 casts odd at x"), Refusal::OutOfRange);
    assert_eq!(caster("attack=3 defence=5").refusal("0 casts odd at x"), Refusal::Participants(1));
    // Difficulty 6, and then an even blow at the neighbour.
    assert_eq!(caster("attack=3").odds("0 casts odd at x").shown(), 20);
}
