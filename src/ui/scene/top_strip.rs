//! The strip along the top: the round, the order of turns, and the warning of the closing.

use super::Scene;
use crate::art::Ramp;
use crate::content::Player;
use crate::rules::{Board, SideId};
use crate::text;
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{Color, Face, Rect, RectExt, TextStyle, Tone, rect, vec2};
use crate::ui::theme::{self, BODY, CAPTION, HEADING, INK, LABEL, NOTE};

const STATE: TextStyle = LABEL.size(11.).colour(theme::CREAM);
const NOTICE: TextStyle = LABEL.size(13.).colour(theme::WARNING);
/// The room between two seats, with an arrow in it.
const BETWEEN: f32 = 20.;

/// Returns the room that it leaves at the right, which is `kept` wide.
pub fn draw_top(scene: &Scene, ui: &mut Ui, strip: Rect, kept: f32) -> Rect {
    ui.fade_down(strip, Color::from_hex(0x272138), Color::from_hex(0x191525));
    ui.fill(rect(strip.x, strip.bottom() - 1., strip.w, 1.), Color::from_hex(0x5a4a2c));
    let board = scene.board();
    let mut area = strip.inset(if ui.is_compact() { 6. } else { 12. }, 0.);
    let rest = area.cut_right(kept).centred(kept, 40.);
    let closing = board.closes_at().filter(|&round| round <= board.round() + 5);
    let (area, needed) = (area.inset(2., 5.), whole_seat(scene, ui) * scene.seats.len() as f32);
    match ui.is_compact() && area.w - 90. - closing.map_or(0., |_| 84.) < needed {
        true => draw_briefly(scene, ui, area, closing),
        false => draw_in_full(scene, ui, area, closing),
    }
    rest
}

/// The width at which every seat can say all that it has to, whoever's turn it is.
fn whole_seat(scene: &Scene, ui: &Ui) -> f32 {
    let words = |side| ui.width(&role(scene, side), BODY.size(10.5)).max(80.);
    scene.board().sides().map(words).fold(0., f32::max) + ui.width("YOUR TURN", STATE) + 48. + BETWEEN
}

fn draw_in_full(scene: &Scene, ui: &mut Ui, mut area: Rect, closing: Option<u32>) {
    let (board, count) = (scene.board(), scene.seats.len());
    // The warning of the closing has the first claim on the room.
    if area.w >= 1000. && (closing.is_none() || count < 4) {
        ui.text(area.cut_left(108.), "ARENA", TextStyle::new(Face::Heading, 21., theme::GOLD).spaced());
        ui.fill(area.cut_left(14.).inset(0., 5.).cut_left(1.), theme::BORDER);
    }
    ui.text(area.cut_left(46.), "Round", NOTE);
    ui.text(area.cut_left(44.), &board.round().to_string(), HEADING.size(19.));
    let each = if ui.is_compact() { whole_seat(scene, ui) } else { 204. };
    let seats = area.cut_left((count as f32 * each).min(area.w - closing.map_or(8., |_| 84.)));
    for (side, chip) in board.sides().zip(seats.columns(count, BETWEEN)) {
        draw_seat(scene, ui, chip.centred(chip.w, chip.h.min(ui.target(28.))), side);
        if side.index() > 0 {
            let tip = vec2(chip.x - 7., chip.center().y);
            [-5., 5.].into_iter().for_each(|dy| ui.line(tip + vec2(-5., dy), tip, 2., theme::EDGE));
        }
    }
    if let Some(round) = closing {
        area.cut_left(12.);
        let long = match round <= board.round() {
            true => "The edge falls now".to_owned(),
            false => format!("Edge falls: round {round}"),
        };
        let notice = if ui.width(&long, NOTICE) <= area.w { long } else { short_notice(board, round) };
        ui.text(area, &notice, NOTICE);
    }
}

fn short_notice(board: &Board, round: u32) -> String {
    if round <= board.round() { "Edge: now".to_owned() } else { format!("Edge: {round}") }
}

/// The side whose turn it is has its name. The others have their marks, and as room allows their pieces and names.
fn draw_briefly(scene: &Scene, ui: &mut Ui, mut area: Rect, closing: Option<u32>) {
    let (board, style) = (scene.board(), LABEL.size(13.));
    let (round, notice) = (format!("Round {}", board.round()), closing.map(|at| short_notice(board, at)));
    let width = ui.width(notice.as_deref().unwrap_or(""), style).max(ui.width(&round, style));
    let mut words = area.cut_left(width + 8.);
    notice.into_iter().for_each(|notice| _ = ui.text(words.cut_bottom(words.h / 2.), &notice, NOTICE));
    ui.text(words, &round, style.colour(theme::SOFT));

    let (others, named) = (scene.seats.len() as f32 - 1., ui.width("YOUR TURN", STATE) + 40.);
    let has_names = area.w >= 150. * (others + 1.);
    let has_counts = area.w - others * 41. >= named;
    let each = if has_names {
        146.
    } else if has_counts {
        41.
    } else {
        21.
    };
    let named = (area.w - others * each - 4.).min(190.);
    for side in board.sides() {
        let (seat, is_active) = (&scene.seats[side.index()], side == board.active());
        let mut chip = area.cut_left(if is_active { named } else { each }).inset(1.5, 0.);
        if is_active || has_counts {
            draw_plate(scene, ui, chip, side);
            chip = chip.inset(if is_active || has_names { 6. } else { 2. }, 1.);
        }
        kit::pip(ui, chip.cut_left(17.).center(), 17., seat.colour);
        if is_active || has_names {
            let ((status, style), mut words) = (status(scene, side), chip.inset(3., 0.));
            ui.text(words.cut_top(words.h * 0.52), &seat.name, LABEL.size(14.));
            ui.text(words, &status, style.size(style.size.min(14.)));
        } else if has_counts {
            let pieces = board.pieces_of(side).count().min(99).to_string();
            ui.text(
                chip,
                if board.side(side).out { "–" } else { &pieces },
                style.colour(theme::MUTED).centre(),
            );
        }
    }
}

fn is_playing(board: &Board, side: SideId) -> bool {
    side == board.active() && !board.is_over()
}

fn draw_plate(scene: &Scene, ui: &mut Ui, chip: Rect, side: SideId) {
    if is_playing(scene.board(), side) {
        let ramp = Ramp::of(scene.colour(side));
        let fill = [0.35, 0.6].map(|dark| Color::of(ramp.shadow).mix(INK, dark));
        ui.plate(chip, 14., fill, Color::of(ramp.light));
    } else {
        ui.plate(chip, 14., [theme::WELL; 2], theme::BORDER);
    }
}

fn draw_seat(scene: &Scene, ui: &mut Ui, chip: Rect, side: SideId) {
    let (board, seat) = (scene.board(), &scene.seats[side.index()]);
    draw_plate(scene, ui, chip, side);
    let mut inner = chip.inset(9., 0.);
    kit::pip(ui, inner.cut_left(18.).center(), 18., seat.colour);
    let (status, style) = status(scene, side);
    inner.cut_right(ui.text(inner, &status, style.right()).w + 5.);
    if scene.time_left.is_some() && is_playing(board, side) {
        ui.picture("icon_clock", inner.cut_right(20.).centred(20., 20.));
    }
    let colour = if board.side(side).out { theme::MUTED.faded(0.6) } else { theme::TEXT };
    let (role, mut words) = (role(scene, side), inner.inset(3., 1.));
    if !role.is_empty() {
        ui.text(words.cut_bottom(words.h * 0.46), &role, BODY.size(10.5).colour(theme::SOFT));
    }
    ui.text(words, &seat.name, LABEL.size(if role.is_empty() { 14. } else { 13. }).colour(colour));
}

fn status(scene: &Scene, side: SideId) -> (String, TextStyle) {
    let (board, is_active) = (scene.board(), is_playing(scene.board(), side));
    if let Some(seconds) = scene.time_left.filter(|_| is_active) {
        // It reads 0 only when no time is left.
        let seconds = seconds.ceil() as u32;
        return (format!("{}:{:02}", seconds / 60, seconds % 60), LABEL.size(16.));
    }
    match scene.seats[side.index()].player {
        _ if board.winners().is_some_and(|winners| winners.contains(side)) => {
            ("WINS".into(), CAPTION.colour(theme::GOLD))
        }
        _ if board.side(side).out => ("out".into(), NOTE.size(13.)),
        Player::Human if is_active && scene.played_here.contains(side) => ("YOUR TURN".into(), STATE),
        _ if is_active => ("PLAYING".into(), STATE),
        _ => (text::counted(board.pieces_of(side).count(), "piece"), NOTE.size(13.)),
    }
}

/// The seat's level if it is a computer, and its team.
fn role(scene: &Scene, side: SideId) -> String {
    let (board, player) = (scene.board(), scene.seats[side.index()].player);
    let level = player != Player::Human && !board.side(side).horde && !scene.is_teaching;
    // A lone wizard's allies and enemies are all hordes, and plain to see.
    let (team, wizards) =
        (board.side(side).team, board.sides().filter(|&side| !board.side(side).horde).count());
    let team = (team.is_some() && wizards > 1).then(|| text::team_name(team));
    level.then(|| text::label(player)).into_iter().chain(team).collect::<Vec<_>>().join(" · ")
}
