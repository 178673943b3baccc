//! The task that runs one match. It takes its visits one at a time, and tells nobody of a change until that is stored.

use super::messages::{Audience, plain};
use super::table::{Entry, Role, Table};
use super::{Server, aside};
use crate::rules::Sides;
use crate::session::Update;
use crate::together::questions::{self, Asked};
use crate::together::wire::{self, Ask, Claim, Claimed, Client, Denial, Told};
use serde_json::Value;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::sync::{mpsc, oneshot};
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep_until};

const MOST_WATCHERS: usize = 100;
/// For one seat. One more closes the oldest, which may be a phone that has gone to sleep.
const MOST_TABS: usize = 4;
/// How long a computer has a thread before it lets another have a go.
const SLICE: Duration = Duration::from_millis(10);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);

pub enum Visit {
    /// From the socket with this number, whose messages go to `outbox`. Dropping the room's copy of that closes it.
    Arrive {
        socket: u64,
        outbox: mpsc::Sender<String>,
    },
    Say {
        socket: u64,
        request: Request,
    },
    Leave {
        socket: u64,
    },
    Claim {
        claim: Box<Claim>,
        answer: oneshot::Sender<Result<Claimed, Denial>>,
    },
}

/// A message, with the two fields that any may have taken out of it.
pub struct Request {
    pub body: Box<Value>,
    pub seq: Option<u64>,
    pub ask: Option<u64>,
}

/// Those that are in memory.
#[derive(Default)]
pub struct Rooms(Mutex<HashMap<String, mpsc::Sender<Visit>>>);

impl Rooms {
    pub(super) fn lock(&self) -> MutexGuard<'_, HashMap<String, mpsc::Sender<Visit>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The way in to a match's room, which stays open for as long as this is held.
pub async fn enter(server: &Arc<Server>, id: &str) -> Result<mpsc::Sender<Visit>, Denial> {
    let is_in_memory = server.rooms.lock().contains_key(id);
    if !is_in_memory && !server.database.has(id.to_owned()).await? {
        return Err(no_such_match());
    }
    let mut rooms = server.rooms.lock();
    if let Some(door) = rooms.get(id).filter(|door| !door.is_closed()) {
        return Ok(door.clone());
    }
    let ((door, visits), now) = (mpsc::channel(16), Instant::now());
    rooms.insert(id.to_owned(), door.clone());
    let room = Room {
        server: server.clone(),
        id: id.to_owned(),
        table: None,
        guests: Vec::new(),
        stirred_at: now,
        clock_at: now,
        computer_at: now,
    };
    tokio::spawn(room.run(visits));
    Ok(door)
}

fn no_such_match() -> Denial {
    Denial::for_good("there is no such match on this server; it may have expired")
}

struct Guest {
    socket: u64,
    outbox: mpsc::Sender<String>,
    /// Once it has joined.
    listens_as: Option<(Role, Client)>,
}

/// The socket whose request is being answered, and the request's `ask`.
type Asker = (u64, Option<u64>);

struct Room {
    server: Arc<Server>,
    id: String,
    /// It is read from the store when it is wanted.
    table: Option<Box<Table>>,
    guests: Vec<Guest>,
    stirred_at: Instant,
    /// The clock has been run up to here.
    clock_at: Instant,
    /// The computer waits until then.
    computer_at: Instant,
}

impl Room {
    async fn run(mut self, mut visits: mpsc::Receiver<Visit>) {
        let server = self.server.clone();
        loop {
            let computer_at =
                self.table.as_ref().filter(|table| table.is_computers_turn()).map(|_| self.computer_at);
            let is_due = computer_at.is_some_and(|at| at <= Instant::now());
            let time_up = self.time_left().map(|left| self.clock_at + Duration::from_secs_f32(left));
            let wake_at = computer_at.or(time_up);
            tokio::select! {
                Some(visit) = visits.recv() => {
                    Box::pin(self.run_clock()).await;
                    Box::pin(self.receive(visit)).await;
                }
                _turn = server.thinkers.acquire(), if is_due => Box::pin(self.think()).await,
                () = sleep_until(wake_at.unwrap_or(self.stirred_at + server.limits.idle)), if !is_due => {
                    if wake_at.is_none() && self.rest(&visits) {
                        return;
                    }
                    Box::pin(self.run_clock()).await;
                }
            }
            self.stirred_at = Instant::now();
        }
    }

    /// Lets the table go. Says whether nobody holds the door either, and the room has closed.
    fn rest(&mut self, visits: &mpsc::Receiver<Visit>) -> bool {
        self.table = None;
        let mut rooms = self.server.rooms.lock();
        visits.sender_strong_count() == 1 && visits.is_empty() && rooms.remove(&self.id).is_some()
    }

    async fn table(&mut self) -> Result<&mut Table, Denial> {
        let table = match self.table.take() {
            Some(table) => table,
            None => {
                let stored = self.server.database.load(self.id.clone()).await?.ok_or_else(no_such_match)?;
                let content = self.server.contents.load(&self.server.database, &stored.content).await?;
                aside(move || Table::restore(stored, content)).await?.map_err(Denial::for_good)?.into()
            }
        };
        Ok(self.table.insert(table))
    }

    /// The clock stops while nobody who plays is connected.
    fn time_left(&self) -> Option<f32> {
        let is_playing = |guest: &Guest| guest.listens_as.is_some_and(|(role, _)| role != Role::Watcher);
        self.table.as_ref()?.time_left().filter(|_| self.guests.iter().any(is_playing))
    }

    async fn run_clock(&mut self) {
        let (is_running, passed) =
            (self.time_left().is_some(), std::mem::replace(&mut self.clock_at, Instant::now()).elapsed());
        if let Some(update) =
            self.table.as_mut().filter(|_| is_running).and_then(|table| table.pass_time(passed))
        {
            self.publish(Entry::TimedOut, Some(update), None).await.ok();
        }
    }

    async fn think(&mut self) {
        let Some(mut table) = self.table.take() else { return };
        let Ok((played, table)) = aside(move || (table.think(SLICE), table)).await else { return };
        (self.table, self.clock_at) = (Some(table), Instant::now());
        let Some((entry, update)) = played else { return };
        if self.publish(entry, Some(update), None).await.is_err() {
            self.computer_at = Instant::now() + PAUSE_AFTER_FAILURE;
        }
    }

    async fn receive(&mut self, visit: Visit) {
        match visit {
            Visit::Arrive { socket, outbox } => self.guests.push(Guest { socket, outbox, listens_as: None }),
            Visit::Leave { socket } => {
                self.guests.retain(|guest| guest.socket != socket);
                self.tell_of_seats(socket).await;
            }
            Visit::Claim { claim, answer } => drop(answer.send(self.claim(&claim).await)),
            Visit::Say { socket, request } => {
                let asker = (socket, request.ask);
                if let Err(denial) = self.answer(asker, request).await {
                    self.send(socket, plain(Told::Error(denial), asker.1));
                }
            }
        }
    }

    async fn claim(&mut self, claim: &Claim) -> Result<Claimed, Denial> {
        wire::check_version(claim.version)?;
        let (side, entry) = self.table().await?.seat_for(claim)?;
        if let Some(entry) = entry {
            self.change(entry, None).await?;
        }
        Ok(Claimed { id: self.id.clone(), side })
    }

    async fn answer(&mut self, asker: Asker, Request { body, seq, .. }: Request) -> Result<(), Denial> {
        let Some(guest) = self.guests.iter().find(|guest| guest.socket == asker.0) else { return Ok(()) };
        let listens_as = guest.listens_as;
        let asked = questions::read(&self.table().await?.content.ruleset, &body, &Ask::VERBS)?;
        let Some((role, client)) = listens_as else { return self.greet(asker, asked).await };
        let audience = self.audience(role, client)?;
        let (table, state) = (audience.table, audience.table.state());
        let check_seq = || match seq {
            Some(seq) if seq == u64::from(table.seq) => Ok(()),
            Some(seq) => Err(format!("the match has moved on: \"seq\" is {seq}, but it is at {}", table.seq)),
            None => Err(r#"a command needs "seq", the last number seen"#.to_owned()),
        };
        let entry = match asked {
            Asked::Command(command) => {
                check_seq().and(table.check_turn(role, Some(command))).map(|()| Entry::Play { command })
            }
            Asked::Other(Ask::Undo) => check_seq().and(table.check_turn(role, None)).map(|()| Entry::Undo),
            Asked::Other(Ask::HandOver { side, to }) => table
                .check_hand_over(role, side, !audience.present.contains(side))
                .map(|()| Entry::HandOver { side, to }),
            Asked::Other(Ask::Name { name }) => match role {
                Role::Seat(side) => table.fit_name(side, &name).map(|name| Entry::Name { side, name }),
                _ => Err("you have no seat of your own to name".to_owned()),
            },
            Asked::Other(Ask::Rematch) if role == Role::Host && state.board().is_over() => {
                Ok(Entry::rematch())
            }
            Asked::Other(Ask::Rematch) => {
                Err("only the host can start a rematch, once the match is over".to_owned())
            }
            Asked::Other(question) => {
                let text =
                    block_in_place(|| audience.answer(question).map(|told| audience.write(told, asker.1)))?;
                self.send(asker.0, text);
                return Ok(());
            }
        };
        self.change(entry?, Some(asker)).await
    }

    /// Answers a socket that has not joined.
    async fn greet(&mut self, (socket, ask): Asker, asked: Asked<Ask>) -> Result<(), Denial> {
        let (token, client) = match asked {
            Asked::Other(Ask::Join { token, client, version }) => {
                wire::check_version(version).map(|()| (token, Some(client)))?
            }
            Asked::Other(Ask::Glance { token }) => (token, None),
            _ => return Err(r#"join first, with {"do": "join", "token": …}"#.into()),
        };
        let role = self.table().await?.role(token.as_deref())?;
        let Some(client) = client else {
            self.send(socket, plain(self.audience(role, Client::Program)?.glance(), ask));
            return Ok(());
        };
        let alike: Vec<u64> = self
            .guests
            .iter()
            .filter(|it| it.listens_as.is_some_and(|it| it.0 == role))
            .map(|it| it.socket)
            .collect();
        match role {
            Role::Watcher if alike.len() >= MOST_WATCHERS => {
                return Err(format!("this match has its limit of {MOST_WATCHERS} watchers").into());
            }
            Role::Seat(_) | Role::Host if alike.len() >= MOST_TABS => {
                let denial =
                    Denial::for_good(format!("this seat has since been opened in {MOST_TABS} other places"));
                self.send(alike[0], plain(Told::Error(denial), None));
                self.guests.retain(|guest| guest.socket != alike[0]);
            }
            _ => {}
        }
        self.guests
            .iter_mut()
            .filter(|guest| guest.socket == socket)
            .for_each(|guest| guest.listens_as = Some((role, client)));
        let audience = self.audience(role, client)?;
        let write = || audience.write(audience.joined(), ask);
        // A game is sent the content and the whole history.
        self.send(socket, if client == Client::Game { block_in_place(write) } else { write() });
        if role != Role::Watcher {
            self.tell_of_seats(socket).await;
        }
        Ok(())
    }

    async fn change(&mut self, entry: Entry, asker: Option<Asker>) -> Result<(), Denial> {
        let update = self.table().await?.apply(&entry)?;
        self.publish(entry, update, asker).await
    }

    /// Stores an entry that the table has taken, and tells of it. If it cannot be stored, the table is read back.
    async fn publish(
        &mut self,
        entry: Entry,
        update: Option<Update>,
        asker: Option<Asker>,
    ) -> Result<(), Denial> {
        let table = self.table().await?;
        let (key, number, text) = (table.key, table.entries, table.content.ruleset.write_text(&entry));
        if let Err(why) = self.server.database.append(key, number, text).await {
            self.table = None;
            self.table().await?;
            let denial = Denial::from(format!("that was not played, because {why}"));
            // Nobody asked for a computer's command, but all are waiting for it.
            if asker.is_none() && update.is_some() {
                self.tell_all(None, |audience, _| {
                    (audience.client != Client::Program).then(|| Told::Error(denial.clone()))
                });
            }
            return Err(denial);
        }
        self.tell_all(asker, |audience, has_asked| match (&entry, &update) {
            (_, Some(update)) => Some(audience.moved(update, matches!(entry, Entry::TimedOut))),
            (Entry::Rematch { .. }, _) => Some(audience.joined()),
            _ => (has_asked || audience.client != Client::Program).then(|| audience.seats()),
        });
        let is_watched = self
            .guests
            .iter()
            .any(|guest| guest.listens_as.is_some_and(|(_, client)| client != Client::Program));
        self.computer_at =
            Instant::now() + if is_watched { self.server.limits.pause } else { Duration::ZERO };
        Ok(())
    }

    /// Tells the people who are looking, but for the one at `socket`, who is here now.
    async fn tell_of_seats(&mut self, socket: u64) {
        let is_looking = |guest: &Guest| {
            guest.socket != socket && guest.listens_as.is_some_and(|(_, client)| client != Client::Program)
        };
        if self.guests.iter().any(is_looking) && self.table().await.is_ok() {
            let is_other =
                |audience: Audience, is_that_one: bool| !is_that_one && audience.client != Client::Program;
            self.tell_all(Some((socket, None)), |audience, is_that_one| {
                is_other(audience, is_that_one).then(|| audience.seats())
            });
        }
    }

    /// `word` is given each listener, and whether that is the asker.
    fn tell_all(&mut self, asker: Option<Asker>, word: impl Fn(Audience, bool) -> Option<Told>) {
        let message = |guest: &Guest| {
            let ((role, client), asked) =
                (guest.listens_as?, asker.filter(|&(socket, _)| socket == guest.socket));
            let audience = self.audience(role, client).ok()?;
            Some((
                guest.socket,
                audience.write(word(audience, asked.is_some())?, asked.and_then(|(_, ask)| ask)),
            ))
        };
        let messages: Vec<_> = self.guests.iter().filter_map(message).collect();
        messages.into_iter().for_each(|(socket, text)| self.send(socket, text));
    }

    /// A reader that has fallen far behind is dropped, and catches up by joining again.
    fn send(&mut self, socket: u64, text: String) {
        let index = self.guests.iter().position(|guest| guest.socket == socket);
        if let Some(index) = index.filter(|&index| self.guests[index].outbox.try_send(text).is_err()) {
            self.guests.remove(index);
        }
    }

    fn audience(&self, role: Role, client: Client) -> Result<Audience<'_>, Denial> {
        let table = self.table.as_deref().ok_or_else(no_such_match)?;
        let listeners = self.guests.iter().filter_map(|guest| guest.listens_as);
        let present: Sides = listeners.flat_map(|(role, _)| table.sides(role).iter()).collect();
        Ok(Audience { table, role, client, present, has_site: self.server.has_site })
    }
}
