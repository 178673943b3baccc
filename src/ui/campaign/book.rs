//! The wizard's book: to look through, or to take a mission's hand from.

use super::{Quest, parts};
use crate::campaign::allows;
use crate::content::{Mission, SpellId};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::book::BookEntry;
use crate::ui::gauntlet::parts::{card, open_sheet, way_out};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Pose, Rect, RectExt};
use crate::ui::theme::{self, BODY, LABEL};

const LORE: &str =
    "Each mission starts with a fresh hand from these, and with half of your drift as its alignment.";

pub struct Book {
    quest: Quest,
    /// That which a hand is being taken for.
    mission: Option<String>,
    pages: Vec<Page>,
    hand_size: usize,
    /// The page whose card shows.
    shown: usize,
}

struct Page {
    spell: SpellId,
    is_allowed: bool,
    is_taken: bool,
}

impl Book {
    pub(super) fn new(quest: Quest, mission: Option<&str>) -> Book {
        let Quest { ruleset, campaign, journey, .. } = &quest;
        let found: Option<&Mission> = mission.and_then(|id| campaign.mission(id));
        let mut hand =
            found.map(|mission| journey.outfit(ruleset, campaign, mission).hand).unwrap_or_default();
        let page = |spell| Page {
            spell,
            is_allowed: found.is_none_or(|mission| allows(ruleset, mission, spell)),
            is_taken: hand.iter().position(|&taken| taken == spell).map(|place| hand.remove(place)).is_some(),
        };
        let mut pages: Vec<Page> = journey.book(ruleset).into_iter().map(page).collect();
        pages.sort_by_key(|Page { spell, .. }| {
            (ruleset[*spell].calls().is_none(), ruleset[*spell].usual_difficulty(), *spell)
        });
        let hand_size = pages.iter().filter(|page| page.is_taken).count();
        Book { mission: mission.map(String::from), pages, hand_size, shown: 0, quest }
    }

    fn taken(&self) -> Vec<SpellId> {
        self.pages.iter().filter(|page| page.is_taken).map(|page| page.spell).collect()
    }

    fn show_pages(&mut self, ui: &mut Ui, flow: &mut Rect) {
        let ruleset = self.quest.ruleset.clone();
        let across = ((flow.w / 168.) as usize).max(1);
        let places =
            kit::grid(flow, self.pages.len().max(across), 160., if ui.is_compact() { 44. } else { 54. });
        for (index, place) in places.into_iter().enumerate().take(self.pages.len()) {
            let Page { spell, is_allowed, is_taken } = self.pages[index];
            ui.identify(&format!("page_{index}"), place);
            let is_pressed = kit::activated(ui, place, false);
            if is_pressed || kit::points_at(ui, place) {
                self.shown = index;
            }
            if is_pressed && self.mission.is_some() {
                let may_turn = is_allowed && (is_taken || self.taken().len() < self.hand_size);
                self.pages[index].is_taken ^= may_turn;
                ui.sound(if may_turn { Sound::Page } else { Sound::Refuse });
            }
            kit::list_row(ui, place, if self.mission.is_some() { is_taken } else { index == self.shown });
            let (spell, mut inner) = (&ruleset[spell], place.inset(3., 2.));
            let picture = inner.cut_left(place.h - 2.).centred(place.h - 6., place.h - 6.);
            let pose = Pose::STILL.faded(if is_allowed { 1. } else { 0.3 });
            kit::figure(ui, Subject::spell(&ruleset, spell, parts::PLAYER), picture, pose);
            if is_taken || !is_allowed {
                ui.picture(
                    if is_taken { "icon_check" } else { "icon_cross" },
                    inner.cut_right(20.).centred(16., 16.),
                );
            }
            let colour = if is_allowed { theme::alignment(spell.alignment) } else { theme::MUTED };
            kit::passage(ui, inner, &spell.name, LABEL.size(13.).colour(colour));
        }
    }
}

impl Screen for Book {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let taken = self.taken();
        let mut footer = vec![way_out("Back")];
        let take =
            Control::gold("Take these").id("take").key(Key::Enter).enabled(taken.len() == self.hand_size);
        footer.extend(self.mission.is_some().then_some(take));
        let title = if self.mission.is_some() { "Choose your spells" } else { "Your book" };
        let (mut area, pressed) = open_sheet(ui, title, &footer, "");
        let advice = match self.hand_size - taken.len() {
            _ if self.mission.is_none() => LORE.to_owned(),
            0 => format!("You have all {}. Put one back to take another.", self.hand_size),
            more => format!("Take {more} more, to make {}.", self.hand_size),
        };
        kit::words(ui, &mut area, &advice, BODY.colour(theme::SOFT).centre());
        let ruleset = self.quest.ruleset.clone();
        kit::spread(ui, "pages", area, &[440., 270.], |ui, half, flow, spare| {
            match self.pages.get(self.shown) {
                Some(page) if half == 1 => card(
                    ui,
                    flow,
                    &BookEntry::spell(&ruleset, &ruleset[page.spell], parts::PLAYER),
                    spare.min(320.),
                ),
                _ => self.show_pages(ui, flow),
            }
        });
        match (pressed, &self.mission) {
            (None, _) => Go::Stay,
            (Some("take"), _)
                if self.quest.change(shared, |journey| journey.take(&ruleset, &taken)).is_err() =>
            {
                Go::Title
            }
            (_, Some(mission)) => self.quest.clone().brief(mission),
            (_, None) => self.quest.clone().go_on(shared),
        }
    }
}
