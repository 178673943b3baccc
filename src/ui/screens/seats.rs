//! Where a person resigns, hands their seat to the computer, or takes it back.

use super::Question;
use crate::content::Player;
use crate::rules::{Command, SideId};
use crate::session::{MatchState, Request, Seat};
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{RectExt, vec2};
use crate::ui::theme::{self, HEADING, NOTE};
use std::cell::RefCell;
use std::rc::Rc;

const ROW: f32 = 54.;

/// Who may take a seat in the window. The random level is for tests and bots.
pub const PLAYERS: [Player; 4] = [Player::Human, Player::Apprentice, Player::Adept, Player::Archmage];

/// What has been chosen here, for the screen beneath to submit when it goes on.
pub type SeatRequests = Rc<RefCell<Vec<(SideId, Request)>>>;

#[derive(Clone)]
pub struct SeatsDialog {
    /// Those of the people who are still in the match.
    seats: Vec<(SideId, Seat)>,
    active: SideId,
    requests: SeatRequests,
}

impl SeatsDialog {
    /// There is none if no person is left to choose.
    pub fn new(state: &MatchState, requests: SeatRequests) -> Option<SeatsDialog> {
        let board = state.board();
        let playing = state.humans().filter(|&side| !board.side(side).out && !board.is_over());
        let seats: Vec<_> = playing.map(|side| (side, state.seat(side).clone())).collect();
        (!seats.is_empty()).then(|| SeatsDialog { seats, active: board.active(), requests })
    }

    fn ask_to_resign(&self, name: &str) -> Go {
        let (requests, words) =
            (self.requests.clone(), format!("{name} leaves the match, and loses it. This cannot be undone."));
        let side = self.active;
        Go::open(Question::new("Resign?", words, "Resign", move |_| {
            requests.borrow_mut().push((side, Request::Play(Command::Resign)));
            Go::Resume
        }))
    }
}

impl Screen for SeatsDialog {
    fn show(&mut self, ui: &mut Ui, _: &mut Shared) -> Go {
        let mut area = kit::dialog(ui, vec2(760., 196. + ROW * self.seats.len() as f32), "Who plays?");
        let note = "The computer can play your seat until you take it back. You can resign on your own turn.";
        ui.paragraph(area.cut_top(40.), note, NOTE.size(14.).centre());
        let players = PLAYERS.map(|player| (player, text::label(player)));
        for (side, seat) in &mut self.seats {
            let mut row = area.cut_top(ROW).cut_top(42.);
            kit::pip(ui, row.cut_left(26.).center(), 18., seat.colour);
            ui.text(
                row.cut_left(190.).inset(4., 0.),
                &seat.name,
                HEADING.size(18.).colour(theme::side(seat.colour)),
            );
            if kit::choice(ui, row, &mut seat.player, &players) {
                self.requests.borrow_mut().push((*side, Request::HandOver(seat.player)));
            }
        }
        let mut footer = area.cut_bottom(42.);
        let mover = self.seats.iter().find(|(side, _)| *side == self.active);
        let resigns = kit::button(
            ui,
            footer.cut_left(200.),
            Control::new("Resign…").id("resign").enabled(mover.is_some()),
        );
        match mover.filter(|_| resigns) {
            Some((_, seat)) => self.ask_to_resign(&seat.name),
            None if kit::way_out(ui, footer.cut_right(200.), Control::gold("Play on").id("play_on")) => {
                Go::Resume
            }
            None => Go::Stay,
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
