//! A real server on loopback, and clients of it.

mod game;
mod limits;
mod mishaps;
mod phones;
mod protocol;
mod secrets;

use super::{Config, Limits, Running, creation};
use crate::content::{Content, Scenario};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

pub use secrets::twin_streams;

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(&[]).unwrap());
/// It is there only so that a failure ends.
const PATIENCE: Duration = Duration::from_secs(60);

/// Tries until it gets an answer.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        match attempt() {
            Some(answer) => return answer,
            None if began.elapsed() > PATIENCE => panic!("gave up waiting"),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    }
}

pub struct TestServer {
    running: Running,
    data: TempDir,
}

impl TestServer {
    pub fn start() -> TestServer {
        TestServer::with(Limits::default())
    }

    fn with(limits: Limits) -> TestServer {
        TestServer::on(TcpListener::bind("127.0.0.1:0").unwrap(), TempDir::new().unwrap(), limits)
    }

    fn on(listener: TcpListener, data: TempDir, limits: Limits) -> TestServer {
        let limits = Limits { pause: Duration::ZERO, ..limits };
        let config =
            Config { data: data.path().into(), site: None, content: CONTENT.clone(), letter: None, limits };
        TestServer { running: Running::start(listener, config).unwrap(), data }
    }

    /// At another port.
    fn restart(self, limits: Limits) -> TestServer {
        drop(self.running);
        TestServer::on(TcpListener::bind("127.0.0.1:0").unwrap(), self.data, limits)
    }

    pub fn address(&self) -> String {
        self.running.address.to_string()
    }

    /// The status and the body.
    fn http(&self, line: &str, headers: &str, body: &str) -> (u16, Vec<u8>) {
        let (mut stream, mut answer) = (TcpStream::connect(self.running.address).unwrap(), Vec::new());
        write!(stream, "{line} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let start = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&answer[9..12]).parse().unwrap(), answer.split_off(start))
    }

    pub fn post(&self, request: Value) -> Value {
        serde_json::from_slice(&self.http("POST /api/matches", "", &request.to_string()).1).unwrap()
    }

    /// A match from a position and a seed of the test's choosing, which no client could have.
    fn fixed(&self, request: Value, start: &Value) -> Value {
        let server = &self.running.server;
        self.running.runtime.as_ref().unwrap().block_on(async {
            let mut draft = creation::draft(server, request.to_string().into()).await.unwrap();
            draft.start = CONTENT.ruleset.read::<Scenario>("it", start).unwrap();
            json!(creation::store(server, draft).await.unwrap())
        })
    }

    fn connect(&self, path: &str) -> Client {
        let stream = TcpStream::connect(self.running.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{}/api/{path}", self.address()), stream).unwrap();
        Client { socket, heard: Vec::new(), seq: 0, asks: 0 }
    }

    fn socket(&self, made: &Value) -> Client {
        self.connect(&format!("matches/{}/socket", made["id"].as_str().unwrap()))
    }

    pub fn join_as(&self, made: &Value, token: &Value, kind: &str) -> Client {
        let mut client = self.socket(made);
        let answer = client.ask(json!({"do": "join", "token": token, "client": kind}));
        assert!(answer["seq"].is_u64(), "{answer}");
        client
    }

    pub fn join(&self, made: &Value, seat: usize) -> Client {
        self.join_as(made, &made["seats"][seat]["token"], "program")
    }

    pub fn claim(&self, code: &Value, token: &str, name: &str) -> Value {
        let mut client = self.connect(&format!("rooms/{}/socket", code.as_str().unwrap()));
        client.send(json!({"token": token, "name": name, "client": "phone"}));
        client.next()
    }
}

pub struct Client {
    socket: WebSocket<TcpStream>,
    /// Every message so far.
    heard: Vec<String>,
    seq: u64,
    asks: u64,
}

impl Client {
    fn send(&mut self, message: impl ToString) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    /// Null, once the server has closed the socket.
    pub fn next(&mut self) -> Value {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    self.heard.push(text.to_string());
                    self.seq = message["seq"].as_u64().unwrap_or(self.seq);
                    return message;
                }
                Ok(Message::Close(_)) | Err(_) => return Value::Null,
                Ok(_) => {}
            }
        }
    }

    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.next())
            .find(|message| message.is_null() || is_wanted(message))
            .unwrap()
    }

    pub fn ask(&mut self, mut request: Value) -> Value {
        self.asks += 1;
        request["ask"] = self.asks.into();
        self.send(&request);
        self.until(|message| message["ask"] == request["ask"])
    }

    /// With the latest `seq`.
    pub fn play(&mut self, mut command: Value) -> Value {
        self.view();
        command["seq"] = self.seq.into();
        self.ask(command)
    }

    pub fn view(&mut self) -> Value {
        self.ask(json!({"do": "view"}))["view"].take()
    }
}

#[track_caller]
fn refused(answer: Value, words: &str) {
    assert!(answer["error"].as_str().is_some_and(|error| error.contains(words)), "no {words:?} in {answer}");
}

fn two_people() -> Value {
    json!({"seats": ["human", "human"]})
}

/// Open floor, with Ada's wizard on 0,1 and Bo's on 6,1.
fn floor(adas_spells: Value) -> Value {
    json!({
        "seed": 3,
        "map": [".......", ".......", "......."],
        "sides": [{"name": "Ada"}, {"name": "Bo"}],
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 1], "spells": adas_spells},
            {"creature": "wizard", "side": 1, "at": [6, 1], "spells": ["wall"]},
        ],
    })
}

fn step(from: u8, to: u8) -> Value {
    json!({"do": "move", "from": [from, 1], "to": [to, 1]})
}

fn end_turn() -> Value {
    json!({"do": "end_turn"})
}
