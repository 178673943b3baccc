//! A wave's arena, laid out in mirror image so that it looks built rather than strewn.

use crate::chance::{Chance, Dice};
use crate::content::{Arena, Shape};
use crate::rules::{Grid, Space, Square};

const FLOOR: char = '.';
const GRASS: char = ',';
/// It is not a letter of the map: a tree stands on floor.
const TREE: char = 'T';
/// No scenery is this near to the wizard, so that there is always room to Call.
const COURT: u16 = 1;

pub struct Field {
    letters: Grid<char>,
    /// Squares that no more scenery may go on, and later no more pieces.
    taken: Grid<bool>,
    /// Where the wizard starts.
    pub home: Square,
    space: Space,
    is_surrounded: bool,
    dice: Dice,
}

impl Field {
    /// Every open square of it can be walked to from every other.
    pub fn new(arena: &Arena, [width, height]: [i16; 2], dice: Dice) -> Field {
        let letters = Grid::new(width, height, FLOOR);
        let home = Square::new(if arena.surrounded { width / 2 } else { 2 }, height / 2);
        let mut field = Field {
            taken: letters.like(false),
            letters,
            home,
            space: Space { width, height, wraps: arena.wrap },
            is_surrounded: arena.surrounded,
            dice,
        };
        field.plant_trees(arena.trees.into());
        arena.shapes.iter().for_each(|shape| field.scatter(shape));
        field.sow_grass(arena.grass.into());
        field.taken = field.letters.like(false);
        field.taken[home] = true;
        field
    }

    pub fn map(&self) -> Vec<String> {
        let letter = |x, y| Some(self.letters[Square::new(x, y)]).filter(|&it| it != TREE).unwrap_or(FLOOR);
        (0..self.letters.height())
            .map(|y| (0..self.letters.width()).map(|x| letter(x, y)).collect())
            .collect()
    }

    pub fn trees(&self) -> impl Iterator<Item = Square> {
        self.letters.squares().filter(|&at| self.letters[at] == TREE)
    }

    /// A square for one of the wizard's own, beside it.
    pub fn post_beside(&mut self) -> Option<Square> {
        let Field { home, space, .. } = *self;
        // Ahead and to the sides first, which leaves the square in front free for a Call.
        self.post(0, |at| {
            i32::from(space.steps(at, home)) * 100
                + i32::from(home.x - at.x) * 2
                + i32::from(at.y == home.y) * 3
        })
    }

    /// A square for a villager: a short walk from the wizard, and not under its feet.
    pub fn post_near(&mut self) -> Option<Square> {
        let Field { home, space, .. } = *self;
        self.post(3, |at| i32::from(space.steps(at, home).abs_diff(3)) * 2)
    }

    /// A square for an enemy, in loose ranks at the far end.
    pub fn post_far(&mut self) -> Option<Square> {
        let home = self.home;
        self.post(5, |at| -3 * i32::from(at.x.abs_diff(home.x)))
    }

    /// Takes the free square of least `cost`, with up to `whim` added to each.
    fn post(&mut self, whim: usize, cost: impl Fn(Square) -> i32) -> Option<Square> {
        let is_safe = |at| self.letters.around(at, 1).all(|near| !['M', '^'].contains(&self.letters[near]));
        let free: Vec<(Square, bool)> = (self.letters.squares())
            .filter(|&at| !self.taken[at] && [FLOOR, GRASS].contains(&self.letters[at]))
            .map(|at| (at, is_safe(at)))
            .collect();
        let (at, _) = free
            .into_iter()
            .min_by_key(|&(at, is_safe)| (!is_safe, cost(at) + self.dice.pick(whim) as i32))?;
        self.taken[at] = true;
        Some(at)
    }

    /// `at` and its mirror images: top to bottom, and side to side too if the wizard is in the middle.
    fn images(&self, at: Square) -> Vec<Square> {
        let far = Square::new(self.letters.width() - 1 - at.x, self.letters.height() - 1 - at.y);
        let all = [at, Square::new(at.x, far.y), Square::new(far.x, at.y), far];
        all[..if self.is_surrounded { 4 } else { 2 }].to_vec()
    }

    /// Puts `cells` and their images down, unless they touch other scenery or the rim, or would cut a square off.
    fn stamp(&mut self, cells: &[(Square, char)]) -> bool {
        let is_free = |&(at, _): &(Square, char)| {
            self.letters.contains(at)
                && self.letters.ring(at) > 0
                && !self.taken[at]
                && self.space.steps(at, self.home) > COURT
        };
        if !cells.iter().all(is_free) {
            return false;
        }
        let all: Vec<(Square, char)> = cells
            .iter()
            .flat_map(|&(at, letter)| self.images(at).into_iter().map(move |at| (at, letter)))
            .collect();
        // A shape may meet its own image only if the two agree.
        if all.iter().any(|&(at, letter)| all.iter().any(|&(other, its)| other == at && its != letter)) {
            return false;
        }
        all.iter().for_each(|&(at, letter)| self.letters[at] = letter);
        let is_open = |at| self.letters[at] != TREE && !Shape::SOLID.contains(&self.letters[at]);
        if !self.letters.is_connected(self.home, is_open) {
            all.iter().for_each(|&(at, _)| self.letters[at] = FLOOR);
            return false;
        }
        all.iter().flat_map(|&(at, _)| self.letters.around(at, 1)).for_each(|near| self.taken[near] = true);
        true
    }

    fn plant_trees(&mut self, wanted: usize) {
        let mut spots: Vec<Square> = self.letters.around(self.home, 2 + (wanted as u8).div_ceil(3)).collect();
        spots.retain(|&at| self.images(at)[1..].iter().all(|image| self.space.steps(*image, at) > 1));
        while self.letters.count(TREE) < wanted && !spots.is_empty() {
            let spot = spots.swap_remove(self.dice.pick(spots.len()));
            self.stamp(&[(spot, TREE)]);
        }
    }

    fn scatter(&mut self, shape: &Shape) {
        let each = usize::from(shape.every) * self.images(self.home).len();
        let mut left = ((self.letters.squares().count() + each / 2) / each).max(1);
        for _ in 0..left * 80 {
            let (corner, turn) = (self.letters.anywhere(&mut self.dice), self.dice.pick(8));
            let place = |x: i16, y: i16| {
                let (x, y) = if turn & 1 == 0 { (x, y) } else { (y, x) };
                corner.offset(if turn & 2 == 0 { x } else { -x }, if turn & 4 == 0 { y } else { -y })
            };
            let rows = (0..).zip(&shape.map);
            let cells: Vec<_> = rows
                .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, letter)| (place(x, y), letter)))
                .collect();
            left -= usize::from(self.stamp(&cells));
            if left == 0 {
                return;
            }
        }
    }

    fn sow_grass(&mut self, percent: usize) {
        let wanted = self.letters.squares().count() * percent / 100;
        for _ in 0..wanted {
            if self.letters.count(GRASS) >= wanted {
                return;
            }
            let mut patch = vec![self.letters.anywhere(&mut self.dice)];
            for _ in 0..10 + self.dice.pick(8) {
                let from = patch[self.dice.pick(patch.len())];
                patch.extend(from.neighbours().nth(self.dice.pick(4)));
            }
            patch.retain(|&at| {
                self.letters.get(at) == Some(&FLOOR) && self.space.steps(at, self.home) > COURT
            });
            for at in patch {
                self.images(at).into_iter().for_each(|image| self.letters[image] = GRASS);
            }
        }
    }
}
