//! Snow, rain and the like. It follows from the clock alone, and is slow enough to look right at the idle frame rate,
//! so it never asks for a frame. It passes behind the pieces.

use super::light::Lighting;
use super::scatter;
use crate::content::WeatherPattern;
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::scene::Scene;
use crate::ui::scene::camera::middle;
use std::f32::consts::PI;

pub(super) fn draw_weather(scene: &Scene, ui: &mut Ui, lighting: &Lighting) {
    let Some(weather) = scene.animator.board.place().weather.filter(|_| !scene.animator.sparks.calm) else {
        return;
    };
    // The seconds that one lasts, and the squares that it goes in that time.
    let (life, way) = match weather.pattern {
        WeatherPattern::Motes => (8., vec2(0.5, -0.4)),
        WeatherPattern::Leaves => (7.5, vec2(1.2, 1.8)),
        WeatherPattern::Wind => (5., vec2(2.6, -0.3)),
        WeatherPattern::Flakes => (6., vec2(-0.7, 2.)),
        WeatherPattern::Embers => (5., vec2(0.4, -1.7)),
        WeatherPattern::Drizzle => (2.4, Vec2::ZERO),
    };
    let unit = scene.camera.tile / 48.;
    for at in lighting.squares() {
        let time = ui.animation_time() / life + f32::from(scatter(at, 64)) / 64.;
        // Each square draws lots again whenever its last one has gone.
        let lot = |draw: i16| f32::from(scatter(at.offset(time as i16 * 7, draw * 97), 128)) / 128.;
        if lot(1) * 100. >= weather.amount.into() {
            continue;
        }
        let (age, size) = (time.fract(), unit * (0.6 + 0.6 * lot(2)));
        let sway = (age * 9. + lot(3) * 6.).sin();
        let drift = way * (age - 0.5) + way.perp() * 0.07 * sway;
        let centre = scene.camera.point(middle(at) + vec2(lot(4), lot(5)) - 0.5 + drift);
        let colour = Color::of(weather.colour).faded(((age * PI).sin() * 2.).min(1.));
        match weather.pattern {
            WeatherPattern::Motes => ui.puff(centre, 3.5 * size, colour.faded(0.5)),
            WeatherPattern::Flakes => ui.puff(centre, 4.6 * size, colour),
            WeatherPattern::Embers => {
                ui.glow(centre, 8. * size, colour.faded(0.5));
                ui.diamond(centre, vec2(1.3, 1.9) * size, colour);
            }
            WeatherPattern::Leaves => {
                let along = Vec2::from_angle(sway + 0.6) * 5. * size;
                let across = along.perp() * 0.45;
                ui.polygon(
                    &[-along, -across, along, across].map(|corner| centre + corner),
                    colour.faded(0.85),
                );
            }
            WeatherPattern::Wind => {
                let tail = centre - (way + way.perp() * 0.15 * sway) * 9. * size;
                ui.line(tail, centre, unit, colour.faded(0.16));
                ui.puff(centre, 3.5 * size, colour.faded(0.8));
            }
            WeatherPattern::Drizzle => {
                let tint = Color::of(weather.colour).faded(0.6 * (1. - age));
                let pose = Pose { stretch: vec2(1., 0.5) * (0.15 + age), tint, ..Pose::STILL };
                ui.posed("weather_ripple", Rect::around(centre, 24. * unit, 24. * unit), pose);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ui::paint::Color;
    use crate::ui::tests::{User, duel};
    use serde_json::json;

    #[test]
    fn weather_never_asks_for_a_frame_and_stops_under_reduced_motion() {
        let mut user = User::playing(&duel(json!({"place": "volcano"})));
        let has_embers = |user: &mut User| {
            let mut vertices = user.frame(&[]).0.into_iter().flat_map(|batch| batch.vertices);
            vertices.any(|vertex| vertex.tint == Color::from_hex(0xffa040).to_vec())
        };
        // Until the turn has been announced.
        (0..30).for_each(|_| drop(user.frame(&[])));
        assert!(has_embers(&mut user) && !user.app.ui.is_lively());
        user.app.shared.settings.reduced_motion = true;
        assert!(!has_embers(&mut user));
    }
}
