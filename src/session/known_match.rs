//! A match as one screen knows it, kept in step by updates alone.

use super::seat::narrator;
use super::{MatchState, Seat, Status, Update, seats};
use crate::content::{Creature, CreatureId, LessonStep, Player, Scenario};
use crate::rules::{Board, PlayerState, SideId, Sides, View};
use crate::text::Narrator;

/// Where a match is run, and who can see this screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    ThisMachine,
    Server,
    /// On a server, with this as the screen that the whole room watches.
    Party,
}

pub struct KnownMatch {
    pub venue: Venue,
    pub name: String,
    /// The seconds that a person has for each turn.
    pub turn_seconds: Option<u16>,
    pub lesson: Vec<LessonStep>,
    state: PlayerState,
    seats: Vec<Seat>,
    leaders: Vec<CreatureId>,
    status: Status,
}

impl KnownMatch {
    pub(super) fn new(state: &MatchState, sides: Sides, status: Status) -> KnownMatch {
        KnownMatch {
            venue: Venue::ThisMachine,
            name: state.start().name.clone(),
            turn_seconds: state.start().settings.clock,
            lesson: state.start().lesson.clone(),
            state: PlayerState::new(state.game(), sides),
            seats: state.seats().to_vec(),
            leaders: state.board().sides().map(|side| state.leader(side)).collect(),
            status,
        }
    }

    /// As a server has told it. `view` is the file that `state` was read from.
    pub fn told(
        venue: Venue,
        view: &Scenario,
        state: PlayerState,
        leaders: Vec<CreatureId>,
        status: Status,
    ) -> KnownMatch {
        let (name, turn_seconds, seats) =
            (view.name.clone(), view.settings.clock, seats(&view.position.sides));
        KnownMatch { venue, name, turn_seconds, lesson: Vec::new(), state, seats, leaders, status }
    }

    pub fn apply(&mut self, update: &Update) {
        match update {
            Update::Played { events, .. } => events.iter().for_each(|event| self.state.apply(event)),
            Update::Undone { state, .. } => self.state = PlayerState::clone(state),
            Update::HandedOver { side, player } => self.seats[side.index()].player = *player,
            Update::Renamed { side, name } => self.seats[side.index()].name = name.clone(),
            Update::Status(status) => self.status = *status,
            Update::TimedOut(_) | Update::Hint { .. } | Update::ComputerRefused { .. } => {}
        }
    }

    pub fn board(&self) -> &Board {
        self.state.board()
    }

    /// The side whose turn it is, and the round.
    pub fn turn(&self) -> (SideId, u32) {
        (self.board().active(), self.board().round())
    }

    /// It has secrets in it only if `side` is among the [`KnownMatch::own_sides`].
    pub fn view(&self, side: SideId) -> View<'_> {
        self.state.view(side)
    }

    pub fn active_view(&self) -> View<'_> {
        self.view(self.board().active())
    }

    /// The sides that are played from this screen. One that is handed to the computer still is.
    pub fn own_sides(&self) -> Sides {
        self.state.sides()
    }

    /// Whether rivals take turns at this screen.
    pub fn is_hot_seat(&self) -> bool {
        self.own_sides().iter().count() > 1
    }

    /// Whether rivals can see this screen, so that nothing on it may give a secret away unasked.
    pub fn is_watched(&self) -> bool {
        self.is_hot_seat() || self.venue == Venue::Party
    }

    /// Whether somebody at this screen gives the orders of `side`.
    pub fn is_played_here(&self, side: SideId) -> bool {
        (self.own_sides().contains(side) || self.status.guided.contains(side))
            && self.seat(side).player == Player::Human
    }

    pub fn played_here(&self) -> Sides {
        self.board().sides().filter(|&side| self.is_played_here(side)).collect()
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn seat(&self, side: SideId) -> &Seat {
        &self.seats[side.index()]
    }

    pub fn leader(&self, side: SideId) -> &Creature {
        &self.board().ruleset()[self.leaders[side.index()]]
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn narrator(&self) -> Narrator<'_> {
        narrator(self.board(), &self.seats)
    }
}
