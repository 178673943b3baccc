//! A piece in the arena: its base, and its figure in whatever it is doing.

use super::Scene;
use super::badges::PieceBadges;
use super::figures::{base, patch_subject, standing};
use super::ground::scatter;
use super::motion::Stance;
use crate::art::Emblem;
use crate::content::{Condition, Creature, Motion};
use crate::rules::{Feature, Patch, Piece, space};
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, Tone, Vec2, vec2};
use crate::ui::theme;

/// In squares. Even the mightiest stays out of the square behind it.
fn size(kind: &Creature) -> f32 {
    0.99 + 0.005 * (f32::from(kind.attack) + f32::from(kind.defence) - 7.).clamp(0., 10.)
}

fn cover(scene: &Scene, piece: &Piece, stance: &Stance) -> Option<Feature> {
    scene.board().tiles()[piece.at].feature.filter(|_| stance.is_home())
}

fn is_in_orb(scene: &Scene, piece: &Piece, stance: &Stance) -> bool {
    matches!(cover(scene, piece, stance), Some(Feature::Orb { .. }))
}

pub(super) fn draw_base(scene: &Scene, ui: &mut Ui, piece: &Piece, stance: &Stance) {
    if !is_in_orb(scene, piece, stance) {
        let pose = Pose::STILL.faded(stance.pose.tint.a - stance.height);
        ui.posed(Emblem::Base(scene.colour(piece.side)), base(scene, stance.at), pose);
    }
}

/// One that is in an orb is shown by the orb.
pub(super) fn draw(scene: &Scene, ui: &mut Ui, piece: &Piece, stance: &Stance, marks: PieceBadges) {
    if is_in_orb(scene, piece, stance) {
        return;
    }
    let (mut stance, clock) = (stance.clone(), ui.animation_time());
    let pose = &mut stance.pose;
    if piece.body.dying.is_some() {
        (pose.angle, pose.stretch) = (pose.angle - 0.9, pose.stretch * 0.85);
        pose.flash = pose.flash.mix(theme::BLOOD, 0.25 + 0.15 * (clock * 5.).sin());
        stance.doing = Some((Motion::Fall, 1.));
    }
    if marks.spent {
        pose.tint = Color { r: 0.66, g: 0.66, b: 0.74, ..pose.tint };
    }
    if piece.is(Condition::Invisible) {
        *pose = pose.faded(0.35);
    }
    if marks.illusion {
        (pose.hem, pose.flash) = (0.7, pose.flash.mix(theme::MAGIC, 0.45 + 0.1 * (clock * 3.).sin()));
    }
    draw_figure(scene, ui, piece, &stance);
    let engulfs =
        |patch: Patch| scene.board().ruleset()[patch.terrain].spreads.is_some_and(|spread| spread.engulfs);
    if let Some(Feature::Patch(patch)) = cover(scene, piece, &stance)
        && engulfs(patch)
    {
        let place = standing(scene, stance.at + Vec2::Y * 0.14, 1.26);
        kit::figure(ui, patch_subject(scene, patch), place, Pose::STANDING.faded(0.55));
    }
}

/// The creature alone, or on its mount, facing what it has turned to or else its nearest enemy.
pub(super) fn draw_figure(scene: &Scene, ui: &mut Ui, piece: &Piece, stance: &Stance) {
    let (board, seat) = (scene.board(), &scene.seats[piece.side.index()]);
    let nearest = space::nearest_enemy(board, piece.side, piece.at);
    let across = |at| board.space().way(piece.at, at).0;
    let facing = stance.towards.into_iter().chain(nearest).map(across).find(|&dx| dx != 0);
    let flip = f32::from(facing.map_or(1, i16::signum));
    let pose = Pose {
        stretch: stance.pose.stretch * vec2(flip, 1.),
        angle: stance.pose.angle * flip,
        ..stance.pose
    };
    // Neighbours are out of step, and at slightly different paces.
    let idling = ui.animation_time() * (0.85 + f32::from(scatter(piece.at, 7)) / 30.);
    let idle = (Motion::Idle, if scene.animator.sparks.calm { 0. } else { idling });
    let (doing, feet, kind) =
        (stance.doing.unwrap_or(idle), stance.at - Vec2::Y * stance.height, board.kind(piece));
    let mut show = |kind, doing, feet, size| {
        animate(ui, Subject::seated(kind, seat), doing, standing(scene, feet, size), pose)
    };
    match board.mount_at(piece.at) {
        Some(mount) => {
            let [riding, carrying] = if doing.0.loops() { [idle, doing] } else { [doing, idle] };
            show(kind, riding, feet - vec2(0.08 * flip, 0.34), 0.76);
            show(board.kind(mount), carrying, feet, 1.);
        }
        None => {
            show(kind, doing, feet, if cover(scene, piece, stance).is_some() { 0.92 } else { size(kind) })
        }
    }
}

fn animate(ui: &mut Ui, subject: Subject, doing: (Motion, f32), place: Rect, pose: Pose) {
    match subject {
        Subject::Sprite(sprite, _, look) if ui.has_sprite(sprite) => {
            ui.moving(sprite, look, doing, place, pose)
        }
        token => kit::figure(ui, token, place, pose),
    }
}
