//! How likely each piece's blows are to kill each other piece, kept from one imagined position to the next.
//!
//! Those positions differ mostly in where pieces stand, and that changes a blow's odds only by the cover there.

use super::piece_values::{Peril, PieceValues, STRAY};
use crate::rules::combat::wounds;
use crate::rules::{Blow, Board, Delivery, Feature, Piece, Square};

/// The chances that one piece's blows kill another.
#[derive(Clone, Copy)]
pub struct Matchup {
    pub by_hand: f32,
    pub by_missile: f32,
    /// That of the better blow, with any cover worn down.
    pub in_time: f32,
}

/// What blows that nobody can foresee can do to a piece.
#[derive(Clone, Copy)]
pub struct Strays {
    pub arrow: Peril,
    pub spell: Peril,
}

/// All about a piece that its odds depend on.
#[derive(PartialEq)]
struct Fighter {
    piece: Piece,
    cover: Option<Feature>,
    mount: Option<Piece>,
}

struct Record {
    fighter: Fighter,
    strays: Option<Strays>,
    /// By the number of the victim's record.
    against: Vec<Option<Matchup>>,
}

pub struct Matchups {
    values: PieceValues,
    records: Vec<Record>,
    /// The number of each piece's record, on the board that is followed.
    current: Vec<usize>,
}

impl Matchups {
    pub fn new(values: PieceValues) -> Matchups {
        Matchups { values, records: Vec::new(), current: Vec::new() }
    }

    /// Makes ready for questions about `board`.
    pub fn follow(&mut self, board: &Board) {
        let anywhere = |piece: &Piece| piece.placed(Square::new(0, 0), 0);
        self.current.resize(board.pieces().len(), 0);
        for (piece, number) in board.pieces().iter().zip(&mut self.current) {
            let (cover, mount) = (board.tiles()[piece.at].feature, board.mount_at(piece.at).map(anywhere));
            let fighter = Fighter { piece: anywhere(piece), cover, mount };
            if self.records.get(*number).is_none_or(|record| record.fighter != fighter) {
                *number =
                    self.records.iter().position(|record| record.fighter == fighter).unwrap_or_else(|| {
                        self.records.push(Record { fighter, strays: None, against: Vec::new() });
                        self.records.len() - 1
                    });
            }
        }
    }

    pub fn of(&mut self, board: &Board, piece: &Piece, victim: &Piece) -> Matchup {
        self.between(board, index(board, piece), index(board, victim))
    }

    /// For the pieces with these indexes.
    #[inline]
    pub fn between(&mut self, board: &Board, striker: usize, struck: usize) -> Matchup {
        match self.records[self.current[striker]].against.get(self.current[struck]) {
            Some(&Some(matchup)) => matchup,
            _ => self.work_out(board, striker, struck),
        }
    }

    #[cold]
    fn work_out(&mut self, board: &Board, striker: usize, struck: usize) -> Matchup {
        let (piece, victim, known) = (&board.pieces()[striker], &board.pieces()[struck], self.records.len());
        let peril = |blow| self.values.peril(board, &blow, victim);
        let hand = peril(Blow::by_hand(piece, victim.at));
        let shot =
            wounds::missile(board, piece).map(|missile| peril(Blow::by_missile(piece, victim.at, missile)));
        let in_time = shot.map_or(0., Peril::in_time).max(hand.in_time());
        let against = &mut self.records[self.current[striker]].against;
        against.resize(known, None);
        *against[self.current[struck]].insert(Matchup {
            by_hand: hand.at_once(),
            by_missile: shot.map_or(0., Peril::at_once),
            in_time,
        })
    }

    pub fn strays(&mut self, board: &Board, victim: &Piece) -> Strays {
        let (number, stray) =
            (self.current[index(board, victim)], |delivery| self.values.stray(board, victim, delivery));
        *self.records[number].strays.get_or_insert_with(|| Strays {
            arrow: stray(Delivery::Missile(STRAY.kind)),
            spell: stray(Delivery::Spell),
        })
    }
}

fn index(board: &Board, piece: &Piece) -> usize {
    board.index_at(piece.at).expect("the piece is on the board that is followed")
}
