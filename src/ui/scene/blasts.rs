//! Crystals going off. A chain is drawn from the squares that show, so no length of it can slow the frame.

use super::Scene;
use super::camera::middle;
use super::ground::scatter;
use crate::rules::Square;
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Tone, Vec2};
use crate::ui::theme::{CREAM, CRYSTAL, WHITE};
use std::f32::consts::TAU;

const SHARDS: u8 = 7;

pub(super) fn draw_blast(scene: &Scene, ui: &mut Ui, at: Square) {
    let Some(age) = scene.animator.blast(at) else { return };
    let (centre, tile, left) = (scene.camera.point(middle(at) - Vec2::Y * 0.1), scene.camera.tile, 1. - age);
    let reach = tile * (0.4 + 1.15 * age.sqrt());
    // Light adds up, so many at once must each give less, or the screen would flash white.
    let crowd = at.neighbours().filter(|&beside| scene.animator.blast(beside).is_some()).count();
    let share = 1. / (1. + crowd.saturating_sub(1) as f32);
    let heat: Color = CREAM.mix(CRYSTAL, age * 2.5).faded(share.sqrt());
    ui.glow(centre, reach * 1.4, heat.faded(left * share));
    ui.ring(centre, Vec2::splat(reach), tile * (0.03 + 0.14 * left), heat.faded(left * 1.3));
    for shard in 0..SHARDS {
        let turn = (f32::from(shard) + f32::from(scatter(at, 9)) / 9.) / f32::from(SHARDS);
        let way = Vec2::from_angle(turn * TAU);
        let tip = centre + way * reach * (0.8 + 0.06 * f32::from(scatter(at.offset(shard.into(), 0), 7)));
        ui.arrowhead(tip, way * tile * 0.24 * left.sqrt(), WHITE.mix(CRYSTAL, age * 2.).faded(left * 2.));
    }
    ui.spark(centre, tile * 1.3 * left * left * share.sqrt(), WHITE.faded(left * share.sqrt()));
}
