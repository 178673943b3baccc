//! What the engine and the server read and answer alike.

use crate::content::Ruleset;
use crate::rules::{Command, View, forecast};
use crate::text;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::LazyLock;

/// A request of the protocol: a command, or one of the `Other` things that its reader knows.
pub enum Asked<Other> {
    Command(Command),
    Other(Other),
}

/// The words for `do` that are commands.
static COMMANDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let schema = crate::content::schema_of::<Command>();
    let kinds = schema["oneOf"].as_array().into_iter().flatten();
    kinds.filter_map(|kind| kind["properties"]["do"]["const"].as_str().map(String::from)).collect()
});

/// `others` are the words for `do` that `Other` has.
pub fn read<Other: JsonSchema + DeserializeOwned>(
    ruleset: &Ruleset,
    request: &Value,
    others: &[&str],
) -> Result<Asked<Other>, String> {
    let verb = request["do"].as_str().ok_or(r#"a request is an object with "do", such as {"do":"legal"}"#)?;
    let asked = match verb {
        _ if COMMANDS.iter().any(|word| word == verb) => {
            ruleset.read("the request", request).map(Asked::Command)
        }
        _ if others.contains(&verb) => ruleset.read("the request", request).map(Asked::Other),
        _ => {
            let words: Vec<&str> =
                COMMANDS.iter().map(String::as_str).chain(others.iter().copied()).collect();
            return Err(crate::content::unknown("request", verb, &words));
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commands_for_mounts_are_read() {
        let ruleset = crate::content::Content::patched(r#"{"id": "wizard"}"#, "{}").unwrap().ruleset;
        for verb in ["ride", "dismount"] {
            let request = json!({"do": verb, "from": [0, 0], "to": [1, 0]});
            let Ok(Asked::Command(command)) = read::<bool>(&ruleset, &request, &[]) else { panic!("{verb}") };
            assert_eq!(ruleset.write(&command), request);
        }
    }
}
