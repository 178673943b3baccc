//! A digest of a game with its secrets and dice, by which a replay is checked. Saves hold it, so it cannot be left to
//! `std::hash`, which may change with the platform or the compiler.

use crate::chance::Dice;
use crate::content::{OrbWear, RulesVersion};
use crate::rules::{Body, Feature, Game, Ground, SideId, statuses};
use fnv::FnvHasher;
use std::hash::Hasher;

/// It is taken of the position as a save has it, so it misses nothing that a save keeps. A new field must be left
/// out of a position while it is unused, or no earlier save would replay.
pub fn hash(game: &Game, dice: &Dice) -> String {
    let ruleset = game.board().ruleset();
    if ruleset.version == RulesVersion::FIRST {
        return first_hash(game, dice);
    }
    let (mut json, mut hash) = (ruleset.write(&(game.position(), dice)), Digest::default());
    json.sort_all_objects();
    hash.text(&json.to_string());
    format!("{:016x}", hash.0.finish())
}

/// That of the first version of the rules, which must never change.
fn first_hash(game: &Game, dice: &Dice) -> String {
    let board = game.board();
    let number = |side: SideId| side.index() as u8;
    let mut hash = Digest::default();
    hash.text(&String::from(dice.clone()));
    hash.bytes(&board.round().to_le_bytes());
    hash.bytes(&board.closes_at().unwrap_or(0).to_le_bytes());
    hash.bytes(&[number(board.active()), board.is_over().into()]);
    for side in board.sides() {
        let won = board.winners().is_some_and(|winners| winners.contains(side));
        hash.bytes(&[board.side(side).alignment as u8, board.side(side).out.into(), won.into()]);
        if let reserve @ 1.. = board.side(side).reserve {
            hash.bytes(&[b'r', reserve]);
        }
        if let restores @ 1.. = board.side(side).restores {
            hash.bytes(&[restores]);
            board.spent(side).for_each(|spell| hash.text(&board.ruleset()[spell].id));
        }
    }
    for tile in board.tiles().squares().map(|at| board.tiles()[at]) {
        match tile.ground {
            Ground::Floor => hash.bytes(b"."),
            Ground::Grass => hash.bytes(b","),
            Ground::Fire { rounds } => hash.bytes(&[b'^', rounds]),
            Ground::Wall => hash.bytes(b"#"),
            Ground::Door => hash.bytes(b"+"),
            Ground::Chasm => hash.bytes(b"_"),
            Ground::Trap => hash.bytes(b"!"),
            Ground::Web => hash.bytes(b"%"),
            Ground::Void => hash.bytes(b" "),
        }
        match tile.feature {
            Some(Feature::Tree { side }) => hash.bytes(&[b'T', number(side)]),
            Some(Feature::Orb { side, wear }) => {
                hash.bytes(&[b'O', number(side)]);
                if wear != OrbWear::default() {
                    hash.bytes(&[b's', wear.strain, wear.struck.into()]);
                }
            }
            Some(Feature::Mirkwood { asleep_until }) => {
                hash.bytes(&[b'M', asleep_until.map_or(0xff, number)])
            }
            Some(Feature::Crystal) => hash.bytes(b"*"),
            Some(Feature::Patch(patch)) => hash.text(&board.ruleset().write_text(&patch)),
            None => {}
        }
        if let Some(shade) = tile.shade {
            hash.bytes(&[b'S', number(shade.side)]);
            hash.text(&board.ruleset()[shade.creature].id);
        }
    }
    for piece in board.pieces() {
        let (owner, stats) = (game.view(piece.side), piece.stats);
        hash.text(&board.kind(piece).id);
        hash.bytes(&[number(piece.side), piece.at.x as u8, piece.at.y as u8, piece.moves_left]);
        hash.bytes(&[stats.attack, stats.defence, stats.moves, stats.traits.as_u8_truncated()]);
        hash.bytes(&[piece.proven.into(), owner.is_illusion(piece).into()]);
        owner.hand(piece).for_each(|spell| hash.text(&board.ruleset()[spell].id));
        hash.bytes(&[piece.lag, piece.turns.unwrap_or(0)]);
        hash.bytes(&piece.age.to_le_bytes());
        if piece.body != Body::default() {
            let Body { health, ammunition, dexterity: [upper, lower], guard, dying, recovery, winded } =
                piece.body;
            hash.text(
                &board
                    .ruleset()
                    .write(&(health, ammunition, upper, lower, guard, dying, recovery, winded))
                    .to_string(),
            );
        }
        if statuses::has_statuses_or_items(board, piece) {
            let (marks, worn): (Vec<_>, Vec<_>) = (board.marks(piece).collect(), board.worn(piece).collect());
            hash.text(&board.ruleset().write(&(piece.lasting, marks, worn)).to_string());
        }
    }
    hash.text(&board.ruleset().write(&(board.lying(), board.fading())).to_string());
    format!("{:016x}", hash.0.finish())
}

/// 64-bit FNV-1a, of bytes alone.
#[derive(Default)]
struct Digest(FnvHasher);

impl Digest {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
        self.bytes(&[0]);
    }
}
