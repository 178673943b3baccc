//! The colours and type of the interface.

use super::paint::{Color, Face, TextStyle, Tone};
use crate::art::Ramp;
use crate::content::{Colour, Damage};

const fn hex(bits: u32) -> Color {
    Color::from_hex(bits)
}

pub const INK: Color = hex(0x16101f);
pub const NIGHT: Color = hex(0x110e1a);
pub const WELL: Color = hex(0x14111d);
pub const PANEL: [Color; 2] = [hex(0x29233b), hex(0x1d192b)];
pub const BORDER: Color = hex(0x3d3657);
pub const EDGE: Color = hex(0x574e78);
pub const WHITE: Color = hex(0xffffff);
pub const TEXT: Color = hex(0xf2ead8);
pub const SOFT: Color = hex(0xcfc9de);
pub const MUTED: Color = hex(0xa39dbb);
pub const GOLD: Color = hex(0xf0c45c);
pub const BRASS: Color = hex(0xc9a558);
pub const CREAM: Color = hex(0xfff0c0);
pub const SKY: Color = hex(0x5cb8ff);
pub const BLOOD: Color = hex(0xff4a4a);
pub const WARNING: Color = hex(0xffb4a4);
pub const EMBER: Color = hex(0xff8a30);
pub const MAGIC: Color = hex(0xd0a8ff);
pub const CRYSTAL: Color = hex(0xff7ac8);
pub const VENOM: Color = hex(0x9af060);
pub const GOOD: Color = hex(0x7fdcf5);
pub const NEUTRAL: Color = hex(0xe6d9b4);
pub const EVIL: Color = hex(0xe889f0);

pub const PARCHMENT: Color = hex(0xf1e3bf);
pub const SCRIPT: Color = hex(0x33231c);
pub const SEPIA: Color = hex(0x634b36);
pub const RULE: Color = hex(0x8a6d44);

pub const BODY: TextStyle = TextStyle::new(Face::Sans, 14., TEXT);
pub const NOTE: TextStyle = TextStyle::new(Face::Sans, 14., MUTED);
pub const LABEL: TextStyle = TextStyle::new(Face::Bold, 15., TEXT);
pub const CAPTION: TextStyle = TextStyle::new(Face::Bold, 11., BRASS).spaced();
pub const HEADING: TextStyle = TextStyle::new(Face::Heading, 20., TEXT);
pub const TITLE: TextStyle = TextStyle::new(Face::Heading, 30., GOLD);
pub const PROSE: TextStyle = TextStyle::new(Face::Serif, 15., SCRIPT);

/// A side's colour, light enough for text on a panel.
pub fn side(colour: Colour) -> Color {
    let ramp = Ramp::of(colour);
    Color::of(ramp.base.mix(ramp.light, 0.55))
}

/// The one of evil, neutral and good that goes with `alignment`.
pub fn by_alignment<T>(alignment: i8, [evil, neutral, good]: [T; 3]) -> T {
    match alignment {
        ..0 => evil,
        0 => neutral,
        1.. => good,
    }
}

pub fn alignment(alignment: i8) -> Color {
    by_alignment(alignment, [EVIL, NEUTRAL, GOOD])
}

pub fn alignment_on_parchment(alignment: i8) -> Color {
    hex(by_alignment(alignment, [0x9c1a66, 0x4a3826, 0x0b62a8]))
}

pub fn damage(damage: Damage) -> Color {
    match damage {
        Damage::Physical => CREAM,
        Damage::Fire => EMBER,
        Damage::Psychic => EVIL,
        Damage::Lightning => GOOD,
        Damage::Poison => VENOM,
        Damage::Holy => GOLD,
    }
}
