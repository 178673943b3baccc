//! Where each spell is in a wizard's book. A spell keeps its row for the whole match, so that the hand learns it.

use crate::content::SpellId;
use crate::orders::{self, Selected};
use crate::rules::SideId;
use crate::ui::kit::Scroll;

/// Each wizard's book, as it was last closed.
#[derive(Default)]
pub struct Shelf([Contents; SideId::MOST]);

#[derive(Clone, Default)]
pub(super) struct Contents {
    /// With those that have been spent.
    pub spells: Vec<SpellId>,
    pub scroll: Scroll,
}

impl Shelf {
    /// A creature holds a spell or two and comes and goes, so its book is written afresh.
    pub(super) fn take_down(&self, Selected { view, piece, .. }: Selected) -> Contents {
        let mut contents =
            if piece.wizard { self.0[piece.side.index()].clone() } else { Contents::default() };
        write_in(&mut contents.spells, &orders::hand(view, piece));
        contents
    }

    pub(super) fn put_back(&mut self, Selected { piece, .. }: Selected, contents: &Contents) {
        if piece.wizard {
            self.0[piece.side.index()].clone_from(contents);
        }
    }
}

/// A new spell takes the row of one that is spent, or else goes at the end.
fn write_in<T: Copy + PartialEq>(rows: &mut Vec<T>, hand: &[T]) {
    for &spell in hand {
        if !rows.contains(&spell) {
            match rows.iter_mut().find(|row| !hand.contains(row)) {
                Some(spent) => *spent = spell,
                None => rows.push(spell),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::write_in;

    #[test]
    fn no_spell_in_hand_ever_changes_its_row() {
        let mut rows = Vec::new();
        for (hand, expected) in
            [("abc", "abc"), ("bc", "abc"), ("cab", "abc"), ("dc", "dbc"), ("efcd", "decf")]
        {
            write_in(&mut rows, hand.as_bytes());
            assert_eq!(rows, expected.as_bytes());
        }
    }
}
