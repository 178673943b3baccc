//! One match on the server: its session, who holds each seat, and who may do what. It has no input or output.

use super::contents::HeldContent;
use super::database::StoredMatch;
use super::digest;
use crate::chance::{SecretSeed, Seed};
use crate::content::{Player, Scenario};
use crate::rules::{Command, Event, Refusal, SideId, Sides};
use crate::session::{MatchState, Request, Seat, Session, Tick, Update, Viewer};
use crate::text;
use crate::together::wire::{Claim, Client, Denial};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A match with all its rematches has no more entries than this.
const MOST_ENTRIES: u32 = 50_000;
/// How many commands' events are kept for a phone's log.
const RECENT: usize = 40;

/// How a match began, as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Opening {
    pub start: Value,
    pub secret: Option<SecretSeed>,
    pub holders: Vec<Holder>,
    /// The digest of the host's token.
    pub host: String,
    pub is_party: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// The seat has always been a computer's.
    Nobody,
    Free,
    Host,
    Token {
        digest: String,
        is_phone: bool,
    },
}

/// A change to a match, as it is stored.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "entry", rename_all = "snake_case")]
pub enum Entry {
    Play { command: Command },
    TimedOut,
    Undo,
    HandOver { side: SideId, to: Player },
    Name { side: SideId, name: String },
    Claim { side: SideId, digest: String, is_phone: bool, name: Option<String> },
    Rematch { number: u32, secret: String },
}

impl Entry {
    pub fn rematch() -> Entry {
        let Seed { number, secret } = Seed::fresh();
        Entry::Rematch { number: number as u32, secret: secret.map(String::from).unwrap_or_default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Watcher,
    Seat(SideId),
    Host,
}

pub struct Table {
    pub key: i64,
    pub code: String,
    pub content: Arc<HeldContent>,
    pub is_party: bool,
    pub holders: Vec<Holder>,
    /// How many commands and undos there have been.
    pub seq: u32,
    pub entries: u32,
    /// The public events of the latest commands.
    pub recent: VecDeque<Vec<Event>>,
    host: String,
    session: Session,
    viewer: Viewer,
}

impl Table {
    pub fn restore(stored: StoredMatch, content: Arc<HeldContent>) -> Result<Table, String> {
        let StoredMatch { key, code, opening, entries, .. } = stored;
        let Opening { start, secret, holders, host, is_party } =
            serde_json::from_str(&opening).map_err(damaged)?;
        let ruleset = content.ruleset.clone();
        let mut start: Scenario = ruleset.read("its start", &start).map_err(damaged)?;
        start.settings.secret_seed = secret;
        let session = Session::new(
            MatchState::new(ruleset.clone(), start).map_err(damaged)?.wearing(content.drawings.clone()),
        );
        let viewer = session.viewer(Sides::ALL);
        let mut table = Table {
            key,
            code,
            content,
            is_party,
            holders,
            seq: 0,
            entries: 0,
            recent: VecDeque::new(),
            host,
            session,
            viewer,
        };
        for entry in entries {
            let entry =
                ruleset.read("an entry", &serde_json::from_str(&entry).map_err(damaged)?).map_err(damaged)?;
            table.apply(&entry).map_err(damaged)?;
        }
        Ok(table)
    }

    pub fn state(&self) -> &MatchState {
        self.session.state()
    }

    pub fn role(&self, token: Option<&str>) -> Result<Role, Denial> {
        let Some(theirs) = token.map(digest) else { return Ok(Role::Watcher) };
        let seat =
            self.sides_where(|holder| matches!(holder, Holder::Token { digest, .. } if *digest == theirs));
        let role = seat.iter().next().map(Role::Seat).or((theirs == self.host).then_some(Role::Host));
        role.ok_or_else(|| Denial::for_good("that token is for no seat in this match"))
    }

    /// Those whose secrets `role` may know.
    pub fn sides(&self, role: Role) -> Sides {
        match role {
            Role::Watcher => Sides::NONE,
            Role::Seat(side) => side.into(),
            Role::Host => self.sides_where(|holder| *holder == Holder::Host),
        }
    }

    /// Those whose pieces `role` may move for them.
    pub fn guided(&self, role: Role) -> Sides {
        self.sides_where(|holder| {
            self.is_party && role == Role::Host && matches!(holder, Holder::Token { is_phone: true, .. })
        })
    }

    fn sides_where(&self, is_so: impl Fn(&Holder) -> bool) -> Sides {
        self.state().board().sides().filter(|side| is_so(&self.holders[side.index()])).collect()
    }

    /// Whether it waits for somebody to take a seat.
    pub fn is_filling(&self) -> bool {
        self.sides_where(|holder| *holder == Holder::Free)
            .iter()
            .any(|side| self.state().seat(side).player == Player::Human)
    }

    /// Whose turn it is, if the match can go on.
    pub fn mover(&self) -> Option<&Seat> {
        let board = self.state().board();
        (!board.is_over() && !self.is_filling() && self.entries < MOST_ENTRIES)
            .then(|| self.state().seat(board.active()))
    }

    pub fn is_computers_turn(&self) -> bool {
        self.mover().is_some_and(|seat| seat.player != Player::Human)
    }

    pub fn time_left(&self) -> Option<f32> {
        self.state().time_left().filter(|_| self.mover().is_some_and(|seat| seat.player == Player::Human))
    }

    /// Whether `role` may give `command` now, as far as seats go. With none, whether it may undo.
    pub fn check_turn(&self, role: Role, command: Option<Command>) -> Result<(), String> {
        let (board, is_private) =
            (self.state().board(), matches!(command, Some(Command::Cast(_) | Command::Resign)));
        let is_guided = self.guided(role).contains(board.active());
        Err(match self.state().seat(board.active()).player {
            _ if role == Role::Watcher => "you are only watching".to_owned(),
            _ if board.is_over() => text::refusal(board.ruleset(), Refusal::MatchOver),
            _ if self.is_filling() => "the match has not begun, because a seat is still free".to_owned(),
            _ if is_guided && is_private => "only the seat's own phone can do that".to_owned(),
            _ if !is_guided && !self.sides(role).contains(board.active()) => {
                text::refusal(board.ruleset(), Refusal::NotYourTurn)
            }
            player if player == Player::Human || command == Some(Command::Resign) => return Ok(()),
            _ => "the computer is playing this seat; take it back first".to_owned(),
        })
    }

    /// A seat's owner can hand it over or take it back. The host can do that for a seat whose owner `is_away`.
    pub fn check_hand_over(&self, role: Role, side: SideId, is_away: bool) -> Result<(), String> {
        match self.holders.get(side.index()) {
            None | Some(Holder::Nobody) => Err("that is not a person's seat".to_owned()),
            _ if self.sides(role).contains(side) || (role == Role::Host && is_away) => Ok(()),
            _ if role == Role::Host => {
                Err(format!("{} is here, and can do that", self.state().seat(side).name))
            }
            _ => Err("only its owner or the host can hand a seat over".to_owned()),
        }
    }

    /// The seat that `claim` has or would get, and the entry that would give it.
    pub fn seat_for(&self, claim: &Claim) -> Result<(Option<SideId>, Option<Entry>), String> {
        if claim.token.len() != 32 || !claim.token.bytes().all(|letter| letter.is_ascii_hexdigit()) {
            return Err("a token is 32 hexadecimal digits".to_owned());
        }
        if let Ok(Role::Seat(side)) = self.role(Some(&claim.token)) {
            return Ok((Some(side), None));
        }
        let free = self.sides_where(|holder| *holder == Holder::Free).iter();
        let side = free.min_by_key(|&side| self.state().seat(side).player != Player::Human);
        let entry = side.map(|side| Entry::Claim {
            side,
            digest: digest(&claim.token),
            is_phone: claim.client == Client::Phone,
            name: claim.name.as_ref().and_then(|name| self.fit_name(side, name).ok()),
        });
        Ok((side, entry))
    }

    pub fn fit_name(&self, side: SideId, name: &str) -> Result<String, String> {
        let name: String =
            name.trim().chars().filter(|letter| !letter.is_control()).take(Seat::LONGEST_NAME).collect();
        let is_taken = |other: SideId| {
            other != side && self.state().seat(other).name.to_lowercase() == name.to_lowercase()
        };
        match name.is_empty() {
            true => Err("a name cannot be empty".to_owned()),
            _ if self.state().board().sides().any(is_taken) => Err(format!("another seat is called {name}")),
            _ => Ok(name),
        }
    }

    /// Gives what was played or undone, with every secret in it. An entry that is refused changes nothing.
    pub fn apply(&mut self, entry: &Entry) -> Result<Option<Update>, String> {
        if self.entries >= MOST_ENTRIES {
            return Err(format!("this match has reached the limit of {MOST_ENTRIES} changes"));
        }
        let active = self.state().board().active();
        let outcome = match entry {
            Entry::Play { command } => self.session.play(*command),
            Entry::TimedOut => self.session.play(Command::EndTurn),
            Entry::Undo if !self.state().can_undo() => {
                return Err("there is nothing that can be undone".to_owned());
            }
            Entry::Undo => self.session.submit(active, Request::Undo),
            Entry::HandOver { side, to } => self.session.submit(*side, Request::HandOver(*to)),
            Entry::Name { side, name } => {
                self.session.rename(*side, name.clone());
                Ok(())
            }
            Entry::Claim { side, digest, is_phone, name } => {
                self.holders[side.index()] = Holder::Token { digest: digest.clone(), is_phone: *is_phone };
                name.iter().for_each(|name| self.session.rename(*side, name.clone()));
                self.session.submit(*side, Request::HandOver(Player::Human))
            }
            Entry::Rematch { number, secret } => {
                let seed = Seed { number: (*number).into(), secret: Some(secret.clone().try_into()?) };
                self.session = Session::new(self.state().rematch(seed).map_err(|flaw| flaw.to_string())?);
                (self.viewer, self.recent) = (self.session.viewer(Sides::ALL), VecDeque::new());
                self.seq += 1;
                Ok(())
            }
        };
        outcome.map_err(|refusal| text::refusal(&self.content.ruleset, refusal))?;
        Ok(self.count_entry())
    }

    /// Lets the computer think for about `slice`. If it has played, gives that as [`Table::apply`] would.
    pub fn think(&mut self, slice: Duration) -> Option<(Entry, Update)> {
        let began = Instant::now();
        let mut ticks = std::iter::repeat_with(|| self.session.tick());
        let has_played =
            ticks.find(|&tick| tick != Tick::Thinking || began.elapsed() > slice) == Some(Tick::Played);
        match has_played.then(|| self.count_entry())?? {
            update @ Update::Played { command: Some(command), .. } => Some((Entry::Play { command }, update)),
            _ => None,
        }
    }

    /// Runs the clock. If that ends the turn, gives that as [`Table::apply`] would.
    pub fn pass_time(&mut self, passed: Duration) -> Option<Update> {
        let before = self.session.revision();
        self.session.pass_time(passed.as_secs_f32());
        (self.session.revision() > before).then(|| self.count_entry())?
    }

    fn count_entry(&mut self) -> Option<Update> {
        let is_move = |update: &Update| matches!(update, Update::Played { .. } | Update::Undone { .. });
        let update = self.session.updates(&mut self.viewer).into_iter().find(is_move);
        self.session.forget_updates();
        match update.as_ref().and_then(|update| update.redacted(Sides::NONE)) {
            Some(Update::Played { events, .. }) => self.recent.push_back(events),
            Some(_) => _ = self.recent.pop_back(),
            None => {}
        }
        self.recent.drain(..self.recent.len().saturating_sub(RECENT));
        (self.entries, self.seq) = (self.entries + 1, self.seq + u32::from(update.is_some()));
        update
    }
}

fn damaged(why: impl std::fmt::Display) -> String {
    format!("this match is damaged in the server's store: {why}")
}
