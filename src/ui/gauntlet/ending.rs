//! The finale is won: the wizard in glory, those that it has beaten, and the choice to stop or go on.

use super::{ActiveRun, parts};
use crate::content::{Content, Drawings};
use crate::gauntlet::{Choice, LAST_WAVE, boss, grouped};
use crate::text::counted;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Pose, Rect, RectExt, Vec2};
use crate::ui::theme::{self, BODY, LABEL, PROSE};

pub struct Ending {
    active: ActiveRun,
    /// As it was when the screen opened, whatever becomes of the mods meanwhile.
    content: Content,
}

impl Ending {
    pub(super) fn new(active: ActiveRun, content: Content) -> Ending {
        Ending { active, content }
    }

    fn draw_victor(&self, ui: &mut Ui, flow: &mut Rect, spare: f32) {
        let (run, style) = (&self.active.run, BODY.colour(theme::SOFT).centre());
        let summary = format!(
            "{} won in wave {}, with {} left.",
            run.terms.name,
            run.reached(),
            counted(run.wizards.into(), "wizard")
        );
        let words = ui.paragraph_height(flow.w - 32., &summary, style);
        let picture = spare + if ui.is_short() { 80. } else { 150. };
        let whole = kit::row(ui, flow, picture + 56. + words + 24.);
        kit::well(ui, whole);
        let mut area = whole.inset(16., 10.);
        parts::wizard_at_the_end(ui, area.cut_top(picture), whole, &self.content.ruleset, run, true);
        ui.text(area.cut_top(56.), &grouped(run.score), theme::TITLE.size(44.).centre());
        ui.paragraph(area, &summary, style);
    }

    fn draw_story(&self, ui: &mut Ui, flow: &mut Rect, spare: f32) {
        let (run, Content { ruleset, gauntlet, .. }) = (&self.active.run, &self.content);
        let (words, style) = (&gauntlet.finale.words, PROSE.size(17.).centre());
        let leaf = kit::row(ui, flow, ui.paragraph_height(flow.w - 28., words, style) + 32. + spare);
        let page = parts::leaf(ui, leaf, false);
        kit::passage(ui, page, words, style);

        let beaten: Vec<_> = run.beaten.iter().filter_map(|id| gauntlet.bosses.get(id)).collect();
        if !beaten.is_empty() {
            kit::heading(ui, flow, "Beaten");
        }
        for (boss, mut place) in beaten.iter().zip(kit::grid(flow, beaten.len(), 190., 48.)) {
            let square = place.cut_left(56.).cut_left(48.);
            kit::portrait(ui, square, parts::boss(ruleset, boss), Some(boss::COLOUR));
            ui.picture("icon_skull", Rect::around(square.point() + Vec2::splat(41.), 18., 18.));
            kit::passage(ui, place, &boss.name, LABEL.size(14.));
        }
        let relics: Vec<_> = run.relics(gauntlet).collect();
        if !relics.is_empty() {
            kit::heading(ui, flow, "Relics");
        }
        for (relic, place) in relics.iter().zip(parts::shelf(flow, relics.len())) {
            kit::figure(ui, parts::relic(relic), place, Pose::STILL);
        }
    }
}

impl Screen for Ending {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let onward = format!("On to {LAST_WAVE}");
        let footer = [
            parts::way_out("Leave"),
            Control::new("Retire").id("retire"),
            Control::gold(&onward).id("go_on"),
        ];
        let note = "The win is yours either way. Retire to rank the run now, or go on for more points.";
        let (area, pressed) = parts::open_sheet(ui, "The Gauntlet is yours", &footer, note);
        kit::spread(ui, "ending", area, &parts::HALVES, |ui, half, flow, spare| match half {
            0 => self.draw_victor(ui, flow, spare),
            _ => {
                self.draw_story(ui, flow, spare);
                parts::note(ui, flow, note);
            }
        });
        match pressed {
            Some("go_on") => self.active.choose(shared, |run| run.answer(Choice::Ending)),
            Some("retire") => self.active.ask_to_end(),
            Some(_) => self.active.leave(),
            None => Go::Stay,
        }
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(&self.content.drawings)
    }
}
