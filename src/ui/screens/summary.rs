//! The end of a match: who won, who killed whom, how the dice fell, and every bluff.

use super::ReplayScreen;
use super::draft::DraftScreen;
use crate::chance::Seed;
use crate::rules::{Cause, SideId, Who, objectives};
use crate::session::{Bluff, Kill, Luck, MatchState, Replay};
use crate::text::{self, Line, Span};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone};
use crate::ui::scene::{draw_goal_icon, runs};
use crate::ui::theme::{self, BODY, LABEL, NOTE};
use std::cell::Cell;
use std::rc::Rc;

pub struct SummaryScreen {
    state: MatchState,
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
        SummaryScreen { state, hosts_rematch: None }
    }

    pub fn together(state: MatchState, rematch: Rc<HostsRematch>) -> SummaryScreen {
        SummaryScreen { hosts_rematch: Some(rematch), ..SummaryScreen::new(state) }
    }

    /// Why it ended, and how the people's goals turned out.
    fn draw_goals(&self, ui: &mut Ui, flow: &mut Rect) {
        let board = self.state.board();
        let Some(reason) = text::outcome(&self.state.narrator(), board) else { return };
        kit::words(ui, flow, &reason, LABEL.colour(theme::CREAM).centre());
        for objective in &board.story().objectives {
            if self.state.humans().any(|side| board.friendly(side, objectives::side(objective))) {
                let words = text::objective(objective);
                let width = (ui.width(&words, BODY) + 30.).min(flow.w);
                let height = ui.paragraph_height(width - 26., &words, BODY) + 4.;
                let mut row = flow.cut_top(height).centred(width, height);
                let icon = row.cut_left(26.).cut_left(19.).cut_top(19.);
                draw_goal_icon(ui, icon, objective, objectives::result(board, objective));
                ui.paragraph(row, &words, BODY);
            }
        }
        flow.cut_top(kit::GAP);
    }

    /// Side by side where they fit, and all as tall as the one with most to say.
    fn draw_sides(&self, ui: &mut Ui, flow: &mut Rect) {
        let sides: Vec<SideId> = self.state.board().sides().collect();
        let fitting = (flow.w / if ui.is_compact() { 260. } else { 215. }).max(1.) as usize;
        let across = if fitting >= sides.len() { sides.len() } else { fitting.min(2) };
        for sides in sides.chunks(across) {
            let width = flow.w.min(across as f32 * 330.);
            let each = (width + 10.) / across as f32 - 10.;
            let picture = (each * 0.3).min(if ui.is_compact() { 72. } else { 96. });
            let height = |side| ui.measure(each - picture - 18., |ui, flow| self.draw_deeds(ui, flow, side));
            let height = sides.iter().copied().map(height).fold(picture, f32::max) + 14.;
            let row = flow.cut_top(height + 8.).cut_top(height).centred(width, height);
            for (&side, card) in sides.iter().zip(row.columns(across, 10.)) {
                self.draw_side(ui, card, side, picture);
            }
        }
    }

    fn draw_side(&self, ui: &mut Ui, mut card: Rect, side: SideId, size: f32) {
        let board = self.state.board();
        let won = board.winners().is_some_and(|winners| winners.contains(side));
        ui.plate(card, 8., [theme::WELL; 2], if won { theme::GOLD } else { theme::BORDER });
        let picture = card.cut_left(size + 10.).centred(size, size);
        let wizard = &board.ruleset()[self.state.leader(side)];
        if won {
            ui.glow(picture.center(), size * 0.8, theme::GOLD.faded(0.6));
            kit::figure(ui, Subject::seated(wizard, self.state.seat(side)), picture, Pose::STILL);
        } else {
            let shade =
                Subject::shade(wizard).with_face(self.state.seat(side).face.filter(|_| wizard.wizard));
            kit::figure(ui, shade, picture, Pose { hem: 0.3, ..Pose::STILL.faded(0.7) });
        }
        self.draw_deeds(ui, &mut Rect { y: card.y + 7., w: card.w - 8., ..card }, side);
    }

    fn draw_deeds(&self, ui: &mut Ui, flow: &mut Rect, side: SideId) {
        let (board, chronicle, seat) = (self.state.board(), self.state.chronicle(), self.state.seat(side));
        ui.text(flow.cut_top(24.), &seat.name, theme::HEADING.size(18.).colour(theme::side(seat.colour)));
        let is_theirs = |kill: &&Kill| kill.killer() == Some(side) && !board.friendly(kill.victim.side, side);
        let kills = text::counted(chronicle.kills.iter().filter(is_theirs).count(), "kill");
        let bluffs =
            text::counted(chronicle.bluffs.iter().filter(|bluff| bluff.side == side).count(), "bluff");
        kit::words(ui, flow, &format!("{kills}, {bluffs}"), BODY);
        let luck = chronicle.luck.get(side.index()).copied().unwrap_or_default();
        let (verdict, colour) = luck_verdict(luck);
        kit::words(ui, flow, &verdict, LABEL.size(14.).colour(colour));
        if luck.rolls > 0 {
            let rolls = text::counted(luck.rolls as usize, "roll");
            let words = format!("Won {} of {rolls}; {:.1} expected", luck.won, luck.expected_wins());
            kit::words(ui, flow, &words, NOTE.size(12.));
        }
    }

    fn draw_list(&self, ui: &mut Ui, flow: &mut Rect, caption: &str, lines: &[(u32, Line)]) {
        kit::heading(ui, flow, caption);
        kit::words(ui, flow, if lines.is_empty() { "None." } else { "" }, NOTE);
        let (style, margin) = (NOTE.size(12.), ui.width("Round 00", NOTE.size(12.)) + 10.);
        for (round, line) in lines {
            let mut words = *flow;
            let when = words.cut_left(margin).cut_top(ui.line_height(BODY));
            ui.text(when, &format!("Round {round}"), style);
            kit::rich_words(ui, &mut words, &runs(line, self.state.seats()), BODY);
            flow.cut_top(words.y - flow.y + 4.);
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

impl Screen for SummaryScreen {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let chronicle = self.state.chronicle();
        let kills: Vec<_> =
            chronicle.kills.iter().filter_map(|kill| Some((kill.round, self.kill_line(kill)?))).collect();
        let bluffs: Vec<_> =
            chronicle.bluffs.iter().map(|bluff| (bluff.round, self.bluff_line(bluff))).collect();
        let lists = [("The fallen", kills), ("The bluffs", bluffs)];

        let can_rematch = self.hosts_rematch.as_ref().is_none_or(|hosts| hosts.is_host);
        let mut footer = vec![
            Control::new("Title").id("title"),
            Control::new("See the board").id("see_the_board").key(Key::Enter),
            Control::new("Watch replay").id("watch_replay"),
        ];
        footer.extend(can_rematch.then_some(Control::gold("Rematch").id("rematch")));
        let verdict = self.state.narrator().verdict(self.state.board().winners().unwrap_or_default());
        let dialog = Dialog::new(&verdict, 980.).footer(&footer);
        let dialog = if can_rematch { dialog } else { dialog.note("The host can start a rematch.", NOTE) };
        let ((), pressed) = dialog.show(ui, |ui, flow| {
            self.draw_goals(ui, flow);
            self.draw_sides(ui, flow);
            let score = self.state.series_score().unwrap_or_default();
            kit::words(ui, flow, &score, theme::HEADING.size(18.).colour(theme::GOLD).centre());
            kit::columns(ui, flow, &[340., 340.], |ui, index, flow| {
                self.draw_list(ui, flow, lists[index].0, &lists[index].1)
            });
        });
        match (pressed, &self.hosts_rematch) {
            (_, Some(hosts)) if hosts.has_begun.get() => Go::Back,
            (Some("title"), _) => Go::Title,
            (Some("watch_replay"), _) => Go::open(ReplayScreen::new(Replay::new(self.state.clone()))),
            (Some("rematch"), None) => match self.state.rematch(Seed::fresh()) {
                Ok(state) if state.start().settings.generated.as_ref().is_some_and(|it| it.draft) => {
                    DraftScreen::open(state, None, shared)
                }
                state => shared.play(state),
            },
            (Some("rematch"), Some(hosts)) => {
                hosts.is_asked_for.set(true);
                Go::Stay
            }
            _ => Go::back_if(pressed.is_some() || ui.pressed(Key::Escape)),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
