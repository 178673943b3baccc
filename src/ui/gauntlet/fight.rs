//! A wave being fought: the usual battle, kept saved, and settled the moment that it is decided.

use super::reckoning::Reckoning;
use super::{Banner, Journey, tell};
use crate::content::{Drawings, Gauntlet};
use crate::gauntlet::{Tally, grouped};
use crate::session::{Autosaver, Table};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Header, Outcome};
use crate::ui::kit::Ui;
use crate::ui::local_match::LocalMatch;
use crate::ui::screens::{Help, Menu, Question};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

/// The seconds for which the last blow is left to be seen.
const LINGER: f32 = 0.8;

/// What the dialogs over the battle have to say to it.
#[derive(Clone, Copy)]
enum Wish {
    AskToGiveUp,
    GiveUp,
}

pub struct Fight {
    journey: Journey,
    local: LocalMatch,
    /// As they were when the screen opened, whatever becomes of the mods meanwhile.
    numbers: Arc<Gauntlet>,
    wish: Rc<Cell<Option<Wish>>>,
    is_settled: bool,
    /// Where to go once the screen has caught up with the game.
    then: Option<Go>,
    lingered: f32,
}

impl Fight {
    pub(super) fn new(mut journey: Journey, table: Table, shared: &Shared) -> Fight {
        journey.run.note_mods(&shared.content, &shared.tutorial);
        let numbers = shared.content.gauntlet.clone();
        let banner = Banner::new(&journey, journey.run.par(&numbers));
        let autosaver = journey.keeper.as_ref().map(|keeper| keeper.autosaver(&journey.run));
        Fight {
            local: LocalMatch::new(table, Header::Wave(Box::new(banner)), autosaver),
            journey,
            numbers,
            wish: Rc::default(),
            is_settled: false,
            then: None,
            lingered: 0.,
        }
    }

    /// After anything that may have been a command.
    fn keep_up(&mut self, shared: &mut Shared) {
        if let Some(problem) = self.local.autosaver().and_then(Autosaver::take_notice) {
            shared.notify(format!("The wave cannot be saved, but you can play on. {problem}"));
        }
        // The match is ahead of the screen, so quitting at the sight of the blow that kills is too late.
        if self.local.table().board().is_over() && !self.is_settled {
            self.then = Some(self.settle(shared));
        }
        if !self.is_settled && !self.local.battle().is_busy() {
            let points = Tally::so_far(&self.numbers, &self.journey.run, self.local.table());
            if let Header::Wave(banner) = self.local.battle().header_mut() {
                banner.points = points;
            }
        }
    }

    fn settle(&mut self, shared: &mut Shared) -> Go {
        self.is_settled = true;
        self.local.stop_saving();
        if self.journey.is_overtaken(shared) {
            return Go::Title;
        }
        let (journey, table) = (&mut self.journey, self.local.table());
        let tally = Tally::of(&self.numbers, &journey.run, table);
        journey.run.settle(&tally);
        journey.save(shared);
        let placing = journey.keeper.as_mut().filter(|_| journey.run.is_over()).and_then(|keeper| {
            let placing = keeper.finish(&journey.run);
            tell(keeper, shared);
            placing
        });
        Go::open(Reckoning::new(journey.clone(), tally, table.clone(), placing))
    }

    fn menu(&mut self) -> Go {
        let note = match self.journey.keeper {
            Some(_) => "The run is saved as you play.",
            None => "A practice run is not saved.",
        };
        let wish = self.wish.clone();
        let ask = move || {
            wish.set(Some(Wish::AskToGiveUp));
            Go::Back
        };
        Go::open(Menu::offering(
            "Give up the wave…",
            self.local.battle().awaits_orders().then_some(ask),
            note,
        ))
    }

    fn ask_to_give_up(&self) -> Go {
        let run = &self.journey.run;
        let tally = Tally::of(&self.numbers, run, self.local.table());
        let price = match (tally.wizards, run.wizards) {
            (0.., _) => "Your wizard escapes through its orb, which breaks.",
            (_, 1) => "With no orb to escape by, your last wizard is lost, and the run ends.",
            _ => "With no orb to escape by, your wizard is lost.",
        };
        let points = grouped(tally.total);
        let words =
            format!("{price} You leave your creatures and the bonuses behind, and the wave scores {points}.");
        let wish = self.wish.clone();
        Go::open(Question::new("Give up this wave?", words, "Give up", move |_| {
            wish.set(Some(Wish::GiveUp));
            Go::Back
        }))
    }
}

impl Screen for Fight {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        match self.wish.take() {
            Some(Wish::AskToGiveUp) => return self.ask_to_give_up(),
            Some(Wish::GiveUp) if !self.is_settled => return self.settle(shared),
            _ => {}
        }
        // Its only outcome is the end, which `keep_up` has seen coming.
        self.local.advance(ui, shared, seconds);
        self.keep_up(shared);
        if self.is_settled && !self.local.battle().is_busy() {
            (self.lingered, ui.lively) = (self.lingered + seconds, true);
        }
        self.then.take_if(|_| self.lingered >= LINGER).unwrap_or(Go::Stay)
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if ui.is_covered() || (self.is_settled && !self.local.battle().is_busy()) {
            ui.beneath(|ui| _ = self.local.show(ui, shared));
            return Go::Stay;
        }
        let outcome = self.local.show(ui, shared);
        self.keep_up(shared);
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
        Some(self.local.table().drawings())
    }
}
