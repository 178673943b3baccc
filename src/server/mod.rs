//! The server for matches that are played together. `docs/server.md` has its protocol and its limits.
//!
//! A `socket` task reads one client. It passes what it hears to the match's `room`, a task that owns the `table`,
//! stores each change in the `database`, and then tells every listener what that one may know.

mod allowance;
mod contents;
mod creation;
mod database;
mod messages;
mod phone;
mod pictures;
mod room;
mod routes;
mod socket;
mod table;
#[cfg(test)]
pub mod tests;

pub use creation::CODE_LETTERS;

use crate::content::Content;
use allowance::{Allowances, Places};
use contents::Contents;
use database::Database;
use room::Rooms;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

pub const USUAL_PORT: u16 = 7707;

pub struct Config {
    /// The folder of its database.
    pub data: PathBuf,
    /// The folder of the browser build, if it is to be served too.
    pub site: Option<PathBuf>,
    /// For a match that brings none.
    pub content: Content,
    /// What its ids and room codes start with, so that a proxy can tell several servers apart.
    pub letter: Option<char>,
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub sockets: usize,
    pub matches: u32,
    pub stored_megabytes: u32,
    /// After this, a match in which nothing happens leaves memory.
    pub idle: Duration,
    /// After this, it is deleted.
    pub kept: Duration,
    /// Between a computer's commands while people are looking, so that they can follow them.
    pub pause: Duration,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            sockets: 30_000,
            matches: 100_000,
            stored_megabytes: 4000,
            idle: Duration::from_secs(60),
            pause: Duration::from_millis(450),
            kept: Duration::from_secs(90 * 24 * 60 * 60),
        }
    }
}

/// What all the tasks share.
struct Server {
    database: Database,
    contents: Contents,
    rooms: Rooms,
    limits: Limits,
    letter: Option<char>,
    has_site: bool,
    sockets: Arc<Places>,
    /// For requests that may be large.
    uploads: Semaphore,
    /// Computers take turns on all the cores but one, which leaves that one to answer people.
    thinkers: Semaphore,
    painter: Semaphore,
    guesses: Allowances,
    creations: Allowances,
}

/// A server on threads of its own. Dropping it stops it.
pub struct Running {
    pub address: SocketAddr,
    runtime: Option<Runtime>,
    #[cfg(test)]
    server: Arc<Server>,
}

impl Running {
    pub fn start(listener: TcpListener, config: Config) -> Result<Running, String> {
        let failed = |error: std::io::Error| format!("the server cannot start: {error}");
        // Most systems allow a program only about a thousand sockets, unless it asks.
        rlimit::increase_nofile_limit(config.limits.sockets as u64 + 100).ok();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let server = Arc::new(Server {
            database: Database::open(&config.data, config.limits.stored_megabytes)?,
            contents: Contents::new(config.content),
            rooms: Rooms::default(),
            limits: config.limits,
            letter: config.letter,
            has_site: config.site.is_some(),
            sockets: Arc::default(),
            uploads: Semaphore::new(16),
            thinkers: Semaphore::new((cores - 1).max(1)),
            painter: Semaphore::new(1),
            guesses: Allowances::a_minute(10),
            creations: Allowances::a_minute(10),
        });
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build().map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let listener =
            runtime.block_on(async { tokio::net::TcpListener::from_std(listener) }).map_err(failed)?;
        runtime.spawn(routes::serve(listener, server.clone(), config.site));
        runtime.spawn(expire(server.clone()));
        Ok(Running {
            address,
            runtime: Some(runtime),
            #[cfg(test)]
            server,
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(|runtime| runtime.shutdown_timeout(Duration::from_secs(5)));
    }
}

async fn expire(server: Arc<Server>) {
    loop {
        // If the disk is full, the next hour may be better.
        server.database.expire(server.limits.kept).await.ok();
        tokio::time::sleep(Duration::from_secs(60 * 60)).await;
    }
}

/// Does work that takes more than a moment on another thread, so that it delays no other match.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, String> {
    tokio::task::spawn_blocking(work).await.map_err(|_| "the server met an internal error".to_owned())
}

/// SHA-256, in hexadecimal.
fn digest(text: &str) -> String {
    hex::encode(ring::digest::digest(&ring::digest::SHA256, text.as_bytes()))
}
