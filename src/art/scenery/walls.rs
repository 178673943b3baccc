//! What stops walking and sight. All but masonry stand on the floor, one to a square, and are outlined as sprites are.

use super::pen::{Pen, Point, WHITE, WHOLE, curve, darker, lighter, polygon};
use crate::art::palette::{INK, Rgb};
use crate::content::{Surface, WallPattern};

pub fn wall(pen: &mut Pen, Surface { pattern, colour, accent }: Surface<WallPattern>, face: bool) {
    if pattern != WallPattern::Masonry {
        pen.spot([26., 41., 27., 11.], INK, 0.22);
        pen.spot([25., 41., 24., 8.5], INK, 0.3);
    }
    match pattern {
        WallPattern::Masonry => masonry(pen, colour, accent, face),
        WallPattern::Boulders => boulder(pen, colour, accent),
        WallPattern::Menhirs => menhir(pen, colour, accent),
        WallPattern::Ice => ice(pen, colour, accent),
        WallPattern::Basalt => basalt(pen, colour, accent),
        WallPattern::Columns => column(pen, colour, accent),
    }
}

fn masonry(pen: &mut Pen, stone: Rgb, brick: Rgb, face: bool) {
    pen.slab(WHOLE, 0., INK);
    for course in 0..if face { 3 } else { 0 } {
        let bricks: &[f32] = if course == 1 { &[-12., 12., 36.] } else { &[0., 24.] };
        for &x in bricks {
            let colour = darker(lighter(brick, 0.05), pen.between(0., 0.24) + course as f32 * 0.15);
            let y = 21. + course as f32 * 9.;
            pen.slab([x + 0.5, y, 23., 8.], 1.5, colour.mix(WHITE, 0.07));
            pen.slab([x + 0.5, y + 1., 23., 7.], 1.5, colour);
        }
    }
    let rows: &[[f32; 2]] = if face { &[[0., 21.]] } else { &[[0., 24.], [24., 24.]] };
    for &[y, height] in rows {
        let cut = if face || pen.pick(5) < 3 { pen.between(18., 30.) } else { 48. };
        for [x, width] in [[0., cut], [cut, 48. - cut]].into_iter().filter(|&[_, width]| width > 0.) {
            let colour = darker(lighter(stone, 0.04), pen.between(0., 0.16));
            pen.slab([x + 0.4, y + 0.4, width - 0.8, height - 0.8], 3., darker(colour, 0.35));
            pen.slab([x + 0.4, y + 0.4, width - 2., height - 3.], 3., lighter(colour, 0.2));
            pen.slab([x + 1.4, y + 2., width - 3., height - 4.6], 3., colour);
            let chip = [x + width * pen.between(0.3, 0.7), y + height * pen.between(0.3, 0.7), 2., 1.1];
            match pen.pick(5) {
                0 => pen.stroke(&format!("M{} {}l2 4-3 4 2 3", x + width / 2., y + 1.), INK, 0.9, 0.45),
                1 | 2 => pen.spot(chip, INK, 0.2),
                _ => {}
            }
        }
    }
}

/// A faceted stone. `rim` goes clockwise from its bottom left, and its faces meet at the two points of `brow`.
fn rock(pen: &mut Pen, rim: [Point; 8], brow: [Point; 2], stone: Rgb) -> String {
    let outline = polygon(&rim);
    pen.solid(&outline, stone);
    pen.fill(&polygon(&[rim[2], rim[3], rim[4], rim[5], brow[1], brow[0]]), lighter(stone, 0.3), 1.);
    pen.fill(&polygon(&[rim[0], rim[1], rim[2], brow[0]]), lighter(stone, 0.1), 1.);
    pen.fill(&polygon(&[brow[1], rim[5], rim[6], rim[7]]), darker(stone, 0.4), 1.);
    pen.fill(&polygon(&[rim[0], (brow[1].0 - 3., rim[0].1 - 7.), rim[7]]), darker(stone, 0.22), 1.);
    outline
}

fn chip(pen: &mut Pen, (x, y): Point, size: f32, stone: Rgb) {
    let rim =
        [(-0.8, 0.), (-1., -0.5), (-0.8, -1.), (-0.3, -1.4), (0.4, -1.4), (0.9, -0.9), (1., -0.3), (0.6, 0.)];
    let place = |(dx, dy): Point| (x + dx * size, y + dy * size);
    let rim = pen.shaken(rim, 0.1).map(place);
    rock(pen, rim, [(-0.4, -0.75), (0.4, -0.7)].map(place), stone);
}

fn boulder(pen: &mut Pen, stone: Rgb, moss: Rgb) {
    let rim = [(7., 45.), (1., 34.), (4., 13.), (14., 0.), (33., -1.), (44., 12.), (47., 35.), (38., 45.)];
    let (rim, brow) = (pen.shaken(rim, 2.4), pen.shaken([(14., 22.), (33., 21.)], 3.));
    let outline = rock(pen, rim, brow, stone);
    let crack = pen.crack((brow[0].0 + 8., brow[0].1), 1.6, 3);
    pen.stroke(&crack, darker(stone, 0.55), 1.1, 1.);
    pen.within(&outline, |pen| {
        let x = pen.between(10., 30.);
        let cap = curve(&pen.ring((x, 3.), (22., 14.), 15, 0.3));
        pen.at((0.5, 2.2), 0., |pen| pen.fill(&cap, darker(moss, 0.42), 1.));
        pen.fill(&cap, moss, 1.);
        for _ in 0..6 {
            let tuft = [x + pen.between(-12., 10.), pen.between(2., 10.), 2.2, 1.2];
            pen.spot(tuft, lighter(moss, 0.25), 1.);
        }
    });
    let x = [7., 41.][pen.pick(2)];
    chip(pen, (x, 47.), 6., stone);
}

fn menhir(pen: &mut Pen, stone: Rgb, lichen: Rgb) {
    let (left, right) = if pen.one_in(2) { (9., 6.) } else { (6., 9.) };
    chip(pen, (7., 42.), left, darker(stone, 0.12));
    let rim = [(9., 44.), (7., 26.), (11., 3.), (18., -3.), (29., -2.5), (37., 5.), (41., 30.), (37., 45.)];
    let (rim, brow) = (pen.shaken(rim, 1.6), pen.shaken([(15., 8.), (30., 9.)], 1.5));
    let outline = rock(pen, rim, brow, stone);
    let carving = [
        "M22 25a2 2 0 1 1 3-1.5a4.5 4.5 0 1 1-4-6a7 7 0 0 1 7 4",
        "M21 15V35M21 16l6 5-6 4 6 7",
        "M22 14V35M17 18l5 6 5-6",
    ][usize::from(pen.variant) % 3];
    pen.at((0.7, 0.9), 0., |pen| pen.stroke(carving, lighter(stone, 0.35), 1.6, 1.));
    pen.stroke(carving, darker(stone, 0.55), 1.6, 1.);
    pen.within(&outline, |pen| {
        for (x, y) in pen.shaken([(11., 38.), (33., 9.)], 4.) {
            for _ in 0..5 {
                let [(x, y)] = pen.shaken([(x, y)], 4.);
                let size = pen.between(1., 2.4);
                pen.spot([x, y, size, size * 0.8], lichen, 0.75);
            }
        }
    });
    chip(pen, (41., 47.), right, stone);
}

fn ice(pen: &mut Pen, ice: Rgb, snow: Rgb) {
    let (deep, flip) = (ice.mix(Rgb(0x1c3478), 0.62), if pen.variant.is_multiple_of(2) { 1. } else { -1. });
    // Broad slabs with broken tops, which nobody will take for a crystal.
    for (x, foot, half, height) in
        [(13., 36., 9., 27.), (-3., 39., 14., 39.), (-14., 44., 8.5, 19.), (9., 45., 12., 17.)]
    {
        let (x, top, slope) =
            (24. + x * flip, foot - height + pen.between(-2., 2.), pen.between(2., 5.) * flip);
        let corners = [
            (x - half, top + 4. + slope),
            (x - half * 0.3, top - 1. + slope / 2.),
            (x + half * 0.9, top + 2. - slope / 2.),
            (x + half * 0.25, top + 9.),
        ];
        let [left, back, right, front] = pen.shaken(corners, 0.8);
        let feet = [(x + half, foot - 2.), (front.0, foot + 1.5), (x - half, foot - 2.)];
        pen.solid(&polygon(&[left, back, right, feet[0], feet[1], feet[2]]), ice);
        pen.fade(&polygon(&[left, front, feet[1], feet[2]]), [lighter(ice, 0.45), ice, ice.mix(deep, 0.45)]);
        pen.fade(&polygon(&[front, right, feet[0], feet[1]]), [ice.mix(deep, 0.5), ice.mix(deep, 0.8), deep]);
        pen.fill(&polygon(&[left, back, right, front]), snow, 1.);
        pen.stroke(&format!("M{} {}V{}", front.0, front.1, foot - 4.), snow, 0.9, 0.7);
        pen.stroke(
            &format!("M{} {}l{} -5", x - half * 0.7, top + height * 0.6 + 4., half * 0.55),
            WHITE,
            1.2,
            0.55,
        );
    }
}

fn basalt(pen: &mut Pen, stone: Rgb, glow: Rgb) {
    let feet = [
        (15., 25., 20.),
        (33., 25., 20.),
        (8., 38., 17.),
        (40., 38., 17.),
        (24., 36., 23.),
        (16., 44., 9.),
        (33., 44., 9.),
    ];
    for (x, y, height) in feet {
        let (height, tone) = (height + pen.between(-4., 4.), darker(stone, pen.between(0., 0.14)));
        let top = y - height;
        let hexagon = |y: f32| {
            [
                (x - 8., y),
                (x - 4., y - 4.5),
                (x + 4., y - 4.5),
                (x + 8., y),
                (x + 4., y + 4.),
                (x - 4., y + 4.),
            ]
        };
        let (cap, foot) = (hexagon(top), hexagon(y));
        pen.solid(&polygon(&[cap[0], cap[1], cap[2], cap[3], foot[3], foot[4], foot[5], foot[0]]), tone);
        for (from, to, shade) in [(0, 5, 0.18), (5, 4, 0.36), (4, 3, 0.58)] {
            let side = darker(tone, shade);
            pen.fade(
                &polygon(&[cap[from], cap[to], foot[to], foot[from]]),
                [side, side, side.mix(glow, 0.25)],
            );
        }
        pen.fill(&polygon(&cap), lighter(tone, 0.3), 1.);
        pen.stroke(&format!("M{} {top}l4 4h8", x - 8.), lighter(tone, 0.5), 0.8, 0.8);
    }
}

fn column(pen: &mut Pen, marble: Rgb, ivy: Rgb) {
    let shade = |share: f32| marble.mix(Rgb(0x24384a), share);
    pen.solid("M5 28H43L46 39V46H2V39Z", shade(0.5));
    pen.fill("M5 28H43L46 39H2Z", shade(0.14), 1.);
    pen.stroke("M3 39H45", lighter(marble, 0.3), 0.9, 0.9);
    pen.spot([24., 34.5, 16.5, 5.], shade(0.75), 1.);
    pen.spot([24., 33., 15.5, 4.6], marble, 1.);
    let is_broken = pen.variant.is_multiple_of(3);
    let top = if is_broken { pen.between(3., 8.) } else { 4. };
    let stump =
        pen.shaken([(12., top + 3.), (18., top - 4.), (25., top), (30., top - 2.), (36., top + 5.)], 1.);
    let shaft = polygon(&[&stump[..], &[(36.5, 32.), (30., 35.), (18., 35.), (11.5, 32.)]].concat());
    pen.solid(&shaft, marble);
    pen.within(&shaft, |pen| {
        pen.slab([11., -5., 6., 45.], 0., lighter(marble, 0.35));
        pen.slab([26., -5., 12., 45.], 0., shade(0.24));
        pen.slab([32., -5., 6., 45.], 0., shade(0.45));
        pen.stroke("M16 0V36M21.5 0V36M27 0V36M32 0V36", shade(0.7), 1., 0.5);
        pen.fill(
            &format!("M10 -5H38V{}l-9 1-6-2-13 1Z", top + 7.),
            if is_broken { lighter(marble, 0.4) } else { shade(0.5) },
            1.,
        );
    });
    if !is_broken {
        pen.solid("M9 -4H39L42 2V7H6V2Z", shade(0.3));
        pen.fill("M9 -4H39L42 2H6Z", lighter(marble, 0.4), 1.);
    }
    let lean = [-1., 1.][pen.pick(2)];
    for leaf in 0..pen.pick(3) * 5 {
        let climb = leaf as f32;
        let [(x, y)] = pen.shaken([(24. + lean * (15. - climb * 2.2), 39. - climb * 2.8)], 2.);
        pen.spot([x + 0.4, y + 0.8, 3., 2.4], darker(ivy, 0.55), 1.);
        pen.spot([x, y, 2.5, 1.9], lighter(ivy, 0.12 * (leaf % 3) as f32), 1.);
    }
}
