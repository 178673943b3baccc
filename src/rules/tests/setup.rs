//! Generated arenas and dealt hands.

use super::kit::{pinned, seated, shipped, side, sizes_and_sides, tuned};
use crate::content::{ArenaSize, Combat, Effect, Filter, MapCell, Options, Ruleset, Spell, SpellId, Terrain};
use crate::rules::{Board, Feature, Game, Ground, Piece, Square, legal, movement, spells};
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) fn start(ruleset: Arc<Ruleset>, options: Options, sides: usize, seed: u64) -> Game {
    let scenario = options.generate(&ruleset, seated(&[0, 1, 2, 3][..sides]), seed);
    Game::new(ruleset, &scenario.position).unwrap()
}

/// A new match of every size and number of sides, for each of several seeds.
fn starts(ruleset: Arc<Ruleset>, seeds: u64) -> impl Iterator<Item = Game> {
    sizes_and_sides().flat_map(move |(size, sides)| {
        let (ruleset, options) = (ruleset.clone(), Options { size, ..Options::default() });
        (0..seeds).map(move |seed| start(ruleset.clone(), options.clone(), sides, seed))
    })
}

fn trees(board: &Board, wizard: &Piece) -> Vec<Square> {
    let tiles = board.tiles();
    tiles.squares().filter(|&at| tiles[at].feature == Some(Feature::Tree { side: wizard.side })).collect()
}

#[test]
fn the_default_is_a_plain_classic_match_in_a_medium_arena_that_closes_with_orbs_and_random_hands() {
    let game = start(pinned(), Options::default(), 2, 0);
    let (board, position) = (game.board(), game.position());
    assert_eq!((position.size(), position.closes_at, position.combat), ([17, 11], Some(25), Combat::Classic));
    assert!(!position.wrap && !position.map.iter().any(|row| row.0.contains(&MapCell::Crystal)));
    assert!(board.pieces().iter().all(|wizard| board.tiles()[wizard.at].has(Terrain::Orb)));
    assert_ne!(hands(&game)[0], hands(&game)[1]);
}

#[test]
fn each_size_is_bigger_than_the_last_and_closes_no_sooner() {
    let measures = ArenaSize::ALL.map(|size| {
        let game = start(shipped(), Options { size, ..Options::default() }, 2, 0);
        (game.board().tiles().squares().count(), game.board().closes_at().unwrap())
    });
    assert!(measures.is_sorted_by(|a, b| a.0 < b.0 && a.1 <= b.1) && measures[0].1 < measures[3].1);
    assert_eq!(
        start(shipped(), Options { closes: false, ..Options::default() }, 2, 0).board().closes_at(),
        None
    );
}

#[test]
fn a_crowd_has_a_taller_arena_that_closes_later_for_each_side() {
    let rules = r#"{"crowd": {"least_height": 15, "rounds": 7}, "arenas": {"medium": {"height": 11, "closes_at": 20}}}"#;
    let ruleset = tuned(rules);
    let measures = [2, 3, 4].map(|sides| {
        let game = start(ruleset.clone(), Options::default(), sides, 0);
        (game.board().tiles().height(), game.board().closes_at().unwrap())
    });
    assert_eq!(measures, [(11, 20), (15, 27), (15, 34)]);
}

#[test]
fn four_sides_can_start_in_any_order() {
    let order = |seed| {
        let game = start(shipped(), Options::default(), 4, seed);
        game.board().pieces().iter().map(|wizard| wizard.at).collect::<Vec<_>>()
    };
    assert_eq!(BTreeSet::from_iter((0..400).map(order)).len(), 24);
}

#[test]
fn an_arena_has_walls_grass_and_a_few_trees_for_every_side_and_is_mostly_open() {
    for game in starts(shipped(), 20) {
        let (board, tiles) = (game.board(), game.board().tiles());
        let count = |ground| tiles.squares().filter(|&at| tiles[at].ground == ground).count();
        let percent =
            [Ground::Wall, Ground::Grass].map(|ground| 100 * count(ground) / tiles.squares().count());
        assert!(matches!(percent, [2..=10, 8..=25]), "{percent:?} in {:#?}", game.position().map);
        assert!(board.pieces().iter().all(|wizard| trees(board, wizard).len() >= 2));
    }
}

/// Whether some mirroring or half turn takes the start and trees of `a` to those of `b`, and keeps the ground.
fn is_symmetric(board: &Board, a: &Piece, b: &Piece) -> bool {
    let tiles = board.tiles();
    [(false, false), (false, true), (true, false), (true, true)].into_iter().any(|(across, down)| {
        let image = |at: Square| {
            let flip = |flipped, along, size: i16| if flipped { size - 1 - along } else { along };
            Square::new(flip(across, at.x, tiles.width()), flip(down, at.y, tiles.height()))
        };
        image(a.at) == b.at
            && tiles.squares().all(|at| tiles[at].ground == tiles[image(at)].ground)
            && BTreeSet::from_iter(trees(board, a).into_iter().map(image))
                == BTreeSet::from_iter(trees(board, b))
    })
}

fn can_walk_to(board: &Board, walker: &Piece, goal: Square) -> bool {
    let (mut edge, mut seen) = (vec![walker.at], BTreeSet::new());
    while let Some(from) = edge.pop() {
        let is_open = |&to: &Square| {
            movement::obstacle(board, walker, to).is_none() && !movement::is_squeeze(board, from, to)
        };
        edge.extend(from.neighbours().filter(is_open).filter(|&to| seen.insert(to)));
    }
    goal.neighbours().any(|at| seen.contains(&at))
}

pub(super) const AWKWARD: &str = r#"{"arenas": {
    "small": {"width": 9, "height": 9, "trees": 12}, "medium": {"width": 10, "height": 12},
    "large": {"width": 64, "height": 9}, "huge": {"width": 9, "height": 30, "trees": 0}}}"#;

#[track_caller]
pub(super) fn assert_fair(game: &Game) {
    let board = game.board();
    for (a, b) in board.pieces().iter().zip(board.pieces().iter().cycle().skip(1)) {
        assert!(is_symmetric(board, a, b) && can_walk_to(board, a, b.at), "{:#?}", game.position().map);
    }
}

#[test]
fn an_arena_is_symmetric_between_the_starts_and_every_start_can_walk_to_every_other() {
    starts(shipped(), 12).chain(starts(tuned(AWKWARD), 4)).for_each(|game| assert_fair(&game));
}

#[test]
fn a_dungeon_has_doors_chasms_traps_and_items_alike_for_every_start_and_other_arenas_have_none() {
    for (size, sides) in sizes_and_sides() {
        for (combat, seed) in
            Combat::ALL.into_iter().flat_map(|combat| (0..4).map(move |seed| (combat, seed)))
        {
            let game = start(shipped(), Options { size, combat, ..Options::default() }, sides, seed);
            let (board, map) = (game.board(), game.position().map);
            let has = [MapCell::Door, MapCell::Chasm, MapCell::Trap]
                .map(|cell| map.iter().any(|row| row.0.contains(&cell)));
            assert_eq!(
                (has, !board.lying().is_empty()),
                ([combat.has_dungeon(); 3], combat.has_dungeon()),
                "{map:#?}"
            );
            let finds = |wizard: &Piece| {
                let mut finds: Vec<_> = board
                    .lying()
                    .iter()
                    .map(|lying| {
                        (
                            board.distance_squared(wizard.at, lying.at.into()),
                            &board.ruleset()[lying.gear.item].id,
                        )
                    })
                    .collect();
                finds.sort();
                finds
            };
            for (a, b) in board.pieces().iter().zip(board.pieces().iter().cycle().skip(1)) {
                assert!(is_symmetric(board, a, b) && can_walk_to(board, a, b.at), "{map:#?}");
                assert_eq!(finds(a), finds(b));
            }
        }
    }
}

#[test]
fn no_shipped_spell_reaches_a_wizard_before_its_first_turn() {
    let ruleset = shipped();
    for game in starts(shipped(), 4) {
        let board = game.board();
        for wizard in board.pieces() {
            let others: Vec<Square> =
                board.pieces().iter().filter(|&other| other != wizard).map(|other| other.at).collect();
            for stop in movement::reach(board, wizard).stops().iter().filter(|stop| stop.moves_left > 0) {
                let caster = Piece { at: stop.at, ..*wizard };
                let spares_wizards = |spell: &Spell| {
                    let is_terrain = |effect: &Effect| matches!(effect, Effect::Terrain { .. });
                    // Scattering strikes nobody, and treats its caster like the rest.
                    spell.effects.iter().all(|effect| matches!(effect, Effect::Relocate { .. }))
                        || (spell.target.only.contains(Filter::Creature)
                            && !spell.effects.iter().any(is_terrain))
                };
                for (_, spell) in ruleset.spells().filter(|(_, spell)| !spares_wizards(spell)) {
                    let mut touched = legal::spell_targets(board, &caster, spell)
                        .flat_map(|to| spells::area(board, spell, &caster, to));
                    assert!(!touched.any(|at| others.contains(&at)), "{} from {}", spell.id, stop.at);
                }
            }
        }
    }
}

#[test]
fn with_orbs_on_each_wizard_starts_inside_an_orb_of_its_own() {
    for orbs in [true, false] {
        let game = start(shipped(), Options { orbs, ..Options::default() }, 4, 0);
        for wizard in game.board().pieces() {
            assert_eq!(
                game.board().tiles()[wizard.at].feature,
                orbs.then_some(Feature::Orb { side: wizard.side, wear: Default::default() })
            );
        }
    }
}

fn hands(game: &Game) -> Vec<Vec<SpellId>> {
    game.board().pieces().iter().map(|wizard| game.view(wizard.side).hand(wizard).collect()).collect()
}

#[test]
fn random_play_deals_each_wizard_its_own_hand_and_equal_play_all_the_same() {
    let different =
        |equal| BTreeSet::from_iter(hands(&start(shipped(), Options { equal, ..Options::default() }, 4, 5)));
    assert_eq!([different(false).len(), different(true).len()], [4, 1]);
}

#[test]
fn every_hand_has_true_sight_once_and_several_calls_some_of_them_easy_and_every_spell_is_dealt() {
    let (ruleset, mut dealt) = (shipped(), BTreeSet::new());
    for hand in (0..100).flat_map(|seed| hands(&start(shipped(), Options::default(), 4, seed))) {
        let spells = hand.iter().map(|&id| &ruleset[id]);
        let calls = spells.clone().filter(|spell| spell.calls().is_some());
        assert!(calls.clone().count() >= 4 && calls.filter(|call| call.usual_difficulty() <= 3).count() >= 2);
        assert_eq!(spells.filter(|spell| spell.id == "true_sight").count(), 1);
        assert!((10..=20).contains(&hand.len()));
        dealt.extend(hand);
    }
    assert_eq!(
        dealt.len(),
        ruleset.spells().filter(|(_, spell)| spell.who.kinds.is_empty() && spell.set.is_none()).count()
    );
}

#[test]
fn a_seed_gives_the_same_arena_on_every_platform() {
    let game = start(pinned(), Options::default(), 2, 1995);
    assert_eq!(
        game.position().map.into_iter().map(String::from).collect::<Vec<_>>(),
        [
            ".................",
            "..,,,.....#,.....",
            ".##,,....,#,.....",
            "...,......,,,....",
            "........###,.....",
            ".................",
            ".....,###........",
            "....,,,......,...",
            ".....,#,....,,##.",
            ".....,#.....,,,..",
            "................."
        ]
    );
    assert_eq!(
        trees(game.board(), game.board().wizard(side(0)).unwrap()),
        [[2, 3], [3, 6], [4, 8u8]].map(Square::from)
    );
    assert_ne!(start(pinned(), Options::default(), 2, 1996).position().map, game.position().map);
}
