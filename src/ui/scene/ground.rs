//! The floor, the grass and the walls, and the light that falls on them.

use super::animator::Act;
use super::camera::middle;
use super::{Scene, seams};
use crate::art::{Emblem, Scenery};
use crate::rules::{Event, Feature, Grid, Ground, Space, Square};
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Light, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::theme;
use macroquad::math::Vec3;

const FIRELIGHT: Color = Color::from_hex(0xff6a1c);
const TORCHLIGHT: Color = Color::from_hex(0xff9440);
const VOID: Color = Color::from_hex(0x07050f);

/// The same number for the same square every time, with no pattern to it.
pub fn scatter(at: Square, count: u8) -> u8 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 24) as u8 % count
}

/// Wanders between -1 and 1, differently on each square.
pub fn flicker(clock: f32, at: Square) -> f32 {
    let phase = f32::from(scatter(at, 200));
    ((clock * 7. + phase).sin() + (clock * 11.3 + phase * 2.).sin()) / 2.
}

/// The light at each corner of the squares that show.
pub struct Lighting {
    first: Square,
    corners: Grid<Light>,
}

impl Lighting {
    /// Every square that shows, and a border of those that could overflow into view, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let (first, width, height) = (self.first, self.corners.width(), self.corners.height());
        self.corners
            .squares()
            .filter(move |at| at.x + 1 < width && at.y + 1 < height)
            .map(move |at| first.offset(at.x, at.y))
    }

    fn on(&self, at: Square) -> [Light; 4] {
        [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(dx, dy)| self.corners[at.offset(dx - self.first.x, dy - self.first.y)])
    }

    fn shine(&mut self, from: Vec2, radius: f32, colour: Color) {
        let from = from - vec2(self.first.x.into(), self.first.y.into());
        for corner in self.corners.around(Square::new(from.x as i16, from.y as i16), radius as u8 + 2) {
            let reach = (1. - from.distance(vec2(corner.x.into(), corner.y.into())) / radius).max(0.);
            let glow = &mut self.corners[corner].glow;
            // Each lamp adds less to what is already bright, so that a field of fire does not burn out the picture.
            *glow += colour.to_vec().truncate()
                * colour.a
                * reach
                * reach
                * (1. - glow.max_element() / 0.42).max(0.);
        }
    }
}

/// Outside the arena is wall, until the first ring falls and takes it along, unless the edges join.
fn ground_at(scene: &Scene, at: Square) -> Ground {
    let tiles = scene.animator.board.tiles();
    let outside = if tiles[Square::new(0, 0)].ground == Ground::Void { Ground::Void } else { Ground::Wall };
    tiles.get(seams::home(scene, at)).map_or(outside, |tile| tile.ground)
}

/// Along the top wall, how far a square is from the middle, in a pattern that repeats every four.
fn wall_bay(scene: &Scene, at: Square) -> Option<i16> {
    let Space { width, wraps, .. } = scene.animator.board.space();
    (at.y == -1 && !wraps && (0..width).contains(&at.x)).then(|| (at.x - width / 2).rem_euclid(4))
}

fn has_torch(scene: &Scene, at: Square) -> bool {
    wall_bay(scene, at) == Some(2)
}

/// The squares that show in the repeat of the arena that is being drawn, row by row.
pub(super) fn in_view(scene: &Scene, lighting: &Lighting) -> impl Iterator<Item = Square> {
    let (back, tiles) = (-scene.camera.shift, scene.animator.board.tiles());
    lighting.squares().map(move |at| at.offset(back.x as i16, back.y as i16)).filter(|&at| tiles.contains(at))
}

pub(super) fn lighting(scene: &Scene, clock: f32) -> Lighting {
    let board = &scene.animator.board;
    let view = scene.camera.fringed().intersect(scene.camera.view).unwrap_or(scene.camera.view);
    let (first, last) =
        (scene.camera.pick(view.point()).offset(-1, -1), scene.camera.pick(view.point() + view.size()));
    let mut corners =
        Grid::new(last.x - first.x + 3, last.y - first.y + 3, Light { brightness: 1., glow: Vec3::ZERO });
    let half = vec2(board.tiles().width().into(), board.tiles().height().into()) / 2.;
    for corner in corners.squares() {
        let from_middle = (vec2((first.x + corner.x).into(), (first.y + corner.y).into()) - half).abs();
        let (out, beyond) = (
            (from_middle / (half + 1.)).length_squared().min(1.5),
            (from_middle - half).max_element().max(0.),
        );
        // An arena that wraps has no middle to be brighter than the rest.
        let (out, beyond) = if board.space().wraps { (0.25, 0.) } else { (out, beyond) };
        let brightness = (1.06 - 0.26 * out) * (1. - beyond * 0.3).max(0.22);
        corners[corner] = Light { brightness, glow: Vec3::new(0.05, 0.032, 0.018) * (1. - out).max(0.) };
    }
    let mut lighting = Lighting { first, corners };
    for at in lighting.squares() {
        let waver = 1. + 0.12 * flicker(clock, at);
        if has_torch(scene, at) && ground_at(scene, at) == Ground::Wall {
            lighting.shine(middle(at) + Vec2::Y * 0.4, 3.2, TORCHLIGHT.faded(0.3 * waver));
        }
        let Some(tile) = board.tiles().get(seams::home(scene, at)) else { continue };
        if let Some(age) = scene.animator.blast(at) {
            lighting.shine(middle(at), 3., theme::CRYSTAL.faded(0.7 * (1. - age)));
        }
        if tile.ground.is_fire() {
            lighting.shine(middle(at), 3.2, FIRELIGHT.faded(0.36 * waver * scene.animator.growth(at)));
        }
        match tile.feature {
            Some(Feature::Orb { side, .. }) => {
                lighting.shine(middle(at), 2.6, theme::alignment(board.side(side).alignment).faded(0.3))
            }
            Some(Feature::Mirkwood { asleep_until: None }) => {
                lighting.shine(middle(at), 2.2, theme::VENOM.faded(0.26))
            }
            Some(Feature::Crystal) => lighting.shine(middle(at), 1.9, theme::CRYSTAL.faded(0.2 * waver)),
            _ => {}
        }
    }
    lighting
}

/// The square's place and opacity, which change while its ring is falling.
pub(super) fn footing(scene: &Scene, at: Square) -> (Rect, f32) {
    let (area, board) = (scene.camera.square(at), &scene.animator.board);
    match scene.animator.now() {
        Some((Act::Event(Event::RingFell { .. }), progress))
            if !board.tiles().contains(at) || board.is_doomed(at) =>
        {
            let fall = (progress * 1.5 - f32::from(scatter(at, 50)) / 100.).clamp(0., 1.);
            (
                area.offset(
                    Vec2::Y * if scene.animator.sparks.calm { 0. } else { fall * fall * area.h * 1.5 },
                ),
                1. - fall,
            )
        }
        _ => (area, 1.),
    }
}

pub(super) fn draw_ground(scene: &Scene, ui: &mut Ui, lighting: &Lighting) {
    if scene.animator.board.space().wraps {
        ui.fill(scene.camera.view, theme::NIGHT);
    }
    let outer = ui.clip(scene.camera.fringed());
    if scene.animator.is_ring_falling() || ground_at(scene, Square::new(0, 0)) == Ground::Void {
        draw_void(scene, ui, lighting);
    }
    for at in lighting.squares().filter(|&at| ground_at(scene, at) != Ground::Void) {
        let is_hidden = ground_at(scene, at) == Ground::Wall
            && scene
                .animator
                .board
                .tiles()
                .get(seams::home(scene, at))
                .is_none_or(|_| scene.animator.growth(at) == 1.);
        if !is_hidden {
            let (area, opacity) = footing(scene, at);
            ui.lit(Scenery::Floor(scatter(at, 24)), area, lighting.on(at), opacity);
        }
    }
    for at in lighting.squares().filter(|&at| ground_at(scene, at) == Ground::Chasm) {
        let (area, opacity) = footing(scene, at);
        let brinks = Scenery::BRINKS
            .map(|(dx, dy)| !matches!(ground_at(scene, at.offset(dx, dy)), Ground::Chasm | Ground::Void));
        let chasm = Scenery::Chasm { variant: scatter(at, 3), brinks };
        ui.lit(chasm, area, lighting.on(at), opacity * scene.animator.growth(at));
    }
    let grass = || lighting.squares().filter(|&at| ground_at(scene, at) == Ground::Grass);
    for layer in [Scenery::Turf, Scenery::Tufts] {
        for at in grass() {
            let (area, opacity) = footing(scene, at);
            let area = area.inset(-area.w * Scenery::OVERFLOW, -area.h * Scenery::OVERFLOW);
            ui.lit(layer(scatter(at, 6)), area, lighting.on(at), opacity * scene.animator.growth(at));
        }
    }
    for at in lighting.squares().filter(|&at| !matches!(ground_at(scene, at), Ground::Void | Ground::Wall)) {
        draw_stains(scene, ui, at);
    }
    ui.unclip(outer);
}

fn draw_void(scene: &Scene, ui: &mut Ui, lighting: &Lighting) {
    let clock = ui.animation_time();
    ui.fill(scene.camera.view, VOID);
    for at in lighting.squares().filter(|&at| ground_at(scene, at) == Ground::Void) {
        let area = scene.camera.square(at);
        if ground_at(scene, at.offset(0, -1)) != Ground::Void {
            ui.picture(Scenery::Cliff(scatter(at, 4)), area);
        } else if scatter(at, 3) == 0 {
            let place =
                area.point() + area.size() * vec2(scatter(at, 11).into(), scatter(at, 13).into()) / 13.;
            ui.spark(
                place,
                2. + f32::from(scatter(at, 4)),
                theme::MAGIC.faded(0.5 + 0.3 * flicker(clock / 5., at)),
            );
        }
    }
}

/// Shadows of walls, scorch marks and cracks.
fn draw_stains(scene: &Scene, ui: &mut Ui, at: Square) {
    let clock = ui.animation_time();
    let (area, opacity) = footing(scene, at);
    let [dark, clear] = [0.55 * opacity, 0.].map(|strength| VOID.faded(strength));
    if ground_at(scene, at.offset(0, -1)) == Ground::Wall {
        ui.fade_down(Rect { h: area.h * 0.42, ..area }, dark, clear);
    }
    if ground_at(scene, at.offset(-1, 0)) == Ground::Wall {
        ui.fade_across(Rect { w: area.w * 0.36, ..area }, dark.faded(0.85), clear);
    }
    if ground_at(scene, at).is_fire() {
        ui.shadow(area.center() + Vec2::Y * area.h * 0.1, area.size() * 0.75, opacity);
    }
    if ground_at(scene, at) == Ground::Trap {
        ui.posed("trap", area, Pose::STILL.faded(opacity * scene.animator.growth(at)));
    }
    if ground_at(scene, at) == Ground::Web {
        ui.posed("web", area, Pose::STILL.faded(opacity * scene.animator.growth(at)));
    }
    if scene.animator.board.is_doomed(seams::home(scene, at)) {
        ui.fill(area, theme::BLOOD.faded(opacity * (0.16 + 0.06 * (clock * 4.).sin())));
        ui.posed(Scenery::Cracks(scatter(at, 4)), area, Pose::STILL.faded(opacity));
    }
}

pub(super) fn draw_walls(scene: &Scene, ui: &mut Ui, lighting: &Lighting) {
    let outer = ui.clip(scene.camera.fringed());
    lighting.squares().for_each(|at| draw_wall(scene, ui, lighting, at));
    ui.unclip(outer);
}

fn draw_wall(scene: &Scene, ui: &mut Ui, lighting: &Lighting, at: Square) {
    let clock = ui.animation_time();
    if ground_at(scene, at) != Ground::Wall {
        return;
    }
    let inside = scene.animator.board.tiles().contains(seams::home(scene, at));
    let (area, opacity) = footing(scene, at);
    let growth = if inside { scene.animator.growth(at) } else { 1. };
    let face = ground_at(scene, at.offset(0, 1)) != Ground::Wall
        || (at.y == -1 && !inside && scene.animator.board.tiles().contains(at.offset(0, 1)));
    let dim = if inside {
        1.
    } else if face {
        0.95
    } else {
        0.72
    };
    let lights =
        lighting.on(at).map(|light| Light { brightness: light.brightness * dim, glow: light.glow * 0.8 });
    let area = area.offset(-Vec2::Y * area.h * (1. - growth).powi(2));
    ui.lit(Scenery::Wall { variant: scatter(at, 6), face }, area, lights, opacity * growth);
    let pose = Pose::STANDING.faded(opacity);
    if has_torch(scene, at) {
        let flame = Rect::around(area.center() - Vec2::Y * area.h * 0.1, area.w * 0.55, area.h * 0.55);
        ui.glow(area.center(), area.w, TORCHLIGHT.faded(opacity * (0.5 + 0.1 * flicker(clock, at))));
        ui.posed(Emblem::Sconce, area, pose);
        ui.posed("fire", flame, Pose { stretch: vec2(1., 1. + 0.12 * flicker(clock, at)), ..pose });
    } else if wall_bay(scene, at) == Some(0) {
        ui.posed(Emblem::Banner(scene.seats[at.x as usize / 4 % scene.seats.len()].colour), area, pose);
    }
}
