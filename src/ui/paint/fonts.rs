//! Typefaces: where each letter of a line goes, and its pixels.

use super::{Vec2, vec2};
use crate::art::Pixmap;
use ab_glyph::{Font, FontRef, GlyphId, point};
use std::cell::RefCell;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Sans,
    Bold,
    Serif,
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter {
    face: Face,
    glyph: GlyphId,
}

/// How many widths are kept before they are all forgotten.
const MOST_WIDTHS: usize = 8000;

pub struct Fonts {
    fonts: [FontRef<'static>; 4],
    /// The widths of the texts that have been measured in each face, which most frames measure again.
    widths: RefCell<[HashMap<String, f32>; 4]>,
}

impl Fonts {
    pub fn new() -> Fonts {
        // `build.rs` makes them from DejaVu.
        let files: [&[u8]; 4] = [
            include_bytes!(concat!(env!("OUT_DIR"), "/sans.ttf")),
            include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf")),
            include_bytes!(concat!(env!("OUT_DIR"), "/serif.ttf")),
            include_bytes!(concat!(env!("OUT_DIR"), "/heading.ttf")),
        ];
        let fonts = files.map(|file| FontRef::try_from_slice(file).expect("the embedded fonts are sound"));
        Fonts { fonts, widths: RefCell::default() }
    }

    fn font(&self, face: Face) -> (&FontRef<'static>, f32) {
        let font = &self.fonts[face as usize];
        (font, font.units_per_em().unwrap_or(2048.))
    }

    pub fn has(&self, letter: char) -> bool {
        letter.is_control() || self.font(Face::Sans).0.glyph_id(letter).0 != 0
    }

    /// What [`Fonts::lay_out`] returns.
    pub fn width(&self, text: &str, face: Face, tracking: f32) -> f32 {
        let widths = &mut self.widths.borrow_mut()[face as usize];
        let plain = widths.get(text).copied().unwrap_or_else(|| {
            if widths.len() >= MOST_WIDTHS {
                widths.clear();
            }
            *widths.entry(text.to_owned()).or_insert(self.lay_out(text, face, 0., |_, _| {}))
        });
        plain + tracking * text.chars().count().saturating_sub(1) as f32
    }

    /// Calls `place` with each letter and its distance along the line, and returns the line's width. Both are in
    /// ems, as is the `tracking` added between letters.
    pub fn lay_out(&self, text: &str, face: Face, tracking: f32, mut place: impl FnMut(Letter, f32)) -> f32 {
        let (mut pen, mut last) = (0., None::<Letter>);
        for character in text.chars().map(|character| if character.is_control() { ' ' } else { character }) {
            let letter = |face| Letter { face, glyph: self.font(face).0.glyph_id(character) };
            // The plain face has the most alphabets.
            let letter =
                Some(letter(face)).filter(|letter| letter.glyph.0 != 0).unwrap_or_else(|| letter(Face::Sans));
            let (font, em) = self.font(letter.face);
            if let Some(last) = last.replace(letter) {
                pen += tracking
                    + if last.face == letter.face {
                        font.kern_unscaled(last.glyph, letter.glyph) / em
                    } else {
                        0.
                    };
            }
            place(letter, pen);
            pen += font.h_advance_unscaled(letter.glyph) / em;
        }
        pen
    }

    /// The letter in white, `size` pixels to the em and `shift` of a pixel to the right, with its corner's
    /// place from the pen. A space has no picture.
    pub fn draw(&self, letter: Letter, size: f32, shift: f32) -> Option<(Pixmap, Vec2)> {
        let (font, em) = self.font(letter.face);
        let outline = font.outline_glyph(
            letter.glyph.with_scale_and_position(size * font.height_unscaled() / em, point(shift, 0.)),
        )?;
        let bounds = outline.px_bounds();
        let mut pixmap = Pixmap::new(bounds.width() as u32, bounds.height() as u32)?;
        let width = pixmap.width();
        outline.draw(|x, y, coverage| {
            let start = (y * width + x) as usize * 4;
            // Thin strokes look too faint with plain coverage.
            let value = (coverage.clamp(0., 1.).powf(0.85) * 255.) as u8;
            pixmap.data_mut().get_mut(start..start + 4).unwrap_or_default().fill(value);
        });
        Some((pixmap, vec2(bounds.min.x, bounds.min.y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_kerns_and_can_write_the_games_signs_and_names_in_many_alphabets() {
        let fonts = Fonts::new();
        for face in [Face::Sans, Face::Bold, Face::Serif, Face::Heading] {
            let width = |text| fonts.lay_out(text, face, 0., |_, _| {});
            assert!(
                (fonts.width("AVA", face, 0.1) - fonts.lay_out("AVA", face, 0.1, |_, _| {})).abs() < 1e-5
            );
            assert!(width("AV") < width("A") + width("V") - 0.01, "{face:?}");
            fonts.lay_out("’…‹←−∞×éễΩЖԱאعა", face, 0., |letter, _| {
                assert!(letter.glyph.0 != 0 && fonts.draw(letter, 16., 0.).is_some(), "{letter:?}");
            });
        }
    }
}
