//! Playing through a server: what is said on the wire, and the game's own end of it. `docs/server.md` has the protocol.

mod errand;
mod link;
pub mod questions;
mod remote;
mod tickets;
pub mod wire;

pub use errand::Errand;
pub use link::{Address, Destination, Link};
pub use remote::{Arrival, News, Remote, Room};
pub use tickets::{Ticket, Tickets};

/// 128 random bits, as text.
pub fn new_token() -> String {
    hex::encode(crate::host::random_bytes::<16>())
}
