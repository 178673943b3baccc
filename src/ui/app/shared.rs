//! What the screens share.

use super::Go;
use crate::content::{Content, Scenario};
use crate::host;
use crate::record::{Outcome, Record};
use crate::rules::Flaw;
use crate::session::{MatchState, Saves};
use crate::store::Store;
use crate::ui::modding::Mods;
use crate::ui::screens::PlayScreen;
use crate::ui::settings::Settings;
use std::cell::LazyCell;
use std::fmt::Display;
use std::path::PathBuf;

const NOTICE_SECONDS: f32 = 7.;

pub struct Notice {
    pub words: String,
    topic: Option<Topic>,
    /// How long it has left.
    pub seconds: f32,
}

/// What a notice is about, if something later can make it untrue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Sound,
    Mods,
}

pub struct Shared {
    pub settings: Settings,
    pub content: Content,
    /// The lessons, which no mod changes. They are loaded when first wanted.
    pub tutorial: LazyCell<Content>,
    pub mods: Mods,
    pub saves: Saves,
    pub store: Store,
    /// A file that was dropped on the window in this frame, with its bytes if the system gave them.
    pub dropped: Option<(PathBuf, Option<Vec<u8>>)>,
    /// A file that was picked from the folders, until the screen that asked for it takes it.
    pub chosen: Option<PathBuf>,
    pub centre_on_look: bool,
    pub(super) notices: Vec<Notice>,
}

impl Shared {
    pub const NOT_STORED: &str = "The browser has not stored it, so it is kept only while this tab is open.";

    pub fn notify(&mut self, words: impl Display) {
        let words = words.to_string();
        self.notices.retain(|notice| notice.words != words);
        self.notices.push(Notice { words, topic: None, seconds: NOTICE_SECONDS });
    }

    /// Tells that something has been saved, unless a browser has no room for it.
    pub fn notify_saved(&mut self, words: String) {
        self.notify(if host::has_stored_all() { &words } else { Shared::NOT_STORED });
    }

    /// In place of any other notice about `topic`.
    pub fn notify_about(&mut self, topic: Topic, words: &str) {
        self.retract(topic);
        self.notices.push(Notice { words: words.to_owned(), topic: Some(topic), seconds: NOTICE_SECONDS });
    }

    /// The file that has been dropped or chosen, if one has.
    pub fn take_file(&mut self) -> Option<(PathBuf, Option<Vec<u8>>)> {
        self.dropped.take().or(self.chosen.take().map(|path| (path, None)))
    }

    pub fn retract(&mut self, topic: Topic) {
        self.notices.retain(|notice| notice.topic != Some(topic));
    }

    /// Adds a match that has just been decided to the record, if it is one that counts.
    pub fn record(&mut self, state: &MatchState) {
        if let Some(notice) = Outcome::of(state).and_then(|outcome| Record::enter(&self.store, &outcome)) {
            self.notify(notice);
        }
    }

    pub fn start(&mut self, scenario: Scenario) -> Go {
        self.play(MatchState::begin(&self.content, scenario))
    }

    pub fn start_lesson(&mut self, lesson: usize) -> Go {
        let Some((_, scenario)) = self.tutorial.scenarios.get(lesson) else { return Go::Title };
        self.play(MatchState::begin(&self.tutorial, scenario.clone()))
    }

    pub fn play(&mut self, state: Result<MatchState, Flaw>) -> Go {
        match state {
            Ok(state) => self.resume(state),
            Err(flaw) => {
                self.notify(format!("The match cannot start: {flaw}."));
                Go::Stay
            }
        }
    }

    pub fn resume(&mut self, state: MatchState) -> Go {
        if let Some(score) = state.series_score().filter(|_| !state.board().is_over()) {
            self.notify(score);
        }
        let Scenario { name, description, lesson, .. } = state.start();
        if let Some(description) = description.as_ref().filter(|_| lesson.is_empty()) {
            self.notify(format!("{name}: {description}"));
        }
        Go::Play(Box::new(PlayScreen::new(state, self)))
    }
}
