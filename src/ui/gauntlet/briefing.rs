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

    fn draw_standing(&self, ui: &mut Ui, strip: Rect) {
        kit::well(ui, strip);
        let (mut area, run) = (strip.inset(12., 4.), &self.active.run);
        parts::reserves(ui, &mut area, &self.content.ruleset, run);
        parts::score(ui, &mut area, run.score.into());
        kit::tags(ui, area, &parts::badges(&self.active));
    }

    fn show_horde(&mut self, ui: &mut Ui, mut area: Rect) {
        let might = match self.wave.might {
            0 => String::new(),
            might => format!(": +{might} attack and defence"),
        };
        let (mut heading, seed) = (area.cut_top(22.), format!("Seed {}", self.active.run.terms.seed));
        heading.cut_right(ui.text(heading, &seed, NOTE.size(13.).right()).w + 8.);
        kit::caption(ui, heading, &format!("The horde{might}"));
        let count = self.wave.troops.len();
        let row = Rect { w: area.w.min(count as f32 * 92.), ..area };
        for (index, (troop, mut place)) in self.wave.troops.iter().zip(row.columns(count, 6.)).enumerate() {
            if kit::activated(ui, place, false) || (ui.hovers(place) && ui.motion() != Vec2::ZERO) {
                self.shown = index;
            }
            let edge = if index == self.shown { theme::GOLD } else { theme::BORDER };
            ui.plate(place, 7., [theme::WELL.mix(theme::side(parts::HORDE), 0.14), theme::WELL], edge);
            let number = place.cut_right((place.w * 0.4).min(34.));
            let (side, kind) = (place.w.min(place.h - 4.), &self.content.ruleset[troop.creature]);
            kit::figure(ui, Subject::creature(kind, parts::HORDE), place.centred(side, side), Pose::STILL);
            ui.text(number, &format!("×{}", troop.count), LABEL.colour(theme::CREAM));
        }
    }

    fn draw_card(&self, ui: &mut Ui, mut area: Rect, troop: Troop) {
        let (ruleset, kind) = (&self.content.ruleset, &self.content.ruleset[troop.creature]);
        let advice = self.content.gauntlet.enemies.get(&kind.id).map_or("", |enemy| &enemy.advice);
        if troop.is_new {
            let ribbon = area.cut_top(32.).cut_top(26.);
            ui.plate(ribbon, 7., [0xb8323e, 0x7c1c2c].map(Color::from_hex), theme::WARNING);
            let written = ui.text(ribbon, "A NEW ENEMY", CAPTION.size(13.).colour(theme::CREAM).centre());
            for side in [-1., 1.] {
                let size = 7. + 1.5 * (ui.animation_time() * 3.).sin();
                ui.spark(written.center() + Vec2::X * side * (written.w / 2. + 18.), size, theme::GOLD);
            }
        }
        if !advice.is_empty() {
            let mut note = area.cut_bottom(62.).cut_bottom(56.);
            kit::well(ui, note);
            ui.picture("icon_hint", note.cut_left(44.).centred(28., 28.));
            let (width, style) = (note.w - 10., BODY.size(13.).colour(theme::SOFT));
            let height = ui.paragraph_height(width, advice, style).min(note.h - 2.);
            ui.paragraph(Rect { w: width, ..note.centred(note.w, height) }, advice, style);
        }
        let page = parts::leaf(ui, area, false);
        let raised = |power| Wave::raised(power, self.wave.might);
        let kind = Creature { attack: raised(kind.attack), defence: raised(kind.defence), ..kind.clone() };
        let mut entry = BookEntry::creature(ruleset, &kind, parts::HORDE);
        entry.difficulty = None;
        entry.show(ui, page);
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
        let (mut area, mut footer) = parts::open_sheet(ui, &format!("Wave {}", self.wave.number));
        let card = area.cut_right(400.);
        area.cut_right(20.);
        self.draw_standing(ui, area.cut_top(48.).cut_top(40.));
        self.show_horde(ui, area.cut_bottom(78.));
        ui.text(area.cut_top(26.), &self.wave.arena.name, HEADING.centre());
        ui.paragraph(area.cut_bottom(42.).inset(0., 2.), &self.wave.arena.description, NOTE.centre());
        kit::map_preview(ui, area.inset(4., 6.), &self.content.ruleset, &self.wave.scenario);
        self.wave.troops.get(self.shown).into_iter().for_each(|&troop| self.draw_card(ui, card, troop));

        let leaves = parts::way_out(ui, &mut footer, "Leave");
        let end = Control::new("End run").id("end_run");
        if !self.active.run.waves.is_empty() && kit::button(ui, footer.cut_left(140.).cut_right(130.), end) {
            return self.active.ask_to_end();
        }
        let begins =
            kit::button(ui, footer.cut_right(210.), Control::gold("Fight").id("fight").key(Key::Enter));
        let (par, falls) = (
            self.active.run.par(&self.content.gauntlet),
            self.wave.scenario.position.closes_at.unwrap_or_default(),
        );
        let orb = match self.content.gauntlet.reserves.restores {
            _ if self.active.run.orbs == 0 => "You have no orb left.".to_owned(),
            0 => String::new(),
            most => format!("A turn in the orb without casting brings back a spent spell, {most} at most."),
        };
        kit::footnote(
            ui,
            footer,
            &format!("Win before round {par} for a bonus. The edge falls from round {falls}.\n{orb}"),
            NOTE.size(13.),
        );
        match (begins, leaves) {
            (true, _) => self.begin(ui, shared),
            (_, true) => self.active.leave(),
            _ => Go::Stay,
        }
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(&self.content.drawings)
    }
}
