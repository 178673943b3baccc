//! Where a person resigns, hands their seat to the computer, or takes it back.

use super::Question;
use crate::content::Player;
use crate::rules::{Command, SideId};
use crate::session::{MatchState, Request, Seat};
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::RectExt;
use crate::ui::theme::{self, HEADING, NOTE};
use std::cell::RefCell;
use std::rc::Rc;

/// Who may take a seat in the window. The random level is for tests and bots.
pub const PLAYERS: [Player; 5] =
    [Player::Human, Player::Apprentice, Player::Adept, Player::Archmage, Player::Grandmaster];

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
        let mover =
            self.seats.iter().find(|(side, _)| *side == self.active).map(|(_, seat)| seat.name.clone());
        let footer = [
            Control::new("Resign…").id("resign").enabled(mover.is_some()),
            Control::gold("Play on").id("play_on").key(Key::Escape),
        ];
        let note = "The computer can play your seat until you take it back. You can resign on your own turn.";
        let players = PLAYERS.map(|player| (player, text::label(player)));
        let ((), pressed) = Dialog::new("Who plays?", 760.).footer(&footer).show(ui, |ui, flow| {
            kit::words(ui, flow, note, NOTE.centre());
            flow.cut_top(kit::GAP);
            for (side, seat) in &mut self.seats {
                kit::columns(ui, flow, &[170., 400.], |ui, column, flow| {
                    if column == 0 {
                        let mut row = flow.cut_top(ui.target(36.));
                        kit::pip(ui, row.cut_left(26.).center(), 18., seat.colour);
                        ui.text(
                            row.inset(4., 0.),
                            &seat.name,
                            HEADING.size(18.).colour(theme::side(seat.colour)),
                        );
                    } else if kit::options(ui, flow, &mut seat.player, &players) {
                        self.requests.borrow_mut().push((*side, Request::HandOver(seat.player)));
                    }
                });
            }
        });
        match (pressed, mover) {
            (Some("resign"), Some(name)) => self.ask_to_resign(&name),
            (Some(_), _) => Go::Resume,
            (None, _) => Go::Stay,
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
