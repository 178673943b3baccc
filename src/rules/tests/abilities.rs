//! Abilities, and the effects that came with them.

use super::kit::{DrawnGame, drawn_with, heard_by, modded};
use crate::chance::{Odds, Stake};
use crate::rules::{Event, Refusal, Threat, abilities, danger};

const THINGS: &str = r#"
{"name": "Bomb", "extends": "grunt", "abilities": [{"when": "death",
  "target": {"kind": "self", "area": {"shape": "circle", "radius": 1}}, "effects": [{"do": "strike", "attack": 6}]}]},
{"name": "Thorn", "extends": "grunt", "abilities": [{"when": "struck", "target": {"kind": "offensive"},
  "effects": [{"do": "strike", "attack": 1}]}]},
{"name": "Leech", "extends": "grunt", "abilities": [
  {"when": "hit", "effects": [{"do": "modify", "attack": 1}]}, {"when": "kill", "effects": [{"do": "modify", "defence": 2}]}]},
{"name": "Slime", "extends": "grunt", "abilities": [{"when": "death", "effects": [{"do": "summon", "creature": "grunt", "count": 2}]}]},
{"name": "Echo", "extends": "grunt", "abilities": [{"when": "arrival", "effects": [{"do": "summon", "creature": "echo", "count": 1}]}]},
{"name": "Sentry", "extends": "grunt", "moves": 0, "abilities": [{"when": "turn_end", "chance": 40,
  "target": {"kind": "offensive", "range": 2}, "effects": [{"do": "strike", "attack": "TS"}]}]},
{"id": "doomed", "name": "Doomed", "harmful": true, "abilities": [{"when": "turn_start", "effects": [{"do": "modify", "defence": -1}]}]},
{"id": "charm", "name": "Charm", "place": "neck", "abilities": [{"when": "arrival", "effects": [{"do": "status", "status": "doomed"}]}]},
{"id": "curse", "name": "Curse", "target": {"kind": "defensive"}, "effects": [{"do": "grant", "item": "charm"}]},
{"id": "forge", "name": "Forge", "cost": 1, "abilities": [{"when": "enter", "effects": [{"do": "modify", "attack": 1}]}]},
{"id": "weed", "name": "Weed", "spreads": {"chance": 100, "most": 9}},
{"id": "sow", "name": "Sow", "target": {"kind": "square"}, "effects": [{"do": "terrain", "put": "weed", "duration": 2}]},
{"id": "churn", "name": "Churn", "spreads": {"chance": 100, "most": 9}, "abilities": [{"when": "arrival",
  "target": {"kind": "self", "area": {"shape": "everything"}}, "effects": [{"do": "terrain", "clear": "churn", "put": "churn"}]}]},
{"id": "fetch", "name": "Fetch", "target": {"kind": "offensive"}, "effects": [{"do": "relocate", "to": "caster"}]}"#;

fn drawn(map: &str, legend: &str) -> DrawnGame {
    drawn_with(modded(THINGS), map, legend)
}

#[test]
fn a_burst_strikes_the_enemies_around_and_is_no_part_of_the_odds_shown() {
    let mut game = drawn("0 A b c 1", "A: grunt; b: bomb; c: grunt");
    assert_eq!(game.odds("A attacks b"), Odds::percent(50));
    game.play("A attacks b");
    assert_eq!(game.luck.rolled(Stake::Blow), [Odds::percent(50), Odds::new(6, 9)]);
    game.shows("0 + + c 1");
}

#[test]
fn bursts_chain_and_wizards_that_die_in_one_chain_die_together() {
    let game = drawn("0 A b 1 \n . . B .", "A: grunt; b: bomb; B: bomb").after("A attacks b");
    assert_eq!(game.winners(), Some(vec![0]));
    let game = drawn("0 b . \n . B 1", "b: bomb; B: bomb").after("0 attacks b");
    assert!(game.board().pieces().is_empty() && game.board().is_over());
}

#[test]
fn thorns_answer_a_miss_once_and_are_not_answered() {
    let mut game = drawn("0 A b 1", "A: thorn; b: thorn");
    game.luck.blows = false;
    assert_eq!(game.odds("A attacks b"), Odds::percent(50));
    game.play("A attacks b");
    assert_eq!(game.luck.rolled(Stake::Blow), [Odds::percent(50), Odds::percent(25)]);
}

#[test]
fn a_hit_and_a_kill_each_feed_their_striker_and_a_miss_does_not() {
    for (hits, numbers) in [(true, (4, 5)), (false, (3, 3))] {
        let mut game = drawn("0 A b 1", "A: leech; b: grunt");
        game.luck.blows = hits;
        game.play("A attacks b");
        assert_eq!((game.piece('A').stats.attack, game.piece('A').stats.defence), numbers);
    }
}

#[test]
fn a_chain_ends_at_its_stated_length() {
    let game = drawn(&format!("0 x {} 1", ". ".repeat(14)), "0: +call_echo").after("0 casts call_echo at x");
    assert_eq!(game.board().pieces().len(), 3 + usize::from(abilities::LONGEST_CHAIN));
}

#[test]
fn an_illusions_abilities_tell_nothing_and_what_it_summons_is_an_illusion() {
    let call = |order| {
        let mut game = drawn("0 x . . 1", "0: +call_echo");
        (heard_by(1, game.play(order)), game)
    };
    let ((real, _), (bluff, game)) =
        (call("0 casts call_echo at x"), call("0 casts call_echo at x as illusion"));
    assert_eq!(real, bluff);
    assert_eq!(game.board().pieces().iter().filter(|piece| game.view(0).is_illusion(piece)).count(), 3);

    let game = drawn("0 A b . . 1", "A: grunt; b: slime illusion").after("A attacks b");
    assert_eq!(game.board().pieces().iter().filter(|piece| game.view(1).is_illusion(piece)).count(), 2);
    drawn("0 A b . . 1", "A: grunt; b: slime illusion").after("0 casts true_sight at b").shows("0 A . . . 1");
}

#[test]
fn a_rooted_creature_strikes_but_never_moves_and_its_ability_reads_its_target() {
    let mut game = drawn("0 A x b c 1", "A: sentry; b: grunt attack=9; c: grunt");
    assert!(matches!(game.refusal("A walks to x"), Refusal::Hindered(_)));
    assert!(drawn("0 A b 1", "A: sentry; b: grunt").allows("A attacks b"));
    assert!(danger::threats(game.board(), super::kit::side(1))[game.at('b')].contains(Threat::Aura));
    game.luck.scenery = true;
    game.play("end turn");
    assert_eq!(
        [Stake::Ability, Stake::Blow].map(|stake| game.luck.rolled(stake)),
        [[Odds::percent(40)], [Odds::percent(75)]]
    );
    game.shows("0 A . + c 1");
}

#[test]
fn items_and_statuses_lend_their_abilities_to_their_piece() {
    let mut game = drawn("0 A . 1", "0: +curse; A: grunt");
    let events = game.play("0 casts curse at A");
    assert!(events.iter().any(|event| matches!(event, Event::Marked { .. })));
    game.end_rounds(2);
    assert_eq!(game.piece('A').stats.defence, 1);
}

#[test]
fn a_piece_is_fetched_to_the_caster_unless_it_is_in_an_orb() {
    let game = drawn("0 . . b 1", "0: +fetch; b: grunt; 1: orb");
    assert_eq!(game.refusal("0 casts fetch at 1"), Refusal::Anchored);
    game.after("0 casts fetch at b").shows("0 b . . 1");
}

#[test]
fn a_piece_enters_terrain_by_being_summoned_or_by_riding_into_it() {
    for (legend, order) in [
        ("0: +call_wolf; X: terrain=forge", "0 casts call_wolf at X"),
        ("X: warhorse terrain=forge", "0 rides X"),
    ] {
        let game = drawn("0 X . 1", legend).after(order);
        assert_eq!(game.luck.rolled(Stake::Ability).len(), 1, "{order}");
    }
}

#[test]
fn what_spreads_from_temporary_terrain_goes_with_it() {
    let mut game = drawn("0 . x . . 1", "0: +sow").after("0 casts sow at x");
    let count = |game: &DrawnGame| crate::rules::terrain::patches(game.board()).count();
    game.end_round();
    assert_eq!(count(&game), 2);
    game.end_rounds(2);
    assert_eq!(count(&game), 0);
}

#[test]
fn terrain_that_plants_itself_everywhere_comes_to_rest() {
    let map = format!("0 x . . . . . . . . . 1{}", "\n . . . . . . . . . . . .".repeat(11));
    let mut game = drawn(&map, "x: terrain=churn").after("end turn");
    let events = game.play("end turn").len();
    assert!((20_000..21_000).contains(&events), "{events}");
}
