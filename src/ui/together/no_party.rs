//! A page cannot listen for connections.

use crate::together::Address;
use crate::ui::app::Shared;

pub struct Party {
    pub address: Address,
}

impl Party {
    pub fn open(_: &Shared) -> Result<Party, String> {
        Err("a browser cannot hold a party; use the desktop game, or a server".to_owned())
    }
}
