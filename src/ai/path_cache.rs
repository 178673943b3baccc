//! Pathfinding, kept from one imagined position to the next for as long as the terrain is the same.

use crate::content::{Blocked, Trait};
use crate::rules::{
    Board, Feature, Grid, Ground, Patch, Piece, Reach, SideId, Square, Thing, Unvisited, movement,
};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The moves that it is taken to cost to get through something that cannot simply be walked over.
const FELLING: u16 = 5;
const WAITING: u16 = 3;
const HAUNTED: u16 = 12;

pub struct PathCache {
    /// By the square that the piece stands on.
    reaches: Grid<Vec<(Piece, Reach)>>,
    /// By the side and the square of the wizard that they lead to.
    roads: Vec<(SideId, Square, Grid<u16>)>,
    pub orbs: Vec<Square>,
    /// The owner of each tree.
    pub trees: Vec<SideId>,
    pub patches: Vec<(Square, Patch)>,
}

impl PathCache {
    pub fn new(board: &Board) -> PathCache {
        let (mut orbs, mut trees, mut patches) = (Vec::new(), Vec::new(), Vec::new());
        for at in board.tiles().with(Thing::Feature) {
            match board.tiles()[at].feature {
                Some(Feature::Orb { .. }) => orbs.push(at),
                Some(Feature::Tree { side }) => trees.push(side),
                Some(Feature::Patch(patch)) => patches.push((at, patch)),
                _ => {}
            }
        }
        PathCache { reaches: board.tiles().like(Vec::new()), roads: Vec::new(), orbs, trees, patches }
    }

    /// Where `piece` can walk, around the pieces as they stood when this was first asked.
    pub fn reach(&mut self, board: &Board, piece: &Piece) -> &Reach {
        let known = &mut self.reaches[piece.at];
        let gait =
            |piece: &Piece| (piece.side, piece.moves_left, piece.stats.traits, piece.wizard, piece.held);
        let index = known.iter().position(|(other, _)| gait(other) == gait(piece)).unwrap_or_else(|| {
            known.push((*piece, movement::reach(board, piece)));
            known.len() - 1
        });
        &known[index].1
    }

    /// About how many moves it takes `piece` to get at `wizard`.
    pub fn distance(&mut self, board: &Board, piece: &Piece, wizard: &Piece) -> f32 {
        let straight = (board.distance_squared(piece.at, wizard.at) as f32).sqrt();
        if piece.has(Trait::Flying) || piece.has(Trait::Devouring) {
            return straight;
        }
        // A wizard's few steps change the length of a road but not its course, so they need no new search.
        let serves =
            |&(side, to, _): &(SideId, Square, _)| side == wizard.side && board.steps(to, wizard.at) <= 2;
        let index = self.roads.iter().position(serves).unwrap_or_else(|| {
            self.roads.push((wizard.side, wizard.at, roads_to(board, wizard)));
            self.roads.len() - 1
        });
        let (_, to, roads) = &self.roads[index];
        let longer = f32::from(board.steps(piece.at, wizard.at)) - f32::from(board.steps(piece.at, *to));
        match roads[piece.at] {
            // Walled off, it can still come within a shot or a spell.
            u16::MAX => 3. * straight + f32::from(HAUNTED),
            // Of two equally long ways, the straighter looks more purposeful.
            moves => 0.9 * (f32::from(moves) + longer) + 0.1 * straight,
        }
    }
}

pub fn is_orb(board: &Board, at: Square) -> bool {
    matches!(board.tiles()[at].feature, Some(Feature::Orb { .. }))
}

/// The moves from every square to `wizard`, for an enemy on foot. Pieces move on, so they do not count.
fn roads_to(board: &Board, wizard: &Piece) -> Grid<u16> {
    let tiles = board.tiles();
    let toll = |at: Square| {
        let delay = match tiles[at].feature {
            _ if at == wizard.at => 0,
            _ if tiles[at].shade.is_some() => HAUNTED,
            Some(Feature::Orb { .. } | Feature::Crystal) => HAUNTED,
            Some(Feature::Mirkwood { .. }) => 2 * FELLING,
            Some(Feature::Patch(patch))
                if board.ruleset()[patch.terrain].blocks.contains(Blocked::Walking) =>
            {
                FELLING
            }
            Some(Feature::Tree { side }) if board.friendly(side, wizard.side) => FELLING,
            _ if tiles[at].ground.is_fire() || tiles[at].ground == Ground::Trap => WAITING,
            _ => 0,
        };
        u16::from(movement::cost(board, wizard, at)) + delay
    };
    let mut moves = tiles.like(u16::MAX);
    moves[wizard.at] = 0;
    // Squares are taken in the order of what it costs to go through them, so the first way found is the best.
    let mut edge = BinaryHeap::with_capacity(64);
    // As one number, which is much quicker to compare than three.
    let entry =
        |total: u16, at: Square| Reverse(u32::from(total) << 16 | u32::from(u16::from_le_bytes(at.entry())));
    edge.push(entry(toll(wizard.at), wizard.at));
    let mut unvisited = Unvisited::open_ground(board, wizard.at);
    while let Some(Reverse(next)) = edge.pop() {
        let (total, to) = ((next >> 16) as u16, Square::from((next as u16).to_le_bytes()));
        let (neighbours, count) = unvisited.take_neighbours(to, false);
        for &from in &neighbours[..count] {
            moves[from] = total;
            edge.push(entry(total.saturating_add(toll(from)).min(u16::MAX - 1), from));
        }
    }
    moves
}
