//! Where the floor ends. Every kind of chasm lies well below its brink, so that none looks as if it could be waded.

use super::pen::{Pen, Point, WHOLE, curve, darker, lighter, polygon};
use crate::art::palette::{INK, Rgb};
use crate::content::{ChasmPattern, FloorPattern, Surface, Tiles};

/// In squares.
pub const PERIOD: i16 = 4;

pub fn chasm(pen: &mut Pen, tiles: &Tiles, brinks: [bool; 4]) {
    let (Surface { pattern, colour, accent }, floor) = (tiles.chasm, tiles.floor.colour);
    let shore = shore(pen, brinks, if tiles.floor.pattern == FloorPattern::Mosaic { 0.7 } else { 3.8 });
    let (bank, drop) = match pattern {
        ChasmPattern::Pit => (darker(floor, 0.2), 19.),
        ChasmPattern::Crevasse => (accent, 19.),
        ChasmPattern::Water => (darker(floor, 0.25), 10.),
        ChasmPattern::Lava => (darker(floor, 0.25), 11.),
    };
    let lip = if pattern == ChasmPattern::Crevasse { tiles.floor.accent } else { lighter(floor, 0.22) };
    pen.stroke(&shore, lip, 3., 1.);
    pen.within(&shore, |pen| {
        let foot = if pattern == ChasmPattern::Lava {
            bank.mix(colour, 0.6)
        } else {
            darker(bank.mix(colour, 0.8), 0.3)
        };
        pen.slab(WHOLE, 0., foot);
        pen.fade(&format!("M-1 1H49V{}H-1Z", drop + 4.), [bank, bank.mix(foot, 0.3), foot]);
        for streak in 0..6 {
            let (x, width) = (streak as f32 * 8. + pen.between(0., 3.), pen.between(1.5, 4.));
            pen.fill(&format!("M{x} 0h{width}l-1 {}Z", drop + 12.), darker(foot, 0.4), 0.5);
        }
        // The same shore, seen lower down, is where the bank meets what is at the bottom.
        pen.at((0., drop), 0., |pen| {
            pen.within(&shore, |pen| pen.at((0., -drop), 0., |pen| depths(pen, tiles.chasm)));
            match pattern {
                ChasmPattern::Water => pen.stroke(&shore, accent, 2., 0.45),
                ChasmPattern::Lava => [(9., 0.3), (3., 0.95)]
                    .into_iter()
                    .for_each(|(width, opacity)| pen.stroke(&shore, accent, width, opacity)),
                ChasmPattern::Pit | ChasmPattern::Crevasse => {}
            }
        });
        if pattern == ChasmPattern::Crevasse {
            [14., 7.].into_iter().for_each(|width| pen.stroke(&shore, accent, width, 0.24));
        }
        pen.stroke(&shore, INK, 2., 0.75);
    });
}

/// The outline of the hole. Where there is no brink it runs far outside the square.
fn shore(pen: &mut Pen, brinks: [bool; 4], roughness: f32) -> String {
    const FAR: f32 = 40.;
    const LEDGE: f32 = 1.5;
    let mut points = Vec::new();
    for side in 0..4 {
        let (before, after) = (brinks[(side + 3) % 4], brinks[(side + 1) % 4]);
        let corner = LEDGE + 2. * roughness;
        // As if it were the top side.
        let mut line: Vec<Point> = Vec::new();
        if brinks[side] {
            line.extend(if before {
                vec![(corner, LEDGE + roughness / 2.)]
            } else {
                vec![(-FAR, LEDGE), (1., LEDGE)]
            });
            line.extend(
                [15., 24., 33.].map(|x| (x + pen.between(-3., 3.), LEDGE + pen.between(0., roughness))),
            );
            line.extend(if after {
                vec![(48. - corner, LEDGE + roughness / 2.)]
            } else {
                vec![(47., LEDGE), (48. + FAR, LEDGE)]
            });
        } else {
            line.extend([
                (if before { LEDGE } else { -FAR }, -FAR),
                (48. - if after { LEDGE } else { -FAR }, -FAR),
            ]);
        }
        points.extend(line.into_iter().map(|point| (0..side).fold(point, |(x, y), _| (48. - y, x))));
    }
    polygon(&points)
}

fn depths(pen: &mut Pen, Surface { pattern, colour, accent }: Surface<ChasmPattern>) {
    pen.slab(WHOLE, 0., colour);
    match pattern {
        ChasmPattern::Pit | ChasmPattern::Crevasse => (0..3).for_each(|_| {
            let (x, y) = pen.somewhere(8.);
            pen.spot([x, y, 0.7, 0.7], accent, 0.4);
        }),
        ChasmPattern::Water => {
            pen.weave(PERIOD, 1, |pen, swell| {
                let at = pen.somewhere(4.);
                let patch = curve(&pen.ring(at, (30., 13.), 9, 0.3));
                pen.fill(&patch, if swell > 0. { accent } else { INK }, 0.08);
            });
            pen.weave(PERIOD, 2, |pen, _| {
                for strength in [0.2, 0.42] {
                    let ((x, y), half) = (pen.somewhere(0.), pen.between(2.5, 5.));
                    let ripple = format!("M{x} {y}q{half} 2.5 {0} 0q{half} 2.5 {0} 0", 2. * half);
                    pen.stroke(&ripple, accent, 1., strength);
                }
            });
        }
        ChasmPattern::Lava => {
            pen.weave(PERIOD, 3, |pen, _| {
                let at = pen.somewhere(6.);
                let current = curve(&pen.ring(at, (25., 15.), 8, 0.35));
                pen.stroke(&current, accent, 9., 0.12);
                pen.stroke(&current, accent, 3., 0.25);
            });
            pen.weave(PERIOD, 4, |pen, _| {
                for size in [pen.between(9., 17.), pen.between(3., 7.)] {
                    let at = pen.somewhere(2.);
                    let crust = polygon(&pen.ring(at, (size * 1.2, size * 0.7), 7, 0.25));
                    pen.stroke(&crust, darker(colour, 0.2), 5., 0.8);
                    pen.fill(&crust, darker(colour, 0.5), 1.);
                }
            });
        }
    }
}

pub fn cliff(pen: &mut Pen, floor: Rgb) {
    for (shade, least, most) in [(0.88, 22., 44.), (0.6, 12., 28.), (0.25, 5., 12.)] {
        let teeth: String =
            (1..6).map(|tooth| format!("L{} {}", tooth * 8, pen.between(least, most))).collect();
        pen.fill(&format!("M0 0V{least}{teeth}L48 {least}V0Z"), darker(floor, shade), 1.);
    }
}

pub fn cracks(pen: &mut Pen) {
    let (x, y) = pen.somewhere(18.);
    for arm in 0..5 {
        let angle = arm as f32 * 1.26 + pen.between(0., 0.6);
        let bend = |reach: f32| {
            let (sin, cos) = (angle + pen.between(-0.35, 0.35)).sin_cos();
            format!("L{} {}", x + reach * cos, y + reach * sin)
        };
        let path = format!("M{x} {y}{}", [8., 17., 30.].map(bend).concat());
        pen.stroke(&path, INK, 3.4, 0.9);
        pen.stroke(&path, Rgb(0xff6a3c), 1.3, 1.);
    }
}
