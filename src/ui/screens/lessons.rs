//! The list of lessons.

use crate::content::Scenario;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, HEADING, NOTE};

pub struct Lessons;

impl Screen for Lessons {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let (all, finished) =
            (&shared.tutorial.scenarios, |file: &str| shared.settings.has_finished_lesson(file));
        let next = all.iter().position(|(file, _)| !finished(file));
        let footer = [Control::new("Back").id("back").key(Key::Escape)];
        let (chosen, pressed) = Dialog::new("Learn to play", 700.).footer(&footer).show(ui, |ui, flow| {
            all.iter().enumerate().fold(None, |chosen, (index, (file, lesson))| {
                let control = match finished(file) {
                    true => Control::new("Again"),
                    false if Some(index) == next => Control::gold("Play"),
                    false => Control::new("Play"),
                };
                let (badge, button) = draw_lesson(ui, flow, lesson);
                if finished(file) {
                    ui.picture("icon_check", badge);
                } else {
                    ui.text(badge, &(index + 1).to_string(), HEADING.size(24.).colour(theme::GOLD).centre());
                }
                kit::button(ui, button, control).then_some(index).or(chosen)
            })
        });
        chosen.map_or(Go::back_if(pressed.is_some()), |lesson| shared.start_lesson(lesson))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Returns the places of its number and its button.
fn draw_lesson(ui: &mut Ui, flow: &mut Rect, lesson: &Scenario) -> (Rect, Rect) {
    let (badge, button) = if ui.is_narrow() { (42., 84.) } else { (58., 120.) };
    let words = |ui: &mut Ui, flow: &mut Rect| {
        let name = ui.paragraph(*flow, &lesson.name, HEADING.size(18.));
        flow.cut_top(name);
        kit::words(ui, flow, lesson.description.as_deref().unwrap_or_default(), NOTE);
    };
    let height = ui.measure(flow.w - badge - button, words);
    let mut row = kit::row(ui, flow, height + 6.);
    kit::well(ui, row);
    let places =
        (row.cut_left(badge).centred(34., 34.), row.cut_right(button).centred(button - 16., ui.target(36.)));
    row.cut_top(5.);
    words(ui, &mut row);
    places
}
