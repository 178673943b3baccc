//! From a position as a file to a [`Game`], checked on the way.

use super::side::Side;
use super::{Board, Feature, Game, Grid, Ground, Piece, SideId, Space, Square, Stats, Tile, Who};
use crate::content::{ArenaSize, FeatureEntry, Gear, Lying, PieceEntry, Ruleset, Scenario, SideEntry, Wear};
use std::sync::Arc;

/// Why a scenario is not a position that can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("a match needs 2 to 4 sides, not {0}")]
    SideCount(usize),
    #[error("row {row} of the map has {found} squares, but the first has {expected}")]
    RaggedMap { row: usize, found: usize, expected: usize },
    #[error(
        "the map has {letter:?} at {at}; its letters are . floor, # wall, , grass, ^ fire, M mirkwood, \
         + door, _ chasm, ! trap, % web and * crystal"
    )]
    UnknownLetter { letter: char, at: Square },
    #[error("there is no side {0}; sides count from 0")]
    NoSuchSide(u8),
    #[error("the {what} at {at} is outside the map")]
    Outside { what: &'static str, at: Square },
    #[error("the {what} at {at} cannot share its square with {other}")]
    Crowded { what: &'static str, at: Square, other: &'static str },
    #[error("the wizard at {0} cannot be an illusion or a shade")]
    UnrealWizard(Square),
    #[error("the piece at {0} cannot be both an illusion and proven")]
    ProvenIllusion(Square),
    #[error("side {side} has {found} wizards; each side needs exactly one")]
    WizardCount { side: u8, found: usize },
    #[error(
        "side {0} is a horde, so it needs at least one piece and no wizard, and is out if its allied wizards are"
    )]
    UnfitHorde(u8),
    #[error("a map that wraps must be at least {0} squares each way", Space::NARROWEST_WRAP)]
    TooNarrowToWrap,
    #[error("the piece at {0} is not a wizard, so it cannot have \"spent\" spells")]
    NotASpender(Square),
    #[error("side {0} is out, so it cannot have pieces or the turn")]
    SideIsOut(u8),
    #[error("all the sides are on one team, so there is nobody to fight")]
    NoEnemies,
    #[error("{0}")]
    NoSuchKind(String),
    #[error("the piece at {0} has more items for one place than can be worn there")]
    Overdressed(Square),
    #[error("the terrain that is to fade at {0} is not there")]
    NothingToFade(Square),
}

impl Flaw {
    /// What keeps `sides` from a match in any arena.
    pub fn of_teams(sides: &[SideEntry]) -> Option<Flaw> {
        let mut living = sides.iter().map(Side::of).filter(|side| !side.out);
        let first = living.next()?;
        living.all(|side| side.is_allied_with(first)).then_some(Flaw::NoEnemies)
    }
}

impl Game {
    pub fn new(ruleset: Arc<Ruleset>, scenario: &Scenario) -> Result<Game, Flaw> {
        if !(2..=SideId::MOST).contains(&scenario.sides.len()) {
            return Err(Flaw::SideCount(scenario.sides.len()));
        }
        let mut tiles = read_map(&scenario.map, ruleset.tuning.terrain.fire_rounds)?;
        if scenario.wrap && tiles.width().min(tiles.height()) < Space::NARROWEST_WRAP {
            return Err(Flaw::TooNarrowToWrap);
        }
        tiles.space.wraps = scenario.wrap;
        let mut board = Board::new(ruleset, tiles, scenario.sides.iter().map(Side::of).collect());
        board.combat = scenario.combat;
        (0..scenario.fallen.unwrap_or(0)).for_each(|_| board.drop_ring(0));
        board.closes_at = scenario.closes_at.or(scenario.closes.then(|| board.usual_closing()));
        board.round = scenario.round.unwrap_or(1);
        board.active = board.named_side(scenario.active.unwrap_or(0))?;
        if scenario.over {
            board.winners =
                Some(scenario.winners.iter().map(|&side| board.named_side(side)).collect::<Result<_, _>>()?);
        }
        scenario.features.iter().try_for_each(|&feature| board.add_feature(feature))?;
        board.add_loose_things(scenario)?;
        let mut game = Game::with_no_secrets(board);
        for entry in &scenario.pieces {
            let creature = scenario.creature_of(entry, &game.board.ruleset).map_err(Flaw::NoSuchKind)?;
            game.add_piece(&PieceEntry { creature, ..entry.clone() })?;
        }
        game.board.check_sides()?;
        Flaw::of_teams(&scenario.sides).filter(|_| !scenario.over).map_or(Ok(game), Err)
    }

    fn add_piece(&mut self, entry: &PieceEntry) -> Result<(), Flaw> {
        let board = &mut self.board;
        let piece = board.newcomer(entry.creature, board.named_side(entry.side)?, entry.at.into());
        let (at, illusion) = (piece.at, entry.illusion == Some(true));
        board.place("piece", at, |tile| match tile.feature {
            _ if tile.shade.is_some() => Some("a shade"),
            Some(Feature::Orb { .. }) if !piece.wizard => Some("an orb, which only a wizard can enter"),
            _ => None,
        })?;
        match illusion {
            true if piece.wizard => return Err(Flaw::UnrealWizard(at)),
            true if entry.proven => return Err(Flaw::ProvenIllusion(at)),
            _ if !piece.wizard && !entry.spent.is_empty() => return Err(Flaw::NotASpender(at)),
            _ => {}
        }
        board.spent.extend(entry.spent.iter().map(|&spell| (piece.side, spell)));
        let mut hand = if entry.whole_hand { Vec::new() } else { board.kind(&piece).spells.clone() };
        let known = hand.clone();
        let is_new = |spell: &&_| !(known.contains(spell) && board.ruleset[**spell].reusable);
        hand.extend(entry.spells.iter().flatten().filter(is_new));
        hand.truncate(PieceEntry::LARGEST_HAND);
        let stats = Stats {
            attack: entry.attack.unwrap_or(piece.stats.attack),
            defence: entry.defence.unwrap_or(piece.stats.defence),
            moves: entry.full_moves.unwrap_or(piece.stats.moves).max(entry.moves.unwrap_or(0)),
            traits: entry.traits.unwrap_or(piece.stats.traits),
        };
        let PieceEntry { proven, lag, turns, age, .. } = *entry;
        let lasting = entry.lasting.unwrap_or(stats);
        let turns = turns.filter(|_| !piece.wizard);
        board.add(Piece { lasting, magical: !hand.is_empty(), proven, lag, turns, age, ..piece });
        board.dress(&piece, entry)?;
        let secrets = &mut self.secrets[piece.side.index()];
        secrets.hands.extend(hand.into_iter().map(|spell| (piece.serial, spell)));
        secrets.illusions.extend(illusion.then_some(piece.serial));
        Ok(())
    }
}

fn read_map(rows: &[String], fire_rounds: u8) -> Result<Grid<Tile>, Flaw> {
    let expected = rows.first().map_or(0, |row| row.chars().count());
    let mut tiles = Grid::new(expected as i16, rows.len() as i16, Tile::default());
    for (row, letters) in rows.iter().enumerate() {
        let found = letters.chars().count();
        if found != expected {
            return Err(Flaw::RaggedMap { row, found, expected });
        }
        for (x, letter) in (0..).zip(letters.chars()) {
            let at = Square::new(x, row as i16);
            match letter {
                '.' => {}
                '#' => tiles[at].ground = Ground::Wall,
                ',' => tiles[at].ground = Ground::Grass,
                '+' => tiles[at].ground = Ground::Door,
                '_' => tiles[at].ground = Ground::Chasm,
                '!' => tiles[at].ground = Ground::Trap,
                '%' => tiles[at].ground = Ground::Web,
                '*' => tiles[at].feature = Some(Feature::Crystal),
                '^' => tiles[at].ground = Ground::Fire { rounds: fire_rounds },
                'M' | 'm' => tiles[at].feature = Some(Feature::Mirkwood { asleep_until: None }),
                _ => return Err(Flaw::UnknownLetter { letter, at }),
            }
        }
    }
    Ok(tiles)
}

impl Board {
    fn named_side(&self, number: u8) -> Result<SideId, Flaw> {
        self.side_numbered(number.into()).ok_or(Flaw::NoSuchSide(number))
    }

    /// Gives `piece` the statuses, items and moves of its entry.
    fn dress(&mut self, piece: &Piece, entry: &PieceEntry) -> Result<(), Flaw> {
        let own = || self.kind(piece).items.iter().map(|&item| self.ruleset.gear(item)).collect();
        for gear in entry.items.clone().unwrap_or_else(own) {
            if !self.has_room_for(piece, gear.item) {
                return Err(Flaw::Overdressed(piece.at));
            }
            self.put_on(piece.at, self.charged(gear), None);
        }
        for &mark in &entry.statuses {
            mark.source.map(|source| self.named_side(source.side)).transpose()?;
            self.mark(piece.at, mark);
        }
        let body = self.read_body(piece, &entry.body);
        self.refit(piece.at, |board, _| board.change(piece.at, |piece| piece.body = body));
        self.change(piece.at, |piece| {
            let most = if piece.is_out_of_hand() { 0 } else { piece.stats.moves };
            piece.moves_left = most.min(entry.moves.unwrap_or(u8::MAX))
        });
        Ok(())
    }

    fn charged(&self, gear: Gear) -> Gear {
        Gear { charges: gear.charges.or(self.ruleset[gear.item].charges), ..gear }
    }

    /// The items on the floor, and the clocks of the terrain that fades.
    fn add_loose_things(&mut self, scenario: &Scenario) -> Result<(), Flaw> {
        for &Lying { gear, at } in &scenario.items {
            self.check_inside(at.into()).map_err(|_| Flaw::Outside { what: "item", at: at.into() })?;
            if self.tiles[at.into()].ground == Ground::Chasm {
                return Err(Flaw::Crowded { what: "item", at: at.into(), other: "a chasm" });
            }
            self.lying.push(Lying { gear: self.charged(gear), at });
        }
        for &fading in &scenario.fading {
            self.named_side(fading.side)?;
            if !self.tiles.get(fading.at.into()).is_some_and(|tile| tile.has(fading.terrain)) {
                return Err(Flaw::NothingToFade(fading.at.into()));
            }
            self.fading.push(fading);
        }
        Ok(())
    }

    /// When the smallest standard arena that is at least this big starts to close.
    fn usual_closing(&self) -> u32 {
        let arenas = ArenaSize::ALL.map(|size| self.ruleset.tuning.arena(size, self.sides.len()));
        let squares = self.tiles.squares().count();
        let fitting =
            arenas.iter().find(|arena| usize::from(arena.width) * usize::from(arena.height) >= squares);
        fitting.unwrap_or(&arenas[arenas.len() - 1]).closes_at.into()
    }

    /// The tile for a `what`, unless it is solid, has a piece, or holds something that `clash` names.
    fn place(
        &mut self,
        what: &'static str,
        at: Square,
        clash: impl Fn(&Tile) -> Option<&'static str>,
    ) -> Result<&mut Tile, Flaw> {
        let tile = self
            .tiles
            .get(at)
            .filter(|tile| tile.ground != Ground::Void)
            .ok_or(Flaw::Outside { what, at })?;
        let other = match tile.feature {
            _ if tile.ground == Ground::Wall => Some("a wall"),
            _ if tile.ground == Ground::Chasm => Some("a chasm"),
            _ if tile.is_occupied() => Some("another piece"),
            Some(Feature::Mirkwood { .. }) if what != "mirkwood" => Some("a mirkwood"),
            Some(Feature::Crystal) => Some("a crystal"),
            _ => clash(tile),
        };
        other.map_or(Ok(&mut self.tiles[at]), |other| Err(Flaw::Crowded { what, at, other }))
    }

    fn add_feature(&mut self, entry: FeatureEntry) -> Result<(), Flaw> {
        let standing = |tile: &Tile| match tile.feature {
            Some(Feature::Tree { .. }) => Some("a tree"),
            Some(Feature::Orb { .. }) => Some("an orb"),
            _ => None,
        };
        let shade = |tile: &Tile| tile.shade.map(|_| "a shade");
        match entry {
            FeatureEntry::Tree { side, at } => {
                self.place("tree", at.into(), standing)?.feature =
                    Some(Feature::Tree { side: self.named_side(side)? });
            }
            FeatureEntry::Orb { side, at, wear } => {
                let wear = Wear { strain: wear.strain.min(self.most_strain()), ..wear };
                let orb = Feature::Orb { side: self.named_side(side)?, wear };
                self.place("orb", at.into(), |tile| standing(tile).or(shade(tile)))?.feature = Some(orb);
            }
            FeatureEntry::Mirkwood { side, at } => {
                let asleep_until = side.map(|side| self.named_side(side)).transpose()?;
                let tile = self.place("mirkwood", at.into(), |tile| standing(tile).or(shade(tile)))?;
                (tile.ground, tile.feature) = (Ground::Floor, Some(Feature::Mirkwood { asleep_until }));
            }
            FeatureEntry::Shade { at, creature, .. } if self.ruleset[creature].wizard => {
                return Err(Flaw::UnrealWizard(at.into()));
            }
            FeatureEntry::Shade { side, at, creature } => {
                let who = Who { creature, side: self.named_side(side)? };
                let orb = |tile: &Tile| matches!(tile.feature, Some(Feature::Orb { .. })).then_some("an orb");
                self.place("shade", at.into(), |tile| shade(tile).or(orb(tile)))?.shade = Some(who);
            }
            FeatureEntry::Fire { rounds, at } => {
                self.place("fire", at.into(), |_| None)?.ground = Ground::Fire { rounds }
            }
        }
        Ok(())
    }

    fn check_sides(&self) -> Result<(), Flaw> {
        // Wizards come first, since a horde that follows them falls without them.
        let mut sides: Vec<SideId> = self.sides().collect();
        sides.sort_by_key(|&side| self.side(side).horde);
        for side in sides {
            let found = self.pieces_of(side).filter(|piece| piece.wizard).count();
            let plays = self.pieces_of(side).next().is_some() || (side == self.active && !self.is_over());
            let Side { horde, out, .. } = self.side(side);
            match out {
                true if plays => return Err(Flaw::SideIsOut(side.0)),
                false if horde && (found > 0 || self.has_fallen(side)) => {
                    return Err(Flaw::UnfitHorde(side.0));
                }
                false if !horde && found != 1 => return Err(Flaw::WizardCount { side: side.0, found }),
                _ => {}
            }
        }
        Ok(())
    }
}
