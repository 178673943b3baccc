//! The promise to later releases, as a check. The library's own tests share it.

use serde_json::Value;

/// Fails unless `new` says all that `old` does. Its objects may have more fields, and its `version` may differ.
#[track_caller]
pub fn assert_nothing_lost(old: &Value, new: &Value) {
    if let Some(loss) = first_loss(old, new, "") {
        panic!("{loss}");
    }
}

fn first_loss(old: &Value, new: &Value, place: &str) -> Option<String> {
    match (old, new) {
        _ if place == "/version" => None,
        (Value::Object(old), Value::Object(_)) => {
            old.iter().find_map(|(name, old)| first_loss(old, &new[name], &format!("{place}/{name}")))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|at| first_loss(&old[at], &new[at], &format!("{place}/{at}")))
        }
        _ => (old != new).then(|| format!("{place} was {old}, and is now {new}")),
    }
}
