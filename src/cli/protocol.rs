//! What the engine answers to each request.

use crate::content::{Player, Ruleset, unknown};
use crate::rules::{Command, Event, Refusal, SideId};
use crate::table::{Saves, Table, ends_turn};
use crate::text;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const COMMANDS: [&str; 9] = ["move", "attack", "fire", "fly", "guard", "help", "cast", "end_turn", "resign"];
const OTHERS: [&str; 5] = ["ai", "legal", "odds", "view", "save"];

/// The requests that are not a [`Command`].
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Request {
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

/// `request` is a line of JSON, or why the line was not JSON. A reply that is not ok has changed nothing.
pub fn reply(table: &mut Table, request: Result<Value, String>) -> Value {
    match request.and_then(|request| answer(table, &request)) {
        Ok(Value::Object(fields)) => [("ok".to_owned(), true.into())].into_iter().chain(fields).collect(),
        Ok(_) => json!({"ok": true}),
        Err(error) => json!({"ok": false, "error": error}),
    }
}

fn answer(table: &mut Table, request: &Value) -> Result<Value, String> {
    let (ruleset, side) = (table.board().ruleset.clone(), table.board().active());
    let refused = |refusal| text::refusal(&ruleset, refusal);
    let verb = request["do"].as_str().ok_or(r#"a request is an object with "do", such as {"do":"legal"}"#)?;
    if COMMANDS.contains(&verb) {
        let events = table.play(read(&ruleset, request)?).map_err(refused)?;
        return Ok(json!({"events": heard(&ruleset, side, events)}));
    }
    if !OTHERS.contains(&verb) {
        return Err(unknown("request", verb, &[&COMMANDS[..], &OTHERS].concat()));
    }
    match read(&ruleset, request)? {
        Request::Ai { level: Player::Human } => {
            Err(r#""level" must be a computer level, such as "adept""#.to_owned())
        }
        Request::Ai { level } => {
            let (commands, events) = finish_turn(table, level).map_err(refused)?;
            Ok(json!({"commands": ruleset.write(&commands), "events": heard(&ruleset, side, events)}))
        }
        Request::Save { path } => {
            Saves::per_user().write(path.as_ref(), table).map_err(|problem| problem.to_string())?;
            Ok(Value::Null)
        }
        Request::Legal => Ok(json!({"commands": ruleset.write(&table.view(side).legal())})),
        Request::Odds { command } => {
            let forecast = table.view(side).forecast(command).map_err(refused)?;
            Ok(match forecast.damage().zip(forecast.kills()) {
                Some((damage, kills)) => json!({"chance": forecast.odds(), "damage": damage, "kills": kills}),
                None => json!({"chance": forecast.odds()}),
            })
        }
        Request::View { side: number } => {
            let number = number.map_or(side.index(), usize::from);
            let side = table.board().side_numbered(number).ok_or_else(|| {
                format!("there is no side {number}; the sides are 0 to {}", table.seats().len() - 1)
            })?;
            Ok(json!({"view": ruleset.write(&table.position(side))}))
        }
    }
}

fn read<T: JsonSchema + DeserializeOwned>(ruleset: &Ruleset, request: &Value) -> Result<T, String> {
    ruleset.read("the request", request).map_err(|problems| problems.to_string().replace('\n', "; "))
}

fn heard(ruleset: &Ruleset, side: SideId, mut events: Vec<Event>) -> Value {
    events.retain(|event| event.is_heard_by(Some(side)));
    ruleset.write(&events)
}

/// Has a computer of this level play the rest of the turn.
fn finish_turn(table: &mut Table, level: Player) -> Result<(Vec<Command>, Vec<Event>), Refusal> {
    table.active_view().check(Command::EndTurn)?;
    let (mut commands, mut events) = (Vec::new(), Vec::new());
    while !events.iter().any(ends_turn) {
        let decision = table.decide(level);
        commands.push(decision.0);
        events.extend(table.play_decision(decision)?);
    }
    Ok((commands, events))
}
