//! Dangers that a wizard must see coming, since it is slow: fire that creeps through grass, and the closing.

use crate::rules::{Board, Feature, Grid, Ground, Square, Thing, look_ahead, movement};
use std::collections::{BinaryHeap, VecDeque};

/// How much less a fire counts for each round that it needs to arrive.
const CREEP: f32 = 0.85;
/// A wizard needs a way to ground that outlasts this many rings.
const SAFE_DEPTH: i16 = 3;
/// Most matches are over within this many rounds, so a closing that is further off is not worth a search.
const HORIZON: u32 = 16;

pub struct EscapeRoutes {
    /// There is none while nothing burns.
    heat: Option<Grid<f32>>,
    /// There is none until the closing is within the horizon.
    slack: Option<Grid<i32>>,
}

impl EscapeRoutes {
    pub fn new(board: &Board) -> EscapeRoutes {
        let is_near = |&closes_at: &u32| closes_at.saturating_sub(board.round()) <= HORIZON;
        EscapeRoutes { heat: heat(board), slack: board.closes_at().filter(is_near).map(|_| slack(board)) }
    }

    /// From 0 to 1: how surely fire will be on or beside `at` after this round.
    pub fn heat(&self, at: Square) -> f32 {
        self.heat.as_ref().map_or(0., |heat| heat[at])
    }

    /// How many moves a wizard on `at` can still waste after this turn, and get away from the falling edge.
    /// It is below 0 for one that is too late or walled in.
    pub fn slack(&self, at: Square) -> i32 {
        self.slack.as_ref().map_or(i32::MAX, |slack| slack[at])
    }
}

fn heat(board: &Board) -> Option<Grid<f32>> {
    let tiles = board.tiles();
    let mut front: VecDeque<(Square, f32)> = tiles.with(Thing::Fire).map(|at| (at, 1.)).collect();
    front.front()?;
    let (mut heat, mut caught) = (tiles.like(0f32), tiles.like(false));
    while let Some((from, chance)) = front.pop_front() {
        let lasts = !matches!(tiles[from].ground, Ground::Fire { rounds: ..=1 });
        for at in tiles.around(from, 1).filter(|&at| !movement::is_squeeze(board, from, at)) {
            if lasts {
                heat[at] = heat[at].max(chance);
            }
            if tiles[at].ground.burns() && !std::mem::replace(&mut caught[at], true) {
                front.push_back((at, chance * CREEP));
            }
        }
    }
    Some(heat)
}

/// Works outwards from the safe ground. Pieces move on, and trees can be passed or felled, so neither counts.
fn slack(board: &Board) -> Grid<i32> {
    let (tiles, ruleset) = (board.tiles(), board.ruleset());
    let pace = i32::from(ruleset[ruleset.tuning.wizard].moves);
    let falls_in = |at| look_ahead::falls_in(board, at).map_or(0, |rounds| rounds.min(1000) as i32);
    let is_passable = |at: Square| {
        let tile = &tiles[at];
        tile.ground.is_open()
            && tile.shade.is_none()
            && !matches!(tile.feature, Some(Feature::Mirkwood { .. } | Feature::Crystal))
    };
    let floor: Vec<Square> = tiles.squares().filter(|&at| is_passable(at)).collect();
    let floor = || floor.iter().copied();
    let rings = || floor().map(|at| tiles.ring(at));
    let safe_ring = rings().max().unwrap_or(0).min(rings().min().unwrap_or(0) + SAFE_DEPTH);
    let mut slack = tiles.like(i32::MIN);
    let mut edge = BinaryHeap::new();
    for at in floor().filter(|&at| tiles.ring(at) >= safe_ring) {
        slack[at] = falls_in(at) * pace;
        edge.extend((tiles.ring(at) == safe_ring).then_some((slack[at], at)));
    }
    while let Some((spare, to)) = edge.pop() {
        let cost = if tiles[to].ground.burns() { pace } else { 1 };
        for from in board.space().neighbours(to) {
            if slack.get(from).is_none_or(|&best| best >= spare - cost) {
                continue;
            }
            let spare = spare.min(falls_in(from) * pace) - cost;
            if spare > slack[from] && is_passable(from) && !movement::is_squeeze(board, from, to) {
                slack[from] = spare;
                edge.push((spare, from));
            }
        }
    }
    slack
}
