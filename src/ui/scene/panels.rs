//! The top strip, and the panels that tell of the side, the mode and the selected piece.

use super::{Layout, Scene, chief, gauges};
use crate::art::Ramp;
use crate::content::{Player, Trait};
use crate::rules::{Board, Piece, SideId, View, deal, engagement};
use crate::text;
use crate::ui::kit::{self, Stat, Subject, Ui};
use crate::ui::paint::{Color, Face, Pose, Rect, RectExt, TextStyle, Tone, Vec2, rect, vec2};
use crate::ui::theme::{self, BODY, CAPTION, HEADING, INK, LABEL, NOTE};

/// "1:05". It reads 0 only when no time is left.
fn minutes(seconds: f32) -> String {
    let seconds = seconds.ceil() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The round and the order of turns. Returns the room left at the right.
pub fn draw_top(scene: &Scene, ui: &mut Ui, strip: Rect) -> Rect {
    ui.fade_down(strip, Color::from_hex(0x272138), Color::from_hex(0x191525));
    ui.fill(rect(strip.x, strip.bottom() - 1., strip.w, 1.), Color::from_hex(0x5a4a2c));
    let (board, mut area) = (&scene.animator.board, strip.inset(14., 6.));
    let closing = board.closes_at().filter(|&round| round <= board.round() + 5);
    // The warning of the closing has the first claim on the room.
    if strip.w >= 1200. && (closing.is_none() || scene.seats.len() < 4) {
        ui.text(area.cut_left(108.), "ARENA", TextStyle::new(Face::Heading, 21., theme::GOLD).spaced());
        ui.fill(area.cut_left(14.).inset(0., 4.).cut_left(1.), theme::BORDER);
    }
    ui.text(area.cut_left(46.), "Round", NOTE);
    ui.text(area.cut_left(44.), &board.round().to_string(), HEADING.size(19.));
    let mut rest = area.cut_right(170.);
    rest.w += 4.;
    let seats = area.cut_left((scene.seats.len() as f32 * 204.).min(area.w - closing.map_or(8., |_| 84.)));
    for (side, chip) in board.sides().zip(seats.columns(scene.seats.len(), 20.)) {
        draw_seat(scene, ui, chip, side);
        if side.index() > 0 {
            let tip = vec2(chip.x - 7., chip.center().y);
            [-5., 5.].into_iter().for_each(|dy| ui.line(tip + vec2(-5., dy), tip, 2., theme::EDGE));
        }
    }
    if let Some(round) = closing {
        let notice = match (round <= board.round(), area.w > 170.) {
            (true, true) => "The edge falls now".to_owned(),
            (true, false) => "Edge: now".to_owned(),
            (false, true) => format!("Edge falls: round {round}"),
            (false, false) => format!("Edge: {round}"),
        };
        area.cut_left(12.);
        ui.text(area, &notice, LABEL.size(13.).colour(theme::WARNING));
    }
    rest
}

fn draw_seat(scene: &Scene, ui: &mut Ui, chip: Rect, side: SideId) {
    let (board, seat) = (&scene.animator.board, &scene.seats[side.index()]);
    let (ramp, state) = (Ramp::of(seat.colour), board.side(side));
    let is_active = side == board.active() && !board.is_over();
    if is_active {
        let fill = [0.35, 0.6].map(|dark| Color::of(ramp.shadow).mix(INK, dark));
        ui.plate(chip, 14., fill, Color::of(ramp.light));
    } else {
        ui.plate(chip, 14., [theme::WELL; 2], theme::BORDER);
    }
    let mut inner = chip.inset(9., 0.);
    kit::pip(ui, inner.cut_left(18.).center(), 18., seat.colour);
    let time_left = scene.time_left.filter(|_| is_active);
    let (status, style) = match seat.player {
        _ if time_left.is_some() => (time_left.map(minutes).unwrap_or_default(), LABEL.size(16.)),
        _ if board.winners().is_some_and(|winners| winners.contains(side)) => {
            ("WINS".into(), CAPTION.colour(theme::GOLD))
        }
        _ if state.out => ("out".into(), NOTE.size(13.)),
        Player::Human if is_active && scene.played_here.contains(side) => {
            ("YOUR TURN".into(), LABEL.size(11.).colour(theme::CREAM))
        }
        _ if is_active => ("PLAYING".into(), LABEL.size(11.).colour(theme::CREAM)),
        _ => (text::counted(board.pieces_of(side).count(), "piece"), NOTE.size(13.)),
    };
    inner.cut_right(ui.text(inner, &status, style.right()).w + 5.);
    if time_left.is_some() {
        ui.picture("icon_clock", inner.cut_right(20.).centred(20., 20.));
    }
    let colour = if state.out { theme::MUTED.faded(0.6) } else { theme::TEXT };
    let level = (seat.player != Player::Human && !state.horde && !scene.is_teaching)
        .then(|| text::label(seat.player));
    let role: Vec<String> = level.into_iter().chain(team(board, side)).collect();
    let mut words = inner.inset(3., 1.);
    if !role.is_empty() {
        ui.text(words.cut_bottom(12.), &role.join(" · "), BODY.size(10.5).colour(theme::SOFT));
    }
    ui.text(words, &seat.name, LABEL.size(if role.is_empty() { 14. } else { 13. }).colour(colour));
}

/// A lone wizard's allies and enemies are all hordes, and plain to see.
fn team(board: &Board, side: SideId) -> Option<String> {
    let (team, wizards) =
        (board.side(side).team, board.sides().filter(|&side| !board.side(side).horde).count());
    (team.is_some() && wizards > 1).then(|| text::team_name(team))
}

pub fn draw_name(scene: &Scene, ui: &mut Ui, panel: Rect) {
    let (board, mut area) = (&scene.animator.board, kit::panel(ui, panel, "", theme::BORDER));
    let (seat, side) = (&scene.seats[board.active().index()], board.side(board.active()));
    let size = area.h.min(62.);
    let emblem = area.cut_left(size).centred(size, size);
    match chief(board, board.active()).filter(|_| side.horde) {
        Some(chief) => {
            kit::portrait(ui, emblem, Subject::creature(board.kind(chief), seat.colour), Some(seat.colour))
        }
        None => kit::yin_yang(ui, emblem, scene.tilt),
    }
    area.cut_left(11.);
    let mut title = area.cut_top(area.h * 0.44);
    kit::pip(ui, title.cut_right(18.).center(), 18., seat.colour);
    if let Some(team) = team(board, board.active()) {
        title.cut_right(ui.text(title.inset(4., 0.), &team, NOTE.size(13.).right()).w + 10.);
    }
    ui.text(title, &seat.name, HEADING);
    if side.horde {
        let pieces = text::counted(board.pieces_of(board.active()).count(), "piece");
        ui.text(area, &format!("A horde of {pieces}, with no wizard"), NOTE.size(13.));
        return;
    }
    let legend = area.cut_bottom(20.);
    let bar = area.centred(area.w, 9.);
    let grey = Color::from_hex(0x7d7690);
    ui.rounded(bar.inset(-1.5, -1.5), 3., INK);
    ui.fade_across(Rect { w: bar.w / 2., ..bar }, theme::EVIL, grey);
    ui.fade_across(Rect { x: bar.center().x, w: bar.w / 2., ..bar }, grey, theme::GOOD);
    bar.columns(10, 0.).skip(1).for_each(|notch| ui.fill(Rect { w: 1., ..notch }, INK.faded(0.55)));
    let mark = bar.center() + Vec2::X * scene.tilt / 20. * bar.w;
    ui.diamond(mark, vec2(8., 11.), INK);
    ui.diamond(mark, vec2(5.5, 8.), theme::WHITE);
    ui.text(legend, "Evil", BODY.size(13.).colour(theme::EVIL));
    ui.text(legend, "Good", BODY.size(13.).colour(theme::GOOD).right());
    let reading =
        if side.alignment == 0 { "Neutral".to_owned() } else { format!("Alignment {:+}", side.alignment) };
    ui.text(legend, &reading, LABEL.size(13.).centre());
}

/// The phase, and at its right either the moves that `piece` has left or a hint.
pub fn draw_mode(ui: &mut Ui, panel: Rect, [icon, mode, hint]: [&str; 3], piece: Option<&Piece>) {
    let mut area = kit::panel(ui, panel, "Mode", theme::BORDER);
    ui.picture(icon, area.cut_left(34.).cut_left(28.).centred(28., 28.));
    area.cut_left(ui.text(area, mode, HEADING.size(19.)).w + 8.);
    let Some(piece) = piece else {
        ui.text(area, hint, NOTE.right());
        return;
    };
    let shown = piece.stats.moves.min(8);
    let pips = area.cut_right((f32::from(shown) * 19.).min(area.w - 84.));
    for (index, place) in (0..).zip(pips.columns(shown.into(), 0.)) {
        let (edge, fill) =
            if index < piece.moves_left { (INK, theme::GOLD) } else { (theme::EDGE, theme::WELL) };
        ui.diamond(place.center(), vec2(place.w * 0.46, 9.), edge);
        ui.diamond(place.center(), vec2(place.w * 0.46 - 1.6, 7.3), fill);
    }
    ui.text(
        area.inset(3., 0.),
        &format!("{} left", text::counted(piece.moves_left.into(), "move")),
        NOTE.right(),
    );
}

/// `secrets` is the view whose illusions may be marked just now, and `spells` the size of the hand, if known.
pub fn draw_piece_panel(
    scene: &Scene,
    ui: &mut Ui,
    panel: Rect,
    piece: Option<&Piece>,
    spells: usize,
    secrets: Option<View>,
) {
    let mut area = kit::panel(ui, panel, "This piece", Color::from_hex(0x8a6d36));
    let Some(piece) = piece else { return };
    let (kind, colour) = (scene.animator.board.kind(piece), scene.colour(piece.side));
    kit::tags(ui, area.cut_bottom(26.), &tags(scene, piece, secrets));
    if gauges::has_gauges(scene) {
        gauges::draw_gauges(scene, ui, area.cut_bottom(Layout::GAUGES).inset(1.5, 3.), piece);
    }
    let mut area = area.inset(0., 4.);
    let portrait = area.cut_left(area.h);
    kit::portrait(ui, portrait, Subject::creature(kind, colour), Some(colour));
    draw_worn(scene, ui, portrait, piece);
    area.cut_left(12.);
    ui.text(area.cut_top(area.h * 0.23), &kind.name, HEADING.size(21.));
    let mut stats = Stat::of(kind, piece.stats);
    stats.extend((spells > 0).then_some(Stat {
        icon: "icon_book",
        name: "Spells",
        value: spells,
        colour: theme::MAGIC,
    }));
    let pitch = area.h / stats.len().max(4) as f32;
    for stat in stats {
        let mut row = area.cut_top(pitch);
        ui.picture(stat.icon, row.cut_left(20.).centred(20., 20.));
        ui.text(row.cut_left(66.).inset(4., 0.), stat.name, BODY.colour(theme::SOFT));
        ui.text(row.cut_right(25.), &stat.value.to_string(), LABEL.size(16.).right());
        let bar = row.centred(row.w, 11.);
        for (index, notch) in bar.columns(10, 1.7).enumerate() {
            ui.fill(notch, if index < stat.value { stat.colour } else { Color::from_hex(0x363049) });
        }
    }
}

/// Down the left of its portrait, and then down the right.
fn draw_worn(scene: &Scene, ui: &mut Ui, portrait: Rect, piece: &Piece) {
    let (board, side) = (&scene.animator.board, portrait.h / 4.);
    for (index, gear) in (0..8u8).zip(board.worn(piece)) {
        let place = vec2(f32::from(index / 4 * 3), f32::from(index % 4));
        let centre = portrait.point() + (place + 0.5) * side;
        ui.disc(centre, side * 0.48, INK.faded(0.85));
        kit::figure(
            ui,
            Subject::item(&board.ruleset()[gear.item]),
            Rect::around(centre, side, side),
            Pose::STILL,
        );
    }
}

pub(super) fn tags(scene: &Scene, piece: &Piece, secrets: Option<View>) -> Vec<(String, Color)> {
    let kind = scene.animator.board.kind(piece);
    let truth = match secrets.filter(|view| view.side == piece.side) {
        _ if piece.wizard => None,
        _ if piece.proven => Some(("Proven real", theme::VENOM)),
        Some(view) if view.is_illusion(piece) => Some(("Illusion", theme::MAGIC)),
        Some(_) => Some(("Real", theme::NEUTRAL)),
        None => None,
    };
    let mut tags: Vec<(String, Color)> =
        truth.into_iter().map(|(tag, colour)| (tag.to_owned(), colour)).collect();
    let (board, ruleset) = (&scene.animator.board, scene.animator.board.ruleset());
    let is_ally = piece.side != board.active() && board.friendly(piece.side, board.active());
    tags.extend(
        is_ally.then(|| (format!("ally of {}", scene.seats[board.active().index()].name), theme::SKY)),
    );
    let turns = |turns: u8| text::counted(turns.into(), "turn");
    let restores = usize::from(board.side(piece.side).restores);
    tags.extend(
        (piece.wizard && restores > 0)
            .then(|| (format!("{} left", text::counted(restores, "restore")), theme::GOOD)),
    );
    let reserve = board.side(piece.side).reserve;
    tags.extend((piece.wizard && reserve > 0).then(|| (format!("reserve +{reserve}%"), theme::GOOD)));
    let is_besieged = piece.wizard && deal::is_besieged(board, piece.side);
    tags.extend(is_besieged.then(|| ("besieged".to_owned(), theme::WARNING)));
    tags.extend(piece.held.then(|| ("held".to_owned(), theme::WARNING)));
    let grip = engagement::grip(board, piece).filter(|_| piece.side == board.active() && !piece.is_done());
    tags.extend(grip.map(|(_, odds)| (format!("engaged {}%", odds.shown()), theme::WARNING)));
    tags.extend(piece.body.dying.map(|_| ("dying".to_owned(), theme::WARNING)));
    tags.extend(piece.body.guard.map(|half| (format!("guards {}", text::height(half)), theme::SKY)));
    let lost = piece.moves_to_lose();
    tags.extend((lost > 0).then(|| (format!("−{} next", text::counted(lost.into(), "move")), theme::GOLD)));
    tags.extend(board.marks(piece).map(|mark| {
        let is_harmful = mark.status.is_some_and(|status| ruleset[status].harmful);
        (text::mark_label(ruleset, mark), if is_harmful { theme::WARNING } else { theme::VENOM })
    }));
    tags.extend(piece.turns.map(|left| (format!("fades in {}", turns(left)), theme::SKY)));
    tags.extend((piece.lag > 0).then(|| (format!("no spells · {}", turns(piece.lag)), theme::WARNING)));
    tags.extend(board.worn(piece).map(|gear| (text::gear_label(ruleset, gear), theme::GOLD)));
    tags.extend(piece.stats.traits.iter().map(|has| {
        let colour = if has == Trait::Flying { theme::GOOD } else { theme::WARNING };
        (text::word(has), colour)
    }));
    tags.extend(piece.magical.then(|| ("magical".to_owned(), theme::MAGIC)));
    tags.extend(
        kind.missile
            .map(|missile| (format!("{} {}", text::word(missile.kind), missile.attack), theme::EMBER)),
    );
    tags.extend(
        (kind.alignment != 0)
            .then(|| (text::alignment(kind.alignment).to_owned(), theme::alignment(kind.alignment))),
    );
    tags.into_iter().map(|(tag, colour)| (text::capitalised(&tag), colour)).collect()
}

/// A line or two on a slip at the foot of `strip`, centred on `middle` as far as it can be.
pub fn draw_slip(ui: &mut Ui, strip: Rect, middle: f32, words: &str) {
    let (style, length) = (BODY.colour(theme::SOFT).centre(), ui.width(words, BODY));
    let width = (length + 24.).min(strip.w);
    // A little too long, it is written smaller; a second line, as beside the minimap, hides more of the board.
    let wraps = length * 0.85 > width - 22.;
    let height =
        8. + if wraps { ui.paragraph_height(width - 22., words, style) } else { style.line_height() };
    let left = (middle - width / 2.).max(strip.x).min(strip.right() - width);
    let slip = Rect::new(left, strip.bottom() - height, width, height);
    ui.rounded(slip, 13., theme::NIGHT.faded(0.8));
    if wraps {
        ui.paragraph(slip.inset(11., 4.), words, style);
    } else {
        ui.text(slip.inset(11., 0.), words, style);
    }
}
