//! What is walked on. It keeps to a narrow range of tones, so that pieces and lit squares stand out on it.

use super::pen::{Pen, WHITE, WHOLE, curve, darker, lighter, polygon};
use crate::art::palette::{INK, Rgb};
use crate::content::{FloorPattern, Surface};

/// In squares. It is even, so that a chequer repeats too.
pub const PERIOD: i16 = 8;

pub fn floor(pen: &mut Pen, Surface { pattern, colour, accent }: Surface<FloorPattern>) {
    match pattern {
        FloorPattern::Flagstones => flagstones(pen, colour, accent),
        FloorPattern::Loam => loam(pen, colour, accent),
        FloorPattern::Moor => moor(pen, colour, accent),
        FloorPattern::Drifts => drifts(pen, colour, accent),
        FloorPattern::Cinders => cinders(pen, colour, accent),
        FloorPattern::Mosaic => mosaic(pen, colour, accent),
    }
}

fn is_dark_square(pen: &Pen) -> bool {
    let variant = i16::from(pen.variant);
    (variant % PERIOD + variant / PERIOD) % 2 == 0
}

/// Open ground has no joints, but its squares must still be easy to count.
fn rule_square(pen: &mut Pen) {
    if is_dark_square(pen) {
        pen.fill("M0 0H48V48H0Z", INK, 0.07);
    }
    pen.fill("M0 0H48V1H1V48H0Z", INK, 0.2);
    pen.fill("M1 1H48V2H2V48H1Z", WHITE, 0.04);
}

/// Patches that run together wherever the swell is above `level`.
fn patches(pen: &mut Pen, strand: u64, level: f32, drop: f32, colour: Rgb) {
    pen.weave(PERIOD, strand, |pen, swell| {
        let size = ((swell - level) * 50. + 12.).min(30.);
        for _ in 0..if size > 5. { 2 } else { 0 } {
            let (x, y) = pen.somewhere(6.);
            let rim = pen.ring((x, y + drop), (size * 1.1, size * 0.8), 11, 0.25);
            pen.fill(&curve(&rim), colour, 1.);
        }
    });
}

fn flagstones(pen: &mut Pen, colour: Rgb, accent: Rgb) {
    let (grout, gleam) = (darker(colour, 0.66), colour.mix(Rgb(0xdce4ff), 0.5));
    let stone = darker(colour, 0.1).mix(gleam, pen.between(0., 0.12)).mix(accent, pen.between(0., 0.45));
    pen.slab(WHOLE, 0., grout);
    pen.slab([1., 1., 46., 46.], 4., stone.mix(grout, 0.42));
    let cut = pen.between(18., 30.);
    let rest = 48. - cut;
    let flags = match pen.pick(8) {
        0 => vec![[0., 0., 48., cut], [0., cut, 48., rest]],
        1 => vec![[0., 0., cut, 48.], [cut, 0., rest, 48.]],
        2 => vec![[0., 0., 48., cut], [0., cut, cut, rest], [cut, cut, rest, rest]],
        _ => vec![[0., 0., 48., 48.]],
    };
    for [x, y, width, height] in flags {
        let colour = stone.mix([gleam, grout][pen.pick(2)], pen.between(0., 0.07));
        pen.slab([x + 0.8, y + 0.8, width - 1.5, height - 1.5], 3.5, colour.mix(gleam, 0.16));
        pen.slab([x + 1.4, y + 2.1, width - 2.1, height - 2.8], 3.5, colour);
    }
    for _ in 0..=pen.pick(3) {
        let (x, y) = pen.somewhere(12.);
        let (stain, colour) = ([x, y, pen.between(4., 10.), pen.between(2., 6.)], [INK, gleam][pen.pick(2)]);
        pen.spot(stain, colour, 0.05);
    }
    for _ in 0..pen.pick(5) {
        let ((x, y), width) = (pen.somewhere(6.), pen.between(0.7, 1.6));
        pen.spot([x, y, width, 0.8], grout, 0.4);
    }
    let (at, turn) = (pen.somewhere(13.), pen.between(-50., 50.));
    match pen.pick(22) {
        0..4 => pen.stroke(&format!("M{} 1l3 7-4 5 4 6m-4-6-5 2", at.0), grout, 1.1, 0.8),
        4 | 5 => [(0., 0., 2.6), (5., 2., 1.6), (-3., 4., 1.3)]
            .into_iter()
            .for_each(|(dx, dy, size)| pen.pebble((at.0 + dx, at.1 + dy), size, colour.mix(gleam, 0.25))),
        6 => pen.at(at, turn, |pen| {
            let bone = "M-5 0H5M-6-1l1 1-1 1M6-1l-1 1 1 1";
            pen.stroke(bone, grout, 3.2, 0.6);
            pen.stroke(bone, lighter(colour, 0.3), 1.7, 1.);
        }),
        _ => {}
    }
}

fn loam(pen: &mut Pen, earth: Rgb, moss: Rgb) {
    pen.slab(WHOLE, 0., earth);
    patches(pen, 1, -0.1, 2., darker(earth, 0.16));
    patches(pen, 1, -0.1, 0., moss);
    patches(pen, 2, 0.45, 0., lighter(moss, 0.045));
    rule_square(pen);
    for _ in 0..9 {
        let ((x, y), size) = (pen.somewhere(3.), pen.between(0.6, 1.4));
        let tone = [INK, WHITE][pen.pick(2)];
        pen.spot([x, y, size * 1.4, size * 0.7], tone, 0.08);
    }
    for _ in 0..pen.pick(4) {
        let (at, turn) = (pen.somewhere(6.), pen.between(0., 360.));
        let fallen = earth.mix(Rgb([0xc8862c, 0xb0562a, 0xb8a440][pen.pick(3)]), 0.55);
        pen.at(at, turn, |pen| pen.fill("M-3.4 0Q0-3.2 3.4 0Q0 3.2-3.4 0Z", fallen, 0.9));
    }
    let (x, y) = pen.somewhere(10.);
    match pen.pick(12) {
        0 | 1 => pen.pebble((x, y), 2.4, earth.mix(Rgb(0x9a9aa0), 0.45)),
        2 => pen.stroke(&format!("M{x} {y}m-6 2l7-3 6 1m-6-1 3-4"), darker(earth, 0.4), 1.3, 0.8),
        3 => {
            for (x, y, size) in [(x, y, 2.8), (x + 5., y + 2.5, 1.9)] {
                pen.stroke(&format!("M{x} {y}v{size}"), lighter(earth, 0.5), 1.4, 1.);
                pen.spot([x, y, size, size * 0.62], earth.mix(Rgb(0xe0a070), 0.65), 1.);
            }
        }
        _ => {}
    }
}

fn moor(pen: &mut Pen, peat: Rgb, heather: Rgb) {
    let sand = peat.mix(Rgb(0xc8a070), 0.13);
    pen.slab(WHOLE, 0., sand);
    patches(pen, 3, -0.2, 1.8, darker(peat, 0.14));
    patches(pen, 3, -0.2, 0., peat);
    patches(pen, 4, 0.3, 0., peat.mix(heather, 0.17));
    rule_square(pen);
    pen.weave(PERIOD, 5, |pen, swell| {
        for _ in 0..(swell * 4.5 + 1.) as u8 {
            let (x, y) = pen.somewhere(2.);
            pen.spot([x, y + 1.5, 5.5, 2.2], darker(peat, 0.3), 0.6);
            for sprig in 0..7 {
                let (dx, dy) = (pen.between(-4.5, 4.5), pen.between(-2.5, 1.));
                pen.spot([x + dx, y + dy, 1.2, 1.4], peat.mix(heather, 0.35 + 0.08 * sprig as f32), 1.);
            }
        }
    });
    for _ in 0..4 {
        let (x, y) = pen.somewhere(5.);
        let tone = [INK, WHITE][pen.pick(2)];
        pen.stroke(&format!("M{x} {y}h3"), tone, 1., 0.09);
    }
    if pen.one_in(4) {
        let (at, size) = (pen.somewhere(8.), pen.between(1.5, 2.8));
        pen.pebble(at, size, sand.mix(Rgb(0xb0a8b0), 0.35));
    }
}

fn drifts(pen: &mut Pen, snow: Rgb, gleam: Rgb) {
    let shade = snow.mix(Rgb(0x283468), 0.14);
    pen.slab(WHOLE, 0., snow);
    patches(pen, 6, 0.1, 3., shade);
    patches(pen, 6, 0.1, 0., snow.mix(gleam, 0.13));
    patches(pen, 7, 0.55, 2., snow.mix(gleam, 0.04));
    patches(pen, 7, 0.55, 0., snow.mix(gleam, 0.24));
    pen.weave(PERIOD, 8, |pen, swell| {
        if swell < 0.1 && pen.one_in(2) {
            let ((x, y), half) = (pen.somewhere(0.), pen.between(8., 16.));
            let ridge =
                |depth: f32| format!("M{x} {y}q{half} -6 {} -1q-{half} {depth} -{} 1Z", 2. * half, 2. * half);
            pen.fill(&ridge(2.), shade, 1.);
            pen.fill(&ridge(-2.), snow.mix(gleam, 0.28), 1.);
        }
    });
    rule_square(pen);
    for _ in 0..=pen.pick(4) {
        let ((x, y), size) = (pen.somewhere(4.), pen.between(0.45, 0.85));
        pen.spot([x, y, size, size], lighter(gleam, 0.5), 0.55);
    }
    let (at, turn) = (pen.somewhere(16.), pen.between(0., 180.));
    match pen.pick(14) {
        0 => pen.at(at, turn, |pen| {
            (0..5).for_each(|n| {
                pen.spot([n as f32 * 6. - 12., (n % 2) as f32 * 3.5, 1.6, 1.1], darker(shade, 0.15), 0.8)
            });
        }),
        1 => {
            pen.pebble(at, 3., darker(snow, 0.35));
            pen.spot([at.0, at.1 - 1.2, 2.7, 1.3], snow.mix(gleam, 0.6), 1.);
        }
        _ => {}
    }
}

fn cinders(pen: &mut Pen, rock: Rgb, ember: Rgb) {
    let (seam, ash) = (darker(rock, 0.6), Rgb(0xb0a4a8));
    pen.slab(WHOLE, 0., seam);
    let rim = [
        (4., 1.),
        (24., 1.2),
        (44., 1.),
        (47., 5.),
        (46.8, 24.),
        (47., 43.),
        (43., 47.),
        (24., 46.8),
        (5., 47.),
        (1., 43.),
        (1.2, 24.),
        (1., 4.),
    ];
    let plate = polygon(&pen.shaken(rim, 0.9));
    let tone = rock.mix(ash, pen.between(0., 0.05) + if is_dark_square(pen) { 0. } else { 0.03 });
    pen.within(&plate, |pen| {
        pen.slab(WHOLE, 0., tone.mix(ash, 0.14));
        pen.at((0.5, 1.5), 0., |pen| pen.fill(&plate, tone, 1.));
        pen.weave(PERIOD, 10, |pen, swell| {
            let (at, size) = (pen.somewhere(4.), 10. - swell * 20.);
            if size > 6. {
                let drift = pen.ring(at, (size * 1.2, size * 0.7), 9, 0.3);
                pen.fill(&curve(&drift), ash, 0.055);
            }
        });
        if pen.one_in(2) {
            let (along, steps) = (pen.between(10., 38.), 3 + pen.pick(4) as u8);
            let (from, angle) = [((along, 0.), 1.57), ((0., along), 0.), ((48., along), 3.1)][pen.pick(3)];
            let crack = pen.crack(from, angle, steps);
            pen.at((0.4, 0.9), 0., |pen| pen.stroke(&crack, ash, 1.1, 0.13));
            pen.stroke(&crack, seam, 1.2, 0.9);
        }
        if pen.one_in(11) {
            let (from, angle) = (pen.somewhere(19.), pen.between(0., 6.));
            let vent: String = [(0., 3), (2.6, 2), (4., 1)]
                .map(|(turn, steps)| pen.crack(from, angle + turn, steps))
                .concat();
            [(ember, 9., 0.07), (seam, 2.8, 1.), (ember, 1.1, 0.85)]
                .into_iter()
                .for_each(|(colour, width, opacity)| pen.stroke(&vent, colour, width, opacity));
        }
    });
    for _ in 0..2 + pen.pick(5) {
        let ((x, y), size) = (pen.somewhere(6.), pen.between(0.7, 1.6));
        pen.spot([x, y + 0.6, size, size * 0.7], ash, 0.12);
        pen.spot([x, y, size, size * 0.7], seam, 0.8);
    }
}

fn mosaic(pen: &mut Pen, stone: Rgb, gilt: Rgb) {
    let (grout, weed) = (darker(stone, 0.55), stone.mix(Rgb(0x2f7a50), 0.55));
    let tone = if is_dark_square(pen) { stone.mix(Rgb(0x1c4a50), 0.2) } else { lighter(stone, 0.02) };
    pen.slab(WHOLE, 0., grout);
    let tile = |pen: &mut Pen, x: f32, y: f32, side: f32| {
        let tone = tone.mix([WHITE, INK][pen.pick(2)], pen.between(0., 0.04));
        pen.slab([x + 0.6, y + 0.6, side - 1.2, side - 1.2], 1.5, lighter(tone, 0.11));
        pen.slab([x + 1.2, y + 1.8, side - 1.8, side - 2.4], 1.5, tone);
    };
    let (inlay, groove) = (tone.mix(gilt, 0.36), darker(tone, 0.17));
    let variant = i16::from(pen.variant);
    match (variant % PERIOD % 4, variant / PERIOD % 4) {
        (1, 1) | (3, 3) => {
            tile(pen, 0., 0., 48.);
            pen.stroke("M24 7L41 24 24 41 7 24Z", groove, 3.6, 1.);
            pen.stroke("M24 7L41 24 24 41 7 24Z", inlay, 1.6, 1.);
            pen.fill("M24 15l2.5 6.5L33 24l-6.5 2.5L24 33l-2.5-6.5L15 24l6.5-2.5Z", inlay, 1.);
        }
        (1, 3) | (3, 1) => {
            tile(pen, 0., 0., 48.);
            pen.stroke("M9 39V9H39V39H16V16H32V32H23V23H26", groove, 2., 1.);
        }
        _ if pen.one_in(4) => {
            pen.slab([1., 1., 46., 46.], 2., darker(tone, 0.28));
            [(0., 0.), (24., 0.), (0., 24.), (24., 24.)].into_iter().for_each(|(x, y)| tile(pen, x, y, 24.));
        }
        _ => tile(pen, 0., 0., 48.),
    }
    if pen.one_in(4) {
        let from = (pen.between(10., 38.), 1.);
        let crack = pen.crack(from, 1.57, 4);
        pen.stroke(&crack, grout, 1., 0.75);
    }
    // Weed creeps out from the corners, and water stands in the hollows.
    pen.weave(PERIOD, 11, |pen, swell| {
        for _ in 0..(swell * 16.) as u8 {
            let (along, across, size) = (pen.between(-15., 15.), pen.between(-2., 2.), pen.between(1.2, 3.2));
            let (x, y) = if pen.one_in(2) { (along, across) } else { (across, along) };
            pen.spot([x, y, size * 1.2, size], weed, 0.75);
        }
        if swell < -0.35 {
            let at = pen.somewhere(4.);
            let damp = pen.ring(at, (24., 15.), 9, 0.3);
            pen.fill(&curve(&damp), Rgb(0x123c48), 0.14);
        }
    });
}
