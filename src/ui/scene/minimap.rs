//! The whole arena in a corner, when it does not all show.

use super::Scene;
use crate::rules::{Feature, Ground};
use crate::ui::input::Button;
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{Color, Rect, RectExt, Tone, rect, vec2};
use crate::ui::theme;

pub fn area(scene: &Scene) -> Option<Rect> {
    let (tiles, view) = (scene.animator.board.tiles(), scene.camera.view);
    let arena = vec2(tiles.width().into(), tiles.height().into());
    let room = vec2(160., 112.).min(view.size() * 0.26);
    let size = arena * (room / arena).min_element().floor().max(2.);
    let x = view.right() - size.x - 12.;
    (!scene.camera.shows_all() && !scene.camera.is_surveying())
        .then(|| rect(x, view.bottom() - size.y - 12., size.x, size.y))
}

pub(super) fn show(scene: &mut Scene, ui: &mut Ui) {
    let Some(map) = area(scene) else { return };
    let board = &scene.animator.board;
    let cell = map.w / f32::from(board.tiles().width());
    ui.plate(map.inset(-5., -5.), 6., [theme::WELL; 2], theme::EDGE);
    ui.fill(map, Color::from_hex(0x363a4d));
    for at in board.tiles().squares() {
        let (tile, area) = (
            board.tiles()[at],
            rect(map.x + f32::from(at.x) * cell, map.y + f32::from(at.y) * cell, cell, cell),
        );
        let colour = match (tile.feature, tile.ground) {
            (Some(Feature::Tree { .. }), _) => 0x5cb058,
            (Some(Feature::Mirkwood { .. }), _) => 0xad72e8,
            (Some(Feature::Orb { .. }), _) => 0x7fe6f5,
            (Some(Feature::Crystal), _) => 0xff7ac8,
            (Some(Feature::Patch(_)), _) => 0xd9c27a,
            (None, Ground::Web) => 0x9a96ad,
            (None, Ground::Floor) => continue,
            (None, Ground::Grass) => 0x29493a,
            (None, Ground::Fire { .. }) => 0xf7953a,
            (None, Ground::Wall) => 0x827d96,
            (None, Ground::Door) => 0xa8703c,
            (None, Ground::Trap) => 0xd8434e,
            (None, Ground::Chasm | Ground::Void) => 0x07050f,
        };
        ui.fill(area, Color::from_hex(colour));
    }
    for piece in board.pieces() {
        let size = if piece.wizard { cell + 8. } else { cell + 4. };
        kit::pip(ui, map.point() + super::camera::middle(piece.at) * cell, size, scene.colour(piece.side));
    }
    let sight = scene.camera.sight();
    let frame = rect(map.x + sight.x * cell, map.y + sight.y * cell, sight.w * cell, sight.h * cell);
    for part in scene.camera.repeats().into_iter().filter_map(|by| frame.offset(by * cell).intersect(map)) {
        if part.size().min_element() > 1. {
            ui.outline(part, 2., 1., theme::WHITE.faded(0.85));
        }
    }
    let grip = map.centred(ui.target(map.w), ui.target(map.h));
    if ui.click(grip).is_some() || (ui.held() == Some(Button::Left) && ui.hovers(map)) {
        scene.camera.jump((ui.pointer() - map.point()) / cell);
    }
}
