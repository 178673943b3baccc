//! A creature as it stands in the arena: one frame of a motion, with room to move and a rim in its side's colour.

use super::rig::{self, Frame};
use super::{Look, Pixmap, Ramp, Rgb, draw, png, shading};
use crate::content::{Drawing, Drawings, Motion};
use resvg::tiny_skia::{PixmapPaint, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Figure<'a> {
    pub sprite: &'a str,
    pub look: Look<'a>,
    pub frame: Frame,
}

impl<'a> Figure<'a> {
    /// The room on each side of the sprite, as a share of its size.
    pub const MARGIN: f32 = shading::ROOM_TO_MOVE / shading::SIDE;

    /// At its first idle frame, which is all that a plain picture has.
    pub fn still(sprite: &'a str, look: Look<'a>) -> Figure<'a> {
        Figure { sprite, look, frame: Frame::FIRST }
    }

    /// At `phase`, from 0 to 1, of `motion` or of the nearest that it has frames for.
    pub fn during(self, drawings: &Drawings, motion: Motion, phase: f32) -> Option<Figure<'a>> {
        let (shown, count) =
            motion.or_nearest().find_map(|motion| match self.drawing(drawings, motion)? {
                Drawing::Svg { text, .. } => rig::is_rigged(text).then_some((motion, rig::FRAMES)),
                Drawing::Png { bytes, .. } => Some((motion, png::frames(bytes)?)),
            })?;
        let phase = if motion.loops() { phase.fract() } else { phase };
        let index = ((phase * count as f32) as usize).min(count - 1);
        Some(Figure { frame: Frame { motion: shown, index }, ..self })
    }

    /// The drawing that has `motion`: a sheet of its own, or else the sprite, if that idles or has a rig.
    fn drawing<'d>(&self, drawings: &'d Drawings, motion: Motion) -> Option<&'d Drawing> {
        let (id, own) = self.look.drawing(drawings, self.sprite)?;
        let is_sheet = |drawing: &&Drawing| matches!(drawing, Drawing::Png { bytes, .. } if png::frames(bytes).is_some());
        let own = (motion == Motion::Idle || matches!(own, Drawing::Svg { .. })).then_some(own);
        drawings.get(&motion.sheet(id)).filter(is_sheet).or(own)
    }

    pub(super) fn draw(&self, drawings: &Drawings, pixmap: &mut Pixmap) -> Option<()> {
        let drawing = self.drawing(drawings, self.frame.motion)?;
        let margin = (pixmap.width() as f32 * Figure::MARGIN / (1. + 2. * Figure::MARGIN)).round() as u32;
        if matches!(drawing, Drawing::Svg { text, .. } if super::parse(text).is_ok_and(|svg| shading::is_tagged(&svg)))
        {
            draw(drawing, self.look, Some(self.frame), pixmap).ok()?;
        } else {
            let mut inner =
                Pixmap::new(pixmap.width() - 2 * margin, pixmap.height().checked_sub(2 * margin)?)?;
            draw(drawing, self.look, Some(self.frame), &mut inner).ok()?;
            let corner = margin as i32;
            pixmap.draw_pixmap(
                corner,
                corner,
                inner.as_ref(),
                &PixmapPaint::default(),
                Transform::identity(),
                None,
            );
        }
        add_rim(pixmap, Ramp::of(self.look.team).bright());
        Some(())
    }
}

/// Lays `colour` behind whatever is drawn, a little wider all round.
fn add_rim(pixmap: &mut Pixmap, colour: Rgb) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let mut cover: Vec<u8> = pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect();
    for step in 0..(width + 14) / 36 {
        let before = cover.clone();
        // Growing by a cross and a square in turn keeps the corners round.
        let diagonals = [width - 1, width + 1].into_iter().filter(|_| step % 2 == 1);
        for offset in [1, width].into_iter().chain(diagonals).filter(|&offset| offset < width * height) {
            let grow = |(cover, &beside): (&mut u8, &u8)| *cover = beside.max(*cover);
            cover[offset..].iter_mut().zip(&before).for_each(grow);
            cover.iter_mut().zip(&before[offset..]).for_each(grow);
        }
    }
    let [red, green, blue] = colour.channels();
    for (pixel, cover) in pixmap.data_mut().chunks_exact_mut(4).zip(cover).filter(|(_, cover)| *cover > 0) {
        let behind = u32::from(cover - pixel[3]);
        for (channel, full) in pixel.iter_mut().zip([red, green, blue, u8::MAX]) {
            *channel += (u32::from(full) * behind / 255) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::Picture;
    use crate::content::{Colour, Content, shipped_drawings};
    use resvg::tiny_skia::{Color, Paint, Rect};
    use std::collections::HashSet;

    fn render(drawings: &Drawings, sprite: &str, look: Look, motion: Motion, phase: f32) -> Pixmap {
        let still = Figure::still(sprite, look);
        Picture::Figure(still.during(drawings, motion, phase).unwrap_or(still))
            .render(drawings, 42, 42)
            .unwrap()
    }

    /// Square frames in a row, each a plain red of that strength.
    fn sheet(reds: &[u8]) -> Drawing {
        let mut pixmap = Pixmap::new(16 * reds.len() as u32, 16).unwrap();
        for (index, &red) in reds.iter().enumerate() {
            let mut paint = Paint::default();
            paint.set_color(Color::from_rgba8(red, 0, 0, 255));
            let square = Rect::from_xywh(16. * index as f32, 0., 16., 16.).unwrap();
            pixmap.fill_rect(square, &paint, Transform::identity(), None);
        }
        Drawing::Png { file: "x.png".into(), bytes: pixmap.encode_png().unwrap() }
    }

    #[test]
    fn every_shipped_creature_idles_walks_strikes_and_falls() {
        let Content { ruleset, drawings, .. } = Content::load(&[]).unwrap();
        for (_, creature) in ruleset.creatures() {
            let picture =
                |motion, phase| render(&drawings, creature.sprite(), Look::PLAIN, motion, phase).take();
            let first = picture(Motion::Idle, 0.);
            for motion in [Motion::Idle, Motion::Walk, Motion::Strike, Motion::Fall] {
                let moves = [0.5, 0.25].into_iter().any(|phase| picture(motion, phase) != first);
                assert!(moves, "{} does not {motion:?}", creature.id);
            }
        }
    }

    #[test]
    fn each_kind_of_wizard_has_four_faces_and_a_missing_one_is_the_first() {
        let Content { ruleset, drawings, .. } = Content::load(&[]).unwrap();
        for kind in ruleset.wizard_kinds() {
            let face = |face| {
                render(&drawings, ruleset[kind].sprite(), Look { face, ..Look::PLAIN }, Motion::Idle, 0.)
            };
            assert_eq!((1..=4).map(|number| face(Some(number)).take()).collect::<HashSet<_>>().len(), 4);
            assert!(face(Some(9)) == face(None));
        }
    }

    #[test]
    fn sheets_give_frames_and_a_missing_motion_borrows_the_nearest() {
        let drawings =
            [("x", sheet(&[10, 20, 30])), ("x_strike", sheet(&[40, 50, 60, 70])), ("x_fly", sheet(&[80]))];
        let drawings = drawings.map(|(id, drawing)| (id.to_owned(), drawing)).into();
        let red =
            |motion, phase| render(&drawings, "x", Look::PLAIN, motion, phase).pixel(21, 21).unwrap().red();
        assert_eq!([0., 0.5, 0.9, 1.1].map(|phase| red(Motion::Idle, phase)), [10, 20, 30, 10]);
        assert_eq!([0., 0.6, 1.].map(|phase| red(Motion::Shoot, phase)), [40, 60, 70]);
        assert_eq!(red(Motion::Fly, 0.5), 20, "a lone picture with a sheet's name is another creature's");
        assert_eq!(Picture::from("x").render(&drawings, 8, 8).unwrap().pixel(7, 4).unwrap().red(), 10);
    }

    #[test]
    fn any_picture_gets_a_rim_in_the_colour_of_its_side() {
        let mut drawings = Drawings::clone(&shipped_drawings());
        drawings.insert("plain".to_owned(), sheet(&[0]));
        for (sprite, team) in
            ["plain", "tree"].into_iter().flat_map(|sprite| Colour::ALL.map(|team| (sprite, team)))
        {
            let picture = render(&drawings, sprite, Look::team(team), Motion::Idle, 0.);
            let is_rim = |pixel: &&[u8]| {
                let colour = Ramp::of(team)
                    .bright()
                    .channels()
                    .map(|full| u32::from(full) * u32::from(pixel[3]) / 255);
                pixel[3] > 100
                    && colour.iter().zip(*pixel).all(|(&rim, &seen)| rim.abs_diff(seen.into()) < 40)
            };
            assert!(picture.data().chunks(4).filter(is_rim).count() > 40, "{sprite} of {team:?}");
        }
    }
}
