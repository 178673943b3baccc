//! "Weigh it": the skirmishes as they are fought, and what they come to.

use super::balance_test::{BalanceTest, Verdict, WinCount};
use crate::content::{Colour, CreatureId, Ruleset};
use crate::ui::clock;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone};
use crate::ui::theme::{self, BODY, HEADING, LABEL, NOTE};
use std::sync::Arc;

const BOUTS: u32 = 600;
/// How much of a frame the skirmishes may have, in seconds.
const SLICE: f64 = 0.025;

pub struct BalanceDialog(BalanceTest);

impl BalanceDialog {
    pub fn new(ruleset: Arc<Ruleset>, creature: CreatureId) -> BalanceDialog {
        BalanceDialog(BalanceTest::new(ruleset, creature, BOUTS))
    }

    pub fn advance(&mut self, ui: &mut Ui) {
        let deadline = clock() + SLICE;
        while !self.0.is_done() && clock() < deadline {
            ui.keep_lively(true);
            self.0.advance();
        }
    }

    /// A headline, its colour, and advice.
    fn judgement(&self, difficulty: u8) -> (String, Color, &'static str) {
        let (dearer, cheaper) = ("A higher difficulty may suit it.", "A lower difficulty may suit it.");
        let (words, colour, advice) = match self.0.total().verdict() {
            _ if self.0.planned == 0 => {
                return (
                    "It cannot be weighed".to_owned(),
                    theme::WARNING,
                    "Only creatures that are not wizards fight in packs, and there must be another to call.",
                );
            }
            Verdict::FarStronger => ("Far stronger than others of", theme::WARNING, dearer),
            Verdict::Stronger => ("Stronger than others of", theme::GOLD, dearer),
            Verdict::Fair => ("A fair match for others of", theme::VENOM, ""),
            Verdict::Weaker => ("Weaker than others of", theme::GOLD, cheaper),
            Verdict::FarWeaker => ("Far weaker than others of", theme::WARNING, cheaper),
            Verdict::Unsure => ("Too early to tell, against", theme::SOFT, ""),
        };
        (format!("{words} difficulty {difficulty}"), colour, advice)
    }

    /// Says whether it was closed.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let BalanceTest { ruleset, creature, planned, .. } = &self.0;
        let footer = [
            Control::new("Fight more, to be surer").enabled(self.0.is_done() && *planned > 0),
            Control::gold("Close").id("close").key(Key::Escape),
        ];
        let title = format!("Weighing {}", ruleset[*creature].name);
        let ((), pressed) =
            Dialog::new(&title, 780.).footer(&footer).show(ui, |ui, flow| self.draw(ui, flow));
        if pressed.is_some_and(|id| id != "close") {
            self.0.planned *= 2;
        }
        pressed == Some("close")
    }

    fn draw(&self, ui: &mut Ui, flow: &mut Rect) {
        let BalanceTest { ruleset, creature, rivals, planned, .. } = &self.0;
        let (kind, total) = (&ruleset[*creature], self.0.total());
        let difficulty = rivals.first().map_or(kind.difficulty(), |&(rival, _)| ruleset[rival].difficulty());
        let (headline, colour, advice) = self.judgement(difficulty);
        let size = if ui.is_compact() { 18. } else { 23. };
        kit::words(ui, flow, &headline, HEADING.size(size).colour(colour).centre());
        let ([low, high], share) = (total.bounds().map(|bound| bound * 100.), total.share() * 100.);
        let measure = format!(
            "It wins {share:.0}% of {} skirmishes. The true figure is very likely between {low:.0}% and {high:.0}%. ",
            total.fought()
        );
        let words = format!("{}{advice}", if total.fought() > 0 { measure.as_str() } else { "" });
        // With a line to spare, the box keeps its height while the figures change.
        let style = BODY.size(15.).centre();
        let place = flow.cut_top(ui.paragraph_height(flow.w, &words, style).max(44.));
        ui.paragraph(place, &words, style);
        let progress = flow.cut_top(16.).inset(2., 6.);
        if !self.0.is_done() {
            draw_bar(ui, progress, &[(total.fought(), theme::GOLD)], *planned);
        }
        kit::heading(ui, flow, "Against");
        for &(rival, count) in rivals {
            let WinCount { won, drawn, lost } = count;
            let (name, tally) = (&ruleset[rival].name, format!("won {won}, drew {drawn}, lost {lost}"));
            let square = kit::illustrated(ui, flow, 42., |ui, flow| {
                kit::ends(ui, flow, (name, LABEL), (&tally, BODY));
                let parts = [(won, theme::SKY), (drawn, theme::MUTED), (lost, theme::EMBER)];
                draw_bar(ui, flow.cut_top(20.).inset(2., 5.), &parts, count.fought());
            });
            kit::figure(ui, Subject::creature(&ruleset[rival], Colour::Flame), square, Pose::STILL);
            flow.cut_top(4.);
        }
        let note = "Two charge two on open floor. Wings, and spells that neither strike nor call, count for nothing here.";
        kit::words(ui, flow, note, NOTE.size(13.).centre());
    }
}

fn draw_bar(ui: &mut Ui, area: Rect, parts: &[(u32, Color)], whole: u32) {
    ui.plate(area.inset(-2., -2.), 4., [theme::WELL; 2], theme::BORDER);
    let mut rest = area;
    for &(count, colour) in parts {
        ui.fade_down(
            rest.cut_left(area.w * count as f32 / whole.max(1) as f32),
            colour,
            colour.mix(theme::INK, 0.3),
        );
    }
}
