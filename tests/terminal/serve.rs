//! `arena serve`, as a process that can be killed.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::Child;
use std::sync::mpsc::{Sender, channel};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(sandbox: &Sandbox) -> Server {
        let (mut process, mut line) =
            (sandbox.command("serve --bind 127.0.0.1:0").spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Server { process, address: line.trim().strip_prefix("listening on http://").expect(&line).to_owned() }
    }

    fn open(&self, path: &str, first: Value) -> (WebSocket<TcpStream>, Value) {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let (mut socket, _) =
            tungstenite::client(format!("ws://{}/api/{path}", self.address), stream).unwrap();
        let answer = ask(&mut socket, &first).unwrap();
        (socket, answer)
    }
}

/// On Unix this is `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn ask(socket: &mut WebSocket<TcpStream>, request: &Value) -> Option<Value> {
    socket.send(Message::text(request.to_string())).ok()?;
    serde_json::from_str(socket.read().ok()?.to_text().ok()?).ok()
}

/// Ends turns as fast as it can until the server dies, and gives the last `seq` that was acknowledged.
fn play(mut socket: WebSocket<TcpStream>, mut seq: u64, played: Sender<()>) -> u64 {
    while let Some(answer) = ask(&mut socket, &json!({"do": "end_turn", "seq": seq})) {
        seq = answer["seq"].as_u64().unwrap_or(seq);
        played.send(()).ok();
    }
    seq
}

#[test]
fn a_hundred_kills_under_play_lose_no_acknowledged_command() {
    let sandbox = Sandbox::new();
    let new = json!({"seats": [{"by": "host"}, {"by": "host"}], "closes": false});
    let matches = {
        let server = Server::start(&sandbox);
        [(); 4].map(|()| server.open("matches", new.clone()).1)
    };
    let mut acknowledged = [0; 4];
    for kill in 0..=100 {
        let (server, (played, plays)) = (Server::start(&sandbox), channel());
        let sockets = matches.iter().zip(acknowledged).map(|(made, acknowledged)| {
            let path = format!("matches/{}/socket", made["id"].as_str().unwrap());
            let (socket, joined) = server.open(&path, json!({"do": "join", "token": made["host"]}));
            let seq = joined["seq"].as_u64().unwrap();
            // One more may have been stored and not yet acknowledged.
            assert!(
                (acknowledged..=acknowledged + 1).contains(&seq),
                "{seq} after {acknowledged}, at kill {kill}"
            );
            assert_eq!([&joined["view"]["round"], &joined["view"]["active"]], [seq / 2 + 1, seq % 2]);
            (socket, seq)
        });
        let start = |(socket, seq)| {
            let played = played.clone();
            std::thread::spawn(move || play(socket, seq, played))
        };
        let players: Vec<_> = sockets.collect::<Vec<_>>().into_iter().map(start).collect();
        plays.iter().take(1 + kill % 13).count();
        drop(server);
        players.into_iter().zip(&mut acknowledged).for_each(|(player, seq)| *seq = player.join().unwrap());
    }
    assert!(acknowledged.iter().sum::<u64>() > 600);
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox);
    sandbox.run(&format!("serve --data other --bind {}", server.address)).fails(1, "cannot listen on");
    sandbox.run("serve --bind 127.0.0.1:0").fails(1, "another server is using it");
    sandbox.run("serve --site .").fails(1, "has no arena.wasm");
    sandbox.run("serve --bind here").fails(2, "looks like");
    sandbox.run("join example.org").fails(2, "room code");
}
