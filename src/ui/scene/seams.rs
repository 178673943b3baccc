//! Where the edges of an arena join: a line of light, and beyond it the far side in shadow.

use super::Scene;
use super::camera::middle;
use crate::rules::Square;
use crate::ui::kit::Ui;
use crate::ui::paint::{Rect, Tone, Vec2, rect, vec2};
use crate::ui::theme::{GOOD, NIGHT};

/// The square of the arena that shows at `at`, which may be beyond a joined edge.
pub(super) fn home(scene: &Scene, at: Square) -> Square {
    scene.animator.board.space().go(at, (0, 0))
}

/// Calls `draw` for the arena, and for each repeat of it.
pub(super) fn repeat(scene: &mut Scene, ui: &mut Ui, draw: impl Fn(&Scene, &mut Ui)) {
    let outer = ui.clip(scene.camera.fringed());
    for shift in scene.camera.repeats() {
        scene.camera.shift = shift;
        draw(scene, ui);
    }
    scene.camera.shift = Vec2::ZERO;
    ui.unclip(outer);
}

/// Dashes, so that it does not look like a wall or the rim of a lit area.
pub(super) fn draw_seams(scene: &Scene, ui: &mut Ui) {
    let (camera, space) = (&scene.camera, scene.animator.board.space());
    if !space.wraps || scene.animator.is_ring_falling() {
        return;
    }
    let top = (0..space.width).map(|x| (Square::new(x, 0), Vec2::X));
    for (at, along) in top.chain((0..space.height).map(|y| (Square::new(0, y), Vec2::Y))) {
        let edge = middle(at) - vec2(along.y, along.x) / 2.;
        if camera.shows(edge) {
            let (centre, dash) = (camera.point(edge), along * camera.tile * 0.2);
            let shimmer = 0.7 + 0.25 * (ui.animation_time() * 2. - f32::from(at.x + at.y) * 0.7).sin();
            ui.glow(centre, camera.tile * 0.5, GOOD.faded(0.2 * shimmer));
            ui.line(centre - dash, centre + dash, 2., GOOD.faded(shimmer));
        }
    }
}

pub(super) fn dim_fringes(scene: &Scene, ui: &mut Ui) {
    let (arena, all) = (scene.camera.bounds(0.), scene.camera.fringed());
    let (near, depth) = (NIGHT.faded(0.46), arena.point() - all.point());
    if depth.x > 0. {
        ui.fade_across(Rect { w: depth.x, ..all }, NIGHT, near);
        ui.fade_across(rect(arena.right(), all.y, depth.x, all.h), near, NIGHT);
    }
    if depth.y > 0. {
        ui.fade_down(Rect { h: depth.y, ..all }, NIGHT, near);
        ui.fade_down(rect(all.x, arena.bottom(), all.w, depth.y), near, NIGHT);
    }
}
