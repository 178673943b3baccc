//! A new match: a symmetric arena from a seed, with wizards, trees, orbs and hands.

use super::portrait::draw_map;
use super::{Grid, Ground, Square, deal};
use crate::chance::{Chance, Dice, Seed, Stream};
use crate::content::{FeatureEntry, Lying, Options, PieceEntry, Ruleset, Scenario, SideEntry};

impl Options {
    /// The starting position of a match between `sides`.
    pub fn generate(self, ruleset: &Ruleset, mut sides: Vec<SideEntry>, seed: impl Into<Seed>) -> Scenario {
        let seed = seed.into();
        let arena = self.arena(&ruleset.tuning, sides.len());
        let mut plot = Plot::new(
            arena.width.into(),
            arena.height.into(),
            sides.len(),
            self.wrap,
            seed.dice(Stream::Arena),
        );
        let trees = plot.plant_trees(arena.trees);
        let mut items = Vec::new();
        if self.combat.has_dungeon() {
            plot.raise_gates();
            plot.open_chasms();
        }
        plot.raise_walls();
        if self.combat.has_dungeon() {
            plot.set_traps();
            items = plot.hide_items(ruleset);
        }
        let crystals = if self.crystals { plot.grow_crystals(&items) } else { Vec::new() };
        plot.sow_grass();

        let starts = plot.draw_starts();
        let mut dice = seed.dice(Stream::Deal);
        let (mut pieces, mut features) = (Vec::new(), Vec::new());
        let common = self.equal.then(|| deal::hand(ruleset, ruleset.tuning.wizard, &mut dice));
        for (side, start) in (0u8..).zip(starts).take(sides.len()) {
            let place = |square| plot.images(square)[start].entry();
            let at = place(plot.start);
            let entry = &mut sides[usize::from(side)];
            let kind = entry.kind.as_ref().and_then(|id| ruleset.wizard_named(id).ok());
            entry.kind = kind.map(|kind| ruleset[kind].id.clone());
            let kind = kind.unwrap_or(ruleset.tuning.wizard);
            entry.alignment = if entry.alignment == 0 { ruleset[kind].alignment } else { entry.alignment };
            let hand = common.clone().unwrap_or_else(|| deal::hand(ruleset, kind, &mut dice));
            pieces.push(PieceEntry {
                spells: Some(deal::traded(ruleset, kind, &hand)),
                ..PieceEntry::new(kind, side, at)
            });
            let ranks = ruleset[kind].army.iter().zip(plot.start.neighbours());
            pieces.extend(ranks.map(|(&soldier, post)| PieceEntry::new(soldier, side, place(post))));
            features.extend(self.orbs.then_some(FeatureEntry::new_orb(side, at)));
            features.extend(trees.iter().map(|&tree| FeatureEntry::Tree { side, at: place(tree) }));
        }
        sides.iter_mut().skip(1).for_each(|side| side.reserve = ruleset.tuning.casting.later_reserve);
        let map =
            draw_map(&plot.ground, |at| if crystals.contains(&at) { '*' } else { plot.ground[at].letter() });
        let closes_at = self.closes.then_some(arena.closes_at.into());
        Scenario {
            name: "Arena".to_owned(),
            seed: Some(seed.number),
            secret_seed: seed.secret,
            generated: Some(self),
            combat: self.combat,
            wrap: self.wrap,
            clock: self.clock,
            map,
            sides,
            pieces,
            features,
            items,
            closes_at,
            ..Scenario::default()
        }
    }
}

/// An arena being laid out. Whatever is put on one square is put on its images too.
struct Plot {
    ground: Grid<Ground>,
    /// Squares kept for the starts and trees.
    kept: Grid<bool>,
    start: Square,
    two_sides: bool,
    dice: Dice,
}

impl Plot {
    fn new(width: i16, height: i16, sides: usize, wraps: bool, dice: Dice) -> Plot {
        let two_sides = sides <= 2;
        // Small arenas need every square between the starts; on big ones a long march would be dull.
        let inset = |size: i16| (1 + (size - 13) / 6).max(1);
        let start = match wraps {
            // The starts are as far apart across the edges as they are across the middle.
            true => Square::new((width - 1) / 4, (height - 1) / 4),
            false => Square::new(inset(width), if two_sides { height / 2 } else { inset(height) }),
        };
        let ground = Grid::new(width, height, Ground::Floor);
        let mut plot = Plot { kept: ground.like(false), ground, start, two_sides, dice };
        plot.ground.around(start, 1).for_each(|at| plot.keep(at));
        plot
    }

    /// `at` as each start sees it, clockwise: turned half round for two sides, and mirrored for more.
    fn images(&self, at: Square) -> Vec<Square> {
        let far = Square::new(self.ground.width() - 1 - at.x, self.ground.height() - 1 - at.y);
        if self.two_sides {
            vec![at, far]
        } else {
            vec![at, Square::new(far.x, at.y), far, Square::new(at.x, far.y)]
        }
    }

    /// Which image each side gets. Corners are drawn by lot, so that no seat always moves after its neighbour.
    fn draw_starts(&mut self) -> Vec<usize> {
        if self.two_sides {
            return vec![0, 1];
        }
        let mut corners = vec![0, 1, 2, 3];
        (1..=corners.len()).rev().map(|left| corners.remove(self.dice.pick(left))).collect()
    }

    fn keep(&mut self, at: Square) {
        self.images(at).into_iter().for_each(|image| self.kept[image] = true);
    }

    /// Whether a wall or tree may go on `at`. On the rim it would screen nothing, and be the first to fall.
    fn is_open(&self, at: Square) -> bool {
        self.ground.ring(at) > 0 && !self.kept[at]
    }

    fn put(&mut self, at: Square, ground: Ground) {
        if self.ground.get(at) == Some(&Ground::Floor) && !self.kept[at] {
            self.images(at).into_iter().for_each(|image| self.ground[image] = ground);
        }
    }

    /// About one square in every `squares`, and the same number for each start.
    fn share(&self, squares: usize) -> usize {
        let starts = self.images(self.start).len();
        (self.ground.squares().count() / starts).div_ceil(squares) * starts
    }

    /// The first side's trees: near its start, and apart from all others so that they never form a fence.
    fn plant_trees(&mut self, count: u8) -> Vec<Square> {
        let mut spots: Vec<Square> = self.ground.around(self.start, 3 + count / 3).collect();
        spots.retain(|&at| {
            self.is_open(at)
                && self.images(at)[1..].iter().all(|&image| self.ground.space().steps(image, at) > 1)
        });
        spots.retain(|&at| {
            self.images(self.start)[1..].iter().all(|&other| {
                self.ground.space().steps(other, at) > self.ground.space().steps(self.start, at)
            })
        });
        let mut trees = Vec::new();
        while trees.len() < count.into() && !spots.is_empty() {
            let tree = spots[self.dice.pick(spots.len())];
            let images = self.images(tree);
            spots.retain(|&at| images.iter().all(|&image| self.ground.space().steps(image, at) > 1));
            self.keep(tree);
            trees.push(tree);
        }
        trees
    }

    /// Short straight or bent walls. None touches another, so there is always a way round.
    fn raise_walls(&mut self) {
        let wanted = self.share(13);
        for _ in 0..wanted * 8 {
            let before = self.ground.clone();
            let corner = self.ground.anywhere(&mut self.dice);
            let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][self.dice.pick(4)];
            let mut wall: Vec<Square> =
                (0..2 + self.dice.pick(2) as i16).map(|n| corner.offset(dx * n, dy * n)).collect();
            wall.extend((self.dice.pick(3) == 0).then(|| corner.offset(dy, dx)));
            let is_clear = |&at: &Square| {
                self.is_open(at) && before.around(at, 1).all(|near| before[near] == Ground::Floor)
            };
            if !wall.iter().all(is_clear) {
                continue;
            }
            wall.into_iter().for_each(|at| self.put(at, Ground::Wall));
            if self.ground.count(Ground::Wall) > wanted || !self.is_connected() {
                self.ground = before;
            }
        }
    }

    /// Doors, each between two walls.
    fn raise_gates(&mut self) {
        self.scatter(&[Ground::Wall, Ground::Door, Ground::Wall], self.share(120), 1);
    }

    fn open_chasms(&mut self) {
        self.scatter(&[Ground::Chasm; 2], self.share(120), 1);
    }

    fn set_traps(&mut self) {
        self.scatter(&[Ground::Trap], self.share(60), 1);
        // Walls can leave a narrow arena with no open floor, and then traps go beside them.
        if self.ground.count(Ground::Trap) == 0 {
            self.scatter(&[Ground::Trap], self.share(60), 0);
        }
    }

    /// Lays `count` straight rows, images included, where there is room. Each has `margin` floor around it.
    fn scatter(&mut self, row: &[Ground], count: usize, margin: u8) {
        let mut left = count / self.images(self.start).len();
        for _ in 0..count * 60 {
            let (first, (dx, dy)) =
                (self.ground.anywhere(&mut self.dice), [(1, 0), (0, 1)][self.dice.pick(2)]);
            let squares: Vec<Square> = (0..row.len() as i16).map(|n| first.offset(dx * n, dy * n)).collect();
            let is_clear = |&at: &Square| {
                self.is_open(at)
                    && self.ground.around(at, margin).all(|near| self.ground[near] == Ground::Floor)
                    && self.images(at)[1..].iter().all(|image| !squares.contains(image))
            };
            if left == 0 || !squares.iter().all(is_clear) {
                continue;
            }
            let before = self.ground.clone();
            squares.into_iter().zip(row).for_each(|(at, &ground)| self.put(at, ground));
            if self.is_connected() { left -= 1 } else { self.ground = before }
        }
    }

    /// Clusters of crystals, well away from the starts. They are laid as walls, to keep a way round them.
    fn grow_crystals(&mut self, items: &[Lying]) -> Vec<Square> {
        let (wanted, starts, mut crystals) = (self.share(22), self.images(self.start), Vec::new());
        for _ in 0..wanted * 30 {
            // Most grow beside the one before, so that there are chains.
            let at = match crystals.last().filter(|_| self.dice.pick(4) > 0) {
                Some(&last) => Square::neighbours(last).nth(self.dice.pick(8)).unwrap_or(last),
                None => self.ground.anywhere(&mut self.dice),
            };
            let is_free = self.is_open(at) && self.ground[at] == Ground::Floor;
            let is_remote = starts.iter().all(|&start| self.ground.space().steps(start, at) > 2);
            if crystals.len() < wanted
                && is_free
                && is_remote
                && items.iter().all(|item| item.at != at.entry())
            {
                let before = self.ground.clone();
                self.put(at, Ground::Wall);
                if self.is_connected() { crystals.extend(self.images(at)) } else { self.ground = before }
            }
        }
        crystals
    }

    /// The same things to find for every start, a walk away from it.
    fn hide_items(&mut self, ruleset: &Ruleset) -> Vec<Lying> {
        let kinds: Vec<_> = ruleset.items().map(|(item, _)| ruleset.gear(item)).collect();
        let (starts, mut items) = (self.images(self.start), Vec::new());
        let mut spots: Vec<Square> = self.ground.squares().collect();
        spots.retain(|&at| self.is_open(at) && self.ground[at] == Ground::Floor);
        spots.retain(|&at| {
            starts.iter().all(|&start| self.ground.space().steps(start, at) > 2)
                && !self.images(at)[1..].contains(&at)
        });
        while items.len() < self.share(60) && !spots.is_empty() && !kinds.is_empty() {
            let (spot, gear) = (spots[self.dice.pick(spots.len())], kinds[self.dice.pick(kinds.len())]);
            let images = self.images(spot);
            spots.retain(|at| !images.contains(at));
            items.extend(images.into_iter().map(|at| Lying { gear, at: at.entry() }));
        }
        items
    }

    /// Whether every open square can be walked to without passing through a tree.
    fn is_connected(&self) -> bool {
        let starts = self.images(self.start);
        let is_tree = |at: Square| {
            self.kept[at] && starts.iter().all(|&start| self.ground.space().steps(start, at) > 1)
        };
        self.ground.is_connected(self.start, |at| self.ground[at].is_open() && !is_tree(at))
    }

    /// Patches, until there is enough: one that lands on a start or a wall comes to little.
    fn sow_grass(&mut self) {
        let wanted = self.share(10);
        for _ in 0..wanted {
            if self.ground.count(Ground::Grass) >= wanted {
                break;
            }
            let mut patch = vec![self.ground.anywhere(&mut self.dice)];
            for _ in 0..8 + self.dice.pick(6) {
                let from = patch[self.dice.pick(patch.len())];
                patch.extend(from.neighbours().nth(self.dice.pick(4)));
            }
            for at in patch {
                if self.ground.count(Ground::Grass) < 2 * wanted {
                    self.put(at, Ground::Grass);
                }
            }
        }
    }
}
