//! The game in words, for both the window and the terminal.

mod abilities;
mod blows;
mod combat;
mod creatures;
mod events;
mod gear;
mod line;
mod messages;
mod odds;
mod refusals;
mod spells;
mod story;
mod terrain;

#[cfg(test)]
mod tests;

pub use combat::{explain_combat, gauge_label, height, spread};
pub use creatures::{creature_notes, defences, habits, trait_help};
pub use events::Narrator;
pub use gear::{explain_item, explain_status, gear_label, introduce_kind, mark_label};
pub use line::{Line, Span};
pub use odds::{prospect, working};
pub use refusals::refusal;
pub use spells::{explain_spell, spell_codes};
pub use story::{objective, objective_progress, outcome, quoted, speech, tag_name, widest_progress};
pub use terrain::{orb_shelter, terrain_help, terrain_help_in, terrain_name};

use serde::Serialize;
use serde_json::Value;

/// A keyword as the file formats spell it: `PsychicRay` is "psychic_ray".
pub fn spelling(keyword: impl Serialize) -> String {
    serde_json::to_value(keyword).ok().as_ref().and_then(Value::as_str).unwrap_or_default().to_owned()
}

/// A keyword as plain words: "psychic ray".
pub fn word(keyword: impl Serialize) -> String {
    spelling(keyword).replace('_', " ")
}

/// A keyword as a heading or a button has it: "Psychic ray".
pub fn label(keyword: impl Serialize) -> String {
    capitalised(&word(keyword))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "1 move", "3 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a" or "an", to go before `noun`.
pub fn article(noun: &str) -> &'static str {
    let noun = noun.to_lowercase();
    let sounds_like_you = ["uni", "eu"].iter().any(|start| noun.starts_with(start));
    if noun.starts_with(['a', 'e', 'i', 'o', 'u']) && !sounds_like_you { "an" } else { "a" }
}

pub fn alignment(alignment: i8) -> &'static str {
    match alignment {
        1.. => "good",
        0 => "neutral",
        _ => "evil",
    }
}

pub fn team_name(team: Option<u8>) -> String {
    team.map_or("No team".to_owned(), |team| format!("Team {}", u16::from(team) + 1))
}

/// "Chaos set".
pub fn set_name(id: &str) -> String {
    capitalised(&id.replace('_', " ")) + " set"
}
