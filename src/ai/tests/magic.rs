//! Spells, bluffs and doubts.

use super::{MASTERS, bot, casts, turn, turn_of};
use crate::ai::doubt::Doubts;
use crate::content::Player;
use crate::rules::tests::kit::{DrawnGame, drawn, drawn_with, modded, side};
use crate::rules::{Command, Game, items};

const DRAKE: &str = r#"{"name": "Drake", "attack": 9, "defence": 8, "moves": 4, "difficulty": 8},
                       {"name": "Brute", "extends": "drake", "difficulty": 0}"#;

const FIELD: &str = "0 . . . . . . . . . . . . . 1
                     . . . . . . . . . . . . . . .";

/// The ids of the spells that `level` casts this turn.
fn spells(level: Player, game: &mut DrawnGame) -> Vec<String> {
    casts(turn(level, game)).iter().map(|cast| game.board().ruleset()[cast.spell].id.clone()).collect()
}

#[test]
fn it_doubts_a_dragon_that_came_too_easily_but_not_its_equal_that_is_easy_to_call() {
    for level in MASTERS {
        let first_spell = |creature: &str| {
            let legend = format!("0: orb +call_grunt; 1: orb +call_{creature}; active=1");
            let mut game = drawn_with(modded(DRAKE), "0 . . . . . . x 1", &legend);
            let mut bot = bot(0);
            let events = game.play(&format!("1 casts call_{creature} at x; end turn"));
            events.iter().for_each(|event| bot.observe(game.view(0), event));
            let spell = casts(turn_of(level, &mut bot, &mut game))[0].spell;
            game.board().ruleset()[spell].id.clone()
        };
        assert_eq!([first_spell("drake"), first_spell("brute")], ["true_sight", "call_grunt"]);
    }
}

#[test]
fn its_doubt_follows_bayes_and_grows_with_each_bluff_that_it_catches() {
    let doubt_after = |orders: &str| {
        let legend = "1: +call_saint +call_saint +call_saint; active=1";
        let (mut game, mut doubts) = (drawn("0 . . x 1 y", legend), Doubts::default());
        for event in game.play(&format!("{orders} 1 casts call_saint at y")) {
            doubts.observe(game.board().ruleset(), &event);
        }
        doubts.of(game.board(), game.piece('y'))
    };
    let tested = |how| format!("1 casts call_saint at x {how}; end turn; 0 casts true_sight at x; end turn;");
    // A rate of 0.4 and a chance of 50% give 0.4 / (0.4 + 0.6 * 0.5), and the Call itself raises the rate a little.
    let fresh = doubt_after("");
    assert!((0.4 / 0.7..0.7).contains(&fresh), "{fresh}");
    assert!(doubt_after(&tested("")) < fresh - 0.1 && doubt_after(&tested("as illusion")) > fresh + 0.05);
}

#[test]
fn it_bluffs_some_of_the_time_and_most_when_the_call_is_hard() {
    for level in MASTERS {
        let bluffs = |creature: &str| {
            let game = drawn_with(modded(DRAKE), FIELD, &format!("0: orb +call_{creature}; 1: orb"));
            (0..40)
                .filter(|&seed| casts(turn_of(level, &mut bot(seed), &mut game.clone()))[0].illusion)
                .count()
        };
        let counts = ["brute", "grunt", "saint", "drake"].map(bluffs);
        let is_mixed = counts.iter().any(|count| (1..40).contains(count));
        assert!(counts[0] == 0 && counts[3] > 30 && counts.is_sorted() && is_mixed, "{level:?} {counts:?}");
    }
}

#[test]
fn it_cracks_an_orb_for_its_besiegers() {
    for level in MASTERS {
        let mut game = drawn(
            "0 . . . . 1 A
             . . . . . B .",
            "0: orb +earthquake; 1: orb; A: grunt; B: grunt",
        );
        game.luck.blows = false;
        turn(level, &mut game);
        let has_orb = |letter| game.board().tiles()[game.at(letter)].feature.is_some();
        assert_eq!([has_orb('0'), has_orb('1')], [true, false]);
    }
}

#[test]
fn it_gifts_clone_to_a_scout_that_copies_a_dragon() {
    for level in MASTERS {
        let mut game = drawn_with(
            modded(DRAKE),
            "0 . . . . . . . . . . . A . . . 1
             . . . . . . . . . . . . . . . . d",
            "0: orb +gift +clone +call_grunt; 1: orb; A: grunt; d: drake proven",
        );
        game.luck.blows = false;
        assert_eq!(spells(level, &mut game), ["gift", "clone"]);
        assert!(game.board().pieces_of(side(0)).any(|piece| piece.creature == game.piece('d').creature));
    }
}

#[test]
fn it_builds_the_alignment_that_its_hand_needs() {
    for level in MASTERS {
        let first_spell = |call: &str| {
            let hand = format!("+call_{call} ").repeat(4);
            let things = r#"{"name": "Seraph", "attack": 9, "defence": 8, "moves": 4, "difficulty": 6, "alignment": 3},
                            {"name": "Demon", "extends": "seraph", "alignment": -3}"#;
            // With no room to call, the turn is free for something else.
            let mut game = drawn_with(modded(things), "0 # . 1", &format!("0: +virtue +corruption {hand}"));
            spells(level, &mut game)
        };
        assert_eq!([first_spell("seraph"), first_spell("demon")], [["virtue"], ["corruption"]]);
    }
}

#[test]
fn it_does_not_hurt_an_ally_even_to_hurt_an_enemy_more() {
    for level in MASTERS {
        let quakes = |team: u8| {
            let legend = format!(
                "0: orb team=0 +earthquake; 1: orb team=1; 2: orb team={team}; A: grunt attack=20; B: grunt attack=20"
            );
            let mut game = drawn(
                "0 # . . . . 1 A
                 # # . . . 2 B .",
                &legend,
            );
            game.luck.blows = false;
            spells(level, &mut game) == ["earthquake"]
        };
        assert_eq!([quakes(1), quakes(0)], [true, false]);
    }
}

#[test]
fn it_keeps_a_spell_that_would_do_nothing() {
    for level in MASTERS {
        assert_eq!(
            spells(level, &mut drawn(FIELD, "0: orb +rain +banish_shade +dispel +teleport; 1: orb")),
            [""; 0]
        );
    }
}

#[test]
fn it_uses_a_modders_spell_and_creature_by_what_they_do() {
    for level in MASTERS {
        let things = r#"
            {"name": "Puff", "attack": 1, "defence": 1, "moves": 2, "difficulty": 0},
            {"name": "Juggernaut", "attack": 12, "defence": 12, "moves": 4, "difficulty": 0},
            {"name": "Hailstorm", "target": {"kind": "square", "range": 6, "area": {"shape": "circle", "radius": 1}},
             "effects": [{"do": "strike", "attack": 9}]},
            {"name": "Wither", "target": {"kind": "piece", "range": 6}, "effects": [{"do": "modify", "attack": -9}]}"#;
        let map = "0 . . . . b c . . . . . . 1
                   A . . . . d . . . . . . . .";
        let play = |hand: &str| {
            let legend = format!(
                "0: orb {hand}; 1: orb; A: grunt; b: grunt proven; c: grunt proven; d: grunt attack=9 proven"
            );
            let mut game = drawn_with(modded(things), map, &legend);
            let commands: Vec<Command> = turn(level, &mut game);
            (casts(commands)[0], game)
        };
        let (cast, game) = play("+call_puff +call_juggernaut");
        assert_eq!(cast.spell, game.spell("call_juggernaut"));
        let (_, game) = play("+call_puff +hailstorm");
        assert_eq!(game.board().pieces_of(side(1)).count(), 1);
        let (_, game) = play("+wither");
        assert_eq!(game.piece('d').stats.attack, 0);
    }
}

#[test]
fn it_walks_to_meet_a_spells_component() {
    for level in MASTERS {
        let mut game = drawn(
            ". . . . 1\n. . . . .\n. . . . .\n# # # # #\nT . A . 0\n. . . . .",
            "0: orb; A: grunt +treant; T: tree side=1",
        );
        assert_eq!(
            casts(turn(level, &mut game)).iter().filter(|cast| cast.spell == game.spell("treant")).count(),
            1,
            "{level:?}"
        );
    }
}

#[test]
fn it_rusts_the_best_of_an_enemys_items() {
    for level in MASTERS {
        let mut game = drawn("0 . . . . b . . 1", "0: orb +rust; b: grunt proven");
        let (mut position, ruleset) = (game.game.position(), game.board().ruleset().clone());
        let item = |id: &str| ruleset.items().find(|(_, item)| item.id == id).unwrap().0;
        let wearer = position.pieces.iter_mut().find(|piece| piece.at == [5, 0]).unwrap();
        wearer.items = Some(["helm", "enchanted_blade"].map(|id| ruleset.gear(item(id))).into());
        game.game = Game::new(ruleset.clone(), &position).unwrap();
        turn(level, &mut game);
        assert_eq!(items::items_at(game.board(), game.at('b')), [item("helm")], "{level:?}");
    }
}
