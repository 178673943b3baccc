//! Addresses and links, as people type and paste them.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A server's `http` or `https` address, with no `/` at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address(String);

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub server: Address,
    pub destination: Destination,
}

/// What follows the `#` of a link, which a browser never sends.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Room {
        code: String,
    },
    /// With no token, to watch it.
    Match {
        id: String,
        token: Option<String>,
    },
}

impl Address {
    /// One with no scheme is taken to have TLS, unless it names a port or is a number.
    pub fn parse(typed: &str) -> Result<Address, String> {
        let typed = typed.trim().split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        let host = rest.split('/').next().unwrap_or_default();
        let is_plain =
            host.contains(':') || host == "localhost" || host.parse::<std::net::Ipv4Addr>().is_ok();
        let scheme = match &*scheme.to_lowercase() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            "" if is_plain => "http",
            "" => "https",
            other => return Err(format!("an address starts with http or https, not {other}")),
        };
        if host.is_empty() || !rest.chars().all(|letter| letter.is_ascii_graphic()) {
            return Err("an address looks like arena.example.org or 192.168.1.5:7707".to_owned());
        }
        // A server has the browser's game under `/play/`.
        let rest = rest.trim_end_matches("index.html").trim_end_matches('/').trim_end_matches("/play");
        Ok(Address(format!("{scheme}://{rest}")))
    }

    pub fn socket(&self, path: &str) -> String {
        format!("{}/api/{path}", self.0.replacen("http", "ws", 1))
    }

    /// Without its scheme, to be read out.
    pub fn short(&self) -> &str {
        self.0.split_once("://").map_or(&self.0, |(_, rest)| rest)
    }
}

impl Link {
    pub const CODE_LETTERS: usize = 6;

    /// A link, or an address and a room code with a space between them.
    pub fn parse(typed: &str) -> Result<Link, String> {
        let (server, place) = (typed.trim().split_once(['#', ' ']))
            .ok_or("a link has the room code after a #, or give the address, a space and the code")?;
        let (place, token) =
            place.trim().split_once('.').map_or((place.trim(), None), |(id, token)| (id, Some(token)));
        let destination = match place.len() {
            _ if !place.chars().all(|letter| letter.is_ascii_alphanumeric()) => None,
            Link::CODE_LETTERS => Some(Destination::Room { code: place.to_uppercase() }),
            16.. => Some(Destination::Match { id: place.to_owned(), token: token.map(str::to_owned) }),
            _ => None,
        };
        let destination = destination.ok_or(format!("a room code has {} letters", Link::CODE_LETTERS))?;
        Ok(Link { server: Address::parse(server)?, destination })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Link { server: Address(server), destination } = self;
        match destination {
            Destination::Room { code: place } | Destination::Match { id: place, token: None } => {
                write!(f, "{server}/#{place}")
            }
            Destination::Match { id, token: Some(token) } => write!(f, "{server}/#{id}.{token}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_however_it_is_typed() {
        let read = [
            (" 192.168.1.5:7707 bcdfgh\n", "http://192.168.1.5:7707/#BCDFGH"),
            ("example.org/arena/#BCDFGH", "https://example.org/arena/#BCDFGH"),
            ("HTTP://example.org/play/index.html?from=chat#BCDFGH", "http://example.org/#BCDFGH"),
            ("wss://[::1]:8/#b0123456789abcdef.00ff", "https://[::1]:8/#b0123456789abcdef.00ff"),
        ];
        for (typed, link) in read {
            assert_eq!(Link::parse(typed).unwrap().to_string(), link);
        }
        let refused = [
            ("example.org", "room code"),
            ("example.org BCD", "6 letters"),
            ("ftp://x#BCDFGH", "not ftp"),
            ("#BCDFGH", "looks like"),
            ("x#../../a", "6 letters"),
        ];
        for (typed, words) in refused {
            assert!(Link::parse(typed).unwrap_err().contains(words), "{typed}");
        }
    }
}
