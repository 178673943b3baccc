//! A new match: a symmetric arena from a seed, with wizards, trees, orbs and hands.

use crate::chance::{Chance, Dice, Seed, Stream};
use crate::content::{
    FeatureEntry, FloorItem, MapCell, MatchSettings, Options, PieceEntry, Position, Ruleset, Scenario,
    SideEntry,
};
use crate::rules::actions::deal;
use crate::rules::{Grid, Square, SymmetricMap, Symmetry};

impl Options {
    /// Its spell set, unless that has gone with a mod since it was chosen.
    pub fn set_in<'a>(&self, ruleset: &'a Ruleset) -> Option<&'a str> {
        ruleset.set_named(self.spell_set.as_ref()?).ok()
    }

    /// The starting position of a match between `sides`.
    pub fn generate(&self, ruleset: &Ruleset, mut sides: Vec<SideEntry>, seed: impl Into<Seed>) -> Scenario {
        let seed = seed.into();
        let arena = self.arena(&ruleset.tuning, sides.len());
        let mut plan = ArenaPlan::new(
            arena.width.into(),
            arena.height.into(),
            sides.len(),
            self.wrap,
            seed.dice(Stream::Arena),
        );
        let trees = plan.plant_trees(arena.trees);
        let mut items = Vec::new();
        if self.combat.has_dungeon() {
            plan.raise_gates();
            plan.open_chasms();
        }
        plan.raise_walls();
        if self.combat.has_dungeon() {
            plan.set_traps();
            items = plan.hide_items(ruleset);
        }
        if self.crystals {
            plan.grow_crystals(&items);
        }
        plan.sow_grass();

        let starts = plan.draw_starts();
        let mut dice = seed.dice(Stream::Deal);
        let set = self.set_in(ruleset);
        let (mut pieces, mut features) = (Vec::new(), Vec::new());
        let common = self.equal.then(|| deal::hand(ruleset, set, ruleset.tuning.wizard, &mut dice));
        for (side, start) in (0u8..).zip(starts).take(sides.len()) {
            let place = |square| plan.map.images(square)[start].entry();
            let at = place(plan.start);
            let entry = &mut sides[usize::from(side)];
            let kind = entry.kind.as_ref().and_then(|id| ruleset.wizard_named(id).ok());
            entry.kind = kind.map(|kind| ruleset[kind].id.clone());
            let kind = kind.unwrap_or(ruleset.tuning.wizard);
            entry.alignment = if entry.alignment == 0 { ruleset[kind].alignment } else { entry.alignment };
            let hand = common.clone().unwrap_or_else(|| deal::hand(ruleset, set, kind, &mut dice));
            pieces.push(PieceEntry {
                spells: Some(deal::traded(ruleset, kind, &hand)),
                ..PieceEntry::new(kind, side, at)
            });
            let ranks = ruleset[kind].army.iter().zip(plan.start.neighbours());
            pieces.extend(ranks.map(|(&soldier, post)| PieceEntry::new(soldier, side, place(post))));
            features.extend(self.orbs.then_some(FeatureEntry::new_orb(side, at)));
            features.extend(trees.iter().map(|&tree| FeatureEntry::Tree { side, at: place(tree) }));
        }
        sides.iter_mut().skip(1).for_each(|side| side.reserve = ruleset.tuning.casting.later_reserve);
        let closes_at = self.closes.then_some(arena.closes_at.into());
        Scenario {
            name: "Arena".to_owned(),
            settings: MatchSettings {
                seed: Some(seed.number),
                secret_seed: seed.secret,
                generated: Some(self.clone()),
                clock: self.clock,
            },
            position: Position {
                combat: self.combat,
                wrap: self.wrap,
                engagement: self.engagement,
                spell_set: set.map(String::from),
                map: plan.map.rows(),
                sides,
                pieces,
                features,
                items,
                closes_at,
                ..Position::default()
            },
            ..Scenario::default()
        }
    }
}

/// The arena of a match, being laid out.
struct ArenaPlan {
    map: SymmetricMap,
    /// Squares kept for the starts and trees.
    kept: Grid<bool>,
    start: Square,
}

impl ArenaPlan {
    fn new(width: i16, height: i16, sides: usize, wraps: bool, dice: Dice) -> ArenaPlan {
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
    fn draw_starts(&mut self) -> Vec<usize> {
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
    fn plant_trees(&mut self, count: u8) -> Vec<Square> {
        let mut spots: Vec<Square> = self.map.cells.around(self.start, 3 + count / 3).collect();
        spots.retain(|&at| {
            self.is_open(at)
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

    /// Short straight or bent walls. None touches another, so there is always a way round.
    fn raise_walls(&mut self) {
        let wanted = self.share(13);
        for _ in 0..wanted * 8 {
            let before = self.map.cells.clone();
            let corner = self.map.anywhere();
            let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][self.map.dice.pick(4)];
            let mut wall: Vec<Square> =
                (0..2 + self.map.dice.pick(2) as i16).map(|n| corner.offset(dx * n, dy * n)).collect();
            wall.extend((self.map.dice.pick(3) == 0).then(|| corner.offset(dy, dx)));
            let is_clear = |&at: &Square| {
                self.is_open(at) && before.around(at, 1).all(|near| before[near] == MapCell::Floor)
            };
            let cells: Vec<_> = wall.iter().map(|&at| (at, MapCell::Wall)).collect();
            if wall.iter().all(is_clear)
                && self.try_to_put(&cells)
                && self.map.cells.count(MapCell::Wall) > wanted
            {
                self.map.cells = before;
            }
        }
    }

    /// Doors, each between two walls.
    fn raise_gates(&mut self) {
        self.scatter(&[MapCell::Wall, MapCell::Door, MapCell::Wall], self.share(120), 1);
    }

    fn open_chasms(&mut self) {
        self.scatter(&[MapCell::Chasm; 2], self.share(120), 1);
    }

    fn set_traps(&mut self) {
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
    fn grow_crystals(&mut self, items: &[FloorItem]) {
        let (wanted, starts, mut crystals) = (self.share(22), self.map.images(self.start), Vec::new());
        for _ in 0..wanted * 30 {
            // Most grow beside the one before, so that there are chains.
            let at = match crystals.last().filter(|_| self.map.dice.pick(4) > 0) {
                Some(&last) => Square::neighbours(last).nth(self.map.dice.pick(8)).unwrap_or(last),
                None => self.map.anywhere(),
            };
            let is_free = self.is_open(at) && self.map.is_floor(at);
            let is_remote = starts.iter().all(|&start| self.kept.space().steps(start, at) > 2);
            if crystals.len() < wanted
                && is_free
                && is_remote
                && items.iter().all(|item| item.at != at.entry())
                && self.try_to_put(&[(at, MapCell::Crystal)])
            {
                crystals.extend(self.map.images(at));
            }
        }
    }

    /// The same things to find for every start, a walk away from it.
    fn hide_items(&mut self, ruleset: &Ruleset) -> Vec<FloorItem> {
        let kinds: Vec<_> = ruleset.items().map(|(item, _)| ruleset.gear(item)).collect();
        let (starts, mut items) = (self.map.images(self.start), Vec::new());
        let mut spots: Vec<Square> = self.map.cells.squares().collect();
        spots.retain(|&at| self.is_open(at) && self.map.is_floor(at));
        spots.retain(|&at| {
            starts.iter().all(|&start| self.kept.space().steps(start, at) > 2)
                && !self.map.images(at)[1..].contains(&at)
        });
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

    fn sow_grass(&mut self) {
        let wanted = self.share(10);
        self.map.sow_grass(wanted..2 * wanted, 8..14, |at| !self.kept[at]);
    }
}
