//! The picture on a page: its subject under a night sky.

use crate::rules::Square;
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::scene::scatter;
use crate::ui::theme::{self, SCRIPT};
use std::f32::consts::TAU;

/// A creature `stands` on the ground, and anything else floats over it.
pub fn illustrate(ui: &mut Ui, area: Rect, subject: Subject, alignment: i8, stands: bool) {
    let sky =
        theme::by_alignment(alignment, [[0x1c0f30, 0x5a2458], [0x1b1a36, 0x4a4468], [0x161b40, 0x2c4c84]]);
    let ([high, low], light) = (sky.map(Color::from_hex), theme::alignment(alignment));
    ui.plate(area, 9., [high, low], SCRIPT);
    let scene = area.inset(4., 4.);
    let outer = ui.clip(scene);
    ui.glow(area.center(), area.h * 0.9, theme::GOLD.faded(0.5));
    let turn = ui.animation_time() * 0.05;
    for ray in (0..12u8).map(|ray| f32::from(ray) * TAU / 12. + turn) {
        ui.ray(area.center(), [ray, ray + 0.2], area.w * 0.7, theme::CREAM.faded(0.16));
    }
    for star in (0..22).map(|star| Square::new(star, 3)) {
        let place = vec2(scatter(star, 100).into(), scatter(star.offset(0, 1), 80).into()) / 100.;
        ui.spark(
            area.point() + area.size() * place,
            2. + f32::from(scatter(star, 3)),
            theme::CREAM.faded(0.7),
        );
    }
    let peaks = [
        (0., 0.84),
        (0.09, 0.7),
        (0.15, 0.78),
        (0.24, 0.61),
        (0.39, 0.84),
        (0.64, 0.84),
        (0.77, 0.63),
        (0.85, 0.73),
        (0.91, 0.66),
        (1., 0.82),
    ];
    ui.skyline(
        &peaks.map(|(x, y)| area.point() + area.size() * vec2(x, y)),
        area.bottom(),
        [high.mix(low, 0.25), high],
    );
    ui.fill(Rect { y: area.y + area.h * 0.83, ..area }, high.mix(theme::INK, 0.3));
    let floor = vec2(area.center().x, area.y + area.h * 0.88);
    ui.ring(floor, vec2(0.56, 0.075) * area.h, 1.6, light);
    ui.ring(floor, vec2(0.46, 0.052) * area.h, 1.2, light.faded(0.5));
    let side = area.h * if stands { 0.92 } else { 0.76 };
    let lift = if stands { side * (Pose::FEET - 0.5) } else { area.h * 0.44 };
    kit::figure(ui, subject, Rect::around(floor - Vec2::Y * lift, side, side), Pose::STILL);
    ui.unclip(outer);
    ui.outline(scene, 5., 1., theme::BRASS);
}
