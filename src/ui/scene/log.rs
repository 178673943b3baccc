//! The combat log, which scrolls back.

use crate::content::cut_to;
use crate::rules::{Event, SideId};
use crate::session::Seat;
use crate::text::{Line, Narrator};
use crate::ui::input::Button;
use crate::ui::kit::{self, Swipe, Ui};
use crate::ui::paint::{Rect, RectExt, TextRun, Tone, rect, vec2};
use crate::ui::theme::{self, BODY, CAPTION};

enum LogEntry {
    Round(u32),
    Line(Line),
}

#[derive(Default)]
pub struct Log {
    entries: Vec<LogEntry>,
    round: u32,
    /// The side whose turn it is, and how long the log was when each side's last turn ended.
    turn: Option<SideId>,
    read_to: [usize; SideId::MOST],
    /// How many entries it is scrolled back from the newest.
    back: usize,
    swipe: Swipe,
}

impl Extend<Line> for Log {
    fn extend<I: IntoIterator<Item = Line>>(&mut self, lines: I) {
        for line in lines {
            self.entries.push(LogEntry::Line(line));
            self.back += usize::from(self.back > 0);
        }
    }
}

/// A very long name would leave no room for what happened.
const LONGEST_NAME: usize = 17;

pub fn runs(line: &Line, seats: &[Seat]) -> Vec<TextRun> {
    let run = |span: &crate::text::Span| match span.side.and_then(|side| seats.get(side.index())) {
        Some(seat) => TextRun::bold(cut_to(LONGEST_NAME, &span.text), theme::side(seat.colour)),
        None => TextRun::plain(&span.text),
    };
    line.0.iter().map(run).collect()
}

/// How many of a chain reaction's misses and wounds are told. Its deaths all are.
const MOST_BLASTS_TOLD: usize = 8;

/// The events of one command, each with its line.
pub fn told(events: &[Event], narrator: &Narrator) -> impl Iterator<Item = (Event, Option<Line>)> {
    let mut blows = None;
    events.iter().enumerate().map(move |(index, &event)| {
        let line = narrator.line(events, index);
        match (event, &mut blows) {
            (Event::Exploded { .. }, None) => blows = Some(0),
            (Event::Struck { .. } | Event::Hurt { .. }, Some(MOST_BLASTS_TOLD)) => return (event, None),
            (Event::Struck { .. } | Event::Hurt { .. }, Some(told)) => *told += usize::from(line.is_some()),
            _ => {}
        }
        (event, line)
    })
}

/// The room for a side's mark, left of a line, and the room between two lines.
const MARGIN: f32 = 20.;
const LEADING: f32 = 3.;

/// As many of `entries` as `area` holds, each with its height.
fn fitting<'a>(
    ui: &Ui,
    area: Rect,
    entries: impl Iterator<Item = &'a LogEntry>,
    seats: &[Seat],
) -> Vec<(&'a LogEntry, f32)> {
    let mut room = area.h;
    let fit = |entry: &'a LogEntry| {
        let height = match entry {
            LogEntry::Round(_) => 17.,
            LogEntry::Line(line) => {
                (ui.rich_height(area.w - MARGIN, &runs(line, seats), BODY) + LEADING).min(area.h)
            }
        };
        room -= height;
        (room >= 0.).then_some((entry, height))
    };
    entries.map_while(fit).collect()
}

impl Log {
    pub fn begin_turn(&mut self, side: SideId, round: u32) {
        if let Some(last) = self.turn.replace(side).filter(|&last| last != side) {
            self.read_to[last.index()] = self.entries.len();
        }
        if round != std::mem::replace(&mut self.round, round) {
            // A round in which nothing happened needs no heading.
            self.entries.pop_if(|last| matches!(last, LogEntry::Round(_)));
            self.entries.push(LogEntry::Round(round));
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Takes back what was said after the log had this length.
    pub fn truncate(&mut self, length: usize) {
        self.entries.truncate(length);
    }

    /// What has happened since `side` last had the turn.
    pub fn news_for(&self, side: SideId) -> Vec<Line> {
        let line =
            |entry: &LogEntry| if let LogEntry::Line(line) = entry { Some(line.clone()) } else { None };
        self.entries.iter().skip(self.read_to[side.index()]).filter_map(line).collect()
    }

    pub fn is_at_newest(&self) -> bool {
        self.back == 0
    }

    pub fn scroll(&mut self, back: isize) {
        self.back = self.back.saturating_add_signed(back);
    }

    /// Takes the wheel, a swipe and the bar, and draws the bar. At `furthest` back, the oldest entry is at the top.
    fn drive(&mut self, ui: &mut Ui, panel: Rect, track: Rect, furthest: usize) {
        let rows = self.swipe.rows_down(ui, panel, ui.line_height(BODY) + LEADING);
        self.scroll(rows + isize::from(ui.wheel(panel).unwrap_or(0)));
        let grip = track.inset(-8., 0.);
        // The bar is too thin for a finger, which swipes instead.
        let is_held = ui.held() == Some(Button::Left) && ui.hovers(grip);
        if !ui.is_compact() && (ui.click(grip).is_some() || is_held) {
            self.back = ((track.bottom() - ui.pointer().y) / track.h * (furthest + 1) as f32) as usize;
        }
        self.back = self.back.min(furthest);
        if furthest > 0 {
            let y = track.y + (track.h - 18.) * (1. - self.back as f32 / furthest as f32);
            ui.rounded(track, 2., theme::WELL);
            ui.rounded(Rect { y, h: 18., ..track }, 2., theme::EDGE);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, panel: Rect, seats: &[Seat]) {
        ui.identify("log", panel);
        // In a low panel the caption would take the room of one line in four.
        let mut area = kit::panel(ui, panel, if panel.h < 150. { "" } else { "Combat" }, theme::BORDER);
        let furthest = self.entries.len() - fitting(ui, area, self.entries.iter(), seats).len();
        self.drive(ui, panel, rect(panel.right() - 9., area.y, 4., area.h), furthest);
        let shown = fitting(ui, area, self.entries.iter().rev().skip(self.back), seats);
        // The newest line keeps to the foot, so that nothing moves when a card over the log grows.
        area.cut_top(area.h - shown.iter().map(|&(_, height)| height).sum::<f32>());
        for (age, &(entry, height)) in shown.iter().enumerate().rev() {
            let mut row = area.cut_top(height);
            match entry {
                LogEntry::Round(round) => {
                    ui.text(row, &format!("ROUND {round}"), CAPTION.colour(theme::MUTED).centre());
                }
                LogEntry::Line(line) => {
                    if age + self.back == 0 {
                        ui.rounded(row.inset(-5., 0.), 5., theme::WHITE.faded(0.06));
                    }
                    let margin = row.cut_left(MARGIN);
                    if let Some(seat) = line.side().and_then(|side| seats.get(side.index())) {
                        kit::pip(ui, margin.point() + vec2(7., 11.), 14., seat.colour);
                    }
                    ui.rich(row.inset(0., LEADING / 2.), &runs(line, seats), BODY);
                }
            }
        }
    }
}
