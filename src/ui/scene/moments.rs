//! The two events that the whole arena stops for. Each builds for half of its time, and then breaks.

use super::animator::Act;
use super::camera::middle;
use super::motion::{self, Stance, arch};
use super::{Scene, pieces};
use crate::content::Ruleset;
use crate::rules::{Cause, Event, Piece};
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2};
use crate::ui::theme;
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Unmasking,
    WizardsDeath,
}

impl Moment {
    pub fn of(event: &Event, ruleset: &Ruleset) -> Option<Moment> {
        match *event {
            Event::Died { cause: Cause::Unmasked { .. }, .. } => Some(Moment::Unmasking),
            Event::Died { who, illusion: false, .. } if ruleset[who.creature].wizard => {
                Some(Moment::WizardsDeath)
            }
            _ => None,
        }
    }

    pub fn seconds(self) -> f32 {
        match self {
            Moment::Unmasking => 1.,
            Moment::WizardsDeath => 1.7,
        }
    }
}

/// Dims everything else, and shows the piece again over that.
pub(super) fn draw(scene: &Scene, ui: &mut Ui) {
    let Some((Act::Event(event @ Event::Died { at, who, .. }), progress)) = scene.animator.now() else {
        return;
    };
    let Some(moment) = Moment::of(&event, scene.board().ruleset()) else { return };
    let (centre, strength) = (scene.camera.point(middle(at)), (arch(progress) * 2.5).min(1.));
    let light = match moment {
        Moment::Unmasking => theme::MAGIC,
        Moment::WizardsDeath => theme::side(scene.colour(who.side)),
    };
    if scene.camera.shift == Vec2::ZERO {
        ui.fill(scene.camera.view, theme::NIGHT.faded(0.6 * strength));
    }
    ui.glow(centre, scene.camera.tile * 2.4, light.faded(0.7 * strength));
    let Some(piece) = scene.board().piece_at(at) else { return };
    let stance = motion::stance(&scene.animator, piece);
    match moment {
        _ if scene.animator.sparks.calm => {}
        Moment::Unmasking => draw_unmasking(scene, ui, piece, &stance, progress),
        Moment::WizardsDeath => draw_rays(ui, centre, scene.camera.tile, light, progress),
    }
    pieces::draw_figure(scene, ui, piece, &stance);
}

/// The figure comes apart into two ghosts, and its mask drops.
fn draw_unmasking(scene: &Scene, ui: &mut Ui, piece: &Piece, stance: &Stance, progress: f32) {
    for (way, colour) in [(-1., theme::GOOD), (1., theme::EVIL)] {
        let mut ghost = stance.clone();
        ghost.at.x += way * (progress + 0.06 * (progress * 50.).sin());
        ghost.pose = Pose { flash: colour.faded(0.8), ..Pose::STANDING.faded(0.6 * arch(progress)) };
        pieces::draw_figure(scene, ui, piece, &ghost);
    }
    let (dropped, tile) = ((progress * 2. - 1.).max(0.), scene.camera.tile);
    let centre = scene.camera.point(stance.at + Vec2::Y * (0.5 * dropped * dropped - 0.1));
    let pose = Pose { angle: dropped * 0.9, ..Pose::STILL.faded(arch(dropped) * 2.) };
    ui.posed("icon_mask", Rect::around(centre, tile * 1.1, tile * 1.1), pose);
}

fn draw_rays(ui: &mut Ui, centre: Vec2, tile: f32, light: Color, progress: f32) {
    for ray in (0..14u8).map(f32::from) {
        let (angle, is_long) = (ray * TAU / 14. + progress * 0.7, ray % 2. == 0.);
        let length = tile * progress.sqrt() * if is_long { 6. } else { 3.5 };
        ui.ray(centre, [angle, angle + 0.16], length, light.faded(arch(progress).powi(2)));
    }
    let spread = (progress * 2. - 1.).max(0.);
    ui.ring(
        centre,
        Vec2::new(1., 0.7) * tile * 7. * spread.sqrt(),
        tile * 0.14,
        theme::WHITE.faded(arch(spread)),
    );
}
