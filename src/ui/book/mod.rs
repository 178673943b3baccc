//! An open book, for both the spell book and the codex.

mod illustration;
mod page;

pub use page::BookEntry;

use super::kit::{self, Subject, Ui};
use super::paint::{Color, Face, Pose, Rect, RectExt, TextStyle, Tone, Vec2, rect, vec2};
use super::theme::{self, INK, LABEL, PARCHMENT, RULE, SEPIA};

pub const SMALL_PRINT: TextStyle = TextStyle::new(Face::Sans, 13., SEPIA);
const STAMP: Color = Color::from_hex(0x5c4630);
const GILT: Color = Color::from_hex(0xb9801e);

/// Whether two pages side by side in `area` would each be worth reading.
pub fn has_two_pages(area: Rect) -> bool {
    area.w >= 540.
}

/// Draws a book whose left page fills `area`, and whose right page lies off the screen. Returns the room on it.
pub fn leaf(ui: &mut Ui, area: Rect) -> Rect {
    let outer = ui.clip(area.inset(0., -4.));
    let [page, _] = open(ui, Rect { w: 2. * (area.w - 12.), ..area });
    ui.unclip(outer);
    page
}

/// Takes the foot of `page`, under a rule.
pub fn footer(ui: &mut Ui, page: &mut Rect) -> Rect {
    let mut foot = page.cut_bottom(if ui.is_compact() { 48. } else { 28. });
    rule(ui, foot.cut_top(if ui.is_compact() { 6. } else { 2. }));
    foot.cut_top(ui.target(foot.h - 2.))
}

/// Draws the book in `area`, and returns the room on its two pages.
pub fn open(ui: &mut Ui, area: Rect) -> [Rect; 2] {
    ui.plate(area, 14., [0x5c2a48, 0x38182f].map(Color::from_hex), INK);
    ui.outline(area.inset(6., 6.), 10., 1., theme::BRASS.faded(0.6));
    for (x, y) in [(0., 0.), (1., 0.), (0., 1.), (1., 1.)] {
        let (corner, inward) = (area.point() + area.size() * vec2(x, y), vec2(1. - 2. * x, 1. - 2. * y));
        for (grow, colour) in [(2., INK), (0., Color::from_hex(0xdcab48))] {
            let mut cap = [(0., 46.), (0., 8.), (8., 0.), (46., 0.)].map(|(x, y): (f32, f32)| {
                corner
                    + inward
                        * (vec2(x, y)
                            + grow * if x + y > 40. { vec2(x, y) / 16. - 1. } else { Vec2::NEG_ONE })
            });
            if x != y {
                cap.reverse();
            }
            ui.polygon(&cap, colour);
        }
    }
    // A small book has slim margins.
    let (leaves, [outer, inner]) = match area.w >= 800. && area.h >= 480. {
        true => (area.inset(20., 15.), [22., 28.]),
        false => (area.inset(14., 12.), [13., 23.]),
    };
    for (drop, colour) in [(6., 0xa88c60), (3., 0xcdb484)] {
        let edge = rect(leaves.x - drop, leaves.bottom() - 9., leaves.w + 2. * drop, 9. + drop);
        ui.fill(edge, Color::from_hex(colour));
        [leaves.x - drop, leaves.right()]
            .into_iter()
            .for_each(|x| ui.fill(rect(x, leaves.y + drop, drop, leaves.h), Color::from_hex(colour)));
    }
    let spine = leaves.center().x;
    let tones = [(0., 0xa48658), (0.04, 0xdcc494), (0.14, 0xf1e3bf), (0.9, 0xf1e3bf), (1., 0xe2cd9f)];
    for side in [-1., 1.] {
        for pair in tones.windows(2) {
            let [(a, left), (b, right)] = if side > 0. { [pair[0], pair[1]] } else { [pair[1], pair[0]] };
            let [from, to] = [a, b].map(|share| spine + side * share * leaves.w / 2.);
            ui.fade_across(
                Rect { x: from, w: to - from, ..leaves },
                Color::from_hex(left),
                Color::from_hex(right),
            );
        }
        // The pages curve down into the spine.
        let dip =
            [(0., 9.), (9., 4.), (24., 1.), (48., 0.)].map(|(x, y)| vec2(spine + side * x, leaves.y + y));
        for pair in dip.windows(2) {
            let mut sliver = [vec2(spine, leaves.y - 1.), pair[1], pair[0]];
            if side < 0. {
                sliver.reverse();
            }
            ui.polygon(&sliver, Color::from_hex(0x592846));
        }
    }
    ui.fill(rect(spine - 0.5, leaves.y + 8., 1.5, leaves.h - 8.), Color::from_hex(0x6e5234));
    let ribbon = Color::from_hex(0xa82c3c);
    for (near, far) in [([3., 93.], [11.5, 84.]), ([11.5, 84.], [20., 93.])] {
        let point = |x: f32, y: f32| vec2(spine + x, leaves.y + y);
        ui.polygon(
            &[
                point(near[0] - 0.4, 7. - near[0] * 0.3),
                point(far[0] + 0.4, 7. - far[0] * 0.3),
                point(far[0] + 0.4, far[1]),
                point(near[0] - 0.4, near[1]),
            ],
            ribbon,
        );
    }
    let page = rect(
        leaves.x + outer,
        leaves.y + outer / 2.,
        leaves.w / 2. - outer - inner,
        leaves.h - outer / 2. - 5.,
    );
    [page, Rect { x: spine + inner, ..page }]
}

pub fn rule(ui: &mut Ui, area: Rect) {
    ui.fill(Rect { h: 1.2, ..area }, RULE);
}

/// A key or a code letter, taken from the left of `room`.
fn stamp(ui: &mut Ui, room: &mut Rect, letters: &str) {
    let width = kit::key_width(ui, letters) - 1.;
    let area = room.cut_left(width).centred(width, 19.);
    ui.rounded(area, 4., STAMP);
    ui.text(area, letters, LABEL.size(12.).colour(PARCHMENT).centre());
    room.cut_left(3.);
}

/// Stamps and what they mean, spread along a line.
pub fn legend(ui: &mut Ui, mut area: Rect, items: &[(&str, &str)]) {
    let width = |ui: &Ui, &(letters, meaning): &(&str, &str)| {
        kit::key_width(ui, letters) + 6. + ui.width(meaning, SMALL_PRINT)
    };
    let needed: f32 = items.iter().map(|item| width(ui, item)).sum();
    let (squeeze, gap) =
        ((area.w / needed).min(1.), (area.w - needed).max(0.) / (items.len() as f32 - 1.).max(1.));
    for item in items {
        let mut room = area.cut_left(width(ui, item) * squeeze);
        stamp(ui, &mut room, item.0);
        ui.text(room.offset(Vec2::X * 2.), item.1, SMALL_PRINT);
        area.cut_left(gap);
    }
}

/// The start of a row in a list: its highlight, picture and name. `tail` is kept clear at the right, and returned.
pub fn row(ui: &mut Ui, mut area: Rect, entry: &BookEntry, chosen: bool, usable: bool, tail: f32) -> Rect {
    if chosen {
        ui.rounded(area.inset(-4., 0.), 7., Color::from_hex(0xfff8dc));
        ui.outline(area.inset(-4., 0.), 7., 2., GILT);
    } else {
        ui.fill(Rect { y: area.bottom() - 1., h: 1., ..area }, RULE.faded(0.22));
    }
    let (side, opacity) = (area.h.min(42.) - 5., if usable { 1. } else { 0.45 });
    let tile = area.cut_left(side).centred(side, side);
    let backing = Color::from_hex(theme::by_alignment(entry.alignment, [0x4f2560, 0x4c4658, 0x27507c]));
    ui.plate(tile, 6., [backing.faded(opacity); 2], theme::SCRIPT.faded(opacity));
    let margin = if matches!(entry.subject, Subject::Ground(..)) { -2. } else { 0.5 };
    kit::figure(ui, entry.subject, tile.inset(margin, margin), Pose::STILL.faded(opacity));
    let ink = theme::alignment_on_parchment(entry.alignment).faded(opacity);
    kit::alignment_disc(ui, area.cut_left(20.).center(), entry.alignment, ink);
    let rest = area.cut_right(tail);
    let style = TextStyle::new(Face::Heading, if area.w < 170. { 15. } else { 16. }, ink);
    if ui.width(&entry.name, style.size(12.)) <= area.w {
        ui.text(area, &entry.name, style);
    } else {
        let lines = area.centred(area.w, 2. * ui.line_height(style.size(12.)));
        ui.paragraph(lines, &entry.name, style.size(12.));
    }
    rest
}
