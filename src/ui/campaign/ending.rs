//! The end of the road, as the wizard's drift has made it.

use super::speakers::Likeness;
use super::{Quest, parts};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Pose, Rect, RectExt, Tone};
use crate::ui::screens::backdrop;
use crate::ui::theme::{self, NOTE};
use std::f32::consts::TAU;

const RAYS: u8 = 12;

pub struct Ending {
    quest: Quest,
}

impl Ending {
    pub(super) fn new(quest: Quest) -> Ending {
        Ending { quest: Quest { is_ending_due: false, ..quest } }
    }

    /// The wizard, in the light of its leaning.
    fn draw_wizard(&self, ui: &mut Ui, area: Rect) {
        let Quest { ruleset, campaign, journey, .. } = &self.quest;
        let (light, turn) = (theme::alignment(journey.drift()), ui.animation_time() * 0.1);
        for ray in 0..RAYS {
            let from = turn + f32::from(ray) * TAU / f32::from(RAYS);
            ui.ray(area.center(), [from, from + 0.22], area.h * 0.55, light.faded(0.5));
        }
        ui.glow(area.center(), area.h * 0.5, light.faded(0.4));
        if let Some(player) = journey.reached(campaign).and_then(|last| Likeness::of_player(ruleset, last)) {
            kit::figure(ui, player.subject(ruleset), area.centred(area.h * 0.75, area.h * 0.75), Pose::STILL);
        }
    }
}

impl Screen for Ending {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        backdrop::draw(ui);
        let Quest { campaign, journey, .. } = &self.quest;
        let (ending, footer) =
            (campaign.ending(journey.drift()), [Control::gold("The road").id("onward").key(Key::Enter)]);
        let [earned, most] = journey.all_stars(campaign);
        let mut after = format!("You have {earned} of {most} stars, and every road is now open.");
        if campaign.endings.len() > 1 {
            after += &format!(" This is one of {} endings.", campaign.endings.len());
        }
        let ((), pressed) =
            Dialog::new(&ending.name, 720.).undimmed().footer(&footer).show(ui, |ui, flow| {
                self.draw_wizard(ui, flow.cut_top(if ui.is_short() { 96. } else { 160. }));
                let area = kit::row(ui, flow, 48.);
                parts::drift(ui, area, journey.drift());
                self.quest.show_lines(ui, flow, &ending.lines, None);
                kit::words(ui, flow, &after, NOTE.centre());
            });
        if pressed.is_some() || ui.pressed(Key::Escape) { self.quest.clone().go_on(shared) } else { Go::Stay }
    }
}
