//! The list of lessons.

use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{RectExt, vec2};
use crate::ui::theme::{self, HEADING, NOTE};

#[derive(Default)]
pub struct Lessons {
    scroll: Scroll,
}

impl Screen for Lessons {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let (all, finished) =
            (&shared.tutorial.scenarios, |file: &str| shared.settings.has_finished_lesson(file));
        let mut area = kit::dialog(ui, vec2(660., 584.), "Learn to play");
        let back = area.cut_bottom(50.).cut_bottom(40.).cut_left(130.);
        let next = all.iter().position(|(file, _)| !finished(file));
        let mut chosen = None;
        self.scroll.take_pages(ui);
        for (index, row) in self.scroll.rows(ui, area, 55., all.len(), theme::EDGE) {
            let (lesson, mut row) = (&all[index].1, row.inset(0., 3.));
            kit::well(ui, row);
            let badge = row.cut_left(58.).centred(34., 34.);
            let is_finished = finished(&all[index].0);
            if is_finished {
                ui.picture("icon_check", badge);
            } else {
                ui.text(badge, &(index + 1).to_string(), HEADING.size(24.).colour(theme::GOLD).centre());
            }
            let control = if Some(index) == next {
                Control::gold("Play")
            } else {
                Control::new(if is_finished { "Again" } else { "Play" })
            };
            if kit::button(ui, row.cut_right(120.).centred(100., 36.), control) {
                chosen = Some(index);
            }
            let mut words = row.inset(0., 2.);
            ui.text(words.cut_top(26.), &lesson.name, HEADING.size(18.));
            ui.text(words, lesson.description.as_deref().unwrap_or_default(), NOTE);
        }
        let leaves = kit::way_out(ui, back, "Back");
        chosen.map_or(Go::back_if(leaves), |lesson| shared.start_lesson(lesson))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
