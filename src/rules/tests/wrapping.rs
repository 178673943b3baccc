//! An arena whose opposite edges join.

use super::kit::{drawn, pinned, shipped, sizes_and_sides};
use crate::content::{Options, Position, SideEntry};
use crate::rules::{Flaw, Game, Obstacle, Refusal, Square, spells};

#[test]
fn a_piece_walks_and_strikes_across_an_edge_and_a_corner() {
    let map = "A . . # . . x\n. . . # . . .\n0 . . # . 1 .\ny . . # . . b";
    let legend = |wrap| format!("A: grunt; b: grunt; {wrap}");
    let flat = drawn(map, &legend(""));
    assert_eq!(
        (flat.refusal("A walks to x"), flat.refusal("A attacks b")),
        (Refusal::TooFar, Refusal::NotAdjacent)
    );
    let mut game = drawn(map, &legend("wrap"));
    assert!(game.allows("A attacks b") && game.allows("A walks to y"));
    game.play("A walks to x");
    assert_eq!(game.piece('A').moves_left, 2);
}

#[test]
fn nothing_squeezes_between_two_walls_across_an_edge() {
    let game = drawn("A . . . #\n# . . . b\n. 0 . 1 .", "A: grunt; b: grunt; wrap");
    assert_eq!(game.refusal("A attacks b"), Refusal::Squeeze);
}

#[test]
fn sight_and_flight_take_the_shorter_way_round() {
    let map = |near| format!(". A . # . . . . b {near}\n. . . . . . . . . .\n. . . 0 . 1 . . . .");
    assert!(drawn(&map('.'), "A: bowman; b: grunt; wrap").allows("A fires at b"));
    assert_eq!(
        drawn(&map('#'), "A: bowman; b: grunt; wrap").refusal("A fires at b"),
        Refusal::Unseen(Obstacle::Wall)
    );
    assert!(drawn(&map('#'), "A: hawk; b: grunt; wrap").allows("A flies at b"));
}

#[test]
fn fire_spreads_and_strikes_across_an_edge() {
    let mut game = drawn("^ . . . . ,\n. . 0 1 . A\n. . . . . .", "A: grunt; wrap");
    game.luck.scenery = true;
    game.end_round();
    assert!(game.board().tiles()[Square::new(5, 0)].ground.is_fire());
    assert!(game.board().tiles()[game.at('A')].shade.is_some());
}

#[test]
fn an_area_touches_each_square_once_however_wide_it_is() {
    let game = drawn("0 . .\n. . .\n. . 1", "wrap");
    let board = game.board();
    for (_, spell) in board.ruleset().spells() {
        let mut area = spells::area(board, spell, game.piece('0'), game.at('1'));
        let count = area.len();
        area.sort();
        area.dedup();
        assert_eq!(area.len(), count, "{}", spell.id);
    }
}

#[test]
fn the_edges_part_when_the_first_ring_falls() {
    let mut game = drawn(". . . . .\n. 0 . 1 .\n. . . . .", "wrap closes_at=1");
    assert!(game.board().space().wraps);
    game.end_round();
    assert!(!game.board().space().wraps && !game.game.position().wrap);
}

#[test]
fn a_map_too_narrow_to_wrap_is_refused() {
    let narrow = Position { wrap: true, ..drawn("0 . . 1\n. . . .", "").game.position() };
    assert_eq!(Game::new(pinned(), &narrow).err(), Some(Flaw::TooNarrowToWrap));
}

#[test]
fn generated_starts_are_ten_squares_apart_even_across_the_edges() {
    for (size, sides) in sizes_and_sides() {
        let options = Options { size, wrap: true, ..Options::default() };
        let start = options.generate(&shipped(), vec![SideEntry::default(); sides], 1);
        let game = Game::new(shipped(), &start.position).unwrap();
        let (board, wizards) = (game.board(), game.board().pieces());
        assert!(board.space().wraps);
        for (index, a) in wizards.iter().enumerate() {
            assert!(
                wizards[..index].iter().all(|b| board.distance_squared(a.at, b.at) >= 100),
                "{size:?} {sides}"
            );
        }
    }
}
