//! After a first win: one new spell for the book, from those that the wizard's drift has brought.

use super::{Quest, parts};
use crate::content::SpellId;
use crate::sound::Sound;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::book::BookEntry;
use crate::ui::gauntlet::parts::{card, open_sheet, way_out};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, NOTE};

pub struct Reward {
    quest: Quest,
    offers: Vec<SpellId>,
}

impl Reward {
    pub(super) fn new(quest: Quest, offers: Vec<SpellId>) -> Reward {
        Reward { quest, offers }
    }

    fn entry(&self, index: usize) -> BookEntry<'_> {
        let ruleset = &self.quest.ruleset;
        BookEntry::spell(ruleset, &ruleset[self.offers[index]], parts::PLAYER)
    }

    /// Its card is `spare` taller than it must be. Says whether it is chosen.
    fn show_offer(&self, ui: &mut Ui, flow: &mut Rect, index: usize, spare: f32) -> bool {
        let (spell, key) = (&self.quest.ruleset[self.offers[index]], Key::Char((b'1' + index as u8).into()));
        card(ui, flow, &self.entry(index), spare);
        let (id, place) = (format!("offer_{index}"), kit::row(ui, flow, 40.));
        let is_chosen = kit::button(ui, place, Control::new("Learn").id(&id).key(key));
        let leaning = parts::leaning(spell.alignment.signum()).map(|leaning| format!("Moves you {leaning}"));
        let style = NOTE.colour(theme::alignment(spell.alignment)).centre();
        ui.text(flow.cut_top(24.).cut_top(18.), &leaning.unwrap_or_default(), style);
        is_chosen || ui.pressed(key)
    }
}

impl Screen for Reward {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let footer = [way_out("Leave")];
        let note = "What you are offered depends on how good or evil you have been.";
        let (mut area, pressed) = open_sheet(ui, "Learn a spell", &footer, note);
        parts::drift(ui, area.cut_top(48.).cut_top(40.), self.quest.journey.drift());
        let (count, mut chosen) = (self.offers.len(), None);
        let area = area.centred(area.w.min(count as f32 * 330.), area.h);
        kit::spread(ui, "rewards", area, &vec![230.; count], |ui, index, flow, spare| {
            chosen = self.show_offer(ui, flow, index, spare.min(320.)).then_some(index).or(chosen);
        });
        let Some(spell) = chosen.map(|index| self.offers[index]) else {
            return if pressed.is_some() { Go::Title } else { Go::Stay };
        };
        ui.sound(Sound::Boon);
        let ruleset = self.quest.ruleset.clone();
        self.quest.go_on_after(shared, |journey| journey.learn(&ruleset, spell))
    }
}
