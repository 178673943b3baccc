//! The review of a finished match: a graph of each side's chance of winning, and the moments that decided it.

use crate::rules::{Board, Event};
use crate::session::{Moment, Reason, Replay, Review};
use crate::text;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Ui};
use crate::ui::paint::{Color, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::scene::{Advice, Hint};
use crate::ui::theme::{self, LABEL, NOTE};

pub const HEIGHT: f32 = 164.;

pub enum Choice {
    Moment(usize),
    /// The place after this many commands.
    Place(usize),
}

/// `open` is the moment that the replay stands at, if it stands at one.
pub fn show(
    ui: &mut Ui,
    area: Rect,
    replay: &Replay,
    review: &Review,
    open: Option<usize>,
) -> Option<Choice> {
    let mut inner = kit::panel(ui, area, "", theme::BORDER);
    ui.identify("chances", area);
    let (mut heading, row) = (inner.cut_top(20.), inner.cut_bottom(46.).cut_bottom(40.));
    let (played, all) = replay.progress();
    if let Some(now) = review.chances().iter().rfind(|chances| chances.played <= played) {
        for (seat, chance) in replay.state().seats().iter().zip(&now.sides).rev() {
            let (figure, style) = (format!("{:.0}%", 100. * chance), LABEL.size(13.).right());
            let place = heading.cut_right(ui.width(&figure, style) + 7.);
            ui.text(place, &figure, style.colour(theme::side(seat.colour)));
        }
    }
    kit::caption(ui, heading, "Chances");
    let graph = inner.inset(4., 4.);
    draw_graph(ui, graph, replay, review);
    let pointed = ((ui.pointer().x - graph.x) / graph.w * all as f32).round() as usize;
    let place = ui.click(inner).map(|_| Choice::Place(pointed));
    show_moments(ui, row, review, open).map(Choice::Moment).or(place)
}

fn draw_graph(ui: &mut Ui, graph: Rect, replay: &Replay, review: &Review) {
    let (played, all) = replay.progress();
    let point = |played: usize, chance: f32| {
        vec2(graph.x + graph.w * played as f32 / all.max(1) as f32, graph.bottom() - graph.h * chance)
    };
    ui.rounded(graph.inset(-4., -3.), 5., theme::WELL);
    ui.line(point(0, 0.5), point(all, 0.5), 1., theme::BORDER);
    ui.line(point(played, 0.), point(played, 1.), 1.5, theme::CREAM.faded(0.7));
    // A long match has more turns than the graph has room for.
    let (chances, most) = (review.chances(), (graph.w / 3.).max(1.) as usize);
    let shown = || chances.iter().step_by(chances.len().div_ceil(most)).chain(chances.last());
    for (side, seat) in replay.state().seats().iter().enumerate() {
        let line: Vec<Vec2> = shown().map(|chances| point(chances.played, chances.sides[side])).collect();
        for pair in line.windows(2).filter(|pair| pair[0] != pair[1]) {
            ui.line(pair[0], pair[1], 2., theme::side(seat.colour));
        }
    }
    let mut free = graph.x;
    for (number, moment) in (1..).zip(review.moments()) {
        // The badges keep clear of each other, and leave room for those that follow.
        let (top, left) = (point(moment.played, 1.), review.moments().len() - number);
        let badge = vec2(top.x.max(free).min(graph.right() - 5. - 17. * left as f32), graph.center().y);
        ui.line(top, point(moment.played, 0.), 1., colour(moment).faded(0.6));
        ui.disc(badge, 8., colour(moment));
        ui.text(
            Rect::around(badge, 16., 16.),
            &number.to_string(),
            LABEL.size(12.).colour(theme::INK).centre(),
        );
        free = badge.x + 17.;
    }
}

fn show_moments(ui: &mut Ui, row: Rect, review: &Review, open: Option<usize>) -> Option<usize> {
    let moments = review.moments();
    if moments.is_empty() {
        let words =
            if review.is_done() { "No one moment decided it." } else { "The grandmaster is looking…" };
        ui.text(row, words, NOTE.centre());
        return None;
    }
    let mut chosen = ui.pressed(Key::Tab).then(|| open.map_or(0, |open| (open + 1) % moments.len()));
    let places = row.columns(moments.len(), 4.);
    for ((index, moment), (place, digit)) in moments.iter().enumerate().zip(places.zip('1'..)) {
        let (mut label, id) = (format!("{digit} {}", name(moment)), format!("moment_{digit}"));
        if Control::new(&label).width(ui) > place.w {
            label = name(moment).to_owned();
        }
        let control = Control::new(&label).id(&id).chosen(open == Some(index));
        if kit::button(ui, place, control) || ui.pressed(Key::Char(digit)) {
            chosen = Some(index);
        }
    }
    chosen
}

fn name(moment: &Moment) -> &'static str {
    if matches!(moment.reason, Reason::Mistake(_)) { "Mistake" } else { "Luck" }
}

fn colour(moment: &Moment) -> Color {
    if matches!(moment.reason, Reason::Mistake(_)) { theme::WARNING } else { theme::CREAM }
}

/// What would have been better, on the board of the moment.
pub fn advice(board: &Board, moment: &Moment) -> Option<Hint> {
    let Reason::Mistake(better) = &moment.reason else { return None };
    Some(Hint::Given(Advice::new(board, *better.first()?, better.get(1).copied(), false)))
}

/// `replay` stands at the moment, and `events` are those of its next command.
pub fn in_words(replay: &Replay, moment: &Moment, events: &[Event]) -> String {
    let (board, narrator) = (replay.board(), replay.state().narrator());
    let (name, points) =
        (&replay.state().seat(moment.side).name, text::counted(moment.points.into(), "point"));
    let news = || {
        let lines = (0..events.len()).filter_map(|index| narrator.line(events, index));
        lines.take(2).map(|line| line.to_string()).collect::<Vec<_>>().join(" ")
    };
    match moment.reason {
        Reason::GoodLuck => format!("Good luck gave {name} {points}. {}", news()),
        Reason::BadLuck => format!("Bad luck cost {name} {points}. {}", news()),
        Reason::Mistake(_) => {
            let better = advice(board, moment).map(|advice| advice.words()).or_else(|| {
                Some(format!("{}: stay where it is.", board.kind(board.piece_at(moment.at)?).name))
            });
            format!("A mistake cost {name} {points}. This was better. {}", better.unwrap_or_default())
        }
    }
}
