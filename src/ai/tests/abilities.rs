//! Abilities, mounts and described terrain, none of which it knows by name.

use super::{MASTERS, casts, play_rounds, turn};
use crate::rules::Command;
use crate::rules::tests::kit::{DrawnGame, drawn_with, modded};

const THINGS: &str = r#"
{"name": "Keg", "attack": 0, "defence": 0, "moves": 0, "abilities": [{"when": "death",
  "target": {"kind": "offensive", "area": {"shape": "circle", "radius": 1}}, "effects": [{"do": "strike", "attack": 40}]}]},
{"name": "Dud", "extends": "keg", "abilities": null},
{"id": "nettle", "name": "Nettle", "blocks": ["walking"], "abilities": [{"when": "turn_end",
  "target": {"kind": "offensive", "area": {"shape": "circle", "radius": 2}}, "effects": [{"do": "strike", "attack": 30}]}]},
{"id": "snare", "name": "Snare", "cost": 1, "abilities": [{"when": "enter", "effects": [{"do": "strike", "attack": 30}]}]}"#;

fn drawn(map: &str, legend: &str) -> DrawnGame {
    drawn_with(modded(THINGS), map, legend)
}

#[test]
fn it_kills_a_dud_by_hand_but_not_a_keg_that_would_take_its_dragon_with_it() {
    for level in MASTERS {
        let strikes = |kind: &str| {
            let mut game = drawn("0 # A b # 1", &format!("A: hydra; b: {kind} proven; 0: orb; 1: orb"));
            turn(level, &mut game).iter().any(|command| matches!(command, Command::Attack { .. }))
        };
        assert_eq!([strikes("dud"), strikes("keg")], [true, false], "{level:?}");
    }
}

#[test]
fn it_steps_out_of_an_aura_and_does_not_stop_in_a_snare() {
    for level in MASTERS {
        let mut game = drawn("0 . . . A n . # 1", "A: grunt; n: terrain=nettle; 0: orb; 1: orb");
        turn(level, &mut game);
        assert!(game.board().steps(game.at('A'), game.at('n')) > 2, "{level:?}");
        let mut game = drawn("0 A . . s . . . 1", "A: grunt; s: terrain=snare; 0: orb; 1: orb");
        turn(level, &mut game);
        assert_eq!(game.board().pieces().len(), 3, "{level:?}");
    }
}

#[test]
fn a_wizard_in_danger_mounts_or_takes_to_its_castle() {
    for level in MASTERS {
        let mut game = drawn("H 0 . . . b # 1", "H: warhorse moves=0; b: bowman proven attack=9; 1: orb");
        turn(level, &mut game);
        assert!(game.board().mount_at(game.at('0')).is_some(), "{level:?}");
        let mut game = drawn("C 0 . . . b # 1", "C: terrain=castle; b: bowman proven; 1: orb");
        turn(level, &mut game);
        assert_eq!(game.at('0'), game.at('C'), "{level:?}");
    }
}

#[test]
fn it_finds_a_use_for_each_spell_of_the_set_that_harms_or_brings_something() {
    for (level, spell) in MASTERS.into_iter().flat_map(|level| {
        ["gloop", "gallows_wood", "reckoning", "whispering_wood"].map(|spell| (level, spell))
    }) {
        let field = ". . . . . . . . . . . \n 0 . . . . . b c . . 1 \n . . . . . . d . . . .";
        let mut game = drawn(
            field,
            &format!("0: orb +{spell}; b: grunt proven; c: grunt proven; d: grunt proven; 1: orb"),
        );
        let cast = casts(turn(level, &mut game)).first().map(|cast| cast.spell);
        assert_eq!(cast, Some(game.spell(spell)), "{level:?} {spell}");
    }
}

#[test]
fn it_plays_on_when_its_piece_is_held() {
    for level in MASTERS {
        let mut game = drawn("0 . . A b . . 1", "A: bowman; b: hydra proven; engagement");
        (game.luck.scenery, game.luck.blows) = (true, false);
        play_rounds(level, 2, &mut game);
        assert_eq!((game.board().round(), game.board().steps(game.at('A'), game.at('b'))), (3, 1));
    }
}
