//! Where a run is started or gone on with, beside the scoreboards.

use super::scoreboard::Scoreboard;
use super::{ActiveRun, now, parts, resume};
use crate::chance::Seed;
use crate::content::{Content, Ruleset};
use crate::gauntlet::{LAST_WAVE, Pace, Run, RunTerms, daily_seed, grouped, roster};
use crate::text::{self, counted};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2};
use crate::ui::screens::Question;
use crate::ui::theme::{self, BODY, HEADING, NOTE};

const LONGEST_NAME: usize = 24;
const LONGEST_SEED: usize = 10;

pub struct Lobby {
    saved: Option<Run>,
    terms: RunTerms,
    /// As it is being typed.
    seed: String,
    scoreboard: Scoreboard,
}

/// Short enough to read out to a friend.
fn any_seed() -> u64 {
    Seed::fresh().number % 1_000_000
}

impl Lobby {
    pub fn new(shared: &mut Shared) -> Lobby {
        let saved = ActiveRun::saved(shared).map(|active| active.run);
        // A later start is chosen afresh each time, so that no run lands on the other scoreboard by oversight.
        let terms = RunTerms { first_wave: 1, ..shared.settings.gauntlet.clone() };
        Lobby { saved, terms, seed: any_seed().to_string(), scoreboard: Scoreboard::new(None, shared) }
    }

    fn show_wizard(&mut self, ui: &mut Ui, mut area: Rect, ruleset: &Ruleset) {
        let (kinds, id) = (ruleset.wizard_kinds().collect::<Vec<_>>(), self.terms.wizard(ruleset));
        kit::portrait(
            ui,
            area.cut_left(area.h),
            Subject::creature(&ruleset[id], parts::PLAYER),
            Some(parts::PLAYER),
        );
        area.cut_left(12.);
        kit::text_field(ui, area.cut_top(36.), &mut self.terms.name, LONGEST_NAME, "", false);
        let next =
            kit::carousel(ui, area.cut_top(38.).cut_bottom(30.), &ruleset[id].name, &kinds, id).unwrap_or(id);
        area.cut_top(5.);
        ui.paragraph(area, &text::introduce_kind(ruleset, &ruleset[id]), NOTE.size(12.).centre());
        self.terms.kind = (next != ruleset.tuning.wizard).then(|| ruleset[next].id.clone());
    }

    /// Returns a line about whatever the pointer is on.
    fn show_terms(&mut self, ui: &mut Ui, mut area: Rect, content: &Content) -> Option<String> {
        kit::caption(ui, area.cut_top(26.), "A new run");
        let (pitch, mut advice) = (((area.h - 116.) / 3.).min(48.), None);
        self.show_wizard(ui, area.cut_top(116.), &content.ruleset);
        let mut row = |ui: &mut Ui, label: &str, explanation: String| {
            let mut row = area.cut_top(pitch).cut_bottom(36.);
            advice = advice.take().or(ui.hovers(row).then_some(explanation));
            ui.text(row.cut_left(128.), label, BODY.size(15.).colour(theme::SOFT));
            row
        };

        let gentle = &content.gauntlet.gentle;
        let words = format!(
            "At the gentle pace the waves grow {}% as fast, and score {}%.",
            gentle.rise, gentle.score
        );
        let place = row(ui, "Pace", words);
        kit::choice(ui, place, &mut self.terms.pace, &[(Pace::Usual, "Usual"), (Pace::Gentle, "Gentle")]);

        let mut place = row(
            ui,
            "Start at",
            "A run that skips waves gets spells for them, and is ranked as Custom.".into(),
        );
        let (wave, leap) = (&mut self.terms.first_wave, place.cut_right(62.).cut_right(56.));
        let turned = kit::stepper(ui, place, (None, "Wave"), (*wave).into(), 1..=LAST_WAVE.into());
        *wave = turned.map_or(*wave, |turned| turned as u8);
        if kit::button(ui, leap, Control::new("+10").id("ten_more")) {
            *wave = if *wave == LAST_WAVE { 1 } else { (*wave + 10).min(LAST_WAVE) };
        }

        let mut place = row(
            ui,
            "Seed",
            "The same seed gives the same waves. Today’s is the date in UTC, the same for everyone.".into(),
        );
        let [today, any] = [84., 48.].map(|width| place.cut_right(width).cut_right(width - 6.));
        kit::text_field(ui, place, &mut self.seed, LONGEST_SEED, "", false);
        self.seed.retain(|letter| letter.is_ascii_digit());
        if kit::button(ui, any, Control::new("").icon("icon_dice")) {
            self.seed = any_seed().to_string();
        }
        let daily = daily_seed(now());
        if kit::button(ui, today, Control::new("Today").chosen(self.seed == daily)) {
            self.seed = daily;
        }
        advice
    }

    fn start(&self, is_practice: bool, shared: &mut Shared) -> Go {
        let name = Some(self.terms.name.trim()).filter(|name| !name.is_empty());
        let terms = RunTerms {
            name: name.map_or(RunTerms::default().name, str::to_owned),
            seed: self.seed.parse().unwrap_or_else(|_| any_seed()),
            ..self.terms.clone()
        };
        shared.settings.gauntlet = terms.clone();
        let Some(ActiveRun { run: saved, .. }) = ActiveRun::saved(shared).filter(|_| !is_practice) else {
            return ActiveRun::start(terms, is_practice, shared);
        };
        let fate = match saved.waves.len() {
            0 => "is dropped".to_owned(),
            _ => format!("ends there, and its {} points go on the scoreboard", grouped(saved.score)),
        };
        let words =
            format!("The saved run, at wave {}, {fate}. A practice run would leave it alone.", saved.wave());
        Go::open(Question::new("Start a new run?", words, "Start anew", move |shared| {
            ActiveRun::start(terms.clone(), false, shared)
        }))
    }
}

/// Says whether it is to be gone on with.
fn show_saved(ui: &mut Ui, card: Rect, run: &Run, ruleset: &Ruleset) -> bool {
    ui.plate(card, 8., [theme::WELL.mix(theme::GOLD, 0.14), theme::WELL], theme::BRASS);
    let mut area = card.inset(14., 10.).centred(card.w - 28., 128.);
    let mut heading = area.cut_top(34.);
    parts::score(ui, &mut heading, run.score.into());
    ui.text(heading, &format!("Wave {}", run.wave()), HEADING.size(24.));
    ui.text(area.cut_top(22.), &format!("{} · seed {}", run.terms.name, run.terms.seed), NOTE);
    parts::road(ui, area.cut_top(28.).cut_bottom(24.), &run.waves);
    let button = area.cut_right(140.).cut_bottom(40.);
    parts::reserves(ui, &mut area.cut_bottom(40.).inset(0., 6.), ruleset, run);
    kit::button(ui, button, Control::gold("Continue").id("continue"))
}

/// What the Gauntlet is, under a line of its enemies.
fn draw_pitch(ui: &mut Ui, card: Rect, content: &Content) {
    ui.plate(card, 8., [0x1c0f30, 0x4a1c3c].map(Color::from_hex), theme::BORDER);
    let mut area = card.inset(12., 8.);
    let words = area.cut_bottom(56.);
    let mut enemies: Vec<_> = roster(content).collect();
    // Those that are met nowhere else come first.
    enemies.sort_by_key(|&(kind, enemy)| (content.ruleset[kind].callable, enemy.from));
    let (count, side) = (enemies.len().min(6), area.h.min(92.));
    let outer = ui.clip(card.inset(2., 2.));
    ui.glow(area.center(), card.w / 2., theme::EMBER.faded(0.25));
    for (index, (place, (kind, _))) in (0u8..).zip(area.inset(8., 0.).columns(count, 0.).zip(enemies)) {
        let (square, beat) = (place.centred(side, side), ui.animation_time() * 1.8 + f32::from(index) * 1.3);
        ui.shadow(square.center() + Vec2::Y * side * 0.4, Vec2::new(0.4, 0.09) * side, 0.6);
        let pose = Pose { stretch: Vec2::new(1., 1. + 0.015 * beat.sin()), ..Pose::STANDING };
        kit::figure(ui, Subject::creature(&content.ruleset[kind], parts::HORDE), square, pose);
    }
    ui.unclip(outer);
    let reserves = &content.gauntlet.reserves;
    let (wizards, orbs) = (counted(reserves.wizards.into(), "wizard"), counted(reserves.orbs.into(), "orb"));
    let pitch = format!(
        "{LAST_WAVE} waves, each worse than the last. You have {wizards} and {orbs}, learn a spell after every wave, \
         and earn more lives by winning. How far can you get?"
    );
    ui.paragraph(words, &pitch, BODY.colour(theme::SOFT).centre());
}

impl Screen for Lobby {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let (mut right, mut footer) = parts::open_sheet(ui, "The Gauntlet");
        let mut left = right.cut_left(440.);
        right.cut_left(24.);
        let card = left.cut_top((left.h - 290.).clamp(150., 200.));
        left.cut_top(8.);
        match &self.saved {
            Some(run) if show_saved(ui, card, run, &shared.content.ruleset) => return resume(shared),
            Some(_) => {}
            None => draw_pitch(ui, card, &shared.content),
        }
        let mut advice = self.show_terms(ui, left, &shared.content);
        if let Some(score) = self.scoreboard.show(ui, right) {
            self.seed = score.seed.to_string();
        }

        let leaves = parts::way_out(ui, &mut footer, "Back");
        let [start, practice] = [190., 140.].map(|width| footer.cut_right(width).cut_right(width - 10.));
        let practises = kit::button(ui, practice, Control::new("Practise").id("practise"));
        let starts = kit::button(
            ui,
            start,
            if self.saved.is_some() {
                Control::new("New run").id("new_run")
            } else {
                Control::gold("Start").id("start")
            },
        );
        if ui.hovers(practice) {
            advice =
                Some("A practice run is neither saved nor ranked, and leaves your saved run alone.".into());
        } else if ui.hovers(right) {
            advice = Some("Click a run to take its seed.".into());
        }
        kit::footnote(ui, footer, &advice.unwrap_or_default(), NOTE.size(13.));
        if starts || practises { self.start(practises, shared) } else { Go::back_if(leaves) }
    }
}
