//! The end of a run: how far it came, and where that puts it.

use super::scoreboard::Scoreboard;
use super::{ActiveRun, Lobby, parts};
use crate::gauntlet::{Placing, grouped};
use crate::text::counted;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Pose, Rect, RectExt, Tone};
use crate::ui::theme::{self, BODY, HEADING, NOTE};
use std::f32::consts::TAU;

pub struct RunEnd {
    active: ActiveRun,
    placing: Option<Placing>,
    scoreboard: Scoreboard,
}

impl RunEnd {
    pub(super) fn new(active: ActiveRun, placing: Option<Placing>, shared: &mut Shared) -> RunEnd {
        RunEnd { active, placing, scoreboard: Scoreboard::new(placing, shared) }
    }

    fn draw_run(&self, ui: &mut Ui, whole: Rect, shared: &Shared) {
        let (run, ruleset) = (&self.active.run, &shared.content.ruleset);
        let is_best = run.score > 0 && self.placing.is_some_and(|placing| placing.rank == 0);
        let is_glorious = run.is_won() || is_best;
        kit::well(ui, whole);
        let mut area = whole.inset(16., 12.);
        let (across, marks) = ((area.w / 22.).floor(), run.waves.len() as f32);
        let road = area.cut_bottom((marks / across).ceil() * 22.);
        parts::road(ui, road.centred(marks.min(across) * 22. + 1., road.h + 1.), &run.waves);
        let mut words = area.cut_bottom(128.);

        let (side, wizard) = (area.h.min(230.), &ruleset[run.terms.wizard(ruleset)]);
        let (picture, outer) = (area.centred(side, side), ui.clip(whole.inset(2., 2.)));
        if is_glorious {
            let turn = ui.animation_time() * 0.08;
            for ray in (0..14u8).map(|ray| f32::from(ray) * TAU / 14. + turn) {
                ui.ray(picture.center(), [ray, ray + 0.2], whole.w * 0.6, theme::GOLD.faded(0.22));
            }
        }
        ui.glow(
            picture.center(),
            side * 0.8,
            if is_glorious { theme::GOLD } else { theme::GOOD }.faded(0.35),
        );
        match is_glorious {
            true => kit::figure(ui, Subject::creature(wizard, parts::PLAYER), picture, Pose::STILL),
            false => {
                kit::figure(ui, Subject::shade(wizard), picture, Pose { hem: 0.3, ..Pose::STILL.faded(0.8) })
            }
        }
        ui.unclip(outer);

        ui.text(words.cut_top(56.), &grouped(run.score), theme::TITLE.size(44.).centre());
        let verdict = match self.placing {
            _ if self.active.run_store.is_none() => "A practice run is not ranked".to_owned(),
            _ if is_best => "The best run yet!".to_owned(),
            Some(Placing { rank, .. }) => format!("Number {} on the scoreboard", rank + 1),
            None => "Not on the scoreboard".to_owned(),
        };
        ui.text(words.cut_top(30.), &verdict, HEADING.centre());
        let cleared = counted(run.cleared().into(), "wave");
        let summary = format!("Reached wave {}, and cleared {cleared}.", run.reached());
        ui.text(words.cut_top(28.), &summary, BODY.colour(theme::SOFT).centre());
    }
}

impl Screen for RunEnd {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let run = &self.active.run;
        let (mut area, mut footer) =
            parts::open_sheet(ui, if run.is_won() { "You have run the Gauntlet" } else { "The run is over" });
        self.draw_run(ui, area.cut_left(440.), shared);
        area.cut_left(24.);
        self.scoreboard.show(ui, area);
        if parts::way_out(ui, &mut footer, "Title") {
            return Go::Title;
        }
        let again = kit::button(
            ui,
            footer.cut_right(210.),
            Control::gold("Another run").id("another_run").key(Key::Enter),
        );
        kit::footnote(
            ui,
            footer,
            &format!("A friend who enters the seed {} meets the same waves.", run.terms.seed),
            NOTE.size(13.),
        );
        if again { Go::Play(Box::new(Lobby::new(shared))) } else { Go::Stay }
    }
}
