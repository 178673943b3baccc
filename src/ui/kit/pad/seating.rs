//! Which pad plays for whom, when rivals share the screen.
//!
//! A pad with no seat takes the first free one on whose turn it presses a button. A free seat is played by any pad, so
//! one pad can be passed around, and a seat that is taken can always be taken over.

use super::caps;
use crate::host::PadButton;
use crate::ui::input::{PadEvent, PadNumber};
use crate::ui::kit::Ui;
use crate::ui::paint::{Rect, RectExt, Tone};
use crate::ui::theme::{self, LABEL};

#[derive(Default)]
pub struct Seating {
    plugged: Vec<PadNumber>,
    /// Each person's name, and their pad.
    seats: Vec<(String, Option<PadNumber>)>,
    /// The seat that is awaited in this run, and that was in the last.
    turn: Option<usize>,
    last_turn: Option<usize>,
    /// The pad that has been told that it is not its turn, and so may ask for the seat.
    refused: Option<PadNumber>,
    /// The pad that was last let in, which may let go of its button after its turn has ended.
    latest: Option<PadNumber>,
}

impl Seating {
    pub fn is_empty(&self) -> bool {
        self.plugged.is_empty()
    }

    pub fn await_seat(&mut self, names: Vec<String>, turn: usize) {
        if !self.seats.iter().map(|(name, _)| name).eq(&names) {
            self.seats = names.into_iter().map(|name| (name, None)).collect();
        }
        self.turn = Some(turn).filter(|&turn| turn < self.seats.len());
    }

    pub fn end_run(&mut self) {
        if self.turn != self.last_turn {
            self.refused = None;
        }
        self.last_turn = self.turn.take();
    }

    pub fn admits(&mut self, pad: PadNumber, event: PadEvent) -> bool {
        let is_rival = self.last_turn.and_then(|turn| self.seats[turn].1).is_some_and(|owner| owner != pad);
        match event {
            PadEvent::Plugged => self.plugged.push(pad),
            PadEvent::Unplugged => {
                self.plugged.retain(|&other| other != pad);
                self.unseat(pad);
            }
            PadEvent::Release(_) | PadEvent::Rest => return !is_rival || self.latest == Some(pad),
            PadEvent::Press(button) if is_rival => {
                if self.refused.replace(pad) == Some(pad) && button == PadButton::View {
                    self.seat(pad);
                }
                return false;
            }
            _ if is_rival => return false,
            _ => {
                let has_seat = self.seats.iter().any(|(_, owner)| *owner == Some(pad));
                if matches!(event, PadEvent::Press(_)) && !has_seat {
                    self.seat(pad);
                }
                (self.latest, self.refused) = (Some(pad), None);
            }
        }
        true
    }

    /// Gives `pad` the seat whose turn it is, in place of any other.
    fn seat(&mut self, pad: PadNumber) {
        if let Some(turn) = self.last_turn {
            self.unseat(pad);
            (self.seats[turn].1, self.refused) = (Some(pad), None);
        }
    }

    fn unseat(&mut self, pad: PadNumber) {
        self.seats.iter_mut().for_each(|(_, owner)| _ = owner.take_if(|owner| *owner == pad));
        self.refused.take_if(|refused| *refused == pad);
    }
}

/// Says whose pad is awaited at the top of `area`, if there are several pads.
pub fn draw_seat(ui: &mut Ui, mut area: Rect) {
    let Seating { plugged, seats, turn, refused, .. } = &ui.pad.seating;
    let Some((name, owner)) = turn.filter(|_| plugged.len() > 1).map(|turn| &seats[turn]) else { return };
    let words = owner.map_or(format!("{name}: any pad"), |owner| format!("{name}: {owner}"));
    let offer = refused.map(|pad| format!("gives this seat to {pad}"));
    let width = offer.as_ref().map_or(0., |offer| ui.width(offer, theme::BODY) + 84.);
    let width = width.max(ui.width(&words, LABEL) + 28.).min(area.w);
    let height = if offer.is_some() { 58. } else { 28. };
    let mut slip = area.cut_top(height + 12.).centred(width, height);
    let edge = if offer.is_some() { theme::WARNING } else { theme::EDGE };
    ui.plate(slip, 14., [theme::WELL.faded(0.92); 2], edge);
    ui.text(slip.cut_top(28.), &words, LABEL.centre());
    offer.iter().for_each(|offer| caps::legend(ui, slip.cut_top(24.), &[(PadButton::View, offer)]));
}
