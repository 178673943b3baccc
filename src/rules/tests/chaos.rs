//! The Chaos set: mounts, described terrain and spell sets; and engagement.

use super::kit::{drawn, seated, shipped};
use crate::chance::{Odds, Stake};
use crate::content::{Condition, Options, Trait};
use crate::rules::{Game, Obstacle, Refusal, engagement};

#[test]
fn a_mount_lends_its_pace_takes_a_blow_and_leaves_its_wizard_standing() {
    let mut game = drawn("0 H . . . x b 1", "H: warhorse; b: grunt");
    game.play("0 rides H");
    assert_eq!((game.piece('0').moves_left, game.piece('0').stats.moves), (1, 4));
    game.play("end turn; end turn; 0 walks to x; end turn");
    assert_eq!(game.odds("b attacks 0"), Odds::new(3, 8));
    game.play("b attacks 0");
    game.shows(". . . . . 0 b 1");
    assert_eq!((game.piece('0').stats.moves, game.board().mount_at(game.at('x'))), (2, None));
}

#[test]
fn a_rider_flies_on_a_flying_mount_and_gets_off_to_enter_an_orb() {
    let mut game = drawn("0 H . x O . 1", "H: hippogriff; O: orb").after("0 rides H; end turn; end turn");
    assert!(game.piece('0').has(Trait::Flying));
    game.play("0 walks to x");
    assert_eq!(game.refusal("0 walks to O"), Refusal::Blocked(Obstacle::Orb));
    game.play("0 dismounts to O");
    game.shows(". . . H 0 . 1");
    assert!(!game.piece('0').has(Trait::Flying) && game.piece('H').is_done());
}

#[test]
fn only_a_wizard_rides_and_only_a_mount_of_its_own() {
    let game = drawn("A H \n 0 h \n B 1", "A: grunt; B: grunt; H: warhorse; h: warhorse");
    for order in ["A rides H", "0 rides h", "0 rides B"] {
        assert_eq!(game.refusal(order), Refusal::NoMount, "{order}");
    }
}

#[test]
fn true_sight_tests_the_mount_of_a_rider() {
    for (truth, is_left) in [("", true), ("illusion", false)] {
        let game = drawn("0 H . 1", &format!("H: warhorse {truth}"))
            .after("0 rides H; end turn; 1 casts true_sight at 0");
        assert_eq!(game.board().mount_at(game.at('0')).map(|mount| mount.proven), is_left.then_some(true));
        assert!(!game.piece('0').proven && !game.hand('0').is_empty());
    }
}

#[test]
fn gloop_spreads_towards_an_enemy_engulfs_it_and_spares_its_own_side() {
    let mut game = drawn("0 A G . b . 1", "G: terrain=gloop; A: grunt; b: grunt");
    (game.luck.scenery, game.luck.blows) = (true, false);
    game.end_rounds(2);
    game.shows("0 A = = b . 1");
    assert!(game.piece('b').is(Condition::Helpless) && game.board().tiles()[game.at('A')].patch().is_none());
    game.luck.blows = true;
    game.play("end turn");
    game.shows("0 A = = + . 1");
}

#[test]
fn terrain_that_burns_is_felled_by_a_fireball_and_catches_from_fire() {
    drawn("0 A . g 1", "A: torch; g: terrain=gloop").after("A fires at g").shows("0 A . . 1");
    let mut game = drawn("0 . . ^ g c . 1", "g: terrain=gloop; c: terrain=castle");
    game.luck.scenery = true;
    game.end_round();
    assert!(game.board().tiles()[game.at('g')].ground.is_fire());
}

#[test]
fn a_castle_lets_in_only_its_own_wizard_and_takes_the_blows_until_it_falls() {
    let mut game = drawn("A . . \n 0 C b \n . 1 .", "C: terrain=castle; A: grunt; b: grunt");
    assert!(matches!(game.refusal("A walks to C"), Refusal::Blocked(Obstacle::Patch(_))));
    assert!(!game.clone().after("end turn").allows("1 walks to C"));
    game.play("0 walks to C; end turn");
    assert_eq!(game.odds("b attacks 0"), Odds::new(3, 23));
    game.play("b attacks 0");
    assert!(!game.board().is_over() && game.board().tiles()[game.at('C')].feature.is_none());
}

#[test]
fn a_whispering_wood_gives_a_spell_to_a_wizard_near_it_and_to_no_other() {
    let mut game = drawn("0 W . . . 1", "W: terrain=whispering_wood");
    game.luck.scenery = true;
    game.end_round();
    assert_eq!([game.hand('0').len(), game.hand('1').len()], [2, 1]);
}

#[test]
fn a_reckoning_strikes_each_creature_of_one_side_with_half_its_own_attack() {
    let mut game = drawn(
        "0 A b c 1 d 2",
        "0: +reckoning; A: grunt; b: grunt attack=6; c: grunt attack=2; d: grunt side=2",
    );
    assert_eq!(game.odds("0 casts reckoning at 1").shown(), 25);
    game.play("0 casts reckoning at 1");
    assert_eq!(game.luck.rolled(Stake::Blow), [Odds::percent(50), Odds::percent(25)]);
    game.shows("0 A + + 1 d 2");
}

#[test]
fn a_tumult_moves_every_piece_that_is_not_rooted_or_in_an_orb() {
    let game = drawn(". . 0 A t b 1", "0: +tumult; A: grunt; t: gallows_tree; b: grunt; 1: orb");
    game.after("0 casts tumult").shows("0 A b . t . 1");
}

#[test]
fn a_herald_rallies_the_creatures_near_it_for_as_long_as_they_stay() {
    let mut game = drawn("0 H . A B y x 1", "H: herald; A: grunt; B: grunt");
    game.end_round();
    assert_eq!(['A', 'B', '0'].map(|letter| game.piece(letter).stats.attack), [5, 3, 2]);
    game.play("B walks to x; A walks to y");
    game.end_rounds(2);
    assert_eq!(game.piece('A').stats.attack, 3);
}

#[test]
fn with_engagement_a_piece_may_be_held_at_the_odds_shown_and_can_then_still_strike() {
    let start = |legend| drawn("0 x A b 1", &format!("A: grunt; b: grunt attack=4; {legend}"));
    assert!(engagement::grip(start("").board(), start("").piece('A')).is_none());
    let mut game = start("engagement");
    let (_, shown) = engagement::grip(game.board(), game.piece('A')).unwrap();
    game.clone().after("A walks to x").shows("0 A . b 1");
    game.luck.scenery = true;
    game.play("A walks to x");
    assert_eq!((shown, game.luck.rolled(Stake::Hold)), (Odds::percent(40), vec![shown]));
    assert_eq!(game.refusal("A walks to x"), Refusal::Held);
    assert!(game.allows("A attacks b") && game.after("end turn; end turn").allows("A walks to x"));
}

#[test]
fn the_spells_of_a_set_are_dealt_only_with_that_set() {
    let ruleset = shipped();
    let dealt = |set: Option<&str>| -> usize {
        let options = Options { spell_set: set.map(String::from), ..Options::default() };
        let hands =
            (0..20).flat_map(|seed| options.generate(&ruleset, seated(&[0, 1]), seed).position.pieces);
        hands.flat_map(|wizard| wizard.spells.unwrap()).filter(|&spell| ruleset[spell].set.is_some()).count()
    };
    assert_eq!(dealt(None), 0);
    assert!(dealt(Some("Chaos")) > 40 * 3);
    let mut start = Options::default().generate(&ruleset, seated(&[0, 1]), 1).position;
    start.spell_set = Some("choas".into());
    assert!(Game::new(ruleset, &start).unwrap_err().to_string().contains("did you mean \"chaos\""));
}

#[test]
fn gloop_holds_a_creature_for_as_long_whichever_side_it_is_on() {
    for (map, legend) in
        [("0 A G . 1", "A: grunt; G: terrain=gloop side=1"), ("0 . G a 1", "a: grunt; G: terrain=gloop")]
    {
        let (mut game, letter) = (drawn(map, legend), legend.chars().next().unwrap());
        (game.luck.scenery, game.luck.blows) = (true, false);
        let is_held = |_| {
            game.end_round();
            game.piece(letter).is(Condition::Helpless)
        };
        assert_eq!([1, 2, 3].map(is_held), [true, true, false], "{map}");
    }
}
