//! After a mission, over its last position: the stars, how each goal turned out, and the closing words.

use super::{Quest, parts, speakers};
use crate::campaign::{starred, stars_won};
use crate::content::{Mission, Objective, Rival, Speech, Task, Verdict};
use crate::rules::{SideId, objectives};
use crate::session::{MatchState, Replay};
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::gauntlet::parts::way_out;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt, Tone};
use crate::ui::screens::ReplayScreen;
use crate::ui::theme::{self, NOTE};

/// In seconds. A press that was meant for the battle must not sweep this away.
const UNREADY: f32 = 0.5;

pub struct Results {
    quest: Quest,
    mission: String,
    state: MatchState,
    drift_before: i8,
    is_new: bool,
}

impl Results {
    pub(super) fn new(quest: Quest, mission: &str, state: MatchState, drift_before: i8) -> Results {
        Results { quest, mission: mission.to_owned(), state, drift_before, is_new: true }
    }

    fn draw(&self, ui: &mut Ui, flow: &mut Rect, mission: &Mission, stars: u8) {
        let (board, size) = (self.state.board(), if ui.is_short() { 40. } else { 64. });
        let centre = flow.cut_top(size + kit::GAP).center();
        if stars > 0 {
            ui.glow(centre, size * 1.6, theme::GOLD.faded(0.25));
        }
        parts::stars(ui, centre, size, stars, 1 + starred(board.story()).count() as u8);
        let rounds = text::counted(board.round() as usize, "round");
        kit::words(ui, flow, &format!("{}, after {rounds}", mission.name()), NOTE.centre());
        // The others may still be fighting when the player falls. A win needs a cause only if it left a goal undone.
        let fell = || format!("{} fell.", self.state.seat(SideId::FIRST).name);
        let is_undone = |goal: &Objective| {
            goal.side == 0 && !goal.optional && goal.goal != Task::Protect && goal.result.is_none()
        };
        let needs_cause = stars == 0 || board.story().objectives.iter().any(is_undone);
        let cause = needs_cause.then(|| text::outcome(&self.state.narrator(), board).unwrap_or_else(fell));
        kit::words(ui, flow, &cause.unwrap_or_default(), NOTE.colour(theme::WARNING).centre());
        for objective in board.story().objectives.iter().filter(|objective| objective.side == 0) {
            parts::goal(ui, flow, objective, objectives::result(board, objective).or(Some(Verdict::Failed)));
        }
        flow.cut_top(kit::GAP);
        match stars {
            0 => self.quest.show_lines(ui, flow, &gloating(mission, board.round()), Some(mission)),
            _ => self.quest.show_lines(ui, flow, &mission.closing, Some(mission)),
        }
        if self.quest.journey.drift() != self.drift_before {
            let area = kit::row(ui, flow, 44.);
            parts::drift(ui, area, self.quest.journey.drift());
        }
    }
}

/// What an enemy rival has to say about winning.
fn gloating(mission: &Mission, round: u32) -> Vec<Speech> {
    let foes = speakers::rivals(mission)
        .filter(|&(side, ..)| speakers::is_foe(&mission.scenario.position.sides, side));
    let line = |(_, rival, _): (usize, &Rival, _)| {
        let words =
            rival.lines.victory.get((round as usize).checked_rem(rival.lines.victory.len())?)?.clone();
        Some(Speech { who: Some(rival.id.clone()), name: None, words, drift: Default::default() })
    };
    foes.filter_map(line).take(1).collect()
}

impl Screen for Results {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if std::mem::take(&mut self.is_new) {
            ui.ignore_presses(UNREADY);
        }
        let Some(mission) = self.quest.campaign.mission(&self.mission) else { return Go::Title };
        let (stars, watch) = (stars_won(self.state.board()), Control::new("Watch it").id("watch"));
        let (title, footer) = match stars {
            0 => (
                "Defeat",
                vec![way_out("Back"), watch, Control::gold("Try again").id("retry").key(Key::Enter)],
            ),
            _ => ("Victory", vec![watch, Control::gold("Onward").id("onward").key(Key::Enter)]),
        };
        match Dialog::new(title, 620.)
            .footer(&footer)
            .show(ui, |ui, flow| self.draw(ui, flow, mission, stars))
            .1
        {
            Some("watch") => Go::open(ReplayScreen::new(Replay::new(self.state.clone()))),
            Some("retry") => self.quest.clone().brief(&self.mission),
            Some(_) => self.quest.clone().go_on(shared),
            None => Go::Stay,
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
