//! Following a link, and the list of the matches that this player is in.

use super::calling::{Calling, failed, sentence};
use super::match_screen::MatchScreen;
use super::party::Party;
use crate::session::Seat;
use crate::together::wire::{self, Ask, Claim, Claimed, Client, Glance};
use crate::together::{Destination, Errand, Link, Ticket, Tickets, new_token};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::clock;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::screens::Question;
use crate::ui::theme::{self, BODY, HEADING, NOTE};
use serde_json::json;

/// How many matches are asked about at once.
const MOST_CALLS: usize = 6;

pub fn follow_link(Link { server, destination }: Link, shared: &mut Shared) -> Go {
    let ticket =
        |id, token, code| Ticket { server: Some(server.clone()), id, token, code, title: String::new() };
    let code = match destination {
        Destination::Match { id, token } => {
            return MatchScreen::open(server.clone(), ticket(id, token, None), None, shared);
        }
        Destination::Room { code } => code,
    };
    let is_for_it = |held: &Ticket| {
        held.server.as_ref() == Some(&server) && held.code.as_ref() == Some(&code) && held.token.is_some()
    };
    let mut held = tickets(shared)
        .into_iter()
        .find(is_for_it)
        .unwrap_or_else(|| ticket(String::new(), Some(new_token()), Some(code.clone())));
    if !held.id.is_empty() {
        return MatchScreen::open(server, held, None, shared);
    }
    // It is kept before it is sent, so that a seat is not lost along with the answer.
    Tickets::keep(&shared.store, &held).unwrap_or_else(|problem| shared.notify(problem));
    let name = Some(shared.settings.together.name.clone()).filter(|name| !name.trim().is_empty());
    let claim = Claim {
        token: held.token.clone().unwrap_or_default(),
        name,
        client: Client::Game,
        version: Some(wire::VERSION),
    };
    Go::open(Calling::new(
        Errand::send(&server.socket(&format!("rooms/{code}/socket")), json!(claim)),
        move |Claimed { id, side }, shared| {
            Tickets::forget(&shared.store, &held).ok();
            if side.is_none() {
                shared.notify("Every seat is taken, so you are watching.");
            }
            (held.id, held.token) = (id, held.token.filter(|_| side.is_some()));
            MatchScreen::open(server, held, None, shared)
        },
    ))
}

fn tickets(shared: &mut Shared) -> Vec<Ticket> {
    let (tickets, notice) =
        Tickets::read(&shared.store).unwrap_or_else(|problem| (Tickets::default(), Some(problem)));
    notice.into_iter().for_each(|notice| shared.notify(notice));
    tickets.tickets
}

enum Standing {
    Unasked,
    Asking(Errand<Glance>),
    Known(Result<Glance, String>),
}

#[derive(Default)]
pub struct JoinScreen {
    link: String,
    /// Read again after anything that may have changed them.
    matches: Option<Vec<(Ticket, Standing)>>,
}

impl JoinScreen {
    /// Says whether the link is to be followed.
    fn show_form(&mut self, ui: &mut Ui, flow: &mut Rect, name: &mut String) -> bool {
        let mut joins = false;
        kit::columns(ui, flow, &[170., 380.], |ui, column, flow| {
            kit::heading(ui, flow, ["Your name", "The link, or address and code"][column]);
            let mut field = kit::row(ui, flow, 42.);
            if column == 0 {
                kit::text_field(ui, field, name, Seat::LONGEST_NAME, "As the seat has it", false);
                return;
            }
            let button = field.cut_right((field.w / 4.).min(120.));
            field.cut_right(kit::GAP);
            joins = kit::text_field(ui, field, &mut self.link, 300, "192.168.1.5:7707 BCDFGH", true);
            joins |= kit::button(ui, button, Control::gold("Join").id("follow_link"));
        });
        joins
    }

    /// Gives the match whose button was pressed, and whether it is to be opened rather than forgotten.
    fn show_matches(&self, ui: &mut Ui, flow: &mut Rect) -> Option<(Ticket, bool)> {
        kit::heading(ui, flow, "Your matches");
        let (matches, mut picked) = (self.matches.as_deref().unwrap_or_default(), None);
        if matches.is_empty() {
            flow.cut_top(24.);
            let words = "None yet. A match can wait for days, and is listed here.";
            kit::words(ui, flow, words, NOTE.size(15.).centre());
        }
        for (index, (ticket, standing)) in matches.iter().enumerate() {
            let (title, words, colour) = match standing {
                _ if ticket.server.is_none() => {
                    (&ticket.title, "A party on this computer".to_owned(), theme::SOFT)
                }
                Standing::Known(Ok(it)) => {
                    (&it.title, it.headline.clone(), if it.your_turn { theme::GOLD } else { theme::SOFT })
                }
                Standing::Known(Err(why)) => (&ticket.title, sentence(why), theme::WARNING),
                _ => (&ticket.title, "Asking the server".to_owned(), theme::MUTED),
            };
            let [forget, open] = ["forget", "open"].map(|verb| format!("{verb}_{index}"));
            let controls = [Control::new("Forget").id(&forget), Control::new("Open").id(&open)];
            let (pressed, _) = kit::boxed(ui, flow, colour == theme::GOLD, |ui, flow| {
                kit::with_buttons(ui, flow, &controls, |ui, flow| {
                    kit::line(ui, flow, title, HEADING.size(17.));
                    kit::words(ui, flow, &words, BODY.colour(colour));
                })
            });
            picked = picked.or(pressed.map(|id| (ticket.clone(), id == open)));
        }
        picked
    }
}

fn forget_ticket(ticket: Ticket) -> Go {
    let words = "The match goes on, but you will not be able to get back to your seat.".to_owned();
    Go::open(Question::new("Forget this match?", words, "Forget it", move |shared| {
        Tickets::forget(&shared.store, &ticket).unwrap_or_else(|problem| shared.notify(problem));
        Go::Back
    }))
}

fn open_ticket(ticket: Ticket, shared: &mut Shared) -> Go {
    if let Some(server) = ticket.server.clone() {
        return MatchScreen::open(server, ticket, None, shared);
    }
    let words =
        "Phones on this network will be able to reach this computer, until you leave the match.".to_owned();
    Go::open(Question::new("Open to this network?", words, "Open", move |shared| {
        Party::open(shared).map_or_else(failed, |party| {
            MatchScreen::open(party.address.clone(), ticket.clone(), Some(party), shared)
        })
    }))
}

impl Screen for JoinScreen {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, _: f32) -> Go {
        let joined = || {
            tickets(shared)
                .into_iter()
                .filter(|it| !it.id.is_empty())
                .map(|it| (it, Standing::Unasked))
                .collect()
        };
        let (matches, mut calls) = (self.matches.get_or_insert_with(joined), 0);
        for (Ticket { server, id, token, .. }, standing) in matches.iter_mut() {
            match (server, &mut *standing) {
                (Some(server), Standing::Unasked) if calls < MOST_CALLS => {
                    let url = server.socket(&format!("matches/{id}/socket"));
                    *standing =
                        Standing::Asking(Errand::send(&url, json!(Ask::Glance { token: token.clone() })));
                }
                (_, Standing::Asking(errand)) => {
                    errand.poll(clock()).into_iter().for_each(|answer| *standing = Standing::Known(answer))
                }
                _ => {}
            }
            calls += usize::from(matches!(standing, Standing::Asking(_)));
        }
        ui.keep_lively(calls > 0);
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let footer = [Control::new("Back").id("back").key(Key::Escape)];
        let dialog = Dialog::new("Join a match", 820.).footer(&footer).tall(580.);
        let ((joins, picked), pressed) = dialog.show(ui, |ui, flow| {
            (self.show_form(ui, flow, &mut shared.settings.together.name), self.show_matches(ui, flow))
        });
        match picked {
            _ if joins => Link::parse(&self.link).map_or_else(failed, |link| follow_link(link, shared)),
            Some((ticket, true)) => open_ticket(ticket, shared),
            Some((ticket, false)) => {
                self.matches = None;
                forget_ticket(ticket)
            }
            None => Go::back_if(pressed.is_some()),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
