//! Who plays each side.

use crate::content::{Colour, Player, Rival, SideEntry};
use crate::rules::combat::orbs;
use crate::rules::{Board, SideId};
use crate::text::Narrator;

const NAMES: [&str; SideId::MOST] = ["Aldric", "Morwen", "Tamsin", "Vesper"];

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub name: String,
    pub colour: Colour,
    pub face: Option<u8>,
    pub player: Player,
    /// The character that the computer plays it as.
    pub rival: Option<Box<Rival>>,
}

impl Seat {
    /// In letters: the most that a scenario or a save may hold.
    pub const LONGEST_NAME: usize = 100;

    /// The name of the seat with this number, until it is given one.
    pub fn usual_name(number: usize) -> &'static str {
        NAMES[number % NAMES.len()]
    }
}

/// The sides' seats, with a name and a colour of its own for each that has none.
pub fn seats(sides: &[SideEntry]) -> Vec<Seat> {
    let mut unused =
        Colour::ALL.into_iter().filter(|&colour| sides.iter().all(|side| side.colour != Some(colour)));
    let seat = |(number, side): (usize, &SideEntry)| Seat {
        name: side
            .name
            .clone()
            .filter(|name| !name.trim().is_empty())
            .unwrap_or_else(|| if side.horde { "The Horde" } else { Seat::usual_name(number) }.into()),
        colour: side.colour.or_else(|| unused.next()).unwrap_or(Colour::Azure),
        face: side.face,
        player: side.seat,
        rival: side.rival.clone(),
    };
    sides.iter().enumerate().map(seat).collect()
}

pub fn narrator<'a>(board: &'a Board, seats: &'a [Seat]) -> Narrator<'a> {
    Narrator {
        ruleset: board.ruleset(),
        story: board.story(),
        names: seats.iter().map(|seat| seat.name.as_str()).collect(),
        wizards: orbs::wizards(board),
    }
}
