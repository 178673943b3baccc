//! One question to a server, and its answer.

use super::wire::{Message, Told};
use crate::host::Socket;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::marker::PhantomData;

/// In seconds. A host's mods may take this long to send.
const PATIENCE: f64 = 40.;

pub struct Errand<Answer> {
    socket: Socket,
    began: Option<f64>,
    answer: PhantomData<Answer>,
}

impl<Answer: DeserializeOwned> Errand<Answer> {
    pub fn send(url: &str, question: Value) -> Errand<Answer> {
        let socket = Socket::open(url);
        socket.send(question.to_string());
        Errand { socket, began: None, answer: PhantomData }
    }

    /// The answer or why there is none, once. `now` is in seconds.
    pub fn poll(&mut self, now: f64) -> Option<Result<Answer, String>> {
        let is_late = now - *self.began.get_or_insert(now) > PATIENCE;
        let heard = self.socket.receive().or(is_late.then(|| Err(super::remote::SILENT.to_owned())))?;
        Some(heard.and_then(|text| match super::remote::read(&text)? {
            Message { told: Told::Reply(fields), .. } => {
                serde_json::from_value(fields.into()).map_err(super::remote::unreadable)
            }
            Message { told: Told::Error(denial), .. } => Err(denial.error),
            _ => Err(super::remote::unreadable("it is no reply")),
        }))
    }
}
