//! What several of a campaign's screens draw.

use crate::content::{Colour, DriftRange, Objective, Ruleset, SpellId, Verdict};
use crate::text;
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Color, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::scene::draw_goal_icon;
use crate::ui::theme::{self, BODY, CAPTION, LABEL};
use std::f32::consts::TAU;

pub const PLAYER: Colour = Colour::Azure;

/// What a wizard is called, from the most evil to the most good.
const REPUTES: [&str; 7] = ["Dreadful", "Wicked", "Shifty", "Undecided", "Decent", "Upright", "Saintly"];

pub fn repute(drift: i8) -> &'static str {
    REPUTES[(3 + drift.signum() * ((drift.abs() + 2) / 3).min(3)) as usize]
}

/// "2 towards good", unless it is nothing.
pub fn leaning(by: i8) -> Option<String> {
    (by != 0).then(|| format!("{} towards {}", by.abs(), text::alignment(by)))
}

/// A scale from evil to good, under the wizard's repute. It needs 40 units of height.
pub fn drift(ui: &mut Ui, area: Rect, drift: i8) {
    let mut area = area.centred(area.w.min(340.), 40.);
    let words = area.cut_top(18.);
    ui.text(words, "EVIL", CAPTION.colour(theme::EVIL));
    ui.text(words, "GOOD", CAPTION.colour(theme::GOOD).right());
    let name = if drift == 0 { repute(0).to_owned() } else { format!("{} {drift:+}", repute(drift)) };
    ui.text(words.inset(46., 0.), &name, LABEL.size(14.).colour(theme::alignment(drift)).centre());
    let bar = area.centred(area.w - 20., 6.);
    ui.rounded(bar.inset(-2., -2.), 5., theme::INK);
    let mut good = bar;
    ui.fade_across(good.cut_left(bar.w / 2.), theme::EVIL, theme::EDGE);
    ui.fade_across(good, theme::EDGE, theme::GOOD);
    let at = bar.center() + Vec2::X * bar.w / 2. * f32::from(drift) / f32::from(DriftRange::MOST);
    ui.glow(at, 18., theme::alignment(drift).faded(0.5));
    kit::yin_yang(ui, Rect::around(at, 22., 22.), drift.into());
}

pub fn star(ui: &mut Ui, centre: Vec2, size: f32, is_earned: bool) {
    let facets = if is_earned { [0xffe28a, 0xe8a830] } else { [0x5a5278, 0x453e60] }.map(Color::from_hex);
    for (radius, facets) in [(size * 0.5 + 2.5, [theme::INK; 2]), (size * 0.5 - 1., facets)] {
        let corner = |index: u8| {
            let reach = if index.is_multiple_of(2) { radius } else { radius * 0.52 };
            centre + Vec2::from_angle(TAU * (f32::from(index) / 10. - 0.25)) * reach
        };
        // Each arm is convex, as a polygon must be, and its shaded half lies over it.
        for tip in (2..12).step_by(2) {
            ui.polygon(&[centre, corner(tip - 1), corner(tip), corner(tip + 1)], facets[0]);
            ui.polygon(&[centre, corner(tip), corner(tip + 1)], facets[1]);
        }
    }
}

/// A row of `most` stars, of which the first are `earned`.
pub fn stars(ui: &mut Ui, centre: Vec2, size: f32, earned: u8, most: u8) {
    let pitch = size * (4.4 / f32::from(most)).min(1.02);
    for index in 0..most {
        let offset = f32::from(index) - f32::from(most - 1) / 2.;
        star(ui, centre + vec2(offset * pitch, 0.), size, index < earned);
    }
}

/// A star and "7 of 40", taken from the right of `area`.
pub fn star_count(ui: &mut Ui, area: &mut Rect, [earned, most]: [u32; 2]) {
    area.cut_right(ui.text(*area, &format!("{earned} of {most}"), LABEL.colour(theme::CREAM).right()).w + 4.);
    star(ui, area.cut_right(26.).center(), 24., true);
}

/// One of the player's objectives, with how it has turned out if it has.
pub fn goal(ui: &mut Ui, flow: &mut Rect, objective: &Objective, verdict: Option<Verdict>) {
    let words = text::objective(objective) + if objective.optional { " (optional)" } else { "" };
    let style =
        BODY.size(15.).colour(if verdict == Some(Verdict::Failed) { theme::MUTED } else { theme::TEXT });
    let square = kit::illustrated(ui, flow, 24., |ui, flow| kit::line(ui, flow, &words, style));
    match objective.optional {
        true => star(ui, square.center(), 20., verdict != Some(Verdict::Failed)),
        false => draw_goal_icon(ui, square.inset(1., 1.), objective, verdict),
    }
    flow.cut_top(3.);
}

/// Small pictures of `spells`, on as many lines as they need. Gives the one that is pointed at.
pub fn spell_row(ui: &mut Ui, flow: &mut Rect, ruleset: &Ruleset, spells: &[SpellId]) -> Option<SpellId> {
    const PITCH: f32 = 44.;
    let mut pointed = None;
    for line in spells.chunks(((flow.w / PITCH) as usize).max(1)) {
        let mut strip = flow.cut_top(PITCH).cut_top(PITCH - 4.);
        for &spell in line {
            let square = strip.cut_left(PITCH).cut_left(PITCH - 4.);
            kit::portrait(ui, square, Subject::spell(ruleset, &ruleset[spell], PLAYER), None);
            pointed = pointed.or(ui.hovers(square).then_some(spell));
        }
    }
    pointed
}
