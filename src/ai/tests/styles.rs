//! The sparring partners, the apprentice, the archmage's memory, and hints.

use super::{bot, casts, turn, turn_of, wins_within};
use crate::ai::PlayStyle;
use crate::content::Player;
use crate::rules::Command;
use crate::rules::tests::kit::{drawn, drawn_with, modded, roomy};

const FIELD: &str = "0 . . . . . . . . . . . . . 1
                     . A . . . . . . . . . . . . .";

#[test]
fn the_rush_leaves_its_orb_and_the_turtle_keeps_its_army_at_home() {
    let advance = |style: PlayStyle| {
        let mut game = drawn(FIELD, "0: orb; 1: orb; A: grunt");
        turn(style, &mut game);
        [game.at('0').x, game.at('A').x]
    };
    assert_eq!([PlayStyle::Rush, PlayStyle::Illusionist].map(advance), [[2, 4], [0, 4]]);
    assert_eq!(advance(PlayStyle::Turtle), [0, 2]);
}

#[test]
fn the_sparring_partners_bluff_always_or_never() {
    let bluffs = |style: PlayStyle| {
        let game = drawn(FIELD, "0: orb +call_saint; 1: orb; A: grunt");
        (0..10)
            .filter(|&seed| casts(turn_of(style.clone(), &mut bot(seed), &mut game.clone()))[0].illusion)
            .count()
    };
    assert_eq!(
        [PlayStyle::Illusionist, PlayStyle::AlwaysBluff, PlayStyle::NeverBluff, PlayStyle::Rush].map(bluffs),
        [10, 10, 0, 0]
    );
}

#[test]
fn the_sitter_bluffs_until_something_comes_near_and_then_tests_it() {
    let first_cast = |map: &str| {
        let mut game = drawn(map, "0: orb +call_saint; 1: orb; b: grunt");
        let cast = casts(turn(PlayStyle::Sitter, &mut game))[0];
        (game.board().ruleset()[cast.spell].id.clone(), cast.illusion, game.at('0').x)
    };
    assert_eq!(first_cast("0 . . . . . . . . . . . b 1"), ("call_saint".to_owned(), true, 0));
    assert_eq!(first_cast("0 . . . . . b . . . . . . 1"), ("true_sight".to_owned(), false, 0));
}

#[test]
fn the_apprentice_misses_some_chances_but_gets_there() {
    let rounds = |seed| {
        let mut game = drawn("0 # A 1", "A: grunt");
        turn_of(Player::Apprentice, &mut bot(seed), &mut game);
        game.board().is_over()
    };
    assert!((1..20).contains(&(0..20).filter(|&seed| rounds(seed)).count()));
    assert!(wins_within(Player::Apprentice, 12, &mut drawn(FIELD, "0: orb; 1: orb; A: grunt")).is_some());
}

#[test]
fn the_top_levels_test_a_known_liars_creature_and_trust_an_honest_sides() {
    let ruleset = modded(r#"{"name": "Hero", "extends": "saint", "attack": 7, "defence": 6}"#);
    let first_spell = |level, map: &str, how: &str| {
        let legend = format!("0: orb +call_grunt; 1: orb {}; active=1", "+call_hero ".repeat(5));
        let (mut game, mut bot) = (drawn_with(ruleset.clone(), map, &legend), bot(0));
        let exposed = format!("1 casts call_hero at x {how}; end turn; 0 casts true_sight at x; end turn");
        let mut events = Vec::new();
        for _ in 0..4 {
            events.extend(game.clone().play(&exposed));
        }
        events.extend(game.play("1 casts call_hero at x; end turn"));
        events.iter().for_each(|event| bot.observe(game.view(0), event));
        let spell = casts(turn_of(level, &mut bot, &mut game))[0].spell;
        game.board().ruleset()[spell].id.clone()
    };
    let row = "0 . . . . . . x 1";
    for (level, map) in [(Player::Archmage, row), (Player::Grandmaster, row), (Player::Archmage, &roomy(row))]
    {
        assert_eq!(
            ["as illusion", ""].map(|how| first_spell(level, map, how)),
            ["true_sight", "call_grunt"],
            "{level:?}"
        );
    }
}

#[test]
fn a_discreet_hint_is_the_same_whatever_the_askers_secrets() {
    let hint = |secrets: &str, discreet| {
        let game = drawn(FIELD, &format!("1: orb; {secrets}"));
        let (command, bot) = bot(0).advise(game.view(0), discreet).finish();
        (command, bot.intent())
    };
    let secrets =
        ["0: orb; A: grunt", "0: orb +call_fiend; A: grunt illusion", "0: orb +call_saint; A: grunt"];
    assert_eq!(secrets.map(|secrets| hint(secrets, true)), [hint(secrets[0], true); 3]);
    assert!(matches!(hint(secrets[1], false).0, Command::Cast(cast) if cast.illusion));
}
