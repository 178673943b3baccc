//! A match that is run on this machine: a session, and a battle that shows it.

use super::app::Shared;
use super::battle::{Battle, Header, Outcome};
use super::clock;
use super::kit::Ui;
use super::scene::Scene;
use crate::rules::SideId;
use crate::session::{Autosaver, MatchState, Request, Session, Tick, Viewer, history};

/// How much of a frame the computer may have, in seconds.
const THINKING: f64 = 0.008;
/// The autosave is never further behind the clock than this many seconds.
const SAVED_EVERY: f32 = 5.;

pub struct LocalMatch {
    session: Session,
    viewer: Viewer,
    battle: Battle,
    /// Dropping it writes what is still waiting, so every way of leaving saves.
    autosaver: Option<Autosaver>,
    /// The session's revision and the clock's step, when it was last saved.
    saved: Option<(usize, Option<u32>)>,
}

impl LocalMatch {
    pub fn scene(&self) -> &Scene {
        self.battle.scene()
    }

    pub fn new(state: MatchState, header: Header, autosaver: Option<Autosaver>) -> LocalMatch {
        let session = Session::new(state);
        let (viewer, battle) = join(&session, header);
        let mut local = LocalMatch { session, viewer, battle, autosaver, saved: None };
        local.keep_saved();
        local
    }

    pub fn state(&self) -> &MatchState {
        self.session.state()
    }

    pub fn battle(&mut self) -> &mut Battle {
        &mut self.battle
    }

    /// The match, and the battle's header once the screen has caught up with it.
    pub fn header_at_rest(&mut self) -> (&MatchState, Option<&mut Header>) {
        (self.session.state(), (!self.battle.is_busy()).then(|| self.battle.header_mut()))
    }

    pub fn retry_step(&mut self) {
        self.session.retry_step();
        let header = std::mem::replace(self.battle.header_mut(), Header::None);
        (self.viewer, self.battle) = join(&self.session, header);
    }

    pub fn is_lesson_complete(&self) -> bool {
        self.session.is_lesson_complete()
    }

    pub fn autosaver(&self) -> Option<&Autosaver> {
        self.autosaver.as_ref()
    }

    pub fn save(&self) {
        self.autosaver.iter().for_each(|autosaver| autosaver.save(self.state()));
    }

    pub fn stop_saving(&mut self) {
        self.autosaver = None;
    }

    /// A refusal needs no answer here: the battle has checked all that it sends, but for a deed after a walk that
    /// a trap has cut short.
    pub fn submit(&mut self, ui: &mut Ui, shared: &mut Shared, side: SideId, request: Request) {
        self.session.submit(side, request).ok();
        self.deliver(ui, shared);
    }

    pub fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Option<Outcome> {
        if self.battle.is_deciding(shared) {
            self.session.pass_time(ui.elapsed());
            self.deliver(ui, shared);
        }
        let (deadline, mut tick) = (clock() + THINKING, Tick::Thinking);
        while tick != Tick::Waiting && clock() < deadline && self.battle.has_caught_up() {
            tick = self.session.tick();
            self.deliver(ui, shared);
        }
        self.battle.advance(ui, shared, seconds)
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Outcome> {
        let outcome = self.battle.show(ui, shared);
        for (side, request) in self.battle.take_requests() {
            self.submit(ui, shared, side, request);
            self.battle.answered();
        }
        outcome
    }

    fn deliver(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.session
            .updates(&mut self.viewer)
            .iter()
            .for_each(|update| self.battle.receive(ui, shared, update));
        self.session.forget_updates();
        self.keep_saved();
    }

    fn keep_saved(&mut self) {
        let now = (
            self.session.revision(),
            self.state().time_left().map(|left| (left / SAVED_EVERY).ceil() as u32),
        );
        if self.saved.replace(now) != Some(now) {
            self.save();
        }
    }
}

fn join(session: &Session, header: Header) -> (Viewer, Battle) {
    let (viewer, known) = session.join(session.state().humans().collect());
    (viewer, Battle::new(known, &history(session.state()), header))
}
