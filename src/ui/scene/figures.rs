//! The layers of all that stands in the arena, and the lowest of them: trees, orbs, shades, items and fire.

use super::badges::{self, PieceBadges};
use super::camera::middle;
use super::ground::{self, Lighting, flicker, scatter};
use super::motion::{self, Stance, springing};
use super::{Scene, moments, pieces};
use crate::art::{Emblem, Look, Picture};
use crate::content::Terrain;
use crate::rules::{Feature, Patch, Piece, Square, items};
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::theme;

/// How far below the middle of its square a thing stands, in squares.
pub(super) const FOOT: f32 = 0.31;

/// The place for a sprite `size` squares tall that stands at `at`.
pub(super) fn standing(scene: &Scene, at: Vec2, size: f32) -> Rect {
    let (feet, side) = (scene.camera.point(at + Vec2::Y * FOOT), size * scene.camera.tile);
    Rect::new(feet.x - side / 2., feet.y - side * Pose::FEET, side, side)
}

pub(super) fn base(scene: &Scene, at: Vec2) -> Rect {
    let tile = scene.camera.tile;
    Rect::around(scene.camera.point(at + Vec2::Y * FOOT), tile * 1.08, tile * 0.5)
}

/// Each layer is whole before the next, so that scenery never hides a piece, nor a piece a badge.
pub(super) fn draw_figures(
    scene: &Scene,
    ui: &mut Ui,
    lighting: &Lighting,
    marks: &dyn Fn(&Piece) -> PieceBadges,
) {
    // The repeats fall away with the first ring.
    if scene.camera.shift != Vec2::ZERO && scene.animator.is_ring_falling() {
        return;
    }
    let board = &scene.animator.board;
    let mut shown: Vec<(&Piece, Stance)> = Vec::new();
    // What is on a falling square goes with it.
    for at in ground::in_view(scene, lighting).filter(|&at| ground::footing(scene, at).1 > 0.6) {
        let piece = board.piece_at(at).map(|piece| (piece, motion::stance(&scene.animator, piece)));
        let piece = piece.filter(|(_, stance)| stance.is_home());
        draw_fixtures(scene, ui, at, piece.as_ref().map(|(_, stance)| stance));
        shown.extend(piece);
    }
    let posed = board.pieces().iter().map(|piece| (piece, motion::stance(&scene.animator, piece)));
    let away: Vec<_> = posed.filter(|(_, stance)| !stance.is_home()).collect();
    for layer in [shown, away] {
        layer.iter().for_each(|(piece, stance)| pieces::draw_base(scene, ui, piece, stance));
        layer.iter().for_each(|(piece, stance)| pieces::draw(scene, ui, piece, stance, marks(piece)));
        layer.iter().for_each(|(piece, stance)| badges::draw(scene, ui, piece, stance, marks(piece)));
    }
    moments::draw(scene, ui);
}

fn draw_fixtures(scene: &Scene, ui: &mut Ui, at: Square, occupant: Option<&Stance>) {
    let (board, tile, here) = (&scene.animator.board, scene.camera.tile, middle(at));
    let (square, growth) = (board.tiles()[at], scene.animator.growth(at));
    let grown = Pose { stretch: Vec2::splat(springing(growth)), ..Pose::STANDING };
    let feet = scene.camera.point(here + Vec2::Y * FOOT);
    if square.has(Terrain::Door) {
        let sprite = if square.is_shut_door() { "door" } else { "door_open" };
        ui.posed(sprite, standing(scene, here + Vec2::Y * 0.16, 1.2), grown);
    }
    match square.feature {
        Some(Feature::Tree { side }) => {
            // A tree steps back to make room for the piece in it.
            let back = if occupant.is_some() { vec2(-0.04, -0.08) } else { vec2(0., 0.08) };
            ui.shadow(feet + Vec2::Y * tile * 0.08, vec2(0.7, 0.24) * tile, 0.7);
            let sway = 0.015 * (ui.animation_time() * 1.3 + f32::from(scatter(at, 7))).sin();
            ui.posed(board.place().tree(), standing(scene, here + back, 1.24), Pose { angle: sway, ..grown });
            let flag = Rect::around(feet + vec2(0.44, -0.18) * tile, tile * 0.66, tile * 0.66);
            if occupant.is_none() {
                ui.posed(Emblem::Pennant(scene.colour(side)), flag, grown);
            }
        }
        Some(Feature::Mirkwood { asleep_until }) => {
            let breath = 1. + 0.03 * (ui.animation_time() * 2.2).sin();
            let pose = match asleep_until {
                Some(_) => Pose { tint: Color::new(0.75, 0.75, 0.85, 1.), ..grown },
                None => Pose { stretch: grown.stretch * vec2(1. / breath, breath), ..grown },
            };
            let halo =
                if asleep_until.is_some() { theme::MUTED.faded(0.35) } else { theme::VENOM.faded(0.6) };
            ui.glow(feet - Vec2::Y * tile * 0.5, tile * 1.05, halo);
            ui.posed("mirkwood", standing(scene, here + Vec2::Y * 0.1, 1.3), pose);
            if asleep_until.is_some() {
                let snore = Rect::around(feet + vec2(0.42, -1.) * tile, 30., 16.);
                ui.rimmed(snore, "z z", theme::LABEL.size(13.).centre(), theme::INK);
            }
        }
        Some(Feature::Orb { side, wear }) => {
            let (alignment, colour) = (board.side(side).alignment, scene.colour(side));
            let pose = Pose { flash: occupant.map_or(grown.flash, |stance| stance.pose.flash), ..grown };
            let place = standing(scene, here + Vec2::Y * 0.04, 0.98);
            ui.posed(Emblem::Base(colour), base(scene, here), Pose::STILL);
            kit::figure(ui, Subject::orb(alignment, occupant.is_some()), place, pose);
            ui.glow(feet - Vec2::Y * tile * 0.45, tile * 0.8, theme::alignment(alignment).faded(0.22));
            if let Some(stance) = occupant {
                let hat = standing(scene, here - Vec2::Y * (0.13 + stance.height), 0.98);
                ui.posed(Picture::Sprite("hat", Look::team(colour)), hat, pose);
            }
            draw_cracks(ui, place, wear.strain);
        }
        Some(Feature::Crystal) => {
            let pulse = (ui.animation_time() * 2. + f32::from(scatter(at, 7))).sin();
            ui.posed("crystal", standing(scene, here + Vec2::Y * 0.08, 1.1), grown);
            ui.glow(feet - Vec2::Y * tile * 0.35, tile * 0.7, theme::CRYSTAL.faded(0.22 + 0.1 * pulse));
            ui.spark(feet + vec2(0.08, -0.62) * tile, tile * 0.16, theme::WHITE.faded(pulse * 4. - 3.));
        }
        Some(Feature::Patch(patch)) => {
            // A shelter steps back to make room for the piece in it.
            let is_shelter = occupant.is_some() && board.ruleset()[patch.terrain].shelters.is_some();
            let place =
                standing(scene, here + if is_shelter { vec2(-0.04, -0.14) } else { vec2(0., 0.14) }, 1.26);
            kit::figure(ui, patch_subject(scene, patch), place, grown);
            if let Some(side) = patch.side.filter(|_| occupant.is_none()) {
                kit::pip(ui, feet + vec2(0.34, 0.08) * tile, (tile * 0.24).round(), scene.colour(side));
            }
        }
        None => {}
    }
    if let Some(shade) = square.shade {
        let drift = 0.03 * (ui.animation_time() * 1.6 + f32::from(scatter(at, 7))).sin();
        ui.glow(scene.camera.point(here), tile * 0.7, theme::SKY.faded(0.22 * growth));
        let pose = Pose { hem: 0.25, ..Pose::STANDING.faded(0.8 * growth) };
        kit::figure(
            ui,
            Subject::shade(&board.ruleset()[shade.creature]),
            standing(scene, here + Vec2::Y * (drift + 0.06), 0.96),
            pose,
        );
        kit::pip(ui, feet + vec2(0.32, 0.06) * tile, (tile * 0.24).round(), scene.colour(shade.side));
    }
    for (place, gear) in (0..3u8).zip(items::lying_at(board, at)) {
        let bob = 0.03 * (ui.animation_time() * 2. + f32::from(scatter(at, 7))).sin();
        // Where something stands, it lies at the edge of the square.
        let is_crowded = occupant.is_some() || square.shade.is_some() || square.feature.is_some();
        let offset = if is_crowded { vec2(-0.3, -0.05) } else { vec2(0., 0.05) };
        let centre = scene.camera.point(here + offset + vec2(0.18 * f32::from(place), bob));
        let side = tile * if is_crowded { 0.46 } else { 0.66 };
        ui.glow(centre, side * 0.9, theme::GOLD.faded(0.4));
        kit::figure(
            ui,
            Subject::item(&board.ruleset()[gear.item]),
            Rect::around(centre, side, side),
            Pose::STILL,
        );
    }
    if square.ground.is_fire() {
        draw_fire(scene, ui, at, grown);
    }
}

pub(super) fn patch_subject(scene: &Scene, patch: Patch) -> Subject<'_> {
    Subject::described(
        &scene.animator.board.ruleset()[patch.terrain],
        patch.side.map(|side| scene.colour(side)),
    )
}

fn draw_fire(scene: &Scene, ui: &mut Ui, at: Square, grown: Pose) {
    let flames = [(vec2(-0.26, -0.06), 0.66), (vec2(0.28, 0.02), 0.6), (vec2(0., 0.14), 1.08)];
    for (index, (offset, size)) in (0..).zip(flames) {
        let lick = flicker(ui.animation_time(), at.offset(index * 17, 0));
        let flip = if scatter(at.offset(index, 9), 2) == 0 { 1. } else { -1. };
        let stretch = grown.stretch * vec2(flip * (1. - 0.05 * lick), 1. + 0.11 * lick);
        ui.posed(
            "fire",
            standing(scene, middle(at) + offset, size),
            Pose { stretch, angle: 0.04 * lick, ..grown },
        );
    }
    let rise = (ui.animation_time() * 0.7 + f32::from(scatter(at, 10)) / 10.).fract();
    let ember = middle(at) + vec2(0.3 * (rise * 5. + f32::from(at.x)).sin(), -0.3 - rise * 0.8);
    ui.spark(scene.camera.point(ember), scene.camera.tile * 0.07, theme::GOLD.faded(1. - rise));
}

/// One crack for each strain, in the glass of the orb that fills `place`.
fn draw_cracks(ui: &mut Ui, place: Rect, strain: u8) {
    /// Each runs in from the rim, in the 64 units of the orb's drawing.
    const CRACKS: [[(f32, f32); 4]; 5] = [
        [(52., 24.), (45., 27.), (43., 22.), (37., 27.)],
        [(11.5, 30.), (18., 27.), (21., 33.), (27., 29.)],
        [(41., 44.), (37., 39.), (40., 35.), (34., 31.)],
        [(20., 42.), (25., 39.), (24., 35.), (30., 33.)],
        [(30., 18.), (34., 21.), (30., 24.), (33., 28.)],
    ];
    let unit = place.w / 64.;
    for (width, colour) in [(3.6, theme::INK), (1.7, theme::EMBER.mix(theme::WHITE, 0.35))] {
        for crack in CRACKS.iter().take(strain.into()) {
            let points = crack.map(|(x, y)| place.point() + vec2(x, y) * unit);
            points.windows(2).for_each(|pair| ui.line(pair[0], pair[1], width * unit, colour));
        }
    }
}
