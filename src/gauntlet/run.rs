//! A run: its reserves, its spells and its score, from one wave to the next.

use super::relics::MOST_COMPANIONS;
use super::{Choice, ScoreTable, Tally, WaveLevel, book};
use crate::content::{Content, CreatureId, Gauntlet, Prize, Ruleset, SpellId};
use crate::store::StoredFile;
use serde::{Deserialize, Serialize};

pub const LAST_WAVE: u8 = 99;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Usual,
    Gentle,
}

/// What the player chooses before a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunTerms {
    pub name: String,
    /// The id of the kind of wizard, if it is not the plain one.
    pub kind: Option<String>,
    pub seed: u64,
    pub pace: Pace,
    pub first_wave: u8,
}

impl Default for RunTerms {
    fn default() -> RunTerms {
        let name = crate::session::Seat::usual_name(0).to_owned();
        RunTerms { name, kind: None, seed: 0, pace: Pace::Usual, first_wave: 1 }
    }
}

impl RunTerms {
    pub(super) fn level(&self, gauntlet: &Gauntlet, wave: u8) -> WaveLevel {
        let rise = if self.pace == Pace::Gentle { gauntlet.gentle.rise } else { 100 };
        WaveLevel(1 + (u32::from(wave.saturating_sub(1)) * u32::from(rise) / 100) as u8)
    }

    /// The plain wizard stands in for a kind whose mod has gone.
    pub fn wizard(&self, ruleset: &Ruleset) -> CreatureId {
        self.kind.as_ref().and_then(|id| ruleset.wizard_named(id).ok()).unwrap_or(ruleset.tuning.wizard)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WaveOutcome {
    Cleared,
    Lost,
    GivenUp,
}

/// The rules that a run is played and ranked by, from its first wave to its last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    /// With no escorts, bosses, perils, relics or finale. Every run in a file of version 1 is of this.
    #[default]
    First,
    Second,
}

/// Spells and creatures go by their ids, so that a run outlives any change to the mods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// When it began, in milliseconds since 1970. It also tells one run from another.
    pub began: u64,
    pub terms: RunTerms,
    /// Whether a mod has changed the game at any time in it.
    pub modded: bool,
    /// Counting the one that is in play, as `orbs` does.
    pub wizards: u8,
    pub orbs: u8,
    pub score: u32,
    /// How each wave so far has ended.
    pub waves: Vec<WaveOutcome>,
    /// The wizard starts every wave with all of these.
    pub book: Vec<String>,
    pub companions: Vec<String>,
    /// Whether a spell is still to be chosen before the next wave.
    pub choosing: bool,
    #[serde(default)]
    pub edition: Edition,
    /// What else is still to be chosen before the next wave.
    #[serde(default)]
    pub due: Vec<Choice>,
    /// The peril that it has taken for its wave.
    pub peril: Option<String>,
    #[serde(default)]
    pub relics: Vec<String>,
    /// The bosses that it has beaten.
    #[serde(default)]
    pub beaten: Vec<String>,
    /// The wave in which it won the finale.
    pub won_at: Option<u8>,
}

impl StoredFile for Run {
    const FORMAT: &str = "wizard-arena-run";
    const VERSION: u64 = 2;

    fn makes_sense(&self) -> bool {
        let first = usize::from(self.terms.first_wave);
        (1..=LAST_WAVE.into()).contains(&first) && first + self.waves.len() <= usize::from(LAST_WAVE) + 1
    }
}

impl Run {
    pub fn new(content: &Content, terms: RunTerms, began: u64) -> Run {
        let (ruleset, reserves) = (&content.ruleset, &content.gauntlet.reserves);
        let terms = RunTerms { first_wave: terms.first_wave.clamp(1, LAST_WAVE), ..terms };
        let army = &ruleset[terms.wizard(ruleset)].army;
        let mut run = Run {
            began,
            modded: false,
            wizards: reserves.wizards,
            orbs: reserves.orbs,
            score: 0,
            waves: Vec::new(),
            book: book::opening(content, &terms).into_iter().map(|spell| ruleset[spell].id.clone()).collect(),
            companions: army.iter().map(|&soldier| ruleset[soldier].id.clone()).collect(),
            choosing: false,
            edition: Edition::Second,
            due: Vec::new(),
            peril: None,
            relics: Vec::new(),
            beaten: Vec::new(),
            won_at: None,
            terms,
        };
        // A relic for each boss that it skips, among the waves that it is given spells for.
        let gauntlet = &content.gauntlet;
        let skipped = (1..run.terms.first_wave).rev().take(gauntlet.book.head_start.into());
        for wave in skipped.filter(|wave| wave.is_multiple_of(gauntlet.waves.boss_every)) {
            run.relics.extend(run.draw_relics(gauntlet, wave + 1).into_iter().next());
        }
        run
    }

    /// The wave that is being played, or is next.
    pub fn wave(&self) -> u8 {
        self.terms.first_wave + self.waves.len() as u8
    }

    /// The last wave that it has finished, or else its first.
    pub fn reached(&self) -> u8 {
        (self.wave() - 1).max(self.terms.first_wave)
    }

    pub fn cleared(&self) -> u8 {
        self.waves.iter().filter(|&&outcome| outcome == WaveOutcome::Cleared).count() as u8
    }

    /// The round before which its wave must be won for a bonus.
    pub fn par(&self, gauntlet: &Gauntlet) -> u32 {
        self.terms.level(gauntlet, self.wave()).of(&gauntlet.waves.par)
    }

    pub fn is_over(&self) -> bool {
        self.wizards == 0 || self.wave() > LAST_WAVE
    }

    /// Whether it has won the finale, or cleared the last wave.
    pub fn is_won(&self) -> bool {
        self.won_at.is_some() || self.is_complete()
    }

    /// Whether it has cleared the last wave.
    pub fn is_complete(&self) -> bool {
        self.wave() > LAST_WAVE && self.waves.last() == Some(&WaveOutcome::Cleared)
    }

    /// Marks it for good if `content` plays differently from `shipped`.
    pub fn note_mods(&mut self, content: &Content, shipped: &Content) {
        self.modded |= plays_differently(content, shipped);
    }

    /// Whether playing on with `content` would move it from the standard scoreboard to the custom one.
    pub fn is_demoted_by(&self, content: &Content, shipped: &Content) -> bool {
        ScoreTable::of(self).is_standard() && plays_differently(content, shipped)
    }

    /// Those of its book that `ruleset` has.
    pub fn spells(&self, ruleset: &Ruleset) -> Vec<SpellId> {
        self.book.iter().filter_map(|id| ruleset.spell_named(id)).collect()
    }

    /// Those of its companions that `ruleset` has.
    pub fn followers(&self, ruleset: &Ruleset) -> Vec<CreatureId> {
        let known = self.companions.iter().filter_map(|id| ruleset.creature_named(id));
        known.filter(|&kind| !ruleset[kind].wizard).take(MOST_COMPANIONS.into()).collect()
    }

    /// The spells to choose from, if a choice is due.
    pub fn offers(&self, content: &Content) -> Vec<SpellId> {
        let held = self.spells(&content.ruleset);
        if self.choosing { book::offers(content, &self.terms, self.wave(), &held) } else { Vec::new() }
    }

    pub fn learn(&mut self, ruleset: &Ruleset, spell: SpellId) {
        if std::mem::take(&mut self.choosing) {
            self.book.push(ruleset[spell].id.clone());
        }
    }

    /// Scores the wave as it stands in `state`, which gives it up if it is not over, and moves on to the next.
    pub fn finish_wave(&mut self, numbers: &Gauntlet, state: &crate::session::MatchState) -> Tally {
        let tally = Tally::of(numbers, self, state);
        self.settle(&tally);
        tally
    }

    pub fn settle(&mut self, tally: &Tally) {
        self.won_at = self.won_at.or(tally.wins.then_some(self.wave()));
        self.beaten.extend(tally.beaten.clone());
        self.waves.push(tally.outcome);
        self.score = (i64::from(self.score) + tally.total).clamp(0, u32::MAX.into()) as u32;
        self.wizards = self.wizards.saturating_add_signed(tally.wizards);
        self.orbs = self.orbs.saturating_add_signed(tally.orbs);
        self.companions = tally.companions.clone();
        self.choosing = !self.is_over();
        self.peril = None;
        let choices = [
            (tally.wins, Choice::Ending),
            (tally.prize == Some(Prize::Relic), Choice::Relic),
            (true, Choice::Road),
        ];
        let asks = self.choosing && self.edition != Edition::First;
        self.due =
            choices.into_iter().filter(|&(is_due, _)| asks && is_due).map(|(_, choice)| choice).collect();
    }
}

/// New pictures and sounds do not count.
fn plays_differently(content: &Content, shipped: &Content) -> bool {
    content.ruleset != shipped.ruleset || content.gauntlet != shipped.gauntlet
}
