//! A WebSocket of the page's. Its other half is `web/sockets.js`.

use super::platform::{Lent, lend, take};

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn page_socket_open(url: &Lent) -> u32;
    safe fn page_socket_send(socket: u32, text: &Lent);
    safe fn page_socket_receive(socket: u32) -> isize;
    safe fn page_socket_ending(socket: u32) -> isize;
    safe fn page_socket_close(socket: u32);
}

/// Dropping it closes it.
pub struct Socket(u32);

impl Socket {
    /// Returns at once. What is sent meanwhile waits for the connection.
    pub fn open(url: &str) -> Socket {
        Socket(page_socket_open(&lend(url)))
    }

    pub fn send(&self, text: String) {
        page_socket_send(self.0, &lend(&text));
    }

    /// The next message, if one has come. The last says in plain words why there will be no more.
    pub fn receive(&mut self) -> Option<Result<String, String>> {
        take(page_socket_receive(self.0)).map(Ok).or_else(|| take(page_socket_ending(self.0)).map(Err))
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        page_socket_close(self.0);
    }
}
