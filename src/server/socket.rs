//! One client's WebSocket: its limits, and the way between it and a room.

use super::Server;
use super::allowance::Allowance;
use super::messages::plain;
use super::room::{self, Request, Visit};
use crate::together::wire::{Denial, Told};
use axum::extract::ws::{Message, WebSocket};
use serde_json::Value;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at, timeout};

/// In bytes. The longest real request is a twentieth of this.
pub const LONGEST_MESSAGE: usize = 4096;
const BURST: u16 = 400;
const EACH_SECOND: f32 = 200.;
/// How many messages may wait for a slow reader.
const BACKLOG: usize = 256;
/// A client is pinged this often, and dropped if it has not answered the one before or cannot be written to.
const PATIENCE: Duration = Duration::from_secs(30);

/// Serves a client of a match until either of them goes.
pub async fn listen(server: Arc<Server>, mut socket: WebSocket, id: String) {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let door = match room::enter(&server, &id).await {
        Ok(door) => door,
        Err(denial) => return part(socket, Told::Error(denial)).await,
    };
    let (number, (outbox, mut to_send)) = (COUNT.fetch_add(1, Ordering::Relaxed), mpsc::channel(BACKLOG));
    door.send(Visit::Arrive { socket: number, outbox }).await.ok();
    let (mut allowance, mut pings, mut is_silent) =
        (Allowance::new(BURST, EACH_SECOND), interval_at(Instant::now() + PATIENCE, PATIENCE), false);
    let last_word = loop {
        let outgoing = tokio::select! {
            biased;
            text = to_send.recv() => match text {
                Some(text) => Message::text(text),
                None => break None,
            },
            _ = pings.tick() => match std::mem::replace(&mut is_silent, true) {
                true => break None,
                false => Message::Ping(Default::default()),
            },
            message = socket.recv() => {
                is_silent = false;
                let text = match message {
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                    Some(Ok(Message::Close(_))) | None => break None,
                    Some(Ok(Message::Text(text))) => Some(text),
                    Some(Ok(Message::Binary(_))) => None,
                    Some(Err(_)) => break Some(format!("a message must be text in UTF-8, of at most {LONGEST_MESSAGE} bytes")),
                };
                let refuse = |why: String, ask| Message::text(plain(Told::Error(why.into()), ask));
                match (text.as_deref().ok_or("a message must be text".to_owned()).and_then(read), allowance.take()) {
                    (Err(why), _) => refuse(why, None),
                    (Ok(request), false) => refuse(format!("slow down: the limit is {EACH_SECOND} messages a second"), request.ask),
                    (Ok(request), _) if request.body["do"] == "ping" => Message::text(plain(Told::reply(()), request.ask)),
                    (Ok(request), _) => match door.send(Visit::Say { socket: number, request }).await {
                        Ok(()) => continue,
                        Err(_) => break None,
                    },
                }
            }
        };
        if !matches!(timeout(PATIENCE, socket.send(outgoing)).await, Ok(Ok(()))) {
            break None;
        }
    };
    door.send(Visit::Leave { socket: number }).await.ok();
    if let Some(why) = last_word {
        part(socket, Told::Error(why.into())).await;
    }
}

fn read(text: &str) -> Result<Request, String> {
    let mut body: Value = serde_json::from_str(text).map_err(|error| format!("not valid JSON: {error}"))?;
    let mut number = |name: &str| {
        let given = body.as_object_mut().and_then(|fields| fields.remove(name));
        given.map(|given| given.as_u64().ok_or(format!("\"{name}\" must be a whole number"))).transpose()
    };
    Ok(Request { seq: number("seq")?, ask: number("ask")?, body: body.into() })
}

/// The only message of a socket that is opened for one question.
pub async fn question(socket: &mut WebSocket, limit: usize) -> Result<Vec<u8>, Denial> {
    match timeout(PATIENCE, socket.recv()).await {
        Ok(Some(Ok(Message::Text(text)))) => Ok(text.as_bytes().to_vec()),
        Err(_) => Err("the request took too long to come".into()),
        _ => Err(format!("the request must be text, of at most {limit} bytes").into()),
    }
}

/// Says one thing and closes. It reads on for a moment, since closing on unread bytes would lose what it has said.
pub async fn part(mut socket: WebSocket, told: Told) {
    let farewell = async move {
        socket.send(Message::text(plain(told, None))).await?;
        socket.send(Message::Close(None)).await?;
        while socket.recv().await.transpose()?.is_some() {}
        Ok::<_, axum::Error>(())
    };
    timeout(Duration::from_secs(5), Box::pin(farewell)).await.ok();
}
