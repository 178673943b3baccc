//! What the screens share.

use super::Go;
use crate::content::{Content, Scenario};
use crate::rules::Flaw;
use crate::session::{Saves, Table};
use crate::store::Store;
use crate::ui::modding::Mods;
use crate::ui::screens::PlayScreen;
use crate::ui::settings::Settings;
use std::cell::LazyCell;
use std::fmt::Display;
use std::path::PathBuf;

const NOTICE_SECONDS: f32 = 7.;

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
    pub centre_on_look: bool,
    /// Each with the seconds that it has left.
    pub(super) notices: Vec<(String, f32)>,
}

impl Shared {
    pub fn notify(&mut self, notice: impl Display) {
        let notice = notice.to_string();
        self.notices.retain(|(shown, _)| *shown != notice);
        self.notices.push((notice, NOTICE_SECONDS));
    }

    /// Takes down the notices that start with `words`, since they are no longer true.
    pub fn retract(&mut self, words: &str) {
        self.notices.retain(|(notice, _)| !notice.starts_with(words));
    }

    pub fn start(&mut self, scenario: Scenario) -> Go {
        self.play(Table::begin(&self.content, scenario))
    }

    pub fn teach(&mut self, lesson: usize) -> Go {
        let Some((_, scenario)) = self.tutorial.scenarios.get(lesson) else { return Go::Title };
        let table = Table::begin(&self.tutorial, scenario.clone()).expect("the shipped lessons are sound");
        Go::Play(Box::new(PlayScreen::new(table, Some(lesson), self)))
    }

    pub fn play(&mut self, table: Result<Table, Flaw>) -> Go {
        match table {
            Ok(table) => self.resume(table),
            Err(flaw) => {
                self.notify(format!("The match cannot start: {flaw}."));
                Go::Stay
            }
        }
    }

    pub fn resume(&mut self, table: Table) -> Go {
        if let Some(score) = table.series_score().filter(|_| !table.board().is_over()) {
            self.notify(score);
        }
        Go::Play(Box::new(PlayScreen::new(table, None, self)))
    }
}
