//! The scoreboards: two for each edition of the rules.

use super::{Edition, Pace, Run};
use crate::host;
use crate::store::StoredFile;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScoreTable {
    /// Runs from the first wave, with the shipped game.
    #[default]
    Standard,
    /// Runs with a chosen starting wave, or with mods.
    Custom,
    /// The same two, for runs by the first edition of the rules.
    OldStandard,
    OldCustom,
}

impl ScoreTable {
    pub const ALL: [ScoreTable; 4] =
        [ScoreTable::Standard, ScoreTable::Custom, ScoreTable::OldStandard, ScoreTable::OldCustom];

    pub fn of(run: &Run) -> ScoreTable {
        ScoreTable::new(run.edition, !run.modded && run.terms.first_wave <= 1)
    }

    pub fn new(edition: Edition, is_standard: bool) -> ScoreTable {
        match (edition, is_standard) {
            (Edition::Second, true) => ScoreTable::Standard,
            (Edition::Second, false) => ScoreTable::Custom,
            (Edition::First, true) => ScoreTable::OldStandard,
            (Edition::First, false) => ScoreTable::OldCustom,
        }
    }

    pub fn is_old(self) -> bool {
        matches!(self, ScoreTable::OldStandard | ScoreTable::OldCustom)
    }

    pub fn is_standard(self) -> bool {
        matches!(self, ScoreTable::Standard | ScoreTable::OldStandard)
    }

    pub fn name(self) -> &'static str {
        if self.is_standard() { "Standard" } else { "Custom" }
    }
}

/// A finished run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub score: u32,
    pub first_wave: u8,
    pub last_wave: u8,
    pub cleared: u8,
    pub kind: Option<String>,
    pub pace: Pace,
    pub modded: bool,
    pub seed: u64,
    /// As [`Run::began`].
    pub began: u64,
    /// The wave in which it won the finale.
    pub won_at: Option<u8>,
    #[serde(default)]
    pub relics: Vec<String>,
}

impl Score {
    /// "12", or "20–31" for a run that skipped the first.
    pub fn waves(&self) -> String {
        match self.first_wave {
            ..=1 => self.last_wave.to_string(),
            first => format!("{first}–{}", self.last_wave),
        }
    }

    /// What was not as usual.
    pub fn notes(&self) -> String {
        let marks =
            [(self.pace == Pace::Gentle, "gentle"), (self.modded, "mods"), (self.won_at.is_some(), "won")];
        let marks = marks.into_iter().filter_map(|(is_so, word)| is_so.then_some(word));
        self.kind.as_deref().into_iter().chain(marks).collect::<Vec<_>>().join(", ").replace('_', " ")
    }
}

/// Where a run stands on its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub board: ScoreTable,
    /// From 0.
    pub rank: usize,
}

/// Each board has its best first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// These two are all that a file of version 1 has, and hold the runs of the first edition.
    standard: Vec<Score>,
    custom: Vec<Score>,
    #[serde(default)]
    second_standard: Vec<Score>,
    #[serde(default)]
    second_custom: Vec<Score>,
}

impl StoredFile for Scores {
    const FORMAT: &str = "wizard-arena-scores";
    const VERSION: u64 = 2;
}

impl Scores {
    /// On each board.
    pub const MOST: usize = 100;

    pub fn on(&self, board: ScoreTable) -> &[Score] {
        match board {
            ScoreTable::Standard => &self.second_standard,
            ScoreTable::Custom => &self.second_custom,
            ScoreTable::OldStandard => &self.standard,
            ScoreTable::OldCustom => &self.custom,
        }
    }

    /// Puts `run` on its board, once however often it is asked, unless a hundred others are better.
    pub(super) fn enter(&mut self, run: &Run) -> Option<Placing> {
        let (board, terms) = (ScoreTable::of(run), &run.terms);
        let is_entered = |scores: &[Score]| scores.iter().position(|score| score.began == run.began);
        if let Some(placing) = ScoreTable::ALL
            .into_iter()
            .find_map(|board| Some(Placing { board, rank: is_entered(self.on(board))? }))
        {
            return Some(placing);
        }
        let scores = match board {
            ScoreTable::Standard => &mut self.second_standard,
            ScoreTable::Custom => &mut self.second_custom,
            ScoreTable::OldStandard => &mut self.standard,
            ScoreTable::OldCustom => &mut self.custom,
        };
        scores.push(Score {
            name: terms.name.clone(),
            score: run.score,
            first_wave: terms.first_wave,
            last_wave: run.reached(),
            cleared: run.cleared(),
            kind: terms.kind.clone(),
            pace: terms.pace,
            modded: run.modded,
            seed: terms.seed,
            began: run.began,
            won_at: run.won_at,
            relics: run.relics.clone(),
        });
        // Of two equal scores, the one that was there first stays ahead.
        scores.sort_by_cached_key(|score| -i64::from(score.score));
        scores.truncate(Scores::MOST);
        Some(Placing { board, rank: is_entered(scores)? })
    }
}

/// The local day of a time in milliseconds since 1970.
pub fn date(time: u64, format: &str) -> String {
    host::local_time(utc(time)).format(format).to_string()
}

/// The day in UTC as a number, which is the same for friends anywhere.
pub fn daily_seed(time: u64) -> String {
    utc(time).format("%Y%m%d").to_string()
}

fn utc(time: u64) -> DateTime<Utc> {
    i64::try_from(time).ok().and_then(DateTime::from_timestamp_millis).unwrap_or_default()
}

/// "12,500", "−300".
pub fn grouped(points: impl Into<i64>) -> String {
    let points = points.into();
    let digits = points.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if points < 0 { "−" } else { "" }, groups.join(","))
}
