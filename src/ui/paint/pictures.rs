//! Sprites, scenery and glows on the canvas.

use super::atlas::{LARGEST_PICTURE, Slot};
use super::canvas::{Vertex, corners, premultiplied};
use super::{Canvas, Color, Rect, RectExt, Sampling, Tone, Vec2, vec2};
use crate::art::{Emblem, Figure, Look, Picture};
use crate::content::{Drawing, MOST_FACES, Motion, face_sprite};
use macroquad::color::WHITE;
use macroquad::math::Vec3;

/// How a picture is moved and coloured without being drawn afresh.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// A negative x faces the other way.
    pub stretch: Vec2,
    pub angle: f32,
    /// What it stretches and turns about, as a share of its size.
    pub pivot: Vec2,
    pub tint: Color,
    /// The opacity of its bottom edge, against its top.
    pub hem: f32,
    /// Light on the picture itself.
    pub flash: Color,
}

impl Pose {
    pub const STILL: Pose = Pose {
        stretch: Vec2::ONE,
        angle: 0.,
        pivot: Vec2::splat(0.5),
        tint: WHITE,
        hem: 1.,
        flash: Color::new(0., 0., 0., 0.),
    };
    /// Turns about a sprite's feet.
    pub const STANDING: Pose = Pose { pivot: vec2(0.5, Pose::FEET), ..Pose::STILL };
    /// How far down a sprite its feet are.
    pub const FEET: f32 = 60. / 68.;

    pub fn faded(self, opacity: f32) -> Pose {
        Pose { tint: self.tint.faded(opacity), ..self }
    }

    fn sampling(self) -> Sampling {
        if self.stretch.abs() == Vec2::ONE && self.angle == 0. { Sampling::Exact } else { Sampling::Smooth }
    }
}

/// The light at one corner of a square.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub brightness: f32,
    pub glow: Vec3,
}

impl Canvas {
    pub fn has_sprite(&self, name: &str) -> bool {
        self.drawings.contains_key(name)
    }

    /// The faces that a sprite has, its own first.
    pub fn faces(&self, sprite: &str) -> Vec<Option<u8>> {
        let others = (2..=MOST_FACES).filter(|&face| self.has_sprite(&face_sprite(sprite, face)));
        std::iter::once(None).chain(others.map(Some)).collect()
    }

    /// A sprite in `area`, with its side's rim, at `phase` of a motion that may take it a little way outside.
    pub fn moving(
        &mut self,
        sprite: &str,
        look: Look,
        (motion, phase): (Motion, f32),
        area: Rect,
        pose: Pose,
    ) {
        let still = Figure::still(sprite, look);
        let room = area.inset(-area.w * Figure::MARGIN, -area.h * Figure::MARGIN);
        let pose = Pose { pivot: (pose.pivot + Figure::MARGIN) / (1. + 2. * Figure::MARGIN), ..pose };
        let Some(figure) = still.during(&self.drawings, motion, phase) else {
            // A picture with no frames breathes and sways instead.
            let wave = (phase * std::f32::consts::TAU).sin();
            let (angle, breath) =
                if motion == Motion::Idle { (0., 0.025 * wave) } else { (-0.14 * wave, 0.) };
            let (stretch, angle) =
                (pose.stretch * vec2(1., 1. + breath), pose.angle + angle * pose.stretch.x.signum());
            return self.posed(Picture::Figure(still), room, Pose { stretch, angle, ..pose });
        };
        // A crowd's idle frames are drawn one at a time, so that no frame of the screen waits for many.
        let (size, filter) = self.drawn_size(room, pose.sampling());
        let waits = motion == Motion::Idle && !self.atlas.can_spare((Picture::Figure(figure), size), filter);
        self.posed(Picture::Figure(if waits { still } else { figure }), room, pose);
    }

    /// Adds a sprite that belongs to no content, in place of the last such. Another drawing needs another name, since
    /// pictures are kept.
    pub fn lend_sprite(&mut self, name: &str, drawing: impl FnOnce() -> Drawing) {
        if !self.has_sprite(name) {
            self.lent.replace(name.to_owned()).and_then(|last| self.drawings.remove(&last));
            self.drawings.insert(name.to_owned(), drawing());
        }
    }

    pub fn picture<'a>(&mut self, picture: impl Into<Picture<'a>>, area: Rect) {
        self.posed(picture, area, Pose::STILL);
    }

    /// Animate through `pose` and the place of `area`: each new size of `area` is a new picture to draw.
    pub fn posed<'a>(&mut self, picture: impl Into<Picture<'a>>, area: Rect, pose: Pose) {
        let Some((slot, pixels)) = self.place(picture.into(), area, pose.sampling()) else { return };
        let (pivot, turn) = (pixels.point() + pixels.size() * pose.pivot, Vec2::from_angle(pose.angle));
        let (at, texel) = (corners(pixels), corners(slot.texels));
        let vertex = |n: usize| {
            let tint = pose.tint.faded(if n < 2 { 1. } else { pose.hem });
            let glow = premultiplied(pose.flash.faded(tint.a)).truncate();
            Vertex {
                at: pivot + turn.rotate((at[n] - pivot) * pose.stretch),
                texel: texel[n],
                tint: premultiplied(tint),
                glow,
            }
        };
        self.push(Some(slot.page), &[0, 1, 2, 3].map(vertex));
    }

    /// A picture lit at each corner, clockwise from the top left. This lights a scene with no extra drawing.
    pub fn lit<'a>(&mut self, picture: impl Into<Picture<'a>>, area: Rect, lights: [Light; 4], opacity: f32) {
        let Some((slot, pixels)) = self.place(picture.into(), area, Sampling::Exact) else { return };
        let (at, texel) = (corners(pixels), corners(slot.texels));
        let vertex = |n: usize| {
            let tint = Vec3::splat(lights[n].brightness).extend(1.) * opacity;
            Vertex { at: at[n], texel: texel[n], tint, glow: lights[n].glow * opacity }
        };
        self.push(Some(slot.page), &[0, 1, 2, 3].map(vertex));
    }

    fn place(&mut self, picture: Picture, area: Rect, filter: Sampling) -> Option<(Slot, Rect)> {
        let (corner, size) = ((area.point() * self.scale).round(), (area.size() * self.scale).round());
        let pixels = Rect::new(corner.x, corner.y, size.x, size.y);
        if self.is_hidden(pixels) {
            return None;
        }
        let (size @ [width, height], filter) = self.drawn_size(area, filter);
        let draw = || Some((picture.render(&self.drawings, width, height)?, Vec2::ZERO));
        Some((self.atlas.slot((picture, size), filter, draw)?, pixels))
    }

    /// In pixels. What is too large for the atlas is drawn smaller, and stretched.
    fn drawn_size(&self, area: Rect, filter: Sampling) -> ([u32; 2], Sampling) {
        let size = (area.size() * self.scale).round();
        let drawn = size.min(Vec2::splat(LARGEST_PICTURE.into()));
        (drawn.as_uvec2().to_array(), if drawn == size { filter } else { Sampling::Smooth })
    }

    /// Light added to whatever is beneath, as strong as the colour's alpha.
    pub fn glow(&mut self, centre: Vec2, radius: f32, colour: Color) {
        self.spot(Emblem::Glow, Rect::around(centre, 2. * radius, 2. * radius), colour, 0.);
    }

    pub fn shadow(&mut self, centre: Vec2, radii: Vec2, opacity: f32) {
        self.spot(
            Emblem::Glow,
            Rect::around(centre, 2. * radii.x, 2. * radii.y),
            Color::new(0.02, 0.01, 0.05, opacity),
            1.,
        );
    }

    pub fn puff(&mut self, centre: Vec2, radius: f32, colour: Color) {
        self.spot(Emblem::Glow, Rect::around(centre, 2. * radius, 2. * radius), colour, 1.);
    }

    pub fn spark(&mut self, centre: Vec2, radius: f32, colour: Color) {
        self.spot(Emblem::Spark, Rect::around(centre, 2. * radius, 2. * radius), colour, 0.7);
    }

    /// Stretches one small picture to any size. `cover` is how far it hides what is beneath, rather than lights it.
    fn spot(&mut self, emblem: Emblem, area: Rect, colour: Color, cover: f32) {
        let side = if emblem == Emblem::Glow { 96 } else { 24 };
        let draw = || Some((Picture::Emblem(emblem).render(&self.drawings, side, side)?, Vec2::ZERO));
        let Some(slot) = self.atlas.slot(emblem, Sampling::Smooth, draw) else { return };
        let tint = premultiplied(colour).truncate().extend(colour.a * cover);
        // An octagon, since the corners of the picture are empty and cost as much to draw as the rest.
        let outline =
            [(0.3, 0.), (0.7, 0.), (1., 0.3), (1., 0.7), (0.7, 1.), (0.3, 1.), (0., 0.7), (0., 0.3)];
        let vertex = |(x, y)| Vertex {
            at: (area.point() + area.size() * vec2(x, y)) * self.scale,
            texel: slot.texels.point() + slot.texels.size() * vec2(x, y),
            tint,
            glow: Vec3::ZERO,
        };
        self.push(Some(slot.page), &outline.map(vertex));
    }
}
