//! What several of the Gauntlet's screens draw.

use super::ActiveRun;
use crate::art::Look;
use crate::content::{Boss, Colour, Relic, Ruleset};
use crate::gauntlet::{Edition, Pace, Run, Troop, WaveOutcome, boss, explain_relic, grouped};
use crate::ui::book::BookEntry;
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, TextStyle, Tone, vec2};
use crate::ui::screens::backdrop;
use crate::ui::theme::{self, CAPTION, HEADING, LABEL, NOTE};
use std::f32::consts::TAU;

pub const PLAYER: Colour = Colour::Azure;
pub const HORDE: Colour = Colour::Flame;
pub const VILLAGERS: Colour = Colour::Sun;

/// That of a sheet, where there is room.
pub const WIDTH: f32 = 980.;
/// The least widths of a sheet's two halves.
pub const HALVES: [f32; 2] = [280.; 2];
/// What a [`score`] may need.
pub const SCORE_WIDTH: f32 = 130.;
/// From one mark of a [`road`] to the next.
pub const STRIDE: f32 = 22.;

/// A titled sheet under the night sky. Gives the room inside, and the id of the button that was pressed.
///
/// A compact screen has no room for `note` by the buttons, so there its words belong in the body.
pub fn open_sheet<'a>(
    ui: &mut Ui,
    title: &'a str,
    footer: &'a [Control],
    note: &'a str,
) -> (Rect, Option<&'a str>) {
    backdrop::draw(ui);
    let sheet = Dialog::new(title, WIDTH).undimmed().tall(if ui.is_upright() { 900. } else { 660. });
    sheet.footer(footer).note(if ui.is_compact() { "" } else { note }, NOTE.size(13.)).frame(ui)
}

/// The words that [`open_sheet`] had no room for.
pub fn note(ui: &mut Ui, flow: &mut Rect, note: &str) {
    if ui.is_compact() {
        kit::words(ui, flow, note, NOTE.centre());
    }
}

/// The button that Esc presses too.
pub fn way_out(label: &str) -> Control<'_> {
    Control::new(label).id("leave").key(Key::Escape)
}

/// A leaf for a page of the book to be shown on. Returns the room on it.
pub fn leaf(ui: &mut Ui, area: Rect, is_lit: bool) -> Rect {
    if is_lit {
        ui.outline(area.inset(-3., -3.), 12., 3., theme::GOLD);
    }
    ui.plate(area, 10., [theme::PARCHMENT, Color::from_hex(0xe6d2a4)], theme::RULE);
    ui.outline(area.inset(4., 4.), 7., 1., theme::RULE.faded(0.35));
    area.inset(14., 8.)
}

/// A page of the book on a leaf of its own, which is `spare` taller than it must be.
pub fn card(ui: &mut Ui, flow: &mut Rect, entry: &BookEntry, spare: f32) {
    // Where it scrolls anyway, it may as well have its picture.
    let picture = if ui.is_compact() { 96. } else { 0. };
    let area = kit::row(ui, flow, entry.height(ui, flow.w - 28.) + 16. + picture + spare);
    let page = leaf(ui, area, false);
    entry.show(ui, page);
}

/// The wizards and orbs of `run`, taken from the left of `area`: one picture for each, if that leaves `kept`.
pub fn reserves(ui: &mut Ui, area: &mut Rect, kept: f32, ruleset: &Ruleset, run: &Run) {
    let wizard = Subject::creature(&ruleset[run.terms.wizard(ruleset)], PLAYER);
    let most = if area.w - kept < area.h * 6.8 + 66. { 1 } else { 5 };
    for (subject, count) in [(wizard, run.wizards), (Subject::orb(1, false), run.orbs)] {
        let (side, shown) = (area.h, if (1..=most).contains(&count) { count } else { 1 });
        let row = area.cut_left(side * (0.4 + 0.6 * f32::from(shown)));
        for place in 0..shown {
            let square = Rect { x: row.x + side * 0.6 * f32::from(place), w: side, ..row };
            kit::figure(ui, subject, square, Pose::STILL.faded(if count == 0 { 0.3 } else { 1. }));
        }
        let style = LABEL.colour(if count == 0 { theme::MUTED } else { theme::CREAM });
        area.cut_left(ui.text(*area, &format!("×{count}"), style).w + 12.);
    }
}

/// The score, taken from the right of `area`.
pub fn score(ui: &mut Ui, area: &mut Rect, points: i64, style: TextStyle) {
    area.cut_right(ui.text(*area, &grouped(points), style.colour(theme::GOLD).right()).w + 8.);
    if ui.width("SCORE", CAPTION) <= area.w {
        area.cut_right(ui.text(*area, "SCORE", CAPTION.right()).w + 16.);
    }
}

/// What sets a run apart from the usual.
pub(super) fn badges(active: &ActiveRun) -> Vec<(String, Color)> {
    let all = [
        (active.run_store.is_none(), "Practice", theme::VENOM),
        (active.run.terms.pace == Pace::Gentle, "Gentle", theme::GOOD),
        (active.run.modded, "Mods", theme::MAGIC),
        (active.run.edition == Edition::First, "Old rules", theme::NEUTRAL),
        (active.run.peril.is_some(), "Peril", theme::EMBER),
        (active.run.won_at.is_some(), "Won", theme::GOLD),
    ];
    all.into_iter().filter(|&(is_so, ..)| is_so).map(|(_, word, colour)| (word.to_owned(), colour)).collect()
}

/// A mark for each of the last waves that fit: a gem if it was cleared, a skull if lost, and a ring if given up.
pub fn road(ui: &mut Ui, area: Rect, waves: &[WaveOutcome]) {
    let (across, down) = ((area.w / STRIDE).max(1.) as usize, (area.h / STRIDE).max(1.) as usize);
    for (index, outcome) in waves[waves.len().saturating_sub(across * down)..].iter().enumerate() {
        let centre = area.point() + (vec2((index % across) as f32, (index / across) as f32) + 0.5) * STRIDE;
        match outcome {
            WaveOutcome::Cleared => {
                ui.diamond(centre, vec2(8., 10.), theme::INK);
                ui.diamond(centre, vec2(6., 8.), theme::GOLD);
                ui.diamond(centre - vec2(0., 2.), vec2(2.5, 3.5), theme::CREAM);
            }
            WaveOutcome::Lost => ui.picture("icon_skull", Rect::around(centre, 20., 20.)),
            WaveOutcome::GivenUp => ui.ring(centre, vec2(6., 6.), 2., theme::MUTED),
        }
    }
}

/// The wizard in glory, or its shade, in `area`. Its light fills `whole`.
pub fn wizard_at_the_end(
    ui: &mut Ui,
    area: Rect,
    whole: Rect,
    ruleset: &Ruleset,
    run: &Run,
    is_glorious: bool,
) {
    let (side, wizard) = (area.h.min(230.), &ruleset[run.terms.wizard(ruleset)]);
    let (picture, outer) = (area.centred(side, side), ui.clip(whole.inset(2., 2.)));
    if is_glorious {
        let turn = ui.animation_time() * 0.08;
        for ray in (0..14u8).map(|ray| f32::from(ray) * TAU / 14. + turn) {
            ui.ray(picture.center(), [ray, ray + 0.2], whole.w * 0.6, theme::GOLD.faded(0.22));
        }
    }
    ui.glow(picture.center(), side * 0.8, if is_glorious { theme::GOLD } else { theme::GOOD }.faded(0.35));
    match is_glorious {
        true => kit::figure(ui, Subject::creature(wizard, PLAYER), picture, Pose::STILL),
        false => {
            kit::figure(ui, Subject::shade(wizard), picture, Pose { hem: 0.3, ..Pose::STILL.faded(0.8) })
        }
    }
    ui.unclip(outer);
}

/// A strip with the reserves and the score.
pub(super) fn standing(ui: &mut Ui, flow: &mut Rect, active: &ActiveRun, ruleset: &Ruleset) {
    let (strip, badges) = (kit::row(ui, flow, 40.), badges(active));
    kit::well(ui, strip);
    let (mut area, run) = (strip.inset(12., 4.), &active.run);
    reserves(ui, &mut area, SCORE_WIDTH, ruleset, run);
    score(ui, &mut area, run.score.into(), HEADING);
    let has_room = area.w >= 66. * badges.len() as f32;
    kit::tags(ui, if has_room { area } else { flow.cut_top(24.) }, &badges);
}

/// A kind of enemy and how many there are, with a mask if some are illusions.
pub fn troop(ui: &mut Ui, mut place: Rect, ruleset: &Ruleset, troop: &Troop, is_chosen: bool) {
    let edge = if is_chosen { theme::GOLD } else { theme::BORDER };
    ui.plate(place, 7., [theme::WELL.mix(theme::side(HORDE), 0.14), theme::WELL], edge);
    let (count, corner) = (format!("×{}", troop.count), place.point() + vec2(place.w - 9., 5.));
    let number = place.cut_right(ui.width(&count, LABEL) + 6.);
    let side = place.w.min(place.h - 4.);
    kit::figure(
        ui,
        Subject::creature(&ruleset[troop.creature], HORDE),
        place.centred(side, side),
        Pose::STILL,
    );
    ui.text(number, &count, LABEL.colour(theme::CREAM));
    if troop.illusions > 0 {
        ui.picture("icon_mask", Rect::around(corner, 20., 20.));
    } else if troop.is_new {
        ui.spark(corner, 7., theme::GOLD);
    }
}

pub fn boss<'a>(ruleset: &'a Ruleset, boss: &Boss) -> Subject<'a> {
    Subject::creature(&ruleset[boss::wizard(ruleset, boss)], boss::COLOUR).with_face(boss.face)
}

pub fn relic(relic: &Relic) -> Subject<'_> {
    Subject::Sprite(&relic.sprite, &relic.name, Look::team(PLAYER))
}

pub fn relic_entry<'a>(ruleset: &Ruleset, of: &'a Relic) -> BookEntry<'a> {
    let mut entry = BookEntry::blank(of.name.clone(), relic(of));
    entry.qualities = vec!["relic".to_owned(), "for the rest of the run".to_owned()];
    (entry.rules, entry.flavour) = (explain_relic(ruleset, of), &of.description);
    entry
}

/// Squares for `count` small pictures, from the left, on as many lines as they need.
pub fn shelf(flow: &mut Rect, count: usize) -> Vec<Rect> {
    const PITCH: f32 = 46.;
    let across = ((flow.w / PITCH) as usize).max(1);
    let lines = flow.cut_top(count.div_ceil(across) as f32 * PITCH);
    let corner =
        |index: usize| lines.point() + vec2((index % across) as f32, (index / across) as f32) * PITCH;
    (0..count).map(corner).map(|corner| Rect::new(corner.x, corner.y, 40., 40.)).collect()
}
