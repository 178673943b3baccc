//! A match as the bytes of a save. `docs/saves.md` has the format.

use super::record::Record;
use super::{Chronicle, MatchState, seats};
use crate::ai::Bot;
use crate::chance::{Dice, SecretSeed};
use crate::content::{Problem, Problems, Ruleset, SavedContent, Scenario, decode};
use crate::rules::Game;
use crate::store::too_new;
use schemars::JsonSchema;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::error::Category;
use serde_json::value::{RawValue, to_raw_value};
use std::borrow::Cow;
use std::sync::Arc;

const FORMAT: &str = "wizard-arena-save";
/// Once a release has written a version, changing the format means a new one, and still reading the old.
const VERSION: u64 = 2;

/// The parts name their ids, so they stay plain JSON until the content has been read.
#[derive(Serialize, Deserialize)]
struct Snapshot<Part, Carried> {
    format: String,
    version: u64,
    position: Part,
    dice: Dice,
    #[serde(rename = "minds")]
    bots: Part,
    chronicle: Part,
    start: Part,
    content: Carried,
    #[serde(default)]
    turns: Vec<Box<RawValue>>,
    #[serde(default)]
    this_turn: Part,
    /// In whole seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock_used: Option<u16>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    series: Option<Part>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    secret_seed: Option<SecretSeed>,
}

impl MatchState {
    pub fn to_snapshot(&self) -> Vec<u8> {
        let ruleset = self.board().ruleset();
        let turns = self.record.turns.iter().map(|turn| line(&ruleset.write(&***turn)));
        let snapshot = Snapshot {
            format: FORMAT.to_owned(),
            version: VERSION,
            position: line(&ruleset.write(&self.with_names(self.game.position()))),
            dice: self.dice.clone(),
            bots: line(&ruleset.write(&self.bots)),
            chronicle: line(&ruleset.write(&self.chronicle)),
            start: line(&ruleset.write(&self.start)),
            content: line(&SavedContent::new(ruleset, &self.drawings)),
            turns: self.record.saved.iter().cloned().chain(turns).collect(),
            this_turn: line(&ruleset.write(&self.record.this_turn)),
            clock_used: self.start.settings.clock.map(|_| self.clock_used as u16),
            series: (self.earlier_matches.matches > 0).then(|| line(&self.earlier_matches)),
            secret_seed: self.start.settings.secret_seed,
        };
        let mut bytes = serde_json::to_vec_pretty(&snapshot).expect("a snapshot has only text for keys");
        bytes.push(b'\n');
        bytes
    }

    /// Messages call the bytes `file`.
    pub fn from_snapshot(file: &str, bytes: &[u8]) -> Result<MatchState, Problems> {
        let wrong = |message: String| Problem::in_file(file, message);
        let snapshot: Snapshot<Value, SavedContent> = parse(bytes).map_err(wrong)?;
        let content = snapshot.content.resolve(file)?;
        let parts = Parts { file, ruleset: &content.ruleset };
        let (Scenario { position, .. }, game) = parts.game("position", &snapshot.position)?;
        let (mut start, _) = parts.game("start", &snapshot.start)?;
        start.settings.secret_seed = snapshot.secret_seed;
        let bots: Vec<Bot> = parts.read("minds", &snapshot.bots)?;
        let chronicle: Chronicle = parts.read("chronicle", &snapshot.chronicle)?;
        let earlier_matches = snapshot.series.map(|series| parts.read("series", &series)).transpose()?;
        let sides = position.sides.len();
        let agreements = [
            ("start", start.position.sides.len() == sides),
            ("minds", bots.len() == sides),
            ("chronicle", chronicle.suits(sides)),
        ];
        if let Some((part, _)) = agreements.iter().find(|(_, agrees)| !agrees) {
            return Err(wrong(format!("\"{part}\" does not fit the {sides} sides of \"position\"")).into());
        }
        // Play goes on without commands that cannot be read; a replay will say that it differs there.
        let this_turn = parts.read("this_turn", &snapshot.this_turn).unwrap_or_default();
        Ok(MatchState {
            seats: seats(&position.sides),
            dice: snapshot.dice,
            record: Record { saved: snapshot.turns.into(), turns: Vec::new(), this_turn },
            undo: Vec::new(),
            clock_used: snapshot.clock_used.unwrap_or(0).into(),
            drawings: Arc::new(content.drawings),
            earlier_matches: earlier_matches.unwrap_or_default(),
            origin: None,
            keeps_history: true,
            start,
            game,
            bots,
            chronicle,
        })
    }
}

/// JSON that stays on one line of the file.
fn line(part: &impl Serialize) -> Box<RawValue> {
    to_raw_value(part).expect("a part has only text for keys")
}

struct Parts<'a> {
    file: &'a str,
    ruleset: &'a Arc<Ruleset>,
}

impl Parts<'_> {
    fn read<T: JsonSchema + DeserializeOwned>(&self, part: &str, json: &Value) -> Result<T, Problems> {
        self.ruleset.read("it", json).map_err(|problems| {
            Problems(problems.0.iter().map(|problem| self.problem(part, &problem.message)).collect())
        })
    }

    fn game(&self, part: &str, json: &Value) -> Result<(Scenario, Game), Problems> {
        let scenario: Scenario = self.read(part, json)?;
        let game =
            Game::new(self.ruleset.clone(), &scenario.position).map_err(|flaw| self.problem(part, flaw))?;
        Ok((scenario, game))
    }

    fn problem(&self, part: &str, message: impl std::fmt::Display) -> Problem {
        Problem::in_file(self.file, format!("in \"{part}\": {message}"))
    }
}

/// Whether the bytes mean to be a save, sound or not.
pub fn is_save(bytes: &[u8]) -> bool {
    decode(bytes).contains(&format!("\"{FORMAT}\""))
}

/// Looks at the version first, since a newer format may have any shape.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Heading {
        #[serde(default)]
        format: Value,
        #[serde(default)]
        version: Value,
        map: Option<IgnoredAny>,
    }
    let text = decode(bytes);
    let fault = |error: serde_json::Error| match error.classify() {
        Category::Eof if text.trim_ascii().is_empty() => "the file is empty".to_owned(),
        Category::Eof => "the file is cut short".to_owned(),
        _ if !is_save(bytes) => "not a saved match".to_owned(),
        Category::Data => format!("damaged: {error}"),
        _ => format!("not valid JSON: {error}"),
    };
    let Heading { format, version, map } = serde_json::from_str(&text).map_err(fault)?;
    match version.as_u64() {
        _ if format != FORMAT && map.is_some() => {
            Err("a scenario, not a saved match; open it with --scenario".to_owned())
        }
        _ if format != FORMAT => Err("not a saved match".to_owned()),
        // To guess at the encoding would garble every other name in it.
        Some(1..=VERSION) if matches!(text, Cow::Owned(_)) => Err("damaged: it is not in UTF-8".to_owned()),
        Some(1..=VERSION) => serde_json::from_str(&text).map_err(fault),
        Some(newer) if newer > VERSION => Err(too_new(newer, VERSION)),
        _ => Err("damaged: \"version\" must be a whole number from 1".to_owned()),
    }
}
