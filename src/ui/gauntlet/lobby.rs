//! Where a run is started or gone on with, beside the scoreboards.

use super::scoreboard::Scoreboard;
use super::{ActiveRun, now, parts, resume};
use crate::chance::Seed;
use crate::content::{Content, Ruleset};
use crate::gauntlet::{Edition, LAST_WAVE, Pace, Run, RunTerms, daily_seed, grouped, roster};
use crate::text::{self, counted};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2};
use crate::ui::screens::Question;
use crate::ui::theme::{self, BODY, HEADING, NOTE};

const LONGEST_NAME: usize = 24;
const LONGEST_SEED: usize = 10;
const PRACTICE: &str = "Practice is neither saved nor ranked, and leaves your run alone.";

pub struct Lobby {
    saved: Option<Run>,
    terms: RunTerms,
    /// As it is being typed.
    seed: String,
    scoreboard: Scoreboard,
    /// A line about whatever the pointer is on.
    advice: Option<String>,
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
        Lobby {
            saved,
            terms,
            seed: any_seed().to_string(),
            scoreboard: Scoreboard::new(None, shared),
            advice: None,
        }
    }

    fn show_wizard(&mut self, ui: &mut Ui, flow: &mut Rect, ruleset: &Ruleset) {
        let (kinds, id) = (ruleset.wizard_kinds().collect::<Vec<_>>(), self.terms.wizard(ruleset));
        let (about, style) = (text::introduce_kind(ruleset, &ruleset[id]), NOTE.size(12.).centre());
        let (is_compact, mut next) = (ui.is_compact(), id);
        let square = kit::illustrated(ui, flow, if is_compact { 84. } else { 112. }, |ui, flow| {
            let name = kit::row(ui, flow, 36.);
            kit::text_field(ui, name, &mut self.terms.name, LONGEST_NAME, "", false);
            next =
                kit::carousel(ui, flow.cut_top(ui.target(30.)), &ruleset[id].name, &kinds, id).unwrap_or(id);
            if !is_compact {
                // Always as tall, so that the arrows stay under the pointer.
                kit::passage(ui, flow.cut_top(40.).cut_bottom(36.), &about, style);
            }
        });
        kit::portrait(ui, square, Subject::creature(&ruleset[id], parts::PLAYER), Some(parts::PLAYER));
        flow.cut_top(kit::GAP);
        parts::note(ui, flow, &about);
        self.terms.kind = (next != ruleset.tuning.wizard).then(|| ruleset[next].id.clone());
    }

    /// Returns the room for the control of a term.
    fn term(&mut self, ui: &mut Ui, flow: &mut Rect, label: &str, explanation: &str) -> Rect {
        let note = if ui.is_compact() { explanation } else { "" };
        let (top, width) = (*flow, if ui.is_compact() { flow.w } else { 324. });
        let place = kit::labelled(ui, flow, (label, note), width, |ui, flow| kit::row(ui, flow, 36.));
        if ui.hovers(Rect { h: flow.y - top.y, ..top }) {
            self.advice = Some(explanation.to_owned());
        }
        place
    }

    fn show_terms(&mut self, ui: &mut Ui, flow: &mut Rect, content: &Content) {
        kit::heading(ui, flow, "A new run");
        self.show_wizard(ui, flow, &content.ruleset);

        let gentle = &content.gauntlet.gentle;
        let words = format!(
            "At the gentle pace the waves grow {}% as fast, and score {}%.",
            gentle.rise, gentle.score
        );
        let place = self.term(ui, flow, "Pace", &words);
        kit::choice(ui, place, &mut self.terms.pace, &[(Pace::Usual, "Usual"), (Pace::Gentle, "Gentle")]);

        let words = "A run that skips waves gets spells for them, and is ranked as Custom.";
        let mut place = self.term(ui, flow, "Start at", words);
        let (wave, leap) = (&mut self.terms.first_wave, place.cut_right(62.).cut_right(56.));
        let turned = kit::stepper(ui, place, (None, "Wave"), (*wave).into(), 1..=LAST_WAVE.into());
        *wave = turned.map_or(*wave, |turned| turned as u8);
        if kit::button(ui, leap, Control::new("+10").id("ten_more")) {
            *wave = if *wave == LAST_WAVE { 1 } else { (*wave + 10).min(LAST_WAVE) };
        }

        let words = "The same seed gives the same waves. Today’s is the date in UTC, the same for everyone.";
        let mut place = self.term(ui, flow, "Seed", words);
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
        parts::note(ui, flow, PRACTICE);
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
fn show_saved(ui: &mut Ui, flow: &mut Rect, spare: f32, run: &Run, ruleset: &Ruleset) -> bool {
    let rules = if run.edition == Edition::First { " · old rules" } else { "" };
    let who = format!("{} · seed {}{rules}", run.terms.name, run.terms.seed);
    let who_height = ui.paragraph_height(flow.w - 28., &who, NOTE);
    let height = 106. + who_height;
    let card = kit::row(ui, flow, height + 20. + spare);
    ui.plate(card, 8., [theme::WELL.mix(theme::GOLD, 0.14), theme::WELL], theme::BRASS);
    let mut area = card.centred(card.w - 28., height);
    let mut heading = area.cut_top(34.);
    heading.cut_left(ui.text(heading, &format!("Wave {}", run.wave()), HEADING.size(24.)).w + kit::GAP);
    parts::score(ui, &mut heading, run.score.into(), HEADING);
    ui.paragraph(area.cut_top(who_height), &who, NOTE);
    parts::road(ui, area.cut_top(28.).cut_bottom(24.), &run.waves);
    let mut foot = area.cut_bottom(40.);
    let button = foot.cut_right((foot.w * 0.44).min(140.));
    parts::reserves(ui, &mut foot.inset(0., 6.), 0., ruleset, run);
    kit::button(ui, button, Control::gold("Continue").id("continue"))
}

/// What the Gauntlet is, under a line of its enemies.
fn draw_pitch(ui: &mut Ui, flow: &mut Rect, spare: f32, content: &Content) {
    let reserves = &content.gauntlet.reserves;
    let (wizards, orbs) = (counted(reserves.wizards.into(), "wizard"), counted(reserves.orbs.into(), "orb"));
    let pitch = format!(
        "Beat the last boss at wave {}, with {wizards} and {orbs}. Pick your road, learn a spell after every wave, \
         and win relics. The waves go on to {LAST_WAVE}, if you do.",
        content.gauntlet.finale.wave
    );
    let style = BODY.colour(theme::SOFT).centre();
    let height = ui.paragraph_height(flow.w - 24., &pitch, style);
    let card = kit::row(ui, flow, height + 76. + spare);
    ui.plate(card, 8., [0x1c0f30, 0x4a1c3c].map(Color::from_hex), theme::BORDER);
    let mut area = card.inset(12., 8.);
    let words = area.cut_bottom(height);
    let mut enemies: Vec<_> = roster(content).collect();
    // Those that are met nowhere else come first.
    // The last sort counts most. A sort by a tuple would add its own code to a browser's download.
    enemies.sort_by_cached_key(|&(_, enemy)| i64::from(enemy.from));
    enemies.sort_by_cached_key(|&(kind, _)| content.ruleset[kind].callable);
    let side = area.h.min(92.);
    let count = enemies.len().min(6).min((area.w / (side * 0.7)) as usize);
    let outer = ui.clip(card.inset(2., 2.));
    ui.glow(area.center(), card.w / 2., theme::EMBER.faded(0.25));
    for (index, (place, (kind, _))) in (0u8..).zip(area.inset(8., 0.).columns(count, 0.).zip(enemies)) {
        let (square, beat) = (place.centred(side, side), ui.animation_time() * 1.8 + f32::from(index) * 1.3);
        ui.shadow(square.center() + Vec2::Y * side * 0.4, Vec2::new(0.4, 0.09) * side, 0.6);
        let pose = Pose { stretch: Vec2::new(1., 1. + 0.015 * beat.sin()), ..Pose::STANDING };
        kit::figure(ui, Subject::creature(&content.ruleset[kind], parts::HORDE), square, pose);
    }
    ui.unclip(outer);
    ui.paragraph(words, &pitch, style);
}

impl Screen for Lobby {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let start = match self.saved {
            Some(_) => Control::new("New run").id("new_run"),
            None => Control::gold("Start").id("start"),
        };
        let footer = [parts::way_out("Back"), Control::new("Practise").id("practise"), start];
        let advice = self.advice.take();
        let (area, pressed) =
            parts::open_sheet(ui, "The Gauntlet", &footer, advice.as_deref().unwrap_or(PRACTICE));
        let (content, mut continues) = (&shared.content, false);
        kit::spread(ui, "lobby", area, &parts::HALVES, |ui, half, flow, spare| {
            if half == 0 {
                match &self.saved {
                    Some(run) => continues = show_saved(ui, flow, spare.min(60.), run, &content.ruleset),
                    None => draw_pitch(ui, flow, spare.min(70.), content),
                }
                return self.show_terms(ui, flow, content);
            }
            if ui.hovers(*flow) {
                self.advice = Some("Click a run to take its seed.".into());
            }
            if let Some(score) = self.scoreboard.show(ui, flow, spare) {
                self.seed = score.seed.to_string();
            }
        });
        match pressed {
            _ if continues => resume(shared),
            None => Go::Stay,
            Some("leave") => Go::Back,
            Some(id) => self.start(id == "practise", shared),
        }
    }
}
