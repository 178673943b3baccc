//! What only one side knows, and how events change it.

use super::piece::Serial;
use crate::content::SpellId;
use crate::rules::{Board, Event, SecretChange, SideId};

#[derive(Clone, Debug, Default)]
pub(in crate::rules) struct Secrets {
    pub illusions: Vec<Serial>,
    /// The steps of the script that place illusions of this side's. The board's own story does not say.
    pub planned_illusions: Vec<[u8; 2]>,
    /// Every spell that the side's pieces hold, in the order they got them.
    pub hands: Vec<(Serial, SpellId)>,
}

/// The side whose secrets `event` changes, if it changes any.
pub(in crate::rules) fn changed_by(event: &Event) -> Option<SideId> {
    match event {
        Event::Appeared { who, .. }
        | Event::Died { who, .. }
        | Event::Converted { who, .. }
        | Event::Learned { who, .. }
        | Event::Secret { who, .. } => Some(who.side),
        _ => None,
    }
}

impl Secrets {
    pub fn hand(&self, piece: Serial) -> impl Iterator<Item = SpellId> + Clone {
        self.hands.iter().filter(move |(holder, _)| *holder == piece).map(|&(_, spell)| spell)
    }

    /// `board` is as it was before `event`.
    pub fn apply(&mut self, board: &Board, event: &Event) {
        let (who, at, change) = match *event {
            Event::Appeared { who, .. } => {
                let known = board.ruleset()[who.creature].spells.iter();
                return self.hands.extend(known.map(|&spell| (board.next_serial(), spell)));
            }
            Event::Died { who, at, .. } | Event::Converted { who, at, .. } => (who, at, None),
            Event::Learned { who, at, spell } => (who, at, Some(SecretChange::Kept(spell))),
            Event::Secret { who, at, change } => (who, at, Some(change)),
            _ => return,
        };
        let Some(piece) = board.named_at(at, who).map(|piece| piece.serial) else { return };
        match change {
            Some(SecretChange::Illusion) => self.illusions.push(piece),
            Some(SecretChange::Spent(spell)) => super::board::changes::take(&mut self.hands, (piece, spell)),
            Some(SecretChange::Kept(spell)) => self.hands.push((piece, spell)),
            None => {
                self.illusions.retain(|&illusion| illusion != piece);
                self.hands.retain(|&(holder, _)| holder != piece);
            }
        }
    }
}
