//! How a match was decided, and when it came to blows.

use crate::rules::{Board, Cause, Command, Event, Victim};
use serde::Serialize;

/// What the last wizard to lose died of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// An enemy's, by hand or by missile.
    Blow,
    /// An enemy's, as it was cast.
    Spell,
    /// Such as poison.
    Status,
    Fire,
    Mirkwood,
    Fall,
    /// A trap, a crystal, bleeding, or its own spell.
    Other,
    #[default]
    Unfinished,
}

impl Ending {
    pub const ALL: [Ending; 8] = {
        use Ending::{Blow, Fall, Fire, Mirkwood, Other, Spell, Status, Unfinished};
        [Blow, Spell, Status, Fire, Mirkwood, Fall, Other, Unfinished]
    };

    /// `events` are those of `command`, the last of a match.
    pub fn of(board: &Board, command: Command, events: &[Event]) -> Ending {
        let deaths = events.iter().filter_map(|event| match *event {
            Event::Died { who, cause, .. } if cause != Cause::Vanished => Some((who, cause)),
            _ => None,
        });
        // A horde has no wizard, so its last piece stands for one.
        match deaths.max_by_key(|(who, _)| board.ruleset()[who.creature].wizard) {
            Some((who, Cause::Slain { by })) if !board.friendly(by.side, who.side) => {
                if matches!(command, Command::Cast(_)) { Ending::Spell } else { Ending::Blow }
            }
            Some((_, Cause::Succumbed { .. })) => Ending::Status,
            Some((_, Cause::Fire)) => Ending::Fire,
            Some((_, Cause::Mirkwood)) => Ending::Mirkwood,
            Some((_, Cause::Fell)) => Ending::Fall,
            _ => Ending::Other,
        }
    }
}

/// Whether a piece strikes at an enemy piece, by hand, by missile or with a spell. It need not hit.
pub fn is_blow(board: &Board, event: &Event) -> bool {
    let Event::Struck { strike, .. } = event else { return false };
    matches!((strike.blow.by, strike.victim), (Some(by), Victim::Piece(who)) if !board.friendly(by.side, who.side))
}
