//! What is remembered from one evening to the next.

use super::keys::Keys;
use crate::content::{Colour, Options, Player, SideEntry};
use crate::gauntlet::Terms;
use crate::rules::SideId;
use crate::table::Seat;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// A percentage.
    pub volume: u8,
    pub muted: bool,
    pub speed: Speed,
    pub reduced_motion: bool,
    pub full_screen: bool,
    /// A percentage of the size that suits the window.
    pub scale: u8,
    pub curtain: bool,
    pub keys: Keys,
    pub set_up: SetUp,
    /// What the last run of the Gauntlet was started with.
    pub gauntlet: Terms,
    /// The names of the lessons that have been finished.
    pub lessons: BTreeSet<String>,
    /// The mods that are switched on, each over the one before, as paths from the folder `mods/`.
    pub mods: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            volume: 60,
            muted: false,
            speed: Speed::Normal,
            reduced_motion: false,
            full_screen: false,
            scale: 100,
            curtain: false,
            keys: Keys::default(),
            set_up: SetUp::default(),
            gauntlet: Terms::default(),
            lessons: BTreeSet::new(),
            mods: Vec::new(),
        }
    }
}

impl Settings {
    /// From 0 to 1. Loudness is heard by ratio, so the low steps are finer.
    pub fn loudness(&self) -> f32 {
        if self.muted { 0. } else { (f32::from(self.volume.min(100)) / 100.).powi(2) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl Speed {
    pub const ALL: [Speed; 4] = [Speed::Slow, Speed::Normal, Speed::Fast, Speed::Instant];

    pub fn pace(self) -> f32 {
        match self {
            Speed::Slow => 0.6,
            Speed::Normal => 1.,
            Speed::Fast => 2.2,
            Speed::Instant => 1e6,
        }
    }
}

/// The choices of the set-up screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SetUp {
    pub seats: Vec<SideEntry>,
    pub options: Options,
}

impl Default for SetUp {
    fn default() -> SetUp {
        let mut set_up = SetUp { seats: Vec::new(), options: Options::default() };
        set_up.add_seat(None, Player::Human);
        set_up.add_seat(None, Player::Adept);
        set_up
    }
}

impl SetUp {
    /// Makes it two to four seats of different colours, and a clock that a save can hold, whatever was in the file
    /// or on the command line.
    pub fn mend(&mut self) {
        let clock = &mut self.options.clock;
        *clock = clock.map(|seconds| seconds.clamp(Options::SHORTEST_CLOCK, Options::LONGEST_CLOCK));
        for entry in std::mem::take(&mut self.seats).into_iter().take(SideId::MOST) {
            self.add_seat(entry.name, entry.seat);
            let is_free = self.seats.iter().all(|seat| seat.colour != entry.colour);
            if let Some(seat) = self.seats.last_mut() {
                (seat.colour, seat.team) = (entry.colour.filter(|_| is_free).or(seat.colour), entry.team);
                seat.kind = entry.kind;
            }
        }
        while self.seats.len() < 2 {
            self.add_seat(None, Player::Adept);
        }
    }

    /// Adds a seat with a colour of its own, and a name of its own unless it is given one.
    pub fn add_seat(&mut self, name: Option<String>, seat: Player) {
        let colour =
            Colour::ALL.into_iter().find(|&colour| self.seats.iter().all(|seat| seat.colour != Some(colour)));
        let is_free = |name: &&str| self.seats.iter().all(|seat| seat.name.as_deref() != Some(name));
        let name =
            name.or_else(|| (0..Colour::ALL.len()).map(Seat::usual_name).find(is_free).map(String::from));
        self.seats.push(SideEntry { name, seat, colour, ..SideEntry::default() });
    }
}
