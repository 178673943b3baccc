//! What a session tells its listeners, and who may hear what.

use super::ends_turn;
use super::lesson::LessonProgress;
use crate::content::Player;
use crate::rules::{Command, Event, PlayerState, Refusal, SideId, Sides, Square};

#[derive(Clone, Debug)]
pub enum Update {
    /// Only a listener of that side is told the command for a spell, since a Call's says whether it is a bluff.
    Played {
        side: SideId,
        command: Option<Command>,
        events: Vec<Event>,
    },
    /// The command of the piece on `actor` has been taken back, and this is how things stand.
    Undone {
        actor: Option<Square>,
        state: Box<PlayerState>,
    },
    HandedOver {
        side: SideId,
        player: Player,
    },
    Renamed {
        side: SideId,
        name: String,
    },
    /// The end of its turn follows.
    TimedOut(SideId),
    /// What the grandmaster would do, and what it would do `then` if that is a walk.
    Hint {
        side: SideId,
        first: Command,
        then: Option<Command>,
    },
    /// A computer gave a command that the rules refuse. The end of its turn follows.
    ComputerRefused {
        side: SideId,
        refusal: Refusal,
    },
    Status(Status),
}

/// What is told only as it stands now, and not change by change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    pub can_undo: bool,
    /// The seconds that are left of this turn, if the match has a clock.
    pub time_left: Option<f32>,
    pub lesson: Option<LessonProgress>,
    /// The sides whose pieces the listener may move for them, without knowing their secrets.
    pub guided: Sides,
}

/// Those of `events` that a listener with the secrets of `sides` may hear.
pub(super) fn heard_by(sides: Sides, events: &[Event]) -> impl Iterator<Item = Event> {
    events.iter().copied().filter(move |event| event.is_heard_by(sides))
}

impl Update {
    pub fn ends_turn(&self) -> bool {
        matches!(self, Update::Played { events, .. } if events.iter().any(ends_turn))
    }

    /// As much of it as a listener with the secrets of `sides` may hear.
    pub fn redacted(&self, sides: Sides) -> Option<Update> {
        Some(match *self {
            Update::Played { side, command, ref events } => Update::Played {
                side,
                command: command
                    .filter(|command| sides.contains(side) || !matches!(command, Command::Cast(_))),
                events: heard_by(sides, events).collect(),
            },
            Update::Undone { actor, ref state } => {
                Update::Undone { actor, state: state.narrowed_to(sides).into() }
            }
            Update::Hint { side, .. } | Update::ComputerRefused { side, .. } => {
                return sides.contains(side).then(|| self.clone());
            }
            Update::HandedOver { .. } | Update::Renamed { .. } | Update::TimedOut(_) | Update::Status(_) => {
                self.clone()
            }
        })
    }
}

/// One listener: whose secrets it may know, and how much it has heard.
pub struct Viewer {
    sides: Sides,
    heard: usize,
    status: Status,
}

impl Viewer {
    pub(super) fn new(sides: Sides, heard: usize, status: Status) -> Viewer {
        Viewer { sides, heard, status }
    }

    pub(super) fn sides(&self) -> Sides {
        self.sides
    }

    pub(super) fn catch_up(&mut self, journal: &[Update], forgotten: usize, status: Status) -> Vec<Update> {
        let news = &journal[std::mem::replace(&mut self.heard, forgotten + journal.len()) - forgotten..];
        let has_changed = std::mem::replace(&mut self.status, status) != status;
        let heard = news.iter().filter_map(|update| update.redacted(self.sides));
        heard.chain(has_changed.then_some(Update::Status(status))).collect()
    }
}
