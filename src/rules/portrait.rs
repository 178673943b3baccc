//! From a [`Game`] to a position as a file, with or without secrets.

use super::side::Side;
use super::{Board, Feature, Game, Grid, Ground, Piece, Square, View, Who};
use crate::content::{FeatureEntry, PieceEntry, Scenario, SideEntry};

impl Ground {
    pub(super) fn letter(self) -> char {
        match self {
            Ground::Floor => '.',
            Ground::Grass => ',',
            Ground::Fire { .. } => '^',
            Ground::Wall | Ground::Void => '#',
            Ground::Door => '+',
            Ground::Chasm => '_',
            Ground::Trap => '!',
            Ground::Web => '%',
        }
    }
}

pub(super) fn draw_map<T>(grid: &Grid<T>, letter: impl Fn(Square) -> char) -> Vec<String> {
    (0..grid.height()).map(|y| (0..grid.width()).map(|x| letter(Square::new(x, y))).collect()).collect()
}

impl Game {
    /// The whole position, from which [`Game::new`] makes the same game. Sides have no names or seats in it.
    pub fn position(&self) -> Scenario {
        self.board.position(|piece| Some(self.view(piece.side)))
    }
}

#[cfg(test)]
impl View<'_> {
    /// The position with this side's secrets and no others.
    pub fn position(self) -> Scenario {
        self.board.position(|piece| (piece.side == self.side).then_some(self))
    }
}

impl Board {
    /// `owner` gives the view from which a piece's secrets may be told, if any.
    pub(super) fn position<'a>(&self, owner: impl Fn(&Piece) -> Option<View<'a>>) -> Scenario {
        let entry = |piece: &Piece| PieceEntry {
            spells: owner(piece).map(|view| view.hand(piece).collect()),
            whole_hand: owner(piece).is_some(),
            illusion: owner(piece).map(|view| view.is_illusion(piece)),
            attack: Some(piece.stats.attack),
            defence: Some(piece.stats.defence),
            moves: Some(piece.moves_left),
            full_moves: Some(piece.stats.moves),
            traits: Some(piece.stats.traits),
            spent: self.spent(piece.side).filter(|_| piece.wizard).collect(),
            magical: Some(piece.magical),
            proven: piece.proven,
            lasting: self.is_adorned(piece).then_some(piece.lasting),
            statuses: self.marks(piece).collect(),
            items: Some(self.worn(piece).collect::<Vec<_>>())
                .filter(|worn| worn.len() + self.kind(piece).items.len() > 0),
            lag: piece.lag,
            turns: piece.turns,
            age: piece.age,
            body: self.write_body(piece),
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
        Scenario {
            map: draw_map(&self.tiles, |at| match self.tiles[at].feature {
                Some(Feature::Mirkwood { .. }) => 'M',
                Some(Feature::Crystal) => '*',
                _ => self.tiles[at].ground.letter(),
            }),
            combat: self.combat,
            wrap: self.space().wraps,
            sides: self.sides.iter().map(side).collect(),
            pieces: self.pieces().iter().map(entry).collect(),
            features: self.tiles.squares().flat_map(|at| self.feature_entries(at)).flatten().collect(),
            items: self.lying.clone(),
            fading: self.fading.clone(),
            closes_at: self.closes_at,
            fallen: Some(self.fallen).filter(|&rings| rings > 0),
            round: Some(self.round),
            active: Some(self.active.0),
            over: self.is_over(),
            winners: self.winners.unwrap_or_default().iter().map(|side| side.0).collect(),
            ..Scenario::default()
        }
    }

    /// What the map's letter does not say about a square.
    fn feature_entries(&self, square: Square) -> [Option<FeatureEntry>; 3] {
        let (tile, at) = (self.tiles[square], square.entry());
        let feature = tile.feature.and_then(|feature| match feature {
            Feature::Tree { side } => Some(FeatureEntry::Tree { side: side.0, at }),
            Feature::Orb { side, wear } => Some(FeatureEntry::Orb { side: side.0, at, wear }),
            Feature::Crystal => None,
            Feature::Mirkwood { asleep_until } => {
                asleep_until.map(|side| FeatureEntry::Mirkwood { side: Some(side.0), at })
            }
        });
        let shade =
            tile.shade.map(|Who { creature, side }| FeatureEntry::Shade { side: side.0, at, creature });
        let fire = match tile.ground {
            Ground::Fire { rounds } if rounds != self.ruleset.tuning.terrain.fire_rounds => {
                Some(FeatureEntry::Fire { rounds, at })
            }
            _ => None,
        };
        [feature, shade, fire]
    }
}
