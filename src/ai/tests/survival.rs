//! The computer does not bring about its own wizard's death, or throw a bluff away.

use super::{MASTERS, bot, casts, turn, turn_of};
use crate::ai::Level;
use crate::ai::evaluator::Evaluator;
use crate::rules::Event;
use crate::rules::tests::kit::{DrawnGame, drawn, drawn_with, modded, roomy, side};

#[test]
fn it_counts_being_walled_in_as_a_shelter_unless_the_arena_will_close_on_it() {
    for level in MASTERS {
        let worth = |gap: char, closing: &str| {
            let map = format!(
                ". . . . . . . . . . . . . . .
                 . . . . . . . . . . . . . . .
                 . . . . . . . . . . . . . . .
                 # # # . . . . . . . . . . . .
                 . 0 {gap} . . . . . . . b . . 1 .
                 # # # . . . . . . . . . . . .
                 . . . . . . . . . . . . . . .
                 . . . . . . . . . . . . . . .
                 . . . . . . . . . . . . . . ."
            );
            let game = drawn(&map, &format!("0: orb; 1: orb; b: grunt attack=9 proven; {closing}"));
            Evaluator::new(game.view(0), Level::shipped(level), &bot(0)).position(game.view(0), &[])
        };
        let wants_wall = ["", "closes_at=8"].map(|closing| worth('#', closing) > worth('.', closing));
        assert_eq!(wants_wall, [true, false], "{level:?}");
    }
}

#[test]
fn it_sets_out_in_time_when_the_way_from_the_edge_is_long() {
    for level in MASTERS {
        let mut game = drawn(
            ". . . . . . . . . . .
             . . . . . . . . . . .
             . . # . . . . . . . .
             . . # . . . . . . . .
             . . # . . . . . . . .
             . . # . . . . . . . .
             . 0 # . . . . . # # #
             . . # . . . . . # 1 #
             . . # . . . . . # # #
             . . # . . . . . . . .
             # # # . . . . . . . .
             . . . . . . . . . . .
             . . . . . . . . . . .",
            "0: orb; closes_at=3",
        );
        assert!(super::wins_within(level, 6, &mut game).is_some(), "{level:?}");
    }
}

#[test]
fn it_lights_no_grass_that_leads_to_its_own_orb() {
    for level in MASTERS {
        let burns = |between: &str| {
            let map = format!(
                "# # # # # # # # # # # #
                 0 {between} , , b # . . . . 1
                 # # # # # # # # # # # #"
            );
            let mut game =
                drawn(&map, "0: orb defence=1 +fireball; 1: orb; b: grunt grass full_moves=1 moves=1 proven");
            casts(turn(level, &mut game)).iter().any(|cast| cast.spell == game.spell("fireball"))
        };
        assert_eq!([burns(". ."), burns(", ,")], [true, false], "{level:?}");
    }
}

#[test]
fn it_calls_nothing_onto_its_way_out_of_a_coming_fire_and_its_creatures_make_way() {
    let lives = |game: &DrawnGame| game.board().wizard(side(0)).is_some();
    for level in MASTERS {
        for (map, legend) in [
            ("^ , , 0 . . . . . . . # 1", "0: grass +call_grunt +call_grunt"),
            ("^ 0 A . . . . . . . . # 1", "A: grunt"),
        ] {
            let mut game = drawn(map, legend);
            game.luck.scenery = true;
            for _ in 0..5 {
                turn(level, &mut game);
                game.end_round();
                assert!(lives(&game), "{level:?} on {map}");
            }
        }
    }
}

#[test]
fn it_bluffs_less_against_an_enemy_who_has_tested_its_every_creature() {
    let ruleset =
        modded(r#"{"name": "Hero", "extends": "saint", "attack": 6, "defence": 5, "difficulty": 4}"#);
    let fresh = drawn_with(ruleset, "0 x . . . . . . . . . . 1", "0: orb +call_hero +call_grunt; 1: orb");
    for level in MASTERS {
        let bluffs = |history: &str| {
            let events: Vec<Event> = (0..8).flat_map(|_| fresh.clone().play(history)).collect();
            let bluffs = |&seed: &u64| {
                let mut bot = bot(seed);
                events.iter().for_each(|event| bot.observe(fresh.view(0), event));
                casts(turn_of(level, &mut bot, &mut fresh.clone()))[0].illusion
            };
            (0..30).filter(bluffs).count()
        };
        let bluff = "0 casts call_hero at x as illusion; end turn";
        let [trusted, caught] = [bluff, &format!("{bluff}; 1 casts true_sight at x")].map(bluffs);
        assert!(trusted > 15 && caught < trusted / 2, "{level:?}: {trusted}, then {caught}");
    }
}

#[test]
fn it_strengthens_a_real_creature_and_not_an_illusion_like_it() {
    for level in MASTERS {
        for (real, illusion) in [('A', 'B'), ('B', 'A')] {
            let legend = format!("0: orb +heroism; 1: orb; {real}: saint; {illusion}: saint illusion");
            let mut game = drawn(
                ". A . . . . . . . . . . .\n0 . . . . . . . . . . . 1\n. B . . . . . . . . . . .",
                &legend,
            );
            turn(level, &mut game);
            assert_eq!([real, illusion].map(|letter| game.piece(letter).stats.attack), [6, 3], "{level:?}");
        }
    }
}

#[test]
fn a_stronger_army_does_not_wait_out_of_reach() {
    for level in MASTERS {
        let mut game = drawn(
            ". . A . . . . . . . . . . . .
             . . B . . . . . . . . . . e .
             0 . C . . . . . . . . . . . 1
             . . D . . . . . . . . . . f .
             . . . . . . . . . . . . . . .",
            "0: orb; 1: orb; A: grunt; B: grunt; C: grunt; D: grunt; e: grunt proven; f: grunt proven",
        );
        assert!(super::wins_within(level, 8, &mut game).is_some(), "{level:?}");
    }
}

#[test]
fn a_network_lights_no_grass_that_leads_to_its_own_orb_either() {
    let map = roomy("# # # # # # # # # # # #\n0 , , , , b # . . . . 1\n# # # # # # # # # # # #");
    for level in MASTERS {
        let mut game =
            drawn(&map, "0: orb defence=1 +fireball; 1: orb; b: grunt grass full_moves=1 moves=1 proven");
        assert!(
            casts(turn(level, &mut game)).iter().all(|cast| cast.spell != game.spell("fireball")),
            "{level:?}"
        );
    }
}
