//! A wave being fought: the usual battle, kept saved, and settled the moment that it is decided.

use super::wave_results::WaveResults;
use super::{ActiveRun, Banner, tell};
use crate::content::{Drawings, Gauntlet};
use crate::gauntlet::{Tally, grouped};
use crate::session::{Autosaver, MatchState};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Header, Outcome};
use crate::ui::kit::{Control, Ui};
use crate::ui::local_match::LocalMatch;
use crate::ui::scene::Scene;
use crate::ui::screens::{Help, Menu, Question};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

/// The seconds for which the last blow is left to be seen.
const LINGER: f32 = 0.8;

/// What the dialogs over the battle have to say to it.
#[derive(Clone, Copy)]
enum DialogResult {
    AskToGiveUp,
    GiveUp,
}

pub struct Fight {
    active: ActiveRun,
    local: LocalMatch,
    /// As they were when the screen opened, whatever becomes of the mods meanwhile.
    tuning: Arc<Gauntlet>,
    dialog_result: Rc<Cell<Option<DialogResult>>>,
    is_settled: bool,
    /// Where to go once the screen has caught up with the game.
    then: Option<Go>,
    lingered: f32,
}

impl Fight {
    pub(super) fn new(active: ActiveRun, state: MatchState, shared: &Shared) -> Fight {
        let tuning = shared.content.gauntlet.clone();
        let banner = Banner::new(&active, active.run.par(&tuning));
        let autosaver = active.run_store.as_ref().map(|run_store| run_store.autosaver(&active.run));
        Fight {
            local: LocalMatch::new(state, Header::Wave(Box::new(banner)), autosaver),
            active,
            tuning,
            dialog_result: Rc::default(),
            is_settled: false,
            then: None,
            lingered: 0.,
        }
    }

    /// After anything that may have been a command.
    fn sync_with_match(&mut self, shared: &mut Shared) {
        if let Some(problem) = self.local.autosaver().and_then(Autosaver::take_notice) {
            shared.notify(format!("The wave cannot be saved, but you can play on. {problem}"));
        }
        // The match is ahead of the screen, so quitting at the sight of the blow that kills is too late.
        if self.local.state().board().is_over() && !self.is_settled {
            self.then = Some(self.settle(shared));
        }
        if let (state, Some(Header::Wave(banner))) = self.local.header_at_rest() {
            banner.count_kills(&self.tuning, state);
        }
    }

    fn settle(&mut self, shared: &mut Shared) -> Go {
        self.is_settled = true;
        self.local.stop_saving();
        if self.active.is_overtaken(shared) {
            return Go::Title;
        }
        let (active, state) = (&mut self.active, self.local.state());
        let tally = active.run.finish_wave(&self.tuning, state);
        let placing = active.run_store.as_mut().and_then(|run_store| run_store.save_after_wave(&active.run));
        active.run_store.iter_mut().for_each(|run_store| tell(run_store, shared));
        Go::open(WaveResults::new(active.clone(), tally, state.clone(), placing))
    }

    fn menu(&mut self) -> Go {
        let note = match self.active.run_store {
            Some(_) => "The run is saved as you play.",
            None => "A practice run is not saved.",
        };
        let dialog_result = self.dialog_result.clone();
        let ask = move || {
            dialog_result.set(Some(DialogResult::AskToGiveUp));
            Go::Back
        };
        Go::open(Menu::offering(
            Control::new("Give up the wave…").id("give_up"),
            self.local.battle().awaits_orders().then_some(ask),
            note,
        ))
    }

    fn ask_to_give_up(&self) -> Go {
        let run = &self.active.run;
        let tally = Tally::of(&self.tuning, run, self.local.state());
        let price = match (tally.wizards, run.wizards) {
            (0.., _) => "Your wizard escapes through its orb, which breaks.",
            (_, 1) => "With no orb to escape by, your last wizard is lost, and the run ends.",
            _ => "With no orb to escape by, your wizard is lost.",
        };
        let points = grouped(tally.total);
        let words =
            format!("{price} You leave your creatures and the bonuses behind, and the wave scores {points}.");
        let dialog_result = self.dialog_result.clone();
        Go::open(Question::new("Give up this wave?", words, "Give up", move |_| {
            dialog_result.set(Some(DialogResult::GiveUp));
            Go::Back
        }))
    }
}

impl Screen for Fight {
    fn scene(&self) -> Option<&Scene> {
        Some(self.local.scene())
    }

    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        match self.dialog_result.take() {
            Some(DialogResult::AskToGiveUp) => return self.ask_to_give_up(),
            Some(DialogResult::GiveUp) if !self.is_settled => return self.settle(shared),
            _ => {}
        }
        // Its only outcome is the end, which `sync_with_match` has seen coming.
        self.local.advance(ui, shared, seconds);
        self.sync_with_match(shared);
        if self.is_settled && !self.local.battle().is_busy() {
            self.lingered += seconds;
            ui.keep_lively(true);
        }
        self.then.take_if(|_| self.lingered >= LINGER).unwrap_or(Go::Stay)
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if ui.is_covered() || (self.is_settled && !self.local.battle().is_busy()) {
            ui.beneath(|ui| _ = self.local.show(ui, shared));
            return Go::Stay;
        }
        let outcome = self.local.show(ui, shared);
        self.sync_with_match(shared);
        match outcome.filter(|_| !self.is_settled) {
            Some(Outcome::Menu) => self.menu(),
            Some(Outcome::Help) => Go::open(Help::default()),
            _ => Go::Stay,
        }
    }

    fn autosaver(&self) -> Option<&Autosaver> {
        self.local.autosaver()
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.local.state().drawings())
    }
}
