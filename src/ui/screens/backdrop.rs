//! The night outside the arena, behind the title and the menus.

use crate::art::Scenery;
use crate::rules::Square;
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Light, Rect, Tone, Vec2, rect, vec2};
use crate::ui::scene::{flicker, scatter};
use crate::ui::theme;
use macroquad::math::Vec3;

/// The side of a stone, which is a whole number of pixels.
pub fn tile(ui: &Ui) -> f32 {
    (if ui.is_short() { 44. } else { 64. } * ui.scale()).round() / ui.scale()
}

/// Returns the height at which the floor begins.
pub fn draw(ui: &mut Ui) -> f32 {
    let screen = ui.screen();
    let tile = tile(ui);
    let horizon = screen.h - 2. * tile;
    let [high, middle, low] = [0x0c0a1e, 0x241a4a, 0x6a3a6e].map(Color::from_hex);
    ui.fade_down(rect(0., 0., screen.w, horizon * 0.5), high, middle);
    ui.fade_down(rect(0., horizon * 0.5, screen.w, horizon * 0.5), middle, low);
    for star in (0..90).map(|star| Square::new(star, 0)) {
        let place = vec2(scatter(star, 250).into(), scatter(star.offset(0, 1), 180).into()) / 250.;
        let twinkle = 0.55 + 0.35 * flicker(ui.animation_time() / 6., star);
        ui.spark(
            vec2(screen.w, horizon) * place,
            1.5 + f32::from(scatter(star.offset(0, 2), 4)),
            theme::CREAM.faded(twinkle),
        );
    }
    for (range, height, colours) in [(1, 250., [0x35265c, 0x54305f]), (2, 150., [0x1f1840, 0x2b1d45])] {
        let peak = |index: i16| {
            let rise = f32::from(scatter(Square::new(index, range), 100)) / 250.
                + if index % 2 == 0 { 0.6 } else { 0.3 };
            vec2(
                screen.w.max(900.) * (f32::from(index) - 0.4 * f32::from(range)) / 15.,
                horizon - height * rise * tile / 64.,
            )
        };
        ui.skyline(&(0..18).map(peak).collect::<Vec<_>>(), horizon, colours.map(Color::from_hex));
    }
    let light = |at: Vec2| {
        let out = (at.x / screen.w * 2. - 1.).abs();
        Light {
            brightness: 0.95 - 0.3 * out * out - 0.45 * ((at.y - horizon) / tile / 2.).max(0.),
            glow: Vec3::new(0.04, 0.01, 0.05),
        }
    };
    for column in 0..(screen.w / tile).ceil() as i16 {
        for row in -1..2 {
            let (at, area) = (
                Square::new(column, row),
                rect(f32::from(column) * tile, horizon + f32::from(row) * tile, tile, tile),
            );
            let picture = if row < 0 {
                Scenery::Wall { variant: scatter(at, 4), face: true }
            } else {
                Scenery::Floor(scatter(at, 8))
            };
            let lights = [(0., 0.), (1., 0.), (1., 1.), (0., 1.)]
                .map(|(x, y)| light(area.point() + vec2(x, y) * tile));
            ui.lit(
                picture,
                area,
                lights.map(|light| Light {
                    brightness: light.brightness * if row < 0 { 0.62 } else { 1. },
                    ..light
                }),
                1.,
            );
        }
    }
    ui.fade_down(Rect { y: horizon, h: 30., ..screen }, theme::INK.faded(0.6), theme::INK.faded(0.));
    horizon
}

/// A tower that rises from behind the wall to `top`.
pub fn tower(ui: &mut Ui, top: Vec2, horizon: f32) {
    let sky = Rect { h: horizon - tile(ui), ..ui.screen() };
    let outer = ui.clip(sky);
    let tile = (48. * ui.scale()).round() / ui.scale();
    for (row, width) in [(2, 3), (1, 3), (0, 4)] {
        for column in 0..width {
            let corner = top + vec2(f32::from(column) - f32::from(width) / 2., f32::from(row) - 0.2) * tile;
            let light = Light { brightness: 0.75 - 0.16 * f32::from(row), glow: Vec3::new(0.04, 0.01, 0.06) };
            let stone = Scenery::Wall { variant: scatter(Square::new(column, row), 4), face: row == 0 };
            ui.lit(stone, rect(corner.x, corner.y, tile, tile), [light; 4], 1.);
        }
    }
    ui.unclip(outer);
}
