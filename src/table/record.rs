//! The commands of a match, with a hash of the game after each turn so that a replay can be checked.

use crate::chance::Dice;
use crate::content::{Ruleset, Wear};
use crate::rules::{Body, Command, Event, Feature, Game, Ground, SideId};
use fnv::FnvHasher;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::hash::Hasher;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Record {
    /// The turns that came with a save, as its JSON. Only a replay reads them, so they cannot slow or stop a load.
    pub saved: Arc<[Box<RawValue>]>,
    /// The turns since. They are shared, so that copying a long match stays cheap.
    pub turns: Vec<Arc<Turn>>,
    /// The commands of the turn that is still being played.
    pub this_turn: Vec<Command>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    pub commands: Vec<Command>,
    /// The [`hash`] after the last of them.
    pub hash: String,
}

impl Record {
    /// Notes a command that led to `events` and left `game` and `dice`.
    pub fn push(&mut self, command: Command, events: &[Event], game: &Game, dice: &Dice) {
        self.this_turn.push(command);
        if events.iter().any(ends_turn) {
            let commands = std::mem::take(&mut self.this_turn);
            self.turns.push(Arc::new(Turn { commands, hash: hash(game, dice) }));
        }
    }

    /// Every finished turn, or why it cannot be read.
    pub fn read_turns(&self, ruleset: &Ruleset) -> impl Iterator<Item = Result<Turn, String>> {
        let reader = ruleset.reader("the turn");
        let read = move |json: &RawValue| {
            let value = serde_json::from_str(json.get()).map_err(|error| error.to_string())?;
            reader(&value).map_err(|problems| problems.0[0].to_string())
        };
        self.saved
            .iter()
            .map(move |json| read(json))
            .chain(self.turns.iter().map(|turn| Ok(Turn::clone(turn))))
    }

    pub fn pop(&mut self) -> Option<Command> {
        self.this_turn.pop()
    }
}

pub fn ends_turn(event: &Event) -> bool {
    matches!(event, Event::Turn { .. } | Event::Over { .. })
}

/// A digest of the game with its secrets and dice. Saves hold it, so its bytes are spelt out here rather than
/// left to `std::hash`, which may change with the platform or the compiler. Whatever is added to the game must add
/// no bytes while it is unused, or no earlier save would replay.
pub fn hash(game: &Game, dice: &Dice) -> String {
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
            board.spent(side).for_each(|spell| hash.text(&board.ruleset[spell].id));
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
                if wear != Wear::default() {
                    hash.bytes(&[b's', wear.strain, wear.struck.into()]);
                }
            }
            Some(Feature::Mirkwood { asleep_until }) => {
                hash.bytes(&[b'M', asleep_until.map_or(0xff, number)])
            }
            Some(Feature::Crystal) => hash.bytes(b"*"),
            None => {}
        }
        if let Some(shade) = tile.shade {
            hash.bytes(&[b'S', number(shade.side)]);
            hash.text(&board.ruleset[shade.creature].id);
        }
    }
    for piece in board.pieces() {
        let (owner, stats) = (game.view(piece.side), piece.stats);
        hash.text(&board.kind(piece).id);
        hash.bytes(&[number(piece.side), piece.at.x as u8, piece.at.y as u8, piece.moves_left]);
        hash.bytes(&[stats.attack, stats.defence, stats.moves, stats.traits.as_u8_truncated()]);
        hash.bytes(&[piece.proven.into(), owner.is_illusion(piece).into()]);
        owner.hand(piece).for_each(|spell| hash.text(&board.ruleset[spell].id));
        hash.bytes(&[piece.lag, piece.turns.unwrap_or(0)]);
        hash.bytes(&piece.age.to_le_bytes());
        if piece.body != Body::default() {
            let Body { health, ammunition, dexterity: [upper, lower], guard, dying, recovery, winded } =
                piece.body;
            hash.text(
                &board
                    .ruleset
                    .write(&(health, ammunition, upper, lower, guard, dying, recovery, winded))
                    .to_string(),
            );
        }
        if board.is_adorned(piece) {
            let (marks, worn): (Vec<_>, Vec<_>) = (board.marks(piece).collect(), board.worn(piece).collect());
            hash.text(&board.ruleset.write(&(piece.lasting, marks, worn)).to_string());
        }
    }
    hash.text(&board.ruleset.write(&(board.lying(), board.fading())).to_string());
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
