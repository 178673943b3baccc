//! What the engine answers to each request.

use crate::content::{Player, Ruleset};
use crate::rules::{Command, Event, check, legal};
use crate::session::{Request, Saves, Session, Update, Viewer};
use crate::text;
use crate::together::questions::{self, Asked};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{self, Write};

const OTHERS: [&str; 5] = ["ai", "legal", "odds", "view", "save"];

/// The requests that are not a [`Command`].
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Query {
    Ai {
        level: Player,
    },
    Legal,
    Odds {
        command: Command,
    },
    View {
        side: Option<u8>,
    },
    Save {
        #[schemars(length(min = 1))]
        path: String,
    },
}

/// What follows `"ok": true` in a reply.
enum Answer {
    Fields(Value),
    /// There may be millions, which as one JSON value would take many times the room of their text.
    Commands(Vec<Command>),
}

/// Writes one line. `request` is a line of JSON, or why the line was not JSON. A reply that is not ok has changed
/// nothing.
pub fn reply(session: &mut Session, request: Result<Value, String>, out: &mut impl Write) -> io::Result<()> {
    let reply = match request.and_then(|request| answer(session, &request)) {
        Ok(Answer::Fields(Value::Object(fields))) => {
            [("ok".to_owned(), true.into())].into_iter().chain(fields).collect()
        }
        Ok(Answer::Fields(_)) => json!({"ok": true}),
        Ok(Answer::Commands(commands)) => {
            return write_commands(session.state().board().ruleset(), &commands, out);
        }
        Err(error) => json!({"ok": false, "error": error}),
    };
    writeln!(out, "{reply}")
}

fn write_commands(ruleset: &Ruleset, commands: &[Command], out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"ok":true,"commands":["#)?;
    for (index, command) in commands.iter().enumerate() {
        write!(out, "{}{}", if index == 0 { "" } else { "," }, ruleset.write_text(command))?;
    }
    writeln!(out, "]}}")
}

fn answer(session: &mut Session, request: &Value) -> Result<Answer, String> {
    let state = session.state();
    let (ruleset, side) = (state.board().ruleset().clone(), state.board().active());
    let viewer = session.viewer(side.into());
    let refused = |refusal| text::refusal(&ruleset, refusal);
    let query = match questions::read(&ruleset, request, &OTHERS)? {
        Asked::Other(query) => query,
        Asked::Command(command) => {
            session.submit(side, Request::Play(command)).map_err(refused)?;
            return Ok(Answer::Fields(json!({"events": ruleset.write(&played(session, viewer).1)})));
        }
    };
    let fields = match query {
        Query::Ai { level: Player::Human } => {
            Err(r#""level" must be a computer level, such as "adept""#.to_owned())
        }
        Query::Ai { level } => {
            check::command(state.view(side), Command::EndTurn).map_err(refused)?;
            session.finish_turn(level.into());
            let (commands, events) = played(session, viewer);
            Ok(json!({"commands": ruleset.write(&commands), "events": ruleset.write(&events)}))
        }
        Query::Save { path } => {
            Saves::per_user().write(path.as_ref(), state).map_err(|problem| problem.to_string())?;
            Ok(Value::Null)
        }
        Query::Legal => return Ok(Answer::Commands(legal::commands(state.view(side)))),
        Query::Odds { command } => questions::odds(state.view(side), command),
        Query::View { side: number } => {
            let number = number.map_or(side.index(), usize::from);
            let side = state.board().side_numbered(number).ok_or_else(|| {
                format!("there is no side {number}; the sides are 0 to {}", state.seats().len() - 1)
            })?;
            Ok(json!({"view": ruleset.write(&state.position(side))}))
        }
    };
    fields.map(Answer::Fields)
}

/// The commands and the events that `viewer` has yet to hear of. A bot reads its own secrets from its view, so
/// the protocol has no events for them.
fn played(session: &Session, mut viewer: Viewer) -> (Vec<Command>, Vec<Event>) {
    let (mut commands, mut all) = (Vec::new(), Vec::new());
    for update in session.updates(&mut viewer) {
        if let Update::Played { command, events, .. } = update {
            commands.extend(command);
            all.extend(events.into_iter().filter(|event| !matches!(event, Event::Secret { .. })));
        }
    }
    (commands, all)
}
