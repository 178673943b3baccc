//! Writes the SVG of one square of scenery, which is 48 units wide.

use crate::art::palette::{INK, Rgb};
use crate::chance::{Chance, Dice, Stream};
use std::f32::consts::TAU;

pub const WHITE: Rgb = Rgb(0xffffff);
pub const WHOLE: [f32; 4] = [-1., -1., 50., 50.];

pub type Point = (f32, f32);

/// Lights are warm and shadows are cool, as on the sprites.
pub fn lighter(colour: Rgb, share: f32) -> Rgb {
    colour.mix(Rgb(0xfff8e8), share)
}

pub fn darker(colour: Rgb, share: f32) -> Rgb {
    colour.mix(INK, share)
}

/// The variant for a square, in a pattern that repeats every `period` squares each way.
pub fn woven_variant(x: i16, y: i16, period: i16) -> u8 {
    (x.rem_euclid(period) + period * y.rem_euclid(period)) as u8
}

pub fn polygon(points: &[Point]) -> String {
    let corners: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    format!("M{}Z", corners.join("L"))
}

/// A closed curve that is drawn towards each of `points`.
pub fn curve(points: &[Point]) -> String {
    let halfway = |n: usize| {
        let (from, to) = (points[n], points[(n + 1) % points.len()]);
        format!("{:.1} {:.1}", (from.0 + to.0) / 2., (from.1 + to.1) / 2.)
    };
    let bends: String =
        points.iter().enumerate().map(|(n, (x, y))| format!("Q{x:.1} {y:.1} {}", halfway(n))).collect();
    format!("M{}{bends}Z", halfway(points.len() - 1))
}

pub struct Pen {
    pub variant: u8,
    svg: String,
    dice: Dice,
}

impl Pen {
    pub fn new(variant: u8) -> Pen {
        Pen { variant, svg: String::new(), dice: Dice::new(variant.into(), Stream::Show) }
    }

    /// `overflow` is in squares.
    pub fn finish(&self, overflow: f32) -> String {
        let (corner, side) = (-48. * overflow, 48. + 96. * overflow);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {corner} {side} {side}"
            stroke-linejoin="round" stroke-linecap="round">{}</svg>"#,
            self.svg
        )
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.dice.pick(1000) as f32 / 1000.
    }

    pub fn pick(&mut self, count: usize) -> usize {
        self.dice.pick(count)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.dice.pick(count) == 0
    }

    /// A point of the square, at least `margin` from its sides.
    pub fn somewhere(&mut self, margin: f32) -> Point {
        (self.between(margin, 48. - margin), self.between(margin, 48. - margin))
    }

    /// `points`, each moved by up to `reach` each way.
    pub fn shaken<const N: usize>(&mut self, points: [Point; N], reach: f32) -> [Point; N] {
        points.map(|(x, y)| (x + self.between(-reach, reach), y + self.between(-reach, reach)))
    }

    /// An uneven ring of points.
    pub fn ring(&mut self, (x, y): Point, (rx, ry): Point, count: u8, unevenness: f32) -> Vec<Point> {
        let start = self.between(0., TAU);
        let point = |n: u8| {
            let (sin, cos) = (start + TAU * f32::from(n) / f32::from(count)).sin_cos();
            let reach = 1. + self.between(-unevenness, unevenness);
            (x + rx * reach * cos, y + ry * reach * sin)
        };
        (0..count).map(point).collect()
    }

    pub fn slab(&mut self, [x, y, width, height]: [f32; 4], radius: f32, colour: Rgb) {
        self.svg += &format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{colour}"/>"#
        );
    }

    pub fn spot(&mut self, [x, y, rx, ry]: [f32; 4], colour: Rgb, opacity: f32) {
        self.svg += &format!(
            r#"<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{colour}" fill-opacity="{opacity}"/>"#
        );
    }

    pub fn fill(&mut self, path: &str, colour: Rgb, opacity: f32) {
        self.svg += &format!(r#"<path d="{path}" fill="{colour}" fill-opacity="{opacity}"/>"#);
    }

    pub fn stroke(&mut self, path: &str, colour: Rgb, width: f32, opacity: f32) {
        self.svg += &format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}"/>"#
        );
    }

    /// Filled from the first colour at its top to the last at its bottom.
    pub fn fade(&mut self, path: &str, [top, middle, bottom]: [Rgb; 3]) {
        let id = self.svg.len();
        self.svg += &format!(
            r#"<linearGradient id="f{id}" x2="0" y2="1"><stop stop-color="{top}"/>
            <stop offset=".45" stop-color="{middle}"/><stop offset="1" stop-color="{bottom}"/></linearGradient>
            <path d="{path}" fill="url(#f{id})"/>"#
        );
    }

    /// Something that stands in the way, and so has the dark outline of a sprite.
    pub fn solid(&mut self, path: &str, colour: Rgb) {
        self.stroke(path, INK, 3., 0.9);
        self.fill(path, colour, 1.);
    }

    /// Draws about a point, turned by some degrees.
    pub fn at(&mut self, (x, y): Point, turn: f32, draw: impl FnOnce(&mut Pen)) {
        self.svg += &format!(r#"<g transform="translate({x} {y})rotate({turn})">"#);
        draw(self);
        self.svg += "</g>";
    }

    pub fn within(&mut self, path: &str, draw: impl FnOnce(&mut Pen)) {
        let id = self.svg.len();
        self.svg +=
            &format!(r#"<clipPath id="c{id}"><path d="{path}"/></clipPath><g clip-path="url(#c{id})">"#);
        draw(self);
        self.svg += "</g>";
    }

    /// Draws this square and the eight round it, each with the dice that it always has for this `strand`, so that what
    /// spills over a side goes on in the next square. `draw` is told how high a smooth swell is there, from -1 to 1.
    pub fn weave(&mut self, period: i16, strand: u64, draw: impl Fn(&mut Pen, f32)) {
        let (own, variant) = (self.dice.clone(), i16::from(self.variant));
        for (dx, dy) in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))) {
            let (x, y) = (variant % period + dx, variant / period + dy);
            self.dice = Dice::new(strand << 8 | u64::from(woven_variant(x, y, period)), Stream::Show);
            let wave = |steps: i16| (TAU * f32::from(steps.rem_euclid(period)) / f32::from(period)).sin();
            let swell = (wave(x + y) + wave(2 * y - x + 1) + wave(2 * x + 3) * 0.6) / 2.6;
            self.at((f32::from(dx) * 48., f32::from(dy) * 48.), 0., |pen| draw(pen, swell));
        }
        self.dice = own;
    }

    pub fn pebble(&mut self, (x, y): Point, size: f32, colour: Rgb) {
        self.spot([x + 0.4, y + size * 0.45, size * 1.15, size * 0.7], INK, 0.3);
        self.spot([x, y, size, size * 0.72], colour, 1.);
        self.spot([x - size * 0.2, y - size * 0.25, size * 0.6, size * 0.35], lighter(colour, 0.2), 1.);
    }

    /// A jagged line of `steps` that sets out at an angle.
    pub fn crack(&mut self, (mut x, mut y): Point, angle: f32, steps: u8) -> String {
        let mut path = format!("M{x} {y}");
        for step in 0..steps {
            let swerve = self.between(0.2, 0.8) * if step % 2 == 0 { 1. } else { -1. };
            let ((sin, cos), length) = ((angle + swerve).sin_cos(), self.between(4., 8.));
            (x, y) = (x + length * cos, y + length * sin);
            path += &format!("L{x:.1} {y:.1}");
        }
        path
    }
}
