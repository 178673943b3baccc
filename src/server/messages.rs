//! What one listener is told of a table. Nothing else on the server makes a message out of a match.

use super::phone;
use super::table::{Holder, Role, Table};
use crate::content::{Player, SavedContent};
use crate::rules::{Event, SideId, Sides, View, legal};
use crate::session::{Update, history};
use crate::text;
use crate::together::questions;
use crate::together::wire::{
    self, Ask, Client, ForTheGame, Glance, Joined, Message, Moved, Presence, SeatState, Standing, Told,
};
use serde_json::{Value, json};

/// A table as one listener may know it.
#[derive(Clone, Copy)]
pub struct Audience<'a> {
    pub table: &'a Table,
    pub role: Role,
    pub client: Client,
    /// The sides whose people are connected.
    pub present: Sides,
    pub has_site: bool,
}

impl<'a> Audience<'a> {
    pub fn sides(self) -> Sides {
        self.table.sides(self.role)
    }

    /// That of its own side, or for a host with several, of the one whose turn it is.
    pub fn view(self) -> Option<View<'a>> {
        let active = self.table.state().board().active();
        let side = self.sides().iter().max_by_key(|&side| side == active)?;
        Some(self.table.state().view(side))
    }

    pub fn write(self, told: Told, ask: Option<u64>) -> String {
        let message = Message { told, ask };
        match self.client {
            Client::Game => serde_json::to_string(&message).expect("a message has only text for keys"),
            _ => self.table.content.ruleset.write_text(&message),
        }
    }

    pub fn joined(self) -> Told {
        let (table, state) = (self.table, self.table.state());
        let game = || ForTheGame {
            content: SavedContent::new(&table.content.ruleset, &table.content.drawings),
            history: history(state),
            leaders: state.board().sides().map(|side| state.leader(side)).collect(),
            is_party: table.is_party,
            code: (self.role != Role::Watcher).then(|| table.code.clone()),
        };
        self.page().unwrap_or_else(|| {
            Told::Joined(Box::new(Joined {
                side: self.sides().iter().next(),
                seq: table.seq,
                view: self.position(),
                version: wire::VERSION,
                sides: self.sides(),
                is_host: self.role == Role::Host,
                seats: self.seat_states(),
                standing: self.standing(),
                game: (self.client == Client::Game).then(game),
            }))
        })
    }

    pub fn moved(self, update: &Update, timed_out: bool) -> Told {
        let (seq, side, standing) = (self.table.seq, self.table.state().board().active(), self.standing());
        let plain = Moved {
            seq,
            events: Vec::new(),
            side,
            command: None,
            timed_out,
            view: None,
            actor: None,
            standing,
        };
        self.page().unwrap_or_else(|| {
            Told::Update(Box::new(match update.redacted(self.sides()) {
                Some(Update::Played { side, command, mut events }) => {
                    // A program reads its own secrets from its view, as it does from the engine.
                    events.retain(|event| {
                        self.client == Client::Game || !matches!(event, Event::Secret { .. })
                    });
                    Moved { events, side, command, ..plain }
                }
                Some(Update::Undone { actor, .. }) => Moved { view: Some(self.position()), actor, ..plain },
                _ => plain,
            }))
        })
    }

    pub fn seats(self) -> Told {
        self.page().unwrap_or_else(|| Told::Seats { seats: self.seat_states(), standing: self.standing() })
    }

    /// To a request that changes nothing.
    pub fn answer(self, ask: Ask) -> Result<Told, String> {
        let (state, view) = (self.table.state(), || self.view().ok_or("you have no seat in this match"));
        Ok(Told::reply(match ask {
            Ask::Legal => json!({"commands": state.board().ruleset().write(&legal::commands(view()?))}),
            Ask::Odds { command } => questions::odds(view()?, command)?,
            Ask::Orders { from, spell, to } => phone::orders(view()?, from, spell, to)?,
            Ask::View => json!({"view": self.position(), "seq": self.table.seq}),
            Ask::Replay if state.board().is_over() => {
                json!({"save": String::from_utf8_lossy(&state.to_snapshot())})
            }
            Ask::Replay => {
                return Err("the replay has every secret, so it waits until the match is over".to_owned());
            }
            _ => return Err("this socket has joined already".to_owned()),
        }))
    }

    pub fn glance(self) -> Told {
        let state = self.table.state();
        let title = text::listed(state.seats().iter().map(|seat| &seat.name));
        Told::reply(Glance {
            your_turn: self.is_own_turn(),
            over: state.board().is_over(),
            title,
            headline: self.headline(),
        })
    }

    pub fn is_own_turn(self) -> bool {
        self.sides().contains(self.table.state().board().active())
            && self.table.check_turn(self.role, None).is_ok()
    }

    /// How things stand, in a few words.
    pub fn headline(self) -> String {
        let (state, board) = (self.table.state(), self.table.state().board());
        match board.winners() {
            Some(winners) => state.narrator().verdict(winners),
            None if self.table.is_filling() => "Waiting for the others".to_owned(),
            None if self.is_own_turn() => format!("Your turn · round {}", board.round()),
            None => format!("{}’s turn · round {}", state.seat(board.active()).name, board.round()),
        }
    }

    pub fn standing(self) -> Standing {
        Standing {
            can_undo: self.table.state().can_undo() && self.table.check_turn(self.role, None).is_ok(),
            time_left: self.table.time_left().map(|left| left.ceil() as u16),
            guided: self.table.guided(self.role),
        }
    }

    pub fn seat_states(self) -> Vec<SeatState> {
        let state = self.table.state();
        let seat = |side: SideId| SeatState {
            name: state.seat(side).name.clone(),
            player: state.seat(side).player,
            presence: match self.table.holders[side.index()] {
                Holder::Nobody => Presence::Nobody,
                Holder::Free => Presence::Free,
                _ if self.present.contains(side) => Presence::Here,
                _ => Presence::Away,
            },
        };
        state.board().sides().map(seat).collect()
    }

    /// The side, if it is this listener's own and the computer is playing it.
    pub fn handed_over(self) -> Option<SideId> {
        self.sides().iter().find(|&side| self.table.state().seat(side).player != Player::Human)
    }

    fn position(self) -> Value {
        let state = self.table.state();
        let mut position = state.position(self.sides());
        position.settings.clock = state.start().settings.clock;
        state.board().ruleset().write(&position)
    }

    fn page(self) -> Option<Told> {
        (self.client == Client::Phone).then(|| Told::Page(phone::page(self)))
    }
}

/// A message that needs no table.
pub fn plain(told: Told, ask: Option<u64>) -> String {
    json!(Message { told, ask }).to_string()
}
