//! Between waves: the usual road or a perilous one, each with its horde in sight.

use super::{ActiveRun, parts};
use crate::content::{Content, Drawings};
use crate::gauntlet::{Choice, Run, Wave, explain_peril, peril_reward};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt, Tone};
use crate::ui::theme::{self, BODY, HEADING, NOTE};

const IDS: [&str; 2] = ["usual_road", "perilous_road"];
const KEYS: [Key; 2] = [Key::Char('1'), Key::Char('2')];
const NOTE_ON_LOSS: &str = "Either way, a lost wave costs a wizard. You choose a spell next.";

pub struct Fork {
    active: ActiveRun,
    /// The run as it would be on the second road.
    perilous: Run,
    waves: [Wave; 2],
    /// What the waves were made from, whatever becomes of the mods meanwhile.
    content: Content,
}

impl Fork {
    pub(super) fn new(active: ActiveRun, perilous: Run, waves: [Wave; 2], content: Content) -> Fork {
        Fork { active, perilous, waves, content }
    }

    /// The risk and the reward of a road, with any warning about its horde.
    fn draw_terms(&self, ui: &mut Ui, flow: &mut Rect, wave: &Wave) {
        let (risk, reward) = match &wave.peril {
            Some(peril) => (
                (explain_peril(&self.content.ruleset, peril), theme::WARNING),
                (format!("Clear it for {}.", peril_reward(peril)), theme::GOLD),
            ),
            None => (
                ("Nothing worse than usual.".to_owned(), theme::SOFT),
                ("Clear it for the usual points.".to_owned(), theme::SOFT),
            ),
        };
        for (icon, (words, colour)) in [("icon_danger", risk), ("icon_trophy", reward)] {
            let square =
                kit::illustrated(ui, flow, 24., |ui, flow| kit::line(ui, flow, &words, BODY.colour(colour)));
            ui.picture(icon, square);
            flow.cut_top(4.);
        }
    }

    /// `terms` is the height that is kept for its risk and reward, so that roads side by side are alike.
    fn draw_road(&self, ui: &mut Ui, flow: &mut Rect, wave: &Wave, terms: f32, spare: f32) {
        let (name, colour) = match &wave.peril {
            Some(peril) => (peril.name.as_str(), theme::EMBER),
            None => ("The Usual Road", theme::TEXT),
        };
        kit::ends(ui, flow, (name, HEADING.colour(colour)), (&wave.arena.name, NOTE.size(13.)));
        let top = flow.y;
        flow.cut_top(4.);
        self.draw_terms(ui, flow, wave);
        flow.cut_top((terms - (flow.y - top)).max(0.));
        let places = kit::grid(flow, wave.troops.len().max(4), 62., 40.);
        for (troop, place) in wave.troops.iter().zip(places) {
            parts::troop(ui, place, &self.content.ruleset, troop, false);
        }
        let plan = flow.cut_top(flow.w * 0.3 + spare);
        kit::map_preview(ui, plan.inset(4., 6.), &self.content.ruleset, &wave.scenario);
    }

    /// Says whether it is taken.
    fn show_road(&self, ui: &mut Ui, flow: &mut Rect, index: usize, spare: f32) -> bool {
        let (wave, width) = (&self.waves[index], flow.w - 24.);
        let heights =
            self.waves.each_ref().map(|wave| ui.measure(width, |ui, flow| self.draw_terms(ui, flow, wave)));
        let terms = if ui.is_narrow() { 0. } else { heights[0].max(heights[1]) + 8. };
        let height = ui.measure(width, |ui, flow| self.draw_road(ui, flow, wave, terms, spare));
        let card = kit::row(ui, flow, height + 16.);
        let (tint, edge) = [(theme::SKY, theme::BORDER), (theme::BLOOD, theme::EMBER.faded(0.7))][index];
        ui.plate(card, 8., [theme::WELL.mix(tint, 0.14), theme::WELL], edge);
        self.draw_road(ui, &mut Rect { h: 100_000., ..card.inset(12., 10.) }, wave, terms, spare);
        let control = Control::new(["Keep to the usual road", "Take the perilous road"][index]);
        !ui.is_compact() && kit::button(ui, kit::row(ui, flow, 40.), control.id(IDS[index]).key(KEYS[index]))
    }
}

impl Screen for Fork {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let typed = KEYS.into_iter().position(|key| ui.pressed(key));
        let mut footer = vec![parts::way_out("Leave")];
        // There the roads may be scrolled away, so their buttons keep in view.
        if ui.is_compact() {
            footer.extend([Control::new("Usual").id(IDS[0]), Control::new("Perilous").id(IDS[1])]);
        }
        let title = format!("Two roads to wave {}", self.waves[0].number);
        let (mut area, pressed) = parts::open_sheet(ui, &title, &footer, NOTE_ON_LOSS);
        if !ui.is_short() {
            parts::standing(ui, &mut area, &self.active, &self.content.ruleset);
        }
        let mut taken = typed.or(IDS.into_iter().position(|id| pressed == Some(id)));
        kit::spread(ui, "fork", area, &parts::HALVES, |ui, index, flow, spare| {
            if self.show_road(ui, flow, index, spare) {
                taken = Some(index);
            }
        });
        let Some(index) = taken else {
            return if pressed.is_some() { self.active.leave() } else { Go::Stay };
        };
        ui.sound(Sound::Step);
        self.active.choose(shared, |run| match index {
            0 => run.answer(Choice::Road),
            _ => run.clone_from(&self.perilous),
        })
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(&self.content.drawings)
    }
}
