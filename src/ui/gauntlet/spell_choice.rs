//! Between waves: one new spell for the book, chosen with the next horde in sight.

use super::{ActiveRun, parts};
use crate::content::{Content, Drawings, SpellId};
use crate::gauntlet::{Troop, Wave};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::book::BookEntry;
use crate::ui::input::{Button, Key};
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Pose, Rect, RectExt};
use crate::ui::theme::{self, CAPTION, LABEL};

/// The seconds that the cards take to be dealt. Until then none can be chosen, as by a second press of Onward.
const DEALING: f32 = 0.5;
/// In units. The first pictures of a row give way to a count, rather than all getting smaller than this.
const LEAST_PICTURE: f32 = 16.;

pub struct SpellChoice {
    active: ActiveRun,
    offers: Vec<SpellId>,
    /// The wave that the spell is for.
    next: Wave,
    /// What the offers were drawn from, whatever becomes of the mods meanwhile.
    content: Content,
    /// From 0 to 1.
    dealt: f32,
}

impl SpellChoice {
    pub(super) fn new(active: ActiveRun, offers: Vec<SpellId>, next: Wave, content: Content) -> SpellChoice {
        SpellChoice { active, offers, next, content, dealt: 0. }
    }

    /// Says whether it is chosen.
    fn show_offer(&self, ui: &mut Ui, whole: Rect, index: usize) -> bool {
        let (ruleset, mut card) = (&self.content.ruleset, whole);
        let (spell, key) = (&ruleset[self.offers[index]], Key::Char((b'1' + index as u8).into()));
        let button = card.cut_bottom(44.).cut_bottom(36.);
        let is_lit = ui.hovers(whole);
        let page = parts::leaf(ui, card, is_lit);
        let mut entry = BookEntry::spell(ruleset, spell, parts::PLAYER);
        let label = format!("Learn  ·  difficulty {}", entry.difficulty.take().unwrap_or(0));
        entry.show(ui, page);
        kit::button(ui, button, Control::new(&label).key(key).chosen(is_lit))
            || ui.pressed(key)
            || (ui.click(card) == Some(Button::Left) && kit::confirms(ui, index))
    }

    /// A row of small pictures under a caption, which gives way to the name of the one that is pointed at.
    fn draw_row(ui: &mut Ui, mut area: Rect, caption: &str, things: &[(Subject, &str, String)]) {
        let heading = area.cut_top(14.);
        let widest = area.h + if things.iter().all(|it| it.2.is_empty()) { 0. } else { 30. };
        let pitch = (area.w / things.len() as f32).min(widest).max(LEAST_PICTURE);
        let left_out = match things.len() as f32 * pitch <= area.w + 0.5 {
            true => 0,
            false => things.len() - ((area.w - 34.) / pitch) as usize,
        };
        if left_out > 0 {
            ui.text(area.cut_left(34.), &format!("{left_out} +"), LABEL.size(13.));
        }
        let mut pointed = None;
        for (subject, name, number) in &things[left_out..] {
            let mut place = area.cut_left(pitch);
            pointed = pointed.or(ui.hovers(place).then_some(*name));
            let side = place.h.min(pitch);
            kit::figure(ui, *subject, place.cut_left(side).centred(side, side), Pose::STILL);
            if place.w >= ui.width(number, LABEL.size(13.)) {
                ui.text(place, number, LABEL.size(13.).colour(theme::CREAM));
            }
        }
        let style = if pointed.is_some() { CAPTION.colour(theme::CREAM) } else { CAPTION };
        ui.text(heading, &pointed.unwrap_or(caption).to_uppercase(), style);
    }

    fn draw_footer(&self, ui: &mut Ui, mut area: Rect) {
        let ruleset = &self.content.ruleset;
        let troop = |troop: &Troop| {
            let kind = &ruleset[troop.creature];
            (Subject::creature(kind, parts::HORDE), kind.name.as_str(), format!("×{}", troop.count))
        };
        let horde: Vec<_> = self.next.troops.iter().map(troop).collect();
        let room = area.cut_right((horde.len() as f32 * 60.).clamp(150., 360.));
        SpellChoice::draw_row(ui, room, &format!("Next: wave {}", self.next.number), &horde);
        let spell = |id: SpellId| {
            (Subject::spell(ruleset, &ruleset[id], parts::PLAYER), ruleset[id].name.as_str(), String::new())
        };
        let book: Vec<_> = self.active.run.spells(ruleset).into_iter().map(spell).collect();
        SpellChoice::draw_row(ui, area.inset(24., 0.), "Your book, refilled for every wave", &book);
    }
}

impl Screen for SpellChoice {
    fn advance(&mut self, ui: &mut Ui, _: &mut Shared, seconds: f32) -> Go {
        ui.keep_lively(self.dealt < 1.);
        self.dealt = (self.dealt + seconds / DEALING).min(1.);
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let (area, mut footer) = parts::open_sheet(ui, "Choose a spell");
        let count = self.offers.len();
        let cards = area.centred(area.w.min(count as f32 * 330.), area.h).columns(count, 12.);
        if self.dealt < 1. {
            ui.drop_input();
        }
        // They fan out from a pile in the middle.
        let way = if shared.settings.reduced_motion { 0. } else { (1. - self.dealt).powi(3) };
        let cards = cards.map(|card| card.offset((area.center() - card.center()) * way));
        let chosen = cards.enumerate().filter(|&(index, card)| self.show_offer(ui, card, index)).last();
        let leaves = parts::way_out(ui, &mut footer, "Leave");
        self.draw_footer(ui, footer);
        let Some((index, _)) = chosen else { return if leaves { self.active.leave() } else { Go::Stay } };
        if self.active.is_overtaken(shared) {
            return Go::Title;
        }
        ui.sound(Sound::Boon);
        self.active.run.learn(&self.content.ruleset, self.offers[index]);
        self.active.save(shared);
        self.active.clone().go_on(shared)
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(&self.content.drawings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gauntlet::{Run, RunTerms};
    use crate::ui::paint::vec2;

    #[test]
    fn every_spell_fits_on_a_card_in_the_smallest_window() {
        let content = Content::load(&[]).unwrap();
        let (run, mut ui) = (Run::new(&content, RunTerms::default(), 0), Ui::new(Drawings::new()));
        let (next, ruleset) = (Wave::of(&content, &run).unwrap(), content.ruleset.clone());
        let mut choice = SpellChoice::new(ActiveRun { run, run_store: None }, Vec::new(), next, content);
        for (id, spell) in ruleset.spells() {
            choice.offers = vec![id];
            ui.begin(vec2(1024., 600.), 1.);
            let card = parts::open_sheet(&mut ui, "").0.columns(3, 12.).next().unwrap();
            choice.show_offer(&mut ui, card, 0);
            assert!(ui.written.iter().all(|(_, text)| !text.ends_with('…')), "{}", spell.id);
        }
    }
}
