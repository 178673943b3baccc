//! A mission being fought: the usual battle, kept saved, and settled the moment that it is decided.

use super::Quest;
use super::results::Results;
use crate::campaign::{is_decided, stars_won};
use crate::content::Drawings;
use crate::session::{Autosaver, MatchState};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Header, Outcome};
use crate::ui::kit::{Control, Ui};
use crate::ui::local_match::LocalMatch;
use crate::ui::scene::Scene;
use crate::ui::screens::{Help, Menu, Question};
use std::cell::Cell;
use std::rc::Rc;

/// The seconds for which the last blow, and the last word, are left to be seen.
const LINGER: f32 = 1.2;

pub struct Fight {
    quest: Quest,
    mission: String,
    local: LocalMatch,
    /// Set by the question over the battle.
    gives_up: Rc<Cell<bool>>,
    is_settled: bool,
    /// Where to go once the screen has caught up with the game, and in how many more seconds.
    then: Option<(Go, f32)>,
}

impl Fight {
    pub(super) fn new(quest: Quest, mission: &str, state: MatchState) -> Fight {
        let autosaver = quest.progress.as_ref().map(|progress| progress.autosaver(&quest.journey));
        let local = LocalMatch::new(state, Header::None, autosaver);
        Fight {
            quest,
            mission: mission.to_owned(),
            local,
            gives_up: Rc::default(),
            is_settled: false,
            then: None,
        }
    }

    /// The match is ahead of the screen, so a win is kept even if the game is quit at the sight of it.
    fn settle_if_over(&mut self, shared: &mut Shared) {
        if let Some(problem) = self.local.autosaver().and_then(Autosaver::take_notice) {
            shared.notify(format!("The mission cannot be saved, but you can play on. {problem}"));
        }
        if !self.is_settled && is_decided(self.local.state().board()) {
            self.then = Some((self.settle(shared), LINGER));
        }
    }

    fn settle(&mut self, shared: &mut Shared) -> Go {
        self.is_settled = true;
        self.local.stop_saving();
        let (campaign, state) = (self.quest.campaign.clone(), self.local.state());
        let Some(mission) = campaign.mission(&self.mission) else { return Go::Title };
        let (before, mut goes_on) = (self.quest.journey.drift(), false);
        let stars = stars_won(state.board());
        if self.quest.change(shared, |journey| goes_on = journey.settle(&campaign, mission, stars)).is_err() {
            return Go::Title;
        }
        if self.quest.progress.is_some() {
            shared.record(state);
        }
        self.quest.is_ending_due = goes_on && self.quest.journey.is_finished(&campaign);
        Go::open(Results::new(self.quest.clone(), &self.mission, state.clone(), before))
    }

    fn menu(&self) -> Go {
        let gives_up = self.gives_up.clone();
        let ask = move || {
            let gives_up = gives_up.clone();
            let words = "Nothing is lost but the time, and you can try it again.";
            Go::open(Question::new("Give up this mission?", words.into(), "Give up", move |_| {
                gives_up.set(true);
                Go::Resume
            }))
        };
        let note = if self.quest.progress.is_some() {
            "The mission is saved as you play."
        } else {
            "A trial is not saved."
        };
        Go::open(Menu::offering(Control::new("Give up the mission…").id("give_up"), Some(ask), note))
    }
}

impl Screen for Fight {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let is_done = self.is_settled && !self.local.battle().is_busy();
        if is_done || ui.is_covered() {
            ui.beneath(|ui| _ = self.local.show(ui, shared));
            return Go::Stay;
        }
        let outcome = self.local.show(ui, shared);
        self.settle_if_over(shared);
        match outcome {
            Some(Outcome::Menu) if !self.is_settled => self.menu(),
            Some(Outcome::Help) => Go::open(Help::default()),
            _ => Go::Stay,
        }
    }

    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if self.gives_up.take() && !self.is_settled {
            return self.settle(shared);
        }
        // Sides that are left when the player is out need not fight on.
        match self.is_settled {
            true => self.local.battle().advance(ui, shared, seconds),
            false => self.local.advance(ui, shared, seconds),
        };
        self.settle_if_over(shared);
        if let Some((_, wait)) = self.then.as_mut().filter(|_| !self.local.battle().is_busy()) {
            *wait -= seconds;
            ui.keep_lively(true);
        }
        self.then.take_if(|(_, wait)| *wait <= 0.).map_or(Go::Stay, |(go, _)| go)
    }

    fn autosaver(&self) -> Option<&Autosaver> {
        self.local.autosaver()
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.local.state().drawings())
    }

    fn scene(&self) -> Option<&Scene> {
        Some(self.local.scene())
    }
}
