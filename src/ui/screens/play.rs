//! An ordinary match or a lesson: a battle, with its menu and its summary.

use super::{Help, Menu, SeatRequests, SummaryScreen};
use crate::content::Drawings;
use crate::session::{Autosaver, MatchState};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Header, Outcome};
use crate::ui::kit::Ui;
use crate::ui::local_match::LocalMatch;
use crate::ui::scene::Scene;

pub struct PlayScreen {
    local: LocalMatch,
    /// Its place in the tutorial, if it is one of the shipped lessons.
    lesson: Option<usize>,
    from_menu: SeatRequests,
    /// Whether its end has been seen to, or came before this screen opened.
    has_ended: bool,
}

impl PlayScreen {
    pub fn new(state: MatchState, shared: &Shared) -> PlayScreen {
        let steps = Some(&state.start().lesson).filter(|steps| !steps.is_empty());
        let lesson =
            steps.and_then(|steps| shared.tutorial.scenarios.iter().position(|(_, it)| it.lesson == *steps));
        let is_last = lesson.is_none_or(|lesson| lesson + 1 == shared.tutorial.scenarios.len());
        let has_ended = state.board().is_over();
        let local = match state.start().lesson.is_empty() {
            true => LocalMatch::new(state, Header::None, Some(Autosaver::new(&shared.saves))),
            false => LocalMatch::new(state, Header::Lesson { is_last }, None),
        };
        PlayScreen { local, lesson, from_menu: SeatRequests::default(), has_ended }
    }

    fn handle(&mut self, outcome: Option<Outcome>, ui: &mut Ui, shared: &mut Shared) -> Go {
        if let Some(lesson) = self.lesson.filter(|_| self.local.is_lesson_complete())
            && shared.settings.finish_lesson(&shared.tutorial.scenarios[lesson].0)
        {
            ui.sound(Sound::Boon);
        }
        let state = self.local.state();
        if state.board().is_over() && !std::mem::replace(&mut self.has_ended, true) {
            shared.record(state);
        }
        match outcome {
            None => Go::Stay,
            Some(Outcome::Help) => Go::open(Help::default()),
            Some(Outcome::Menu) if !state.start().lesson.is_empty() => Go::open(Menu::for_lesson()),
            Some(Outcome::Menu) => {
                self.local.save();
                Go::open(Menu::for_match(state.clone(), self.from_menu.clone()))
            }
            Some(Outcome::Ended | Outcome::Summary) => Go::open(SummaryScreen::new(state.clone())),
            Some(Outcome::RetryStep) => {
                self.local.retry_step();
                ui.sound(Sound::Undo);
                Go::Stay
            }
            Some(Outcome::RestartLesson) => shared.play(state.rematch(state.start().whole_seed())),
            Some(Outcome::NextLesson) => {
                self.lesson.map_or(Go::Title, |lesson| shared.start_lesson(lesson + 1))
            }
        }
    }
}

impl Screen for PlayScreen {
    fn scene(&self) -> Option<&Scene> {
        Some(self.local.scene())
    }

    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if let Some(problem) = self.local.autosaver().and_then(Autosaver::take_notice) {
            shared.notify(format!("The match cannot be saved, but you can play on. {problem}"));
        }
        for (side, request) in self.from_menu.take() {
            self.local.submit(ui, shared, side, request);
        }
        let outcome = self.local.advance(ui, shared, seconds);
        self.handle(outcome, ui, shared)
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let outcome = self.local.show(ui, shared);
        self.handle(outcome, ui, shared)
    }

    fn autosaver(&self) -> Option<&Autosaver> {
        self.local.autosaver()
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.local.state().drawings())
    }
}
