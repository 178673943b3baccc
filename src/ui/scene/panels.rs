//! The card of the selected piece, with the mode over it and its side's alignment under it.

use super::{Scene, gauges};
use crate::content::Trait;
use crate::rules::{Piece, View, deal, engagement};
use crate::text;
use crate::ui::kit::{self, Stat, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::theme::{self, BODY, HEADING, INK, LABEL, NOTE};

/// What the player is doing.
#[derive(Clone, Copy)]
pub struct ModeLine<'a> {
    pub icon: &'a str,
    pub name: &'a str,
    pub hint: &'a str,
    /// The piece whose moves are shown in place of the hint.
    pub mover: Option<Piece>,
}

impl<'a> ModeLine<'a> {
    pub(super) const HEIGHT: f32 = 26.;

    pub fn new(icon: &'a str, name: &'a str, hint: &'a str) -> ModeLine<'a> {
        ModeLine { icon, name, hint, mover: None }
    }

    pub(super) fn draw(self, ui: &mut Ui, mut area: Rect) {
        ui.picture(self.icon, area.cut_left(28.).cut_left(24.).centred(24., 24.));
        area.cut_left(ui.text(area, self.name, HEADING.size(17.)).w + 8.);
        let Some(piece) = self.mover else {
            ui.text(area, self.hint, NOTE.right());
            return;
        };
        let words = format!("{} left", text::counted(piece.moves_left.into(), "move"));
        let shown = piece.stats.moves.min(8);
        let pitch = ((area.w - ui.width(&words, NOTE) - 7.) / f32::from(shown.max(1))).min(17.);
        if pitch >= 8. {
            for (index, place) in
                (0..).zip(area.cut_right(pitch * f32::from(shown)).columns(shown.into(), 0.))
            {
                let (edge, fill) =
                    if index < piece.moves_left { (INK, theme::GOLD) } else { (theme::EDGE, theme::WELL) };
                ui.diamond(place.center(), vec2(pitch * 0.46, 8.5), edge);
                ui.diamond(place.center(), vec2(pitch * 0.46 - 1.6, 6.8), fill);
            }
        }
        ui.text(area.inset(3., 0.), &words, NOTE.right());
    }
}

#[derive(Clone, Copy)]
pub struct PieceCard<'a> {
    pub mode: ModeLine<'a>,
    pub piece: Option<Piece>,
    /// The size of its hand, if that is known.
    pub spells: usize,
    /// The view whose illusions may be marked just now.
    pub secrets: Option<View<'a>>,
}

impl PieceCard<'_> {
    /// A brief card has its numbers in a row, with no bars.
    pub(super) fn draw(&self, scene: &Scene, ui: &mut Ui, flow: &mut Rect, is_brief: bool) {
        self.mode.draw(ui, flow.cut_top(ModeLine::HEIGHT));
        let rule = flow.cut_top(8.).centred(flow.w, 1.);
        ui.fade_across(rule, theme::BRASS.faded(0.5), theme::BRASS.faded(0.));
        if let Some(piece) = &self.piece {
            self.introduce(scene, ui, flow, piece, is_brief);
            if gauges::has_gauges(scene) {
                ui.pictorial(|ui| gauges::draw_gauges(scene, ui, flow.cut_top(24.).inset(1.5, 4.), piece));
            }
            // A row is kept for them, so that the card does not change its size from one piece to the next.
            let (top, tags) = (flow.y, tags(scene, piece, self.secrets));
            draw_tags(ui, flow, &tags);
            flow.cut_top(TAGS - (flow.y - top));
        }
        draw_alignment(scene, ui, flow);
    }

    fn introduce(&self, scene: &Scene, ui: &mut Ui, flow: &mut Rect, piece: &Piece, is_brief: bool) {
        let (kind, colour) = (scene.board().kind(piece), scene.colour(piece.side));
        let (side, mut beside) = (if is_brief { 56. } else { 96. }, *flow);
        let portrait = beside.cut_left(side + 10.).cut_left(side).cut_top(side);
        ui.pictorial(|ui| {
            kit::portrait(
                ui,
                portrait,
                Subject::seated(kind, &scene.seats[piece.side.index()]),
                Some(colour),
            );
            draw_worn(scene, ui, portrait, piece);
        });
        kit::words(ui, &mut beside, &kind.name, HEADING.size(if is_brief { 18. } else { 19. }));
        let mut stats = Stat::of(kind, piece.stats);
        let spells = Stat { icon: "icon_book", name: "Spells", value: self.spells, colour: theme::MAGIC };
        stats.extend((self.spells > 0).then_some(spells));
        match is_brief {
            true => draw_stats(ui, &mut beside, &stats),
            false => stats.iter().for_each(|stat| draw_bar(ui, beside.cut_top(18.), stat)),
        }
        flow.cut_top((beside.y - flow.y).max(side + 1.) + 3.);
    }
}

fn draw_bar(ui: &mut Ui, mut row: Rect, stat: &Stat) {
    ui.picture(stat.icon, row.cut_left(18.).centred(18., 18.));
    ui.text(row.cut_left(66.).inset(4., 0.), stat.name, BODY.colour(theme::SOFT));
    let value = stat.value.to_string();
    let figure = row.cut_right(ui.width(&value, LABEL).max(20.) + 4.);
    ui.text(figure, &value, LABEL.right());
    for (index, notch) in row.centred(row.w, 10.).columns(10, 1.7).enumerate() {
        ui.fill(notch, if index < stat.value { stat.colour } else { Color::from_hex(0x363049) });
    }
}

/// Each number after its icon.
pub(super) fn draw_stats(ui: &mut Ui, flow: &mut Rect, stats: &[Stat]) {
    let needs = |stat: &Stat| 23. + ui.width(&stat.value.to_string(), LABEL);
    let gap = ((flow.w - stats.iter().map(needs).sum::<f32>()) / stats.len() as f32).clamp(3., 18.);
    let (widths, mut row) = (stats.iter().map(needs).collect::<Vec<_>>(), flow.cut_top(26.));
    for (stat, width) in stats.iter().zip(widths) {
        if row.w < width {
            row = flow.cut_top(26.);
        }
        let mut place = row.cut_left(width + gap);
        ui.picture(stat.icon, place.cut_left(22.).centred(21., 21.));
        ui.text(place, &stat.value.to_string(), LABEL);
    }
}

/// The height of a row of tags.
const TAGS: f32 = 24.;

/// All of them, in as many rows as they need.
pub(super) fn draw_tags(ui: &mut Ui, flow: &mut Rect, mut tags: &[(String, Color)]) {
    while !tags.is_empty() {
        let mut room = flow.w;
        let fits = |(tag, _): &&(String, Color)| {
            room -= ui.width(tag, LABEL.size(12.)) + 18.;
            room >= 0.
        };
        let (row, rest) = tags.split_at(tags.iter().take_while(fits).count().max(1));
        kit::tags(ui, flow.cut_top(TAGS), row);
        tags = rest;
    }
}

fn draw_alignment(scene: &Scene, ui: &mut Ui, flow: &mut Rect) {
    let (board, side) = (scene.board(), scene.board().side(scene.board().active()));
    if side.horde {
        let pieces = text::counted(board.pieces_of(board.active()).count(), "piece");
        kit::words(ui, flow, &format!("A horde of {pieces}, with no wizard"), NOTE.size(13.));
        return;
    }
    let (mut row, style) = (flow.cut_top(26.), LABEL.size(13.).colour(theme::alignment(side.alignment)));
    kit::yin_yang(ui, row.cut_left(30.).cut_left(24.).centred(24., 24.), scene.tilt);
    let reading = match (text::capitalised(text::alignment(side.alignment)), side.alignment) {
        (lean, 0) => lean,
        (lean, by) => format!("{lean} {by:+}"),
    };
    let label = row.cut_left(ui.width("Good +10", style) + 10.);
    ui.text(label, &reading, style);
    let (bar, grey) = (row.centred(row.w - 12., 7.), Color::from_hex(0x7d7690));
    ui.rounded(bar.inset(-1.5, -1.5), 3., INK);
    ui.fade_across(Rect { w: bar.w / 2., ..bar }, theme::EVIL, grey);
    ui.fade_across(Rect { x: bar.center().x, w: bar.w / 2., ..bar }, grey, theme::GOOD);
    bar.columns(10, 0.).skip(1).for_each(|notch| ui.fill(Rect { w: 1., ..notch }, INK.faded(0.55)));
    let mark = bar.center() + Vec2::X * scene.tilt / 20. * bar.w;
    ui.diamond(mark, vec2(7., 10.), INK);
    ui.diamond(mark, vec2(4.8, 7.), theme::WHITE);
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
    // A story speaks of the piece by this name.
    tags.extend(board.tag(piece).map(|tag| (text::tag_name(tag), theme::GOLD)));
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
    let wraps = length * if ui.is_compact() { 1. } else { 0.85 } > width - 22.;
    let line = if wraps { ui.paragraph_height(width - 16., words, style) } else { ui.line_height(style) };
    let left = (middle - width / 2.).max(strip.x).min(strip.right() - width);
    let slip = Rect::new(left, strip.bottom() - line - 6., width, line + 6.);
    ui.rounded(slip, 13., theme::NIGHT.faded(0.8));
    if wraps {
        ui.paragraph(slip.inset(8., 3.), words, style);
    } else {
        ui.text(slip.inset(11., 0.), words, style);
    }
}
