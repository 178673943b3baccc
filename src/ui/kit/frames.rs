//! Panels, dialogs and the small marks that go in them.

use super::Ui;
use crate::art::Emblem;
use crate::content::Colour;
use crate::ui::paint::{Color, Pose, Rect, RectExt, TextRun, TextStyle, Tone, Vec2, rect, vec2};
use crate::ui::theme::{self, BODY, CAPTION, LABEL, TITLE};

/// Returns the room inside, below the caption if there is one.
pub fn panel(ui: &mut Ui, area: Rect, caption: &str, edge: Color) -> Rect {
    ui.plate(area, 7., theme::PANEL, edge);
    ui.fill(rect(area.x + 6., area.y + 1., area.w - 12., 1.), theme::WHITE.faded(0.06));
    let mut inner = area.inset(14., 7.);
    if !caption.is_empty() {
        self::caption(ui, inner.cut_top(19.), caption);
    }
    inner
}

pub fn caption(ui: &mut Ui, area: Rect, caption: &str) {
    let end = ui.text(area, &caption.to_uppercase(), CAPTION).right() + 8.;
    let rule = rect(end, area.center().y, (area.right() - end).max(0.), 1.);
    ui.fade_across(rule, theme::BRASS.faded(0.5), theme::BRASS.faded(0.));
}

/// A titled box. Returns the room inside.
pub fn sheet(ui: &mut Ui, area: Rect, title: &str) -> Rect {
    ui.showing(title);
    ui.plate(area, 14., theme::PANEL, theme::BRASS.mix(theme::INK, 0.3));
    ui.outline(area.inset(5., 5.), 10., 1., theme::BRASS.faded(0.18));
    let mut inner = area.inset(margins(ui).x, margins(ui).y);
    self::title(ui, &mut inner, title);
    inner
}

/// Between a sheet's edge and its content.
pub(super) fn margins(ui: &Ui) -> Vec2 {
    if ui.is_narrow() || ui.is_short() { vec2(16., 12.) } else { vec2(28., 20.) }
}

/// One that is too long for a line wraps.
pub(super) fn title(ui: &mut Ui, flow: &mut Rect, title: &str) {
    let (size, height, gap) = match (ui.is_short(), ui.is_narrow()) {
        (true, _) => (22., 28., 6.),
        (_, true) => (24., 38., 8.),
        _ => (30., 40., 10.),
    };
    let style = TITLE.size(size).centre();
    if title.is_empty() || ui.tight_width(title, style) > flow.w - 60. {
        return super::words(ui, flow, title, style.size(size * 0.86));
    }
    let written = ui.text(flow.cut_top(height).inset(30., 0.), title, style);
    for side in [-1., 1.] {
        ui.diamond(written.center() + vec2(side * (written.w / 2. + 20.), 0.), vec2(5., 5.), theme::BRASS);
    }
    flow.cut_top(gap);
}

/// A sunken plate, for a group of things on a sheet.
pub fn well(ui: &mut Ui, area: Rect) {
    list_row(ui, area, false);
}

/// A line or two in the middle of `area`, such as what a footer has left between its buttons.
pub fn footnote(ui: &mut Ui, area: Rect, words: &str, style: TextStyle) {
    let width = area.w - 24.;
    let height = ui.paragraph_height(width, words, style).min(area.h + 8.);
    ui.paragraph(area.centred(width, height), words, style.centre());
}

/// What a row of a list is written on.
pub fn list_row(ui: &mut Ui, area: Rect, chosen: bool) {
    let fill = if chosen { theme::WELL.mix(theme::SKY, 0.18) } else { theme::WELL };
    ui.plate(area, 8., [fill; 2], if chosen { theme::SKY } else { theme::BORDER });
}

pub fn pip(ui: &mut Ui, centre: Vec2, size: f32, colour: Colour) {
    ui.picture(Emblem::Pip(colour), Rect::around(centre, size, size));
}

/// It tilts with `alignment`, so that the light half is on top for the good and the dark for the evil.
pub fn yin_yang(ui: &mut Ui, area: Rect, alignment: f32) {
    ui.posed(
        Emblem::YinYang,
        area,
        Pose { angle: -alignment * std::f32::consts::FRAC_PI_2 / 10., ..Pose::STILL },
    );
}

/// A light, half or dark disc, so that alignment does not rest on colour alone.
pub fn alignment_disc(ui: &mut Ui, centre: Vec2, alignment: i8, colour: Color) {
    ui.disc(centre, 5., colour);
    if alignment >= 0 {
        let outer = ui.clip(rect(centre.x - 5., centre.y - 5., if alignment == 0 { 5. } else { 10. }, 10.));
        ui.disc(centre, 3.5, theme::WHITE);
        ui.unclip(outer);
    }
}

/// Small labels in a row. Those that do not fit are left out, so put the important ones first.
pub fn tags(ui: &mut Ui, mut area: Rect, tags: &[(String, Color)]) {
    let width =
        |ui: &Ui, size| tags.iter().map(|(tag, _)| ui.width(tag, LABEL.size(size)) + 18.).sum::<f32>();
    let style = LABEL.size(if width(ui, 12.) <= area.w { 12. } else { 10.5 }).centre();
    for (tag, colour) in tags {
        let width = ui.width(tag, style) + style.size;
        if width <= area.w {
            let pill = area.cut_left(width).centred(width, 20.);
            ui.plate(pill, 10., [colour.mix(theme::PANEL[1], 0.82); 2], colour.mix(theme::PANEL[1], 0.55));
            ui.text(pill, tag, style.colour(*colour));
            area.cut_left(4.);
        }
    }
}

/// A note that floats at the top of the screen. Returns its height.
pub fn toast(ui: &mut Ui, top: f32, text: &str, opacity: f32) -> f32 {
    let (screen, runs) = (ui.screen(), [TextRun::plain(text)]);
    let width = (ui.width(text, BODY) + 2.).min(640.).min(screen.w - 48.);
    let height = ui.rich_height(width, &runs, BODY).min(screen.h / 4.);
    let area = rect(screen.center().x - width / 2., top + 10., width, height);
    ui.plate(area.inset(-16., -10.), 9., [theme::WELL.faded(0.96 * opacity); 2], theme::GOLD.faded(opacity));
    #[cfg(test)]
    ui.lettering.retain(|hidden| !hidden.area.overlaps(&area));
    ui.rich(area, &runs, BODY.colour(theme::CREAM.faded(opacity)).centre());
    height + 26.
}
