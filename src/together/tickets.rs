//! The matches on servers that this player has a place in.

use super::Address;
use crate::content::Problem;
use crate::store::{Store, StoredFile};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    /// There is none for a party on this computer, whose address may be another next time.
    pub server: Option<Address>,
    pub id: String,
    /// A watcher has none.
    pub token: Option<String>,
    pub code: Option<String>,
    /// Who plays in it.
    pub title: String,
}

/// The newest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Tickets {
    pub tickets: Vec<Ticket>,
}

impl StoredFile for Tickets {
    const FORMAT: &str = "wizard-arena-tickets";
    const VERSION: u64 = 1;
}

impl Tickets {
    fn path(store: &Store) -> PathBuf {
        store.home().join("tickets.json")
    }

    /// With a notice, if the file was damaged.
    pub fn read(store: &Store) -> Result<(Tickets, Option<Problem>), Problem> {
        store.recover(&Tickets::path(store)).map(|(found, notice)| (found.unwrap_or_default(), notice))
    }

    /// In place of any other for the same seat.
    pub fn keep(store: &Store, ticket: &Ticket) -> Result<(), Problem> {
        Tickets::replace(store, ticket, Some(ticket))
    }

    pub fn forget(store: &Store, ticket: &Ticket) -> Result<(), Problem> {
        Tickets::replace(store, ticket, None)
    }

    fn replace(store: &Store, old: &Ticket, new: Option<&Ticket>) -> Result<(), Problem> {
        let others = Tickets::read(store)?
            .0
            .tickets
            .into_iter()
            .filter(|it| (&it.id, &it.token) != (&old.id, &old.token));
        store.keep(
            &Tickets::path(store),
            &Tickets { tickets: new.cloned().into_iter().chain(others).collect() },
        )
    }
}
