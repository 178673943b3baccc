//! "Weigh it": the skirmishes as they are fought, and what they come to.

use super::balance_test::{BalanceTest, Verdict, WinCount};
use crate::content::{Colour, CreatureId, Ruleset};
use crate::ui::clock;
use crate::ui::kit::{self, Control, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, vec2};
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
        let BalanceTest { ruleset, creature, rivals, planned, .. } = &self.0;
        let (kind, total) = (&ruleset[*creature], self.0.total());
        let mut area =
            kit::dialog(ui, vec2(780., 304. + 44. * rivals.len() as f32), &format!("Weighing {}", kind.name));
        let difficulty = rivals.first().map_or(kind.difficulty(), |&(rival, _)| ruleset[rival].difficulty());
        let (headline, colour, advice) = self.judgement(difficulty);
        ui.text(area.cut_top(32.), &headline, HEADING.size(23.).colour(colour).centre());
        let ([low, high], share) = (total.bounds().map(|bound| bound * 100.), total.share() * 100.);
        let measure = format!(
            "It wins {share:.0}% of {} skirmishes. The true figure is very likely between {low:.0}% and {high:.0}%. ",
            total.fought()
        );
        let words = format!("{}{advice}", if total.fought() > 0 { measure.as_str() } else { "" });
        ui.paragraph(area.cut_top(50.).inset(20., 3.), &words, BODY.size(15.).centre());

        let mut footer = area.cut_bottom(42.);
        let note = "Two charge two on open floor. Wings, and spells that neither strike nor call, count for nothing here.";
        ui.text(area.cut_bottom(30.).cut_top(22.), note, NOTE.size(13.).centre());
        kit::caption(ui, area.cut_top(24.), "Against");
        for &(rival, count) in rivals {
            let mut row = area.cut_top(44.);
            kit::figure(
                ui,
                Subject::creature(&ruleset[rival], Colour::Flame),
                row.cut_left(50.).centred(42., 42.),
                Pose::STILL,
            );
            ui.text(row.cut_left(150.), &ruleset[rival].name, LABEL);
            let WinCount { won, drawn, lost } = count;
            ui.text(row.cut_right(210.), &format!("won {won}, drew {drawn}, lost {lost}"), BODY.right());
            draw_bar(
                ui,
                row.centred(row.w, 14.),
                &[(won, theme::SKY), (drawn, theme::MUTED), (lost, theme::EMBER)],
                count.fought(),
            );
        }
        let closes = kit::way_out(ui, footer.cut_right(170.), Control::gold("Close").id("close"));
        if !self.0.is_done() {
            draw_bar(
                ui,
                footer.cut_left(footer.w - 24.).inset(0., 17.),
                &[(total.fought(), theme::GOLD)],
                *planned,
            );
        } else if *planned > 0 && kit::button(ui, footer.cut_left(220.), "Fight more, to be surer") {
            self.0.planned *= 2;
        }
        closes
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
