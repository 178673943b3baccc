//! Volatile crystals.

use super::kit::{drawn, pinned, shipped};
use crate::chance::{Odds, Stake};
use crate::content::{Options, SideEntry, Terrain};
use crate::rules::{Cause, Event, Game, Obstacle, Refusal, Square, forecast};

fn explosions(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Exploded { .. })).count()
}

#[test]
fn a_crystal_blocks_walking_and_sight() {
    let game = drawn("0 A $ b 1", "A: bowman; b: grunt");
    assert_eq!(game.refusal("A walks to $"), Refusal::Blocked(Obstacle::Crystal));
    assert_eq!(game.refusal("A fires at b"), Refusal::Unseen(Obstacle::Crystal));
}

#[test]
fn a_struck_crystal_always_explodes_and_strikes_friend_and_foe_beside_it() {
    let mut game = drawn("0 A $ b c 1", "A: grunt; b: grunt defence=2; c: grunt");
    let (blasts, shown) = ([Odds::new(8, 11), Odds::new(8, 10)], game.odds("A attacks $"));
    assert_eq!(shown, blasts[0].against().and(blasts[1].against()).against());
    let events = game.play("A attacks $");
    assert_eq!(game.luck.rolled(Stake::Blow), blasts);
    assert!(events.iter().any(|event| matches!(event, Event::Died { cause: Cause::Blast, .. })));
    game.shows("0 + . + c 1");
}

#[test]
fn crystals_set_each_other_off_but_not_across_a_gap_or_between_two_walls() {
    let mut game = drawn(
        "0 A . x $ . $ . 1\n. . . $ . . . . .\n. . . # $ # . . .\n. . . . # $ . . .",
        "A: bowman; x: crystal",
    );
    let forecast = forecast::of(game.view(0), game.command("A fires at x")).unwrap();
    assert_eq!((explosions(&game.play("A fires at x")), forecast.blasts.len()), (4, 4));
    game.shows("0 A . . . . $ . 1\n. . . . . . . . .\n. . . # . # . . .\n. . . . # $ . . .");
}

#[test]
fn a_tree_takes_the_blast_for_the_piece_in_it() {
    let mut game = drawn("0 A . $ b 1", "A: bowman; b: grunt tree");
    game.play("A fires at $");
    assert_eq!(game.board().tiles()[game.at('b')].feature, None);
    game.shows("0 A . . b 1");
}

#[test]
fn a_chain_across_the_largest_arena_ends_with_two_events_for_each_crystal() {
    let mut game = drawn("0 A . x 1", "A: bowman; x: crystal");
    let mut scenario = game.game.position();
    scenario.map = vec!["*".repeat(64).into(); 64];
    scenario.map[0] = format!("...*.{}", "*".repeat(59)).into();
    game.game = Game::new(pinned(), &scenario).unwrap();
    game.luck.blows = false;
    let events = game.play("A fires at x");
    assert_eq!(explosions(&events), 64 * 64 - 4);
    assert!(events.len() < 2 * 64 * 64 + 20);
    assert!(game.board().tiles().squares().all(|at| !game.board().tiles()[at].has(Terrain::Crystal)));
}

#[test]
fn generated_crystals_are_symmetric_and_cannot_hurt_a_wizard_where_it_starts() {
    for seed in 0..20 {
        let options = Options { crystals: true, ..Options::default() };
        let start = options.generate(&shipped(), vec![SideEntry::default(); 2 + seed as usize % 3], seed);
        let game = Game::new(shipped(), &start.position).unwrap();
        let (board, tiles) = (game.board(), game.board().tiles());
        let crystals: Vec<Square> = tiles.squares().filter(|&at| tiles[at].has(Terrain::Crystal)).collect();
        assert!(crystals.len() >= 4);
        for at in &crystals {
            assert!(crystals.contains(&Square::new(tiles.width() - 1 - at.x, tiles.height() - 1 - at.y)));
            assert!(board.pieces().iter().all(|wizard| board.steps(wizard.at, *at) > 1));
        }
    }
}
