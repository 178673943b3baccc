//! From a drawn map and its legend to a game.

use super::{DrawnGame, ScriptedDice, pinned};
use crate::content::{Ruleset, Scenario, Trait};
use crate::rules::{Game, Square};
use enumset::EnumSet;
use serde_json::{Value, json};
use std::sync::Arc;

/// A game with the [`pinned`] content.
///
/// The map has a scenario's `. # , ^ M _ ! %` and `$` for a crystal, and spaces count for nothing. A digit is that side's wizard. A sign that
/// is drawn once names its square. What the legend puts on a letter is side 0's if it is a capital and side 1's if not.
///
/// The legend is entries such as `b: grunt defence=9 tree`, separated by `;`. Their words are:
/// - a creature's id, and then `+SPELL`, a trait, `illusion`, `proven`, or a piece's field as `attack=5`;
/// - `tree`, `orb`, `shade=CREATURE`, `terrain=ID`, `grass`, `fire`, `door`, `chasm`, `trap` and `crystal`;
/// - `side=2` for another owner, and `team=1`, `alignment=-3`, `restores=1` or, once, `horde` for the owner itself.
///
/// An entry with no letter sets fields of the scenario, as `closes_at=2`.
#[track_caller]
pub fn drawn(map: &str, legend: &str) -> DrawnGame {
    drawn_with(pinned(), map, legend)
}

#[track_caller]
pub fn drawn_with(ruleset: Arc<Ruleset>, map: &str, legend: &str) -> DrawnGame {
    let entries: Vec<(&str, &str)> =
        legend.split(';').map(|entry| entry.trim().split_once(':').unwrap_or(("", entry))).collect();
    let words = |letter: &str| -> Vec<&str> {
        let entries = entries.iter().filter(|(key, _)| *key == letter);
        entries.flat_map(|(_, words)| words.split_whitespace()).collect()
    };
    assert!(entries.iter().all(|(key, _)| map.contains(key)), "the legend has a letter that the map lacks");

    let sides =
        vec![json!({}); map.chars().filter(char::is_ascii_digit).count() + legend.matches("horde").count()];
    let mut scenario = json!({"sides": sides, "pieces": [], "features": []});
    for (field, value) in words("").into_iter().map(setting) {
        scenario[field] = value;
    }
    let (mut rows, mut letters) = (rows(map), Vec::new());
    for (y, row) in (0..).zip(&mut rows) {
        for (x, sign) in (0..).zip(row) {
            let (letter, at) = (*sign, Square::new(x, y));
            if letter == '$' {
                *sign = '*'
            } else if !".#,^M_!%".contains(letter) {
                *sign = furnish(&mut scenario, &ruleset, letter, at, &words(&letter.to_string()));
            }
            letters.push((letter, at));
        }
    }
    scenario["map"] = rows.iter().map(String::from_iter).collect();

    let scenario: Scenario = ruleset.read("the drawing", &scenario).expect("the legend makes sense");
    let game = Game::new(ruleset, &scenario.position).expect("the position is sound");
    let serial = |at| game.board().piece_at(at).map(|piece| piece.serial);
    let letters = letters.into_iter().map(|(letter, at)| (letter, at, serial(at))).collect();
    DrawnGame { game, luck: ScriptedDice::default(), letters }
}

pub(super) fn rows(map: &str) -> Vec<Vec<char>> {
    map.trim().lines().map(|row| row.chars().filter(|sign| !sign.is_whitespace()).collect()).collect()
}

/// A word such as `attack=5` as a field and its value. A bare word is true.
fn setting(word: &str) -> (&str, Value) {
    word.split_once('=').map_or((word, true.into()), |(field, value)| (field, value.into()))
}

/// Adds what a letter stands for, and gives the sign of the ground under it.
fn furnish(scenario: &mut Value, ruleset: &Ruleset, letter: char, at: Square, words: &[&str]) -> char {
    let owner = words.iter().find_map(|word| word.strip_prefix("side=")?.parse().ok());
    let side = owner.or(letter.to_digit(10)).unwrap_or(letter.is_lowercase().into()) as usize;
    let (mut ground, mut piece) = ('.', json!({}));
    if letter.is_ascii_digit() {
        piece["creature"] = "wizard".into();
    }
    for (word, value) in words.iter().copied().map(setting) {
        match word {
            "side" => {}
            "grass" => ground = ',',
            "fire" => ground = '^',
            "door" => ground = '+',
            "chasm" => ground = '_',
            "trap" => ground = '!',
            "crystal" => ground = '*',
            "tree" | "orb" => push(&mut scenario["features"], json!({"kind": word, "side": side, "at": at})),
            "shade" => push(
                &mut scenario["features"],
                json!({"kind": word, "side": side, "at": at, "creature": value}),
            ),
            "terrain" => push(
                &mut scenario["features"],
                json!({"kind": word, "side": side, "at": at, "terrain": value}),
            ),
            "team" | "alignment" | "horde" | "restores" => scenario["sides"][side][word] = value,
            _ if EnumSet::<Trait>::all().iter().any(|known| json!(known) == word) => {
                push(&mut piece["traits"], word.into())
            }
            _ if word.starts_with('+') => push(&mut piece["spells"], word[1..].into()),
            _ if ruleset.creature_named(word).is_some() => piece["creature"] = word.into(),
            _ => piece[word] = value,
        }
    }
    if piece != json!({}) {
        (piece["side"], piece["at"]) = (side.into(), json!(at));
        push(&mut scenario["pieces"], piece);
    }
    ground
}

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = json!([item]),
    }
}

/// `map` in the middle of enough open rows to make it as large as an arena.
pub fn roomy(map: &str) -> String {
    let width = map.lines().next().map_or(0, |row| row.split_whitespace().count());
    let rows = vec![vec!["."; width].join(" "); 7].join("\n");
    [&rows, map, &rows].join("\n")
}
