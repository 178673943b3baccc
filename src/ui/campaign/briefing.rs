//! Before a mission: what is said, what must be done, the ground, and the spells to take.

use super::book::Book;
use super::speakers::{self, Likeness};
use super::{Quest, parts};
use crate::content::{Allowed, Mission, Objective, Scenario, SpellId, Task};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::gauntlet::parts::way_out;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt, Tone, Vec2};
use crate::ui::screens::backdrop;
use crate::ui::theme::{self, BODY, LABEL, NOTE};

pub struct Briefing {
    quest: Quest,
    mission: String,
}

impl Briefing {
    pub(super) fn new(quest: Quest, mission: &str) -> Briefing {
        Briefing { quest, mission: mission.to_owned() }
    }

    fn draw_story(&self, ui: &mut Ui, flow: &mut Rect, mission: &Mission) {
        if mission.briefing.is_empty() {
            kit::words(
                ui,
                flow,
                mission.scenario.description.as_deref().unwrap_or_default(),
                speakers::NARRATION,
            );
        }
        self.quest.show_lines(ui, flow, &mission.briefing, Some(mission));
        kit::heading(ui, flow, "Goals");
        let all = mission.scenario.position.story.objectives.iter().filter(|objective| objective.side == 0);
        let (optional, needed): (Vec<&Objective>, Vec<&Objective>) =
            all.partition(|objective| objective.optional);
        // Protecting wins nothing by itself.
        if needed.iter().all(|objective| objective.goal == Task::Protect) {
            parts::goal(ui, flow, &Objective::new(0, Task::Defeat), None);
        }
        needed.into_iter().chain(optional).for_each(|objective| parts::goal(ui, flow, objective, None));
        flow.cut_top(kit::GAP);
    }

    fn draw_rivals(&self, ui: &mut Ui, flow: &mut Rect, mission: &Mission) {
        let ruleset = &self.quest.ruleset;
        for (side, rival, colour) in speakers::rivals(mission) {
            let role =
                if speakers::is_foe(&mission.scenario.position.sides, side) { "Against" } else { "With" };
            kit::boxed(ui, flow, false, |ui, flow| {
                Likeness::of_rival(ruleset, rival, colour).beside(ui, flow, ruleset, |ui, flow| {
                    kit::line(ui, flow, &format!("{role} {}", rival.name), LABEL.colour(theme::side(colour)));
                    kit::line(ui, flow, &rival.school, NOTE.size(13.));
                    kit::line(ui, flow, &rival.habit, BODY.size(13.).colour(theme::CREAM));
                });
                flow.cut_top(4.);
            });
        }
    }

    fn draw_ground(&self, ui: &mut Ui, flow: &mut Rect, start: &Scenario) {
        let size = Vec2::from(start.position.size().map(f32::from)).max(Vec2::ONE);
        let plan =
            flow.cut_top((flow.w * size.y / size.x + 12.).min(if ui.is_short() { 220. } else { 320. }));
        let (whole, side) = kit::map_preview(ui, plan.inset(4., 6.), &self.quest.ruleset, start);
        for objective in start.position.story.objectives.iter().filter(|objective| objective.side == 0) {
            let Some(at) = objective.at else { continue };
            let width = side * (2. * f32::from(objective.radius) + 1.);
            let marked =
                Rect::around(whole.point() + (Vec2::from(at.map(f32::from)) + 0.5) * side, width, width);
            if let Some(marked) = marked.intersect(whole) {
                ui.fill(marked, theme::GOLD.faded(0.16));
                ui.outline(marked, 3., 2., theme::GOLD);
            }
        }
    }

    fn draw_hand(&self, ui: &mut Ui, flow: &mut Rect, mission: &Mission, start: &Scenario, size: usize) {
        let ruleset = &self.quest.ruleset;
        let wizard =
            start.position.pieces.iter().find(|piece| piece.side == 0 && ruleset[piece.creature].wizard);
        let hand: &[SpellId] = wizard.and_then(|wizard| wizard.spells.as_deref()).unwrap_or_default();
        let caption = flow.cut_top(26.);
        let pointed = parts::spell_row(ui, flow, ruleset, hand);
        kit::caption(ui, caption, pointed.map_or("Your spells", |spell| &ruleset[spell].name));
        let limit = match mission.allows {
            _ if size == 0 => "Your book stays shut for this one.",
            Allowed::Any => "",
            Allowed::Calls => "Only Calls may be taken from your book.",
            Allowed::Others => "No Calls may be taken from your book.",
        };
        kit::words(ui, flow, limit, NOTE.size(13.));
    }
}

impl Screen for Briefing {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let Quest { ruleset, campaign, journey, progress, .. } = &self.quest;
        let Some(mission) = campaign.mission(&self.mission) else { return Go::Title };
        let outfit = journey.outfit(ruleset, campaign, mission);
        let (start, size) =
            (outfit.scenario(ruleset, mission, 0.into()), journey.hand_size(ruleset, campaign, mission));
        let mut footer = vec![way_out("Back")];
        footer.extend((size > 0).then(|| Control::new("Choose spells").id("choose_spells")));
        footer.push(Control::gold("Fight").id("fight").key(Key::Enter));
        let note = match progress {
            Some(_) => format!("Difficulty: {}", outfit.difficulty.name),
            None => format!("Difficulty: {}. A trial keeps no progress.", outfit.difficulty.name),
        };
        backdrop::draw(ui);
        let sheet = Dialog::new(&start.name, 1040.).undimmed().footer(&footer);
        let sheet = sheet.note(if ui.is_compact() { "" } else { &note }, NOTE.size(13.));
        let ((), pressed) = sheet.show(ui, |ui, flow| {
            kit::columns(ui, flow, &[300., 300.], |ui, half, flow| {
                if half == 0 {
                    self.draw_story(ui, flow, mission);
                    return self.draw_rivals(ui, flow, mission);
                }
                self.draw_ground(ui, flow, &start);
                self.draw_hand(ui, flow, mission, &start, size);
            })
        });
        match pressed {
            Some("fight") => {
                ui.sound(Sound::Turn);
                self.quest.fight(&self.mission, shared)
            }
            Some("choose_spells") => Go::Play(Box::new(Book::new(self.quest.clone(), Some(&self.mission)))),
            // An attempt whose save was lost has led here, and is given up by leaving.
            Some(_) => self.quest.go_on_after(shared, |journey| journey.stop_fighting()),
            None => Go::Stay,
        }
    }
}
