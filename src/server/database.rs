//! The matches, in SQLite. A match is how it opened and a list of entries, which is only ever added to.
//!
//! One thread has the connection. All that is waiting for it goes into one transaction, so that a thousand matches
//! share one wait for the disk.

use rusqlite::{Connection, ErrorCode, OptionalExtension, params};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::sync::oneshot;

/// Once a release has written a version, changing the tables or their JSON means a new one, and migrating the old.
const VERSION: u32 = 1;
const TABLES: &str = "
    CREATE TABLE contents (id TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE matches (
        key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, code TEXT NOT NULL UNIQUE,
        content TEXT NOT NULL REFERENCES contents, opening TEXT NOT NULL, at INTEGER NOT NULL DEFAULT (unixepoch())
    );
    CREATE TABLE entries (
        key INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, number INTEGER NOT NULL, entry TEXT NOT NULL,
        at INTEGER NOT NULL DEFAULT (unixepoch()), PRIMARY KEY (key, number)
    ) WITHOUT ROWID;";

/// It does its work, and gives what is to be called with the outcome of the transaction.
type Job = Box<dyn FnOnce(&Connection) -> Box<dyn FnOnce(Result<(), String>)> + Send>;

pub struct Database {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

pub struct StoredMatch {
    pub key: i64,
    pub code: String,
    pub content: String,
    pub opening: String,
    pub entries: Vec<String>,
}

impl Database {
    pub fn open(folder: &Path, megabytes: u32) -> Result<Database, String> {
        let path = folder.join("matches.sqlite");
        let failed = |why: String| format!("{}: {why}", path.display());
        std::fs::create_dir_all(folder)
            .map_err(|error| failed(format!("its folder cannot be made: {error}")))?;
        let (connection, version) = connect(&path, megabytes).map_err(|error| failed(explain(&error)))?;
        if version > VERSION {
            return Err(failed(crate::store::too_new(version.into(), VERSION.into())));
        }
        let (jobs, waiting) = channel();
        Ok(Database {
            jobs: Some(jobs),
            thread: Some(std::thread::spawn(move || work(&connection, &waiting))),
        })
    }

    /// It returns when the entry is on the disk.
    pub async fn append(&self, key: i64, number: u32, entry: String) -> Result<(), String> {
        self.write(move |connection| {
            let mut insert =
                connection.prepare_cached("INSERT INTO entries (key, number, entry) VALUES (?, ?, ?)")?;
            insert.execute(params![key, number, entry]).map(drop)
        })
        .await
    }

    /// `content` is its id and its JSON. Says whether there was room for it among the `most`, and its code was free.
    pub async fn add(
        &self,
        [id, code, opening]: [String; 3],
        content: (String, std::sync::Arc<str>),
        most: u32,
    ) -> Result<bool, String> {
        self.write(move |connection| {
            if connection.query_row("SELECT count(*) FROM matches", [], |row| row.get::<_, u32>(0))? >= most {
                return Ok(false);
            }
            connection
                .execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", params![content.0, &*content.1])?;
            let insert = "INSERT OR IGNORE INTO matches (id, code, content, opening) VALUES (?, ?, ?, ?)";
            Ok(connection.execute(insert, [id, code, content.0, opening])? == 1)
        })
        .await
    }

    pub async fn expire(&self, kept: Duration) -> Result<(), String> {
        self.write(move |connection| {
            let last = "SELECT at FROM entries WHERE entries.key = matches.key ORDER BY number DESC LIMIT 1";
            let delete = format!("DELETE FROM matches WHERE coalesce(({last}), at) <= unixepoch() - ?");
            connection.execute(&delete, [kept.as_secs() as i64])?;
            connection
                .execute("DELETE FROM contents WHERE id NOT IN (SELECT content FROM matches)", [])
                .map(drop)
        })
        .await
    }

    pub async fn load(&self, id: String) -> Result<Option<StoredMatch>, String> {
        self.read(move |connection| {
            let mut entries =
                connection.prepare_cached("SELECT entry FROM entries WHERE key = ? ORDER BY number")?;
            let stored = |row: &rusqlite::Row| {
                let (key, code, content, opening) = row.try_into()?;
                let entries = entries.query_map([key], |row| row.get(0))?.collect::<Result<_, _>>()?;
                Ok(StoredMatch { key, code, content, opening, entries })
            };
            connection
                .query_row("SELECT key, code, content, opening FROM matches WHERE id = ?", [id], stored)
                .optional()
        })
        .await
    }

    pub async fn has(&self, id: String) -> Result<bool, String> {
        Ok(self.look_up("SELECT id FROM matches WHERE id = ?", id).await?.is_some())
    }

    pub async fn id_for(&self, code: String) -> Result<Option<String>, String> {
        self.look_up("SELECT id FROM matches WHERE code = ?", code).await
    }

    pub async fn content(&self, id: String) -> Result<Option<String>, String> {
        self.look_up("SELECT json FROM contents WHERE id = ?", id).await
    }

    async fn look_up(&self, query: &'static str, value: String) -> Result<Option<String>, String> {
        self.read(move |connection| {
            connection.prepare_cached(query)?.query_row([value], |row| row.get(0)).optional()
        })
        .await
    }

    async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, String> {
        self.run(job).await?.0
    }

    pub(super) async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, String> {
        let (made, committed) = self.run(job).await?;
        made.and_then(|made| committed.map(|()| made))
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<(Result<T, String>, Result<(), String>), String> {
        let (tell, told) = oneshot::channel();
        let job: Job = Box::new(|connection| {
            let made = job(connection).map_err(|error| explain(&error));
            Box::new(|committed| drop(tell.send((made, committed))))
        });
        self.jobs.as_ref().map(|jobs| jobs.send(job));
        told.await.map_err(|_| "the server's store has stopped".to_owned())
    }
}

/// It waits for the file to be let go, so that another server can have it at once.
impl Drop for Database {
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// With the version of its tables.
fn connect(path: &Path, megabytes: u32) -> rusqlite::Result<(Connection, u32)> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(1))?;
    connection.execute_batch(
        "-- Each command changes a page of its own match, so small pages mean less to write.
        PRAGMA page_size = 1024; PRAGMA cache_size = -16000;
        -- Two servers on one file would each think that they had its matches to themselves.
        PRAGMA locking_mode = EXCLUSIVE;
        PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 16000; PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON; BEGIN EXCLUSIVE",
    )?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version == 0 {
        connection.execute_batch(&format!("{TABLES} PRAGMA user_version = {VERSION};"))?;
    }
    let page: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
    connection.execute_batch(&format!(
        "COMMIT; PRAGMA max_page_count = {};",
        (u64::from(megabytes) << 20) / u64::from(page)
    ))?;
    Ok((connection, version))
}

fn work(connection: &Connection, waiting: &Receiver<Job>) {
    let execute = |sql| connection.execute_batch(sql).map_err(|error| explain(&error));
    for first in waiting {
        let (mut outcome, mut done) = (execute("BEGIN"), Vec::new());
        for job in std::iter::once(first).chain(waiting.try_iter().take(2000)) {
            done.push(job(connection));
            // A statement that finds the disk full may take the whole transaction back.
            if connection.is_autocommit() {
                outcome = Err(FULL.to_owned());
                break;
            }
        }
        let outcome = outcome.and_then(|()| execute("COMMIT"));
        if !connection.is_autocommit() {
            execute("ROLLBACK").ok();
        }
        done.into_iter().for_each(|tell| tell(outcome.clone()));
    }
}

const FULL: &str = "the server's disk is full";

fn explain(error: &rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => FULL.to_owned(),
        Some(ErrorCode::DatabaseBusy) => "another server is using it".to_owned(),
        _ => format!("the server's store has failed: {error}"),
    }
}
