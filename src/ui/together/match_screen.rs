//! A match on a server: a battle, the room's sheet over it, and what is shown while there is no connection.

use super::calling::{sentence, show_notice};
use super::party::Party;
use super::room::{Invitation, Wish};
use crate::content::Drawings;
use crate::rules::Command;
use crate::session::{Autosaver, MatchState, Request};
use crate::sound::Sound;
use crate::text;
use crate::together::wire::Ask;
use crate::together::{Address, Arrival, News, Remote, Ticket, Tickets};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Battle, Header, Outcome};
use crate::ui::clock;
use crate::ui::kit::{Control, Ui};
use crate::ui::scene::Scene;
use crate::ui::screens::{Help, HostsRematch, Menu, Question, SummaryScreen, backdrop};
use crate::ui::theme;
use std::cell::Cell;
use std::rc::Rc;

pub struct MatchScreen {
    server: Address,
    ticket: Ticket,
    remote: Remote,
    /// The last that was joined. It stays on the screen while the connection is being made again.
    joined: Option<Joined>,
    shows_room: Rc<Cell<bool>>,
    resigns: Rc<Cell<bool>>,
    _party: Option<Party>,
}

struct Joined {
    battle: Battle,
    drawings: Drawings,
    invitation: Invitation,
    /// Whether it was seen to end, and so is yet to go into the list of saves.
    was_going: bool,
    has_asked_for_replay: bool,
    replay: Option<MatchState>,
    wants_summary: bool,
    rematch: Rc<HostsRematch>,
}

impl MatchScreen {
    pub fn open(server: Address, ticket: Ticket, party: Option<Party>, shared: &mut Shared) -> Go {
        let remote =
            Remote::new(server.socket(&format!("matches/{}/socket", ticket.id)), ticket.token.clone());
        let screen = MatchScreen { _party: party, ..MatchScreen::new(server, ticket, remote) };
        screen.keep_ticket(shared);
        Go::Play(Box::new(screen))
    }

    pub fn new(server: Address, ticket: Ticket, remote: Remote) -> MatchScreen {
        MatchScreen {
            server,
            ticket,
            remote,
            joined: None,
            shows_room: Rc::default(),
            resigns: Rc::default(),
            _party: None,
        }
    }

    fn keep_ticket(&self, shared: &mut Shared) {
        if let Err(problem) = Tickets::keep(&shared.store, &self.ticket) {
            shared.notify(format!(
                "If you leave this match, you will not be able to come back to it. {problem}"
            ));
        }
    }

    fn hear(&mut self, ui: &mut Ui, shared: &mut Shared, news: News) {
        match (news, &mut self.joined) {
            (News::Joined(arrival), _) => self.arrive(ui, shared, *arrival),
            (News::Refused(why), _) => shared.notify(sentence(&why)),
            (News::Update(update), Some(joined)) => joined.battle.receive(ui, shared, &update),
            (News::Answered, Some(joined)) => joined.battle.answered(),
            (News::Replay(state), Some(joined)) => {
                if joined.was_going {
                    Autosaver::new(&shared.saves).save(&state);
                }
                joined.replay = Some(*state);
            }
            (_, None) => {}
        }
    }

    fn arrive(&mut self, ui: &mut Ui, shared: &mut Shared, Arrival { known, history, drawings }: Arrival) {
        let Some(room) = &self.remote.room else { return };
        self.ticket.title = text::listed(known.seats().iter().map(|seat| &seat.name));
        self.ticket.code = room.code.clone().or(self.ticket.code.take());
        self.keep_ticket(shared);
        self.joined.iter().for_each(|earlier| earlier.rematch.has_begun.set(true));
        ui.set_drawings(&drawings);
        ui.ignore_presses(0.3);
        self.joined = Some(Joined {
            invitation: Invitation::new(&self.server, &self.ticket.id, room.code.clone()),
            was_going: !known.board().is_over(),
            battle: Battle::new(known, &history, Header::None),
            drawings,
            has_asked_for_replay: false,
            replay: None,
            wants_summary: false,
            rematch: Rc::new(HostsRematch { is_host: room.is_host, ..HostsRematch::default() }),
        });
    }

    /// It goes on under a menu too, since the others do not wait.
    fn keep_up(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if let (Some(joined), Some(_)) = (&mut self.joined, &self.remote.room) {
            let board = joined.battle.known().board();
            if self.resigns.take() {
                self.remote.request(board.active(), Request::Play(Command::Resign));
            }
            if joined.rematch.is_asked_for.take() {
                self.remote.ask(Ask::Rematch);
            }
            if board.is_over() && !std::mem::replace(&mut joined.has_asked_for_replay, true) {
                self.remote.ask(Ask::Replay);
            }
        }
        let was_filling = self.is_filling();
        self.remote.poll(clock()).into_iter().for_each(|news| self.hear(ui, shared, news));
        if was_filling && !self.is_filling() {
            ui.sound(Sound::Turn);
            ui.ignore_presses(0.5);
        }
        ui.keep_lively(self.remote.is_waiting());
    }

    fn is_filling(&self) -> bool {
        self.remote.room.as_ref().is_some_and(|room| room.is_filling())
    }

    fn show_trouble(&self, ui: &mut Ui) -> Go {
        let (title, words) = match &self.remote.trouble {
            Some(trouble) if trouble.is_final => ("You cannot play here", sentence(&trouble.error)),
            Some(trouble) => {
                ("No connection", sentence(&trouble.error) + " The game keeps trying, and nothing is lost.")
            }
            None => ("Connecting", format!("Waiting for {}.", self.server.short())),
        };
        let colour = if self.remote.trouble.is_some() { theme::WARNING } else { theme::TEXT };
        let leaves = show_notice(ui, title, (&words, colour), Control::new("Leave").id("leave"));
        if leaves { Go::Title } else { Go::Stay }
    }

    fn grant(&mut self, wish: Wish) -> Go {
        match wish {
            Wish::Leave => return Go::Title,
            Wish::PlayOn => self.shows_room.set(false),
            Wish::HandOver(side, to) => self.remote.request(side, Request::HandOver(to)),
            Wish::Resign => {
                let (resigns, shows_room) = (self.resigns.clone(), self.shows_room.clone());
                let words = "You leave the match, and lose it. This cannot be undone.".to_owned();
                return Go::open(Question::new("Resign?", words, "Resign", move |_| {
                    resigns.set(true);
                    shows_room.set(false);
                    Go::Back
                }));
            }
        }
        Go::Stay
    }

    fn menu(&self) -> Go {
        let shows_room = self.shows_room.clone();
        let open = move || {
            shows_room.set(true);
            Go::Back
        };
        let menu = Menu::offering(
            Control::new("Seats and invitation").id("room"),
            Some(open),
            "The match goes on meanwhile.",
        );
        Go::open(menu.titled("Menu"))
    }
}

impl Screen for MatchScreen {
    fn scene(&self) -> Option<&Scene> {
        self.joined.as_ref().map(|joined| joined.battle.scene())
    }

    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        let is_filling = self.is_filling();
        let Some(joined) = self.joined.as_mut().filter(|_| !is_filling) else { return Go::Stay };
        joined.wants_summary |= joined.battle.advance(ui, shared, seconds) == Some(Outcome::Ended);
        match &joined.replay {
            Some(state) if std::mem::take(&mut joined.wants_summary) => {
                Go::open(SummaryScreen::together(state.clone(), joined.rematch.clone()))
            }
            _ => Go::Stay,
        }
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        // An input was meant for the screen as it was.
        if ui.input().is_none() {
            self.keep_up(ui, shared);
        }
        let is_filling = self.is_filling();
        let is_covered = self.remote.room.is_none() || is_filling || self.shows_room.get();
        match &mut self.joined {
            Some(joined) if !is_covered => {
                let outcome = joined.battle.show(ui, shared);
                joined
                    .battle
                    .take_requests()
                    .into_iter()
                    .for_each(|(side, request)| self.remote.request(side, request));
                joined.wants_summary |= outcome == Some(Outcome::Summary);
                return match outcome {
                    Some(Outcome::Menu) => self.menu(),
                    Some(Outcome::Help) => Go::open(Help::default()),
                    _ => Go::Stay,
                };
            }
            Some(joined) if !is_filling => ui.beneath(|ui| _ = joined.battle.show(ui, shared)),
            _ => _ = backdrop::draw(ui),
        }
        let (Some(joined), Some(room)) = (&self.joined, &self.remote.room) else {
            return self.show_trouble(ui);
        };
        let (known, board) = (joined.battle.known(), joined.battle.known().board());
        let colours: Vec<_> = known.seats().iter().map(|seat| seat.colour).collect();
        let wish = joined.invitation.show(
            ui,
            room,
            &colours,
            room.sides.contains(board.active()) && !board.is_over(),
        );
        wish.map_or(Go::Stay, |wish| self.grant(wish))
    }

    fn drawings(&self) -> Option<&Drawings> {
        self.joined.as_ref().map(|joined| &joined.drawings)
    }
}
