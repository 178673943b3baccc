//! A wave's arena: its scenery, and where everyone starts.

use crate::chance::{Chance, Dice};
use crate::content::{Arena, MapCell, MapRow, Shape};
use crate::rules::{Grid, Space, Square, SymmetricMap, Symmetry};

/// No scenery is this near to the wizard, so that there is always room to Call.
const COURT: u16 = 1;

pub struct WaveArena {
    map: SymmetricMap,
    is_tree: Grid<bool>,
    /// Squares that no more scenery may go on, and later no more pieces.
    taken: Grid<bool>,
    /// Where the wizard starts.
    pub home: Square,
    space: Space,
}

impl WaveArena {
    /// Every open square of it can be walked to from every other.
    pub fn new(arena: &Arena, [width, height]: [i16; 2], dice: Dice) -> WaveArena {
        let symmetry = if arena.surrounded { Symmetry::FourWay } else { Symmetry::TopToBottom };
        let map = SymmetricMap::new(width, height, symmetry, dice);
        let home = Square::new(if arena.surrounded { width / 2 } else { 2 }, height / 2);
        let mut wave_arena = WaveArena {
            taken: map.cells.like(false),
            is_tree: map.cells.like(false),
            map,
            home,
            space: Space { width, height, wraps: arena.wrap },
        };
        wave_arena.plant_trees(arena.trees.into());
        arena.shapes.iter().for_each(|shape| wave_arena.scatter(shape));
        wave_arena.sow_grass(arena.grass.into());
        wave_arena.taken = wave_arena.taken.like(false);
        wave_arena.taken[home] = true;
        wave_arena
    }

    pub fn rows(&self) -> Vec<MapRow> {
        self.map.rows()
    }

    pub fn trees(&self) -> impl Iterator<Item = Square> {
        self.is_tree.squares().filter(|&at| self.is_tree[at])
    }

    /// A square for one of the wizard's own, beside it.
    pub fn post_beside(&mut self) -> Option<Square> {
        let WaveArena { home, space, .. } = *self;
        // Ahead and to the sides first, which leaves the square in front free for a Call.
        self.post(0, |at| {
            i32::from(space.steps(at, home)) * 100
                + i32::from(home.x - at.x) * 2
                + i32::from(at.y == home.y) * 3
        })
    }

    /// A square for a villager: a short walk from the wizard, and not under its feet.
    pub fn post_near(&mut self) -> Option<Square> {
        let WaveArena { home, space, .. } = *self;
        self.post(3, |at| i32::from(space.steps(at, home).abs_diff(3)) * 2)
    }

    /// A square for an enemy, in loose ranks at the far end.
    pub fn post_far(&mut self) -> Option<Square> {
        let home = self.home;
        self.post(5, |at| -3 * i32::from(at.x.abs_diff(home.x)))
    }

    /// A square for a boss, facing the wizard from the far end.
    pub fn post_opposite(&mut self) -> Option<Square> {
        let WaveArena { home, space, .. } = *self;
        self.post(0, |at| i32::from(at.x.abs_diff(space.width - 2) + at.y.abs_diff(home.y)))
    }

    /// Takes the free square of least `cost`, with up to `whim` added to each.
    fn post(&mut self, whim: usize, cost: impl Fn(Square) -> i32) -> Option<Square> {
        let is_safe = |at| {
            self.map
                .cells
                .around(at, 1)
                .all(|near| ![MapCell::Mirkwood, MapCell::Fire].contains(&self.map.cells[near]))
        };
        let free: Vec<(Square, bool)> = (self.map.cells.squares())
            .filter(|&at| {
                !self.taken[at]
                    && !self.is_tree[at]
                    && [MapCell::Floor, MapCell::Grass].contains(&self.map.cells[at])
            })
            .map(|at| (at, is_safe(at)))
            .collect();
        let (at, _) = free
            .into_iter()
            .min_by_key(|&(at, is_safe)| (!is_safe, cost(at) + self.map.dice.pick(whim) as i32))?;
        self.taken[at] = true;
        Some(at)
    }

    /// Puts `cells` and their images down, unless they touch other scenery or the rim, or would cut a square off.
    fn stamp(&mut self, cells: &[(Square, MapCell)], are_trees: bool) -> bool {
        let is_free = |&(at, _): &(Square, MapCell)| {
            self.map.cells.contains(at)
                && self.map.cells.ring(at) > 0
                && !self.taken[at]
                && self.space.steps(at, self.home) > COURT
        };
        if !cells.iter().all(is_free) {
            return false;
        }
        let all: Vec<(Square, MapCell)> = cells
            .iter()
            .flat_map(|&(at, cell)| self.map.images(at).into_iter().map(move |at| (at, cell)))
            .collect();
        // A shape may meet its own image only if the two agree.
        if all.iter().any(|&(at, cell)| all.iter().any(|&(other, its)| other == at && its != cell)) {
            return false;
        }
        let is_tree = |at| self.is_tree[at] || (are_trees && all.iter().any(|&(tree, _)| tree == at));
        if !self.map.try_to_put(cells, self.home, is_tree) {
            return false;
        }
        all.iter().for_each(|&(at, _)| self.is_tree[at] = are_trees);
        all.iter().flat_map(|&(at, _)| self.map.cells.around(at, 1)).for_each(|near| self.taken[near] = true);
        true
    }

    fn plant_trees(&mut self, wanted: usize) {
        let mut spots: Vec<Square> =
            self.map.cells.around(self.home, 2 + (wanted as u8).div_ceil(3)).collect();
        spots.retain(|&at| self.map.images(at)[1..].iter().all(|image| self.space.steps(*image, at) > 1));
        while self.is_tree.count(true) < wanted && !spots.is_empty() {
            let spot = spots.swap_remove(self.map.dice.pick(spots.len()));
            self.stamp(&[(spot, MapCell::Floor)], true);
        }
    }

    fn scatter(&mut self, shape: &Shape) {
        let mut left = self.map.one_in(shape.every);
        for _ in 0..left * 80 {
            let cells = self.map.throw(&shape.map);
            left -= usize::from(self.stamp(&cells, false));
            if left == 0 {
                return;
            }
        }
    }

    fn sow_grass(&mut self, percent: usize) {
        let wanted = self.taken.squares().count() * percent / 100;
        let allowed = |at| !self.is_tree[at] && self.space.steps(at, self.home) > COURT;
        self.map.sow_grass(wanted..usize::MAX, 10..18, allowed);
    }
}
