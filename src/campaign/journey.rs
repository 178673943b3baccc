//! One wizard's way through a campaign.
//!
//! It names missions and spells by their ids, and asks the campaign about them afresh each time. So a mod may change or
//! go: what is missing is passed over, and is there again when the mod is.

use super::outfit::is_players_wizard;
use super::{Outfit, allows, most_stars};
use crate::content::{Answer, Campaign, Difficulty, DriftRange, Mission, Ruleset, SpellId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many rewards there are to choose from.
const OFFERS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journey {
    /// In milliseconds since 1970. It tells the saves of its missions from any other journey's.
    pub(super) began: u64,
    pub difficulty: String,
    drift: i8,
    /// The spells that were last taken or learned come first, and a hand is taken from the front.
    book: Vec<String>,
    /// The missions that have been won on the way, in order.
    road: Vec<String>,
    /// The most that each mission has earned, on this road or an earlier one.
    stars: BTreeMap<String, u8>,
    /// What the last mission on the road has yet to ask.
    due: Option<Step>,
    /// The mission that is being fought.
    fighting: Option<String>,
    /// How many have been begun.
    pub(super) attempts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Choice,
    Reward,
}

/// What must be settled before the road goes on.
pub enum Due<'a> {
    Choice { mission: &'a Mission, answers: &'a [Answer] },
    Reward { offers: Vec<SpellId> },
}

/// Where a mission is, for one journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It has been won on the way.
    Won,
    /// The road may go on through it.
    Open,
    /// The road may yet come to it.
    Ahead,
    /// The road went another way.
    Passed,
}

impl Journey {
    pub fn new(ruleset: &Ruleset, campaign: &Campaign, difficulty: &Difficulty, began: u64) -> Journey {
        let book = campaign.book.iter().map(|&spell| ruleset[spell].id.clone()).collect();
        Journey { began, difficulty: difficulty.id.clone(), book, ..Journey::default() }
    }

    /// Starting again keeps the stars.
    pub fn with_stars_of(self, earlier: &Journey) -> Journey {
        Journey { stars: earlier.stars.clone(), ..self }
    }

    pub(super) fn makes_sense(&self) -> bool {
        DriftRange::default().has(self.drift)
    }

    pub fn drift(&self) -> i8 {
        self.drift
    }

    pub fn difficulty<'a>(&self, campaign: &'a Campaign) -> &'a Difficulty {
        campaign.difficulty_named(&self.difficulty).unwrap_or(campaign.usual_difficulty())
    }

    pub fn book(&self, ruleset: &Ruleset) -> Vec<SpellId> {
        self.book.iter().filter_map(|id| ruleset.spell_named(id)).collect()
    }

    pub fn stars(&self, mission: &Mission) -> u8 {
        self.stars.get(&mission.id).map_or(0, |&stars| stars.min(most_stars(mission)))
    }

    /// Those that have been earned in `campaign`, and those that there are.
    pub fn all_stars(&self, campaign: &Campaign) -> [u32; 2] {
        let sum =
            |of: &dyn Fn(&Mission) -> u8| campaign.missions().map(|mission| u32::from(of(mission))).sum();
        [sum(&|mission| self.stars(mission)), sum(&most_stars)]
    }

    /// The furthest mission that has been won on the way.
    pub fn reached<'a>(&self, campaign: &'a Campaign) -> Option<&'a Mission> {
        campaign.missions().filter(|mission| self.road.contains(&mission.id)).last()
    }

    /// The missions that the road may go on through. There are none at its end.
    pub fn open<'a>(&self, campaign: &'a Campaign) -> Vec<&'a Mission> {
        match self.reached(campaign) {
            Some(mission) => campaign.after(mission),
            None => campaign.missions().take(1).collect(),
        }
    }

    pub fn is_finished(&self, campaign: &Campaign) -> bool {
        self.open(campaign).is_empty()
    }

    pub fn standing(&self, campaign: &Campaign, mission: &Mission) -> Standing {
        let open = self.open(campaign);
        match () {
            _ if self.road.contains(&mission.id) => Standing::Won,
            _ if open.iter().any(|open| open.id == mission.id) => Standing::Open,
            _ if open.iter().any(|open| campaign.leads(open, mission)) => Standing::Ahead,
            _ => Standing::Passed,
        }
    }

    /// The roads that were not taken open at the end, for their stars.
    pub fn can_play(&self, campaign: &Campaign, mission: &Mission) -> bool {
        matches!(self.standing(campaign, mission), Standing::Won | Standing::Open)
            || self.is_finished(campaign)
    }

    /// How many spells of the book may be taken into `mission`.
    pub fn hand_size(&self, ruleset: &Ruleset, campaign: &Campaign, mission: &Mission) -> usize {
        let has_wizard =
            mission.scenario.position.pieces.iter().any(|piece| is_players_wizard(ruleset, piece));
        match mission.hand.unwrap_or(campaign.hand) {
            size @ 1.. if has_wizard => {
                size.saturating_add_signed(self.difficulty(campaign).hand).max(1).into()
            }
            _ => 0,
        }
    }

    /// What it would bring to `mission`, unless other spells are [taken](Journey::take).
    pub fn outfit<'a>(&self, ruleset: &Ruleset, campaign: &'a Campaign, mission: &Mission) -> Outfit<'a> {
        let difficulty = self.difficulty(campaign);
        let allowed = self.book(ruleset).into_iter().filter(|&spell| allows(ruleset, mission, spell));
        let hand = allowed.take(self.hand_size(ruleset, campaign, mission)).collect();
        Outfit { difficulty, drift: self.drift, hand }
    }

    /// Moves the spells of `hand` to the front of the book.
    pub fn take(&mut self, ruleset: &Ruleset, hand: &[SpellId]) {
        let mut taken = 0;
        for &spell in hand {
            if let Some(place) = self.book[taken..].iter().position(|id| *id == ruleset[spell].id) {
                self.book[taken..=taken + place].rotate_right(1);
                taken += 1;
            }
        }
    }

    pub fn fighting<'a>(&self, campaign: &'a Campaign) -> Option<&'a Mission> {
        campaign.mission(self.fighting.as_ref()?)
    }

    pub(super) fn is_fighting(&self) -> bool {
        self.fighting.is_some()
    }

    pub fn begin(&mut self, mission: &Mission) {
        (self.fighting, self.attempts) = (Some(mission.id.clone()), self.attempts.wrapping_add(1));
    }

    pub fn stop_fighting(&mut self) {
        self.fighting = None;
    }

    /// Ends an attempt at `mission`, which has no `stars` if it was lost. Says whether the road has gone on.
    pub fn settle(&mut self, campaign: &Campaign, mission: &Mission, stars: u8) -> bool {
        self.stop_fighting();
        if stars == 0 {
            return false;
        }
        let best = self.stars.entry(mission.id.clone()).or_default();
        *best = stars.max(*best);
        let goes_on = self.standing(campaign, mission) == Standing::Open;
        if goes_on {
            self.road.push(mission.id.clone());
            self.due = Some(Step::Choice);
            self.lean(mission.drift);
        }
        goes_on
    }

    pub fn due<'a>(&self, campaign: &'a Campaign) -> Option<Due<'a>> {
        let (step, mission) = (self.due?, campaign.mission(self.road.last()?)?);
        if let (Step::Choice, Some(choice)) = (step, &mission.choice) {
            return Some(Due::Choice { mission, answers: &choice.answers });
        }
        let suited = mission.rewards.iter().filter(|reward| reward.drift.has(self.drift));
        let offers: Vec<SpellId> = suited.take(OFFERS).map(|reward| reward.spell).collect();
        (!offers.is_empty()).then_some(Due::Reward { offers })
    }

    pub fn answer(&mut self, ruleset: &Ruleset, answer: &Answer) {
        answer.spells.iter().for_each(|&spell| self.book.insert(0, ruleset[spell].id.clone()));
        self.lean(answer.drift);
        self.due = Some(Step::Reward);
    }

    /// Takes `spell` as the reward.
    pub fn learn(&mut self, ruleset: &Ruleset, spell: SpellId) {
        self.book.insert(0, ruleset[spell].id.clone());
        self.lean(ruleset[spell].alignment.signum());
        self.due = None;
    }

    fn lean(&mut self, by: i8) {
        self.drift = (self.drift + by).clamp(-DriftRange::MOST, DriftRange::MOST);
    }
}
