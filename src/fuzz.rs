//! What the fuzzers of saves and of mods share.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::Value;
use std::cell::Cell;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Runs `is_accepted` on so many damaged inputs. A reader that refused them all, or took them all, would never
/// panic either, so at least a tenth must go each way.
#[track_caller]
pub fn damage<S: Strategy>(cases: u32, inputs: S, is_accepted: impl Fn(S::Value) -> bool) {
    let accepted = Cell::new(0);
    let count = |input| {
        accepted.set(accepted.get() + u32::from(is_accepted(input)));
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&inputs, count).unwrap();
    assert!(
        (cases / 10..=cases - cases / 10).contains(&accepted.get()),
        "{accepted:?} of {cases} were accepted"
    );
}

/// The JSON pointers of everything inside `value`, which is at `place`, and then `place` itself.
pub fn pointers(value: &Value, place: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, value)| pointers(value, &format!("{place}/{key}")));
    below.chain([place.to_owned()]).collect()
}
