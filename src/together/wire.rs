//! The messages between a server and its clients.

use crate::content::{Colour, CreatureId, Options, Player, SavedContent, Scenario, SpellId};
use crate::rules::{Command, Event, SideId, Sides, Square};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;
use std::ops::Not;

/// A client that names another is refused. Raise it whenever a game of the last release could not follow a match.
pub const VERSION: u32 = 1;

/// A new match. Its `content`, if it brings any, goes beside these fields.
#[skip_serializing_none]
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct NewMatch {
    #[schemars(length(min = 1, max = 4))]
    pub seats: Vec<NewSeat>,
    #[serde(flatten)]
    pub options: Options,
    /// Whether the host's screen is in the room with the phones, and may move their pieces.
    #[serde(default)]
    pub party: bool,
    pub map: Option<Scenario>,
    pub version: Option<u32>,
}

#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct NewSeat {
    #[schemars(length(max = 100))]
    pub name: Option<String>,
    pub seat: Player,
    pub kind: Option<String>,
    #[schemars(range(min = 1, max = crate::content::MOST_FACES))]
    pub face: Option<u8>,
    pub colour: Option<Colour>,
    pub team: Option<u8>,
    pub by: TakenBy,
}

/// How a person comes by their seat.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TakenBy {
    /// One that is given out when the match is made.
    #[default]
    Token,
    Code,
    /// It is played at the host's screen.
    Host,
}

#[derive(Serialize, Deserialize)]
pub struct Created {
    pub id: String,
    pub seats: Vec<SeatToken>,
    pub host: String,
    pub code: String,
}

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct SeatToken {
    pub token: Option<String>,
}

/// Asks a room for a seat. The client makes up the token, so that asking twice takes only one.
#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub token: String,
    pub name: Option<String>,
    #[serde(default)]
    pub client: Client,
    pub version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Claimed {
    pub id: String,
    /// There is none if every seat is taken.
    pub side: Option<SideId>,
}

#[derive(Serialize, Deserialize)]
pub struct Glance {
    pub your_turn: bool,
    pub over: bool,
    pub title: String,
    pub headline: String,
}

/// What is at the other end, which decides what it is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Client {
    #[default]
    Program,
    /// It is sent the content, and so knows creatures and spells in events by number.
    Game,
    /// It is sent a whole page after every change.
    Phone,
}

/// The requests on a match's socket that are not a [`Command`].
#[skip_serializing_none]
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Ask {
    Join {
        token: Option<String>,
        #[serde(default)]
        client: Client,
        version: Option<u32>,
    },
    Glance {
        token: Option<String>,
    },
    Undo,
    HandOver {
        side: SideId,
        to: Player,
    },
    Name {
        #[schemars(length(max = 100))]
        name: String,
    },
    Rematch,
    Replay,
    Legal,
    Odds {
        command: Command,
    },
    View,
    /// What the piece on `from` can do, with `spell` or without, and in words what it can do at `to`.
    Orders {
        from: Square,
        spell: Option<SpellId>,
        to: Option<Square>,
    },
}

impl Ask {
    pub const VERBS: [&str; 11] = [
        "join",
        "glance",
        "undo",
        "hand_over",
        "name",
        "rematch",
        "replay",
        "legal",
        "odds",
        "view",
        "orders",
    ];
}

/// It is answered without waking the match.
pub const PING: &str = r#"{"do":"ping"}"#;

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct Message {
    #[serde(flatten)]
    pub told: Told,
    /// The `ask` of the request that this answers, if that had one.
    pub ask: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Told {
    Joined(Box<Joined>),
    Update(Box<Moved>),
    Seats {
        seats: Vec<SeatState>,
        #[serde(flatten)]
        standing: Standing,
    },
    Page(Map<String, Value>),
    Reply(Map<String, Value>),
    Error(Denial),
}

impl Told {
    pub fn reply(fields: impl Serialize) -> Told {
        match serde_json::to_value(fields) {
            Ok(Value::Object(fields)) => Told::Reply(fields),
            _ => Told::Reply(Map::new()),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Joined {
    pub side: Option<SideId>,
    pub seq: u32,
    pub view: Value,
    pub version: u32,
    /// Those whose secrets are in the view. Only a host can have several.
    pub sides: Sides,
    pub is_host: bool,
    pub seats: Vec<SeatState>,
    #[serde(flatten)]
    pub standing: Standing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<ForTheGame>,
}

/// What it takes to show a match.
#[derive(Serialize, Deserialize)]
pub struct ForTheGame {
    pub content: SavedContent,
    pub history: Vec<Vec<Event>>,
    pub leaders: Vec<CreatureId>,
    pub is_party: bool,
    /// A watcher is not told it, since it would give them a seat.
    pub code: Option<String>,
}

/// A command, or the undoing of one.
#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct Moved {
    pub seq: u32,
    pub events: Vec<Event>,
    pub side: SideId,
    pub command: Option<Command>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub timed_out: bool,
    /// After an undo: how things stand, and the piece whose command was taken back.
    pub view: Option<Value>,
    pub actor: Option<Square>,
    #[serde(flatten)]
    pub standing: Standing,
}

#[skip_serializing_none]
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Standing {
    pub can_undo: bool,
    /// In whole seconds.
    pub time_left: Option<u16>,
    /// The sides whose pieces this screen may move for them.
    pub guided: Sides,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatState {
    pub name: String,
    pub player: Player,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// The seat has always been a computer's.
    Nobody,
    /// The room code can take it.
    Free,
    Away,
    Here,
}

impl SeatState {
    /// Whether the match cannot begin until somebody takes it.
    pub fn is_awaited(&self) -> bool {
        (self.presence, self.player) == (Presence::Free, Player::Human)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Denial {
    pub error: String,
    /// Whether it is no use connecting again.
    #[serde(rename = "final", default, skip_serializing_if = "Not::not")]
    pub is_final: bool,
}

impl Denial {
    pub fn for_good(error: impl Into<String>) -> Denial {
        Denial { error: error.into(), is_final: true }
    }
}

impl<Words: Into<String>> From<Words> for Denial {
    fn from(words: Words) -> Denial {
        Denial { error: words.into(), is_final: false }
    }
}

pub fn check_version(theirs: Option<u32>) -> Result<(), Denial> {
    theirs.filter(|&theirs| theirs != VERSION).map_or(Ok(()), |theirs| {
        let older = if theirs < VERSION { "your game" } else { "the server" };
        Err(Denial::for_good(format!(
            "the server speaks version {VERSION} of the protocol and your game version {theirs}, so {older} needs updating"
        )))
    })
}
