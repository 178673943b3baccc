//! The end of a run: how far it came, and where that puts it.

use super::parts::STRIDE;
use super::scoreboard::Scoreboard;
use super::{ActiveRun, Lobby, parts};
use crate::content::Ruleset;
use crate::gauntlet::{Placing, grouped};
use crate::text::counted;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, BODY, HEADING};

pub struct RunEnd {
    active: ActiveRun,
    placing: Option<Placing>,
    scoreboard: Scoreboard,
}

impl RunEnd {
    pub(super) fn new(active: ActiveRun, placing: Option<Placing>, shared: &mut Shared) -> RunEnd {
        RunEnd { active, placing, scoreboard: Scoreboard::new(placing, shared) }
    }

    fn is_best(&self) -> bool {
        self.active.run.score > 0 && self.placing.is_some_and(|placing| placing.rank == 0)
    }

    fn draw_result(&self, ui: &mut Ui, flow: &mut Rect) {
        let run = &self.active.run;
        ui.text(flow.cut_top(56.), &grouped(run.score), theme::TITLE.size(44.).centre());
        let verdict = match self.placing {
            _ if self.active.run_store.is_none() => "A practice run is not ranked".to_owned(),
            _ if self.is_best() => "The best run yet!".to_owned(),
            Some(Placing { rank, .. }) => format!("Number {} on the scoreboard", rank + 1),
            None => "Not on the scoreboard".to_owned(),
        };
        kit::words(ui, flow, &verdict, HEADING.centre());
        let cleared = counted(run.cleared().into(), "wave");
        let summary = format!("Reached wave {}, and cleared {cleared}.", run.reached());
        kit::words(ui, flow, &summary, BODY.colour(theme::SOFT).centre());
        let (across, marks) = ((flow.w / STRIDE).floor(), run.waves.len() as f32);
        let road = flow.cut_top((marks / across).ceil() * STRIDE + kit::GAP);
        parts::road(ui, road.centred(marks.min(across) * STRIDE + 1., road.h - kit::GAP + 1.), &run.waves);
    }

    fn draw_run(&self, ui: &mut Ui, flow: &mut Rect, spare: f32, ruleset: &Ruleset) {
        let words = ui.measure(flow.w - 32., |ui, flow| self.draw_result(ui, flow));
        let picture = spare + if ui.is_short() { 70. } else { 140. };
        let whole = kit::row(ui, flow, picture + words + 20.);
        kit::well(ui, whole);
        let mut area = whole.inset(16., 10.);
        let (run, is_glorious) = (&self.active.run, self.active.run.is_won() || self.is_best());
        parts::wizard_at_the_end(ui, area.cut_top(picture), whole, ruleset, run, is_glorious);
        self.draw_result(ui, &mut area);
    }
}

impl Screen for RunEnd {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let run = &self.active.run;
        let title = match run.is_won() {
            true if run.is_complete() => "You have run the Gauntlet",
            true => "The run is won",
            false => "The run is over",
        };
        let footer =
            [parts::way_out("Title"), Control::gold("Another run").id("another_run").key(Key::Enter)];
        let seed = format!("A friend who enters the seed {} meets the same waves.", run.terms.seed);
        let (area, pressed) = parts::open_sheet(ui, title, &footer, &seed);
        kit::spread(ui, "end", area, &parts::HALVES, |ui, half, flow, spare| match half {
            0 => {
                self.draw_run(ui, flow, spare, &shared.content.ruleset);
                parts::note(ui, flow, &seed);
            }
            _ => _ = self.scoreboard.show(ui, flow, spare),
        });
        match pressed {
            Some("leave") => Go::Title,
            Some(_) => Go::Play(Box::new(Lobby::new(shared))),
            None => Go::Stay,
        }
    }
}
