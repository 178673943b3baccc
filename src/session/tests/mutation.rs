//! However a save is mangled, it is refused with its file's name or it can be played on.

use super::*;
use crate::fuzz::{damage, pointers};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;
use std::sync::LazyLock;

/// Early, in the thick of it, and with the arena closing.
static SAVES: LazyLock<[MatchState; 3]> = LazyLock::new(|| {
    let mut states = [small_match(4, 1), small_match(3, 2), small_match(2, 3)];
    play(&mut states[0], Player::Random, 30);
    play(&mut states[1], Player::Adept, 90);
    states[2].start.position.closes_at = Some(3);
    states[2] = MatchState::new(shipped(), states[2].start.clone()).unwrap();
    play(&mut states[2], Player::Random, 12);
    states
});

const PARTS: [&str; 12] = [
    "",
    "/position",
    "/position/sides",
    "/position/pieces",
    "/position/features",
    "/minds",
    "/chronicle",
    "/start",
    "/content/rules",
    "/content/creatures/wizard",
    "/content/spells/true_sight",
    "/turns",
];

#[derive(Clone, Debug)]
enum Change {
    Put(Value),
    /// Puts another value of the same part there.
    Copy(Index),
    Remove,
    Repeat,
}

fn change() -> impl Strategy<Value = Change> {
    let numbers = [-32768, -1, 0, 1, 2, 3, 4, 30, 99, 255, 32767, i32::MAX.into(), u32::MAX.into(), i64::MAX];
    let others =
        json!([null, true, false, "", "wizard", "clone", "#", [], [0, 0], {}, 0.5, {"$spell": 9999}]);
    prop_oneof![
        4 => select(numbers.to_vec()).prop_map(|number| Change::Put(number.into())),
        2 => select(others.as_array().unwrap().clone()).prop_map(Change::Put),
        2 => any::<Index>().prop_map(Change::Copy),
        2 => Just(Change::Remove),
        1 => Just(Change::Repeat),
    ]
}

fn mutate(save: &mut Value, part: &str, which: Index, change: Change) -> Option<()> {
    let mut places = pointers(save.pointer(part)?, part);
    places.pop().filter(|_| !places.is_empty())?;
    let place = which.get(&places);
    let (parent, key) = place.rsplit_once('/')?;
    match (change, save.pointer_mut(parent)?) {
        (Change::Put(value), _) => *save.pointer_mut(place)? = value,
        (Change::Copy(from), _) => {
            *save.pointer_mut(place)? = save.pointer(from.get::<String>(&places))?.clone()
        }
        (Change::Remove, Value::Array(items)) => drop(items.remove(key.parse().ok()?)),
        (Change::Repeat, Value::Array(items)) => items.push(items[key.parse::<usize>().ok()?].clone()),
        (_, parent) => drop(parent.as_object_mut()?.remove(key)),
    }
    Some(())
}

/// Says whether it plays on.
fn is_refused_or_plays_on(bytes: &[u8]) -> bool {
    let (summary, loaded) =
        (SaveSummary::of_snapshot("x.json", bytes), MatchState::from_snapshot("x.json", bytes));
    let mut state = match loaded {
        Ok(state) => state,
        Err(problems) => {
            assert!(problems.to_string().starts_with("x.json: "), "{problems}");
            return false;
        }
    };
    assert_eq!(summary.unwrap().seats, state.seats);
    let mut events = history(&state);
    events.extend(play(&mut state, Player::Adept, 2));
    events.extend(play(&mut state, Player::Random, 60));
    for events in &events {
        (0..events.len()).for_each(|index| drop(state.narrator().line(events, index)));
    }
    assert_same(&reloaded(&state), &state);
    true
}

#[test]
fn a_save_with_values_changed() {
    assert!(SAVES.iter().all(|state| is_refused_or_plays_on(&state.to_snapshot())));
    let changes = prop::collection::vec((select(&PARTS[..]), any::<Index>(), change()), 1..3);
    damage(256, (0..3usize, changes), |(state, changes)| {
        let mut save = json(&SAVES[state]);
        for (part, which, change) in changes {
            mutate(&mut save, part, which, change);
        }
        is_refused_or_plays_on(save.to_string().as_bytes())
    });
}

#[test]
fn a_save_with_bytes_changed() {
    let cut = prop_oneof![3 => 0..3usize, 1 => 0..9000usize];
    let byte = prop_oneof![any::<u8>(), b'0'..=b'9', b'a'..=b'z'];
    damage(
        256,
        (0..3usize, any::<Index>(), cut, prop::collection::vec(byte, 0..3)),
        |(state, at, cut, put)| {
            let mut bytes = SAVES[state].to_snapshot();
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + cut), put);
            is_refused_or_plays_on(&bytes)
        },
    );
}

#[test]
fn a_save_that_is_nested_without_end() {
    let save = String::from_utf8(SAVES[0].to_snapshot()).unwrap();
    let pit = "[".repeat(100_000) + &"]".repeat(100_000);
    for list in ["\"turns\": [", "\"minds\": ["] {
        is_refused_or_plays_on(save.replace(list, &format!("{list}{pit},")).as_bytes());
    }
}
