//! A WebSocket on a thread of its own, so that no frame waits for the network.

use futures_util::{SinkExt, StreamExt};
use std::io::{self, ErrorKind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::tungstenite::{Error, Message};

const PATIENCE: Duration = Duration::from_secs(10);

/// Dropping it closes it.
pub struct Socket {
    outgoing: UnboundedSender<String>,
    incoming: Receiver<Result<String, String>>,
}

impl Socket {
    /// Returns at once. What is sent meanwhile waits for the connection.
    pub fn open(url: &str) -> Socket {
        let ((outgoing, to_send), (heard, incoming), url) = (unbounded_channel(), channel(), url.to_owned());
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let ending = runtime
                .map_err(Error::Io)
                .and_then(|runtime| runtime.block_on(converse(&url, to_send, &heard)));
            heard.send(Err(explain(ending.err().unwrap_or(Error::ConnectionClosed)))).ok();
        });
        Socket { outgoing, incoming }
    }

    /// One that hears `messages`, and nothing else.
    #[cfg(test)]
    pub fn hearing(messages: &[String]) -> Socket {
        let (heard, incoming) = channel();
        messages.iter().for_each(|message| heard.send(Ok(message.clone())).unwrap());
        Socket { outgoing: unbounded_channel().0, incoming }
    }

    pub fn send(&self, text: String) {
        self.outgoing.send(text).ok();
    }

    /// The next message, if one has come. The last says in plain words why there will be no more.
    pub fn receive(&mut self) -> Option<Result<String, String>> {
        self.incoming.try_recv().ok()
    }
}

async fn converse(
    url: &str,
    mut to_send: UnboundedReceiver<String>,
    heard: &Sender<Result<String, String>>,
) -> Result<(), Error> {
    let connecting =
        tokio::time::timeout(PATIENCE, tokio_tungstenite::connect_async_with_config(url, None, true));
    let (mut socket, _) = connecting.await.map_err(io::Error::from)??;
    loop {
        tokio::select! {
            text = to_send.recv() => match text {
                // If that fails, the server may still have said why.
                Some(text) => _ = socket.send(text.into()).await,
                None => return socket.close(None).await,
            },
            message = socket.next() => if let Message::Text(text) = message.ok_or(Error::ConnectionClosed)?? {
                heard.send(Ok(text.to_string())).ok();
            },
        }
    }
}

fn explain(error: Error) -> String {
    let words = match &error {
        Error::Io(error) => match (error.kind(), error.get_ref().and_then(|inner| inner.downcast_ref())) {
            (_, Some(rustls::Error::InvalidCertificate(why))) => {
                return format!("the server's certificate is not trusted ({why})");
            }
            (_, Some(_)) => "the server does not speak https; try its address with http://",
            (ErrorKind::ConnectionRefused, _) => "no server is running at that address",
            (ErrorKind::TimedOut, _) => {
                "the server does not answer; it may be off, on another network or behind a firewall"
            }
            (ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable, _) => {
                "that address cannot be reached from this network"
            }
            (ErrorKind::ConnectionReset | ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof, _) => {
                "the connection was lost"
            }
            _ => return format!("that address cannot be reached ({error})"),
        },
        Error::Http(answer) if answer.status().is_server_error() => {
            "the proxy at that address has no game server running behind it"
        }
        Error::Http(answer) => {
            return format!("that address has no Wizard Arena server; it answers {}", answer.status());
        }
        Error::Url(_) | Error::HttpFormat(_) => "that is not the address of a server",
        _ => "the connection was lost",
    };
    words.to_owned()
}
