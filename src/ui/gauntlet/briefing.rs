//! Before a wave: its arena, its horde, and a card for each kind of enemy.

use super::fight::Fight;
use super::{ActiveRun, parts};
use crate::content::{Content, Creature, Drawings};
use crate::gauntlet::{Troop, Wave};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::book::BookEntry;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2};
use crate::ui::theme::{self, BODY, CAPTION, HEADING, LABEL, NOTE};

pub struct Briefing {
    active: ActiveRun,
    wave: Wave,
    /// What `wave` was made from, whatever becomes of the mods meanwhile.
    content: Content,
    /// The troop whose card shows.
    shown: usize,
}

impl Briefing {
    pub(super) fn new(active: ActiveRun, wave: Wave, content: Content) -> Briefing {
        Briefing { active, wave, content, shown: 0 }
    }

    fn draw_standing(&self, ui: &mut Ui, flow: &mut Rect) {
        let (strip, badges) = (kit::row(ui, flow, 40.), parts::badges(&self.active));
        kit::well(ui, strip);
        let (mut area, run) = (strip.inset(12., 4.), &self.active.run);
        parts::reserves(ui, &mut area, parts::SCORE_WIDTH, &self.content.ruleset, run);
        parts::score(ui, &mut area, run.score.into(), HEADING);
        let has_room = area.w >= 66. * badges.len() as f32;
        kit::tags(ui, if has_room { area } else { flow.cut_top(24.) }, &badges);
    }

    fn draw_arena(&self, ui: &mut Ui, flow: &mut Rect, spare: f32) {
        kit::words(ui, flow, &self.wave.arena.name, HEADING.centre());
        let plan = flow.cut_top(flow.w * if ui.is_compact() { 0.54 } else { 0.34 } + spare);
        kit::map_preview(ui, plan.inset(4., 6.), &self.content.ruleset, &self.wave.scenario);
        kit::words(ui, flow, &self.wave.arena.description, NOTE.centre());
    }

    fn show_horde(&mut self, ui: &mut Ui, flow: &mut Rect) {
        let (mut heading, seed) = (flow.cut_top(26.), format!("Seed {}", self.active.run.terms.seed));
        heading.cut_right(ui.text(heading, &seed, NOTE.size(13.).right()).w + 8.);
        kit::caption(ui, heading, "The horde");
        if self.wave.might > 0 {
            let might = format!("Each has +{} attack and defence.", self.wave.might);
            kit::words(ui, flow, &might, BODY.colour(theme::WARNING));
        }
        let places = kit::grid(flow, self.wave.troops.len(), 66., 54.);
        for (index, (troop, place)) in self.wave.troops.iter().zip(places).enumerate() {
            // A few keep to the left, rather than being stretched.
            let x = place.x.min(flow.x + index as f32 * 96.);
            let mut place = Rect { x, w: place.w.min(88.), ..place };
            if kit::activated(ui, place, false) || (ui.hovers(place) && ui.motion() != Vec2::ZERO) {
                self.shown = index;
            }
            let edge = if index == self.shown { theme::GOLD } else { theme::BORDER };
            ui.plate(place, 7., [theme::WELL.mix(theme::side(parts::HORDE), 0.14), theme::WELL], edge);
            let count = format!("×{}", troop.count);
            let number = place.cut_right(ui.width(&count, LABEL) + 6.);
            let (side, kind) = (place.w.min(place.h - 4.), &self.content.ruleset[troop.creature]);
            kit::figure(ui, Subject::creature(kind, parts::HORDE), place.centred(side, side), Pose::STILL);
            ui.text(number, &count, LABEL.colour(theme::CREAM));
        }
    }

    fn draw_card(&self, ui: &mut Ui, flow: &mut Rect, spare: f32, troop: Troop) {
        let (ruleset, kind) = (&self.content.ruleset, &self.content.ruleset[troop.creature]);
        let advice = self.content.gauntlet.enemies.get(&kind.id).map_or("", |enemy| &enemy.advice);
        if troop.is_new {
            let ribbon = flow.cut_top(32.).cut_top(26.);
            ui.plate(ribbon, 7., [0xb8323e, 0x7c1c2c].map(Color::from_hex), theme::WARNING);
            let written = ui.text(ribbon, "A NEW ENEMY", CAPTION.size(13.).colour(theme::CREAM).centre());
            for side in [-1., 1.] {
                let size = 7. + 1.5 * (ui.animation_time() * 3.).sin();
                ui.spark(written.center() + Vec2::X * side * (written.w / 2. + 18.), size, theme::GOLD);
            }
        }
        let raised = |power| Wave::raised(power, self.wave.might);
        let kind = Creature { attack: raised(kind.attack), defence: raised(kind.defence), ..kind.clone() };
        let mut entry = BookEntry::creature(ruleset, &kind, parts::HORDE);
        entry.difficulty = None;
        parts::card(ui, flow, &entry, spare);
        if !advice.is_empty() {
            kit::boxed(ui, flow, false, |ui, flow| {
                let style = BODY.size(13.).colour(theme::SOFT);
                let square = kit::illustrated(ui, flow, 28., |ui, flow| kit::words(ui, flow, advice, style));
                ui.picture("icon_hint", square);
            });
        }
    }

    /// How the wave is to be won.
    fn terms(&self) -> String {
        let par = self.active.run.par(&self.content.gauntlet);
        let falls = self.wave.scenario.position.closes_at.unwrap_or_default();
        let orb = match self.content.gauntlet.reserves.restores {
            _ if self.active.run.orbs == 0 => "You have no orb left.".to_owned(),
            0 => String::new(),
            most => format!("A turn in the orb without casting brings back a spent spell, {most} at most."),
        };
        format!("Win before round {par} for a bonus. The edge falls from round {falls}.\n{orb}")
    }

    fn begin(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if self.active.is_overtaken(shared) {
            return Go::Title;
        }
        // Another window may have begun the wave, and it must not be begun afresh over that.
        if self
            .active
            .run_store
            .as_mut()
            .and_then(|run_store| run_store.open_wave(&self.active.run))
            .is_some()
        {
            return self.active.clone().go_on(shared);
        }
        self.active.save(shared);
        match self.wave.begin(&self.content) {
            Ok(state) => {
                ui.sound(Sound::Turn);
                Go::Play(Box::new(Fight::new(self.active.clone(), state, shared)))
            }
            Err(unfit) => {
                shared.notify(format!("The wave cannot start: {unfit}."));
                Go::Stay
            }
        }
    }
}

impl Screen for Briefing {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let mut footer = vec![parts::way_out("Leave")];
        footer.extend((!self.active.run.waves.is_empty()).then(|| Control::new("End run").id("end_run")));
        footer.push(Control::gold("Fight").id("fight").key(Key::Enter));
        let (title, terms) = (format!("Wave {}", self.wave.number), self.terms());
        let (area, pressed) = parts::open_sheet(ui, &title, &footer, &terms);
        kit::spread(ui, "briefing", area, &[310., 260.], |ui, half, flow, spare| {
            if half == 1 {
                let troop = self.wave.troops.get(self.shown);
                troop.into_iter().for_each(|&troop| self.draw_card(ui, flow, spare.min(280.), troop));
                return parts::note(ui, flow, &terms);
            }
            self.draw_standing(ui, flow);
            // On a short screen, what chooses the card must not be scrolled away.
            if ui.is_short() {
                self.show_horde(ui, flow);
            }
            self.draw_arena(ui, flow, spare.min(200.));
            if !ui.is_short() {
                self.show_horde(ui, flow);
            }
        });
        match pressed {
            Some("fight") => self.begin(ui, shared),
            Some("end_run") => self.active.ask_to_end(),
            Some(_) => self.active.leave(),
            None => Go::Stay,
        }
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(&self.content.drawings)
    }
}
