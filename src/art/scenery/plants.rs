//! Grass. Whatever its pattern, it is tall blades on a dark bed, and no floor has either.

use super::pen::{Pen, Point, WHITE, darker, lighter};
use crate::art::palette::{INK, Rgb};
use crate::content::{GrassPattern, Surface};

fn bed(grass: Rgb) -> Rgb {
    grass.mix(Rgb(0x10242c), 0.55)
}

pub fn turf(pen: &mut Pen, grass: Surface<GrassPattern>) {
    let bed = bed(grass.colour);
    pen.slab([-1.5, -1.5, 51., 51.], 3., bed);
    for lobe in 0..11 {
        let (sin, cos) = (lobe as f32 * 0.57 + pen.between(0., 0.3)).sin_cos();
        let radius = pen.between(5., 8.);
        let reach = 21. / sin.abs().max(cos.abs()).sqrt();
        pen.spot([24. + reach * cos, 24. + reach * sin, radius, radius], bed, 1.);
    }
}

pub fn tufts(pen: &mut Pen, grass: Surface<GrassPattern>) {
    let roots =
        [(24., 17.), (8., 20.), (39., 22.), (17., 32.), (32., 35.), (7., 43.), (41., 46.), (22., 48.)];
    for root in pen.shaken(roots, 3.) {
        pen.at(root, 0., |pen| tuft(pen, grass));
    }
}

fn tuft(pen: &mut Pen, Surface { pattern, colour, accent }: Surface<GrassPattern>) {
    // How far its blades fan out, how far the wind bends them, and their height and width.
    let (spread, bend, height, width) = match pattern {
        GrassPattern::Tufts => (8., 0.5, 19., 2.5),
        GrassPattern::Flowers => (9., 0., 19., 3.),
        GrassPattern::Straw => (7., 3., 20., 2.2),
        GrassPattern::Reeds => (6., 0.5, 21., 2.2),
    };
    let (growth, ripeness) = (pen.between(0.8, 1.08), pen.between(0.35, 0.8));
    let mut tip = (0., 0.);
    for (lean, tallness, light) in [
        (-1., 0.6, 0.),
        (1., 0.65, 0.),
        (-0.55, 0.9, 0.5),
        (0.6, 0.85, 0.4),
        (-0.15, 0.7, 0.7),
        (0.1, 1., 1.),
    ] {
        tip = (lean * spread + bend + pen.between(-1., 1.), -height * tallness * growth);
        let (root, (x, y)) = (lean * 3.5, tip);
        let blade = format!(
            "M{} 0Q{} {} {x} {y}Q{} {} {} 0Z",
            root - width,
            root - width,
            y * 0.65,
            root + width,
            y * 0.5,
            root + width
        );
        let body = darker(colour, 0.25 * (1. - light));
        pen.stroke(&blade[..blade.len() - 1], darker(bed(colour), 0.25), 1., 0.7);
        pen.fade(&blade, [body.mix(accent, ripeness * (0.4 + 0.6 * light)), body, bed(colour)]);
    }
    match pattern {
        GrassPattern::Flowers if pen.one_in(4) => flower(pen, (tip.0 - 3., tip.1 + 6.)),
        GrassPattern::Straw if pen.one_in(2) => {
            pen.at(tip, 40., |pen| pen.spot([0., 0.5, 1.2, 3.], accent, 1.))
        }
        GrassPattern::Reeds if pen.one_in(3) => {
            let head = format!("M{} {}v4.5", tip.0, tip.1 + 3.);
            pen.stroke(&head, INK, 4., 0.6);
            pen.stroke(&head, Rgb(0xa06a3c), 2.8, 1.);
        }
        _ => {}
    }
}

fn flower(pen: &mut Pen, (x, y): Point) {
    let petal = [WHITE, Rgb(0xc8c0ff), Rgb(0xffe27a)][pen.pick(3)];
    for (dx, dy) in [(0., -1.5), (1.5, -0.3), (1., 1.3), (-1., 1.3), (-1.5, -0.3)] {
        pen.spot([x + dx, y + dy, 1.1, 1.1], lighter(petal, 0.1), 1.);
    }
    pen.spot([x, y, 0.9, 0.9], Rgb(0xe89a30), 1.);
}
