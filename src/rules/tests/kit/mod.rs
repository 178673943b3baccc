//! Draws a position as a small map, and plays it with scripted luck.
//!
//! ```text
//! let mut game = drawn("0 A . b 1", "A: bowman; b: grunt defence=9 tree; 0: +fireball");
//! game.luck.blows = false;
//! game.play("A fires at b");
//! assert_eq!(game.refusal("A walks to b"), Refusal::Finished);
//! game.shows("0 A . b 1");
//! ```
//!
//! [`drawn`] explains maps and legends, and [`DrawnGame::command`] explains orders.

mod draw;
mod luck;
mod matches;
mod odd_creatures;
mod odd_spells;
mod rulesets;

pub use draw::{drawn, drawn_with, roomy};
pub use luck::ScriptedDice;
pub use matches::{Transition, matches, odd_matches, seated, sizes_and_sides, steps};
pub use rulesets::{modded, pinned, shipped, tuned};

use crate::chance::Odds;
use crate::content::Position;
use crate::content::SpellId;
use crate::rules::Flaw;
use crate::rules::state::piece::Serial;
use crate::rules::{
    Board, Cast, Command, Event, Feature, Game, Ground, Piece, Refusal, SideId, Square, View, check, forecast,
};
use serde_json::Value;

pub const fn side(number: u8) -> SideId {
    SideId(number)
}

/// A game whose pieces and squares go by the letters of its map.
#[derive(Clone)]
pub struct DrawnGame {
    pub game: Game,
    pub luck: ScriptedDice,
    /// Each letter, where it was drawn, and the piece that stood there.
    letters: Vec<(char, Square, Option<Serial>)>,
}

impl DrawnGame {
    pub fn board(&self) -> &Board {
        self.game.board()
    }

    pub fn view(&self, number: u8) -> View<'_> {
        self.game.view(side(number))
    }

    /// Where the letter's piece is now. With no such piece, where the letter was drawn.
    #[track_caller]
    pub fn at(&self, letter: char) -> Square {
        let mut found = self.letters.iter().filter(|(drawn, ..)| *drawn == letter);
        let (Some(&(_, square, serial)), None) = (found.next(), found.next()) else {
            panic!("the map must have exactly one {letter}");
        };
        serial.and_then(|serial| self.board().piece(serial)).map_or(square, |piece| piece.at)
    }

    #[track_caller]
    pub fn piece(&self, letter: char) -> &Piece {
        self.board().piece_at(self.at(letter)).expect("a piece is there")
    }

    #[track_caller]
    pub fn spell(&self, id: &str) -> SpellId {
        self.board().ruleset().spell_named(id).expect("there is such a spell")
    }

    /// The ids of the spells that the piece holds, in the order that it got them.
    pub fn hand(&self, letter: char) -> Vec<&str> {
        let piece = self.piece(letter);
        self.game
            .view(piece.side)
            .hand(piece)
            .map(|spell| self.board().ruleset()[spell].id.as_str())
            .collect()
    }

    pub fn is_illusion(&self, letter: char) -> bool {
        let piece = self.piece(letter);
        self.game.view(piece.side).is_illusion(piece)
    }

    /// Reads `A walks to x`, `A attacks b`, `A fires at b`, `A flies to x`, `0 rides A`, `0 dismounts to x`, `end turn`, `resign`, or
    /// `A casts SPELL [at x] [as illusion] [giving SPELL] [placing y]`.
    #[track_caller]
    pub fn command(&self, order: &str) -> Command {
        let at = |word: &str| self.at(word.parse().expect("a square is one letter"));
        match order.split_whitespace().collect::<Vec<_>>()[..] {
            ["end", "turn"] => Command::EndTurn,
            ["resign"] => Command::Resign,
            [from, "walks", "to", to] => Command::Move { from: at(from), to: at(to) },
            [from, "rides", to] => Command::Ride { from: at(from), to: at(to) },
            [from, "dismounts", "to", to] => Command::Dismount { from: at(from), to: at(to) },
            [from, "attacks", to] => Command::Attack { from: at(from), to: at(to), aim: None },
            [from, "fires", "at", to] => Command::Fire { from: at(from), to: at(to) },
            [from, "flies", "to" | "at", to] => Command::Fly { from: at(from), to: at(to), aim: None },
            [from, "casts", spell, ref rest @ ..] => {
                let mut cast = Cast::new(at(from), self.spell(spell), None);
                for pair in rest.chunks(2) {
                    match *pair {
                        ["at", to] => cast.to = Some(at(to)),
                        ["as", "illusion"] => cast.illusion = true,
                        ["giving", gift] => cast.gift = Some(self.spell(gift)),
                        ["placing", place] => cast.place = Some(at(place)),
                        _ => panic!("cannot read {pair:?} in {order:?}"),
                    }
                }
                Command::Cast(cast)
            }
            _ => panic!("cannot read {order:?}"),
        }
    }

    /// The same position with objectives and a script. Each letter in `tags` is tagged with itself, in lower case,
    /// and a square may be given by its letter.
    #[track_caller]
    pub fn told(self, tags: &str, story: Value) -> DrawnGame {
        self.try_told(tags, story).unwrap()
    }

    pub fn try_told(mut self, tags: &str, story: Value) -> Result<DrawnGame, Flaw> {
        let (ruleset, mut text) = (self.board().ruleset().clone(), story.to_string());
        for &(letter, at, _) in &self.letters {
            text = text.replace(&format!(r#""at":"{letter}""#), &format!(r#""at":[{},{}]"#, at.x, at.y));
        }
        let story = ruleset.read("the story", &serde_json::from_str(&text).unwrap()).unwrap();
        let mut position = Position { story, round: None, ..self.game.position() };
        for letter in tags.chars() {
            let piece = position.pieces.iter_mut().find(|piece| piece.at == self.at(letter).entry());
            piece.unwrap().tag = Some(letter.to_lowercase().collect());
        }
        self.game = Game::new(ruleset, &position)?;
        Ok(self)
    }

    pub fn after(mut self, orders: &str) -> DrawnGame {
        self.play(orders);
        self
    }

    /// Carries out orders, separated by `;`, which must all be accepted.
    #[track_caller]
    pub fn play(&mut self, orders: &str) -> Vec<Event> {
        let mut events = Vec::new();
        for order in orders.split(';') {
            match self.game.play(self.command(order), &mut self.luck) {
                Ok(more) => events.extend(more),
                Err(refusal) => panic!("{order:?} was refused: {refusal:?}\n{}", self.picture()),
            }
        }
        events
    }

    /// Ends turns until the next round begins or the match is over.
    pub fn end_round(&mut self) -> Vec<Event> {
        let (round, mut events) = (self.board().round(), Vec::new());
        while self.board().round() == round && !self.board().is_over() {
            events.extend(self.play("end turn"));
        }
        events
    }

    pub fn end_rounds(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.end_round()));
    }

    #[track_caller]
    pub fn allows(&self, order: &str) -> bool {
        check::command(self.game.active_view(), self.command(order)).is_ok()
    }

    #[track_caller]
    pub fn refusal(&self, order: &str) -> Refusal {
        check::command(self.game.active_view(), self.command(order)).expect_err("the order is refused")
    }

    /// The odds that the side is shown for an order.
    #[track_caller]
    pub fn odds(&self, order: &str) -> Odds {
        forecast::of(self.game.active_view(), self.command(order)).expect("the order is allowed").odds()
    }

    /// The numbers of the sides that have won, once the match is over.
    pub fn winners(&self) -> Option<Vec<usize>> {
        Some(self.board().winners()?.iter().map(SideId::index).collect())
    }

    /// Asserts that the arena looks like `map`. Besides a map's own signs, `*` is a piece that has entered
    /// play since, `+` a shade, `&` a tree, `@` an orb, `$` a crystal, `=` described terrain and `~` a fallen square. The topmost thing shows.
    #[track_caller]
    pub fn shows(&self, map: &str) {
        let rows: Vec<String> = draw::rows(map).iter().map(|row| spaced(row.iter().copied())).collect();
        let (found, expected) = (self.picture(), rows.join("\n"));
        assert!(found == expected, "the arena is\n{found}\nand not\n{expected}");
    }

    fn picture(&self) -> String {
        let tiles = self.board().tiles();
        let row = |y| spaced((0..tiles.width()).map(|x| self.sign(Square::new(x, y))));
        (0..tiles.height()).map(row).collect::<Vec<_>>().join("\n")
    }

    fn sign(&self, at: Square) -> char {
        if let Some(piece) = self.board().piece_at(at) {
            let drawn = self.letters.iter().find(|(.., serial)| *serial == Some(piece.serial));
            return drawn.map_or('*', |&(letter, ..)| letter);
        }
        let tile = self.board().tiles()[at];
        match tile.feature {
            _ if tile.shade.is_some() => '+',
            Some(Feature::Tree { .. }) => '&',
            Some(Feature::Orb { .. }) => '@',
            Some(Feature::Mirkwood { .. }) => 'M',
            Some(Feature::Crystal) => '$',
            Some(Feature::Patch(_)) => '=',
            None if tile.ground == Ground::Void => '~',
            None => {
                String::from(self.game.position().map[at.y as usize].clone()).as_bytes()[at.x as usize].into()
            }
        }
    }
}

fn spaced(signs: impl Iterator<Item = char>) -> String {
    signs.map(String::from).collect::<Vec<_>>().join(" ")
}

pub fn heard_by(number: u8, mut events: Vec<Event>) -> Vec<Event> {
    events.retain(|event| event.is_heard_by(side(number).into()));
    events
}
