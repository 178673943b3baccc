//! Files of the example mod, damaged at random.

use super::*;
use crate::fuzz::{damage, pointers};
use proptest::sample::{Index, select};

const FILES: [&str; 4] =
    ["monsters/bog_toad.json", "spells/leap.json", "scenarios/toad_pond.json", "sprites/bog_toad.svg"];
const SCRAPS: [&[u8]; 16] = [
    b"",
    b"\"",
    b"{",
    b"]",
    b",",
    b"-",
    b"999",
    b"1e999",
    b"\\ud800",
    b"/*",
    b"\xff",
    b"\0",
    b"\xc3\xa9",
    b"\r",
    b"<g>",
    b"\"remove\": true,",
];

fn odd_value() -> impl Strategy<Value = Value> {
    let odd = json!([
        null,
        true,
        -1,
        0,
        1,
        3,
        99,
        255,
        256,
        1e30,
        "",
        "wizard",
        "call_wizard",
        "self",
        "é",
        [],
        [[]],
        [9, 9],
        {}
    ]);
    select(odd.as_array().unwrap().clone())
}

/// With `file` of the example changed, the mod loads, or each mistake names a file of it. Says whether it loads.
fn loads_or_explains(file: &str, bytes: &[u8]) -> bool {
    let folder = folder(&FILES.map(|name| (name, fs::read(example().join(name)).unwrap())));
    write(folder.path(), file, bytes);
    let Err(problems) = load(&[folder.path().into()]) else { return true };
    assert!(!problems.0.is_empty());
    for problem in problems.0 {
        assert!(
            Path::new(&problem.file).starts_with(folder.path()) && !problem.message.is_empty(),
            "{problem}"
        );
    }
    false
}

#[test]
fn a_mod_with_bytes_changed() {
    let cuts = prop::collection::vec((any::<Index>(), 0..4_usize, select(&SCRAPS[..])), 1..3);
    damage(64, (select(&FILES[..]), cuts), |(file, cuts)| {
        let mut bytes = fs::read(example().join(file)).unwrap();
        for (at, length, scrap) in cuts {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + length).min(bytes.len()), scrap.iter().copied());
        }
        loads_or_explains(file, &bytes)
    });
}

#[test]
fn a_mod_with_a_value_changed() {
    damage(64, (select(&FILES[..3]), any::<Index>(), odd_value()), |(file, at, odd)| {
        let mut value: Value = serde_json::from_slice(&fs::read(example().join(file)).unwrap()).unwrap();
        let pointer = at.get(&pointers(&value, "")).clone();
        *value.pointer_mut(&pointer).unwrap() = odd;
        loads_or_explains(file, value.to_string().as_bytes())
    });
}

#[test]
fn abilities_terrain_and_a_manifest_with_a_value_changed() {
    let sound = [
        ("terrain/gloop.json", include_str!("../../../assets/terrain/gloop.json")),
        ("terrain/castle.json", include_str!("../../../assets/terrain/castle.json")),
        ("monsters/herald.json", include_str!("../../../assets/monsters/herald.json")),
        ("spells/reckoning.json", include_str!("../../../spells/reckoning.json")),
        ("mod.json", include_str!("../../../docs/example_mod/mod.json")),
    ];
    damage(160, (select(sound.to_vec()), any::<Index>(), odd_value()), |((file, text), at, odd)| {
        let mut value: Value = serde_json::from_str(text).unwrap();
        let pointer = at.get(&pointers(&value, "")).clone();
        *value.pointer_mut(&pointer).unwrap() = odd;
        loads_or_explains(file, value.to_string().as_bytes())
    });
}
