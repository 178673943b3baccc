//! From a [`Game`] to a position as a file, with or without secrets.

use crate::content::{FeatureEntry, MapCell, PieceEntry, Position, ScriptStep, SideEntry};
use crate::rules::actions::combat::health;
use crate::rules::actions::statuses;
use crate::rules::state::side::Side;
use crate::rules::{Board, Feature, Game, Ground, Patch, Piece, SideId, Square, Tile, View, Who};

fn map_cell(tile: Tile) -> MapCell {
    match (tile.feature, tile.ground) {
        (Some(Feature::Mirkwood { .. }), _) => MapCell::Mirkwood,
        (Some(Feature::Crystal), _) => MapCell::Crystal,
        (_, Ground::Floor) => MapCell::Floor,
        (_, Ground::Grass) => MapCell::Grass,
        (_, Ground::Fire { .. }) => MapCell::Fire,
        (_, Ground::Wall | Ground::Void) => MapCell::Wall,
        (_, Ground::Door) => MapCell::Door,
        (_, Ground::Chasm) => MapCell::Chasm,
        (_, Ground::Trap) => MapCell::Trap,
        (_, Ground::Web) => MapCell::Web,
    }
}

impl Game {
    /// The whole position, from which [`Game::new`] makes the same game. Sides have no names or seats in it.
    pub fn position(&self) -> Position {
        position(&self.board, |side| Some(self.view(side)))
    }
}

#[cfg(test)]
impl View<'_> {
    /// The position with this side's secrets and no others.
    pub fn position(self) -> Position {
        position(self.board, |side| (side == self.side).then_some(self))
    }
}

/// `owner` gives the view from which a side's secrets may be told, if any.
pub(in crate::rules) fn position<'a>(board: &Board, owner: impl Fn(SideId) -> Option<View<'a>>) -> Position {
    let entry = |piece: &Piece| PieceEntry {
        spells: owner(piece.side).map(|view| view.hand(piece).collect()),
        tag: board.tag(piece).map(String::from),
        whole_hand: owner(piece.side).is_some(),
        illusion: owner(piece.side).map(|view| view.is_illusion(piece)),
        attack: Some(piece.stats.attack),
        defence: Some(piece.stats.defence),
        moves: Some(piece.moves_left),
        full_moves: Some(piece.stats.moves),
        traits: Some(piece.stats.traits),
        spent: board.spent(piece.side).filter(|_| piece.wizard).collect(),
        magical: Some(piece.magical),
        proven: piece.proven,
        lasting: (statuses::has_statuses_or_items(board, piece) || board.mount_at(piece.at).is_some())
            .then_some(piece.lasting),
        statuses: board.marks(piece).collect(),
        items: Some(board.worn(piece).collect::<Vec<_>>())
            .filter(|worn| worn.len() + board.kind(piece).items.len() > 0),
        lag: piece.lag,
        turns: piece.turns,
        age: piece.age,
        ridden: board.mount_at(piece.at) == Some(piece),
        held: piece.held,
        body: health::write_body(board, piece),
        ..PieceEntry::new(piece.creature, piece.side.0, piece.at.entry())
    };
    let side = |&Side { team, alignment, horde, restores, reserve, out }: &Side| SideEntry {
        team,
        alignment,
        horde,
        restores,
        reserve,
        out,
        ..SideEntry::default()
    };
    let mut pieces: Vec<&Piece> = board.pieces.iter().chain(&board.mounts).collect();
    pieces.sort_by_cached_key(|piece| i64::from(piece.serial.0));
    let mut story = board.story().clone();
    for (place, step) in story.steps_mut() {
        if let ScriptStep::Place { side, illusion, .. } = step {
            *illusion =
                owner(SideId(*side)).is_some_and(|view| view.secrets.planned_illusions.contains(&place));
        }
    }
    Position {
        map: board.tiles.to_map(map_cell),
        place: board.place,
        combat: board.combat,
        wrap: board.space().wraps,
        engagement: board.engagement,
        spell_set: board.spell_set().map(String::from),
        sides: board.sides.iter().map(side).collect(),
        pieces: pieces.into_iter().map(entry).collect(),
        features: board.tiles.squares().flat_map(|at| feature_entries(board, at)).flatten().collect(),
        items: board.lying.clone(),
        fading: board.fading.clone(),
        story,
        closes_at: board.closes_at,
        fallen: Some(board.fallen).filter(|&rings| rings > 0),
        round: Some(board.round),
        active: Some(board.active.0),
        over: board.is_over(),
        winners: board.winners.unwrap_or_default().iter().map(|side| side.0).collect(),
        ..Position::default()
    }
}

/// What the map's letter does not say about a square.
fn feature_entries(board: &Board, square: Square) -> [Option<FeatureEntry>; 3] {
    let (tile, at) = (board.tiles[square], square.entry());
    let feature = tile.feature.and_then(|feature| match feature {
        Feature::Tree { side } => Some(FeatureEntry::Tree { side: side.0, at }),
        Feature::Orb { side, wear } => Some(FeatureEntry::Orb { side: side.0, at, wear }),
        Feature::Crystal => None,
        Feature::Patch(Patch { terrain, side }) => {
            Some(FeatureEntry::Terrain { terrain, side: side.map(|side| side.0), at })
        }
        Feature::Mirkwood { asleep_until } => {
            asleep_until.map(|side| FeatureEntry::Mirkwood { side: Some(side.0), at })
        }
    });
    let shade = tile.shade.map(|Who { creature, side }| FeatureEntry::Shade { side: side.0, at, creature });
    let fire = match tile.ground {
        Ground::Fire { rounds } if rounds != board.ruleset.tuning.terrain.fire_rounds => {
            Some(FeatureEntry::Fire { rounds, at })
        }
        _ => None,
    };
    [feature, shade, fire]
}
