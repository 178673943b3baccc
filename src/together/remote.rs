//! A match on a server, as a session's requests and updates. It joins again by itself when the connection is lost.

use super::wire::{self, Ask, Client, Denial, Joined, Message, Moved, SeatState, Standing, Told};
use crate::content::{Drawings, Ruleset, Scenario};
use crate::host::Socket;
use crate::rules::{Event, PlayerState, SideId, Sides};
use crate::session::{KnownMatch, MatchState, Request, Status, Update, Venue};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::Arc;

/// In seconds: the quiet after which the server is asked whether it is there, and how long it has to answer.
const QUIET: f64 = 15.;
const PATIENCE: f64 = 10.;
/// The answer to joining has the host's mods in it.
const PATIENCE_TO_JOIN: f64 = 60.;
const RETRY: f64 = 2.;

pub(super) const SILENT: &str = "the server does not answer";

pub enum News {
    /// Whatever was known or asked before is void.
    Joined(Box<Arrival>),
    Update(Update),
    /// The oldest request is done with, after any updates that it led to.
    Answered,
    Refused(String),
    /// The whole match, now that it is over.
    Replay(Box<MatchState>),
}

pub struct Arrival {
    pub known: KnownMatch,
    pub history: Vec<Vec<Event>>,
    pub drawings: Drawings,
}

/// What the server has said of the match since this connection was made.
pub struct Room {
    pub seats: Vec<SeatState>,
    pub code: Option<String>,
    pub is_host: bool,
    pub sides: Sides,
    ruleset: Arc<Ruleset>,
    seq: u32,
    /// As it was told, and when.
    standing: (Standing, f64),
}

pub struct Remote {
    url: String,
    token: Option<String>,
    socket: Option<Socket>,
    pub room: Option<Room>,
    /// Why there is no connection.
    pub trouble: Option<Denial>,
    /// Each is sent when the one before it is answered, and is dropped if that is refused.
    requests: VecDeque<Value>,
    /// The number of the last request that was sent, and whether it is yet to be answered.
    ask: (u64, bool),
    heard_at: f64,
    /// When the server must have answered by, or when to connect again.
    due: Option<f64>,
}

impl Remote {
    pub fn new(url: String, token: Option<String>) -> Remote {
        Remote {
            url,
            token,
            socket: None,
            room: None,
            trouble: None,
            requests: VecDeque::new(),
            ask: (0, false),
            heard_at: 0.,
            due: Some(0.),
        }
    }

    /// One that hears `messages`, and nothing else.
    #[cfg(test)]
    pub fn hearing(messages: &[String]) -> Remote {
        Remote {
            socket: Some(Socket::hearing(messages)),
            heard_at: f64::MAX,
            due: None,
            ..Remote::new(String::new(), None)
        }
    }

    pub fn request(&mut self, side: SideId, request: Request) {
        match (request, &self.room) {
            (Request::Play(command), Some(room)) => self.requests.push_back(room.ruleset.write(&command)),
            (Request::HandOver(to), _) => self.ask(Ask::HandOver { side, to }),
            (Request::Undo, _) => self.ask(Ask::Undo),
            _ => {}
        }
    }

    pub fn ask(&mut self, ask: Ask) {
        self.requests.push_back(json!(ask));
    }

    pub fn is_waiting(&self) -> bool {
        !self.requests.is_empty()
    }

    /// Sends what can be sent, and gives what has been heard. `now` is in seconds.
    pub fn poll(&mut self, now: f64) -> Vec<News> {
        let mut news = Vec::new();
        while let Some(heard) = self.socket.as_mut().and_then(Socket::receive) {
            (self.heard_at, self.due) = (now, self.ask.1.then_some(now + PATIENCE));
            if let Err(denial) = heard
                .and_then(|text| read(&text))
                .map_err(Denial::from)
                .and_then(|it| self.hear(it, now, &mut news))
            {
                self.lose(denial, now);
            }
        }
        match (&self.socket, self.due.is_some_and(|due| now >= due)) {
            (Some(_), true) => self.lose(SILENT.into(), now),
            (None, true) => self.connect(now),
            (Some(_), false) => self.send_next(now),
            (None, false) => {}
        }
        news.extend(self.room.iter().map(|room| News::Update(Update::Status(room.status(now)))));
        news
    }

    fn connect(&mut self, now: f64) {
        let socket = Socket::open(&self.url);
        socket.send(
            json!(Ask::Join {
                token: self.token.clone(),
                client: Client::Game,
                version: Some(wire::VERSION)
            })
            .to_string(),
        );
        (self.socket, self.due) = (Some(socket), Some(now + PATIENCE_TO_JOIN));
    }

    /// What was asked may or may not have been done. Joining again will tell.
    fn lose(&mut self, denial: Denial, now: f64) {
        (self.socket, self.room, self.ask.1) = (None, None, false);
        self.requests.clear();
        (self.due, self.trouble) = ((!denial.is_final).then_some(now + RETRY), Some(denial));
    }

    fn send_next(&mut self, now: f64) {
        let (Some(socket), Some(room), false) = (&self.socket, &self.room, self.ask.1) else { return };
        let text = match self.requests.front_mut() {
            Some(request) => {
                self.ask = (self.ask.0 + 1, true);
                (request["seq"], request["ask"]) = (room.seq.into(), self.ask.0.into());
                request.to_string()
            }
            None if self.due.is_none() && now - self.heard_at > QUIET => wire::PING.to_owned(),
            None => return,
        };
        socket.send(text);
        self.due = Some(now + PATIENCE);
    }

    fn hear(&mut self, Message { told, ask }: Message, now: f64, news: &mut Vec<News>) -> Result<(), Denial> {
        let mut answered = usize::from(self.ask == (ask.unwrap_or(0), true));
        match (told, &mut self.room) {
            (Told::Joined(joined), _) => {
                let (room, arrival) =
                    arrive(*joined, now).map_err(|why| Denial::for_good(unreadable(why)))?;
                (self.room, self.trouble, self.ask.1, self.due, answered) =
                    (Some(room), None, false, None, 0);
                self.requests.clear();
                news.push(News::Joined(arrival.into()));
            }
            (Told::Error(denial), Some(_)) if !denial.is_final => {
                answered *= self.requests.len();
                news.push(News::Refused(denial.error));
            }
            (Told::Error(denial), _) => return Err(denial),
            (Told::Update(moved), Some(room)) => {
                news.extend(room.follow(*moved, now)?.into_iter().map(News::Update))
            }
            (Told::Seats { seats, standing }, Some(room)) => {
                news.extend(room.reseat(seats).into_iter().map(News::Update));
                room.standing = (standing, now);
            }
            (Told::Reply(fields), _) => {
                let save = fields.get("save").and_then(Value::as_str);
                let state = save.map(|save| MatchState::from_snapshot("the replay", save.as_bytes()));
                news.extend(state.map(|it| {
                    it.map_or_else(|why| News::Refused(why.to_string()), |state| News::Replay(state.into()))
                }));
            }
            _ => {}
        }
        if answered > 0 {
            (self.ask.1, self.due) = (false, None);
            news.extend(self.requests.drain(..answered).map(|_| News::Answered));
        }
        Ok(())
    }
}

impl Room {
    pub fn is_filling(&self) -> bool {
        self.seats.iter().any(SeatState::is_awaited)
    }

    fn status(&self, now: f64) -> Status {
        let (Standing { can_undo, time_left, guided }, told_at) = self.standing;
        let time_left = time_left.map(|left| (f64::from(left) - (now - told_at)).max(0.) as f32);
        Status { can_undo, time_left, lesson: None, guided }
    }

    fn follow(&mut self, moved: Moved, now: f64) -> Result<Vec<Update>, String> {
        let Moved { seq, events, side, command, timed_out, view, actor, standing } = moved;
        (self.seq, self.standing) = (seq, (standing, now));
        let update = match view {
            Some(view) => {
                Update::Undone { actor, state: read_view(&self.ruleset, &view, self.sides)?.1.into() }
            }
            None => Update::Played { side, command, events },
        };
        Ok(timed_out.then_some(Update::TimedOut(side)).into_iter().chain([update]).collect())
    }

    fn reseat(&mut self, seats: Vec<SeatState>) -> Vec<Update> {
        let before = std::mem::replace(&mut self.seats, seats);
        let changes = |(side, (was, now)): (SideId, (SeatState, &SeatState))| {
            [
                (was.name != now.name).then(|| Update::Renamed { side, name: now.name.clone() }),
                (was.player != now.player).then_some(Update::HandedOver { side, player: now.player }),
            ]
        };
        Sides::ALL.iter().zip(before.into_iter().zip(&self.seats)).flat_map(changes).flatten().collect()
    }
}

fn arrive(joined: Joined, now: f64) -> Result<(Room, Arrival), String> {
    let Joined { seq, view, sides, is_host, seats, standing, game, .. } = joined;
    let game = game.ok_or("it has no content")?;
    let content = game.content.resolve("the match").map_err(|problems| problems.to_string())?;
    let (view, state) = read_view(&content.ruleset, &view, sides)?;
    let room = Room {
        seats,
        code: game.code,
        is_host,
        sides,
        ruleset: content.ruleset,
        seq,
        standing: (standing, now),
    };
    let venue = if is_host && game.is_party { Venue::Party } else { Venue::Server };
    let known = KnownMatch::told(venue, &view, state, game.leaders, room.status(now));
    Ok((room, Arrival { known, history: game.history, drawings: content.drawings }))
}

fn read_view(ruleset: &Arc<Ruleset>, view: &Value, sides: Sides) -> Result<(Scenario, PlayerState), String> {
    let view: Scenario = ruleset.read("the view", view).map_err(|problems| problems.to_string())?;
    let state = PlayerState::from_position(ruleset.clone(), &view.position, sides)
        .map_err(|flaw| flaw.to_string())?;
    Ok((view, state))
}

pub(super) fn read(text: &str) -> Result<Message, String> {
    serde_json::from_str(text).map_err(unreadable)
}

pub(super) fn unreadable(why: impl std::fmt::Display) -> String {
    format!("the server's answer cannot be read, so it may be from another release: {why}")
}
