//! What a player can ask to be shown: where the danger is, a hint, and which of their creatures are illusions.

use crate::rules::{Command, Grid, Square, Threat, View, danger};
use crate::session::KnownMatch;
use crate::ui::scene::{Advice, Hint};
use enumset::EnumSet;

#[derive(Default)]
pub struct Aids {
    pub shows_danger: bool,
    pub peeking: bool,
    pub hint: Option<Hint>,
    danger: Option<Grid<EnumSet<Threat>>>,
}

impl Aids {
    pub fn clear(&mut self) {
        (self.hint, self.danger) = (None, None);
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.hint, Some(Hint::Thinking))
    }

    /// Shows the advice if it is still wanted, and gives the square of the piece that it is for.
    pub fn take_hint(&mut self, known: &KnownMatch, first: Command, then: Option<Command>) -> Option<Square> {
        self.hint.take_if(|hint| matches!(hint, Hint::Thinking))?;
        self.hint = Some(Hint::Given(Advice::new(known.board(), first, then, known.is_watched())));
        first.actor()
    }

    pub fn work_out_danger(&mut self, known: &KnownMatch) {
        if self.shows_danger && self.danger.is_none() {
            let active = Some(known.board().active()).filter(|&side| known.is_played_here(side));
            self.danger =
                active.or(known.own_sides().iter().next()).map(|side| danger::threats(known.board(), side));
        }
    }

    pub fn danger(&self) -> Option<&Grid<EnumSet<Threat>>> {
        self.danger.as_ref().filter(|_| self.shows_danger)
    }

    /// The view whose illusions may be marked: always a lone person's, and otherwise only while peeking.
    pub fn secrets<'a>(&self, known: &'a KnownMatch, awaits_orders: bool) -> Option<View<'a>> {
        match known.is_watched() {
            true => Some(known.active_view())
                .filter(|view| self.peeking && awaits_orders && known.own_sides().contains(view.side)),
            false => known.own_sides().iter().next().map(|only| known.view(only)),
        }
    }
}
