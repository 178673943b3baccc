//! The best chance of winning before the turn ends. It tries every legal command with every fall of the dice.

use super::outcomes;
use crate::content::{FloorItem, Gear, Mark, SpellId};
use crate::rules::{Command, Game, Grid, Piece, Side, SideId, Square, Tile, legal};
use fnv::FnvHashMap;
use std::hash::{Hash, Hasher};

/// Chances that differ by less than this differ only by rounding.
pub const HAIR: f64 = 1e-9;

/// The solver has tried as many outcomes as it may.
#[derive(Debug, PartialEq)]
pub struct TooLarge;

pub struct Solver {
    side: SideId,
    first_tiles: Grid<Tile>,
    known: FnvHashMap<Key, f64>,
    /// How many more outcomes it may try.
    pub budget: usize,
}

/// All that can change within a turn and bear on the rest of it.
#[derive(Default, PartialEq, Eq)]
struct Key {
    pieces: Vec<(Piece, bool)>,
    changed_tiles: Vec<(Square, Tile)>,
    sides: [Side; SideId::MOST],
    hands: Vec<(Square, SpellId)>,
    marks: Vec<(Square, Mark)>,
    worn: Vec<(Square, Gear)>,
    lying: Vec<FloorItem>,
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (piece, _) in &self.pieces {
            let [x, y] = piece.at.entry();
            state.write(&[x, y, piece.moves_left, piece.stats.attack, piece.stats.defence]);
        }
        self.changed_tiles.iter().for_each(|(at, _)| state.write(&at.entry()));
        state.write(&[self.hands.len() as u8, self.marks.len() as u8]);
    }
}

impl Solver {
    /// For the side whose turn it is.
    pub fn new(game: &Game, budget: usize) -> Solver {
        let board = game.board();
        Solver {
            side: board.active(),
            first_tiles: Grid::clone(board.tiles()),
            known: Default::default(),
            budget,
        }
    }

    pub fn is_won(&self, game: &Game) -> bool {
        game.board().winners().is_some_and(|winners| winners.contains(self.side))
    }

    /// What the side may do, short of ending its turn.
    pub fn commands(&self, game: &Game) -> impl Iterator<Item = Command> + use<> {
        legal::commands(game.view(self.side)).into_iter().filter(|&command| command != Command::EndTurn)
    }

    /// With the best play from here on.
    pub fn chance(&mut self, game: &Game) -> Result<f64, TooLarge> {
        let board = game.board();
        if board.is_over() || board.pieces_of(self.side).all(Piece::is_done) {
            return Ok(self.is_won(game).into());
        }
        let key = self.key(game);
        if let Some(&chance) = self.known.get(&key) {
            return Ok(chance);
        }
        let mut best = 0f64;
        for command in self.commands(game) {
            best = best.max(self.chance_by(game, command)?);
        }
        self.known.insert(key, best);
        Ok(best)
    }

    /// With `command` now, and the best play after it.
    pub fn chance_by(&mut self, game: &Game, command: Command) -> Result<f64, TooLarge> {
        let mut sum = 0.;
        for outcome in outcomes::of(game, command) {
            self.budget = self.budget.checked_sub(1).ok_or(TooLarge)?;
            sum += outcome.chance * self.chance(&outcome.game)?;
        }
        Ok(sum)
    }

    fn key(&self, game: &Game) -> Key {
        let (board, view, mut key) = (game.board(), game.view(self.side), Key::default());
        let mounts = board.pieces().iter().filter_map(|piece| board.mount_at(piece.at));
        for piece in board.pieces().iter().chain(mounts) {
            key.pieces.push((*piece, view.is_illusion(piece)));
            key.hands.extend(view.hand(piece).map(|spell| (piece.at, spell)));
            key.marks.extend(board.marks(piece).map(|mark| (piece.at, mark)));
            key.worn.extend(board.worn(piece).map(|gear| (piece.at, gear)));
        }
        let lie = |tile: Tile| (tile.ground, tile.feature, tile.shade);
        let tiles = board.tiles().squares().map(|at| (at, board.tiles()[at]));
        key.changed_tiles.extend(tiles.filter(|&(at, tile)| lie(tile) != lie(self.first_tiles[at])));
        board.sides().for_each(|side| key.sides[side.index()] = board.side(side));
        Key { lying: board.lying().to_vec(), ..key }
    }
}
