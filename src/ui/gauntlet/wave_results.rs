//! After a wave: its score line by line, and what it has done to the reserves.

use super::run_end::RunEnd;
use super::{ActiveRun, parts};
use crate::art::Look;
use crate::content::{Boss, Gauntlet};
use crate::gauntlet::{Placing, ScoreItem, ScoreLine, Tally, WaveOutcome, boss, grouped};
use crate::session::{MatchState, Replay};
use crate::sound::Sound;
use crate::text::counted;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone};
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
}

impl WaveResults {
    pub(super) fn new(
        active: ActiveRun,
        tally: Tally,
        state: MatchState,
        placing: Option<Placing>,
    ) -> WaveResults {
        WaveResults { active, tally, state, placing, told: 0. }
    }

    fn wizard(&self) -> Subject<'_> {
        let ruleset = self.state.board().ruleset();
        Subject::creature(&ruleset[self.active.run.terms.wizard(ruleset)], parts::PLAYER)
    }

    fn beaten<'a>(&self, gauntlet: &'a Gauntlet) -> Option<&'a Boss> {
        gauntlet.bosses.get(self.tally.beaten.as_ref()?)
    }

    /// A boss's last words, or word that the last one is still to be beaten.
    fn draw_news(&self, ui: &mut Ui, flow: &mut Rect, gauntlet: &Gauntlet) {
        let run = &self.active.run;
        let waits = run.is_at_finale(gauntlet) && self.tally.wave >= gauntlet.finale.wave && !run.is_over();
        let (boss, words) = match (self.beaten(gauntlet), gauntlet.last_boss()) {
            (Some(boss), _) if !boss.parting.is_empty() => (boss, format!("“{}”", boss.parting)),
            (None, Some((_, boss))) if waits => (boss, format!("{} waits in the next wave too.", boss.name)),
            _ => return,
        };
        let square = kit::illustrated(ui, flow, 44., |ui, flow| {
            kit::line(ui, flow, &words, BODY.colour(theme::CREAM))
        });
        kit::portrait(ui, square, parts::boss(self.state.board().ruleset(), boss), Some(boss::COLOUR));
        flow.cut_top(4.);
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
            ScoreItem::Boss => match self.beaten(gauntlet) {
                Some(boss) => (parts::boss(ruleset, boss), format!("{} beaten", boss.name)),
                None => (icon("icon_crown"), "Boss beaten".to_owned()),
            },
            ScoreItem::Finale => (icon("icon_trophy"), "The Gauntlet won".to_owned()),
            ScoreItem::Peril => (icon("icon_danger"), format!("The perilous road adds {count}%")),
            ScoreItem::VillagersKilled => (icon("icon_skull"), villagers("killed")),
            ScoreItem::GivingUp => (icon("icon_cross"), "Giving up".to_owned()),
            ScoreItem::Gentle => {
                (icon("icon_heart"), format!("The gentle pace scores {}%", gauntlet.gentle.score))
            }
        }
    }

    fn draw_lines(&self, ui: &mut Ui, flow: &mut Rect, spare: f32, gauntlet: &Gauntlet) {
        self.draw_news(ui, flow, gauntlet);
        kit::heading(ui, flow, "Points");
        if self.tally.outcome == WaveOutcome::Lost {
            let share = format!("{}% of the horde beaten, so {0}% of each bonus.", self.tally.share);
            kit::words(ui, flow, &share, NOTE);
        }
        let count = self.tally.lines.len() as f32;
        if count == 0. {
            kit::words(ui, flow, "None.", NOTE);
        }
        let stretch = (spare / count.max(1.)).min(12.).floor();
        let shown = |index: usize| (self.told - index as f32).clamp(0., 1.);
        let mut sum = 0.;
        for (index, &line) in self.tally.lines.iter().enumerate() {
            let ((subject, words), (points, colour)) = (self.describe(line, gauntlet), signed(line.points));
            let (opacity, figure) = (shown(index), LABEL.colour(colour.faded(shown(index))).right());
            let (style, tail) =
                (BODY.size(15.).colour(theme::TEXT.faded(opacity)), ui.width(&points, figure) + 16.);
            let height = ui.paragraph_height(flow.w - 46. - tail, &words, style).max(26.);
            let mut row = flow.cut_top(height + stretch);
            if index % 2 == 0 {
                ui.rounded(row, 5., theme::WELL.faded(0.5 * opacity));
            }
            let picture = row.cut_left(46.).centred(23. + stretch, 23. + stretch);
            kit::figure(ui, subject, picture, Pose::STILL.faded(opacity));
            ui.text(row.cut_right(tail).inset(7., 0.), &points, figure);
            kit::passage(ui, row, &words, style);
            sum += line.points as f64 * f64::from(opacity);
        }
        flow.cut_top(spare - stretch * count);
        let total = flow.cut_top(42.);
        ui.fill(Rect { h: 1., ..total }, theme::BRASS.faded(0.6));
        ui.text(total, "This wave", HEADING);
        let (points, colour) = signed(sum.round() as i64);
        ui.text(total, &points, HEADING.size(24.).colour(colour).right());
        parts::road(ui, flow.cut_top(parts::STRIDE + kit::GAP), &self.active.run.waves);
    }

    fn draw_run(&self, ui: &mut Ui, flow: &mut Rect, gauntlet: &Gauntlet) {
        let (run, ruleset) = (&self.active.run, self.state.board().ruleset());
        kit::heading(ui, flow, "Score");
        let score = flow.cut_top(48.);
        ui.glow(score.center(), 70., theme::GOLD.faded(0.25));
        ui.text(score, &grouped(run.score), theme::TITLE.size(34.).centre());

        kit::heading(ui, flow, "Reserves");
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
            let (words, colour) = match change {
                0 => ("", theme::TEXT),
                1 => ("one earned", theme::VENOM),
                2.. => ("two earned", theme::VENOM),
                _ => ("one lost", theme::WARNING),
            };
            let done = run.cleared().checked_rem(every).filter(|_| !run.is_over());
            let next =
                done.map(|done| format!("Clear {} for another", counted((every - done).into(), "wave")));
            let square = kit::illustrated(ui, flow, 42., |ui, flow| {
                kit::ends(ui, flow, (&left, LABEL), (words, LABEL.size(13.).colour(colour)));
                next.iter().for_each(|next| kit::line(ui, flow, next, NOTE.size(13.)));
            });
            kit::figure(ui, subject, square, Pose::STILL);
            flow.cut_top(6.);
        }
        if !run.relic_offers(gauntlet).is_empty() {
            let square = kit::illustrated(ui, flow, 42., |ui, flow| {
                kit::ends(ui, flow, ("A relic", LABEL), ("won", LABEL.size(13.).colour(theme::VENOM)));
            });
            ui.picture("icon_trophy", square.inset(5., 5.));
        }
        if run.most_companions(gauntlet) == 0 || run.is_over() {
            return;
        }
        kit::heading(ui, flow, "Companions");
        let followers = run.followers(ruleset);
        let side = (flow.w / followers.len() as f32).min(62.);
        let mut row = flow.cut_top(if followers.is_empty() { 0. } else { side });
        for &kind in &followers {
            let subject = Subject::creature(&ruleset[kind], parts::PLAYER);
            kit::portrait(ui, row.cut_left(side).inset(3., 3.), subject, Some(parts::PLAYER));
        }
        let most = counted(run.most_companions(gauntlet).into(), "real creature");
        let words = match followers[..] {
            [] => format!("When you clear a wave, up to {most} will follow you to the next. Illusions fade."),
            [only] => format!("Your {} starts the next wave at your side.", ruleset[only].name),
            _ => "They start the next wave at your side.".to_owned(),
        };
        kit::words(ui, flow, &words, NOTE.size(13.));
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
        let (is_over, gauntlet) = (self.active.run.is_over(), &shared.content.gauntlet);
        let onward = Control::gold(if is_over { "Finish" } else { "Onward" }).id("onward").key(Key::Enter);
        let footer = [Control::new("Watch replay").id("watch_replay"), onward];
        let title = format!("Wave {} {verdict}", self.tally.wave);
        let height = if ui.is_narrow() { 760. } else { 540. };
        let (area, pressed) = Dialog::new(&title, 840.).footer(&footer).tall(height).frame(ui);
        kit::spread(ui, "results", area, &[310., 260.], |ui, half, flow, spare| match half {
            0 => self.draw_lines(ui, flow, spare, gauntlet),
            _ => {
                _ = kit::boxed(ui, flow, false, |ui, flow| {
                    self.draw_run(ui, flow, gauntlet);
                    flow.cut_top(spare);
                })
            }
        });
        if pressed == Some("watch_replay") {
            return Go::open(ReplayScreen::new(Replay::new(self.state.clone())));
        }
        let goes_on = pressed.is_some() || ui.pressed(Key::Escape);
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
