//! The arenas that each place lays out.

use super::kit::{shipped, sizes_and_sides, tuned};
use super::setup::{AWKWARD, assert_fair, start};
use crate::content::{Combat, Content, MapCell, Options, Place, Position, Ruleset, Terrain, map_cells};
use crate::rules::{Game, Square};
use std::collections::BTreeSet;
use std::sync::Arc;

fn options(place: &str) -> Options {
    Options { place: Some(place.to_owned()), ..Options::default() }
}

/// Every size and number of sides. The seed also chooses the other options.
fn starts(ruleset: &Arc<Ruleset>, place: &str, rounds: usize) -> Vec<Game> {
    let terms = (0..rounds).flat_map(|_| sizes_and_sides()).enumerate();
    let game = |(seed, (size, sides)): (usize, _)| {
        let (wrap, crystals, combat) = (seed % 5 < 2, seed % 7 < 3, Combat::ALL[seed / 4 % 3]);
        start(ruleset.clone(), Options { size, wrap, crystals, combat, ..options(place) }, sides, seed as u64)
    };
    terms.map(game).collect()
}

#[test]
fn every_place_is_fair_at_any_size_and_has_nothing_deadly_near_a_start() {
    let awkward = tuned(AWKWARD);
    for (_, place) in shipped().places() {
        for game in starts(&shipped(), &place.id, 3).into_iter().chain(starts(&awkward, &place.id, 1)) {
            assert_fair(&game);
            let (board, tiles) = (game.board(), game.board().tiles());
            assert_eq!(board.place(), place);
            let mut near = board.pieces().iter().flat_map(|wizard| tiles.around(wizard.at, 2));
            let deadly = [Terrain::Fire, Terrain::Mirkwood, Terrain::Crystal];
            assert!(!near.any(|at| deadly.iter().any(|&it| tiles[at].has(it))), "{:#?}", game.position().map);
        }
    }
}

#[test]
fn the_places_differ_in_their_walls_grass_chasms_and_trees() {
    let measure = |place| {
        let positions: Vec<Position> =
            (0..20).map(|seed| start(shipped(), options(place), 2, seed).position()).collect();
        let cells: Vec<_> = positions.iter().flat_map(|position| map_cells(&position.map)).collect();
        let percent = |wanted| 100 * cells.iter().filter(|&&(.., cell)| cell == wanted).count() / cells.len();
        let reach_the_edge = cells.iter().any(|&(_, y, cell)| y == 0 && cell == MapCell::Chasm);
        let trees = positions[0].features.len() / 2 - 1;
        ([MapCell::Wall, MapCell::Grass, MapCell::Chasm].map(percent), trees, reach_the_edge)
    };
    let found = ["dungeon", "glade", "heath", "snow", "volcano", "temple"].map(measure);
    let is_as_meant = matches!(
        found,
        [
            ([6..=8, 10..=20, 0], 3, false),
            ([3..=6, 16..=30, 0..=4], 4, false),
            ([3..=6, 36..=50, 0], 2, false),
            ([2..=5, 4..=8, 7..=14], 3, false),
            ([2..=6, 3..=6, 7..=15], 3, true),
            ([6..=12, 7..=14, 4..=9], 3, false),
        ]
    );
    assert!(is_as_meant, "{found:?}");
}

#[test]
fn options_that_name_no_place_or_one_that_has_gone_give_the_dungeon_and_leave_it_unnamed() {
    let position = |options| start(shipped(), options, 4, 9).position();
    let unnamed = Position { place: None, ..position(options("dungeon")) };
    assert_eq!(position(Options::default()), unnamed);
    assert_eq!(position(options("atlantis")), unnamed);
    assert_eq!(start(shipped(), Options::default(), 4, 9).board().place().id, "dungeon");
}

#[test]
fn any_draws_each_place_and_gives_the_arena_that_naming_it_would() {
    let drawn = |seed| {
        let game = start(shipped(), options(Place::ANY), 2, seed);
        let id = game.board().place().id.clone();
        assert_eq!(game.position(), start(shipped(), options(&id), 2, seed).position());
        id
    };
    assert_eq!(BTreeSet::from_iter((0..30).map(drawn)).len(), shipped().places().count());
}

#[test]
fn a_mods_place_is_fair_however_much_it_asks_for() {
    let maze = r##"{"id": "maze", "name": "Maze", "layout": {
        "trees": 8, "walls": 6, "grass": 80, "rifts": {"every": 10, "longest": 20, "from_edge": true},
        "landmarks": [{"map": ["#_M*", "^.!", "%"]}], "shapes": [{"map": [".########"], "every": 10}]}}"##;
    let ruleset = Content::patched(maze, AWKWARD).unwrap().ruleset;
    starts(&ruleset, "maze", 1).iter().for_each(assert_fair);

    let well = r#"{"id": "well", "name": "Well", "layout": {"landmarks": {"map": "_"}}}"#;
    let game = start(Content::patched(well, "{}").unwrap().ruleset, options("well"), 2, 0);
    let position = game.position();
    let marked = map_cells(&position.map).filter(|&(.., cell)| cell != MapCell::Floor);
    let [width, height] = position.size().map(i16::from);
    assert!(marked.map(|(x, y, _)| Square::new(x, y)).eq([Square::new(width / 2, height / 2)]));
}
