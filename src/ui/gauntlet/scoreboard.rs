//! The two scoreboards, as a panel.

use super::tell;
use crate::gauntlet::{Placing, RunStore, Score, ScoreTable, Scores, date, grouped};
use crate::ui::app::Shared;
use crate::ui::kit::{self, Scroll, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone};
use crate::ui::theme::{self, HEADING, LABEL, NOTE};

pub struct Scoreboard {
    scores: Scores,
    board: ScoreTable,
    /// The run to pick out.
    marked: Option<Placing>,
    /// The row to bring into view, once it is known how many show.
    sought: Option<usize>,
    scroll: Scroll,
}

impl Scoreboard {
    pub fn new(marked: Option<Placing>, shared: &mut Shared) -> Scoreboard {
        let mut run_store = RunStore::new(shared.store.clone());
        let scores = run_store.scores().map_err(|problem| shared.notify(problem)).unwrap_or_default();
        tell(&mut run_store, shared);
        let (board, sought) = marked.map(|Placing { board, rank }| (board, rank)).unzip();
        Scoreboard { scores, board: board.unwrap_or_default(), marked, sought, scroll: Scroll::default() }
    }

    /// Returns the run that was clicked.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect) -> Option<&Score> {
        let mut tabs = area.cut_top(40.).cut_top(32.);
        if kit::choice(
            ui,
            tabs.cut_right(230.),
            &mut self.board,
            &ScoreTable::ALL.map(|board| (board, board.name())),
        ) {
            self.scroll = Scroll::default();
        }
        tabs.cut_right(10.);
        kit::caption(ui, tabs, "Best runs");
        kit::well(ui, area);
        let scores = self.scores.on(self.board);
        if scores.is_empty() {
            let mut middle = area.centred(area.w - 80., 130.);
            ui.posed("icon_crown", middle.cut_top(70.).centred(56., 56.), Pose::STILL.faded(0.35));
            let words = match self.board {
                ScoreTable::Standard => "No run has ended yet.\nThe first place is there for the taking.",
                ScoreTable::Custom => "Runs with mods, or from a later wave, are ranked here.",
            };
            ui.paragraph(middle, words, NOTE.centre());
        }
        self.scroll.take_pages(ui);
        let mut clicked = None;
        for (rank, row) in self.scroll.rows(ui, area.inset(11., 6.), 46., scores.len(), theme::EDGE) {
            if self.marked == Some(Placing { board: self.board, rank }) {
                ui.plate(row.inset(-3., 1.), 7., [theme::WELL.mix(theme::GOLD, 0.2); 2], theme::GOLD);
            } else if rank % 2 == 1 {
                ui.rounded(row.inset(-3., 1.), 7., theme::PANEL[1]);
            }
            draw_score(ui, row, rank, &scores[rank]);
            clicked = clicked.or(ui.click(row).map(|_| &scores[rank]));
        }
        self.sought.take().into_iter().for_each(|rank| self.scroll.reveal(rank));
        clicked
    }
}

fn draw_score(ui: &mut Ui, mut row: Rect, rank: usize, score: &Score) {
    let medal = row.cut_left(42.).cut_left(34.);
    let metal = [0xf0c45c, 0xc8cede, 0xd08c54].get(rank).map(|&metal| Color::from_hex(metal));
    if let Some(metal) = metal {
        ui.disc(medal.center(), 14., metal.mix(theme::INK, 0.45));
        ui.disc(medal.center(), 12., metal);
    }
    let ink = if metal.is_some() { theme::INK } else { theme::MUTED };
    ui.text(medal, &(rank + 1).to_string(), LABEL.size(14.).colour(ink).centre());
    let mut lower = row.inset(3., 3.);
    let mut upper = lower.cut_top(22.);
    upper.cut_right(
        ui.text(upper, &grouped(score.score), HEADING.size(18.).colour(theme::GOLD).right()).w + 10.,
    );
    ui.text(upper, &score.name, LABEL);
    let small = NOTE.size(12.);
    lower.cut_right(ui.text(lower, &date(score.began, "%-d %b %Y"), small.right()).w + 8.);
    let facts = [format!("Wave {}", score.waves()), format!("seed {}", score.seed), score.notes()];
    ui.text(lower, &facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · "), small);
}
