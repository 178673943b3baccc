//! The end of a match: who won, who killed whom, how the dice fell, and every bluff.

use super::ReplayScreen;
use crate::chance::Seed;
use crate::rules::{Cause, Who};
use crate::session::{Bluff, Kill, Luck, MatchState, Replay};
use crate::text::{self, Line, Span};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Scroll, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, vec2};
use crate::ui::scene::runs;
use crate::ui::theme::{self, BODY, LABEL, NOTE};
use std::cell::Cell;
use std::rc::Rc;

pub struct SummaryScreen {
    state: MatchState,
    kills: Scroll,
    bluffs: Scroll,
    /// If the match was played on a server.
    hosts_rematch: Option<Rc<HostsRematch>>,
}

/// What the summary of a match on a server and the screen beneath it tell one another.
#[derive(Default)]
pub struct HostsRematch {
    pub is_host: bool,
    pub is_asked_for: Cell<bool>,
    pub has_begun: Cell<bool>,
}

impl SummaryScreen {
    pub fn new(state: MatchState) -> SummaryScreen {
        SummaryScreen { state, kills: Scroll::default(), bluffs: Scroll::default(), hosts_rematch: None }
    }

    pub fn together(state: MatchState, rematch: Rc<HostsRematch>) -> SummaryScreen {
        SummaryScreen { hosts_rematch: Some(rematch), ..SummaryScreen::new(state) }
    }

    fn draw_sides(&self, ui: &mut Ui, area: Rect) {
        let (board, chronicle) = (self.state.board(), self.state.chronicle());
        let count = self.state.seats().len();
        let area = area.centred(area.w.min(count as f32 * 330.), area.h);
        for (side, mut card) in board.sides().zip(area.columns(count, 10.)) {
            let (seat, won) =
                (self.state.seat(side), board.winners().is_some_and(|winners| winners.contains(side)));
            ui.plate(card, 8., [theme::WELL; 2], if won { theme::GOLD } else { theme::BORDER });
            let size = (card.w * 0.34).min(card.h - 12.);
            let picture = card.cut_left(size + 10.).centred(size, size);
            let wizard = &board.ruleset()[self.state.leader(side)];
            if won {
                ui.glow(picture.center(), size * 0.8, theme::GOLD.faded(0.6));
                kit::figure(ui, Subject::creature(wizard, seat.colour), picture, Pose::STILL);
            } else {
                kit::figure(ui, Subject::shade(wizard), picture, Pose { hem: 0.3, ..Pose::STILL.faded(0.7) });
            }
            let mut words = card.inset(4., 9.);
            ui.text(
                words.cut_top(24.),
                &seat.name,
                theme::HEADING.size(18.).colour(theme::side(seat.colour)),
            );
            let is_theirs =
                |kill: &&Kill| kill.killer() == Some(side) && !board.friendly(kill.victim.side, side);
            let kills = chronicle.kills.iter().filter(is_theirs).count();
            let bluffs = chronicle.bluffs.iter().filter(|bluff| bluff.side == side).count();
            ui.text(
                words.cut_top(20.),
                &format!("{}, {}", text::counted(kills, "kill"), text::counted(bluffs, "bluff")),
                BODY,
            );
            let luck = chronicle.luck.get(side.index()).copied().unwrap_or_default();
            let (verdict, colour) = luck_verdict(luck);
            ui.text(words.cut_top(20.), &verdict, LABEL.size(14.).colour(colour));
            let rolls = match text::counted(luck.rolls as usize, "roll") {
                _ if luck.rolls == 0 => String::new(),
                rolls => format!("Won {} of {rolls}; {:.1} expected", luck.won, luck.expected_wins()),
            };
            ui.paragraph(words, &rolls, NOTE.size(12.));
        }
    }

    fn kill_line(&self, kill: &Kill) -> Option<Line> {
        let narrator = self.state.narrator();
        let mut line = narrator.death(kill.victim, kill.cause)?;
        if let Some(side) = kill.credit.filter(|&side| side != kill.victim.side) {
            line.0.extend([" ".into(), narrator.side(side), "’s doing.".into()]);
        }
        Some(line)
    }

    fn bluff_line(&self, bluff: &Bluff) -> Line {
        let narrator = self.state.narrator();
        let fate = match bluff.end {
            Some(Cause::Unmasked { .. }) => "seen through",
            Some(
                Cause::Slain { .. }
                | Cause::Fire
                | Cause::Mirkwood
                | Cause::Trap
                | Cause::Blast
                | Cause::Succumbed { .. }
                | Cause::Bled
                | Cause::Backlash,
            ) => "struck down",
            _ => "never found out",
        };
        let kills = if bluff.kills > 0 {
            format!(", {}", text::counted(bluff.kills as usize, "kill"))
        } else {
            String::new()
        };
        let creature = narrator.who(Who { creature: bluff.creature, side: bluff.side });
        Line(vec![narrator.side(bluff.side), "’s ".into(), creature, Span::from(format!(": {fate}{kills}."))])
    }
}

fn luck_verdict(luck: Luck) -> (String, Color) {
    let surplus = f64::from(luck.won) - luck.expected_wins();
    match surplus {
        _ if luck.rolls == 0 => ("Rolled no dice".to_owned(), theme::SOFT),
        1.0.. => (format!("Lucky: {surplus:+.1}"), theme::VENOM),
        ..-1.0 => (format!("Unlucky: {surplus:+.1}"), theme::WARNING),
        _ => (format!("Fair dice: {surplus:+.1}"), theme::SOFT),
    }
}

fn show_list(
    ui: &mut Ui,
    mut area: Rect,
    caption: &str,
    lines: &[(u32, Line)],
    scroll: &mut Scroll,
    state: &MatchState,
) {
    kit::caption(ui, area.cut_top(26.), caption);
    if lines.is_empty() {
        ui.text(area.cut_top(24.), "None.", NOTE);
    }
    for (index, mut row) in scroll.rows(ui, area, 23., lines.len(), theme::EDGE) {
        ui.text(row.cut_left(62.), &format!("Round {}", lines[index].0), NOTE.size(12.));
        ui.rich(row.inset(0., 2.), &runs(&lines[index].1, state.seats()), BODY);
    }
}

impl Screen for SummaryScreen {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let (narrator, chronicle) = (self.state.narrator(), self.state.chronicle());
        let mut area = kit::dialog(
            ui,
            vec2(980., 600.),
            &narrator.verdict(self.state.board().winners().unwrap_or_default()),
        );
        let mut footer = area.cut_bottom(44.);
        area.cut_bottom(10.);
        self.draw_sides(ui, area.cut_top(116.));
        if let Some(score) = self.state.series_score() {
            ui.text(
                area.cut_top(34.).cut_bottom(26.),
                &score,
                theme::HEADING.size(18.).colour(theme::GOLD).centre(),
            );
        }
        area.cut_top(10.);
        let kills: Vec<_> =
            chronicle.kills.iter().filter_map(|kill| Some((kill.round, self.kill_line(kill)?))).collect();
        let bluffs: Vec<_> =
            chronicle.bluffs.iter().map(|bluff| (bluff.round, self.bluff_line(bluff))).collect();
        let turn = [(Key::PageDown, 6), (Key::Down, 1), (Key::PageUp, -6), (Key::Up, -1)]
            .into_iter()
            .find(|&(key, _)| ui.pressed(key));
        let lists = [("The fallen", kills, &mut self.kills), ("The bluffs", bluffs, &mut self.bluffs)];
        for (column, (caption, lines, scroll)) in area.columns(2, 28.).zip(lists) {
            scroll.by(turn.map_or(0, |(_, rows)| rows));
            show_list(ui, column, caption, &lines, scroll, &self.state);
        }
        let mut button =
            |ui: &mut Ui, control: Control| kit::button(ui, footer.cut_left(190.).cut_left(180.), control);
        if button(ui, Control::new("Title")) {
            return Go::Title;
        }
        let leaves = button(ui, Control::new("See the board").id("see_the_board").key(Key::Enter))
            || ui.pressed(Key::Escape);
        if button(ui, Control::new("Watch replay").id("watch_replay")) {
            return Go::open(ReplayScreen::new(Replay::new(self.state.clone())));
        }
        let (place, rematch) = (footer.cut_right(210.), Control::gold("Rematch").id("rematch"));
        match &self.hosts_rematch {
            Some(hosts) if hosts.has_begun.get() => return Go::Back,
            Some(hosts) if hosts.is_host => {
                hosts.is_asked_for.set(kit::button(ui, place, rematch) || hosts.is_asked_for.get())
            }
            Some(_) => _ = ui.text(place, "The host can start a rematch.", NOTE.right()),
            None if kit::button(ui, place, rematch) => return shared.play(self.state.rematch(Seed::fresh())),
            None => {}
        }
        Go::back_if(leaves)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
