//! After a wave: its score line by line, and what it has done to the reserves.

use super::run_end::RunEnd;
use super::{ActiveRun, parts};
use crate::art::Look;
use crate::content::Gauntlet;
use crate::gauntlet::{Placing, ScoreItem, ScoreLine, Tally, WaveOutcome, grouped};
use crate::session::{MatchState, Replay};
use crate::sound::Sound;
use crate::text::counted;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Scroll, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, vec2};
use crate::ui::screens::ReplayScreen;
use crate::ui::theme::{self, BODY, HEADING, LABEL, NOTE};

const LINES_A_SECOND: f32 = 5.;

pub struct WaveResults {
    /// Already moved on.
    active: ActiveRun,
    tally: Tally,
    state: MatchState,
    placing: Option<Placing>,
    /// How many of the lines have been told, with a part of the next.
    told: f32,
    scroll: Scroll,
}

impl WaveResults {
    pub(super) fn new(
        active: ActiveRun,
        tally: Tally,
        state: MatchState,
        placing: Option<Placing>,
    ) -> WaveResults {
        WaveResults { active, tally, state, placing, told: 0., scroll: Scroll::default() }
    }

    fn wizard(&self) -> Subject<'_> {
        let ruleset = self.state.board().ruleset();
        Subject::creature(&ruleset[self.active.run.terms.wizard(ruleset)], parts::PLAYER)
    }

    fn describe(&self, line: ScoreLine, gauntlet: &Gauntlet) -> (Subject<'_>, String) {
        let (ruleset, count) = (self.state.board().ruleset(), line.count as usize);
        let icon = |name| Subject::Sprite(name, "", Look::PLAIN);
        let villager = ruleset.creature_named(&gauntlet.folk);
        let noun = &villager.map_or("person".to_owned(), |kind| ruleset[kind].name.to_lowercase());
        let villager =
            villager.map_or(icon("icon_person"), |kind| Subject::creature(&ruleset[kind], parts::VILLAGERS));
        let villagers = |fate| format!("{} {fate}", counted(count, noun));
        match line.item {
            ScoreItem::Kills(kind) => {
                (Subject::creature(&ruleset[kind], parts::HORDE), format!("{} ×{count}", ruleset[kind].name))
            }
            ScoreItem::Trees => (icon("tree"), format!("{} standing", counted(count, "tree"))),
            ScoreItem::Villagers => (villager, villagers("saved")),
            ScoreItem::Wizard => (self.wizard(), "Wizard alive".to_owned()),
            ScoreItem::Orb => (Subject::orb(1, false), "Orb whole".to_owned()),
            ScoreItem::Speed => (icon("icon_hourglass"), format!("{} to spare", counted(count, "round"))),
            ScoreItem::VillagersKilled => (icon("icon_skull"), villagers("killed")),
            ScoreItem::GivingUp => (icon("icon_cross"), "Giving up".to_owned()),
            ScoreItem::Gentle => {
                (icon("icon_heart"), format!("The gentle pace scores {}%", gauntlet.gentle.score))
            }
        }
    }

    fn show_lines(&mut self, ui: &mut Ui, mut area: Rect, gauntlet: &Gauntlet) {
        let caption = match self.tally.outcome {
            WaveOutcome::Lost => format!("{}% of the horde beaten, so {0}% of each bonus", self.tally.share),
            _ => "Points".to_owned(),
        };
        kit::caption(ui, area.cut_top(22.), &caption);
        let shown = |index: usize| (self.told - index as f32).clamp(0., 1.);
        let sum: f64 = self
            .tally
            .lines
            .iter()
            .enumerate()
            .map(|(at, line)| line.points as f64 * f64::from(shown(at)))
            .sum();
        let total = area.cut_bottom(42.);
        ui.fill(Rect { h: 1., ..total }, theme::BRASS.faded(0.6));
        ui.text(total, "This wave", HEADING);
        let (points, colour) = signed(sum.round() as i64);
        ui.text(total, &points, HEADING.size(24.).colour(colour).right());

        let count = self.tally.lines.len();
        if count == 0 {
            ui.text(area.cut_top(34.), "None.", NOTE);
        }
        self.scroll.take_pages(ui);
        let pitch = (area.h / count as f32).clamp(24., 38.).floor();
        for (index, mut row) in self.scroll.rows(ui, area, pitch, count, theme::EDGE) {
            let (line, opacity) = (self.tally.lines[index], (self.told - index as f32).clamp(0., 1.));
            let ((subject, words), (points, colour)) = (self.describe(line, gauntlet), signed(line.points));
            if index % 2 == 0 {
                ui.rounded(row, 5., theme::WELL.faded(0.5 * opacity));
            }
            kit::figure(
                ui,
                subject,
                row.cut_left(pitch + 12.).centred(pitch - 3., pitch - 3.),
                Pose::STILL.faded(opacity),
            );
            ui.text(row.cut_right(120.).inset(8., 0.), &points, LABEL.colour(colour.faded(opacity)).right());
            ui.text(row, &words, BODY.size(15.).colour(theme::TEXT.faded(opacity)));
        }
    }

    fn draw_run(&self, ui: &mut Ui, area: Rect, gauntlet: &Gauntlet) {
        kit::well(ui, area);
        let (mut area, run, ruleset) = (area.inset(14., 8.), &self.active.run, self.state.board().ruleset());
        kit::caption(ui, area.cut_top(22.), "Score");
        let score = area.cut_top(52.);
        ui.glow(score.center(), 70., theme::GOLD.faded(0.25));
        ui.text(score, &grouped(run.score), theme::TITLE.size(34.).centre());

        kit::caption(ui, area.cut_top(24.), "Reserves");
        let reserves = [
            (
                self.wizard(),
                counted(run.wizards.into(), "wizard"),
                self.tally.wizards,
                gauntlet.reserves.wizard_every,
            ),
            (
                Subject::orb(1, false),
                counted(run.orbs.into(), "orb"),
                self.tally.orbs,
                gauntlet.reserves.orb_every,
            ),
        ];
        for (subject, left, change, every) in reserves {
            let mut row = area.cut_top(48.).inset(0., 3.);
            kit::figure(ui, subject, row.cut_left(50.).cut_left(42.), Pose::STILL);
            let upper = row.cut_top(22.);
            ui.text(upper, &left, LABEL);
            let (words, colour) = match change {
                0 => ("", theme::TEXT),
                1.. => ("one earned", theme::VENOM),
                _ => ("one lost", theme::WARNING),
            };
            ui.text(upper, words, LABEL.size(13.).colour(colour).right());
            if let Some(done) = run.cleared().checked_rem(every).filter(|_| !run.is_over()) {
                ui.text(
                    row,
                    &format!("Clear {} for another", counted((every - done).into(), "wave")),
                    NOTE.size(13.),
                );
            }
        }
        if gauntlet.reserves.companions == 0 || run.is_over() {
            return;
        }
        kit::caption(ui, area.cut_top(28.), "Companions");
        let followers = run.followers(ruleset);
        let side = (area.w / followers.len() as f32).min(62.);
        let mut row = area.cut_top(if followers.is_empty() { 0. } else { side });
        for &kind in &followers {
            let subject = Subject::creature(&ruleset[kind], parts::PLAYER);
            kit::portrait(ui, row.cut_left(side).inset(3., 3.), subject, Some(parts::PLAYER));
        }
        let most = counted(gauntlet.reserves.companions.into(), "real creature");
        let words = match followers[..] {
            [] => format!("When you clear a wave, up to {most} will follow you to the next. Illusions fade."),
            [only] => format!("Your {} starts the next wave at your side.", ruleset[only].name),
            _ => "They start the next wave at your side.".to_owned(),
        };
        ui.paragraph(area.inset(0., 2.), &words, NOTE.size(13.));
    }
}

fn signed(points: i64) -> (String, Color) {
    match points {
        ..0 => (grouped(points), theme::WARNING),
        0 => (grouped(points), theme::MUTED),
        1.. => (format!("+{}", grouped(points)), theme::GOLD),
    }
}

impl Screen for WaveResults {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        let (before, all) = (self.told, self.tally.lines.len() as f32);
        let step = if shared.settings.reduced_motion {
            all
        } else {
            seconds * LINES_A_SECOND * shared.settings.speed.pace()
        };
        self.told = (before + step).min(all);
        ui.keep_lively(self.told < all);
        if self.told.ceil() > before.ceil() {
            ui.sound(Sound::Select);
        }
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let verdict = match self.tally.outcome {
            WaveOutcome::Cleared => "cleared",
            WaveOutcome::Lost => "lost",
            WaveOutcome::GivenUp => "given up",
        };
        let mut area = kit::dialog(ui, vec2(840., 530.), &format!("Wave {} {verdict}", self.tally.wave));
        let (mut footer, gauntlet) = (area.cut_bottom(56.).cut_bottom(44.), shared.content.gauntlet.clone());
        self.draw_run(ui, area.cut_right(290.), &gauntlet);
        area.cut_right(24.);
        self.show_lines(ui, area, &gauntlet);
        if kit::button(ui, footer.cut_left(170.), Control::new("Watch replay").id("watch_replay")) {
            return Go::open(ReplayScreen::new(Replay::new(self.state.clone())));
        }
        let is_over = self.active.run.is_over();
        let onward = Control::gold(if is_over { "Finish" } else { "Onward" }).id("onward").key(Key::Enter);
        let goes_on = kit::button(ui, footer.cut_right(210.), onward) || ui.pressed(Key::Escape);
        parts::road(ui, footer.inset(20., 11.), &self.active.run.waves);
        // A key that was meant for the battle must not sweep the score away unseen.
        let all = self.tally.lines.len() as f32;
        if goes_on && std::mem::replace(&mut self.told, all) < all {
            return Go::Stay;
        }
        match (goes_on, is_over) {
            (false, _) => Go::Stay,
            (_, true) => Go::Play(Box::new(RunEnd::new(self.active.clone(), self.placing, shared))),
            _ => self.active.clone().go_on(shared),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
