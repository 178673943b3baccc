//! What stands beyond the arena's edge: a place's props, and its torches and banners.

use super::light::{Lighting, dimmed};
use super::{flicker, footing, ground_at, is_outside, scatter};
use crate::art::Emblem;
use crate::content::Prop;
use crate::rules::{Ground, Square};
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::scene::Scene;
use crate::ui::scene::camera::middle;

const TORCHLIGHT: Color = Color::from_hex(0xff9440);
/// How far a prop may lean over the arena, in squares.
const OVERHANG: f32 = 0.16;

fn is_standing(scene: &Scene, at: Square) -> bool {
    is_outside(scene, at) && ground_at(scene, at) != Ground::Void
}

/// Along the far edge, how far a square is from the middle, in a pattern that repeats every four.
fn bay(scene: &Scene, at: Square) -> Option<i16> {
    let (board, width) = (&scene.animator.board, scene.animator.board.tiles().width());
    (at.y == -1 && (0..width).contains(&at.x) && is_standing(scene, at) && board.place().surround.torches)
        .then(|| (at.x - width / 2).rem_euclid(4))
}

fn prop(scene: &Scene, at: Square) -> Option<&Prop> {
    if !is_standing(scene, at) || matches!(bay(scene, at), Some(0 | 2)) {
        return None;
    }
    let board = &scene.animator.board;
    let surround = &board.place().surround;
    let props = if board.tiles().ring(at) == -1 { &surround.edge } else { &surround.beyond };
    let mut roll = i32::from(scatter(at.offset(7, 3), 128)) * 100 / 128;
    props.iter().find(|prop| {
        roll -= i32::from(prop.share);
        roll < 0
    })
}

/// The colour of the light that is given on `at`.
pub(super) fn lamp(scene: &Scene, at: Square) -> Option<Color> {
    if bay(scene, at) == Some(2) { Some(TORCHLIGHT) } else { prop(scene, at)?.glow.map(Color::of) }
}

pub(super) fn draw_props(scene: &Scene, ui: &mut Ui, lighting: &Lighting) {
    let (camera, tiles) = (&scene.camera, scene.animator.board.tiles());
    let arena = vec2(tiles.width().into(), tiles.height().into());
    for (at, prop) in lighting.squares().filter_map(|at| Some((at, prop(scene, at)?))) {
        let size = f32::from(prop.size) / 100.;
        let stray = vec2(scatter(at, 9).into(), scatter(at.offset(3, 5), 9).into()) / 16. - 0.25;
        let mut centre = middle(at) + stray + Vec2::Y * (0.45 - size / 2.).min(0.);
        // It steps back from the arena, so that it hides no square. Above, there is only its shadow to overhang.
        let reach = size / 2. - OVERHANG;
        match at {
            _ if at.x < 0 => centre.x = centre.x.min(-reach),
            _ if at.x >= tiles.width() => centre.x = centre.x.max(arena.x + reach),
            _ if at.y < 0 => centre.y = centre.y.min(-reach),
            _ => centre.y = centre.y.max(arena.y + reach),
        }
        let (square, opacity) = footing(scene, at);
        let fall = square.point() - camera.square(at).point();
        let area = Rect::around(camera.point(centre) + fall, size * camera.tile, size * camera.tile);
        ui.lit(prop.sprite.as_str(), area, dimmed(scene, lighting.on(at), 0.92), opacity);
    }
}

pub(super) fn draw_hangings(scene: &Scene, ui: &mut Ui, at: Square) {
    let Some(bay) = bay(scene, at) else { return };
    let ((area, opacity), waver) = (footing(scene, at), flicker(ui.animation_time(), at));
    let pose = Pose::STANDING.faded(opacity);
    if bay == 2 {
        let flame = Rect::around(area.center() - Vec2::Y * area.h * 0.1, area.w * 0.55, area.h * 0.55);
        ui.glow(area.center(), area.w, TORCHLIGHT.faded(opacity * (0.5 + 0.1 * waver)));
        ui.posed(Emblem::Sconce, area, pose);
        ui.posed("fire", flame, Pose { stretch: vec2(1., 1. + 0.12 * waver), ..pose });
    } else if bay == 0 {
        ui.posed(Emblem::Banner(scene.seats[at.x as usize / 4 % scene.seats.len()].colour), area, pose);
    }
}
