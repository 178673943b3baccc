//! Rectangles, discs, lines and polygons, with smooth edges.

use super::canvas::{Vertex, corners};
use super::{Canvas, Color, Rect, RectExt, Sampling, Tone, Vec2, rect, vec2};
use crate::art::Pixmap;
use std::f32::consts::TAU;

impl Canvas {
    pub fn fill(&mut self, area: Rect, colour: Color) {
        self.blend(area, [colour; 4]);
    }

    pub fn fade_down(&mut self, area: Rect, top: Color, bottom: Color) {
        self.blend(area, [top, top, bottom, bottom]);
    }

    pub fn fade_across(&mut self, area: Rect, left: Color, right: Color) {
        self.blend(area, [left, right, right, left]);
    }

    fn blend(&mut self, area: Rect, colours: [Color; 4]) {
        let pixels = self.snap(area);
        // A hairline must not vanish when the window is small.
        let at = corners(Rect {
            w: pixels.w.max(area.w.ceil().min(1.)),
            h: pixels.h.max(area.h.ceil().min(1.)),
            ..pixels
        });
        self.push(None, &[0, 1, 2, 3].map(|n| Vertex::plain(at[n], colours[n])));
    }

    pub fn rounded(&mut self, area: Rect, radius: f32, colour: Color) {
        self.nine_slice(area, radius, None, [colour; 2]);
    }

    /// A border just inside `area`.
    pub fn outline(&mut self, area: Rect, radius: f32, width: f32, colour: Color) {
        self.nine_slice(area, radius, Some(width), [colour; 2]);
    }

    /// A rounded rectangle that fades from top to bottom, with a thin edge.
    pub fn plate(&mut self, area: Rect, radius: f32, colours: [Color; 2], edge: Color) {
        self.nine_slice(area, radius, None, colours);
        self.outline(area, radius, 1.1, edge);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Color) {
        self.rounded(Rect::around(centre, 2. * radius, 2. * radius), radius, colour);
    }

    /// Stretches the middle row and column of a disc or ring over `area`.
    fn nine_slice(&mut self, area: Rect, radius: f32, border: Option<f32>, [top, bottom]: [Color; 2]) {
        let pixels = self.snap(area);
        if self.is_hidden(pixels) {
            return;
        }
        if pixels.w < 2. || pixels.h < 2. {
            return self.fade_down(area, top, bottom);
        }
        let border = border.map(|width| (width * self.scale).round().max(1.));
        let radius = (radius * self.scale)
            .round()
            .max(border.unwrap_or(1.))
            .min((pixels.w.min(pixels.h) / 2.).floor());
        let key = ("corners", radius as u32, border.map(|width| width as u32));
        let Some(slot) =
            self.atlas.slot(key, Sampling::Exact, || Some((corner_mask(radius, border)?, Vec2::ZERO)))
        else {
            return;
        };
        let cuts = |start: f32, size: f32| [start, start + radius, start + size - radius, start + size];
        let source =
            |start: f32| [(start, radius), (start + radius + 0.5, 0.), (start + radius + 1., radius)];
        let (xs, ys) = (cuts(pixels.x, pixels.w), cuts(pixels.y, pixels.h));
        for (row, (v, height)) in source(slot.texels.y).into_iter().enumerate() {
            let colours = [ys[row], ys[row + 1]].map(|y| top.mix(bottom, (y - pixels.y) / pixels.h));
            for (column, (u, width)) in source(slot.texels.x).into_iter().enumerate() {
                let part = rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]);
                if part.w > 0. && part.h > 0. && !(border.is_some() && row == 1 && column == 1) {
                    self.stamp(slot.page, rect(u, v, width, height), part, colours);
                }
            }
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.;
        self.polygon(&[from - side, to - side, to + side, from + side], colour);
    }

    /// A convex polygon, clockwise. Its edge fades out over one pixel.
    pub fn polygon(&mut self, points: &[Vec2], colour: Color) {
        let point = |index: usize| points[index % points.len()] * self.scale;
        let outward = |index: usize| -(point(index + 1) - point(index)).normalize_or_zero().perp();
        let (inner, outer): (Vec<Vertex>, Vec<Vertex>) = (1..=points.len())
            .map(|index| {
                let mitre = (outward(index - 1) + outward(index)) / 2.;
                let fringe = mitre / mitre.length_squared().max(0.25) / 2.;
                (
                    Vertex::plain(point(index) - fringe, colour),
                    Vertex::plain(point(index) + fringe, colour.faded(0.)),
                )
            })
            .unzip();
        self.push(None, &inner);
        for index in 0..points.len() {
            let next = (index + 1) % points.len();
            self.push(None, &[inner[index], outer[index], outer[next], inner[next]]);
        }
    }

    pub fn diamond(&mut self, centre: Vec2, radii: Vec2, colour: Color) {
        self.polygon(&[Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| centre + way * radii), colour);
    }

    /// A triangle with its tip at `tip`, pointing along `way`, whose length is its size.
    pub fn arrowhead(&mut self, tip: Vec2, way: Vec2, colour: Color) {
        self.polygon(&[tip, tip - way + way.perp() * 0.7, tip - way - way.perp() * 0.7], colour);
    }

    /// An ellipse's edge, soft on both sides.
    pub fn ring(&mut self, centre: Vec2, radii: Vec2, width: f32, colour: Color) {
        const SEGMENTS: u8 = 40;
        let scale = self.scale;
        let vertex = |segment: u8, out: f32| {
            let way = Vec2::from_angle(TAU * f32::from(segment) / f32::from(SEGMENTS));
            Vertex::plain((centre + way * (radii + out * width)) * scale, colour.faded(1. - out.abs()))
        };
        for segment in 0..SEGMENTS {
            for out in [-1., 1.] {
                self.push(
                    None,
                    &[
                        vertex(segment, 0.),
                        vertex(segment, out),
                        vertex(segment + 1, out),
                        vertex(segment + 1, 0.),
                    ],
                );
            }
        }
    }

    /// A wedge of light from `centre` that fades out at `length`.
    pub fn ray(&mut self, centre: Vec2, [from, to]: [f32; 2], length: f32, colour: Color) {
        let end =
            |angle| Vertex::plain((centre + Vec2::from_angle(angle) * length) * self.scale, colour.faded(0.));
        self.push(None, &[Vertex::plain(centre * self.scale, colour), end(from), end(to)]);
    }

    /// Fills from the line through `points`, left to right, down to `floor`.
    pub fn skyline(&mut self, points: &[Vec2], floor: f32, [top, bottom]: [Color; 2]) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], 1.5, top);
            let feet = [pair[1], pair[0]].map(|point| (vec2(point.x, floor), bottom));
            let strip = [(pair[0], top), (pair[1], top), feet[0], feet[1]];
            self.push(None, &strip.map(|(point, colour)| Vertex::plain(point * self.scale, colour)));
        }
    }
}

/// A white disc, or a ring `border` thick, with one straight row and column through its middle.
fn corner_mask(radius: f32, border: Option<f32>) -> Option<Pixmap> {
    let side = radius as u32 * 2 + 1;
    let mut mask = Pixmap::new(side, side)?;
    for (index, pixel) in (0..).zip(mask.data_mut().chunks_exact_mut(4)) {
        let from_middle = (vec2((index % side) as f32, (index / side) as f32) - radius).abs();
        let distance = (from_middle - 0.5).max(Vec2::ZERO).length();
        let within = |radius: f32| if radius > 0. { (radius - distance + 0.5).clamp(0., 1.) } else { 0. };
        pixel.fill(((within(radius) - border.map_or(0., |width| within(radius - width))) * 255.) as u8);
    }
    Some(mask)
}
