//! Before the road: which campaign, and how hard. A journey that has been begun can be made easier here, or begun again.

use super::speakers::{self, Likeness, NARRATION};
use super::{Quest, parts, tell};
use crate::campaign::{Journey, ProgressStore};
use crate::content::{Campaign, Colour, Difficulty, Rival};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::gauntlet::parts::way_out;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::screens::{Question, backdrop};
use crate::ui::theme::{self, LABEL, NOTE};
use crate::{text, ui};
use std::sync::Arc;

pub struct Lobby {
    campaign: Arc<Campaign>,
    saved: Option<Quest>,
    /// Its place in the campaign's list.
    difficulty: usize,
}

impl Lobby {
    pub(super) fn new(campaign: &Arc<Campaign>, shared: &mut Shared) -> Lobby {
        let saved = Quest::saved(campaign, shared);
        let chosen =
            saved.as_ref().map_or(campaign.usual_difficulty(), |quest| quest.journey.difficulty(campaign));
        let difficulty = campaign.difficulties.iter().position(|it| it.id == chosen.id).unwrap_or(0);
        Lobby { campaign: campaign.clone(), saved, difficulty }
    }

    /// The rivals, in the order that they are met.
    fn draw_cast(&self, ui: &mut Ui, flow: &mut Rect, shared: &Shared) {
        let mut cast: Vec<&Rival> = Vec::new();
        for (_, rival, _) in self.campaign.missions().flat_map(speakers::rivals) {
            cast.extend(cast.iter().all(|met| met.id != rival.id).then_some(rival));
        }
        cast.truncate(6);
        if cast.is_empty() {
            return;
        }
        let (count, ruleset) = (cast.len() as f32, &shared.content.ruleset);
        let pitch = (flow.w / count).min(if ui.is_short() { 72. } else { 128. }).floor();
        let (mut strip, mut names) = (flow.cut_top(pitch - 6.).centred(pitch * count, pitch - 6.), 0f32);
        for (rival, colour) in cast.into_iter().zip(Colour::ALL[1..].iter().cycle()) {
            let place = strip.cut_left(pitch);
            let subject = Likeness::of_rival(ruleset, rival, *colour).subject(ruleset);
            kit::portrait(ui, place.centred(pitch - 10., pitch - 10.), subject, Some(*colour));
            if pitch >= 110. {
                let under = Rect { x: place.x + 2., w: pitch - 4., ..*flow };
                names = names.max(ui.paragraph(
                    under,
                    &rival.name,
                    LABEL.size(13.).colour(theme::side(*colour)).centre(),
                ));
            }
        }
        flow.cut_top(names + 2. * kit::GAP);
    }

    fn show_difficulties(&mut self, ui: &mut Ui, flow: &mut Rect) {
        let all = &self.campaign.difficulties;
        if all.len() < 2 {
            return;
        }
        kit::heading(ui, flow, "Difficulty");
        let ids: Vec<String> = all.iter().map(|it| format!("difficulty_{}", it.id)).collect();
        let control =
            |index: usize| Control::new(&all[index].name).id(&ids[index]).chosen(index == self.difficulty);
        let pressed = kit::buttons(ui, flow, &Vec::from_iter((0..all.len()).map(control)));
        // As tall as the longest, so that the buttons stay where they are.
        let height =
            all.iter().map(|it| ui.paragraph_height(flow.w, &it.description, NOTE)).fold(0., f32::max);
        ui.paragraph(flow.cut_top(height + kit::GAP), &all[self.difficulty].description, NOTE.centre());
        self.difficulty = ids.iter().position(|id| Some(id.as_str()) == pressed).unwrap_or(self.difficulty);
    }

    fn draw_standing(&self, ui: &mut Ui, flow: &mut Rect) {
        let Some(Quest { journey, .. }) = &self.saved else {
            let [acts, missions] = [self.campaign.acts.len(), self.campaign.missions().count()];
            let length = format!("{} in {}", text::counted(missions, "mission"), text::counted(acts, "act"));
            return kit::words(ui, flow, &length, NOTE.centre());
        };
        let strip = kit::row(ui, flow, 52.);
        kit::well(ui, strip);
        let mut area = strip.inset(12., 0.);
        parts::star_count(ui, &mut area, journey.all_stars(&self.campaign));
        parts::drift(ui, area.cut_left((area.w - 8.).min(340.)), journey.drift());
    }
}

/// A new journey, in place of any other through `campaign`.
fn begin(campaign: &Arc<Campaign>, difficulty: &Difficulty, shared: &mut Shared) -> Go {
    let mut progress = ProgressStore::new(shared.store.clone(), campaign);
    let earlier = progress.open().unwrap_or_default();
    tell(&mut progress, shared);
    let began = (ui::clock() * 1e3) as u64;
    let journey = Journey::new(&shared.content.ruleset, campaign, difficulty, began).with_stars_of(&earlier);
    Quest::new(&shared.content, campaign, journey, Some(progress)).go_on_after(shared, |_| {})
}

impl Screen for Lobby {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        backdrop::draw(ui);
        let (campaign, all) = (self.campaign.clone(), shared.content.campaigns.clone());
        let mut footer = vec![way_out("Leave")];
        footer.extend(self.saved.is_some().then(|| Control::new("Start again…").id("start_again")));
        footer.push(
            Control::gold(if self.saved.is_some() { "Go on" } else { "Begin" }).id("begin").key(Key::Enter),
        );
        let title = if all.len() > 1 { "Campaigns" } else { &campaign.name };
        let (turned, pressed) = Dialog::new(title, 760.).undimmed().footer(&footer).show(ui, |ui, flow| {
            let current = all.iter().position(|it| it.id == campaign.id).unwrap_or(0);
            let turned = (all.len() > 1).then(|| {
                let area = kit::row(ui, flow, 40.);
                kit::carousel(ui, area, &campaign.name, &Vec::from_iter(0..all.len()), current)
            });
            self.draw_cast(ui, flow, shared);
            kit::words(ui, flow, &campaign.description, NARRATION.centre());
            self.draw_standing(ui, flow);
            self.show_difficulties(ui, flow);
            turned.flatten()
        });
        let chosen = self.difficulty;
        match (pressed, &mut self.saved) {
            (Some("begin"), None) => begin(&campaign, &campaign.difficulties[chosen], shared),
            (Some("begin"), Some(quest)) => quest
                .go_on_after(shared, |journey| journey.difficulty = campaign.difficulties[chosen].id.clone()),
            (Some("start_again"), _) => {
                let words = "You keep your stars, and lose your book, your drift and your place on the road.";
                let agree = move |shared: &mut Shared| match shared
                    .content
                    .campaigns
                    .iter()
                    .any(|it| Arc::ptr_eq(it, &campaign))
                {
                    true => begin(&campaign, &campaign.difficulties[chosen], shared),
                    false => Go::Title,
                };
                Go::open(Question::new("Start again?", words.into(), "Start again", agree))
            }
            (Some(_), _) => Go::Title,
            (None, _) => {
                turned.into_iter().for_each(|index| *self = Lobby::new(&all[index], shared));
                Go::Stay
            }
        }
    }

    fn is_stale_after_reload(&self) -> bool {
        true
    }
}
