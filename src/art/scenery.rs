//! Floor, walls and grass. Each comes in numbered variants, so that no pattern shows.

use super::palette::{INK, Rgb};
use crate::chance::{Chance, Dice, Stream};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scenery {
    Floor(u8),
    /// `face` is for a wall whose front shows, because there is none below it.
    Wall {
        variant: u8,
        face: bool,
    },
    /// The green under grass. Like `Tufts`, it overflows its square by [`Scenery::OVERFLOW`] each way.
    Turf(u8),
    Tufts(u8),
    /// The broken side of the floor, above the void.
    Cliff(u8),
    /// A hole in the floor. `brinks` says where there is floor beside it.
    Chasm {
        variant: u8,
        brinks: [bool; 4],
    },
    /// What a square about to fall is marked with.
    Cracks(u8),
}

const GROUT: Rgb = Rgb(0x22222f);
const TURF: Rgb = Rgb(0x29493a);

impl Scenery {
    /// In squares.
    pub const OVERFLOW: f32 = 0.125;
    /// The way to each of a chasm's brinks.
    pub const BRINKS: [(i16, i16); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

    pub(super) fn svg(self) -> String {
        let (Scenery::Floor(variant)
        | Scenery::Wall { variant, .. }
        | Scenery::Turf(variant)
        | Scenery::Tufts(variant)
        | Scenery::Cliff(variant)
        | Scenery::Chasm { variant, .. }
        | Scenery::Cracks(variant)) = self;
        let mut pen = Pen { svg: String::new(), dice: Dice::new(variant.into(), Stream::Show) };
        match self {
            Scenery::Floor(_) => pen.floor(),
            Scenery::Wall { face, .. } => pen.wall(face),
            Scenery::Turf(_) => pen.turf(),
            Scenery::Tufts(_) => pen.tufts(),
            Scenery::Cliff(_) => pen.cliff(),
            Scenery::Chasm { brinks, .. } => pen.chasm(brinks),
            Scenery::Cracks(_) => pen.cracks(),
        }
        let view =
            if matches!(self, Scenery::Turf(_) | Scenery::Tufts(_)) { "-6 -6 60 60" } else { "0 0 48 48" };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" stroke-linejoin="round">{}</svg>"#,
            pen.svg
        )
    }
}

/// Draws on a square 48 units wide.
struct Pen {
    svg: String,
    dice: Dice,
}

impl Pen {
    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.dice.pick(1000) as f32 / 1000.
    }

    fn slab(&mut self, [x, y, width, height]: [f32; 4], radius: f32, colour: Rgb) {
        self.svg += &format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{colour}"/>"#
        );
    }

    fn spot(&mut self, [x, y, rx, ry]: [f32; 4], colour: Rgb, opacity: f32) {
        self.svg += &format!(
            r#"<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{colour}" opacity="{opacity}"/>"#
        );
    }

    fn stroke(&mut self, path: &str, colour: Rgb, width: f32, opacity: f32) {
        self.svg += &format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>"#
        );
    }

    fn floor(&mut self) {
        let stone =
            Rgb(0x363a4d).mix(Rgb(0x41455a), self.between(0., 1.)).mix(Rgb(0x4a4350), self.between(0., 0.45));
        self.slab([-1., -1., 50., 50.], 0., GROUT);
        self.slab([1., 1., 46., 46.], 4., stone.mix(GROUT, 0.42));
        let cut = self.between(18., 30.);
        let rest = 48. - cut;
        let flags = match self.dice.pick(8) {
            0 => vec![[0., 0., 48., cut], [0., cut, 48., rest]],
            1 => vec![[0., 0., cut, 48.], [cut, 0., rest, 48.]],
            2 => vec![[0., 0., 48., cut], [0., cut, cut, rest], [cut, cut, rest, rest]],
            _ => vec![[0., 0., 48., 48.]],
        };
        for [x, y, width, height] in flags {
            let colour = stone.mix(Rgb([0x4a4e64, 0x30334a][self.dice.pick(2)]), self.between(0., 0.25));
            self.slab([x + 0.8, y + 0.8, width - 1.5, height - 1.5], 3.5, colour.mix(Rgb(0x8d93b5), 0.16));
            self.slab([x + 1.4, y + 2.1, width - 2.1, height - 2.8], 3.5, colour);
        }
        for _ in 0..=self.dice.pick(3) {
            let stain =
                [self.between(12., 36.), self.between(10., 38.), self.between(4., 10.), self.between(2., 6.)];
            let colour = Rgb([0x000000, 0xaaaabb][self.dice.pick(2)]);
            self.spot(stain, colour, 0.035);
        }
        for _ in 0..self.dice.pick(5) {
            let pit = [self.between(6., 42.), self.between(6., 42.), self.between(0.7, 1.6), 0.8];
            self.spot(pit, Rgb(0x1c1c2a), 0.35);
        }
        if self.dice.pick(6) == 0 {
            let crack = format!("M{} 1l3 7-4 5 4 6m-4-6-5 2", self.between(12., 32.));
            self.stroke(&crack, GROUT, 1.1, 0.8);
        }
    }

    fn wall(&mut self, face: bool) {
        self.slab([-1., -1., 50., 50.], 0., INK);
        for course in 0..if face { 3 } else { 0 } {
            let bricks: &[[f32; 2]] =
                if course == 1 { &[[-12., 24.], [12., 24.], [36., 24.]] } else { &[[0., 24.], [24., 24.]] };
            for &[x, width] in bricks {
                let colour = Rgb(0x5e5774)
                    .mix(Rgb(0x4d4662), self.between(0., 1.))
                    .mix(Rgb(0x1d1a2c), course as f32 * 0.17);
                let y = 21. + course as f32 * 9.;
                self.slab([x + 0.5, y, width - 1., 8.], 1.5, colour.mix(Rgb(0xffffff), 0.07));
                self.slab([x + 0.5, y + 1., width - 1., 7.], 1.5, colour);
            }
        }
        let rows: &[[f32; 2]] = if face { &[[0., 21.]] } else { &[[0., 24.], [24., 24.]] };
        for &[y, height] in rows {
            let cut = if face || self.dice.pick(5) < 3 { self.between(18., 30.) } else { 48. };
            for [x, width] in [[0., cut], [cut, 48. - cut]].into_iter().filter(|&[_, width]| width > 0.) {
                let colour = Rgb(0x827d96).mix(Rgb(0x706d88), self.between(0., 1.));
                self.slab([x + 0.4, y + 0.4, width - 0.8, height - 0.8], 3., colour.mix(INK, 0.35));
                self.slab([x + 0.4, y + 0.4, width - 2., height - 3.], 3., colour.mix(Rgb(0xe8e0f0), 0.22));
                self.slab([x + 1.4, y + 2., width - 3., height - 4.6], 3., colour);
                let chip = [x + width * self.between(0.3, 0.7), y + height * self.between(0.3, 0.7), 2., 1.1];
                match self.dice.pick(5) {
                    0 => self.stroke(&format!("M{} {}l2 4-3 4 2 3", x + width / 2., y + 1.), INK, 0.9, 0.45),
                    1 | 2 => self.spot(chip, INK, 0.2),
                    _ => {}
                }
            }
        }
    }

    fn turf(&mut self) {
        self.slab([-1., -1., 50., 50.], 11., TURF);
        for lobe in 0..11 {
            let (sin, cos) = (lobe as f32 * 0.57 + self.between(0., 0.3)).sin_cos();
            let radius = self.between(5., 8.);
            let reach = 21. / sin.abs().max(cos.abs()).sqrt();
            self.spot([24. + reach * cos, 24. + reach * sin, radius, radius], TURF, 1.);
        }
    }

    fn tufts(&mut self) {
        let blades = [
            (-11., 10., 0x3f7650),
            (11., 11., 0x386c4c),
            (-7., 17., 0x5c9458),
            (8., 16., 0x4c8452),
            (2., 20., 0x86b062),
            (-2., 13., 0x6a9e58),
        ];
        for (tuft, (x, y)) in
            [(13., 20.), (35., 20.), (24., 32.), (12., 44.), (36., 44.)].into_iter().enumerate()
        {
            let (x, y) = (x + self.between(-3., 3.), y + self.between(-3., 3.));
            let (dryness, growth) = (self.between(0., 0.35), self.between(0.85, 1.15));
            for (blade, (lean, height, colour)) in blades.into_iter().enumerate() {
                let (lean, height, colour) = (lean + self.between(-1.5, 1.5), height * growth, Rgb(colour));
                let tip = colour.mix(Rgb(0xa8b058), dryness);
                self.svg += &format!(
                    r##"<linearGradient id="b{tuft}{blade}" x2="0" y2="1"><stop stop-color="{tip}"/>
                    <stop offset=".45" stop-color="{colour}"/><stop offset="1" stop-color="{TURF}"/></linearGradient>
                    <path transform="translate({} {y})" d="M-2.4 0Q-2 {} {} {}Q2 {} 2.4 0Z"
                    fill="url(#b{tuft}{blade})" stroke="#20392f" stroke-width=".5"/>"##,
                    x + lean * 0.35,
                    height * -0.65,
                    lean * 0.65 + 1.5,
                    -height,
                    height * -0.5,
                );
            }
        }
    }

    fn cliff(&mut self) {
        for (colour, least, most) in [(0x171425, 22., 44.), (0x262238, 12., 28.), (0x37324c, 5., 12.)] {
            let teeth: String =
                (1..6).map(|tooth| format!("L{} {}", tooth * 8, self.between(least, most))).collect();
            self.svg += &format!(r#"<path d="M0 0V{least}{teeth}L48 {least}V0Z" fill="{}"/>"#, Rgb(colour));
        }
    }

    fn chasm(&mut self, brinks: [bool; 4]) {
        self.slab([-1., -1., 50., 50.], 0., Rgb(0x07050f));
        for _ in 0..3 {
            let glint = [self.between(8., 40.), self.between(26., 42.), 0.8, 0.8];
            self.spot(glint, Rgb(0xad72e8), 0.45);
        }
        if brinks[0] {
            self.cliff();
        }
        for turn in (0..4).filter(|&side| brinks[side]).map(|side| side * 90) {
            let lip: String = (1..8).map(|n| format!("L{} {}", n * 6, self.between(1.5, 6.))).collect();
            self.svg += &format!(
                r##"<g transform="rotate({turn} 24 24)"><path d="M0 -1V3{lip}L48 3V-1Z" fill="#3c4054"/>"##
            );
            self.stroke(&format!("M3 3{lip}L45 3"), Rgb(0x8d93b5), 1.1, 0.7);
            self.svg += "</g>";
        }
    }

    fn cracks(&mut self) {
        let (x, y) = (self.between(18., 30.), self.between(18., 30.));
        for arm in 0..5 {
            let angle = arm as f32 * 1.26 + self.between(0., 0.6);
            let bend = |reach: f32| {
                let (sin, cos) = (angle + self.between(-0.35, 0.35)).sin_cos();
                format!("L{} {}", x + reach * cos, y + reach * sin)
            };
            let path = format!("M{x} {y}{}", [8., 17., 30.].map(bend).concat());
            self.stroke(&path, INK, 3.4, 0.9);
            self.stroke(&path, Rgb(0xff6a3c), 1.3, 1.);
        }
    }
}
