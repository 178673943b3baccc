//! The campaigns' files: every journey, and the missions that are being fought.
//!
//! A mission's save is named after its journey and its attempt, and is kept out of the list of saves. So once the
//! journey has moved on, no copy of that attempt can be played into it again.

use super::Journey;
use crate::content::{Campaign, Content, Problem};
use crate::session::{Autosaver, MatchState, Saves};
use crate::store::{self, ReadError, Store, StoredFile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// The campaign that was last played.
    latest: String,
    /// By campaign. One whose mod has gone is kept.
    journeys: BTreeMap<String, Journey>,
}

impl StoredFile for Progress {
    const FORMAT: &str = "wizard-arena-campaigns";
    const VERSION: u64 = 1;

    fn makes_sense(&self) -> bool {
        self.journeys.values().all(Journey::makes_sense)
    }
}

/// Keeps the journey through one campaign.
#[derive(Clone)]
pub struct ProgressStore {
    store: Store,
    campaign: String,
    /// The journey as it last knew it to be on the disk.
    known: Option<Journey>,
    /// What the player should be told.
    pub notices: Vec<Problem>,
}

impl ProgressStore {
    pub fn new(store: Store, campaign: &Campaign) -> ProgressStore {
        ProgressStore { store, campaign: campaign.id.clone(), known: None, notices: Vec::new() }
    }

    /// The stars that have been earned in the campaigns of `content`, and those that there are. It changes no file.
    pub fn stars(store: &Store, content: &Content) -> [u32; 2] {
        let (progress, unbegun) = (peek(store), Journey::default());
        content.campaigns.iter().fold([0, 0], |[earned, most], campaign| {
            let own = progress.journeys.get(&campaign.id).unwrap_or(&unbegun).all_stars(campaign);
            [earned + own[0], most + own[1]]
        })
    }

    /// The campaign that was last played, and when, if it is loaded and has something left to do. It changes no file.
    pub fn unfinished(store: &Store, content: &Content) -> Option<(Arc<Campaign>, SystemTime)> {
        let progress = peek(store);
        let (campaign, journey) =
            (content.campaign_named(&progress.latest).ok()?, progress.journeys.get(&progress.latest)?);
        if journey.is_finished(campaign)
            && journey.fighting(campaign).is_none()
            && journey.due(campaign).is_none()
        {
            return None;
        }
        Some((campaign.clone(), store.list(&folder(store)).ok()?.iter().map(|file| file.written).max()?))
    }

    /// The journey, if one has been begun.
    pub fn open(&mut self) -> Option<Journey> {
        let progress = self.read();
        self.known = self.note(progress).and_then(|mut progress| progress.journeys.remove(&self.campaign));
        self.known.clone()
    }

    /// Whether another copy of the game has played on in the journey since this one last looked.
    pub fn is_overtaken(&self) -> bool {
        let saved = self.store.peek::<Progress>(&path(&self.store));
        saved.is_ok_and(|saved| saved.unwrap_or_default().journeys.get(&self.campaign) != self.known.as_ref())
    }

    /// Saves `journey` in place of any other through this campaign, and drops the save of an attempt that is behind it.
    pub fn save(&mut self, journey: &Journey) {
        let written = self.read().and_then(|mut progress| {
            progress.latest = self.campaign.clone();
            progress.journeys.insert(self.campaign.clone(), journey.clone());
            self.store.keep(&path(&self.store), &progress)
        });
        if self.note(written).is_none() {
            return;
        }
        let old = self.known.replace(journey.clone()).map(|old| self.attempt_path(&old));
        if let Some(old) = old.filter(|old| !journey.is_fighting() || *old != self.attempt_path(journey)) {
            // It can never be opened again, so it does no harm if it stays.
            self.store.remove(&old).ok();
        }
    }

    /// The mission that `journey` was in the middle of: as it was left, or else as it was a command earlier.
    pub fn open_attempt(&mut self, journey: &Journey) -> Option<MatchState> {
        let (path, saves) = (self.attempt_path(journey), Saves::new(self.store.clone()));
        let bad = match self.store.exists(&path).then(|| saves.load(&path))? {
            Ok(state) => return Some(state),
            Err(bad) => bad,
        };
        let state = bad.previous.and_then(|previous| saves.load(&previous).ok());
        let remedy =
            if state.is_some() { "using the copy from before it" } else { "the mission starts again" };
        self.notices.extend(
            bad.problems
                .0
                .into_iter()
                .take(1)
                .map(|problem| Problem::in_file(path.display(), format!("{}; {remedy}", problem.message))),
        );
        state
    }

    pub fn autosaver(&self, journey: &Journey) -> Autosaver {
        Autosaver::at(&Saves::new(self.store.clone()), self.attempt_path(journey))
    }

    fn attempt_path(&self, journey: &Journey) -> PathBuf {
        folder(&self.store).join(format!("mission.{}.{}.json", journey.began, journey.attempts))
    }

    fn read(&mut self) -> Result<Progress, Problem> {
        let (progress, notice) = self.store.recover(&path(&self.store))?;
        self.notices.extend(notice);
        Ok(progress.unwrap_or_default())
    }

    fn note<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.notices.push(problem)).ok()
    }
}

/// What the file holds, or else what opening it would mend it to.
fn peek(store: &Store) -> Progress {
    let path = path(store);
    let read = store.peek(&path).or_else(|error| match error {
        ReadError::Damaged(_) => store.peek(&store::previous(&path)),
        closed => Err(closed),
    });
    read.ok().flatten().unwrap_or_default()
}

fn folder(store: &Store) -> PathBuf {
    store.home().join("campaign")
}

fn path(store: &Store) -> PathBuf {
    folder(store).join("progress.json")
}
