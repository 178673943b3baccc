//! Between waves: one new spell for the book, chosen with the next horde in sight, or one new relic.

use super::{ActiveRun, parts};
use crate::content::{Content, Drawings, SpellId};
use crate::gauntlet::{Troop, Wave};
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::book::BookEntry;
use crate::ui::input::{Button, Key};
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Pose, Rect, RectExt};
use crate::ui::theme::{self, CAPTION, HEADING, LABEL, NOTE};

/// The seconds that the cards take to be dealt. Until then none can be chosen, as by a second press of Onward.
const DEALING: f32 = 0.5;
/// In units. The first pictures of a row give way to a count, rather than all getting smaller than this.
const LEAST_PICTURE: f32 = 16.;
/// The least width of a card. With no room for them all, one shows at a time.
const LEAST_CARD: f32 = 270.;

#[derive(Clone)]
pub enum Offer {
    Spell(SpellId),
    /// By its id, which the screen's content has.
    Relic(String),
}

impl Offer {
    fn entry<'a>(&self, content: &'a Content) -> BookEntry<'a> {
        let ruleset = &content.ruleset;
        match self {
            Offer::Spell(id) => BookEntry::spell(ruleset, &ruleset[*id], parts::PLAYER),
            Offer::Relic(id) => parts::relic_entry(ruleset, &content.gauntlet.relics[id]),
        }
    }
}

pub struct OfferChoice {
    active: ActiveRun,
    /// All of one sort.
    offers: Vec<Offer>,
    /// The wave that the spell is for.
    next: Wave,
    /// What the offers were drawn from, whatever becomes of the mods meanwhile.
    content: Content,
    /// From 0 to 1.
    dealt: f32,
    /// The offer whose card shows, if only one does.
    shown: usize,
}

fn key_for(offer: usize) -> Key {
    Key::Char((b'1' + offer as u8).into())
}

impl OfferChoice {
    pub(super) fn new(active: ActiveRun, offers: Vec<Offer>, next: Wave, content: Content) -> OfferChoice {
        OfferChoice { active, offers, next, content, dealt: 0., shown: 0 }
    }

    fn is_of_relics(&self) -> bool {
        matches!(self.offers[..], [Offer::Relic(_), ..])
    }

    /// The title, and the word for choosing.
    fn words(&self) -> (&'static str, &'static str) {
        if self.is_of_relics() { ("Choose a relic", "Take") } else { ("Choose a spell", "Learn") }
    }

    /// Says whether it is chosen.
    fn show_offer(&self, ui: &mut Ui, whole: Rect, index: usize) -> bool {
        let (mut card, key) = (whole, key_for(index));
        let button = card.cut_bottom(44.).cut_bottom(36.);
        let is_lit = ui.hovers(whole);
        let page = parts::leaf(ui, card, is_lit);
        let mut entry = self.offers[index].entry(&self.content);
        let difficulty = entry.difficulty.take().map(|difficulty| format!("  ·  difficulty {difficulty}"));
        let label = format!("{}{}", self.words().1, difficulty.unwrap_or_default());
        entry.show(ui, page);
        kit::button(ui, button, Control::new(&label).key(key).chosen(is_lit))
            || (ui.click(card) == Some(Button::Left) && kit::confirms(ui, index))
    }

    /// A row of small pictures under a caption, which gives way to the name of the one that is pointed at.
    fn draw_row(ui: &mut Ui, mut area: Rect, caption: &str, things: &[(Subject, &str, String)]) {
        let heading = area.cut_top(15.);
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

    /// What bears on the choice besides the book: the next horde, or the relics that are held.
    fn draw_context(&self, ui: &mut Ui, area: Rect) {
        if self.is_of_relics() {
            let held = self.active.run.relics(&self.content.gauntlet);
            let held: Vec<_> =
                held.map(|relic| (parts::relic(relic), relic.name.as_str(), String::new())).collect();
            return OfferChoice::draw_row(ui, area, if held.is_empty() { "" } else { "Your relics" }, &held);
        }
        let troop = |troop: &Troop| {
            let kind = &self.content.ruleset[troop.creature];
            (Subject::creature(kind, parts::HORDE), kind.name.as_str(), format!("×{}", troop.count))
        };
        let boss = self
            .next
            .boss
            .iter()
            .map(|boss| (parts::boss(&self.content.ruleset, boss), &*boss.name, String::new()));
        let horde: Vec<_> = boss.chain(self.next.troops.iter().map(troop)).collect();
        OfferChoice::draw_row(ui, area, &format!("Next: wave {}", self.next.number), &horde);
    }

    fn draw_book(&self, ui: &mut Ui, area: Rect) {
        let ruleset = &self.content.ruleset;
        let spell = |id: SpellId| {
            (Subject::spell(ruleset, &ruleset[id], parts::PLAYER), ruleset[id].name.as_str(), String::new())
        };
        let book: Vec<_> = self.active.run.spells(ruleset).into_iter().map(spell).collect();
        OfferChoice::draw_row(ui, area, "Your book, refilled each wave", &book);
    }

    /// Every card, side by side. Gives the offer that was chosen, and whether the way out was.
    fn show_cards(&self, ui: &mut Ui, is_still: bool) -> (Option<usize>, bool) {
        let (mut area, count) = (parts::open_sheet(ui, self.words().0, &[], "").0, self.offers.len());
        let mut footer = area.cut_bottom(54.).cut_bottom(44.);
        let cards = area.centred(area.w.min(count as f32 * 330.), area.h).columns(count, 12.);
        // They fan out from a pile in the middle.
        let way = if is_still { 0. } else { (1. - self.dealt).powi(3) };
        let cards = cards.map(|card| card.offset((area.center() - card.center()) * way));
        let chosen = cards.enumerate().filter(|&(index, card)| self.show_offer(ui, card, index)).last();
        let leaves = kit::way_out(ui, footer.cut_left(130.), parts::way_out("Leave"));
        let kinds = self.next.troops.len() + usize::from(self.next.boss.is_some());
        self.draw_context(ui, footer.cut_right((kinds as f32 * 60.).clamp(150., 360.)));
        self.draw_book(ui, footer.inset(24., 0.));
        (chosen.map(|(index, _)| index), leaves)
    }

    /// A list of the offers, and the card of one. It gives the same.
    fn show_list(&mut self, ui: &mut Ui) -> (Option<usize>, bool) {
        let (title, verb) = self.words();
        let footer = [parts::way_out("Leave"), Control::gold(verb).id("learn").key(Key::Enter)];
        let (area, pressed) = parts::open_sheet(ui, title, &footer, "");
        kit::spread(ui, "offers", area, &[270., 290.], |ui, half, flow, spare| {
            if half == 1 {
                let entry = self.offers[self.shown].entry(&self.content);
                parts::card(ui, flow, &entry, spare.min(200.));
            }
            for (index, offer) in self.offers.iter().enumerate().filter(|_| half == 0) {
                let (entry, mut row) = (offer.entry(&self.content), kit::row(ui, flow, 46.));
                ui.identify(&format!("offer_{index}"), row);
                if kit::activated(ui, row, false) {
                    self.shown = index;
                }
                kit::list_row(ui, row, index == self.shown);
                let picture = row.cut_left(52.).centred(40., 40.);
                kit::figure(ui, entry.subject, picture, Pose::STILL);
                let mut words = row.inset(2., 3.);
                ui.text(
                    words.cut_top(22.),
                    &entry.name,
                    HEADING.size(17.).colour(theme::alignment(entry.alignment)),
                );
                let note = entry
                    .difficulty
                    .map_or("Relic".to_owned(), |difficulty| format!("Difficulty {difficulty}"));
                ui.text(words, &note, NOTE);
            }
            if half == usize::from(ui.is_narrow()) {
                self.draw_context(ui, kit::row(ui, flow, 46.));
                self.draw_book(ui, kit::row(ui, flow, 46.));
            }
        });
        ((pressed == Some("learn")).then_some(self.shown), pressed == Some("leave"))
    }
}

impl Screen for OfferChoice {
    fn advance(&mut self, ui: &mut Ui, _: &mut Shared, seconds: f32) -> Go {
        ui.keep_lively(self.dealt < 1.);
        self.dealt = (self.dealt + seconds / DEALING).min(1.);
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if self.dealt < 1. {
            ui.drop_input();
        }
        let count = self.offers.len();
        let typed = (0..count).find(|&index| ui.pressed(key_for(index)));
        let has_room = !ui.is_compact() && count as f32 * LEAST_CARD <= parts::WIDTH;
        let (chosen, leaves) =
            if has_room { self.show_cards(ui, shared.settings.reduced_motion) } else { self.show_list(ui) };
        let Some(index) = typed.or(chosen) else {
            return if leaves { self.active.leave() } else { Go::Stay };
        };
        ui.sound(Sound::Boon);
        self.active.choose(shared, |run| match &self.offers[index] {
            Offer::Spell(spell) => run.learn(&self.content.ruleset, *spell),
            Offer::Relic(id) => run.take_relic(id.clone()),
        })
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(&self.content.drawings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gauntlet::{Run, RunTerms};
    use crate::ui::tests::User;
    use crate::ui::tests::layout::{DEVICES, TELEVISION, inspect_on};

    #[test]
    fn every_spell_and_relic_fits_on_a_card_in_the_smallest_window_and_in_the_list() {
        let mut user = User::at_title();
        let content = user.app.shared.content.clone();
        let run = Run::new(&content, RunTerms::default(), 0);
        let spells = content.ruleset.spells().map(|(id, _)| Offer::Spell(id));
        let all: Vec<Offer> =
            content.gauntlet.relics.keys().cloned().map(Offer::Relic).chain(spells).collect();
        for offers in all.chunks(3) {
            let active = ActiveRun { run: run.clone(), run_store: None };
            let choice =
                OfferChoice::new(active, offers.into(), Wave::of(&content, &run).unwrap(), content.clone());
            user.app.go(Go::Play(Box::new(OfferChoice { dealt: 1., ..choice })));
            inspect_on(&mut user, &[DEVICES[0], TELEVISION]);
        }
    }
}
