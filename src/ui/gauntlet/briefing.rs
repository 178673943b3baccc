//! Before a wave: its arena, its horde, and a card for its boss, each kind of enemy and each relic.

use super::fight::Fight;
use super::{ActiveRun, parts};
use crate::content::{Boss, Content, Creature, Drawings, Relic};
use crate::gauntlet::{Troop, Wave, boss, peril_reward};
use crate::sound::Sound;
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::book::BookEntry;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2};
use crate::ui::theme::{self, BODY, CAPTION, HEADING, NOTE};

pub struct Briefing {
    active: ActiveRun,
    wave: Wave,
    /// What `wave` was made from, whatever becomes of the mods meanwhile.
    content: Content,
    shown: Card,
}

#[derive(Clone, Copy, PartialEq)]
enum Card {
    Boss,
    Troop(usize),
    Relic(usize),
}

fn is_picked(ui: &mut Ui, place: Rect) -> bool {
    kit::activated(ui, place, false) || (ui.hovers(place) && ui.motion() != Vec2::ZERO)
}

fn draw_ribbon(ui: &mut Ui, flow: &mut Rect, words: &str) {
    let ribbon = flow.cut_top(32.).cut_top(26.);
    ui.plate(ribbon, 7., [0xb8323e, 0x7c1c2c].map(Color::from_hex), theme::WARNING);
    let written = ui.text(ribbon, words, CAPTION.size(13.).colour(theme::CREAM).centre());
    for side in [-1., 1.] {
        let size = 7. + 1.5 * (ui.animation_time() * 3.).sin();
        ui.spark(written.center() + Vec2::X * side * (written.w / 2. + 18.), size, theme::GOLD);
    }
}

fn draw_advice(ui: &mut Ui, flow: &mut Rect, advice: &str) {
    if !advice.is_empty() {
        kit::boxed(ui, flow, false, |ui, flow| {
            let style = BODY.size(13.).colour(theme::SOFT);
            let square = kit::illustrated(ui, flow, 28., |ui, flow| kit::words(ui, flow, advice, style));
            ui.picture("icon_hint", square);
        });
    }
}

impl Briefing {
    pub(super) fn new(active: ActiveRun, wave: Wave, content: Content) -> Briefing {
        // A new escort is last, and changes more than a new enemy does.
        let newest = wave.troops.iter().rposition(|troop| troop.is_new).unwrap_or(0);
        let shown = if wave.boss.is_some() { Card::Boss } else { Card::Troop(newest) };
        Briefing { active, wave, content, shown }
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
        let Wave { boss, troops, .. } = &self.wave;
        let (ruleset, mut pointed) = (&self.content.ruleset, None);
        let cards = boss.iter().map(|_| Card::Boss).chain((0..troops.len()).map(Card::Troop));
        let places = kit::grid(flow, cards.clone().count(), 66., 54.);
        for (index, (card, place)) in cards.zip(places).enumerate() {
            // A few keep to the left, rather than being stretched.
            let x = place.x.min(flow.x + index as f32 * 96.);
            let place = Rect { x, w: place.w.min(88.), ..place };
            pointed = pointed.or(is_picked(ui, place).then_some(card));
            if let Card::Troop(index) = card {
                parts::troop(ui, place, ruleset, &troops[index], card == self.shown);
            } else if let Some(leader) = boss {
                let edge = if card == self.shown { theme::GOLD } else { theme::BORDER };
                ui.plate(place, 7., [theme::WELL.mix(theme::side(boss::COLOUR), 0.2), theme::WELL], edge);
                kit::figure(ui, parts::boss(ruleset, leader), place.centred(50., 50.), Pose::STILL);
                ui.picture("icon_crown", Rect::around(place.point() + Vec2::new(place.w - 9., 5.), 20., 20.));
            }
        }
        for troop in troops.iter().filter(|troop| troop.illusions > 0) {
            let (name, count) = (&ruleset[troop.creature].name, troop.count);
            let doubt = match troop.illusions {
                1 => format!("{name} ×{count}: one of them is an illusion."),
                several => format!("{name} ×{count}: {several} of them are illusions."),
            };
            kit::words(ui, flow, &doubt, BODY.colour(theme::MAGIC));
        }
        self.shown = pointed.unwrap_or(self.shown);
    }

    fn show_relics(&mut self, ui: &mut Ui, flow: &mut Rect) {
        let relics: Vec<&Relic> = self.active.run.relics(&self.content.gauntlet).collect();
        for (index, (relic, place)) in relics.iter().zip(parts::shelf(flow, relics.len())).enumerate() {
            ui.identify(&format!("relic_{index}"), place);
            if is_picked(ui, place) {
                self.shown = Card::Relic(index);
            }
            kit::list_row(ui, place, self.shown == Card::Relic(index));
            kit::figure(ui, parts::relic(relic), place.inset(4., 4.), Pose::STILL);
        }
    }

    fn draw_card(&self, ui: &mut Ui, flow: &mut Rect, spare: f32) {
        match self.shown {
            Card::Boss => self.wave.boss.iter().for_each(|boss| self.draw_boss(ui, flow, spare, boss)),
            Card::Troop(index) => self
                .wave
                .troops
                .get(index)
                .into_iter()
                .for_each(|&troop| self.draw_troop(ui, flow, spare, troop)),
            Card::Relic(index) => {
                if let Some(relic) = self.active.run.relics(&self.content.gauntlet).nth(index) {
                    parts::card(ui, flow, &parts::relic_entry(&self.content.ruleset, relic), spare);
                }
            }
        }
    }

    fn draw_boss(&self, ui: &mut Ui, flow: &mut Rect, spare: f32, boss: &Boss) {
        let ruleset = &self.content.ruleset;
        let is_last = self.active.run.is_at_finale(&self.content.gauntlet);
        draw_ribbon(ui, flow, if is_last { "THE LAST BOSS" } else { "A BOSS" });
        let kind = &ruleset[boss::wizard(ruleset, boss)];
        let hand = boss.spells.iter().filter_map(|id| ruleset.spell_named(id)).map(|spell| &ruleset[spell]);
        let mut hand: Vec<&str> = hand
            .map(|spell| spell.calls().map_or(&spell.name, |kind| &ruleset[kind].name).as_str())
            .collect();
        hand.dedup();
        let greeting =
            if boss.greeting.is_empty() { String::new() } else { format!("“{}”", boss.greeting) };
        let mut entry = BookEntry::creature(ruleset, kind, boss::COLOUR);
        (entry.name, entry.subject, entry.flavour) =
            (boss.name.clone(), parts::boss(ruleset, boss), &greeting);
        entry.qualities = vec![kind.name.clone(), text::word(boss.seat)];
        entry.rules = if hand.is_empty() { String::new() } else { format!("Holds {}.", text::listed(hand)) };
        parts::card(ui, flow, &entry, spare);
        draw_advice(ui, flow, &boss.advice);
    }

    fn draw_troop(&self, ui: &mut Ui, flow: &mut Rect, spare: f32, troop: Troop) {
        let (ruleset, kind) = (&self.content.ruleset, &self.content.ruleset[troop.creature]);
        let advice = self.content.gauntlet.cost_and_advice(&kind.id).map_or("", |(_, advice)| advice);
        if troop.is_new {
            draw_ribbon(ui, flow, "A NEW ENEMY");
        }
        let raised = |power| Wave::raised(power, self.wave.might);
        let kind = Creature { attack: raised(kind.attack), defence: raised(kind.defence), ..kind.clone() };
        let mut entry = BookEntry::creature(ruleset, &kind, parts::HORDE);
        entry.difficulty = None;
        parts::card(ui, flow, &entry, spare);
        draw_advice(ui, flow, advice);
    }

    /// How the wave is to be won.
    fn terms(&self) -> String {
        let par = self.active.run.par(&self.content.gauntlet);
        let falls = self.wave.scenario.position.closes_at.unwrap_or_default();
        let rule = match (&self.wave.boss, &self.wave.peril, self.content.gauntlet.reserves.restores) {
            _ if self.active.run.is_at_finale(&self.content.gauntlet) => {
                "Clear this wave, and the run is won.".to_owned()
            }
            (Some(_), ..) => "The horde falls with its boss, and that wins a relic.".to_owned(),
            (_, Some(peril), _) => format!("Clear it for {}.", peril_reward(peril)),
            _ if self.active.run.orbs == 0 => "You have no orb left.".to_owned(),
            (.., 0) => String::new(),
            (.., most) => {
                format!("A turn in the orb without casting brings back a spent spell, {most} at most.")
            }
        };
        format!("Win before round {par} for a bonus. The edge falls from round {falls}.\n{rule}")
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
        let peril = self.wave.peril.as_ref().map(|peril| format!(": {}", peril.name)).unwrap_or_default();
        let (title, terms) = (format!("Wave {}{peril}", self.wave.number), self.terms());
        let (area, pressed) = parts::open_sheet(ui, &title, &footer, &terms);
        kit::spread(ui, "briefing", area, &[310., 260.], |ui, half, flow, spare| {
            if half == 1 {
                self.draw_card(ui, flow, spare.min(280.));
                return parts::note(ui, flow, &terms);
            }
            parts::standing(ui, flow, &self.active, &self.content.ruleset);
            // On a short screen, what chooses the card must not be scrolled away.
            if ui.is_short() {
                self.show_horde(ui, flow);
            }
            self.draw_arena(ui, flow, spare.min(200.));
            if !ui.is_short() {
                self.show_horde(ui, flow);
            }
            self.show_relics(ui, flow);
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
