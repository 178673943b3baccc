//! Following a link, and the list of the matches that this player is in.

use super::calling::{Calling, failed, sentence};
use super::match_screen::MatchScreen;
use super::party::Party;
use crate::session::Seat;
use crate::together::wire::{self, Ask, Claim, Claimed, Client, Glance};
use crate::together::{Destination, Errand, Link, Ticket, Tickets, new_token};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::clock;
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt, vec2};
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
    scroll: Scroll,
}

impl JoinScreen {
    fn show_matches(&mut self, ui: &mut Ui, mut area: Rect, shared: &mut Shared) -> Go {
        kit::caption(ui, area.cut_top(26.), "Your matches");
        let matches = self.matches.as_deref().unwrap_or_default();
        if matches.is_empty() {
            ui.text(
                area,
                "None yet. A match can wait for days, and is listed here.",
                NOTE.size(15.).centre(),
            );
        }
        self.scroll.take_pages(ui);
        for (index, row) in self.scroll.rows(ui, area, 60., matches.len(), theme::EDGE) {
            let (ticket, standing) = &matches[index];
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
            kit::list_row(ui, row.inset(0., 3.), colour == theme::GOLD);
            let mut inner = row.inset(12., 8.);
            let [open, forget] = [110., 100.].map(|width| inner.cut_right(width).centred(width - 8., 36.));
            ui.text(inner.cut_top(23.), title, HEADING.size(17.));
            ui.text(inner, &words, BODY.colour(colour));
            let ticket = ticket.clone();
            if kit::button(ui, open, Control::new("Open").id(&format!("open_{index}"))) {
                return open_ticket(ticket, shared);
            }
            if kit::button(ui, forget, Control::new("Forget").id(&format!("forget_{index}"))) {
                self.matches = None;
                let words =
                    "The match goes on, but you will not be able to get back to your seat.".to_owned();
                return Go::open(Question::new("Forget this match?", words, "Forget it", move |shared| {
                    Tickets::forget(&shared.store, &ticket).unwrap_or_else(|problem| shared.notify(problem));
                    Go::Back
                }));
            }
        }
        Go::Stay
    }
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
        let mut area = kit::dialog(ui, vec2(820., 580.), "Join a match");
        let leaves = kit::way_out(
            ui,
            area.cut_bottom(52.).cut_bottom(42.).cut_left(130.),
            Control::new("Back").id("back"),
        );
        let mut form = area.cut_top(84.);
        let (mut name, button) = (form.cut_left(210.).cut_left(198.), form.cut_right(130.).cut_right(120.));
        kit::caption(ui, name.cut_top(26.), "Your name");
        kit::text_field(
            ui,
            name.cut_top(42.),
            &mut shared.settings.together.name,
            Seat::LONGEST_NAME,
            "As the seat has it",
            false,
        );
        kit::caption(ui, form.cut_top(26.), "The link, or the address and the code");
        let is_entered =
            kit::text_field(ui, form.cut_top(42.), &mut self.link, 300, "192.168.1.5:7707 BCDFGH", true);
        if kit::button(
            ui,
            Rect { y: button.y + 26., h: 42., ..button },
            Control::gold("Join").id("follow_link"),
        ) || is_entered
        {
            return Link::parse(&self.link).map_or_else(failed, |link| follow_link(link, shared));
        }
        self.show_matches(ui, area, shared).or_else(|| Go::back_if(leaves))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
