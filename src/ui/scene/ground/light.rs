//! The light on the ground. It is worked out at the corners of squares, and so costs no drawing.

use super::{flicker, footing, ground_at, surround};
use crate::content::{ChasmPattern, LightPattern};
use crate::rules::{Feature, Grid, Ground, Square};
use crate::ui::paint::{Color, Light, Tone, Vec2, vec2};
use crate::ui::scene::camera::middle;
use crate::ui::scene::{Scene, seams};
use crate::ui::theme;
use macroquad::math::Vec3;

const FIRELIGHT: Color = Color::from_hex(0xff6a1c);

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

    pub(super) fn on(&self, at: Square) -> [Light; 4] {
        [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(dx, dy)| self.corners[at.offset(dx - self.first.x, dy - self.first.y)])
    }

    fn shine(&mut self, from: Vec2, radius: f32, colour: Color) {
        let from = from - vec2(self.first.x.into(), self.first.y.into());
        for corner in self.corners.around(Square::new(from.x as i16, from.y as i16), radius as u8 + 2) {
            let reach = (1. - from.distance(vec2(corner.x.into(), corner.y.into())) / radius).max(0.);
            let glow = &mut self.corners[corner].glow;
            // Each lamp adds less to what is already bright, so that a field of fire does not burn out the picture.
            *glow += channels(colour) * colour.a * reach * reach * (1. - glow.max_element() / 0.42).max(0.);
        }
    }
}

fn channels(colour: Color) -> Vec3 {
    colour.to_vec().truncate()
}

/// `lights`, with only a `share` of them left and the rest lost in the place's haze.
pub(super) fn dimmed(scene: &Scene, lights: [Light; 4], share: f32) -> [Light; 4] {
    let haze = channels(Color::of(scene.animator.board.place().light.haze));
    lights.map(|light| Light { brightness: light.brightness * share, glow: haze.lerp(light.glow, share) })
}

/// How much of the light reaches a point, from -1 to 1.
fn play(pattern: LightPattern, Vec2 { x, y }: Vec2, clock: f32) -> f32 {
    let wave = |across: f32, down: f32, speed: f32| (x * across + y * down + clock * speed).sin();
    match pattern {
        LightPattern::Steady => 0.,
        LightPattern::Dappled => {
            wave(1.05, -0.6, 0.) * 0.55 + wave(0.9, 1.3, 0.25) * wave(1.9, -0.4, 0.3) * 0.45
        }
        LightPattern::Clouds => (wave(0.42, 0.25, -0.16) + wave(0.2, -0.55, -0.1)) / 2.,
        LightPattern::Ripples => wave(1.3, 0.7, 0.6) * wave(0.6, -1.4, 0.45) * 0.7,
    }
}

/// The place's own light, with no lamps.
fn daylight(scene: &Scene, clock: f32) -> Lighting {
    let (board, camera) = (&scene.animator.board, &scene.camera);
    let light = board.place().light;
    let [colour, haze] = [light.colour, light.haze].map(|colour| channels(Color::of(colour)));
    let view = camera.fringed().intersect(camera.view).unwrap_or(camera.view);
    let (first, last) = (camera.pick(view.point()).offset(-1, -1), camera.pick(view.point() + view.size()));
    let mut corners =
        Grid::new(last.x - first.x + 3, last.y - first.y + 3, Light { brightness: 1., glow: Vec3::ZERO });
    let half = vec2(board.tiles().width().into(), board.tiles().height().into()) / 2.;
    for corner in corners.squares() {
        let point = vec2((first.x + corner.x).into(), (first.y + corner.y).into());
        let from_middle = (point - half).abs();
        let (out, beyond) = (
            (from_middle / (half + 1.)).length_squared().min(1.5),
            (from_middle - half).max(Vec2::ZERO).length(),
        );
        // An arena that wraps has no middle to be brighter than the rest.
        let (out, beyond) = if board.space().wraps { (0.25, 0.) } else { (out, beyond) };
        let (play, clearness) = (play(light.pattern, point, clock), (1. / (1. + beyond * 0.42)).max(0.3));
        let glow = colour * (0.05 * (1. - out).max(0.) + 0.06 * play.max(0.));
        corners[corner] = Light {
            brightness: (1.06 - 0.2 * out + 0.13 * play) * clearness,
            glow: haze.lerp(glow, clearness),
        };
    }
    Lighting { first, corners }
}

pub fn lighting(scene: &Scene, clock: f32) -> Lighting {
    let board = &scene.animator.board;
    let chasm = board.place().tiles.chasm;
    let mut lighting = daylight(scene, if scene.animator.sparks.calm { 0. } else { clock });
    for at in lighting.squares() {
        let waver = 1. + 0.12 * flicker(clock, at);
        if let Some(lamp) = surround::lamp(scene, at) {
            let strength = 0.3 * waver * footing(scene, at).1;
            lighting.shine(middle(at) + Vec2::Y * 0.4, 3.2, lamp.faded(strength));
        }
        let is_chasm = |at| ground_at(scene, at) == Ground::Chasm;
        if chasm.pattern == ChasmPattern::Lava && is_chasm(at) && !at.neighbours().take(4).all(is_chasm) {
            lighting.shine(middle(at), 2.2, Color::of(chasm.colour).faded(0.11 * waver));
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
