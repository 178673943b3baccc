//! The game in words, for both the window and the terminal.

mod combat;
mod events;
mod gear;
mod messages;
mod refusals;
mod things;

#[cfg(test)]
mod tests;

pub use combat::{explain_combat, gauge_label, height, spread};
pub use events::{Line, Span, Voice};
pub use gear::{explain_item, explain_kind, explain_status, gear_label, mark_label};
pub use refusals::refusal;
pub use things::{
    alignment, creature_notes, defences, explain_spell, habits, spell_codes, team_name, terrain_help,
    trait_help, trait_name, working,
};

use serde::Serialize;

/// A keyword of the file formats as plain words: `PsychicRay` is "psychic ray".
pub fn word(keyword: impl Serialize) -> String {
    serde_json::to_value(keyword)
        .ok()
        .as_ref()
        .and_then(|value| value.as_str())
        .unwrap_or_default()
        .replace('_', " ")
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
