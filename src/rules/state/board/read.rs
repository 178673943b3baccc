//! From a position as a file to a [`Game`], checked on the way.

use super::{changes, read_story};
use crate::content::{
    ArenaSize, FeatureEntry, FloorItem, Gear, MapCell, MapRow, OrbWear, PieceEntry, Position, Ruleset,
    SideEntry, Terrain, TerrainKind, map_cells,
};
use crate::rules::actions::combat::{health, orbs};
use crate::rules::actions::{check, ending, items};
use crate::rules::state::side::Side;
use crate::rules::{
    Board, Feature, Game, Grid, Ground, Patch, Piece, SideId, Space, Square, Stats, Tile, Who,
};
use std::sync::Arc;

/// Why a scenario is not a position that can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("a match needs 2 to 4 sides, not {0}")]
    SideCount(usize),
    #[error("row {row} of the map has {found} squares, but the first has {expected}")]
    RaggedMap { row: usize, found: usize, expected: usize },
    #[error("the map has {letter:?} at {at}; its letters are {}{others}", MapCell::legend())]
    UnknownLetter { letter: char, at: Square, others: String },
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
    #[error("{0}")]
    NoSuchSet(String),
    #[error("the piece at {0} has more items for one place than can be worn there")]
    Overdressed(Square),
    #[error("the terrain that is to fade at {0} is not there")]
    NothingToFade(Square),
    #[error(
        "the piece at {0} is \"ridden\", so it must be a mount, and the only one under its side's wizard"
    )]
    NoRider(Square),
    #[error("objective {0} {1}; objectives count from 0")]
    UnfitObjective(usize, String),
    #[error("entry {0} of the script {1}; entries count from 0")]
    UnfitScript(usize, String),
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
    pub fn new(ruleset: Arc<Ruleset>, position: &Position) -> Result<Game, Flaw> {
        if !(2..=SideId::MOST).contains(&position.sides.len()) {
            return Err(Flaw::SideCount(position.sides.len()));
        }
        let mut tiles = read_map(&position.map, &ruleset)?;
        if position.wrap && tiles.width().min(tiles.height()) < Space::NARROWEST_WRAP {
            return Err(Flaw::TooNarrowToWrap);
        }
        tiles.space.wraps = position.wrap;
        let mut board = Board::new(ruleset, tiles, position.sides.iter().map(Side::of).collect());
        (board.place, board.combat, board.engagement) =
            (position.place, position.combat, position.engagement);
        board.spell_set = position
            .spell_set
            .as_ref()
            .map(|set| board.ruleset.set_named(set).map(Arc::from))
            .transpose()
            .map_err(Flaw::NoSuchSet)?;
        (0..position.fallen.unwrap_or(0)).for_each(|_| changes::drop_ring(&mut board, 0));
        board.closes_at = position.closes_at.or(position.closes.then(|| usual_closing(&board)));
        board.round = position.round.unwrap_or(1);
        board.active = named_side(&board, position.active.unwrap_or(0))?;
        if position.over {
            board.winners = Some(
                position.winners.iter().map(|&side| named_side(&board, side)).collect::<Result<_, _>>()?,
            );
        }
        position.features.iter().try_for_each(|&feature| add_feature(&mut board, feature))?;
        add_loose_things(&mut board, position)?;
        let mut game = Game::with_no_secrets(board);
        for entry in &position.pieces {
            let creature = position.creature_of(entry, &game.board.ruleset).map_err(Flaw::NoSuchKind)?;
            let entry = PieceEntry { creature, ..entry.clone() };
            if entry.ridden { game.add_mount(entry)? } else { game.add_piece(&entry)? }
        }
        seat_riders(&mut game.board, position)?;
        read_story::add(&mut game, position)?;
        check_sides(&game.board)?;
        Flaw::of_teams(&position.sides).filter(|_| !position.over).map_or(Ok(game), Err)
    }

    /// It enters as any piece does, with its rider out of the way if that has come first.
    fn add_mount(&mut self, entry: PieceEntry) -> Result<(), Flaw> {
        let at = Square::from(entry.at);
        if !self.board.ruleset[entry.creature].mount
            || !self.board.tiles.contains(at)
            || self.board.mount_at(at).is_some()
        {
            return Err(Flaw::NoRider(at));
        }
        let rider = self.board.tiles.change(at, |tile| tile.occupant.take());
        self.add_piece(&PieceEntry { statuses: Vec::new(), items: Some(Vec::new()), turns: None, ..entry })?;
        changes::saddle(&mut self.board, at);
        self.board.tiles.change(at, |tile| tile.occupant = rider);
        Ok(())
    }

    fn add_piece(&mut self, entry: &PieceEntry) -> Result<(), Flaw> {
        let board = &mut self.board;
        let piece = board.new_piece(entry.creature, named_side(board, entry.side)?, entry.at.into());
        let (at, illusion) = (piece.at, entry.illusion == Some(true));
        check_room(board, "piece", at, |tile| match tile.feature {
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
        let PieceEntry { proven, lag, turns, age, held, .. } = *entry;
        let lasting = entry.lasting.unwrap_or(stats);
        let turns = turns.filter(|_| !piece.wizard);
        changes::add(
            board,
            Piece { lasting, magical: !hand.is_empty(), proven, lag, turns, age, held, ..piece },
        );
        equip_from_entry(board, &piece, entry)?;
        board.tags.extend(entry.tag.as_deref().map(|tag| (piece.serial, Arc::from(tag))));
        let secrets = &mut self.secrets[piece.side.index()];
        secrets.hands.extend(hand.into_iter().map(|spell| (piece.serial, spell)));
        secrets.illusions.extend(illusion.then_some(piece.serial));
        Ok(())
    }
}

fn read_map(rows: &[MapRow], ruleset: &Ruleset) -> Result<Grid<Tile>, Flaw> {
    let expected = rows.first().map_or(0, |row| row.0.len());
    if let Some(row) = rows.iter().position(|row| row.0.len() != expected) {
        return Err(Flaw::RaggedMap { row, found: rows[row].0.len(), expected });
    }
    let mut tiles = Grid::new(expected as i16, rows.len() as i16, Tile::default());
    for (x, y, cell) in map_cells(rows) {
        let at = Square::new(x, y);
        match cell {
            MapCell::Floor => {}
            MapCell::Wall => tiles[at].ground = Ground::Wall,
            MapCell::Grass => tiles[at].ground = Ground::Grass,
            MapCell::Door => tiles[at].ground = Ground::Door,
            MapCell::Chasm => tiles[at].ground = Ground::Chasm,
            MapCell::Trap => tiles[at].ground = Ground::Trap,
            MapCell::Web => tiles[at].ground = Ground::Web,
            MapCell::Crystal => tiles[at].feature = Some(Feature::Crystal),
            MapCell::Fire => tiles[at].ground = Ground::Fire { rounds: ruleset.tuning.terrain.fire_rounds },
            MapCell::Mirkwood => tiles[at].feature = Some(Feature::Mirkwood { asleep_until: None }),
            MapCell::Unknown(letter) => {
                let legend = |(_, kind): (_, &TerrainKind)| {
                    Some(format!(", {} {}", kind.letter?, kind.name.to_lowercase()))
                };
                let unknown = || Flaw::UnknownLetter {
                    letter,
                    at,
                    others: ruleset.terrain().filter_map(legend).take(20).collect(),
                };
                let terrain = ruleset.terrain_lettered(letter).ok_or_else(unknown)?;
                tiles[at].feature = Some(Feature::Patch(Patch { terrain, side: None }));
            }
        }
    }
    Ok(tiles)
}

fn named_side(board: &Board, number: u8) -> Result<SideId, Flaw> {
    board.side_numbered(number.into()).ok_or(Flaw::NoSuchSide(number))
}

/// Gives `piece` the statuses, items and moves of its entry.
fn equip_from_entry(board: &mut Board, piece: &Piece, entry: &PieceEntry) -> Result<(), Flaw> {
    let own = || board.kind(piece).items.iter().map(|&item| board.ruleset.gear(item)).collect();
    for gear in entry.items.clone().unwrap_or_else(own) {
        if !items::has_room_for(board, piece, gear.item) {
            return Err(Flaw::Overdressed(piece.at));
        }
        changes::put_on(board, piece.at, charged(board, gear), None);
    }
    for &mark in &entry.statuses {
        mark.source.map(|source| named_side(board, source.side)).transpose()?;
        changes::mark(board, piece.at, mark);
    }
    let body = health::read_body(board, piece, &entry.body);
    changes::recompute_after(board, piece.at, |board, _| {
        changes::change_piece(board, piece.at, |piece| piece.body = body)
    });
    give_moves(board, entry);
    Ok(())
}

fn give_moves(board: &mut Board, entry: &PieceEntry) {
    changes::change_piece(board, entry.at.into(), |piece| {
        let most = if piece.is_uncontrollable() { 0 } else { piece.stats.moves };
        piece.moves_left = most.min(entry.moves.unwrap_or(u8::MAX))
    });
}

/// Gives each rider its mount's pace, whichever of the two came first.
fn seat_riders(board: &mut Board, position: &Position) -> Result<(), Flaw> {
    for Piece { at, side, .. } in board.mounts.clone() {
        board.piece_at(at).filter(|rider| rider.wizard && rider.side == side).ok_or(Flaw::NoRider(at))?;
        changes::recompute_after(board, at, |_, _| {});
        position
            .pieces
            .iter()
            .filter(|entry| entry.at == at.entry() && !entry.ridden)
            .for_each(|entry| give_moves(board, entry));
    }
    Ok(())
}

fn charged(board: &Board, gear: Gear) -> Gear {
    Gear { charges: gear.charges.or(board.ruleset[gear.item].charges), ..gear }
}

/// The items on the floor, and the clocks of the terrain that fades.
fn add_loose_things(board: &mut Board, position: &Position) -> Result<(), Flaw> {
    for &FloorItem { gear, at } in &position.items {
        check::inside(board, at.into()).map_err(|_| Flaw::Outside { what: "item", at: at.into() })?;
        if board.tiles[at.into()].ground == Ground::Chasm {
            return Err(Flaw::Crowded { what: "item", at: at.into(), other: "a chasm" });
        }
        board.lying.push(FloorItem { gear: charged(board, gear), at });
    }
    for &fading in &position.fading {
        named_side(board, fading.side)?;
        if !board.tiles.get(fading.at.into()).is_some_and(|tile| tile.has(fading.terrain)) {
            return Err(Flaw::NothingToFade(fading.at.into()));
        }
        board.fading.push(fading);
    }
    Ok(())
}

/// When the smallest standard arena that is at least this big starts to close.
fn usual_closing(board: &Board) -> u32 {
    let arenas = ArenaSize::ALL.map(|size| board.ruleset.tuning.arena(size, board.sides.len()));
    let squares = board.tiles.squares().count();
    let fitting = arenas.iter().find(|arena| usize::from(arena.width) * usize::from(arena.height) >= squares);
    fitting.unwrap_or(&arenas[arenas.len() - 1]).closes_at.into()
}

/// Refuses a `what` if its square is solid, has a piece, or holds something that `clash` names.
fn check_room(
    board: &Board,
    what: &'static str,
    at: Square,
    clash: impl Fn(&Tile) -> Option<&'static str>,
) -> Result<(), Flaw> {
    let tile =
        board.tiles.get(at).filter(|tile| tile.ground != Ground::Void).ok_or(Flaw::Outside { what, at })?;
    let other = match tile.feature {
        _ if tile.ground == Ground::Wall => Some("a wall"),
        _ if tile.ground == Ground::Chasm => Some("a chasm"),
        _ if tile.is_occupied() => Some("another piece"),
        Some(Feature::Mirkwood { .. }) if what != "mirkwood" => Some("a mirkwood"),
        Some(Feature::Crystal) => Some("a crystal"),
        _ => clash(tile),
    };
    other.map_or(Ok(()), |other| Err(Flaw::Crowded { what, at, other }))
}

fn add_feature(board: &mut Board, entry: FeatureEntry) -> Result<(), Flaw> {
    let standing = |tile: &Tile| match tile.feature {
        Some(Feature::Tree { .. }) => Some("a tree"),
        Some(Feature::Orb { .. }) => Some("an orb"),
        Some(Feature::Patch(_)) => Some("other terrain"),
        _ => None,
    };
    let shade = |tile: &Tile| tile.shade.map(|_| "a shade");
    match entry {
        FeatureEntry::Tree { side, at } => {
            check_room(board, "tree", at.into(), standing)?;
            let tree = Feature::Tree { side: named_side(board, side)? };
            board.tiles.change(at.into(), |tile| tile.feature = Some(tree));
        }
        FeatureEntry::Orb { side, at, wear } => {
            let wear = OrbWear { strain: wear.strain.min(orbs::most_strain(board)), ..wear };
            let orb = Feature::Orb { side: named_side(board, side)?, wear };
            check_room(board, "orb", at.into(), |tile| standing(tile).or(shade(tile)))?;
            board.tiles.change(at.into(), |tile| tile.feature = Some(orb));
        }
        FeatureEntry::Mirkwood { side, at } => {
            let asleep_until = side.map(|side| named_side(board, side)).transpose()?;
            check_room(board, "mirkwood", at.into(), |tile| standing(tile).or(shade(tile)))?;
            let mirkwood = Some(Feature::Mirkwood { asleep_until });
            board.tiles.change(at.into(), |tile| (tile.ground, tile.feature) = (Ground::Floor, mirkwood));
        }
        FeatureEntry::Shade { at, creature, .. } if board.ruleset[creature].wizard => {
            return Err(Flaw::UnrealWizard(at.into()));
        }
        FeatureEntry::Shade { side, at, creature } => {
            let who = Who { creature, side: named_side(board, side)? };
            let orb = |tile: &Tile| matches!(tile.feature, Some(Feature::Orb { .. })).then_some("an orb");
            check_room(board, "shade", at.into(), |tile| shade(tile).or(orb(tile)))?;
            board.tiles.change(at.into(), |tile| tile.shade = Some(who));
        }
        FeatureEntry::Terrain { terrain, side, at } => {
            let patch = Patch { terrain, side: side.map(|side| named_side(board, side)).transpose()? };
            // The map's letter may have put it there already, with no owner.
            let other = |tile: &Tile| standing(tile).filter(|_| !tile.has(Terrain::Described(terrain)));
            check_room(board, "terrain", at.into(), other)?;
            board.tiles.change(at.into(), |tile| tile.feature = Some(Feature::Patch(patch)));
        }
        FeatureEntry::Fire { rounds, at } => {
            check_room(board, "fire", at.into(), |_| None)?;
            board.tiles.change(at.into(), |tile| tile.ground = Ground::Fire { rounds })
        }
    }
    Ok(())
}

fn check_sides(board: &Board) -> Result<(), Flaw> {
    // Wizards come first, since a horde that follows them falls without them.
    let mut sides: Vec<SideId> = board.sides().collect();
    sides.sort_by_cached_key(|&side| board.side(side).horde);
    for side in sides {
        let found = board.pieces_of(side).filter(|piece| piece.wizard).count();
        let plays = board.pieces_of(side).next().is_some() || (side == board.active && !board.is_over());
        let Side { horde, out, .. } = board.side(side);
        match out {
            true if plays => return Err(Flaw::SideIsOut(side.0)),
            false if horde && (found > 0 || ending::has_fallen(board, side)) => {
                return Err(Flaw::UnfitHorde(side.0));
            }
            false if !horde && found != 1 => return Err(Flaw::WizardCount { side: side.0, found }),
            _ => {}
        }
    }
    Ok(())
}
