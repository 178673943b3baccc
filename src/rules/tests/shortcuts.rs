//! The quick searches, which go by rows of bits, held to plain ones that look at every square.

use super::kit::{shipped, steps};
use crate::chance::{Chance, Dice, Stream};
use crate::content::{Condition, Position, TargetKind};
use crate::rules::actions::reach;
use crate::rules::spells::target;
use crate::rules::{Board, Game, Grid, Piece, Square, Thing, Tiling, check, legal, movement};
use serde_json::json;

/// The most moves that `piece` can have left on each square, by trying every step until none does better.
fn moves_left(board: &Board, piece: &Piece) -> Grid<Option<u8>> {
    let mut best = board.tiles().like(None);
    best[piece.at] = Some(piece.moves_left);
    let mut edge = if piece.is(Condition::Rooted) || piece.held { vec![] } else { vec![piece.at] };
    while let Some(from) = edge.pop() {
        let Some(moves @ 1..) = best[from] else { continue };
        let is_open = |&to: &Square| {
            movement::barrier(board, piece, to).is_none() && !movement::is_squeeze(board, from, to)
        };
        for to in board.space().neighbours(from).filter(is_open) {
            let cost = movement::cost(board, piece, to);
            let left = moves.checked_sub(cost).or((from == piece.at && !piece.has_moved()).then_some(0));
            if left > best[to] {
                best[to] = left;
                let stops = board.tiles()[to]
                    .patch()
                    .is_some_and(|patch| board.ruleset()[patch.terrain].ends_a_walk());
                edge.extend((!stops).then_some(to));
            }
        }
    }
    best
}

fn check_walks(board: &Board, piece: &Piece) {
    let (reach, mut found) = (movement::reach(board, piece), board.tiles().like(None));
    for stop in reach.stops() {
        assert_eq!(found[stop.at].replace(stop.moves_left), None, "{} is found twice", stop.at);
    }
    assert_eq!(found, moves_left(board, piece), "from {}", piece.at);
    let squares = |path: Vec<reach::Stop>| path.iter().map(|stop| stop.at).collect::<Vec<_>>();
    for stop in reach.stops().iter().step_by(5) {
        assert_eq!(squares(reach::path(board, piece, stop.at)), squares(reach.path(stop.at)));
    }
}

fn check_targets(game: &Game, piece: &Piece) {
    let board = game.board();
    let sorted = |mut squares: Vec<Square>| {
        squares.sort_by_key(|at| (at.y, at.x));
        squares
    };
    let all = |passes: &dyn Fn(Square) -> bool| {
        board.tiles().squares().filter(|&to| passes(to)).collect::<Vec<_>>()
    };
    assert_eq!(
        sorted(legal::flight_targets(board, piece).collect()),
        all(&|to| check::fly(board, piece, to).is_ok())
    );
    assert_eq!(
        sorted(legal::missile_targets(board, piece).collect()),
        all(&|to| check::fire(board, piece, to).is_ok())
    );
    assert!(
        board.tiles().has_piece_or_feature_beside(piece.at)
            || legal::attack_targets(board, piece).count() == 0
    );
    for spell in game.view(piece.side).spells(piece).into_iter().map(|id| &board.ruleset()[id]) {
        let passes = |to| {
            (spell.target.kind != TargetKind::Caster || to == piece.at)
                && target::check_square(board, piece, spell, to).is_ok()
        };
        assert_eq!(sorted(legal::spell_targets(board, piece, spell).collect()), all(&passes), "{}", spell.id);
    }
}

fn check_all(game: &Game, pieces: usize) {
    let (board, tiles) = (game.board(), game.board().tiles());
    assert!(*tiles == Tiling::new(Grid::clone(tiles)), "the bits have kept in step with the tiles");
    let grass: Vec<Square> = tiles.with(Thing::Grass).collect();
    let is_beside = |&at: &Square| {
        board
            .space()
            .neighbours(at)
            .any(|from| grass.contains(&from) && !movement::is_squeeze(board, from, at))
    };
    assert_eq!(
        tiles.beside(Thing::Grass).collect::<Vec<_>>(),
        tiles.squares().filter(is_beside).collect::<Vec<_>>()
    );
    for piece in board.pieces_of(board.active()).filter(|piece| !piece.is_done()).take(pieces) {
        check_walks(board, piece);
        check_targets(game, piece);
    }
}

#[test]
fn they_agree_all_through_random_play() {
    steps(101, |step| check_all(step.before, 3));
}

#[test]
fn they_agree_at_the_edges_of_arenas_of_every_width() {
    let mut dice = Dice::new(1, Stream::Show);
    let spells = ["fireball", "teleport", "true_sight", "call_goblin", "earthquake"];
    for (width, wrap, letters) in [3, 5, 63, 64].into_iter().flat_map(|width| {
        [(width, false, b"....,,,!"), (width, false, b"...,,##_"), (width, true, b"...,,##!")]
    }) {
        let places = [[0, 0], [width - 1, 4], [width - 1, 0], [0, 4], [width / 2, 2]];
        let mut letter = |at| if places.contains(&at) { '.' } else { char::from(letters[dice.pick(8)]) };
        let map: Vec<String> = (0..5).map(|y| (0..width).map(|x| letter([x, y])).collect()).collect();
        let pieces = json!([
            {"creature": "wizard", "side": 0, "at": places[0], "spells": spells},
            {"creature": "wizard", "side": 1, "at": places[4]},
            {"creature": "eagle", "side": 0, "at": places[1]},
            {"creature": "elf", "side": 0, "at": places[2]},
            {"creature": "red_dragon", "side": 0, "at": places[3]},
        ]);
        let position = json!({"map": map, "wrap": wrap, "sides": [{}, {}], "pieces": pieces});
        let position: Position = shipped().read("the arena", &position).unwrap();
        check_all(&Game::new(shipped(), &position).unwrap(), 4);
    }
}
