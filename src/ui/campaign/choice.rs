//! A question after a first win, whose answer moves the wizard towards good or evil.

use super::speakers::NARRATION;
use super::{Quest, parts};
use crate::content::{Answer, Ruleset};
use crate::sound::Sound;
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::gauntlet::parts::way_out;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Emphasis, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::screens::backdrop;
use crate::ui::theme::{self, LABEL, NOTE};

pub struct Choice {
    quest: Quest,
    mission: String,
    /// The answer that has been given, while its reply shows.
    given: Option<usize>,
}

impl Choice {
    pub(super) fn new(quest: Quest, mission: &str) -> Choice {
        Choice { quest, mission: mission.to_owned(), given: None }
    }
}

/// What it does to the wizard.
fn consequences(ruleset: &Ruleset, answer: &Answer) -> String {
    let learned = text::listed(answer.spells.iter().map(|&spell| &ruleset[spell].name));
    let learned = (!learned.is_empty()).then(|| format!("learn {learned}"));
    text::capitalised(&Vec::from_iter(parts::leaning(answer.drift).into_iter().chain(learned)).join(", and "))
}

/// Says whether it was given.
fn show_answer(ui: &mut Ui, flow: &mut Rect, ruleset: &Ruleset, answer: &Answer, number: usize) -> bool {
    let words = |ui: &mut Ui, flow: &mut Rect| {
        kit::line(ui, flow, &answer.words, LABEL.size(17.).centre());
        kit::line(
            ui,
            flow,
            &consequences(ruleset, answer),
            NOTE.colour(theme::alignment(answer.drift)).centre(),
        );
    };
    let height = ui.measure(flow.w - 24., words);
    let place = kit::row(ui, flow, height + 20.);
    ui.identify(&format!("answer_{number}"), place);
    kit::button_face(ui, place, Emphasis::Plain);
    words(ui, &mut Rect { y: place.y + 10., ..place.inset(12., 0.) });
    flow.cut_top(2.);
    kit::activated(ui, place, false)
}

impl Screen for Choice {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        backdrop::draw(ui);
        let (campaign, ruleset) = (self.quest.campaign.clone(), self.quest.ruleset.clone());
        let Some(choice) = campaign.mission(&self.mission).and_then(|it| it.choice.as_ref()) else {
            return Go::Title;
        };
        let given = self.given.map(|number| &choice.answers[number]);
        let footer =
            [given.map_or(way_out("Leave"), |_| Control::gold("Onward").id("onward").key(Key::Enter))];
        ui.showing(self.given);
        let (chosen, pressed) =
            Dialog::new("A choice", 620.).undimmed().footer(&footer).show(ui, |ui, flow| {
                let area = kit::row(ui, flow, 50.);
                parts::drift(ui, area, self.quest.journey.drift());
                let words = given.map_or(&choice.words, |answer| &answer.reply);
                kit::words(ui, flow, words, NARRATION.size(18.).colour(theme::TEXT).centre());
                flow.cut_top(2. * kit::GAP);
                let open = choice.answers.iter().enumerate().filter(|_| given.is_none());
                open.filter(|&(number, answer)| show_answer(ui, flow, &ruleset, answer, number)).last()
            });
        match (chosen, pressed) {
            (Some((number, answer)), _) => {
                ui.sound(Sound::Page);
                if self.quest.change(shared, |journey| journey.answer(&ruleset, answer)).is_err() {
                    return Go::Title;
                }
                self.given = Some(number);
                if answer.reply.is_empty() { self.quest.clone().go_on(shared) } else { Go::Stay }
            }
            (_, Some("onward")) => self.quest.clone().go_on(shared),
            (_, Some(_)) => Go::Title,
            _ => Go::Stay,
        }
    }
}
