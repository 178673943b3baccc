//! A campaign's screens. From the road map a journey goes round: briefing, fight, results, a choice and a reward.

mod book;
mod briefing;
mod choice;
mod ending;
mod fight;
mod landscape;
mod lobby;
mod parts;
mod results;
mod reward;
mod road;
mod speakers;

pub use parts::star as draw_star;

use super::app::{Go, Shared};
use crate::campaign::{Due, Journey, ProgressStore};
use crate::chance::Seed;
use crate::content::{Campaign, Content, Rival, Ruleset};
use crate::session::MatchState;
use briefing::Briefing;
use choice::Choice;
use ending::Ending;
use fight::Fight;
use lobby::Lobby;
use reward::Reward;
use road::Road;
use std::rc::Rc;
use std::sync::Arc;

/// A journey on its way through the screens, with the content that they show, whatever becomes of the mods meanwhile.
#[derive(Clone)]
struct Quest {
    ruleset: Arc<Ruleset>,
    rivals: Rc<[Rival]>,
    campaign: Arc<Campaign>,
    journey: Journey,
    /// A trial of one mission has none, and so touches no file.
    progress: Option<ProgressStore>,
    /// Whether the last mission has just been won.
    is_ending_due: bool,
}

/// What the title's button leads to: the one campaign's road if it has been begun, and otherwise the lobby.
pub fn open(shared: &mut Shared) -> Go {
    match &shared.content.campaigns.clone()[..] {
        [] => Go::Stay,
        [only] => resume(only, shared),
        [first, ..] => {
            let latest =
                ProgressStore::unfinished(&shared.store, &shared.content).map(|(campaign, _)| campaign);
            Go::Play(Box::new(Lobby::new(latest.as_ref().unwrap_or(first), shared)))
        }
    }
}

/// Goes on with the saved journey, or opens the lobby if there is none.
pub fn resume(campaign: &Arc<Campaign>, shared: &mut Shared) -> Go {
    match Quest::saved(campaign, shared) {
        Some(quest) => quest.go_on(shared),
        None => Go::Play(Box::new(Lobby::new(campaign, shared))),
    }
}

/// Opens the briefing of one mission, for a journey that is not kept.
pub fn try_mission(campaign: &str, mission: &str, journey: Journey, shared: &Shared) -> Go {
    let Ok(campaign) = shared.content.campaign_named(campaign) else { return Go::Stay };
    Quest::new(&shared.content, campaign, journey, None).brief(mission)
}

impl Quest {
    fn new(
        content: &Content,
        campaign: &Arc<Campaign>,
        journey: Journey,
        progress: Option<ProgressStore>,
    ) -> Quest {
        let (ruleset, rivals) = (content.ruleset.clone(), content.rivals[..].into());
        Quest { ruleset, rivals, campaign: campaign.clone(), journey, progress, is_ending_due: false }
    }

    /// The journey that is on the disk now, which another window may have changed.
    fn saved(campaign: &Arc<Campaign>, shared: &mut Shared) -> Option<Quest> {
        let mut progress = ProgressStore::new(shared.store.clone(), campaign);
        let journey = progress.open();
        tell(&mut progress, shared);
        Some(Quest::new(&shared.content, campaign, journey?, Some(progress)))
    }

    /// To whichever screen the journey has come to. Here it takes up any change to the mods.
    fn go_on(self, shared: &mut Shared) -> Go {
        let Ok(campaign) = shared.content.campaign_named(&self.campaign.id).cloned() else {
            shared.notify("This campaign is not in the mods that are on. Its progress is kept.");
            return Go::Title;
        };
        // A player who left at the last choice has yet to see it.
        let is_ending_due = self.is_ending_due
            || (self.journey.is_finished(&campaign) && self.journey.due(&campaign).is_some());
        let mut quest =
            Quest { is_ending_due, ..Quest::new(&shared.content, &campaign, self.journey, self.progress) };
        if let (Some(mission), Some(progress)) = (quest.journey.fighting(&campaign), &mut quest.progress) {
            let state = progress.open_attempt(&quest.journey);
            tell(progress, shared);
            return match state {
                Some(state) => Go::Play(Box::new(Fight::new(quest, &mission.id, state))),
                None => quest.brief(&mission.id),
            };
        }
        match quest.journey.due(&campaign) {
            Some(Due::Choice { mission, .. }) => Go::Play(Box::new(Choice::new(quest, &mission.id))),
            Some(Due::Reward { offers }) => Go::Play(Box::new(Reward::new(quest, offers))),
            None if is_ending_due => Go::Play(Box::new(Ending::new(quest))),
            None => Go::Play(Box::new(Road::new(quest))),
        }
    }

    fn brief(self, mission: &str) -> Go {
        Go::Play(Box::new(Briefing::new(self, mission)))
    }

    /// Begins an attempt at the mission `id`, with new dice.
    fn fight(&self, id: &str, shared: &mut Shared) -> Go {
        let campaign = shared.content.campaign_named(&self.campaign.id).ok().cloned();
        let Some((campaign, mission)) = campaign.as_ref().and_then(|it| Some((it, it.mission(id)?))) else {
            return self.clone().go_on(shared);
        };
        let mut quest = Quest::new(&shared.content, campaign, self.journey.clone(), self.progress.clone());
        let outfit = quest.journey.outfit(&quest.ruleset, campaign, mission);
        match MatchState::begin(&shared.content, outfit.scenario(&quest.ruleset, mission, Seed::fresh())) {
            Ok(_) if quest.change(shared, |journey| journey.begin(mission)).is_err() => Go::Title,
            Ok(state) => Go::Play(Box::new(Fight::new(quest, id, state))),
            Err(flaw) => {
                shared.notify(format!("The mission cannot start: {flaw}."));
                Go::Stay
            }
        }
    }

    /// Changes the journey and saves it, unless another window has played on in it. Then this copy must be dropped.
    fn change(&mut self, shared: &mut Shared, change: impl FnOnce(&mut Journey)) -> Result<(), Overtaken> {
        if self.progress.as_ref().is_some_and(ProgressStore::is_overtaken) {
            shared.notify("This campaign has gone on in another window, so nothing more counts in this one.");
            return Err(Overtaken);
        }
        change(&mut self.journey);
        if let Some(progress) = &mut self.progress {
            progress.save(&self.journey);
            tell(progress, shared);
        }
        Ok(())
    }

    /// [`Quest::change`], and then [`Quest::go_on`].
    fn go_on_after(&mut self, shared: &mut Shared, change: impl FnOnce(&mut Journey)) -> Go {
        match self.change(shared, change) {
            Ok(()) => self.clone().go_on(shared),
            Err(Overtaken) => Go::Title,
        }
    }
}

/// Another window has played on in the journey.
struct Overtaken;

fn tell(progress: &mut ProgressStore, shared: &mut Shared) {
    progress.notices.drain(..).for_each(|notice| shared.notify(notice));
}
