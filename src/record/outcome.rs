//! What one finished match adds to the record.

use super::Tally;
use crate::chance::{Chance, Stream};
use crate::content::Player;
use crate::rules::{Cause, Event, SideId};
use crate::session::{MatchState, history};
use crate::text;

/// Whom a side was played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent<'a> {
    Level(Player),
    /// By its id.
    Rival(&'a str),
    /// They all play alike, whatever their seats.
    Horde,
}

impl Opponent<'_> {
    /// What the record's file calls it.
    pub fn key(self) -> String {
        match self {
            Opponent::Level(level) => format!("level:{}", text::spelling(level)),
            Opponent::Rival(id) => format!("rival:{id}"),
            Opponent::Horde => "horde".to_owned(),
        }
    }
}

pub struct Outcome {
    /// What tells it from every other match, from whichever save it is finished. One with a chosen seed has none,
    /// since it can be begun afresh just as it was.
    pub(super) mark: Option<String>,
    /// One match, with the calls against every opponent.
    pub(super) whole: Tally,
    /// Each different one, with its key and its name.
    pub(super) opponents: Vec<(String, String, Tally)>,
    pub(super) bluffs: u32,
    pub(super) exposed: u32,
}

impl Outcome {
    /// There is none for a lesson, for a match of several people or of none, or for one that a computer finished for
    /// its person. It is lost once the person's side is out, unless an ally has won it.
    pub fn of(state: &MatchState) -> Option<Outcome> {
        let (board, [own]) = (state.board(), &Vec::from_iter(state.humans())[..]) else { return None };
        let (own, winners) = (*own, board.winners());
        let is_decided = winners.is_some() || board.side(own).out;
        if !is_decided || !state.start().lesson.is_empty() || state.seat(own).player != Player::Human {
            return None;
        }
        let is_won = winners.is_some_and(|winners| winners.contains(own));
        let is_drawn = winners.is_some_and(|winners| winners.iter().next().is_none());
        let result = Tally {
            wins: is_won.into(),
            draws: is_drawn.into(),
            losses: (!is_won && !is_drawn).into(),
            ..Tally::default()
        };

        let (bluffs, proven) = (&state.chronicle().bluffs, proven_by(state, own));
        let (mut whole, mut opponents) = (result, Vec::<(String, String, Tally)>::new());
        for side in board.sides().filter(|&side| !board.friendly(side, own)) {
            let is_caught = |end| matches!(end, Some(Cause::Unmasked { by }) if by.side == own);
            let calls = Tally {
                right_calls: bluffs.iter().filter(|bluff| bluff.side == side && is_caught(bluff.end)).count()
                    as u32,
                wrong_calls: proven.iter().filter(|&&owner| owner == side).count() as u32,
                ..Tally::default()
            };
            whole.add(calls);
            let (key, name) = key_and_name(state, side);
            let place = opponents.iter().position(|(known, ..)| *known == key).unwrap_or_else(|| {
                opponents.push((key, name, result));
                opponents.len() - 1
            });
            opponents[place].2.add(calls);
        }
        let made = bluffs.iter().filter(|bluff| bluff.side == own);
        let exposed =
            made.clone().filter(|bluff| matches!(bluff.end, Some(Cause::Unmasked { .. }))).count() as u32;
        Some(Outcome { mark: mark(state), whole, opponents, bluffs: made.count() as u32, exposed })
    }
}

fn key_and_name(state: &MatchState, side: SideId) -> (String, String) {
    let seat = state.seat(side);
    match &seat.rival {
        Some(rival) => (Opponent::Rival(&rival.id).key(), rival.name.clone()),
        None if state.board().side(side).horde => (Opponent::Horde.key(), "Hordes".to_owned()),
        None => (Opponent::Level(seat.player).key(), text::label(seat.player)),
    }
}

/// The owner of each creature that a spell of `side`'s has tested and found to be real.
fn proven_by(state: &MatchState, side: SideId) -> Vec<SideId> {
    let is_its_spell = |event: &Event| matches!(event, Event::Cast { who, .. } if who.side == side);
    let casts = history(state).into_iter().filter(|events| events.iter().any(is_its_spell));
    casts
        .flatten()
        .filter_map(|event| if let Event::Proven { who, .. } = event { Some(who.side) } else { None })
        .collect()
}

fn mark(state: &MatchState) -> Option<String> {
    let seed = Some(state.start().whole_seed()).filter(|seed| seed.secret.is_some())?;
    Some(format!("{}.{}", seed.number, seed.dice(Stream::Deal).pick(1 << 30)))
}
