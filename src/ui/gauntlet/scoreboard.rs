//! The scoreboards, as a panel.

use super::tell;
use crate::gauntlet::{Edition, Placing, RunStore, Score, ScoreTable, Scores, date, grouped};
use crate::ui::app::Shared;
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2};
use crate::ui::theme::{self, HEADING, LABEL, NOTE};

/// The room for a rank, at the left of its row.
const MEDAL: f32 = 40.;

pub struct Scoreboard {
    scores: Scores,
    board: ScoreTable,
    /// The run to pick out.
    marked: Option<Placing>,
    /// Whether that has yet to be brought into view.
    is_sought: bool,
}

impl Scoreboard {
    pub fn new(marked: Option<Placing>, shared: &mut Shared) -> Scoreboard {
        let mut run_store = RunStore::new(shared.store.clone());
        let scores = run_store.scores().map_err(|problem| shared.notify(problem)).unwrap_or_default();
        tell(&mut run_store, shared);
        // Until a run has ended by today's rules, it opens on the old scores, so that they do not seem lost.
        let is_new = ScoreTable::ALL.iter().all(|&board| board.is_old() || scores.on(board).is_empty());
        let old = Some(ScoreTable::OldStandard).filter(|&board| is_new && !scores.on(board).is_empty());
        let board = marked.map(|placing| placing.board).or(old).unwrap_or_default();
        Scoreboard { scores, board, marked, is_sought: true }
    }

    /// Returns the run that was clicked.
    pub fn show(&mut self, ui: &mut Ui, flow: &mut Rect, spare: f32) -> Option<&Score> {
        let mut tabs = kit::row(ui, flow, 32.);
        let place = tabs.cut_right((tabs.w * 0.62).min(230.));
        let (new, old) = ScoreTable::ALL.split_at(2);
        let pair = if self.board.is_old() { old } else { new };
        kit::choice(ui, place, &mut self.board, &[0, 1].map(|index| (pair[index], pair[index].name())));
        tabs.cut_right(10.);
        kit::caption(ui, tabs, "Best runs");
        if old.iter().any(|&board| !self.scores.on(board).is_empty()) {
            let mut edition = if self.board.is_old() { Edition::First } else { Edition::Second };
            let editions = [(Edition::Second, "Today’s rules"), (Edition::First, "Old rules")];
            kit::choice(ui, kit::row(ui, flow, 30.), &mut edition, &editions);
            self.board = ScoreTable::new(edition, self.board.is_standard());
        }
        let (board, scores) = (self.board, self.scores.on(self.board));
        if scores.is_empty() {
            kit::boxed(ui, flow, false, |ui, flow| draw_empty(ui, flow, board, spare));
            return None;
        }
        let height = |ui: &mut Ui, score| {
            let words = ui.measure(flow.w - 22. - MEDAL, |ui, flow| draw_score(ui, flow, score));
            ui.target(words + 6.)
        };
        let heights: Vec<f32> = scores.iter().map(|score| height(ui, score)).collect();
        let well = kit::row(ui, flow, heights.iter().sum::<f32>() + 12. + spare);
        kit::well(ui, well);
        let (mut rows, mut clicked) = (well.inset(11., 6.), None);
        for (rank, (score, height)) in scores.iter().zip(heights).enumerate() {
            let mut row = rows.cut_top(height);
            if self.marked == Some(Placing { board, rank }) {
                ui.plate(row.inset(-5., 1.), 7., [theme::WELL.mix(theme::GOLD, 0.2); 2], theme::GOLD);
                // Under the run's own result, it would scroll that away.
                if !ui.is_covered() && std::mem::take(&mut self.is_sought) && !ui.is_narrow() {
                    kit::reveal(ui, row);
                }
            } else if rank % 2 == 1 {
                ui.rounded(row.inset(-5., 1.), 7., theme::PANEL[1]);
            }
            clicked = clicked.or(ui.click(row).map(|_| score));
            draw_medal(ui, row.cut_left(MEDAL).cut_left(30.), rank);
            draw_score(ui, &mut row.offset(Vec2::Y * 3.), score);
        }
        clicked
    }
}

fn draw_empty(ui: &mut Ui, flow: &mut Rect, board: ScoreTable, spare: f32) {
    flow.cut_top(spare / 2.);
    ui.posed("icon_crown", flow.cut_top(70.).centred(56., 56.), Pose::STILL.faded(0.35));
    let words = match board {
        ScoreTable::Standard => "No run has ended yet.\nThe first place is there for the taking.",
        ScoreTable::OldStandard | ScoreTable::OldCustom => "No run by the old rules was ranked here.",
        ScoreTable::Custom => "Runs with mods, or from a later wave, are ranked here.",
    };
    kit::words(ui, flow, words, NOTE.centre());
    flow.cut_top(spare / 2.);
}

fn draw_medal(ui: &mut Ui, medal: Rect, rank: usize) {
    let metal = [0xf0c45c, 0xc8cede, 0xd08c54].get(rank).map(|&metal| Color::from_hex(metal));
    if let Some(metal) = metal {
        ui.disc(medal.center(), 14., metal.mix(theme::INK, 0.45));
        ui.disc(medal.center(), 12., metal);
    }
    let ink = if metal.is_some() { theme::INK } else { theme::MUTED };
    ui.text(medal, &(rank + 1).to_string(), LABEL.size(14.).colour(ink).centre());
}

fn draw_score(ui: &mut Ui, flow: &mut Rect, score: &Score) {
    kit::ends(ui, flow, (&score.name, LABEL), (&grouped(score.score), HEADING.size(18.).colour(theme::GOLD)));
    let facts = [format!("Wave {}", score.waves()), format!("seed {}", score.seed), score.notes()];
    let facts = facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · ");
    let (day, small) = (date(score.began, "%-d %b %Y"), NOTE.size(12.));
    match ui.width(&facts, small) + ui.width(&day, small) + 2. * kit::GAP <= flow.w {
        true => kit::ends(ui, flow, (&facts, small), (&day, small)),
        // The date is not broken over two lines.
        false => kit::line(ui, flow, &format!("{facts} · {}", day.replace(' ', "\u{a0}")), small),
    }
}
