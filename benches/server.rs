//! The server under load, on Linux and on loopback: `cargo bench --bench server [-- live|flat|idle [COUNT]]`.
//!
//! It starts `arena serve` with an empty store, and plays against it from this process. Each match has two people,
//! a socket for each, and four pieces a side, which take a step each and end the turn.

use futures_util::{SinkExt, StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

const LENGTH: Duration = Duration::from_secs(20);
const MOST: usize = 12_000;
const ARMY: [&str; 4] = ["wizard", "knight", "archer", "wolf"];

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(2 * MOST as u64 + 100).unwrap();
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let count = words.get(1).map(|count| count.parse::<usize>().expect("a count").min(MOST));
    for load in
        ["live", "flat", "idle"].into_iter().filter(|load| words.first().is_none_or(|word| word == load))
    {
        match load {
            "live" => play(count.unwrap_or(1000), Some(Duration::from_secs(1))).await,
            "flat" => play(count.unwrap_or(1000), None).await,
            _ => idle(count.unwrap_or(10_000)).await,
        }
    }
}

/// With no `pace`, each match plays as fast as it is answered, and the server has only one core.
async fn play(count: usize, pace: Option<Duration>) {
    let server = Server::start(pace.is_none());
    let matches = server.fill(count).await;
    let (began, cpu) = (Instant::now(), server.cpu_seconds());
    let start = |(number, sockets)| {
        let first = began + pace.unwrap_or_default().mul_f64(number as f64 / count as f64);
        tokio::spawn(play_one(sockets, first, pace, began + LENGTH))
    };
    let (mut waits, mut sockets) = (Vec::new(), Vec::new());
    for player in matches.into_iter().enumerate().map(start).collect::<Vec<_>>() {
        let (its_waits, its_sockets) = player.await.unwrap();
        waits.extend(its_waits);
        sockets.push(its_sockets);
    }
    let (seconds, cpu) = (began.elapsed().as_secs_f64(), server.cpu_seconds() - cpu);
    waits.sort();
    let percentile = |share: usize| waits[(waits.len() - 1) * share / 100].as_secs_f64() * 1e3;
    println!(
        "{count} matches, {}: {:.0} commands a second; answered in {:.1} ms (median), {:.1} (99th percentile), {:.1} (most); \
         {:.0} µs of processor a command; {} MB",
        if pace.is_some() { "a command a second each" } else { "flat out on one core" },
        waits.len() as f64 / seconds,
        percentile(50),
        percentile(99),
        percentile(100),
        cpu * 1e6 / waits.len() as f64,
        server.megabytes("VmHWM"),
    );
}

/// A wait is counted from when the command was due, so that one late answer cannot hide those that it holds up.
async fn play_one(
    mut sockets: [Socket; 2],
    mut due: Instant,
    pace: Option<Duration>,
    end: Instant,
) -> (Vec<Duration>, [Socket; 2]) {
    #[derive(Deserialize)]
    struct Update {
        seq: usize,
    }
    let mut waits = Vec::new();
    while due < end {
        let seq = waits.len();
        let (turn, piece) = (seq / (ARMY.len() + 1), seq % (ARMY.len() + 1));
        let (side, is_out) = (turn % 2, turn / 2 % 2);
        let command = match ARMY.get(piece) {
            Some(_) => {
                json!({"do": "move", "from": [1 + 11 * side + is_out, 2 * piece], "to": [2 + 11 * side - is_out, 2 * piece], "seq": seq})
            }
            None => json!({"do": "end_turn", "seq": seq}),
        };
        if pace.is_some() {
            sleep_until(due).await;
        }
        sockets[side].send(command.to_string().into()).await.unwrap();
        for listener in [side, 1 - side] {
            let text = hear(&mut sockets[listener]).await;
            assert_eq!(serde_json::from_str::<Update>(&text).expect(&text).seq, seq + 1);
        }
        waits.push(due.elapsed());
        due = pace.map_or_else(Instant::now, |pace| due + pace);
    }
    (waits, sockets)
}

async fn idle(count: usize) {
    let server = Server::start(false);
    let _sockets = server.fill(count / 2).await;
    sleep(Duration::from_secs(5)).await;
    println!(
        "{count} idle sockets in {} matches, all still in memory: {} MB",
        count / 2,
        server.megabytes("VmRSS")
    );
}

async fn hear(socket: &mut Socket) -> String {
    loop {
        let message = tokio::time::timeout(LENGTH, socket.next()).await.expect("an answer").unwrap().unwrap();
        if message.is_text() {
            return message.to_string();
        }
    }
}

struct Server {
    process: Child,
    address: String,
    _data: tempfile::TempDir,
}

impl Server {
    fn start(is_on_one_core: bool) -> Server {
        // Not in the system's temporary folder, which may be in memory.
        let (data, mut line) = (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), String::new());
        let mut command = Command::new("taskset");
        command.args([
            if is_on_one_core { "1" } else { "ffffffff" },
            env!("CARGO_BIN_EXE_arena"),
            "serve",
            "--bind",
            "127.0.0.1:0",
            "--data",
        ]);
        let mut process = command.arg(data.path()).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Server { process, address: line.trim().replace("listening on http", "ws"), _data: data }
    }

    async fn fill(&self, matches: usize) -> Vec<[Socket; 2]> {
        let pieces = (0..2).flat_map(|side| {
            (0..).zip(ARMY).map(
                move |(row, kind)| json!({"creature": kind, "side": side, "at": [1 + 11 * side, 2 * row]}),
            )
        });
        let map =
            json!({"map": vec![".".repeat(15); 11], "sides": [{}, {}], "pieces": pieces.collect::<Vec<_>>()});
        let new = json!({"seats": ["human", "human"], "closes": false, "map": map});
        let one = async |_| {
            let made: Value = serde_json::from_str(&self.open("matches", &new).await.1).unwrap();
            let path = format!("matches/{}/socket", made["id"].as_str().expect("a match"));
            let join = |seat: usize| json!({"do": "join", "token": made["seats"][seat]["token"]});
            [self.open(&path, &join(0)).await.0, self.open(&path, &join(1)).await.0]
        };
        stream::iter(0..matches).map(one).buffer_unordered(16).collect().await
    }

    async fn open(&self, path: &str, first: &Value) -> (Socket, String) {
        let (url, config) =
            (format!("{}/api/{path}", self.address), WebSocketConfig::default().read_buffer_size(1024));
        let (mut socket, _) = connect_async_with_config(url, Some(config), true).await.unwrap();
        socket.send(first.to_string().into()).await.unwrap();
        let answer = hear(&mut socket).await;
        (socket, answer)
    }

    fn cpu_seconds(&self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.).sum()
    }

    fn megabytes(&self, field: &str) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() * 1024 / 1_000_000
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
