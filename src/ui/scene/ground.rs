//! The floor, the grass and the walls, as the place has them.

mod light;
mod surround;
mod weather;

pub(super) use light::{Lighting, lighting};

use super::animator::Act;
use super::{Scene, seams};
use crate::art::{Picture, Scenery};
use crate::content::Outskirts;
use crate::rules::{Event, Ground, Square};
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Pose, Rect, RectExt, Tone, Vec2, vec2};
use crate::ui::theme;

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

fn is_outside(scene: &Scene, at: Square) -> bool {
    !scene.animator.board.tiles().contains(seams::home(scene, at))
}

/// Outside the arena is the place's surround, until the first ring falls and takes it along, unless the edges join.
fn ground_at(scene: &Scene, at: Square) -> Ground {
    let board = &scene.animator.board;
    let outside = || match board.place().surround.ground {
        _ if board.tiles()[Square::new(0, 0)].ground == Ground::Void => Ground::Void,
        Outskirts::Wall => Ground::Wall,
        Outskirts::Floor => Ground::Floor,
        Outskirts::Chasm => Ground::Chasm,
    };
    board.tiles().get(seams::home(scene, at)).map_or_else(outside, |tile| tile.ground)
}

/// From 0 to 1, as what has just come to the square takes shape.
fn growth(scene: &Scene, at: Square) -> f32 {
    if is_outside(scene, at) { 1. } else { scene.animator.growth(at) }
}

fn wall_on(scene: &Scene, at: Square) -> Scenery {
    let below = at.offset(0, 1);
    let face =
        ground_at(scene, below) != Ground::Wall || (is_outside(scene, at) && !is_outside(scene, below));
    Scenery::Wall { variant: scatter(at, 6), face }
}

fn chasm_on(scene: &Scene, at: Square) -> Scenery {
    let is_brink = |(dx, dy)| !matches!(ground_at(scene, at.offset(dx, dy)), Ground::Chasm | Ground::Void);
    Scenery::chasm(at.x, at.y, is_brink)
}

/// Draws `scenery` on a square, as far as it has `grown`.
fn lay(scene: &Scene, ui: &mut Ui, lighting: &Lighting, at: Square, scenery: Scenery, grown: f32) {
    let (tiles, (area, opacity)) = (&scene.animator.board.place().tiles, footing(scene, at));
    let (overflow, is_wall) =
        (area.size() * scenery.overflow(tiles), matches!(scenery, Scenery::Wall { .. }));
    let height = if is_wall { area.h * (1. - grown).powi(2) } else { 0. };
    // The surround is dimmer, so that it is plain where the arena ends.
    let light = match scenery {
        _ if !is_outside(scene, at) => 1.,
        Scenery::Wall { face: true, .. } | Scenery::Chasm { .. } => 0.88,
        _ => 0.7,
    };
    let area = area.inset(-overflow.x, -overflow.y).offset(-Vec2::Y * height);
    ui.lit(
        Picture::Placed(scenery, tiles),
        area,
        light::dimmed(scene, lighting.on(at), light),
        opacity * grown,
    );
}

/// The squares that show in the repeat of the arena that is being drawn, row by row.
pub(super) fn in_view(scene: &Scene, lighting: &Lighting) -> impl Iterator<Item = Square> {
    let (back, tiles) = (-scene.camera.shift, scene.animator.board.tiles());
    lighting.squares().map(move |at| at.offset(back.x as i16, back.y as i16)).filter(|&at| tiles.contains(at))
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
    let tiles = &scene.animator.board.place().tiles;
    let all = |ground| lighting.squares().filter(move |&at| ground_at(scene, at) == ground);
    for at in lighting.squares() {
        let is_covered = |cover: Scenery| cover.hides_floor(tiles) && growth(scene, at) == 1.;
        match ground_at(scene, at) {
            Ground::Void => {}
            Ground::Wall if is_covered(wall_on(scene, at)) => {}
            Ground::Grass if is_covered(Scenery::Turf(0)) => {}
            Ground::Chasm if is_covered(chasm_on(scene, at)) => {}
            _ => {
                let home = seams::home(scene, at);
                lay(scene, ui, lighting, at, Scenery::floor(home.x, home.y), 1.);
            }
        }
    }
    all(Ground::Chasm).for_each(|at| lay(scene, ui, lighting, at, chasm_on(scene, at), growth(scene, at)));
    for layer in [Scenery::Turf, Scenery::Tufts] {
        all(Ground::Grass)
            .for_each(|at| lay(scene, ui, lighting, at, layer(scatter(at, 6)), growth(scene, at)));
    }
    for at in lighting.squares() {
        if !is_outside(scene, at) && !matches!(ground_at(scene, at), Ground::Void | Ground::Wall) {
            draw_stains(scene, ui, at);
        }
    }
    ui.unclip(outer);
}

fn draw_void(scene: &Scene, ui: &mut Ui, lighting: &Lighting) {
    let clock = ui.animation_time();
    ui.fill(scene.camera.view, VOID);
    for at in lighting.squares().filter(|&at| ground_at(scene, at) == Ground::Void) {
        let area = scene.camera.square(at);
        if ground_at(scene, at.offset(0, -1)) != Ground::Void {
            ui.picture(
                Picture::Placed(Scenery::Cliff(scatter(at, 4)), &scene.animator.board.place().tiles),
                area,
            );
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
    // Walls that stand free have their shadows drawn in.
    let casts_shadow = |at| match ground_at(scene, at) {
        Ground::Wall => wall_on(scene, at).hides_floor(&scene.animator.board.place().tiles),
        ground => ground == Ground::Floor && is_outside(scene, at),
    };
    if casts_shadow(at.offset(0, -1)) {
        ui.fade_down(Rect { h: area.h * 0.42, ..area }, dark, clear);
    }
    if casts_shadow(at.offset(-1, 0)) {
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

/// With the surround, and the weather.
pub(super) fn draw_walls(scene: &Scene, ui: &mut Ui, lighting: &Lighting) {
    let outer = ui.clip(scene.camera.fringed());
    let walls = |ui: &mut Ui, outside: bool| {
        let is_wanted =
            |&at: &Square| ground_at(scene, at) == Ground::Wall && is_outside(scene, at) == outside;
        for at in lighting.squares().filter(is_wanted) {
            lay(scene, ui, lighting, at, wall_on(scene, at), growth(scene, at));
        }
    };
    walls(ui, true);
    surround::draw_props(scene, ui, lighting);
    lighting.squares().for_each(|at| surround::draw_hangings(scene, ui, at));
    walls(ui, false);
    weather::draw_weather(scene, ui, lighting);
    ui.unclip(outer);
}
