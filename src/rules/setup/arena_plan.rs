//! The arena of a match, being laid out.

use crate::chance::{Chance, Dice};
use crate::content::{FloorItem, Landmark, MapCell, Rifts, Ruleset, Shape, map_cells};
use crate::rules::{Grid, Square, SymmetricMap, Symmetry};

const WAYS: [(i16, i16); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub struct ArenaPlan {
    pub map: SymmetricMap,
    /// Squares kept for the starts and trees.
    kept: Grid<bool>,
    pub start: Square,
}

impl ArenaPlan {
    pub fn new(width: i16, height: i16, sides: usize, wraps: bool, dice: Dice) -> ArenaPlan {
        let two_sides = sides <= 2;
        // Small arenas need every square between the starts; on big ones a long march would be dull.
        let inset = |size: i16| (1 + (size - 13) / 6).max(1);
        let start = match wraps {
            // The starts are as far apart across the edges as they are across the middle.
            true => Square::new((width - 1) / 4, (height - 1) / 4),
            false => Square::new(inset(width), if two_sides { height / 2 } else { inset(height) }),
        };
        let map = SymmetricMap::new(
            width,
            height,
            if two_sides { Symmetry::HalfTurn } else { Symmetry::FourWay },
            dice,
        );
        let mut plan = ArenaPlan { kept: map.cells.like(false), map, start };
        plan.kept.around(start, 1).for_each(|at| plan.keep(at));
        plan
    }

    /// Which image each side gets. Corners are drawn by lot, so that no seat always moves after its neighbour.
    pub fn draw_starts(&mut self) -> Vec<usize> {
        if self.map.symmetry == Symmetry::HalfTurn {
            return vec![0, 1];
        }
        let mut corners = vec![0, 1, 2, 3];
        (1..=corners.len()).rev().map(|left| corners.remove(self.map.dice.pick(left))).collect()
    }

    fn keep(&mut self, at: Square) {
        self.map.images(at).into_iter().for_each(|image| self.kept[image] = true);
    }

    /// Whether a wall or tree may go on `at`. On the rim it would screen nothing, and be the first to fall.
    fn is_open(&self, at: Square) -> bool {
        self.map.cells.ring(at) > 0 && !self.kept[at]
    }

    /// About one square in every `squares`, and the same number for each start.
    fn share(&self, squares: usize) -> usize {
        let starts = self.map.images(self.start).len();
        (self.map.cells.squares().count() / starts).div_ceil(squares) * starts
    }

    /// The first side's trees: near its start, and apart from all others so that they never form a fence.
    pub fn plant_trees(&mut self, count: u8, landmark: &[(Square, MapCell)]) -> Vec<Square> {
        let mut spots: Vec<Square> = self.map.cells.around(self.start, 3 + count / 3).collect();
        spots.retain(|&at| {
            self.is_open(at)
                && landmark.iter().all(|&(taken, _)| !self.map.images(taken).contains(&at))
                && self.map.images(at)[1..].iter().all(|&image| self.kept.space().steps(image, at) > 1)
        });
        spots.retain(|&at| {
            self.map.images(self.start)[1..]
                .iter()
                .all(|&other| self.kept.space().steps(other, at) > self.kept.space().steps(self.start, at))
        });
        let mut trees = Vec::new();
        while trees.len() < count.into() && !spots.is_empty() {
            let tree = spots[self.map.dice.pick(spots.len())];
            let images = self.map.images(tree);
            spots.retain(|&at| images.iter().all(|&image| self.kept.space().steps(image, at) > 1));
            self.keep(tree);
            trees.push(tree);
        }
        trees
    }

    /// The squares of one of `landmarks`, in the middle of the arena.
    pub fn draw_landmark(&mut self, landmarks: &[Landmark]) -> Vec<(Square, MapCell)> {
        if landmarks.is_empty() {
            return Vec::new();
        }
        let rows = &landmarks[self.map.dice.pick(landmarks.len())].map;
        let width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0) as i16;
        let corner = Square::new(
            (self.map.cells.width() - width) / 2,
            (self.map.cells.height() - rows.len() as i16) / 2,
        );
        map_cells(rows).map(|(x, y, cell)| (corner.offset(x, y), cell)).collect()
    }

    /// Puts `cells` down if they have floor all round them, and nothing that does harm would be near a start.
    pub fn stamp(&mut self, cells: &[(Square, MapCell)]) -> bool {
        let fits = |&(at, cell): &(Square, MapCell)| {
            let is_harmful = matches!(cell, MapCell::Fire | MapCell::Mirkwood | MapCell::Crystal);
            self.is_open(at) && self.is_alone(at) && (!is_harmful || self.is_remote(at))
        };
        !cells.is_empty() && cells.iter().all(fits) && self.try_to_put(cells)
    }

    fn is_alone(&self, at: Square) -> bool {
        self.map.cells.around(at, 1).all(|near| self.map.is_floor(near))
    }

    fn is_remote(&self, at: Square) -> bool {
        self.map.images(self.start).iter().all(|&start| self.kept.space().steps(start, at) > 2)
    }

    pub fn strew(&mut self, shape: &Shape) {
        self.repeat(shape.every, |plan| {
            let cells = plan.map.throw(&shape.map);
            plan.stamp(&cells)
        });
    }

    pub fn open_rifts(&mut self, rifts: Rifts) {
        self.repeat(rifts.every, |plan| {
            let course = plan.wind(rifts);
            let is_clear = |&at: &Square| !plan.kept[at] && plan.is_alone(at) && plan.is_remote(at);
            // Only its mouth may be on the rim.
            let is_inland = course[usize::from(rifts.from_edge)..].iter().all(|&at| plan.is_open(at));
            let cells: Vec<_> = course.iter().map(|&at| (at, MapCell::Chasm)).collect();
            is_inland && course.iter().all(is_clear) && plan.try_to_put(&cells)
        });
    }

    /// A line that keeps to one way, but for a step to one side now and then.
    fn wind(&mut self, Rifts { longest, from_edge, .. }: Rifts) -> Vec<Square> {
        let (mut at, (dx, dy)) = (self.map.anywhere(), WAYS[self.map.dice.pick(4)]);
        while from_edge && self.map.cells.contains(at.offset(-dx, -dy)) {
            at = at.offset(-dx, -dy);
        }
        let length = usize::from(longest) - self.map.dice.pick(usize::from(longest) / 2 + 1);
        let (side, mut course, mut may_bend) = ([1, -1][self.map.dice.pick(2)], vec![at], !from_edge);
        while course.len() < length {
            let bends = may_bend && self.map.dice.pick(2) == 0;
            (at, may_bend) =
                (if bends { at.offset(dy * side, dx * side) } else { at.offset(dx, dy) }, !bends);
            course.push(at);
        }
        course
    }

    /// Calls `try_one` until it has put down one thing for `every` squares, or there seems to be no more room.
    fn repeat(&mut self, every: u16, try_one: impl Fn(&mut ArenaPlan) -> bool) {
        let wanted = self.map.one_in(every);
        (0..wanted * 80).filter(|_| try_one(self)).nth(wanted - 1);
    }

    /// Short straight or bent walls. None touches another, so there is always a way round.
    pub fn raise_walls(&mut self, every: u16) {
        let wanted = self.share(every.into());
        for _ in 0..wanted * 8 {
            let corner = self.map.anywhere();
            let (dx, dy) = WAYS[self.map.dice.pick(4)];
            let mut wall: Vec<Square> =
                (0..2 + self.map.dice.pick(2) as i16).map(|n| corner.offset(dx * n, dy * n)).collect();
            wall.extend((self.map.dice.pick(3) == 0).then(|| corner.offset(dy, dx)));
            if !wall.iter().all(|&at| self.is_open(at) && self.is_alone(at)) {
                continue;
            }
            let before = self.map.cells.clone();
            let cells: Vec<_> = wall.iter().map(|&at| (at, MapCell::Wall)).collect();
            if self.try_to_put(&cells) && self.map.cells.count(MapCell::Wall) > wanted {
                self.map.cells = before;
            }
        }
    }

    /// Doors, each between two walls.
    pub fn raise_gates(&mut self) {
        self.scatter(&[MapCell::Wall, MapCell::Door, MapCell::Wall], self.share(120), 1);
    }

    pub fn open_chasms(&mut self) {
        self.scatter(&[MapCell::Chasm; 2], self.share(120), 1);
    }

    pub fn set_traps(&mut self) {
        self.scatter(&[MapCell::Trap], self.share(60), 1);
        // Walls can leave a narrow arena with no open floor, and then traps go beside them.
        if self.map.cells.count(MapCell::Trap) == 0 {
            self.scatter(&[MapCell::Trap], self.share(60), 0);
        }
    }

    /// Lays `count` straight rows, images included, where there is room. Each has `margin` floor around it.
    fn scatter(&mut self, row: &[MapCell], count: usize, margin: u8) {
        let mut left = count / self.map.images(self.start).len();
        for _ in 0..count * 60 {
            let (first, (dx, dy)) = (self.map.anywhere(), [(1, 0), (0, 1)][self.map.dice.pick(2)]);
            let squares: Vec<Square> = (0..row.len() as i16).map(|n| first.offset(dx * n, dy * n)).collect();
            let is_clear = |&at: &Square| {
                self.is_open(at)
                    && self.map.cells.around(at, margin).all(|near| self.map.is_floor(near))
                    && self.map.images(at)[1..].iter().all(|image| !squares.contains(image))
            };
            let cells: Vec<_> = squares.iter().copied().zip(row.iter().copied()).collect();
            if left > 0 && squares.iter().all(is_clear) && self.try_to_put(&cells) {
                left -= 1;
            }
        }
    }

    /// Clusters of crystals, well away from the starts.
    pub fn grow_crystals(&mut self, items: &[FloorItem]) {
        let (wanted, mut crystals) = (self.share(22), Vec::new());
        for _ in 0..wanted * 30 {
            // Most grow beside the one before, so that there are chains.
            let at = match crystals.last().filter(|_| self.map.dice.pick(4) > 0) {
                Some(&last) => Square::neighbours(last).nth(self.map.dice.pick(8)).unwrap_or(last),
                None => self.map.anywhere(),
            };
            let is_free = self.is_open(at) && self.map.is_floor(at);
            if crystals.len() < wanted
                && is_free
                && self.is_remote(at)
                && items.iter().all(|item| item.at != at.entry())
                && self.try_to_put(&[(at, MapCell::Crystal)])
            {
                crystals.extend(self.map.images(at));
            }
        }
    }

    /// The same things to find for every start, a walk away from it.
    pub fn hide_items(&mut self, ruleset: &Ruleset) -> Vec<FloorItem> {
        let kinds: Vec<_> = ruleset.items().map(|(item, _)| ruleset.gear(item)).collect();
        let mut items = Vec::new();
        let mut spots: Vec<Square> = self.map.cells.squares().collect();
        spots.retain(|&at| self.is_open(at) && self.map.is_floor(at));
        spots.retain(|&at| self.is_remote(at) && !self.map.images(at)[1..].contains(&at));
        while items.len() < self.share(60) && !spots.is_empty() && !kinds.is_empty() {
            let (spot, gear) =
                (spots[self.map.dice.pick(spots.len())], kinds[self.map.dice.pick(kinds.len())]);
            let images = self.map.images(spot);
            spots.retain(|at| !images.contains(at));
            items.extend(images.into_iter().map(|at| FloorItem { gear, at: at.entry() }));
        }
        items
    }

    /// Puts `cells` down unless that would wall a square off, or leave a way to it only through a tree.
    fn try_to_put(&mut self, cells: &[(Square, MapCell)]) -> bool {
        let (starts, space, kept) = (self.map.images(self.start), self.kept.space(), &self.kept);
        self.map.try_to_put(cells, self.start, |at| {
            kept[at] && starts.iter().all(|&start| space.steps(start, at) > 1)
        })
    }

    pub fn sow_grass(&mut self, percent: u8) {
        let starts = self.map.images(self.start).len();
        let wanted =
            (self.map.cells.squares().count() / starts * usize::from(percent)).div_ceil(100) * starts;
        self.map.sow_grass(wanted..2 * wanted, 8..14, |at| !self.kept[at]);
    }
}
