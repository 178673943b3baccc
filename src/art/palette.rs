//! The materials that drawings are made of.

pub use crate::content::Rgb;
use crate::content::{Colour, Material};

pub const INK: Rgb = Rgb(0x16101f);

/// The four tones of a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ramp {
    pub light: Rgb,
    pub base: Rgb,
    pub shadow: Rgb,
    pub line: Rgb,
}

const fn ramp(light: u32, base: u32, shadow: u32, line: u32) -> Ramp {
    Ramp { light: Rgb(light), base: Rgb(base), shadow: Rgb(shadow), line: Rgb(line) }
}

const AZURE: Ramp = ramp(0x9cd4ff, 0x3fa0f5, 0x2762c0, 0x172f6e);
const FLAME: Ramp = ramp(0xff9a5c, 0xe8541e, 0xa8341c, 0x591c18);
const SUN: Ramp = ramp(0xfffbb8, 0xf7dc2f, 0xc0a028, 0x614c16);
const MINT: Ramp = ramp(0xffffff, 0xc9f7e8, 0x7fb5ab, 0x34585c);
pub const PALE: Ramp = ramp(0xffffff, 0xd5e6f5, 0x93a9cc, 0x56648f);

impl Ramp {
    pub fn made_of(material: Material, team: Colour) -> Ramp {
        match material {
            Material::Red => ramp(0xff8a5c, 0xe2453a, 0xa3263c, 0x56132b),
            Material::Ember => ramp(0xffd07a, 0xf7953a, 0xd15c2c, 0x742820),
            Material::Gold => ramp(0xfff0a0, 0xf7c440, 0xc9831f, 0x6b3d18),
            Material::Bone => ramp(0xfffbea, 0xeee2c2, 0xb7a283, 0x54433f),
            Material::White => ramp(0xffffff, 0xf1f0fa, 0xaeb2d8, 0x555482),
            Material::Steel => ramp(0xf2f8ff, 0xb9c8e0, 0x7382aa, 0x333a5c),
            Material::Skin => ramp(0xffe0c0, 0xf6bd92, 0xd1835f, 0x733c36),
            Material::Wood => ramp(0xc48d55, 0x96623a, 0x65402b, 0x33201c),
            Material::Leaf => ramp(0xa8e06a, 0x58ad4a, 0x2f7a48, 0x173f30),
            Material::Rot => ramp(0xc9dda0, 0x92b378, 0x5b7f62, 0x2a3f38),
            Material::Violet => ramp(0xe2b8ff, 0xad72e8, 0x7343b5, 0x381f66),
            Material::Mirk => ramp(0x9c7cba, 0x604680, 0x3c2a58, 0x1c132b),
            Material::Ice => ramp(0xeaffff, 0x7fe6f5, 0x35a9d0, 0x1c5480),
            Material::Pink => ramp(0xffd0e4, 0xf58fc0, 0xc0569a, 0x652a5e),
            Material::Hide => ramp(0xecd58c, 0xc4a55a, 0x8c7040, 0x463522),
            Material::Pine => ramp(0x8cc866, 0x4a9650, 0x2a6845, 0x153a2e),
            Material::Stone => ramp(0xc2bcc8, 0x918a9e, 0x625b75, 0x302b42),
            Material::Azure => AZURE,
            Material::Flame => FLAME,
            Material::Sun => SUN,
            Material::Mint => MINT,
            Material::Pale => PALE,
            Material::Ink => Ramp { light: INK, base: INK, shadow: INK, line: INK },
            Material::Team => Ramp::of(team),
        }
    }

    /// For a side's marks. Azure and flame are equally dark, so azure is lightened to tell them apart without colour.
    pub fn bright(self) -> Rgb {
        self.base.mix(self.light, if self == AZURE { 0.4 } else { 0.05 })
    }

    pub fn of(colour: Colour) -> Ramp {
        match colour {
            Colour::Azure => AZURE,
            Colour::Flame => FLAME,
            Colour::Sun => SUN,
            Colour::Mint => MINT,
        }
    }
}
