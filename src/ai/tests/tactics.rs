//! Walking, fighting and taking cover.

use super::{MASTERS, play_rounds, turn, wins_within};
use crate::content::Terrain;
use crate::rules::tests::kit::{drawn, roomy, side};
use crate::rules::{Command, Event, danger};

#[test]
fn it_takes_a_sure_win_over_a_rich_kill() {
    for level in MASTERS {
        let mut game = drawn(
            "0 . . . . . . .
             . . . . . A . 1
             . . . . b . . .",
            "A: grunt attack=90; b: grunt attack=12 defence=9 proven",
        );
        turn(level, &mut game);
        assert_eq!(game.winners(), Some(vec![0]));
    }
}

#[test]
fn it_moves_its_wizard_out_of_reach() {
    for level in MASTERS {
        let mut game = drawn(
            ". . . . . . . . . . . . . .
             . . . 0 . . b . . . . . . 1
             . . . . . . . . . . . . . .",
            "b: grunt attack=9 proven",
        );
        turn(level, &mut game);
        assert!(danger::threats(game.board(), side(0))[game.at('0')].is_empty());
    }
}

#[test]
fn it_hides_its_wizard_from_an_archer_that_it_cannot_outrun() {
    for level in MASTERS {
        let mut game = drawn(
            ". . # . . . . . . . . . .
             . . # . . . . . . . . . .
             0 . . . . b . . . . . . 1",
            "b: bowman full_moves=1 moves=1 proven",
        );
        turn(level, &mut game);
        assert!(danger::threats(game.board(), side(0))[game.at('0')].is_empty());
    }
}

#[test]
fn its_wizard_makes_for_an_orb_and_keeps_to_it() {
    for level in MASTERS {
        let mut game = drawn("X . . . 0 . . . . . . . . . . 1", "X: orb");
        for _ in 0..4 {
            turn(level, &mut game);
            game.end_round();
        }
        assert_eq!(game.at('0'), game.at('X'));
    }
}

#[test]
fn it_shoots_from_a_tree() {
    for level in MASTERS {
        let mut game = drawn(
            "0 . . . . . . . . . . . . 1
             . . . . A . . . . b . . . .
             . . . . . T . . . . . . . .",
            "A: bowman; T: tree; b: bowman proven; 0: orb; 1: orb",
        );
        game.luck.blows = false;
        assert!(turn(level, &mut game).contains(&game.command("T fires at b")));
    }
}

#[test]
fn it_flies_over_a_wall_to_strike() {
    for level in MASTERS {
        let mut game = drawn("0 . A # . 1", "A: hawk");
        assert_eq!(wins_within(level, 1, &mut game), Some(1));
    }
}

#[test]
fn it_finds_the_way_round_a_wall_and_besieges_an_orb() {
    for level in MASTERS {
        let mut game = drawn(
            ". . . . . . . . . .
             . . # # # # . . . .
             0 . . . A # . . 1 .
             . . # # # # . . . .
             . . . . . # . . . .",
            "A: grunt; 0: orb; 1: orb",
        );
        assert!(wins_within(level, 5, &mut game).is_some());
    }
}

#[test]
fn it_fells_a_tree_that_bars_the_only_way() {
    for level in MASTERS {
        assert!(
            wins_within(level, 4, &mut drawn("0 A . t . . 1", "A: grunt; t: tree; 0: orb; 1: orb")).is_some()
        );
    }
}

#[test]
fn it_fells_a_mirkwood_by_air_or_fire_without_standing_beside_it() {
    for level in MASTERS {
        for creature in ["hawk", "torch"] {
            let mut game = drawn(
                "M 0 . . . . . . . . . . . # 1
                 . . . A . . . . . . . . . # .",
                &format!("A: {creature}; 0: orb moves=0; 1: orb"),
            );
            let mirkwood = game.at('M');
            let commands = turn(level, &mut game);
            assert!(
                !commands.iter().any(|command| matches!(command, Command::Attack { .. })),
                "{commands:?}"
            );
            assert_eq!(game.board().tiles()[mirkwood].feature, None, "{creature}");
        }
    }
}

#[test]
fn it_keeps_clear_of_fire_and_mirkwoods() {
    for level in MASTERS {
        for hazard in ['^', 'M'] {
            let map = format!(
                "0 . . . . . . . . . . .
                 . . . . . . . . . . . .
                 . A . . . {hazard} . . . . . 1
                 . . . . . . . . . . . .
                 . . . . . . . . . . . ."
            );
            let mut game = drawn(&map, "A: grunt; 0: orb; 1: orb");
            let start = game.at('A');
            game.luck.blows = false;
            turn(level, &mut game);
            assert!(game.at('A').x > start.x && game.board().steps(game.at('A'), game.at(hazard)) > 1);
        }
    }
}

#[test]
fn it_leaves_the_falling_edge_and_even_its_orb() {
    for level in MASTERS {
        let mut game = drawn(
            ". . A . . . . . . . . .
             0 . . . . . . . . . 1 .
             . . . . . . . . . . . .",
            "A: grunt; 0: orb; closes_at=1",
        );
        turn(level, &mut game);
        let events = game.end_round();
        assert!(events.iter().any(|event| matches!(event, Event::RingFell { .. })));
        assert_eq!(game.board().pieces_of(side(0)).count(), 2);
    }
}

#[test]
fn it_sends_the_undead_where_the_living_dare_not_go() {
    for level in MASTERS {
        let advance = |kind: &str| {
            let legend = format!(
                "A: grunt full_moves=2 moves=2 {kind}; b: grunt attack=20 defence=20 proven; 0: orb; 1: orb"
            );
            let mut game = drawn("0 . . . . A . . . b . . . . . . 1", &legend);
            turn(level, &mut game);
            game.board().steps(game.at('A'), game.at('b')) <= 3
        };
        assert_eq!([advance("undead"), advance("")], [true, false]);
    }
}

#[test]
fn it_strikes_at_what_threatens_its_wizard() {
    for level in MASTERS {
        let mut game = drawn(
            "0 . b . . . . . . . . . . . 1
             # # . . A . . c . . . . . . .",
            "0: moves=0; A: grunt; b: grunt proven; c: grunt proven",
        );
        turn(level, &mut game);
        let left: Vec<_> = game.board().pieces_of(side(1)).map(|piece| piece.at).collect();
        assert!(left.contains(&game.at('c')) && !left.contains(&game.at('b')));
    }
}

#[test]
fn it_ends_its_turn_when_boxed_in() {
    for level in MASTERS {
        let mut game = drawn("0 # A # . 1", "A: grunt; 0: +call_grunt");
        assert_eq!(turn(level, &mut game), [Command::EndTurn]);
    }
}

#[test]
fn it_wears_down_a_wizard_that_takes_many_hits() {
    for (level, style) in MASTERS.into_iter().flat_map(|level| [(level, "wounds"), (level, "duel")]) {
        let mut game = drawn("0 . . . A . . . . 1", &format!("combat={style}; A: grunt"));
        assert!(wins_within(level, 9, &mut game).is_some_and(|round| round > 2), "{style}");
    }
}

#[test]
fn it_walks_over_to_help_its_dying_wizard() {
    for level in MASTERS {
        let mut game = drawn("0 . . A b . . . . 1", "combat=duel; 0: health=-5; A: grunt; b: grunt proven");
        turn(level, &mut game);
        assert_eq!((game.winners(), game.piece('0').body.dying), (None, None));
    }
}

#[test]
fn it_goes_the_long_way_round_a_trap_but_springs_one_that_cannot_be_avoided() {
    for level in MASTERS {
        let mut game = drawn(
            "0 A t . . . . . . . 1\n. . # . . . . . . . .\n. . . . . . . . . . .",
            "0: orb; A: grunt; t: trap; round=8",
        );
        play_rounds(level, 2, &mut game);
        assert!(game.at('A').x > 2 && game.board().tiles()[game.at('t')].has(Terrain::Trap), "{level:?}");

        let mut game = drawn("0 A t . . . . . . . 1", "0: orb; A: grunt; t: trap");
        game.luck.next.push_back(false);
        assert!(wins_within(level, 20, &mut game).is_some(), "{level:?}");
    }
}

#[test]
fn it_sends_even_a_priceless_piece_against_a_crowd() {
    for level in MASTERS {
        let map = "0 # . . . . . b # #\n# # A . . . . c # 1\n# # . . . . . d # #";
        let mut game = drawn(map, "A: grunt attack=30 defence=30; b: grunt; c: grunt; d: grunt");
        play_rounds(level, 15, &mut game);
        assert_eq!(game.board().pieces().len(), 3, "{level:?}");
    }
}

/// A win must not count as the loss of all the True Sights that the loser would have wasted on its creatures.
#[test]
fn it_strikes_at_the_last_enemy_however_large_its_lead() {
    for level in MASTERS {
        let mut game = drawn(
            &roomy(
                "0 . B C . . . . . .
             . . D E . . . A . 1
             . . F G . . . . . .",
            ),
            "A: red_dragon; B: red_dragon; C: red_dragon; D: red_dragon; E: red_dragon; F: red_dragon; G: red_dragon",
        );
        let wizard = game.at('1');
        assert!(turn(level, &mut game).iter().any(|command| command.target() == Some(wizard)), "{level:?}");
    }
}
