//! What the engine and the server read and answer alike.

use crate::content::Ruleset;
use crate::rules::{Command, View, forecast};
use crate::text;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// A request of the protocol: a command, or one of the `Other` things that its reader knows.
pub enum Asked<Other> {
    Command(Command),
    Other(Other),
}

const COMMANDS: [&str; 9] = ["move", "attack", "fire", "fly", "guard", "help", "cast", "end_turn", "resign"];

/// `others` are the words for `do` that `Other` has.
pub fn read<Other: JsonSchema + DeserializeOwned>(
    ruleset: &Ruleset,
    request: &Value,
    others: &[&str],
) -> Result<Asked<Other>, String> {
    let verb = request["do"].as_str().ok_or(r#"a request is an object with "do", such as {"do":"legal"}"#)?;
    let asked = match verb {
        _ if COMMANDS.contains(&verb) => ruleset.read("the request", request).map(Asked::Command),
        _ if others.contains(&verb) => ruleset.read("the request", request).map(Asked::Other),
        _ => return Err(crate::content::unknown("request", verb, &[&COMMANDS[..], others].concat())),
    };
    asked.map_err(|problems| problems.to_string().replace('\n', "; "))
}

pub fn odds(view: View, command: Command) -> Result<Value, String> {
    let forecast =
        forecast::of(view, command).map_err(|refusal| text::refusal(view.board.ruleset(), refusal))?;
    Ok(match forecast.damage().zip(forecast.kills()) {
        Some((damage, kills)) => json!({"chance": forecast.odds(), "damage": damage, "kills": kills}),
        None => json!({"chance": forecast.odds()}),
    })
}
